// The mouse as the brush tools see it, and what it is on.
#pragma once

#include "client/view/camera.h"
#include "shared/session/predict/client_session.h"

typedef struct ng_brush_mouse {
    ng_client_session *session;
    ng_camera camera;
    ng_screen_point point;
    ng_controls controls; // before any brush tool has changed them
    int32_t snap;         // in steps; 0 is off
    bool has_shift, has_ctrl;
    ng_text typed; // in its place, as the height of a new brush
} ng_brush_mouse;

/// The player with the mouse's controls.
ng_player ng_brush_mouse_player(const ng_brush_mouse *mouse);

static inline ng_ray ng_brush_mouse_ray(const ng_brush_mouse *mouse)
{
    return ng_camera_ray(&mouse->camera, mouse->point);
}

/// NULL if it is on none.
const ng_prop *ng_brush_under(const ng_brush_mouse *mouse);

/// The same, but a prop or a point entity that is in front comes first. It may be unset.
ng_id ng_thing_under(const ng_brush_mouse *mouse);

typedef struct ng_face_id {
    ng_id brush; // unset for none
    uint32_t face;
} ng_face_id;

ng_face_id ng_face_under(const ng_brush_mouse *mouse);

/// Whether a face of the selection can be grabbed here, at a point that no wall hides.
bool ng_is_on_selected_face(const ng_brush_mouse *mouse);
