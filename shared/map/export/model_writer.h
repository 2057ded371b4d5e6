// The props that are written as model entities; see model_keys.h.
#pragma once

#include "shared/map/export/exporter.h"

bool ng_writes_as_model(const ng_exporter *e, const ng_prop *prop);

/// Appends a new entity. A copy of one of the map's has the further keys that a mapper gave that.
void ng_write_model(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *extra_keys);

/// Changes the keys of the map's own model entity that place it.
void ng_update_model(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                     const ng_prop *prop);
