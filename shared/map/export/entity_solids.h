// The brushes, patches and displacements of one entity, as the text of a map.
#pragma once

#include "shared/map/export/exporter.h"

typedef struct ng_entity_solids {
    ng_ids brushes;   // that it is to have, in order of id
    ng_keys keys;     // that it is written with
    ng_affine motion; // of the solids in its text that are no props, such as hidden ones
    bool is_copy;
} ng_entity_solids;

/// Changes, removes and adds solids until the text of `entity` has these.
void ng_splice_solids(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                      const ng_entity_solids *solids);

/// Appends them as whole lines, for a new entity with these keys.
void ng_write_solids(ng_exporter *e, ng_buffer *out, ng_ids brushes, ng_keys keys);
