#include "server/store/recovery.h"

#include "server/store/backups.h"
#include "server/store/tables/world_rows.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"

#include <unistd.h>

ng_custody ng_custody_begin(ng_world_file *file)
{
    return (ng_custody){file, ng_mirror_of(&file->contents), .watch = ng_watch_begin(file->lock, file->path)};
}

void ng_custody_end(ng_custody *custody)
{
    ng_watch_end(&custody->watch);
    ng_mirror_free(&custody->mirror);
    free(custody->rescue);
}

void ng_custody_note_write(ng_custody *custody, const ng_batch *committed)
{
    ng_watch_accept(&custody->watch);
    if (committed != NULL)
        ng_mirror_apply(&custody->mirror, committed);
}

/// Takes `rescue`, which is NULL for the file's own name.
static bool write_from_now_on_to(ng_custody *custody, char *rescue)
{
    const char *path = rescue != NULL ? rescue : custody->file->path;
    if (!ng_world_file_switch(custody->file, path)) {
        if (rescue != NULL)
            unlink(rescue); // or every try would leave one
        free(rescue);
        return false;
    }
    ng_watch_end(&custody->watch);
    custody->watch = ng_watch_begin(custody->file->lock, path);
    free(custody->rescue);
    custody->rescue = rescue;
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

static char *copy_out_mirror(const ng_custody *custody)
{
    ng_world_file *file = custody->file;
    ng_database memory;
    char *copy = ng_database_open(&memory, NULL, file->path) &&
                         ng_mirror_write(&custody->mirror, (ng_prop_rows){&memory, file->level})
                     ? copy_out(&memory)
                     : NULL;
    ng_database_take_result(&file->db, &memory);
    ng_database_close(&memory);
    return copy;
}

/// A file that has only lost its name can still be read, checkpoints and all.
static bool rescue(ng_custody *custody, bool is_whole)
{
    const char *path = custody->file->path;
    if (custody->rescue == NULL)
        custody->left = is_whole ? custody->watch.facts : (struct stat){0};
    char *copy = is_whole ? copy_out(&custody->file->db) : copy_out_mirror(custody);
    if (copy == NULL || !write_from_now_on_to(custody, copy))
        return false;
    ng_fail(&custody->loss, "%s has been %s, so the world%s is kept in a rescue copy; move %s to %s", path,
            is_whole ? "moved or deleted" : "overwritten", is_whole ? "" : ", without its checkpoints,",
            custody->rescue, path);
    return true;
}

/// The world's own file may be back, in which case its rescue copy is the newer of the two.
static bool move_rescue_back(const ng_custody *custody)
{
    if (ng_watch_is_at(&custody->watch, custody->file->path))
        return true;
    struct stat facts;
    char *place = realpath(custody->file->path, NULL);
    const bool is_back =
        place != NULL && stat(place, &facts) == 0 && ng_facts_equal(&facts, &custody->left) &&
        ng_watch_is_at(&custody->watch, custody->rescue) && ng_file_rename(custody->rescue, place) == 0;
    free(place);
    return is_back;
}

/// SQLite goes by the whole path, which changes with the name of any folder above.
static bool is_in_place(const ng_custody *custody)
{
    return ng_watch_is_at(&custody->watch, custody->rescue != NULL ? custody->rescue : custody->file->path) &&
           ng_watch_is_at(&custody->watch, sqlite3_db_filename(custody->file->db.handle, "main"));
}

static bool holds_the_world(const ng_custody *custody)
{
    ng_database *db = &custody->file->db;
    sqlite3_db_release_memory(db->handle); // or it would answer from the pages that it remembers
    ng_database_begin(db);
    if (ng_database_check_pages(db))
        ng_mirror_check(&custody->mirror, (ng_prop_rows){db, custody->file->level});
    return ng_database_end(db);
}

bool ng_custody_check(ng_custody *custody)
{
    if (custody->rescue != NULL && move_rescue_back(custody) && !write_from_now_on_to(custody, NULL))
        return false;
    const bool is_there = is_in_place(custody);
    const bool is_suspect = ng_watch_is_suspect(&custody->watch);
    if (is_there && !is_suspect)
        return true;
    const bool is_whole = holds_the_world(custody);
    if (is_there && is_whole) {
        ng_watch_clear(&custody->watch);
        return true;
    }
    // Another program's lock says nothing of what is in the file.
    return !(is_there && custody->file->db.code == SQLITE_BUSY) && rescue(custody, is_whole);
}

/// By way of the file if that can be read, since only it has the checkpoints.
char *ng_custody_salvage(ng_custody *custody, const ng_batch *batch)
{
    const ng_world_file *file = custody->file;
    ng_world_file memory;
    ng_error unused;
    const ng_prop_rows rows = {&memory.db, file->level};
    const bool is_whole = ng_world_file_read(&memory, custody->rescue != NULL ? custody->rescue : file->path,
                                             file->level, &unused) &&
                          ng_mirror_check(&custody->mirror, rows) && ng_world_rows_write_batch(rows, batch);
    ng_mirror_apply(&custody->mirror, batch);
    memory.db.path = file->path;
    char *copy = is_whole ? copy_out(&memory.db) : copy_out_mirror(custody);
    ng_world_file_close(&memory);
    return copy;
}
