// Merges the outputs of an entity that both maps have, output by output. A map's lines have no ids, so each
// output is paired with a line that says what it has said here at some time, and then ours is kept. One that
// is paired only by its name, target and input has been changed in a map editor.
#pragma once

#include "server/merge/conflicts.h"
#include "server/merge/entries.h"

typedef enum ng_key_winner {
    NG_KEEP_OURS, // for the log and the undo steps, which tell what was
    NG_TAKE_MAPS,
} ng_key_winner;

/// All zero for an entity whose outputs no player has edited.
typedef struct ng_output_merge {
    ng_table pairings;   // by the output's id
    bool is_from_export; // the new map has an edit that was made here
} ng_output_merge;

/// The arguments of these are as for the keys, in key_merge.h.
ng_output_merge ng_output_merge_make(const ng_merge_maps *maps, ng_props states, const ng_prop *mapped);
void ng_output_merge_free(ng_output_merge *merge);

/// Whether a map editor has changed or removed an output that is edited in `state`.
bool ng_output_merge_conflicts(const ng_output_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                               const ng_prop *mapped, const ng_conflict_site *site);

/// Adds to `*data` the parts that give `translated` the outputs of `state`.
void ng_output_merge_data(const ng_output_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                          const ng_prop *translated, ng_key_winner winner, ng_bytes *data);

/// Whether an entity of the old map and one of the new have just the same lines. They count from 1.
bool ng_have_same_outputs(const ng_merge_maps *maps, uint32_t old_entity, uint32_t new_entity);
