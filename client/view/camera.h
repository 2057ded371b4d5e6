// Between points of the screen and directions in the world.
#pragma once

#include "client/view/rect.h"
#include "shared/sim/world/command.h"

/// The tangent of half the vertical field of view, which is 60 degrees.
#define NG_CAMERA_SLOPE 0.57735026918962573

typedef struct ng_camera {
    ng_dvec eye;
    ng_basis basis; // forward, left, up
    double width, height;
} ng_camera;

ng_camera ng_camera_make(ng_point eye, ng_view view, double width, double height);

/// How long one unit looks at a depth of one, in a window this high.
double ng_camera_focal_length(double height);

/// Of unit length.
ng_dvec ng_camera_direction(const ng_camera *camera, ng_screen_point point);

/// How far in front of the eye. Projection and magnification need it to be positive.
double ng_camera_depth(const ng_camera *camera, ng_dvec position);
ng_screen_point ng_camera_project(const ng_camera *camera, ng_dvec position);

/// How long one unit at `position` looks.
double ng_camera_magnification(const ng_camera *camera, ng_dvec position);

/// The input state's widget scale that suits a window this high.
int32_t ng_camera_widget_scale(double height);
