// Inside the library: what it asks of its callers' numbers.
#pragma once

#include "shared/widget/widget.h"

/// Replaces 0 by 1. False if it is no fit length.
bool ng_unit_resolve(double *unit);

bool ng_is_zeroed(const void *bytes, size_t size);

/// Leaves one that is already of unit length as it is, to the bit. False if it is zero, or not finite.
bool ng_direction_resolve(ng_dvec *direction);

bool ng_pose_is_valid(const ng_pose *pose);
bool ng_input_is_valid(const ng_input *input);
bool ng_modifiers_are_valid(const ng_modifiers *modifiers);
bool ng_gizmo_is_valid(const ng_gizmo *gizmo);

bool ng_basis_is_valid(const ng_basis *basis);

/// Inline, since it is asked of every solid that the placer meets.
static inline bool ng_body_is_valid(const ng_body *body)
{
    const ng_dvec origin = body->origin;
    const ng_dvec growth = body->growth;
    return body->hull != NULL && ng_dot(origin, origin) + ng_dot(growth, growth) < 1e24 &&
           ng_min(ng_min(growth.x, growth.y), growth.z) > -1 &&
           (body->basis == NULL || ng_basis_is_valid(body->basis));
}
