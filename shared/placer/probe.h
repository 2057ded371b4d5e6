// Inside the placer: collision queries for the shape that is being placed, at any position.
#pragma once

#include "shared/placer/mesh_contact.h"
#include "shared/placer/obstacles.h"
#include "shared/placer/sightlines.h"

#define NG_PROBE_MAX_EXITS 6
#define NG_PROBE_CACHED_PARTS 8

/// A solid that the shape is stuck in.
typedef struct ng_blocker {
    ng_solid solid;       // none if its hull is NULL
    size_t part;          // of the shape, that is in it
    ng_dvec position;     // of the shape
    ng_triangle triangle; // if the solid is a mesh; measured from there
} ng_blocker;

/// The caches of one placement. They save work, and change no result.
typedef struct ng_probe_memory {
    ng_collision_cache cache;
    ng_obstacles obstacles;
    ng_sightlines sight;
    ng_blocker blocker;     // the last
    size_t mesh_exit_count; // how many times the ways out of a mesh have been found
    ng_bounds part_bounds[NG_PROBE_CACHED_PARTS];
    void *exit_search; // room for ng_push_out()
} ng_probe_memory;

typedef struct ng_probe {
    ng_probe_memory *memory;
    const ng_collision *collision;
    const ng_place_query *query;
    const ng_place_rules *rules;
    double unit;
    int up_index; // the world's axis that is nearest to `up`
    int local_up; // the shape's axis that is nearest to `up`
    ng_dvec up, down;
    ng_bounds local, turned; // the scaled shape's bounds, before and after its rotation

    ng_dvec centre, base; // from its origin to the middle of its bounds, and of their underside
    double radius;        // half the diagonal of its bounds
    double highest_climb; // the gap under the middle of its underside when it rests on the steepest floor
} ng_probe;

/// Ways out of a solid: being in front of any one of these planes is enough. Nearest first.
typedef struct ng_exits {
    // For the caller to set.
    double farthest; // longer ways out are ignored
    /// A solid that the shape can leave by rising this far is ground. Any other is a wall.
    double highest_climb;

    double climb;      // how far to rise onto the ground; HUGE_VAL if the solid is a wall or steep
    bool is_invisible; // rays pass through the solid
    ng_plane planes[NG_PROBE_MAX_EXITS];
    size_t count;
    ng_blocker mesh; // if its hull is not NULL, the planes are left for ng_probe_find_mesh_exits()
} ng_exits;

/// `memory` need not be initialised, and must outlive the probe.
ng_probe ng_probe_make(const ng_collision *collision, const ng_place_query *query,
                       const ng_place_rules *rules, ng_probe_memory *memory, ng_scratch scratch);

static inline double ng_probe_trace(const ng_probe *probe, ng_dvec from, ng_dvec direction, double length)
{
    return ng_collision_cache_trace(&probe->memory->cache, &(ng_ray){from, direction}, length);
}

static inline bool ng_probe_line_is_clear(const ng_probe *probe, ng_dvec from, ng_dvec to)
{
    const double length = ng_distance(from, to);
    return length < 1e-9 * probe->unit ||
           ng_probe_trace(probe, from, ng_normalize(ng_sub(to, from)), length) >= length;
}

/// Whether the shape is more than `touching` deep in anything; `exits`, if given, are those of the wall that
/// it is deepest in, or else of the highest ground.
bool ng_probe_is_stuck(const ng_probe *probe, ng_dvec position, double touching, ng_exits *exits);

/// The ways out of a mesh take a while to find, and a shape that can climb out needs none.
/// `free_point` is near the shape, on the user's side of any wall.
void ng_probe_find_mesh_exits(const ng_probe *probe, ng_dvec free_point, ng_exits *exits);

/// Whether the shape is more than `depth` deep in what it was last stuck in, all the way along this
/// part of a fall from `position`. It is a quick test: false does not mean that the shape is free.
bool ng_probe_is_still_stuck(const ng_probe *probe, ng_dvec position, ng_interval fall, double depth);

/// Raises `position` out of the ground by at most `highest`. False if the shape is still stuck then.
bool ng_probe_climb(const ng_probe *probe, ng_dvec *position, double highest);

/// Whether the box `local`, in the shape's space, overlaps anything that could hold it up.
bool ng_probe_box_meets_ground(const ng_probe *probe, ng_dvec position, ng_bounds local);

/// What the shape meets first when it falls up to `length`, and its rank; false if nothing.
bool ng_probe_fall(const ng_probe *probe, ng_dvec position, double length, ng_contact *contact,
                   uint64_t *rank);

/// How far the shape can rise, up to `length`.
double ng_probe_headroom(const ng_probe *probe, ng_dvec position, double length);

/// The shape's two horizontal axes, and then the way up.
static inline ng_slabs ng_probe_slabs(const ng_probe *probe, ng_dvec origin)
{
    const ng_dvec *axes = probe->query->basis.axis;
    return (ng_slabs){origin,
                      .axes = {axes[(probe->local_up + 1) % 3], axes[(probe->local_up + 2) % 3], probe->up}};
}

static inline bool ng_probe_may_rest_on(const ng_probe *probe, uint64_t rank)
{
    return (rank & probe->rules->holds_nothing_up) == 0;
}

/// The horizontal distance.
static inline double ng_probe_distance_across(const ng_probe *probe, ng_dvec a, ng_dvec b)
{
    const ng_dvec offset = ng_sub(a, b);
    return ng_length(ng_along(offset, probe->down, ng_dot(offset, probe->up)));
}

static inline bool ng_probe_is_floor(const ng_probe *probe, ng_dvec normal)
{
    return ng_dot(normal, probe->up) >= NG_FLOOR_NORMAL;
}
