// The brushes of a world, edited or not, and the entities that they make up.
#pragma once

#include "shared/sim/world/world.h"

/// For a brush of the world, or a copy of one that differs only in its position. The hulls are borrowed until
/// that brush next changes.
ng_brush_shape ng_world_brush_shape(const ng_world *world, const ng_prop *brush);

/// Visits the hulls of such a brush.
void ng_world_visit_brush(const ng_world *world, const ng_prop *brush, ng_body_visitor *visit, void *context);

/// Appends the brushes whose parent is `entity`, in no particular order.
void ng_world_members(const ng_world *world, ng_id entity, ng_id_array *members);

/// NULL for a brush of the world, which one whose entity has gone is too.
const ng_prop *ng_world_entity_of(const ng_world *world, const ng_prop *brush);

/// As ng_prop_bounds(), but for a brush and a brush entity too.
ng_bounds ng_world_prop_bounds(const ng_world *world, const ng_prop *prop);

/// Visits the brushes that may lie in the boxes that `accepts` accepts, in no particular order. Both
/// functions get `context`.
void ng_world_search_brushes(const ng_world *world, ng_tree_filter *accepts, ng_prop_visitor *visit,
                             void *context);

/// Appends those whose bounds meet these, in no particular order.
void ng_world_brushes_in(const ng_world *world, ng_bounds bounds, ng_id_array *found);
