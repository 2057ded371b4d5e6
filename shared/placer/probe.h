// Inside the placer: one shape, and the questions asked about it at a position.
#pragma once

#include "shared/placer/obstacles.h"
#include "shared/placer/sightlines.h"

#define NG_PROBE_MAX_EXITS 6
#define NG_PROBE_KNOWN_PARTS 32

/// What the questions of one placement have found out. It saves work, and changes no answer.
typedef struct ng_probe_memory {
    ng_vicinity vicinity;
    ng_obstacles obstacles;
    ng_sightlines sight;
    ng_solid blocker;    // what the shape was last stuck in, if its body has a hull...
    size_t blocked_part; // ...and by which part
    ng_bounds part_bounds[NG_PROBE_KNOWN_PARTS];
} ng_probe_memory;

typedef struct ng_probe {
    ng_probe_memory *memory;
    const ng_collision *collision;
    const ng_place_query *query;
    double unit;
    int up_index; // the world axis that is nearest to `up`...
    int local_up; // ...and the shape's own
    ng_dvec up, down;
    ng_bounds local, turned; // the scaled shape's bounds, before and after its rotation

    ng_dvec centre, base;    // from its origin to the middle of its bounds, and of their underside
    double radius;           // half the diagonal of its bounds...
    double footprint_radius; // ...and of their underside
} ng_probe;

/// Ways out of a solid: being in front of any one of these planes is enough. Nearest first.
typedef struct ng_exits {
    double farthest; // for the caller to set: longer ways are of no use
    ng_plane planes[NG_PROBE_MAX_EXITS];
    size_t count;
} ng_exits;

/// `memory` need not be initialised, and must outlive the probe.
ng_probe ng_probe_make(const ng_collision *collision, const ng_place_query *query, ng_probe_memory *memory);

static inline double ng_probe_trace(const ng_probe *probe, ng_dvec from, ng_dvec direction, double length)
{
    return ng_vicinity_trace(&probe->memory->vicinity, &(ng_ray){from, direction}, length);
}

static inline bool ng_probe_line_is_clear(const ng_probe *probe, ng_dvec from, ng_dvec to)
{
    const double length = ng_distance(from, to);
    return length < 1e-9 * probe->unit ||
           ng_probe_trace(probe, from, ng_normalize(ng_sub(to, from)), length) >= length;
}

/// Whether the shape is more than `touching` deep in anything; `exits`, if given, are those of the
/// solid that it is deepest in.
bool ng_probe_is_stuck(const ng_probe *probe, ng_dvec position, double touching, ng_exits *exits);

/// Whether the shape is more than `depth` deep in what it was last stuck in, all the way along this
/// part of a fall from `position`. It is quick, and false says nothing.
bool ng_probe_is_still_stuck(const ng_probe *probe, ng_dvec position, ng_interval fall, double depth);

/// Whether the box `local`, in the shape's space, overlaps anything.
bool ng_probe_box_is_stuck(const ng_probe *probe, ng_dvec position, ng_bounds local);

/// What the shape meets first when it falls up to `length`; false if nothing.
bool ng_probe_fall(const ng_probe *probe, ng_dvec position, double length, ng_contact *contact);

static inline bool ng_probe_is_floor(const ng_probe *probe, ng_dvec normal)
{
    return ng_dot(normal, probe->up) >= NG_FLOOR_NORMAL;
}
