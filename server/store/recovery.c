#include "server/store/recovery.h"

#include "server/store/backups.h"
#include "server/store/tables/world_rows.h"
#include "shared/os/file.h"

#include <sys/inotify.h>
#include <unistd.h>

ng_recovery ng_recovery_begin(ng_world_file *file)
{
    const int64_t id = ng_world_rows_commit_id(&file->db);
    const ng_recovery recovery = {file,
                                  .commit_id = id,
                                  .attempted_id = id,
                                  .world_hash = ng_prop_list_hash(file->level, &file->contents.props),
                                  .bans_hash = ng_bans_hash(&file->contents.bans),
                                  .inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    inotify_add_watch(recovery.inotify, file->path, IN_CLOSE_WRITE);
    return recovery;
}

void ng_recovery_end(ng_recovery *recovery)
{
    if (recovery->inotify >= 0)
        close(recovery->inotify);
    free(recovery->rescue);
}

void ng_recovery_note_commit(ng_recovery *recovery, uint64_t world_hash)
{
    recovery->commit_id = recovery->attempted_id = ng_world_rows_commit_id(&recovery->file->db);
    recovery->world_hash = world_hash;
}

/// Each commit leaves a random id in the file. If the file is overwritten during one, it may have that id and
/// yet be a mix of two, so it is read in full whenever another writer has closed it.
static bool is_intact(ng_recovery *recovery)
{
    ng_database *db = &recovery->file->db;
    for (struct inotify_event event; read(recovery->inotify, &event, sizeof(event)) > 0;)
        recovery->needs_full_check = true;
    if (recovery->needs_full_check)
        sqlite3_db_release_memory(db->handle); // or it would answer from its cache
    ng_database_begin(db);
    const int64_t id = ng_world_rows_commit_id(db);
    if ((id != recovery->commit_id && id != recovery->attempted_id) ||
        (recovery->needs_full_check &&
         !ng_world_rows_check(db, recovery->file->level, recovery->world_hash, recovery->bans_hash)))
        ng_database_refuse(db, "it holds another world");
    recovery->needs_full_check = !ng_database_end(db) && recovery->needs_full_check;
    return ng_database_is_ok(db);
}

static bool write_batch(ng_recovery *recovery, ng_database *db, const ng_batch *batch)
{
    if (batch->revision == 0)
        return true;
    ng_world_rows_begin(db);
    if (ng_world_rows_write_batch(db, recovery->file->level, batch))
        recovery->attempted_id = ng_world_rows_commit_id(db);
    return ng_world_rows_end(db);
}

/// SQLite can still read a file that has lost its name, and only the file has the checkpoints and the log.
static char *write_copy(ng_recovery *recovery, const ng_batch *batch, bool is_from_file)
{
    ng_world_file *file = recovery->file;
    ng_database memory;
    const bool has_base = ng_database_open(&memory, NULL, file->path) &&
                          (is_from_file ? ng_database_load(&memory, &file->db)
                                        : ng_world_rows_create_without_log(&memory, file->level));
    char *copy = has_base && write_batch(recovery, &memory, batch) ? ng_backups_rescue(&memory) : NULL;
    ng_database_take_result(&file->db, &memory);
    ng_database_close(&memory);
    return copy;
}

static bool start_rescue(ng_recovery *recovery, const ng_batch *batch, bool is_from_file)
{
    ng_world_file *file = recovery->file;
    if (recovery->rescue == NULL && (!is_from_file || fstat(file->lock, &recovery->left) != 0))
        recovery->left = (struct stat){0};
    char *copy = write_copy(recovery, batch, is_from_file);
    if (copy == NULL || !ng_world_file_switch(file, copy)) {
        if (copy != NULL)
            unlink(copy); // or every try would leave one
        free(copy);
        return false;
    }
    inotify_add_watch(recovery->inotify, copy, IN_CLOSE_WRITE);
    free(recovery->rescue);
    recovery->rescue = copy;
    ng_fail(&recovery->loss, "%s has been %s, so the world%s is kept in a rescue copy; move %s to %s",
            file->path, is_from_file ? "moved or deleted" : "overwritten",
            is_from_file ? "" : ", without its checkpoints,", copy, file->path);
    return true;
}

/// If the world's own file is back unchanged, the rescue copy is the newer of the two, and replaces it.
static void replace_returned_file(const ng_recovery *recovery)
{
    const struct stat *left = &recovery->left;
    struct stat now;
    char *place = realpath(recovery->file->path, NULL);
    if (place != NULL && stat(place, &now) == 0 && now.st_dev == left->st_dev && now.st_ino == left->st_ino &&
        now.st_size == left->st_size && now.st_mtim.tv_sec == left->st_mtim.tv_sec &&
        now.st_mtim.tv_nsec == left->st_mtim.tv_nsec && ng_world_file_is_at(recovery->file, recovery->rescue))
        ng_file_rename(recovery->rescue, place);
    free(place);
}

ng_write_result ng_recovery_write(ng_recovery *recovery, const ng_batch *batch)
{
    ng_world_file *file = recovery->file;
    if (recovery->rescue != NULL)
        replace_returned_file(recovery);
    // The rescue copy has been moved to the file's name, or a folder above the file has been renamed.
    if (ng_world_file_is_at(file, file->path) &&
        (recovery->rescue != NULL || ng_database_has_moved(&file->db))) {
        if (!ng_world_file_switch(file, file->path))
            return NG_WRITE_FAILED;
        free(recovery->rescue);
        recovery->rescue = NULL;
    }
    const bool is_in_place =
        ng_world_file_is_at(file, recovery->rescue != NULL ? recovery->rescue : file->path) &&
        !ng_database_has_moved(&file->db);
    const bool is_readable = is_intact(recovery);
    if (is_in_place && !is_readable && !ng_database_has_bad_contents(&file->db))
        return NG_WRITE_FAILED;
    if (!is_readable && !batch->has_whole_world)
        return NG_WRITE_NEEDS_WORLD;
    if (!(is_in_place && is_readable ? write_batch(recovery, &file->db, batch)
                                     : start_rescue(recovery, batch, is_readable)))
        return NG_WRITE_FAILED;
    if (batch->revision != 0) {
        recovery->commit_id = recovery->attempted_id;
        recovery->world_hash = batch->world_hash;
        recovery->bans_hash = batch->has_bans ? ng_bans_hash(&batch->bans) : recovery->bans_hash;
    }
    return NG_WRITE_DONE;
}

char *ng_recovery_write_last_copy(ng_recovery *recovery, const ng_batch *batch)
{
    const bool is_readable = is_intact(recovery);
    return is_readable || batch->has_whole_world ? write_copy(recovery, batch, is_readable) : NULL;
}
