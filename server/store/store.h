// The thread that writes a world file. Whatever has come in while it was busy goes in its next
// transaction, so a slow disk makes the commits larger and never holds up the server.
#pragma once

#include "server/store/tables/batch.h"
#include "server/store/world_file.h"
#include "shared/base/save_state.h"

typedef struct ng_store ng_store;

typedef struct ng_store_desc {
    ng_world_file *file; // with its contents; only the thread uses it until the store is closed
    FILE *log;
    uint32_t backups; // how many to keep
    int64_t backup_seconds;
} ng_store_desc;

typedef struct ng_save_progress {
    uint64_t revision;     // the last that is on the disk
    ng_save_state trouble; // NG_SAVE_OFF unless the last attempt failed, or the file is lost
    bool needs_world;      // the file has been overwritten: submit a batch with the whole world
    uint64_t commits, failures;
} ng_save_progress;

/// Work on the file, which is done once all that was submitted before it has been committed.
typedef struct ng_job {
    bool (*run)(struct ng_job *job, ng_world_file *file); // on the thread
    bool is_done, has_succeeded;                          // read them through ng_store_has_done()
    ng_error error;
    bool has_replaced_world; // set by `run`, if it has committed other live props...
    uint64_t world_hash;     // ...which have this hash
} ng_job;

/// NULL on failure.
ng_store *ng_store_start(const ng_store_desc *desc, ng_error *error);

/// Ends the thread, once it has done what it can. False if some of the world is on no disk: then submit a
/// batch with the whole world, for a rescue copy.
bool ng_store_finish(ng_store *store);

/// Finishes its work, and frees the store, which may be NULL. False unless the file has the whole world.
bool ng_store_close(ng_store *store, ng_error *error);

/// Takes what the batch holds, and leaves it empty.
void ng_store_submit(ng_store *store, ng_batch *batch);
ng_save_progress ng_store_progress(ng_store *store);

/// The job must stay where it is until it is done.
void ng_store_start_job(ng_store *store, ng_job *job);
bool ng_store_has_done(ng_store *store, const ng_job *job);
