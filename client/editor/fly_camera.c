#include "client/editor/fly_camera.h"

#define DEGREES_PER_PIXEL 0.18
#define FIRST_SPEED 320.0
#define SLOWEST 10.0
#define FASTEST 5000.0
#define WHEEL_SPEED_FACTOR 1.25

/// As the time that it would take to fly as far.
#define PAN_PIXEL_SECONDS 0.0012

void ng_flight_jump(ng_flight_camera *flight, ng_point eye, ng_view view)
{
    *flight = (ng_flight_camera){ng_point_vector(eye), ng_degrees(view.yaw), ng_degrees(view.pitch),
                                 flight->speed > 0 ? flight->speed : FIRST_SPEED};
}

ng_view ng_flight_view(const ng_flight_camera *flight)
{
    return ng_view_from(flight->yaw, flight->pitch);
}

static void put_eye(ng_flight_camera *flight, ng_dvec eye)
{
    for (int i = 0; i < 3; i++)
        flight->eye.axis[i] = ng_clamp(eye.axis[i], -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

void ng_flight_move(ng_flight_camera *flight, ng_dvec direction, double seconds)
{
    put_eye(flight, ng_along(flight->eye, direction, flight->speed * seconds));
}

void ng_flight_look(ng_flight_camera *flight, int right, int down)
{
    flight->yaw = fmod(flight->yaw - right * DEGREES_PER_PIXEL, 360);
    flight->pitch = ng_clamp(flight->pitch - down * DEGREES_PER_PIXEL, -90, 90);
}

void ng_flight_pan(ng_flight_camera *flight, int right, int down)
{
    const ng_basis basis = ng_view_basis(ng_flight_view(flight));
    ng_flight_move(flight, ng_to_world(&basis, ng_dv(0, right, down)), PAN_PIXEL_SECONDS);
}

void ng_flight_orbit(ng_flight_camera *flight, ng_dvec centre, int right, int down)
{
    const ng_basis before = ng_view_basis(ng_flight_view(flight));
    ng_flight_look(flight, right, down);
    const ng_basis after = ng_view_basis(ng_flight_view(flight));
    put_eye(flight, ng_sub(centre, ng_to_world(&after, ng_to_local(&before, ng_sub(centre, flight->eye)))));
}

void ng_flight_change_speed(ng_flight_camera *flight, int notches)
{
    flight->speed = ng_clamp(flight->speed * pow(WHEEL_SPEED_FACTOR, notches), SLOWEST, FASTEST);
}
