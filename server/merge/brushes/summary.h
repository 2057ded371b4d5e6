// A brush, a patch or a displacement in a few hashes, which do not depend on how a map editor writes it.
#pragma once

#include "shared/map/write/solid_edit.h"

/// One of the two maps of a merge.
typedef struct ng_map_version {
    const ng_level *level;
    const ng_map *map; // the level's, with its carried entities
    ng_blobs *blobs;
} ng_map_version;

/// Lengths are rounded to a quarter of a unit. So equal hashes are only a sign that two are the same, and two
/// that are the same may, rarely, have different ones.
typedef struct ng_brush_summary {
    ng_bounds bounds;
    uint64_t shape; // wherever it is
    uint64_t place;
    uint64_t textures;  // their names
    uint64_t alignment; // of those; see below
    bool is_curved;
} ng_brush_summary;

/// It leaves the alignment 0, since that takes far longer to read than the rest.
ng_brush_summary ng_brush_summarise(const ng_map_version *version, const ng_prop *brush);
void ng_brush_summarise_alignment(const ng_map_version *version, const ng_prop *brush,
                                  ng_brush_summary *summary);

/// Of an entity's keys, in any order, less those that only follow its place or number it.
uint64_t ng_keys_summarise(ng_keys keys);

/// The caller frees it.
static inline ng_solid_edit ng_version_solid(const ng_map_version *version, const ng_prop *brush)
{
    return ng_solid_edit_of(version->level, version->blobs, version->map, brush);
}

/// NULL unless the solid with that number is a brush of the map's file, displaced or not.
const ng_map_brush *ng_version_brush(const ng_map_version *version, uint32_t solid);
