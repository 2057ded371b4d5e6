#include "client/render/leak_line.h"

#include "client/render/gizmos/handle_draw.h"
#include "shared/sim/world/collision.h"

#define COLOUR 0xFF2E2E

// On the screen.
#define WIDTH 3.5
#define HIDDEN_WIDTH 2.0
#define START_RADIUS 6.0

// Each piece of the line costs a trace.
#define SHORTEST_PIECE 8.0 // in units
#define MOST_PIECES 400

static bool is_behind_wall(const ng_frame *frame, ng_dvec point)
{
    const ng_dvec way = ng_sub(point, frame->camera.eye);
    const double distance = ng_length(way) - 1; // it may lie on a wall
    return frame->camera.zoom == 0 && distance > 0 &&
           ng_world_trace_solids(frame->world, (ng_ray){frame->camera.eye, ng_normalize(way)}, distance) <
               distance;
}

static void draw_part(ng_canvas *canvas, const ng_frame *frame, ng_dvec from, ng_dvec to, bool is_hidden)
{
    const ng_handle_draw draw = {canvas, &frame->camera,
                                 .gizmo_frame.pivot = ng_point_from(frame->camera.eye)};
    if (!is_hidden)
        ng_handle_draw_line(&draw, from, to, WIDTH + 2, ng_rgba(NG_INK, 0.7));
    ng_handle_draw_line(&draw, from, to, is_hidden ? HIDDEN_WIDTH : WIDTH,
                        ng_rgba(COLOUR, is_hidden ? 0.65 : 1));
}

static void draw_stretch(ng_canvas *canvas, const ng_frame *frame, ng_dvec from, ng_dvec to, double piece)
{
    const int count = (int)ceil(ng_distance(from, to) / piece);
    ng_dvec start = from;
    bool was_hidden = false;
    for (int i = 0; i < count; i++) {
        const bool is_hidden = is_behind_wall(frame, ng_lerp(from, to, (i + 0.5) / count));
        if (i > 0 && is_hidden != was_hidden) {
            const ng_dvec end = ng_lerp(from, to, (double)i / count);
            draw_part(canvas, frame, start, end, was_hidden);
            start = end;
        }
        was_hidden = is_hidden;
    }
    draw_part(canvas, frame, start, to, was_hidden);
}

void ng_leak_line_draw(ng_canvas *canvas, const ng_frame *frame, const ng_leak *leak)
{
    if (!ng_leak_is_shown(leak))
        return;
    const ng_dvec *corners = leak->corners.items;
    const double piece = ng_max(ng_leak_length(leak) / MOST_PIECES, SHORTEST_PIECE);
    for (size_t i = 1; i < leak->corners.count; i++)
        draw_stretch(canvas, frame, corners[i - 1], corners[i], piece);
    if (ng_camera_depth(&frame->camera, corners[0]) > SHORTEST_PIECE)
        ng_canvas_dot(canvas, ng_camera_project(&frame->camera, corners[0]), START_RADIUS,
                      ng_rgba(COLOUR, 1));
}
