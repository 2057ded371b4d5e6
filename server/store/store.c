#include "server/store/store.h"

#include "server/store/backups.h"
#include "server/store/recovery.h"
#include "shared/os/clock.h"
#include "shared/os/logging.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>

/// Limits the wear on a fast disk, which could otherwise take hundreds of commits a second.
#define PAUSE_AFTER_COMMIT (20 * NG_MILLISECOND)

/// How often the thread checks the file, and retries a failed write.
#define CHECK_SECONDS 1

struct ng_store {
    ng_store_desc desc;
    pthread_t thread;

    pthread_mutex_t mutex; // is never held while the disk is waited for, and guards these:
    pthread_cond_t woken;
    ng_batch waiting;
    NG_ARRAY(ng_job *) jobs;
    bool is_closing;
    ng_save_progress progress;

    // The thread's own.
    ng_batch taken, uncommitted;
    uint64_t committed_revision; // which may be only in a rescue copy
    ng_recovery recovery;
    ng_error failure;
    bool needs_backup;
    int64_t backup_time;

    bool has_finished; // the thread has been joined
};

static ng_save_state trouble_of(const ng_database *db)
{
    if (db->code == SQLITE_FULL || db->cause == ENOSPC || db->cause == EDQUOT || db->cause == EFBIG)
        return NG_SAVE_DISK_FULL;
    return db->code == SQLITE_READONLY || db->cause == EROFS || db->cause == EACCES || db->cause == EPERM
               ? NG_SAVE_READ_ONLY
               : NG_SAVE_FAILED;
}

static void note_commit(ng_store *store, ng_save_progress *progress)
{
    store->committed_revision = store->uncommitted.revision;
    progress->commits++;
    ng_batch_clear(&store->uncommitted);
    store->needs_backup = store->desc.backups > 0;
}

static void note_success(ng_store *store, ng_save_progress *progress)
{
    if (progress->trouble != NG_SAVE_OFF)
        ng_log_line(store->desc.log, NG_INFO, "%s can be written again, and every edit is saved",
                    store->desc.file->path);
    progress->revision = store->committed_revision;
    progress->trouble = NG_SAVE_OFF;
}

static void note_failure(ng_store *store, ng_save_progress *progress)
{
    const ng_database *db = &store->desc.file->db;
    const ng_save_state trouble = trouble_of(db);
    ng_fail(&store->failure, "%s (%s)", ng_save_trouble_text(trouble), db->error.message);
    if (trouble != progress->trouble)
        ng_log_line(store->desc.log, NG_ERROR,
                    "not saving: %s. The edits stay in memory, and are tried again every second",
                    store->failure.message);
    progress->failures++;
    progress->trouble = trouble;
}

/// A rescue copy does not count as saved, since the next start would not open it.
static void note_rescue(ng_store *store, ng_save_progress *progress)
{
    const ng_error *loss = &store->recovery.loss;
    if (progress->trouble == NG_SAVE_OFF || strcmp(store->failure.message, loss->message) != 0)
        ng_log_line(store->desc.log, NG_ERROR, "not saved: %s", loss->message);
    store->failure = *loss;
    progress->trouble = NG_SAVE_READ_ONLY;
}

static void save(ng_store *store, ng_save_progress *progress)
{
    const ng_write_result result = ng_recovery_write(&store->recovery, &store->uncommitted);
    if (result == NG_WRITE_DONE && store->uncommitted.revision != 0)
        note_commit(store, progress);
    progress->needs_world = result == NG_WRITE_NEEDS_WORLD;
    if (result == NG_WRITE_FAILED) {
        note_failure(store, progress);
    } else if (result == NG_WRITE_NEEDS_WORLD) {
        ng_fail(&store->failure, "%s has been overwritten", store->desc.file->path);
        progress->trouble = NG_SAVE_READ_ONLY;
    } else if (store->recovery.rescue != NULL) {
        note_rescue(store, progress);
    } else {
        note_success(store, progress);
    }
}

static void back_up_if_due(ng_store *store)
{
    ng_database *db = &store->desc.file->db;
    const int64_t age = time(NULL) - store->backup_time;
    if (!store->needs_backup || (age >= 0 && age < store->desc.backup_seconds))
        return;
    store->backup_time = time(NULL);
    store->needs_backup = !ng_backups_rotate(db, store->desc.backups);
    if (store->needs_backup)
        ng_log_line(store->desc.log, NG_WARNING, "no backup was made: %s", db->error.message);
}

static bool has_work(const ng_store *store)
{
    return store->is_closing || store->jobs.count > 0 || store->waiting.has_whole_world ||
           (store->waiting.revision != 0 && store->progress.trouble == NG_SAVE_OFF);
}

/// With the mutex held.
static void wait_for_work(ng_store *store)
{
    struct timespec next_check;
    clock_gettime(CLOCK_MONOTONIC, &next_check);
    next_check.tv_sec += CHECK_SECONDS;
    ng_batch_shrink(&store->waiting);
    ng_batch_shrink(&store->taken);
    ng_batch_shrink(&store->uncommitted);
    for (int result = 0; result == 0 && !has_work(store);)
        result = pthread_cond_timedwait(&store->woken, &store->mutex, &next_check);
}

static void run_job(ng_store *store, ng_job *job, ng_save_state trouble)
{
    const bool has_succeeded = trouble == NG_SAVE_OFF ? job->run(job, store->desc.file)
                                                      : ng_fail(&job->error, "%s", store->failure.message);
    if (job->has_replaced_world) {
        ng_recovery_note_commit(&store->recovery, job->world_hash);
        store->needs_backup = store->desc.backups > 0;
    }
    pthread_mutex_lock(&store->mutex);
    job->has_succeeded = has_succeeded;
    job->is_done = true;
    NG_DROP_FRONT(store->jobs, 1);
    pthread_mutex_unlock(&store->mutex);
}

