// What a handle's options mean for its place and for its drag. `unit` is the length of a map unit in them.
#pragma once

#include "shared/widget/delta.h"

/// Where the handle sits on a target with this pose.
ng_point ng_options_pivot(const ng_gizmo_handle *handle, double unit, ng_pose target);

/// Adds the handle's limits to `rules`, and the snapping of a kind that reports, where it has none yet. The
/// result points into `ranges`.
ng_drag_rules ng_options_rules(const ng_placed_handle *held, double unit, const ng_pose *start,
                               ng_drag_rules rules, ng_drag_range ranges[3]);
