// Keeps up with the compiler's .pts and .lin files: those beside the map and its last export, and one that
// the user has named.
#pragma once

#include "client/view/leak.h"
#include "shared/base/time.h"

/// Tells one version of a file from another. All zero is no file.
typedef struct ng_file_stamp {
    int64_t modified_ns, size;
} ng_file_stamp;

/// All zero is a new one.
typedef struct ng_leak_watch {
    ng_leak leak;
    char *path; // that the leak was read from
    bool is_named, is_oriented;
    ng_file_stamp named, export; // as last seen
    ng_file_stamp seen,
        taken;         // of the newest file beside the map: at the last look, and when it was last read
    ng_time looked_at; // 0 before the first look
} ng_leak_watch;

/// Leaves a new one.
void ng_leak_watch_free(ng_leak_watch *watch);

/// Shows that file, however old, until it is removed, the map is exported or the compiler writes another. On
/// failure nothing changes.
bool ng_leak_watch_name(ng_leak_watch *watch, const char *path, ng_error *error);

/// Until a file changes.
void ng_leak_watch_dismiss(ng_leak_watch *watch);

typedef struct ng_leak_places {
    const char *map, *export; // either may be NULL
} ng_leak_places;

/// Call it in every frame. False, once, for a file that cannot be read.
bool ng_leak_watch_update(ng_leak_watch *watch, ng_leak_places places, const ng_world *world, ng_time now,
                          ng_error *error);
