// Props that are made of brushes, as the text of a map.
#pragma once

#include "shared/map/export/exporter.h"

/// Appends a prop that the map lacks. A copy has its original's keys and textures. `extra_keys` are further
/// keys for its entity to have, but not for that of its moving part.
void ng_write_prop(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *extra_keys);

/// Takes the map's own `entity` out, with the entity of its moving part if it has one.
void ng_remove_prop(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity);

/// Changes the map's own `entity` to match `prop`.
void ng_update_prop(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop);
