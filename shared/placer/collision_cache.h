// Inside the placer: a cache of the solids near the search. Many queries cover much the same space, so the
// world is asked once, for a slightly larger region.
#pragma once

#include "shared/geometry/cull.h"
#include "shared/placer/rules.h"
#include "shared/placer/scratch.h"

/// A region that has more solids than this is crowded.
#define NG_COLLISION_CACHE_MAX_SOLIDS 256

/// In crowded regions, a placement gives up its search once it has tested this many.
#define NG_COLLISION_CACHE_BUDGET 30000

/// A copy of a body that a collision has visited. It points into itself, so do not assign it.
typedef struct ng_solid {
    ng_body body;
    uint64_t rank;
    ng_basis basis;
} ng_solid;

/// Where a body is. The hulls of a prop share one, and brushes share the first.
typedef struct ng_cached_pose {
    ng_dvec origin, growth;
    ng_basis basis; // only if it is turned
    bool is_turned;
} ng_cached_pose;

typedef struct ng_cached_solid {
    const ng_hull *hull;
    uint64_t rank;
} ng_cached_solid;

typedef struct ng_collision_cache {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_dvec origin; // the quads are relative to it, which keeps their floats precise
    double margin, widest_margin;
    ng_bounds region;
    size_t count;  // of the solids that meet the region
    size_t tested; // solids met in crowded regions; their order does not change it
    size_t pose_count, solid_room, pose_room;
    bool is_full; // not all the solids are kept, so the world is asked each time
    ng_cull_quad *quads;
    ng_cached_solid *solids;
    uint16_t *pose_indices; // one for each solid
    ng_cached_pose *poses;
} ng_collision_cache;

/// Return false to stop.
typedef bool ng_solid_visitor(void *context, const ng_solid *solid);

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank);

/// For queries near `origin`, about a shape of this radius.
void ng_collision_cache_init(ng_collision_cache *cache, const ng_collision *collision,
                             const ng_place_rules *rules, ng_dvec origin, double radius, ng_scratch *scratch);

/// Prepares for visits inside `bounds`.
void ng_collision_cache_cover(ng_collision_cache *cache, const ng_bounds *bounds);

/// Visits the solids whose bounds meet `bounds` or very nearly do, in any order. Returns false if the
/// visitor stopped it.
bool ng_collision_cache_visit(ng_collision_cache *cache, const ng_bounds *bounds, ng_solid_visitor *visit,
                              void *context);

static inline bool ng_collision_cache_is_over_budget(const ng_collision_cache *cache)
{
    return cache->tested > NG_COLLISION_CACHE_BUDGET;
}

/// Gives what the world's trace would, and calls that only if the hit may lie outside the region.
double ng_collision_cache_trace(ng_collision_cache *cache, const ng_ray *ray, double length);
