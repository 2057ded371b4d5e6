// The three points by which a map gives a face's plane.
#pragma once

#include "shared/geometry/body.h"

typedef struct ng_face_points {
    ng_dvec points[3]; // clockwise, seen from outside
    ng_plane plane;    // through them
} ng_face_points;

/// They are whole numbers if the plane passes through such points, since id's compilers read no fractions.
/// Otherwise they are corners.
ng_face_points ng_choose_face_points(const ng_body *body, uint32_t side);

/// The mean of the side's corners.
ng_dvec ng_face_centre(const ng_body *body, uint32_t side);
