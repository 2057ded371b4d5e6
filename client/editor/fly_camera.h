// The user's camera, in full precision. The controls get a rounded copy.
#pragma once

#include "client/view/camera.h"

typedef struct ng_fly_camera {
    ng_dvec eye;
    double yaw, pitch; // in degrees
    double speed;      // in units a second
} ng_fly_camera;

/// Keeps the speed, if there is one.
void ng_fly_camera_jump(ng_fly_camera *fly_camera, ng_point eye, ng_view view);
ng_view ng_fly_camera_view(const ng_fly_camera *fly_camera);

/// For as long as `seconds`, at the present speed, and no further than the edge of the world.
void ng_fly_camera_move(ng_fly_camera *fly_camera, ng_dvec direction, double seconds);

/// These take the mouse's motion.
void ng_fly_camera_look(ng_fly_camera *fly_camera, int right, int down);
void ng_fly_camera_pan(ng_fly_camera *fly_camera, int right, int down);
void ng_fly_camera_orbit(ng_fly_camera *fly_camera, ng_dvec centre, int right, int down);

void ng_fly_camera_change_speed(ng_fly_camera *fly_camera, int notches);
