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
    double zoom; // of an orthographic camera, whose eye is in the middle of its near plane; or 0
} ng_camera;

ng_camera ng_camera_make(ng_point eye, ng_view view, double width, double height);

/// How long one unit looks at a depth of one, in a window this high.
double ng_camera_focal_length(double height);

/// Of unit length.
ng_dvec ng_camera_direction(const ng_camera *camera, ng_screen_point point);

/// From the eye; or for an orthographic camera, from its near plane.
ng_ray ng_camera_ray(const ng_camera *camera, ng_screen_point point);

/// The eye; or for an orthographic camera, one that would see `position` straight ahead, and just as large.
ng_dvec ng_camera_eye_for(const ng_camera *camera, ng_dvec position);

/// What an orthographic camera sees, up to `depth` past its near plane.
ng_bounds ng_camera_box(const ng_camera *camera, double depth);

/// How far in front of ng_camera_eye_for(). Projection and magnification need it to be positive.
double ng_camera_depth(const ng_camera *camera, ng_dvec position);
ng_screen_point ng_camera_project(const ng_camera *camera, ng_dvec position);

/// How long one unit at `position` looks.
double ng_camera_magnification(const ng_camera *camera, ng_dvec position);

/// The input state's widget scale that suits a window this high.
int32_t ng_camera_widget_scale(double height);
