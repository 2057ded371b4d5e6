#include "server/store/backups.h"

#include "shared/os/file.h"
#include "shared/os/folders.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define RESCUE_LABEL "rescue"

static char *backup_path(const char *path, uint32_t number)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "%s.backup-%u", path, number);
    return name.items;
}

/// All zero if there is no such file.
static struct timespec time_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim : (struct timespec){0};
}

static struct timespec time_of_newest(const char *path)
{
    char *newest = backup_path(path, 1);
    const struct timespec time = time_of(newest);
    free(newest);
    return time;
}

int64_t ng_backups_newest_time(const char *path)
{
    return time_of_newest(path).tv_sec;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

bool ng_backups_are_stale(const char *path)
{
    return is_later(time_of(path), time_of_newest(path));
}

static char *rescue_path(const char *path)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "%s." RESCUE_LABEL, path);
    return name.items;
}

char *ng_backups_newer_rescue(const char *path)
{
    char *rescue = rescue_path(path);
    if (is_later(time_of(rescue), time_of(path)))
        return rescue;
    free(rescue);
    return NULL;
}

char *ng_backups_find(const char *path)
{
    char *found = rescue_path(path);
    for (uint32_t number = 1; found != NULL && !ng_file_exists(found); number++) {
        free(found);
        found = number <= NG_MOST_BACKUPS ? backup_path(path, number) : NULL;
    }
    return found;
}

bool ng_backups_rotate(ng_database *db, uint32_t kept)
{
    char *fresh = backup_path(db->path, 0);
    ng_database_copy_to(db, fresh);
    free(fresh);
    for (uint32_t number = kept; number > 0 && ng_database_is_ok(db); number--) {
        char *from = backup_path(db->path, number - 1);
        char *to = backup_path(db->path, number);
        const int cause = ng_file_rename(from, to);
        if (cause != 0 && cause != ENOENT)
            ng_database_refuse(db, "cannot write %s: %s", to, strerror(cause));
        free(from);
        free(to);
    }
    return ng_database_is_ok(db);
}

char *ng_backups_keep(ng_database *db, const char *path, const char *label)
{
    ng_buffer name = {0};
    for (uint32_t number = 1; number == 1 || ng_file_exists(name.items); number++) {
        name.count = 0;
        ng_buffer_print(&name, number > 1 ? "%s.%s-%u" : "%s.%s", path, label, number);
    }
    if (ng_database_copy_to(db, name.items))
        return name.items;
    free(name.items);
    return NULL;
}

char *ng_backups_rescue(ng_database *db)
{
    char *copy = ng_backups_keep(db, db->path, RESCUE_LABEL);
    if (copy != NULL)
        return copy;
    ng_buffer name = {0};
    ng_error unused;
    ng_buffer_print(&name, "worlds/%s", ng_file_name(db->path));
    char *elsewhere = ng_data_path(name.items, &unused);
    copy = elsewhere != NULL ? ng_backups_keep(db, elsewhere, RESCUE_LABEL) : NULL;
    free(elsewhere);
    free(name.items);
    return copy;
}
