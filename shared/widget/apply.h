// What a drag's delta does to a target. Turning and scaling are about the handle's pivot.
#pragma once

#include "shared/widget/delta.h"

/// The result may be outside the world.
ng_dvec ng_apply_to_point(const ng_placed_handle *held, ng_dvec delta, ng_point point);

ng_pose ng_apply_to_pose(const ng_placed_handle *held, ng_dvec delta, ng_pose pose);

/// The same, for a pose that need not share the handle's pivot or axes. A handle that scales along one axis
/// moves it only along that axis, and stretches whichever of its own axes is nearest.
ng_pose ng_apply_to_target(const ng_placed_handle *held, ng_dvec delta, ng_pose pose);

/// The unit vector that a turning handle turns round.
vec3s ng_turn_axis(const ng_placed_handle *held);
