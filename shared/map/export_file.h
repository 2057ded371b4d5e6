// Which file an export goes to, and writing it there.
#pragma once

#include "shared/base/error.h"
#include "shared/sim/world.h"

/// Where an export may go. `source` is the file that the level was read from, if that is known.
typedef struct ng_export_target {
    const char *path, *source;
    bool may_overwrite; // the source, or a file that is no map
} ng_export_target;

/// For a level out of a world file, which knows only its map's name: `path` if that is a file of this
/// name, and else NULL.
const char *ng_export_guess_source(const ng_level *level, const char *path);

/// Checked before the work is done, as well as when it is saved. No database is ever replaced.
bool ng_export_check(ng_export_target target, ng_error *error);
bool ng_export_save(const ng_world *world, ng_export_target target, ng_error *error);

/// A file that does not exist yet, named after the level: beside `source`, or else in the current
/// folder. The caller frees it.
char *ng_export_fresh_path(const ng_level *level, const char *source);

/// Rows for a program's table of flags.
#define NG_EXPORT_FLAGS(target, help)                                                         \
    {"--export", "FILE", help, .text = &(target).path},                                       \
    {                                                                                         \
        "--overwrite", NULL, "let --export replace the opened map, or a file that is no map", \
            .on = &(target).may_overwrite                                                     \
    }
