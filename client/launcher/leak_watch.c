#include "client/launcher/leak_watch.h"

#include "client/launcher/paths.h"
#include "shared/os/file.h"

#include <sys/stat.h>

#define LOOK_INTERVAL (NG_SECOND / 4)
#define LARGEST_FILE_MIB 64

static ng_file_stamp stamp_of(const char *path)
{
    struct stat facts;
    if (path == NULL || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return (ng_file_stamp){0};
    return (ng_file_stamp){(int64_t)facts.st_mtim.tv_sec * 1000000000 + facts.st_mtim.tv_nsec, facts.st_size};
}

static bool is_same(ng_file_stamp a, ng_file_stamp b)
{
    return a.modified_ns == b.modified_ns && a.size == b.size;
}

void ng_leak_watch_free(ng_leak_watch *watch)
{
    ng_leak_clear(&watch->leak);
    free(watch->path);
    *watch = (ng_leak_watch){0};
}

void ng_leak_watch_dismiss(ng_leak_watch *watch)
{
    ng_leak_clear(&watch->leak);
    watch->is_named = false;
}

/// A blank file gives no corners. Free them either way.
static bool read_corners(const char *path, ng_polyline *corners, ng_error *error)
{
    if (ng_file_exists(path) && !ng_path_is_plain_file(path))
        return ng_fail(error, "%s is not a plain file", path);
    if (stamp_of(path).size > (int64_t)LARGEST_FILE_MIB << 20)
        return ng_fail(error, "%s: larger than the limit of %d MiB for a leak", path, LARGEST_FILE_MIB);
    char *text = ng_file_read_text(path, error);
    const bool is_read = text != NULL && ng_pointfile_parse(path, ng_text_of(text), corners, error);
    free(text);
    return is_read;
}

static bool show(ng_leak_watch *watch, const char *path, bool may_be_blank, ng_error *error)
{
    ng_polyline corners = {0};
    if (!read_corners(path, &corners, error) ||
        (corners.count == 0 && !may_be_blank && !ng_fail(error, "%s is empty, so it shows no leak", path))) {
        free(corners.items);
        return false;
    }
    ng_leak_clear(&watch->leak);
    watch->leak.corners = corners;
    watch->is_oriented = false;
    ng_string_set(&watch->path, path);
    return true;
}

bool ng_leak_watch_name(ng_leak_watch *watch, const char *path, ng_error *error)
{
    const ng_file_stamp stamp = stamp_of(path);
    if (!show(watch, path, false, error))
        return false;
    watch->is_named = true;
    watch->named = stamp;
    return true;
}

/// The newest that is not older than the export, which the caller frees; or NULL. Some compilers leave an
/// empty file when there is no leak.
static char *find_newest(ng_leak_places places, ng_file_stamp export, ng_file_stamp *newest)
{
    const char *const maps[] = {places.map, places.export};
    const char *const endings[] = {".pts", ".lin"};
    char *found = NULL;
    *newest = (ng_file_stamp){0};
    for (size_t i = 0; i < NG_COUNT(maps); i++)
        for (size_t j = 0; j < NG_COUNT(endings) && maps[i] != NULL; j++) {
            const ng_text stem = ng_file_stem(maps[i]);
            ng_buffer path = {0};
            ng_buffer_print(&path, "%.*s%s", (int)(stem.start + stem.length - maps[i]), maps[i], endings[j]);
            const ng_file_stamp stamp = stamp_of(path.items);
            if (stamp.modified_ns > newest->modified_ns && stamp.modified_ns >= export.modified_ns) {
                *newest = stamp;
                ng_string_set(&found, path.items);
            }
            free(path.items);
        }
    return found;
}

/// A file is read once it is the same at two looks, since the compiler may be in the middle of it.
static bool follow_compiler(ng_leak_watch *watch, ng_leak_places places, bool is_first, ng_error *error)
{
    ng_file_stamp newest;
    char *path = find_newest(places, watch->export, &newest);
    const bool is_news = (is_first || is_same(newest, watch->seen)) && !is_same(newest, watch->taken);
    watch->seen = newest;
    watch->taken = is_news ? newest : watch->taken;
    bool is_read = true;
    if (is_news && !(watch->is_named && (is_first || path == NULL))) {
        ng_leak_watch_dismiss(watch);
        is_read = path == NULL || show(watch, path, true, error);
    }
    free(path);
    return is_read;
}

/// One that is caught half written is read again when the rest comes, so that is no error.
static void follow_named(ng_leak_watch *watch, bool has_exported)
{
    const ng_file_stamp stamp = stamp_of(watch->path);
    ng_error unused;
    if (stamp.modified_ns == 0 || has_exported)
        ng_leak_watch_dismiss(watch);
    else if (!is_same(stamp, watch->named))
        show(watch, watch->path, true, &unused);
    watch->named = stamp;
}

static bool look(ng_leak_watch *watch, ng_leak_places places, ng_time now, ng_error *error)
{
    const bool is_first = watch->looked_at == 0;
    const ng_file_stamp export = stamp_of(places.export);
    if (watch->is_named)
        follow_named(watch, !is_first && export.modified_ns > watch->export.modified_ns);
    watch->export = export;
    watch->looked_at = now;
    return follow_compiler(watch, places, is_first, error);
}

bool ng_leak_watch_update(ng_leak_watch *watch, ng_leak_places places, const ng_world *world, ng_time now,
                          ng_error *error)
{
    const bool is_due = watch->looked_at == 0 || now - watch->looked_at >= LOOK_INTERVAL;
    const bool is_read = !is_due || look(watch, places, now, error);
    if (!watch->is_oriented && ng_leak_is_shown(&watch->leak))
        ng_leak_start_at_entity(&watch->leak, world);
    watch->is_oriented = true;
    return is_read;
}
