// A gizmo's shapes as triangles.
#pragma once

#include <netgizmo/netgizmo.h>

/// Each three `corners` are a triangle, anticlockwise from outside. Returns how many there are, which is 0
/// for an unknown type of shape.
size_t ng_shape_triangles(const ng_gizmo_shape *shape, ng_dvec corners[3 * NG_SHAPE_MAX_TRIANGLES]);
