// Which file an export goes to, and writing it there: a name that ends in .glb gets the scene, and any other
// the map.
#pragma once

#include "shared/assets/asset_source.h"
#include "shared/base/error.h"
#include "shared/map/load.h"
#include "shared/sim/world/world.h"

/// Where an export may go. `source` is the file that the level was read from, if that is known.
typedef struct ng_export_target {
    const char *path, *source;
    bool may_overwrite;   // any file but a database
    uint64_t *saved_hash; // if it is not NULL, gets ng_hash_bytes() of what was saved

    // For a .glb. Each may be unset.
    const ng_level_files *files; // whose `game` and `props` have the textures and models...
    ng_asset_source assets;      // ...unless this has them
    size_t *missing_assets;      // counts those that are not found, in place of a warning
} ng_export_target;

/// Fails if the file's ending is neither .glb nor that of the level's format, or if the file holds anything
/// but an earlier export of this level. It is for refusing before the work is done, since saving checks too.
/// With no `level`, it does what it can.
bool ng_export_check(const ng_level *level, ng_export_target target, ng_error *error);

/// The same check as saving makes, which also knows which keys have been set.
bool ng_export_may_save(const ng_world *world, ng_export_target target, ng_error *error);
bool ng_export_save(const ng_world *world, ng_export_target target, ng_error *error);

/// A file that does not exist yet, named after the level: beside `source`, or else in the current
/// folder. The caller frees it.
char *ng_export_fresh_path(const ng_level *level, const char *source);
char *ng_export_fresh_glb_path(const ng_level *level, const char *source);

#define NG_OVERWRITE_HELP "let an export replace a file that is not an earlier export of this map"

/// Rows for a program's table of flags.
#define NG_EXPORT_FLAGS(target, help)                                         \
    {"--export", "FILE", help, .text = &(target).path},                       \
    {                                                                         \
        "--overwrite", NULL, NG_OVERWRITE_HELP, .on = &(target).may_overwrite \
    }

/// The last such name that is taken; NULL if none is.
char *ng_export_latest_path(const ng_level *level, const char *source);
