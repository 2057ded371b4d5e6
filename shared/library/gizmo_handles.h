// Inside the library: a gizmo's handles, where they sit, and how they look to a player.
#pragma once

#include "shared/library/checks.h"

/// Checks all three, and gives the desc with its defaults filled in.
ng_result ng_gizmo_handles_resolve(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                   ng_gizmo_desc *resolved);

/// Turns +X onto the handle's axis, for a handle that is not held.
ng_rotation ng_gizmo_handles_orientation(const ng_gizmo_desc *desc, const ng_gizmo_handle *handle,
                                         const ng_pose *pose, const ng_input *input);

ng_gaze ng_gizmo_handles_gaze(const ng_gizmo_handle *handle, ng_point pivot, ng_rotation orientation,
                              const ng_input *input);
