// Collects the world's changes into batches for the store, and knows how many of them are on the disk.
#pragma once

#include "server/roster.h"
#include "server/store/store.h"
#include "shared/session/replicate/replicator.h"

/// All of these must outlive the saving, and the store must hold what the others hold now.
typedef struct ng_saving_desc {
    ng_store *store; // NULL to save nothing
    const ng_world *world;
    const ng_roster *roster;
    const ng_bans *bans;
} ng_saving_desc;

/// All zero saves nothing.
typedef struct ng_saving {
    ng_saving_desc desc;
    ng_batch unsent;
    uint64_t revision;         // counts all that has been noted
    ng_save_progress progress; // as of the last update
} ng_saving;

ng_saving ng_saving_make(const ng_saving_desc *desc);

/// Hands over what is left, and frees it.
void ng_saving_finish(ng_saving *saving);

/// For a step that has changed props.
void ng_saving_note_edit(ng_saving *saving, const ng_step_result *result);

/// For one that has changed an undo history or a last-editors record.
void ng_saving_note_histories(ng_saving *saving, const ng_step_result *result);

/// The host's changes enter the log of edits only through this, so that filling a new world does not.
void ng_saving_log_host_edit(ng_saving *saving, const ng_change *change, const ng_blobs *blobs);

/// One with no token has been forgotten.
void ng_saving_note_member(ng_saving *saving, const ng_member *member);
void ng_saving_note_bans(ng_saving *saving);

/// Makes the props as they are now the safety checkpoint, in one transaction with the changes that follow.
void ng_saving_note_safety(ng_saving *saving);

/// Hands over what has been noted, and reads the store's progress.
void ng_saving_update(ng_saving *saving);

ng_save_status ng_saving_status(const ng_saving *saving);
