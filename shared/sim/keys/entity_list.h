// All the entities of a world: point entities, brush entities and worldspawn. Each is a prop, whose keys come
// from ng_point_entity_keys() and whose bounds from ng_world_prop_bounds().
#pragma once

#include "shared/sim/world/world.h"

/// In no particular order. The visitor must not change the world.
void ng_world_visit_entities(const ng_world *world, ng_prop_visitor *visit, void *context);

/// The same for brush entities and worldspawn alone, edited or not.
void ng_world_visit_brush_entities(const ng_world *world, ng_prop_visitor *visit, void *context);

/// Whether it is one of the catalogue's classes, or that of a brush entity in the map's text.
bool ng_level_has_class(const ng_level *level, ng_text name);

/// For a prop that is no entity, its kind's name. It lasts as long as the prop's data.
ng_text ng_prop_class(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop);
