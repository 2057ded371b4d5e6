// Draws one handle, and lines in its space, onto the canvas.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas.h"
#include "shared/sim/events/handles.h"

typedef struct ng_sketch {
    ng_canvas *canvas;
    const ng_camera *camera;
    ng_handle handle;
    ng_seat seat;
    ng_gaze gaze;
    uint32_t colour;
    double opacity, boldness;
} ng_sketch;

/// In the handle's own colour, at full strength.
ng_sketch ng_sketch_make(ng_canvas *canvas, const ng_frame *frame, ng_handle handle, ng_seat seat);

/// These take points of the handle's own space, which must be in front of the camera.
ng_screen_point ng_sketch_project(const ng_sketch *sketch, vec3s local);
vec3s ng_sketch_round_axis(double radius, double degrees);

/// Between points of the world, less what is behind the camera.
void ng_sketch_line(const ng_sketch *sketch, ng_dvec from, ng_dvec to, double width, ng_colour colour);

void ng_sketch_handle(const ng_sketch *sketch);
