// Range checks of the library's quantised structs.
#pragma once

#include "shared/math/validate.h"

bool ng_pose_is_valid(const ng_pose *pose);
bool ng_input_is_valid(const ng_input *input);
bool ng_modifiers_are_valid(const ng_modifiers *modifiers);
bool ng_gizmo_is_valid(const ng_gizmo *gizmo);
