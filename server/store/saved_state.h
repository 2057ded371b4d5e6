// What a world file should hold, kept in memory: to check the file by, and to make it anew. It has no
// checkpoints, no undo histories and no log of edits.
#pragma once

#include "server/store/tables/prop_rows.h"

typedef struct ng_saved_state {
    ng_bytes packed;  // edit events, which take a quarter of the memory that the props would
    ng_table recent;  // of ng_prop, by id: what has changed since, deletions included
    ng_table members; // by number
    ng_bans bans;
    ng_counters counters;
} ng_saved_state;

ng_saved_state ng_saved_state_of(const ng_contents *contents);
void ng_saved_state_free(ng_saved_state *saved_state);

void ng_saved_state_apply(ng_saved_state *saved_state, const ng_batch *batch);

/// These two are for within a transaction. The first fails unless the rows hold this very world, and the
/// second is for an empty database.
bool ng_saved_state_check(const ng_saved_state *saved_state, ng_prop_rows rows);
bool ng_saved_state_write(const ng_saved_state *saved_state, ng_prop_rows rows);
