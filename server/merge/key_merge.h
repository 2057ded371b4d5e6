// Merges the keys of an entity that both maps have, key by key. If the new map has a value that the key has
// had here, or that an export makes of one, it came from the old map or from an export, and ours is kept. Any
// other is a map editor's change.
#pragma once

#include "server/merge/output_merge.h"

/// What is known of the keys that players have set on one entity. All zero for one that has had none.
typedef struct ng_key_merge {
    ng_bytes touched; // a blob with a part for each
    ng_table known;   // by the hash of its name: those whose value in the new map is one that it has had here
    bool is_from_export; // one of those values is not the old map's
    ng_output_merge outputs;
    ng_prop oldest; // of its states
} ng_key_merge;

/// `states` are all that the new map could have taken its keys from, and `mapped` is the new map's prop.
ng_key_merge ng_key_merge_make(const ng_merge_maps *maps, ng_props states, const ng_prop *mapped);
void ng_key_merge_free(ng_key_merge *merge);

/// Whether a map editor has changed a key or an output that is set in `state`. Each is added at `site`,
/// unless that is NULL.
bool ng_key_merge_conflicts(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                            const ng_prop *mapped, const ng_conflict_site *site);

/// The data that gives `translated`, which is `state` as a prop of the new level, the keys and outputs of
/// `state`. It is added to the maps' blobs.
ng_blob_id ng_key_merge_data(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                             const ng_prop *translated, ng_key_winner winner);

/// The same for a prop that the new map lacks, whose data changes only with the map's encoding.
ng_blob_id ng_data_for_new_map(const ng_merge_maps *maps, ng_blob_id data);
