#include "server/store/world_file.h"

#include "server/store/backups.h"
#include "server/store/carry_over.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/schema.h"
#include "server/store/tables/world_rows.h"
#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/os/file.h"
#include "shared/os/logging.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/// Opens `*file`, which the caller closes even if this fails.
static bool lock(const char *path, int *file, ng_error *error)
{
    struct stat status;
    *file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*file < 0)
        return ng_fail(error, "cannot save to %s: %s; give --world a file that can be written", path,
                       strerror(errno));
    if (fstat(*file, &status) != 0 || !S_ISREG(status.st_mode))
        return ng_fail(error, "%s is not a plain file; to save nothing, use --no-save", path);
    return flock(*file, LOCK_EX | LOCK_NB) == 0 ||
           ng_fail(error,
                   errno == EWOULDBLOCK ? "%s is in use by another server or editor; join that one (its log "
                                          "has its address), stop it, or name another file with --world"
                                        : "%s cannot be locked; keep it on a local disk",
                   path);
}

/// With a rollback journal, what is committed is in the one file, which can be copied by itself.
static bool make_durable(ng_database *db)
{
    return ng_database_run(db, "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA");
}

/// A new world's backups would push out those of the one that was here.
static bool check_no_world_was_here(const char *path, ng_error *error)
{
    char *copy = ng_backups_find(path);
    if (copy == NULL)
        return true;
    ng_fail(error,
            "%s is missing or empty, but there are copies of it. To go on with that world, copy %s to its "
            "name; to start afresh, move the copies away, or name another file with --world",
            path, copy);
    free(copy);
    return false;
}

static void warn_of_newer_rescue(const char *path, FILE *log)
{
    char *rescue = ng_backups_newer_rescue(path);
    if (rescue != NULL)
        ng_log_line(log, NG_WARNING,
                    "%s has later edits than %s; to go on with those, stop, and move it to that name", rescue,
                    path);
    free(rescue);
}

/// Each commit makes a journal there.
static bool check_folder(const char *path, ng_error *error)
{
    char *whole = realpath(path, NULL);
    char *folder = ng_file_beside(whole != NULL ? whole : path, ng_text_of("."));
    const bool is_writable =
        access(folder, W_OK) == 0 ||
        ng_fail(error,
                "cannot save to %s, since its folder cannot be written: %s; give --world a file in another",
                path, strerror(errno));
    free(folder);
    free(whole);
    return is_writable;
}

static bool create(ng_world_file *file, const ng_world_file_desc *desc, ng_error *error)
{
    ng_database *db = &file->db;
    file->level = check_no_world_was_here(file->path, error) ? ng_level_load(desc->files, NULL, error) : NULL;
    if (file->level == NULL)
        return false;
    file->contents = ng_contents_of_level(file->level);
    ng_database_begin(db);
    ng_world_rows_create(db, file->level, &file->contents);
    return ng_database_end(db) || ng_fail(error, "cannot save to %s", db->error.message);
}

/// Returns the stored level. Nothing reaches the file until the migrated world has been read, so a damaged
/// one is refused as it is.
static ng_level *migrate(ng_database *db, size_t version, FILE *log)
{
    char *copy = ng_backups_keep(db, db->path, "before-upgrade");
    if (copy == NULL)
        return NULL;
    ng_contents contents = {0};
    ng_database_run(db, "PRAGMA cache_spill = OFF");
    ng_database_begin(db);
    ng_level *level =
        ng_schema_migrate(db, &ng_world_migrations, version) ? ng_world_rows_read_level(db) : NULL;
    if (level != NULL && ng_world_rows_check_migrated(db, level, version))
        ng_world_rows_read(db, level, &contents);
    ng_contents_free(&contents);
    if (ng_database_end(db))
        ng_log_line(log, NG_INFO, "upgrading %s from format version %zu; it is kept as it was in %s",
                    db->path, version, copy);
    else if (ng_database_has_bad_contents(db))
        unlink(copy);
    ng_database_run(db, "PRAGMA cache_spill = ON");
    free(copy);
    return level;
}

