// Inside the placer: from a free position to a pose that keeps every promise.
#pragma once

#include "shared/placer/probe.h"

typedef struct ng_landing {
    ng_placement placement;
    /// Counts as extra distance from the target. A shape that overhangs a low step carries some, so
    /// it is used on stairs but not where there is a proper place nearby.
    double penalty;
} ng_landing;

/// What a landing has to beat: the distance from `goal`, plus the penalty, of the best so far.
typedef struct ng_rival {
    ng_dvec goal;
    double cost; // HUGE_VAL if there is none
} ng_rival;

static inline double ng_landing_cost(const ng_landing *landing, ng_dvec goal)
{
    return ng_distance(landing->placement.position, goal) + landing->penalty;
}

/// Rounds `position`, lets the shape fall, and judges the pose that would be stored. One that does not
/// beat `rival` is judged no further, and has no room.
ng_landing ng_land(const ng_probe *probe, ng_dvec position, const ng_rival *rival);

/// The nearest point of the placer's grid.
ng_dvec ng_onto_grid(const ng_probe *probe, ng_dvec position);

/// `to`, raised or lowered onto the plane through `from` that has this normal.
ng_dvec ng_slide_across(const ng_probe *probe, ng_dvec from, ng_dvec to, ng_dvec normal);
