#include "server/store/recovery.h"

#include "server/store/backups.h"
#include "server/store/tables/world_rows.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"

#include <unistd.h>

ng_recovery ng_recovery_begin(ng_world_file *file)
{
    return (ng_recovery){file, ng_saved_state_of(&file->contents),
                         .watch = ng_watch_begin(file->lock, file->path)};
}

void ng_recovery_end(ng_recovery *recovery)
{
    ng_watch_end(&recovery->watch);
    ng_saved_state_free(&recovery->saved_state);
    free(recovery->rescue);
}

void ng_recovery_note_write(ng_recovery *recovery, const ng_batch *committed)
{
    ng_watch_accept(&recovery->watch);
    if (committed != NULL)
        ng_saved_state_apply(&recovery->saved_state, committed);
}

/// Takes `rescue`, which is NULL for the file's own name.
static bool write_from_now_on_to(ng_recovery *recovery, char *rescue)
{
    const char *path = rescue != NULL ? rescue : recovery->file->path;
    if (!ng_world_file_switch(recovery->file, path)) {
        if (rescue != NULL)
            unlink(rescue); // or every try would leave one
        free(rescue);
        return false;
    }
    ng_watch_end(&recovery->watch);
    recovery->watch = ng_watch_begin(recovery->file->lock, path);
    free(recovery->rescue);
    recovery->rescue = rescue;
    return true;
}

/// Beside the file, or else in the data folder, since the file's own may be gone too. NULL on failure.
static char *copy_out(ng_database *source)
{
    char *copy = ng_backups_keep(source, source->path, NG_RESCUE_LABEL);
    if (copy != NULL)
        return copy;
    ng_buffer name = {0};
    ng_error unused;
    ng_buffer_print(&name, "worlds/%s", ng_file_name(source->path));
    char *elsewhere = ng_data_path(name.items, &unused);
    copy = elsewhere != NULL ? ng_backups_keep(source, elsewhere, NG_RESCUE_LABEL) : NULL;
    free(elsewhere);
    free(name.items);
    return copy;
}

static char *copy_out_saved_state(const ng_recovery *recovery)
{
    ng_world_file *file = recovery->file;
    ng_database memory;
    char *copy = ng_database_open(&memory, NULL, file->path) &&
                         ng_saved_state_write(&recovery->saved_state, (ng_prop_rows){&memory, file->level})
                     ? copy_out(&memory)
                     : NULL;
    ng_database_take_result(&file->db, &memory);
    ng_database_close(&memory);
    return copy;
}

/// A file that has only lost its name can still be read, checkpoints and all.
static bool rescue(ng_recovery *recovery, bool is_whole)
{
    const char *path = recovery->file->path;
    if (recovery->rescue == NULL)
        recovery->left = is_whole ? recovery->watch.facts : (struct stat){0};
    char *copy = is_whole ? copy_out(&recovery->file->db) : copy_out_saved_state(recovery);
    if (copy == NULL || !write_from_now_on_to(recovery, copy))
        return false;
    ng_fail(&recovery->loss, "%s has been %s, so the world%s is kept in a rescue copy; move %s to %s", path,
            is_whole ? "moved or deleted" : "overwritten", is_whole ? "" : ", without its checkpoints,",
            recovery->rescue, path);
    return true;
}

/// The world's own file may be back, in which case its rescue copy is the newer of the two.
static bool move_rescue_back(const ng_recovery *recovery)
{
    if (ng_watch_is_at(&recovery->watch, recovery->file->path))
        return true;
    struct stat facts;
    char *place = realpath(recovery->file->path, NULL);
    const bool is_back =
        place != NULL && stat(place, &facts) == 0 && ng_facts_equal(&facts, &recovery->left) &&
        ng_watch_is_at(&recovery->watch, recovery->rescue) && ng_file_rename(recovery->rescue, place) == 0;
    free(place);
    return is_back;
}

/// SQLite goes by the whole path, which changes with the name of any folder above.
static bool is_in_place(const ng_recovery *recovery)
{
    return ng_watch_is_at(&recovery->watch,
                          recovery->rescue != NULL ? recovery->rescue : recovery->file->path) &&
           ng_watch_is_at(&recovery->watch, sqlite3_db_filename(recovery->file->db.handle, "main"));
}

static bool holds_the_world(const ng_recovery *recovery)
{
    ng_database *db = &recovery->file->db;
    sqlite3_db_release_memory(db->handle); // or it would answer from the pages that it remembers
    ng_database_begin(db);
    if (ng_database_check_pages(db))
        ng_saved_state_check(&recovery->saved_state, (ng_prop_rows){db, recovery->file->level});
    return ng_database_end(db);
}

bool ng_recovery_check(ng_recovery *recovery)
{
    if (recovery->rescue != NULL && move_rescue_back(recovery) && !write_from_now_on_to(recovery, NULL))
        return false;
    const bool is_there = is_in_place(recovery);
    const bool is_suspect = ng_watch_is_suspect(&recovery->watch);
    if (is_there && !is_suspect)
        return true;
    const bool is_whole = holds_the_world(recovery);
    if (is_there && is_whole) {
        ng_watch_clear(&recovery->watch);
        return true;
    }
    // Another program's lock says nothing of what is in the file.
    return !(is_there && recovery->file->db.code == SQLITE_BUSY) && rescue(recovery, is_whole);
}

/// By way of the file if that can be read, since only it has the checkpoints.
char *ng_recovery_rescue(ng_recovery *recovery, const ng_batch *batch)
{
    const ng_world_file *file = recovery->file;
    ng_world_file memory;
    ng_error unused;
    const ng_prop_rows rows = {&memory.db, file->level};
    const bool is_whole =
        ng_world_file_read(&memory, recovery->rescue != NULL ? recovery->rescue : file->path, file->level,
                           &unused) &&
        ng_saved_state_check(&recovery->saved_state, rows) && ng_world_rows_write_batch(rows, batch);
    ng_saved_state_apply(&recovery->saved_state, batch);
    memory.db.path = file->path;
    char *copy = is_whole ? copy_out(&memory.db) : copy_out_saved_state(recovery);
    ng_world_file_close(&memory);
    return copy;
}
