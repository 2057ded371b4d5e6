// A gizmo's shapes as lines, for a renderer that can draw nothing else.
#pragma once

#include <netgizmo/netgizmo.h>

/// Each pair of `ends` is a line. Returns how many lines there are, which is 0 for an unknown type of shape.
size_t ng_wireframe(const ng_gizmo_shape *shape, ng_dvec ends[2 * NG_SHAPE_MAX_LINES]);
