// Keeps a served world on the disk, whatever else is done to its file. If that is deleted, moved or
// overwritten, the world goes to a rescue copy, which is written instead until one of the two is moved
// to the file's name. What has taken the file's place is left alone, since someone may have meant it.
#pragma once

#include "server/store/tables/batch.h"
#include "server/store/world_file.h"

#include <sys/stat.h>

typedef struct ng_recovery {
    ng_world_file *file;
    char *rescue;     // the rescue copy's path; NULL while the world is in its own file
    struct stat left; // that file as it was last written, if it has only been moved
    ng_error loss;    // what has happened to it, and what to do

    int64_t commit_id;    // of the last commit...
    int64_t attempted_id; // ...and of the last attempt, which may have reached the disk though it failed
    uint64_t world_hash, bans_hash; // at the last commit
    int inotify;                    // negative if the system has none to spare
    bool needs_full_check;
} ng_recovery;

/// The file must still have its contents.
ng_recovery ng_recovery_begin(ng_world_file *file);
void ng_recovery_end(ng_recovery *recovery);

/// For a commit that was no batch, and has left live props of this hash.
void ng_recovery_note_commit(ng_recovery *recovery, uint64_t world_hash);

typedef enum ng_write_result {
    NG_WRITE_DONE,        // to the file, or to its rescue copy
    NG_WRITE_FAILED,      // the file's database says why
    NG_WRITE_NEEDS_WORLD, // the file has been overwritten, so only a batch with the whole world will do
} ng_write_result;

/// Checks the file, and commits the batch unless it is empty.
ng_write_result ng_recovery_write(ng_recovery *recovery, const ng_batch *batch);

/// At a stop, for a batch that could not be written. Returns the copy's path, which the caller frees, or
/// NULL.
char *ng_recovery_write_last_copy(ng_recovery *recovery, const ng_batch *batch);
