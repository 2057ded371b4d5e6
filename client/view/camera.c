#include "client/view/camera.h"

// A disc's radius on screen, and the most of a small window's height that it may take.
#define WIDGET_RADIUS 84.0
#define LARGEST_WIDGET_SHARE 0.2

double ng_camera_focal_length(double height)
{
    return height / 2 / NG_CAMERA_SLOPE;
}

ng_camera ng_camera_make(ng_point eye, ng_view view, double width, double height)
{
    return (ng_camera){ng_point_vector(eye), ng_view_basis(view), ng_max(width, 1), ng_max(height, 1), 0};
}

ng_dvec ng_camera_direction(const ng_camera *camera, ng_screen_point point)
{
    if (camera->zoom > 0)
        return camera->basis.axis[0];
    const ng_dvec local = ng_dv(ng_camera_focal_length(camera->height), camera->width / 2 - point.x,
                                camera->height / 2 - point.y);
    return ng_normalize(ng_to_world(&camera->basis, local));
}

ng_ray ng_camera_ray(const ng_camera *camera, ng_screen_point point)
{
    const ng_dvec across = ng_dv(0, camera->width / 2 - point.x, camera->height / 2 - point.y);
    return (ng_ray){
        ng_along(camera->eye, ng_to_world(&camera->basis, across), camera->zoom > 0 ? 1 / camera->zoom : 0),
        ng_camera_direction(camera, point)};
}

ng_dvec ng_camera_eye_for(const ng_camera *camera, ng_dvec position)
{
    return camera->zoom > 0 ? ng_along(position, camera->basis.axis[0], -ng_camera_depth(camera, position))
                            : camera->eye;
}

ng_bounds ng_camera_box(const ng_camera *camera, double depth)
{
    return ng_bounds_between(
        ng_camera_ray(camera, (ng_screen_point){0, 0}).origin,
        ng_ray_at(ng_camera_ray(camera, (ng_screen_point){camera->width, camera->height}), depth));
}

double ng_camera_depth(const ng_camera *camera, ng_dvec position)
{
    if (camera->zoom > 0)
        return ng_camera_focal_length(camera->height) / camera->zoom;
    return ng_dot(ng_sub(position, camera->eye), camera->basis.axis[0]);
}

double ng_camera_magnification(const ng_camera *camera, ng_dvec position)
{
    return ng_camera_focal_length(camera->height) / ng_camera_depth(camera, position);
}

ng_screen_point ng_camera_project(const ng_camera *camera, ng_dvec position)
{
    const ng_dvec local = ng_to_local(&camera->basis, ng_sub(position, camera->eye));
    const double magnification = ng_camera_magnification(camera, position);
    return (ng_screen_point){camera->width / 2 - local.y * magnification,
                             camera->height / 2 - local.z * magnification};
}

int32_t ng_camera_widget_scale(double height)
{
    const double scale =
        ng_min(WIDGET_RADIUS, LARGEST_WIDGET_SHARE * height) / ng_camera_focal_length(height);
    return (int32_t)ng_clamp(round(scale * NG_WIDGET_SCALE_ONE), NG_LEAST_WIDGET_SCALE, NG_WIDGET_SCALE_ONE);
}
