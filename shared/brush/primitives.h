// New brushes: boxes, wedges and cylinders.
#pragma once

#include "shared/brush/texturing.h"

#define NG_LEAST_CYLINDER_SIDES 3
#define NG_MOST_CYLINDER_SIDES (NG_HULL_MAX_POINTS / 2)

/// Recordings store these numbers.
typedef enum ng_primitive_shape {
    NG_PRIMITIVE_BOX = 0,
    NG_PRIMITIVE_WEDGE = 1,
    NG_PRIMITIVE_CYLINDER = 2,
} ng_primitive_shape;

typedef struct ng_primitive {
    ng_primitive_shape shape;
    /// Opposite corners of the box that it fills. The first is on its base. A wedge rises towards the
    /// second, along the longer side of its base.
    ng_dvec corners[2];
    int axis;  // of the world, that its height is along
    int sides; // of a cylinder
    ng_text texture;
} ng_primitive;

/// Replaces the faces. False if it would be flat.
bool ng_primitive_faces(ng_texturing rules, const ng_primitive *primitive, ng_brush_faces *faces);
