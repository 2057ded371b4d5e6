// Whether faces are the same to a game, however their numbers are written.
#pragma once

#include "shared/brush/faces.h"

/// How far a plane or a texture may be shifted, in units, and how far turned, in radians.
typedef struct ng_tolerance {
    double distance, angle;
} ng_tolerance;

/// For the noise of arithmetic.
#define NG_NOISE ((ng_tolerance){1e-5, 1e-7})

/// For numbers that have been written to a few decimals. It is less than the least step of an edit.
#define NG_ROUNDING ((ng_tolerance){1e-2, 1e-4})

// These measure near the point `near`.

bool ng_same_plane(const ng_brush_face *a, const ng_brush_face *b, ng_dvec near, ng_tolerance tolerance);

/// On the plane of `a`.
bool ng_same_alignment(const ng_brush_face *a, const ng_brush_face *b, ng_dvec near, ng_tolerance tolerance);

/// The one of `faces` that is the same as `face` in every way; or NULL.
const ng_brush_face *ng_find_same_face(const ng_brush_faces *faces, const ng_brush_face *face, ng_dvec near,
                                       ng_tolerance tolerance);

/// In any order.
bool ng_same_faces(const ng_brush_faces *a, const ng_brush_faces *b, ng_dvec near, ng_tolerance tolerance);
