// A world, back as the text of its map. Only what was changed differs from the source.
#pragma once

#include "shared/map/export/exporter.h"

/// Appends the whole file's bytes. The same world always gives the same ones.
void ng_export_map(const ng_world *world, ng_buffer *bytes);

/// Visits each point entity and edited brush entity, with the keys that the export gives it.
void ng_export_visit_keys(const ng_world *world, ng_entity_visitor *visit, void *context);

/// Appends these props, entities and brushes in a form that TrenchBroom pastes.
void ng_export_props(const ng_world *world, ng_ids ids, ng_buffer *text);

/// Appends a whole map, in the world's dialect, that has only these.
void ng_export_prefab(const ng_world *world, ng_ids ids, ng_buffer *text);
