// A widget as a mouse meets it, on a 1280x720 screen. The widget is at the origin.
#pragma once

#include "client/view/camera.h"
#include "shared/sim/events/handles.h"
#include "tests/support/check.h"

#define DISTANCE 400.0
#define AT_ORIGIN ((ng_gizmo_frame){.axes = NG_NO_ROTATION})

typedef struct mouse {
    ng_camera camera;
    ng_input_state input;
    ng_handle handle;
    ng_drag drag;
} mouse;

/// Looking a little past the widget, so that it is not in the middle of the screen.
static inline mouse mouse_from(ng_handle handle, ng_dvec towards_eye)
{
    const ng_dvec eye = ng_scale(ng_normalize(towards_eye), DISTANCE);
    const ng_view view = ng_view_towards(ng_sub(ng_dv(30, 40, -20), eye));
    return (mouse){.camera = ng_camera_make(ng_point_from(eye), view, 1280, 720),
                   .input = {.view = view, .widget_scale = ng_camera_widget_scale(720)},
                   .handle = handle};
}

static inline ng_gizmo_frame frame_of(const mouse *m)
{
    return ng_handle_gizmo_frame(m->handle, AT_ORIGIN, &m->input);
}

static inline ng_gaze gaze_through(mouse *m, ng_screen_point pixel)
{
    m->input.aim = ng_aim_from(ng_camera_direction(&m->camera, pixel));
    return ng_handle_gaze(m->handle, frame_of(m), ng_point_from(m->camera.eye), &m->input);
}

static inline double size_of(mouse *m)
{
    return gaze_through(m, (ng_screen_point){0}).size;
}

static inline ng_screen_point pixel_of(const mouse *m, ng_dvec point)
{
    return ng_camera_project(&m->camera, point);
}

static inline double pixels_between(ng_screen_point a, ng_screen_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static inline bool press(mouse *m, ng_screen_point pixel)
{
    const ng_gaze gaze = gaze_through(m, pixel);
    ng_widget_hit hit = {0};
    const bool picked = ng_handle_describe(m->handle)->kind->pick(&gaze, &hit);
    m->drag = hit.drag;
    return picked;
}

static inline int32_t move(mouse *m, ng_screen_point pixel)
{
    const ng_gaze gaze = gaze_through(m, pixel);
    m->drag = ng_handle_describe(m->handle)->kind->drag(&gaze, m->drag);
    return m->drag.amount;
}

static inline ng_screen_point shifted(ng_screen_point start, ng_screen_point way, double along, double across)
{
    return (ng_screen_point){start.x + way.x * along - way.y * across,
                             start.y + way.y * along + way.x * across};
}

static inline float opacity_of(mouse *m)
{
    const ng_gaze gaze = gaze_through(m, (ng_screen_point){0});
    ng_shape shapes[NG_WIDGET_MAX_SHAPES];
    return ng_handle_describe(m->handle)->kind->shapes(&gaze, shapes) > 0 ? (float)shapes[0].opacity : 0;
}
