// Inside the placer: how the ground holds up a shape that has come to rest.
//
// An upright shape touches the highest ground under it, so there is often a gap under its middle. Where
// slopes account for the gap, the shape lies as well as it can, however many solids make up the ground.
// Otherwise it overhangs a step.
#pragma once

#include "shared/placer/probe.h"

/// In map units: a gap or a step that is this small counts as none.
#define NG_RESTING_GAP 0.125

typedef struct ng_support {
    double gap;      // from the middle of its underside down to the ground; 0 where it bridges a hole
    double step;     // the highest step in that gap
    bool is_perched; // its middle is over a drop, so it would tip off
} ng_support;

ng_support ng_support_at(const ng_probe *probe, ng_dvec position);

/// Whether no edge of the shape overhangs a step of this height. It may overhang a drop, as at a table's
/// edge.
bool ng_lies_flat(const ng_probe *probe, ng_dvec position, ng_support support, double step);

/// The highest step between the shape's underside at `position` and the level `height` above that, in the
/// ground that is under the shape or within `margin` of it.
double ng_highest_step(const ng_probe *probe, ng_dvec position, double height, double margin);
