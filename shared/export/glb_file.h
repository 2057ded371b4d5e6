// The bytes of a .glb. Its JSON starts with a checksum of the rest and of the map's name, by which an
// untouched export is known on any file system.
#pragma once

#include "shared/assets/asset_source.h"
#include "shared/sim/world/world.h"

bool ng_is_glb_path(const char *path);

/// Appends the whole file. It fails if that would be larger than the format allows.
bool ng_glb_write(const ng_world *world, ng_asset_source assets, ng_buffer *bytes, ng_error *error);

typedef enum ng_glb_origin {
    NG_GLB_OF_LEVEL,
    NG_GLB_CHANGED, // or of another level
    NG_GLB_FOREIGN,
} ng_glb_origin;

/// With no `level`, any export may be of it.
ng_glb_origin ng_glb_origin_of(const ng_level *level, ng_text bytes);
