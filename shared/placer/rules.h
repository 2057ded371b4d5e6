// The placer's tolerances, and the rules that the editor adds to a query.
#pragma once

#include "shared/geometry/body.h"

// Tolerances, in map units.
#define NG_PLACER_GRID (1.0 / 64)
/// Overlap this shallow counts as touching while searching...
#define NG_PLACER_EXACT (1.0 / 1024)
/// ...and this shallow in the result, which rounding may have moved by up to 1/90.
#define NG_PLACER_TOUCH (1.0 / 80)

#define NG_VERDICT_COUNT (NG_OUTSIDE_WORLD + 1)

/// What the editor asks of the placer beyond the public query. All zero is what ng_place() does.
///
/// The shape may overlap no solid. A solid whose rank has a bit of `stops_no_rays` lets rays through, and the
/// collision's trace must ignore it too. One whose rank has a bit of `holds_nothing_up` cannot be stood on.
typedef struct ng_place_rules {
    uint64_t stops_no_rays, holds_nothing_up;
    ng_dvec grid_anchor; // the point that goes on the grid, from the shape's origin along the world's axes
    bool is_whole;       // the position is in whole map units, so the shape may be a little above its floor
    double hover;        // after landing, the shape rises this far, or until it meets something
    /// If not 0, the shape needs ground under the corners of its bounds, this far in. `up` must then be +Z.
    double footing_inset;
    /// The shape is not aimed, but has fallen to the origin of the ray. It goes to the nearest free place,
    /// which need not be in sight or balanced.
    bool has_fallen;
    bool floats; // the shape does not fall: its middle stays on the ray, as far along as it fits
} ng_place_rules;

static inline bool ng_stops_rays(const ng_place_rules *rules, uint64_t rank)
{
    return (rank & rules->stops_no_rays) == 0;
}

/// Of all the parts of the query's shape: scaled, but not turned.
static inline ng_bounds ng_shape_bounds(const ng_place_query *query)
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < query->hull_count; i++)
        bounds = ng_bounds_union(bounds, query->hulls[i]->bounds);
    return ng_bounds_stretched(bounds, ng_add(query->growth, ng_dv(1, 1, 1)));
}
