// Inside the placer: the solids round where it is looking. It asks about much the same space many times,
// so it asks the world once, for a little more.
#pragma once

#include "shared/geometry/cull.h"
#include "shared/placer/rules.h"

#define NG_COLLISION_CACHE_MOST 256

/// Where the solids are too many to keep, a placement gives up its search once it has tested this many.
#define NG_COLLISION_CACHE_BUDGET 30000

/// A body that outlasts its visit. It points into itself, and so cannot be copied.
typedef struct ng_solid {
    ng_body body;
    uint64_t rank;
    ng_basis basis;
} ng_solid;

typedef struct ng_collision_cache {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_dvec origin; // of the quads, which are then fine enough to tell touching from overlapping
    double margin, widest_margin;
    ng_bounds region;
    size_t count;  // of the solids that meet the region; if they are too many, the world is asked each time
    size_t tested; // where they were too many; the order of the solids does not change it
    ng_cull_quad quads[NG_COLLISION_CACHE_MOST / NG_LANES];
    ng_solid solids[NG_COLLISION_CACHE_MOST];
} ng_collision_cache;

/// Return false to stop.
typedef bool ng_solid_visitor(void *context, const ng_solid *solid);

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank);

/// For questions near `origin`, about a shape of this radius.
void ng_collision_cache_init(ng_collision_cache *cache, const ng_collision *collision,
                             const ng_place_rules *rules, ng_dvec origin, double radius);

/// Prepares for visits inside `bounds`.
void ng_collision_cache_cover(ng_collision_cache *cache, const ng_bounds *bounds);

/// Visits the solids whose bounds meet `bounds` or very nearly do, in any order. Returns false if the
/// visitor stopped it.
bool ng_collision_cache_visit(ng_collision_cache *cache, const ng_bounds *bounds, ng_solid_visitor *visit,
                              void *context);

static inline bool ng_collision_cache_is_spent(const ng_collision_cache *cache)
{
    return cache->tested > NG_COLLISION_CACHE_BUDGET;
}

/// As the world's trace, which it asks only if the answer may lie outside the region.
double ng_collision_cache_trace(ng_collision_cache *cache, const ng_ray *ray, double length);
