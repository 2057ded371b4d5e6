// Two controls that any kind can use. Each takes its axis, origin and limits from the kind's `control`, and
// keeps how far it has been dragged in the prop's travel.
#pragma once

#include "shared/sim/world/prop.h"

extern const ng_control_ops ng_slider, ng_hinge;

/// The pose of a hull that moves with the control.
ng_pose ng_slider_pose(const ng_kind *kind, const ng_prop *prop);
ng_pose ng_hinge_pose(const ng_kind *kind, const ng_prop *prop);
