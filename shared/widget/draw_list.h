// What to draw of a gizmo.
#pragma once

#include "shared/math/problem.h"
#include "shared/widget/gizmo.h"

/// Writes the shapes, in the world and in the setup's lengths, or only counts them if `shapes` is NULL.
/// During a drag there is only the held handle. A problem if a kind gives too many, or one that cannot be
/// drawn.
ng_problem ng_gizmo_draw_list(const ng_gizmo_setup *setup, const ng_gizmo *gizmo, const ng_input *input,
                              ng_pose parent, ng_gizmo_shape *shapes, size_t *count);
