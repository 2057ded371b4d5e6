// Patches and displacements, as triangles. Each becomes a thin prism, so that everything which
// works on brushes works on them.
#pragma once

#include "shared/geometry/hull.h"
#include "shared/map/parse/mapfile.h"

/// Takes ownership of the hull.
typedef void ng_hull_taker(void *context, ng_hull *hull);

/// These two make no hulls, and count triangles that have no area too.
size_t ng_patch_triangle_count(const ng_map *map, const ng_map_patch *patch);

static inline size_t ng_displacement_triangle_count(const ng_map_displacement *displacement)
{
    return (size_t)2 * (displacement->width - 1) * (displacement->width - 1);
}

/// Sets each patch's `first_triangle`.
void ng_number_patch_triangles(ng_map *map);

/// Three corners for each triangle, blended from `controls`, which has a value for each of the patch's
/// points. The caller frees them.
ng_dvec *ng_patch_triangles(const ng_map *map, const ng_map_patch *patch, const ng_dvec *controls);

/// The tags count up from that of `look`. If it `is_upright`, and so will never be turned, what rests on a
/// level patch is at the patch's very height.
void ng_patch_to_hulls(const ng_map *map, const ng_map_patch *patch, ng_side look, bool is_upright,
                       ng_hull_taker *take, void *context);

/// `side` is the displaced one of `brush`. False unless it has four corners.
bool ng_displacement_to_hulls(const ng_map *map, const ng_map_displacement *displacement,
                              const ng_hull *brush, uint32_t side, ng_hull_taker *take, void *context);
