// The user's camera, finer than the controls that it is rounded to.
#pragma once

#include "shared/session/predict/camera.h"

typedef struct ng_flight_camera {
    ng_dvec eye;
    double yaw, pitch; // in degrees
    double speed;      // in units a second
} ng_flight_camera;

/// Keeps the speed, if there is one.
void ng_flight_jump(ng_flight_camera *flight, ng_point eye, ng_view view);
ng_view ng_flight_view(const ng_flight_camera *flight);

/// For as long as `seconds`, at the present speed, and no further than the edge of the world.
void ng_flight_move(ng_flight_camera *flight, ng_dvec direction, double seconds);

/// These take the mouse's motion.
void ng_flight_look(ng_flight_camera *flight, int right, int down);
void ng_flight_pan(ng_flight_camera *flight, int right, int down);
void ng_flight_orbit(ng_flight_camera *flight, ng_dvec centre, int right, int down);

void ng_flight_change_speed(ng_flight_camera *flight, int notches);
