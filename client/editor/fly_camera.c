#include "client/editor/fly_camera.h"

#define DEGREES_PER_PIXEL 0.18
#define FIRST_SPEED 320.0
#define SLOWEST 10.0
#define FASTEST 5000.0
#define WHEEL_SPEED_FACTOR 1.25

/// One pixel of panning moves as far as flying for this long.
#define PAN_PIXEL_SECONDS 0.0012

void ng_fly_camera_jump(ng_fly_camera *fly_camera, ng_point eye, ng_view view)
{
    *fly_camera = (ng_fly_camera){ng_point_vector(eye), ng_degrees(view.yaw), ng_degrees(view.pitch),
                                  fly_camera->speed > 0 ? fly_camera->speed : FIRST_SPEED};
}

ng_view ng_fly_camera_view(const ng_fly_camera *fly_camera)
{
    return ng_view_from(fly_camera->yaw, fly_camera->pitch);
}

static void put_eye(ng_fly_camera *fly_camera, ng_dvec eye)
{
    for (int i = 0; i < 3; i++)
        fly_camera->eye.axis[i] = ng_clamp(eye.axis[i], -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

void ng_fly_camera_move(ng_fly_camera *fly_camera, ng_dvec direction, double seconds)
{
    put_eye(fly_camera, ng_along(fly_camera->eye, direction, fly_camera->speed * seconds));
}

void ng_fly_camera_look(ng_fly_camera *fly_camera, int right, int down)
{
    fly_camera->yaw = fmod(fly_camera->yaw - right * DEGREES_PER_PIXEL, 360);
    fly_camera->pitch = ng_clamp(fly_camera->pitch - down * DEGREES_PER_PIXEL, -90, 90);
}

void ng_fly_camera_pan(ng_fly_camera *fly_camera, int right, int down)
{
    const ng_basis basis = ng_view_basis(ng_fly_camera_view(fly_camera));
    ng_fly_camera_move(fly_camera, ng_to_world(&basis, ng_dv(0, right, down)), PAN_PIXEL_SECONDS);
}

void ng_fly_camera_orbit(ng_fly_camera *fly_camera, ng_dvec centre, int right, int down)
{
    const ng_basis before = ng_view_basis(ng_fly_camera_view(fly_camera));
    ng_fly_camera_look(fly_camera, right, down);
    const ng_basis after = ng_view_basis(ng_fly_camera_view(fly_camera));
    put_eye(fly_camera,
            ng_sub(centre, ng_to_world(&after, ng_to_local(&before, ng_sub(centre, fly_camera->eye)))));
}

void ng_fly_camera_change_speed(ng_fly_camera *fly_camera, int notches)
{
    fly_camera->speed = ng_clamp(fly_camera->speed * pow(WHEEL_SPEED_FACTOR, notches), SLOWEST, FASTEST);
}
