// Each player's undo steps, which hold the exact props before and after. A step touches only the parts in
// which those differ, or all of a prop that it makes or deletes. It can be taken back only while those parts
// are as it left them, so it never destroys anyone else's work.
#pragma once

#include "shared/sim/events/last_editors.h"

/// Past either, the oldest steps are forgotten.
#define NG_MAX_UNDO_STEPS 4096
#define NG_MAX_UNDO_CHANGES 65536

/// Joining copies the step, so it is kept short.
#define NG_MOST_JOINED_CHANGES 256

typedef enum ng_edit_cause {
    NG_EDIT_NEW,
    NG_EDIT_UNDO,
    NG_EDIT_REDO,
    NG_EDIT_JOINED, // new, and part of the last step if it can be
    NG_EDIT_CAUSE_COUNT,
} ng_edit_cause;

bool ng_history_is_kept(const ng_world *world, uint32_t player);

/// The step that an undo or a redo would take, and its number; NULL if there is none.
const ng_undo_step *ng_history_next(const ng_world *world, uint32_t player, ng_edit_cause cause,
                                    uint32_t *number);

/// Fills `props`, one for each change, with the props as the undo or redo would leave them. Their new blobs
/// go into `blobs`, whose outer table is the world's. False if a part that the step touches has been changed
/// since, and then `*editor` is who changed it.
bool ng_history_resolve(const ng_world *world, uint32_t player, const ng_undo_step *step, ng_edit_cause cause,
                        ng_prop *props, ng_blobs *blobs, uint32_t *editor);

/// Adds a copy of the step, in place of any that could be redone.
void ng_history_record(ng_world *world, uint32_t player, const ng_undo_step *step);

/// Makes the change part of the last step. False if that is undone or full, or someone has changed the prop
/// since.
bool ng_history_join(ng_world *world, uint32_t player, const ng_change *change);

/// Moves past the next step. One that is `skipped` is forgotten.
void ng_history_pass(ng_world *world, uint32_t player, ng_edit_cause cause, bool skipped);

/// Removes all of the player's steps, and sets the numbers.
void ng_history_reset(ng_world *world, uint32_t player, ng_step_numbers numbers);

/// With space for `count` changes, and none in it. It is from the world's pool.
ng_undo_step *ng_undo_step_create(ng_world *world, size_t count);
