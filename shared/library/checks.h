// Range checks of the library's quantised structs, which must not be NULL.
#pragma once

#include "shared/math/problem.h"
#include "shared/math/validate.h"

/// `name` is a string literal: what the caller knows the pose as.
#define NG_POSE_PROBLEM(pose, name) ng_pose_problem(pose, name ".position", name ".rotation", name ".growth")

ng_problem ng_pose_problem(const ng_pose *pose, const char *position, const char *rotation,
                           const char *growth);
ng_problem ng_input_problem(const ng_input *input);
ng_problem ng_modifiers_problem(const ng_modifiers *modifiers);
ng_problem ng_gizmo_problem(const ng_gizmo *gizmo);
