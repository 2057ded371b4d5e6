// The hulls of a prop that one entity of a map holds: all of them, a door's frame, or its leaf.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/prop.h"

typedef struct ng_prop_part {
    ng_prop prop; // with the travel that the hulls are drawn at
    size_t first_hull, end_hull;
    bool is_mover;         // it is what the prop's control moves
    const ng_blobs *blobs; // has the prop's data; for the caller to set, if it has a skeleton
} ng_prop_part;

ng_prop_part ng_whole_part(const ng_level *level, const ng_prop *prop);

/// The whole, for a prop with no control.
ng_prop_part ng_frame_part(const ng_level *level, const ng_prop *prop);

ng_prop_part ng_mover_part(const ng_level *level, const ng_prop *prop, int32_t travel);

/// One of the prop's hulls, in the world. The body points to `basis`, which this fills.
ng_body ng_part_body(const ng_level *level, const ng_prop_part *part, size_t hull, ng_basis *basis);

/// Whether the brush only marks the point that a mover turns about, and so is none of its hulls.
bool ng_is_origin_brush(const ng_map *map, const ng_map_brush *brush);
