// Lines from entities to their targets, with arrowheads.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"
#include "client/render/occlusion.h"
#include "client/view/link_graph.h"

typedef struct ng_line_vertex {
    vec3s from_eye;
    ng_colour colour;
} ng_line_vertex;

typedef struct ng_link_renderer {
    GLuint program, layout, buffer;
    NG_ARRAY(ng_line_vertex) vertices;
} ng_link_renderer;

bool ng_link_renderer_init(ng_link_renderer *renderer, ng_error *error);
void ng_link_renderer_free(ng_link_renderer *renderer);

/// Call it right after the world is drawn, whose walls hide the faint lines. The selection's lines, and the
/// one that a click would make, go on the canvas and so over everything.
void ng_link_renderer_draw(ng_link_renderer *renderer, ng_canvas *canvas, const ng_frame *frame,
                           const ng_occlusion *occlusion, const ng_link_graph *graph);
