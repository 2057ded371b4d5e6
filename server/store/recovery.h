// Keeps a served world on the disk, whatever else is done to its file. If that is deleted, moved or
// overwritten, the world goes to a rescue copy, which is written in its stead until one of the two is moved
// to the file's name. What has taken the file's place is left alone, since someone may have meant it.
#pragma once

#include "server/store/saved_state.h"
#include "server/store/watch.h"
#include "server/store/world_file.h"

typedef struct ng_recovery {
    ng_world_file *file;
    ng_saved_state saved_state;
    ng_watch watch;   // of the file or its rescue copy, whichever is being written
    char *rescue;     // NULL while the world is in its own file
    struct stat left; // that file as it was last written, if it has only been moved
    ng_error loss;    // what has happened to it, and the way forward
} ng_recovery;

/// The file must still have its contents.
ng_recovery ng_recovery_begin(ng_world_file *file);
void ng_recovery_end(ng_recovery *recovery);

/// Before each write, and now and then. If it fails, nothing may be written, and the database says why.
bool ng_recovery_check(ng_recovery *recovery);

/// At the end, for a batch that the file would not take: writes a rescue copy that has it. Returns the copy's
/// name, which the caller frees, or NULL.
char *ng_recovery_rescue(ng_recovery *recovery, const ng_batch *batch);

/// After each transaction, with the batch if it committed one.
void ng_recovery_note_write(ng_recovery *recovery, const ng_batch *committed);