uint64_t ng_map_hash(const ng_level *level)
{
    return ng_hash_bytes(0, level->source.items, level->source.count);
}

ng_export_claim ng_claim_of_new_map(const ng_level *old, const ng_level *level, const char *path)
{
    return strcmp(old->title.text, level->title.text) != 0 ? ng_export_claim_read(path)
                                                           : (ng_export_claim){0};
}

static ng_export_claim claim_of_map(const ng_world_file *file, const ng_world_file_desc *desc,
                                    const ng_level *old)
{
    return desc->carries_over ? ng_claim_of_new_map(old, file->level, desc->files.map) : (ng_export_claim){0};
}

static bool take_new_map(ng_world_file *file, const ng_world_file_desc *desc, const ng_level *old)
{
    ng_database *db = &file->db;
    const bool is_edited = ng_world_is_edited(db);
    file->has_other_map = !desc->carries_over && (is_edited || !desc->follows_map);
    if (file->has_other_map)
        return ng_database_refuse(
            db,
            "it holds another version of the map than %s (it was made from %s). Add --carry-over to move its "
            "props to this one; "
            "or open it as it is, with --world and no map; or name a new file with --world",
            desc->files.map, old->title.text);
    char *copy = is_edited ? ng_backups_keep(db, db->path, "before-carry-over") : NULL;
    if (!ng_database_is_ok(db))
        return false;
    ng_world_rows_begin(db);
    ng_carried carried =
        ng_carry_over(db, &(ng_carry_over_desc){old, file->level, .claim = claim_of_map(file, desc, old)});
    if (ng_world_rows_end(db) && is_edited)
        ng_carried_log(&carried, file->level, desc->files.map, copy, desc->log);
    ng_carried_free(&carried);
    free(copy);
    return ng_database_is_ok(db);
}

static bool read_contents(ng_world_file *file, const ng_level *old, const ng_world_file_desc *desc)
{
    ng_database *db = &file->db;
    // An export whose only placed prop or brush has been deleted may be the old map again.
    if (ng_level_has_same_map(old, file->level) && !ng_export_claim_is_set(claim_of_map(file, desc, old)))
        ng_level_set_carried_entities(file->level, ng_buffer_text(&old->carried_entities));
    else if (!take_new_map(file, desc, old))
        return false;
    ng_world_rows_begin(db);
    ng_world_rows_read(db, file->level, &file->contents);
    ng_history_rows_read((ng_prop_rows){db, file->level, &file->contents.blobs}, &file->contents.histories);
    ng_world_rows_write_level(db, file->level);
    return ng_world_rows_end(db);
}

/// A start with the flags of the last goes on with the map that was reloaded then, though that was another
/// file.
static ng_level *load_level(ng_world_file *file, const ng_world_file_desc *desc, const ng_level *old,
                            ng_error *error)
{
    const ng_last_merge last = ng_world_rows_read_last_merge(&file->db);
    ng_level_files files = desc->files;
    ng_level *level = ng_level_reload(old, files, error);
    const bool is_replaced = level != NULL && last.map != NULL && files.map != NULL && !desc->carries_over &&
                             ng_map_hash(level) == last.flag_hash && !ng_level_has_same_map(old, level);
    if (!is_replaced && files.map != NULL) {
        free(last.map);
        return level;
    }
    file->reloaded_map = last.map;
    file->flag_hash = last.flag_hash;
    if (!is_replaced)
        return level;
    ng_log_line(desc->log, NG_INFO, "going on with %s, which was reloaded in place of %s", last.map,
                files.map);
    ng_level_destroy(level);
    files.map = NULL;
    return ng_level_reload(old, files, error);
}

static bool reopen(ng_world_file *file, const ng_world_file_desc *desc, size_t version, ng_error *error)
{
    ng_database *db = &file->db;
    ng_level *old = NULL;
    if (ng_database_check_pages(db))
        old = version < ng_world_migrations.count ? migrate(db, version, desc->log)
                                                  : ng_world_rows_read_level(db);
    file->level = old != NULL && ng_database_is_ok(db) ? load_level(file, desc, old, error) : NULL;
    const bool is_open = file->level != NULL && read_contents(file, old, desc);
    ng_level_destroy(old);
    if (!ng_database_is_ok(db))
        *error = db->error;
    return is_open;
}

