// glTF, through Assimp.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/assets/readers/mount.h"
#include "shared/skeleton/skeleton.h"

bool ng_is_gltf_path(const char *path);

/// The whole scene at rest, in the map's units and axes. Its images, and its buffers, which end in .bin, may
/// be anywhere in its mount. The asset is checked, or else left empty. With no `has_images`, it has only its
/// shape and its colours.
///
/// Unless `skeleton` is NULL, a skinned model keeps its weights, and the caller gets its skeleton, with no
/// hulls yet, to destroy. For any other, and on failure, that is NULL.
bool ng_read_gltf(ng_mounted_file file, bool has_images, ng_asset *asset, ng_skeleton **skeleton,
                  ng_error *error);
