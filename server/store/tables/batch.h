// Changes that go to the disk in one transaction. However long they wait, they take no more memory
// than a few copies of the world and its undo histories, and a bounded list of edits.
#pragma once

#include "server/store/tables/contents.h"
#include "server/store/tables/history_batch.h"

/// How far back a player's edits can be reverted, in changes to one prop by anyone.
#define NG_MOST_LOGGED_EDITS 200000

typedef struct ng_edit {
    int64_t time; // Unix
    uint32_t player;
    ng_change change;
    bool continues; // the command that made the edit before it
} ng_edit;

typedef NG_ARRAY(ng_edit) ng_edits;

typedef struct ng_batch {
    uint64_t revision; // of its last change; 0 if it is empty
    ng_table props;    // of ng_change: from what the disk has, to what it should
    ng_edits edits;
    ng_table dropped_edits; // of int64_t, by player: the time of their last edit that `edits` had no room for
    ng_history_batch histories;
    ng_table members; // by number; one with no token is to be removed
    bool has_bans;
    ng_bans bans;
    ng_counters counters;
    uint64_t world_hash;    // after its last change
    bool has_whole_world;   // every prop, history, member and ban, changed or not
    ng_prop_list safety;    // the props as they were just before its last restore or revert...
    int64_t safety_time;    // ...and when that was, in Unix time; 0 if it has none
    ng_blobs blobs;         // copies of all that it refers to, and of some that it no longer does
    size_t used_blob_bytes; // when those were last dropped
} ng_batch;

ng_batch ng_batch_make(void);
void ng_batch_free(ng_batch *batch);

/// Clearing keeps its memory for the next changes. Shrinking gives it back, if it is empty and large.
void ng_batch_clear(ng_batch *batch);
void ng_batch_shrink(ng_batch *batch);

/// The first leaves an edit of the host's out of the log, and the second then puts it in. `blobs` has its
/// data.
void ng_batch_add_edit(ng_batch *batch, const ng_edit *edit, const ng_blobs *blobs);
void ng_batch_log_host_edit(ng_batch *batch, const ng_edit *edit, const ng_blobs *blobs);

void ng_batch_set_bans(ng_batch *batch, const ng_bans *bans);

/// Adds all that the arguments hold, for a file that has to be made anew.
void ng_batch_add_whole_world(ng_batch *batch, const ng_world *world, const ng_table *members,
                              const ng_bans *bans);

/// The props as they are now become the safety checkpoint.
void ng_batch_set_safety(ng_batch *batch, const ng_world *world, int64_t time);

/// Moves everything of `later`, which is left empty.
void ng_batch_merge(ng_batch *batch, ng_batch *later);