bool ng_world_file_open(ng_world_file *file, const ng_world_file_desc *desc, ng_error *error)
{
    *file = (ng_world_file){ng_text_copy(ng_text_of(desc->path)), .lock = -1};
    const bool was_there = ng_file_exists(file->path);
    if (!lock(file->path, &file->lock, error) || !check_folder(file->path, error))
        return false;
    warn_of_newer_rescue(file->path, desc->log);
    size_t version = 0;
    if (!ng_database_open(&file->db, file->path, file->path) ||
        !ng_schema_version(&file->db, &ng_world_migrations, &version) || !make_durable(&file->db))
        return ng_fail(error, "%s", file->db.error.message);
    const bool is_open = version == 0 ? create(file, desc, error) : reopen(file, desc, version, error);
    file->is_new = is_open && version == 0;
    if (!is_open && !was_there)
        unlink(file->path);
    return is_open;
}

static void close_and_unlock(ng_database *db, int locked)
{
    ng_database_close(db);
    if (locked >= 0) // last, since closing any descriptor drops SQLite's own locks
        close(locked);
}

bool ng_world_file_switch(ng_world_file *file, const char *path)
{
    ng_database db;
    ng_error cause;
    int locked = -1;
    flock(file->lock, LOCK_UN); // it may be the same file by a new name
    if (ng_database_open(&db, path, file->path) && make_durable(&db) && !lock(path, &locked, &cause))
        ng_database_refuse(&db, "%s", cause.message);
    if (!ng_database_take_result(&file->db, &db)) {
        close_and_unlock(&db, locked);
        flock(file->lock, LOCK_EX | LOCK_NB);
        return false;
    }
    close_and_unlock(&file->db, file->lock);
    file->db = db;
    file->lock = locked;
    return true;
}

bool ng_world_file_is_at(const ng_world_file *file, const char *path)
{
    struct stat own;
    struct stat named;
    return fstat(file->lock, &own) == 0 && stat(path, &named) == 0 && own.st_dev == named.st_dev &&
           own.st_ino == named.st_ino;
}

/// Returns the copy's version.
static size_t copy_into_memory(ng_database *memory, const char *path)
{
    ng_database disk;
    size_t version = 0;
    ng_database_open(memory, NULL, path);
    if (ng_database_open(&disk, path, path) && ng_schema_version(&disk, &ng_world_migrations, &version) &&
        version == 0)
        ng_database_refuse(&disk, "empty, and so not a netgizmo world");
    ng_database_load(memory, &disk);
    ng_database_close(&disk);
    return version;
}

bool ng_world_file_read(ng_world_file *file, const char *path, const ng_level *level, ng_error *error)
{
    *file = (ng_world_file){ng_text_copy(ng_text_of(path)), .lock = -1};
    ng_database *db = &file->db;
    const size_t version = copy_into_memory(db, file->path);
    if (ng_database_check_pages(db) && ng_schema_migrate(db, &ng_world_migrations, version))
        file->level = ng_world_rows_read_level(db);
    if (file->level != NULL && level != NULL && !ng_level_has_same_map(level, file->level))
        ng_database_refuse(
            db,
            "it holds another map than this world's; to go back to it, start a server on it with --world");
    if (file->level != NULL && ng_world_rows_check_migrated(db, file->level, version))
        ng_world_rows_read(db, level != NULL ? level : file->level, &file->contents);
    return ng_database_is_ok(db) || ng_fail(error, "%s", db->error.message);
}

bool ng_world_file_is_served(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    const bool is_served = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return is_served;
}

void ng_world_file_close(ng_world_file *file)
{
    close_and_unlock(&file->db, file->path != NULL ? file->lock : -1);
    ng_level_destroy(file->level);
    ng_contents_free(&file->contents);
    free(file->path);
    free(file->reloaded_map);
    *file = (ng_world_file){0};
}
