// Props that are made of brushes, as the text of a map.
#pragma once

#include "shared/map/exporter.h"

/// Appends a prop that the map lacks. `marks` are further keys for its entity to have.
void ng_write_prop(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks);

/// Changes the map's own `entity` to match `prop`.
void ng_update_prop(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop);
