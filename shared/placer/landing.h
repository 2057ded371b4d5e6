// Inside the placer: drops the shape from a free position, and checks that it is supported and in sight.
#pragma once

#include "shared/placer/support.h"

/// Overhanging a step costs this many times the step's height, so a flat place within that distance wins. A
/// shape therefore slides along a kerb, but goes over a rug, stairs and rubble.
#define NG_STEP_COST 3

typedef struct ng_landing {
    ng_placement placement;
    ng_support support;
} ng_landing;

/// The score of the best landing so far, which a new one has to beat.
typedef struct ng_score {
    ng_dvec goal; // what costs are measured from
    double cost;  // HUGE_VAL if there is none
    double step;  // the height of the step that it overhangs
} ng_score;

/// Distance is measured from the ground under the shape's middle, so rising with uneven ground costs nothing.
static inline double ng_landing_cost(const ng_probe *probe, const ng_landing *landing, ng_dvec goal)
{
    return ng_distance(ng_along(landing->placement.position, probe->down, landing->support.gap), goal) +
           NG_STEP_COST * landing->support.step;
}

/// Rounds the free `position`, lets the shape fall, and judges the pose that would be stored. One that does
/// not beat `to_beat` gets NG_NO_ROOM, with no further tests.
ng_landing ng_land(const ng_probe *probe, ng_dvec position, const ng_score *to_beat);

/// The nearest point of the placer's grid.
ng_dvec ng_onto_grid(const ng_probe *probe, ng_dvec position);

/// `to`, raised or lowered onto the plane through `from` that has this normal.
ng_dvec ng_slide_across(const ng_probe *probe, ng_dvec from, ng_dvec to, ng_dvec normal);
