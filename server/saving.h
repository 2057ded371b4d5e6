// Collects the world's changes into batches for the store, and knows how many of them are on the disk.
#pragma once

#include "server/roster.h"
#include "server/store/memory_file.h"
#include "server/store/store.h"
#include "shared/session/replicate/replicator.h"

/// All of these must outlive the saving, and the store must hold what the others hold now.
typedef struct ng_saving_desc {
    ng_store *store; // NULL to save nothing
    const ng_world *world;
    const ng_roster *roster;
    const ng_bans *bans;
    bool logs_in_memory; // if there is no store
} ng_saving_desc;

/// All zero saves nothing.
typedef struct ng_saving {
    ng_saving_desc desc;
    ng_batch unsent;
    uint64_t revision;         // counts all that has been noted
    ng_save_progress progress; // as of the last update
    ng_memory_file memory;     // if there is no store
    uint32_t reloads;          // the props that a job has read before one have old ids
} ng_saving;

ng_saving ng_saving_make(const ng_saving_desc *desc);

/// Hands over what is left, and frees it.
void ng_saving_finish(ng_saving *saving);

/// For a step that has changed props.
void ng_saving_note_edit(ng_saving *saving, const ng_step_result *result);

/// For one that has changed an undo history or a last-editors record.
void ng_saving_note_histories(ng_saving *saving, const ng_step_result *result);

/// The host's changes enter the log of edits only through this, so that filling a new world does not.
/// `continues` is as in ng_edit.
void ng_saving_log_host_edit(ng_saving *saving, const ng_change *change, bool continues,
                             const ng_blobs *blobs);

/// One with no token has been forgotten.
void ng_saving_note_member(ng_saving *saving, const ng_member *member);
void ng_saving_note_bans(ng_saving *saving);

/// Makes the props as they are now the safety checkpoint, in one transaction with the changes that follow.
void ng_saving_note_safety(ng_saving *saving);

/// Hands over what has been noted, and reads the store's progress.
void ng_saving_update(ng_saving *saving);

ng_save_status ng_saving_status(const ng_saving *saving);

/// Whether there is a file, on the disk or in memory, that has checkpoints to list, restore and remove.
static inline bool ng_saving_has_checkpoints(const ng_saving *saving)
{
    return saving->desc.store != NULL || ng_memory_file_is_open(&saving->memory);
}

/// For a job on that file, which sees every edit so far if it is on the disk. The job must stay where it is
/// until it is done.
void ng_saving_start_job(ng_saving *saving, ng_job *job);
bool ng_saving_has_done(const ng_saving *saving, const ng_job *job);

/// Waits for a job that needs the whole world, and returns whether it has succeeded. It needs no store.
bool ng_saving_run_job(ng_saving *saving, ng_job *job);

/// Fails if the map has been reloaded since `reloads` was that.
bool ng_saving_check_no_reload(const ng_saving *saving, uint32_t reloads, ng_error *error);
