// The part of a batch that holds what has changed in the players' undo histories.
#pragma once

#include "server/store/tables/contents.h"
#include "shared/sim/edit/step_result.h"

typedef struct ng_pending_step {
    bool is_stored;      // the disk has a step of this number
    size_t first, count; // in the batch's `changes`; with none, the step is to be removed
} ng_pending_step;

typedef struct ng_pending_last_editors {
    bool is_stored;
    ng_last_editors last_editors; // with no mentions, it is to be removed
} ng_pending_last_editors;

/// A step that is added and removed before it is written leaves nothing here, so a batch that waits stays
/// bounded.
typedef struct ng_history_batch {
    ng_table numbers;            // of ng_step_numbers, by player; all zero removes the history
    ng_table steps;              // of ng_pending_step, by ng_step_key()
    ng_table last_editors_by_id; // of ng_pending_last_editors, by prop
    NG_ARRAY(ng_change) changes;
    size_t unused_changes; // of steps that have been replaced or removed
} ng_history_batch;

/// With room for that many of each.
ng_history_batch ng_history_batch_make(size_t room);
void ng_history_batch_free(ng_history_batch *batch);
void ng_history_batch_clear(ng_history_batch *batch);
bool ng_history_batch_has_grown(const ng_history_batch *batch, size_t room);

/// Adds what the command that has just run did to histories, or all that the world has of them. Their blobs
/// are copied to `blobs`.
void ng_history_batch_add(ng_history_batch *batch, const ng_step_result *result, ng_blobs *blobs);
void ng_history_batch_add_all(ng_history_batch *batch, const ng_world *world, ng_blobs *blobs);

void ng_history_batch_merge(ng_history_batch *batch, const ng_history_batch *later);

/// Copies the blobs that it refers to.
void ng_history_batch_keep_blobs(const ng_history_batch *batch, ng_blobs *blobs, const ng_blobs *from);