/// One pass of the thread. False after the last.
static bool work(ng_store *store)
{
    pthread_mutex_lock(&store->mutex);
    wait_for_work(store);
    ng_batch_merge(&store->taken, &store->waiting);
    ng_job *job = store->jobs.count > 0 ? store->jobs.items[0] : NULL;
    const bool is_last = store->is_closing && job == NULL;
    ng_save_progress progress = store->progress;
    pthread_mutex_unlock(&store->mutex);

    ng_batch_merge(&store->uncommitted, &store->taken);
    const bool commits = store->uncommitted.revision != 0;
    save(store, &progress);
    pthread_mutex_lock(&store->mutex);
    progress.needs_world = progress.needs_world && !store->waiting.has_whole_world;
    store->progress = progress;
    pthread_mutex_unlock(&store->mutex);
    if (job != NULL)
        run_job(store, job, progress.trouble);
    if (progress.trouble == NG_SAVE_OFF)
        back_up_if_due(store);
    if (commits && !is_last)
        ng_clock_sleep(PAUSE_AFTER_COMMIT);
    return !is_last;
}

static void *run_thread(void *store)
{
    while (work(store))
        continue;
    return NULL;
}

static void free_store(ng_store *store)
{
    pthread_cond_destroy(&store->woken);
    pthread_mutex_destroy(&store->mutex);
    ng_batch_free(&store->waiting);
    ng_batch_free(&store->taken);
    ng_batch_free(&store->uncommitted);
    ng_recovery_end(&store->recovery);
    free(store->jobs.items);
    free(store);
}

/// Signals are for the main thread, whose wait they must interrupt.
static int start_thread(ng_store *store)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int result = pthread_create(&store->thread, NULL, run_thread, store);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

/// Whether the last server stopped before its edits were backed up.
static bool has_pending_backup(const ng_store_desc *desc)
{
    return desc->backups > 0 && desc->file->contents.counters.last_turn != 0 &&
           ng_backups_are_stale(desc->file->path);
}

ng_store *ng_store_start(const ng_store_desc *desc, ng_error *error)
{
    ng_store *store = ng_alloc(1, sizeof(*store));
    *store = (ng_store){*desc,
                        .waiting = ng_batch_make(),
                        .taken = ng_batch_make(),
                        .uncommitted = ng_batch_make(),
                        .recovery = ng_recovery_begin(desc->file),
                        .needs_backup = has_pending_backup(desc),
                        .backup_time = ng_backups_newest_time(desc->file->path)};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&store->woken, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&store->mutex, NULL);
    const int result = start_thread(store);
    if (result == 0)
        return store;
    ng_fail(error, "cannot start the thread that saves: %s", strerror(result));
    free_store(store);
    return NULL;
}

bool ng_store_finish(ng_store *store)
{
    if (!store->has_finished) {
        pthread_mutex_lock(&store->mutex);
        store->is_closing = true;
        pthread_cond_signal(&store->woken);
        pthread_mutex_unlock(&store->mutex);
        pthread_join(store->thread, NULL);
    }
    store->has_finished = true;
    return store->uncommitted.revision == 0 && store->waiting.revision == 0 && !store->progress.needs_world;
}

static void write_last_copy(ng_store *store, ng_error *error)
{
    const size_t props = store->uncommitted.props.count;
    ng_batch_merge(&store->uncommitted, &store->waiting);
    char *copy = ng_recovery_write_last_copy(&store->recovery, &store->uncommitted);
    if (copy != NULL)
        ng_fail(error, "the last changes are only in a rescue copy, since %s; move %s to %s",
                store->failure.message, copy, store->desc.file->path);
    else
        ng_fail(error, "the last changes to %zu prop%s are not saved: %s", props, ng_plural(props),
                store->failure.message);
    free(copy);
}

bool ng_store_close(ng_store *store, ng_error *error)
{
    if (store == NULL)
        return true;
    const bool is_on_disk = ng_store_finish(store);
    const bool is_saved = store->progress.trouble == NG_SAVE_OFF;
    if (!is_on_disk)
        write_last_copy(store, error);
    else if (!is_saved)
        *error = store->failure;
    free_store(store);
    return is_saved;
}

void ng_store_submit(ng_store *store, ng_batch *batch)
{
    pthread_mutex_lock(&store->mutex);
    store->progress.needs_world = store->progress.needs_world && !batch->has_whole_world;
    ng_batch_merge(&store->waiting, batch);
    pthread_cond_signal(&store->woken);
    pthread_mutex_unlock(&store->mutex);
}

ng_save_progress ng_store_progress(ng_store *store)
{
    pthread_mutex_lock(&store->mutex);
    const ng_save_progress progress = store->progress;
    pthread_mutex_unlock(&store->mutex);
    return progress;
}

void ng_store_start_job(ng_store *store, ng_job *job)
{
    pthread_mutex_lock(&store->mutex);
    NG_PUSH(store->jobs, job);
    pthread_cond_signal(&store->woken);
    pthread_mutex_unlock(&store->mutex);
}

bool ng_store_has_done(ng_store *store, const ng_job *job)
{
    pthread_mutex_lock(&store->mutex);
    const bool is_done = job->is_done;
    pthread_mutex_unlock(&store->mutex);
    return is_done;
}
