// Draws one handle, and lines in its space, onto the canvas.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"
#include "shared/sim/events/handles.h"

typedef struct ng_handle_draw {
    ng_canvas *canvas;
    const ng_camera *camera;
    ng_handle handle;
    ng_gizmo_frame gizmo_frame;
    ng_gaze gaze;
    uint32_t colour;
    double opacity, boldness;
    double margin; // if above 0, only an edge of this width round each shape is wanted
} ng_handle_draw;

/// In the handle's own colour, at full strength.
ng_handle_draw ng_handle_draw_make(ng_canvas *canvas, const ng_frame *frame, ng_handle handle,
                                   ng_gizmo_frame gizmo_frame);

/// For one that is under the cursor, or held.
void ng_handle_draw_highlight(ng_handle_draw *draw);

/// These take points of the handle's own space, which must be in front of the camera.
ng_screen_point ng_handle_draw_project(const ng_handle_draw *draw, vec3s local);
vec3s ng_handle_draw_round_axis(double radius, double degrees);

/// Between points of the world, without the part behind the camera.
void ng_handle_draw_line(const ng_handle_draw *draw, ng_dvec from, ng_dvec to, double width,
                         ng_colour colour);

void ng_handle_draw_shapes(const ng_handle_draw *draw);
