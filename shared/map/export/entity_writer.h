// Point entities and brush entities, as the text of a map.
#pragma once

#include "shared/map/export/exporter.h"

/// Appends an entity that the map lacks: a new one, or a copy. A brush entity gets `brushes`, which are in
/// order of id. `export_keys` are its "_netgizmo_" keys.
void ng_write_entity(ng_exporter *e, ng_buffer *out, const ng_prop *prop, ng_ids brushes,
                     const ng_key_edits *export_keys);

/// Changes the map's own `entity` to match `prop`, and to have `brushes`.
void ng_update_entity(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop,
                      ng_ids brushes);
