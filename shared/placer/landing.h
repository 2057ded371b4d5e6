// Inside the placer: from a free position to a pose that keeps every promise.
#pragma once

#include "shared/placer/support.h"

/// A shape that overhangs a step gives way to one that lies flat this many times the step's height away. So
/// it slides along a kerb, and rides over a rug, stairs and rubble.
#define NG_STEP_COST 3

typedef struct ng_landing {
    ng_placement placement;
    ng_support support;
} ng_landing;

/// What a landing has to beat: the best so far.
typedef struct ng_rival {
    ng_dvec goal;
    double cost; // HUGE_VAL if there is none
    double step; // that it overhangs
} ng_rival;

/// It goes by the ground under the shape's middle, so rising with uneven ground costs nothing.
static inline double ng_landing_cost(const ng_probe *probe, const ng_landing *landing, ng_dvec goal)
{
    return ng_distance(ng_along(landing->placement.position, probe->down, landing->support.gap), goal) +
           NG_STEP_COST * landing->support.step;
}

/// Rounds the free `position`, lets the shape fall, and judges the pose that would be stored. One that does
/// not beat `rival` is judged no further, and has no room.
ng_landing ng_land(const ng_probe *probe, ng_dvec position, const ng_rival *rival);

/// The nearest point of the placer's grid.
ng_dvec ng_onto_grid(const ng_probe *probe, ng_dvec position);

/// `to`, raised or lowered onto the plane through `from` that has this normal.
ng_dvec ng_slide_across(const ng_probe *probe, ng_dvec from, ng_dvec to, ng_dvec normal);
