#include "client/render/gizmos/handle_draw.h"

#include "shared/math/glm.h"
#include "shared/math/trig.h"

#define RING_SEGMENTS 64
#define CONE_SEGMENTS 12
#define RING_WIDTH 3.5
#define EDGE_WIDTH 1.5
#define NEAREST_DEPTH 1.0

static bool is_uncoloured(ng_handle handle)
{
    const ng_handle_axes axes = ng_handle_describe(handle)->axes;
    return axes == NG_AXES_VIEW || axes == NG_AXES_CONTROL;
}

ng_handle_draw ng_handle_draw_make(ng_canvas *canvas, const ng_frame *frame, ng_handle handle,
                                   ng_gizmo_frame gizmo_frame)
{
    return (ng_handle_draw){
        canvas,
        &frame->camera,
        handle,
        gizmo_frame,
        ng_handle_gaze(handle, gizmo_frame,
                       ng_point_from(ng_camera_eye_for(&frame->camera, ng_point_vector(gizmo_frame.pivot))),
                       &frame->controls.input),
        .colour = is_uncoloured(handle) ? NG_INK : ng_axis_colour(ng_handle_describe(handle)->axis),
        .opacity = 1,
        .boldness = 1};
}

void ng_handle_draw_highlight(ng_handle_draw *draw)
{
    draw->colour = NG_ACCENT;
    draw->boldness = 1.45;
}

ng_screen_point ng_handle_draw_project(const ng_handle_draw *draw, vec3s local)
{
    return ng_camera_project(draw->camera, ng_handle_point(draw->handle, draw->gizmo_frame, local));
}

vec3s ng_handle_draw_round_axis(double radius, double degrees)
{
    const ng_sincos angle = ng_sincos_degrees(degrees);
    return ng_vec3(0, (float)(radius * angle.cos), (float)(radius * angle.sin));
}

void ng_handle_draw_line(const ng_handle_draw *draw, ng_dvec from, ng_dvec to, double width, ng_colour colour)
{
    // Cut well short of the eye, where the line would run to millions of pixels.
    const double nearest =
        ng_max(ng_camera_depth(draw->camera, ng_point_vector(draw->gizmo_frame.pivot)) / 10, NEAREST_DEPTH);
    const double start = ng_camera_depth(draw->camera, from) - nearest;
    const double end = ng_camera_depth(draw->camera, to) - nearest;
    if (start < 0 && end < 0)
        return;
    const ng_dvec cut = start < 0 || end < 0 ? ng_lerp(from, to, start / (start - end)) : from;
    ng_canvas_line(draw->canvas, ng_camera_project(draw->camera, start < 0 ? cut : from),
                   ng_camera_project(draw->camera, end < 0 ? cut : to), width, colour);
}

static double turn_between(ng_screen_point from, ng_screen_point a, ng_screen_point b)
{
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

/// The convex hull of the points, by gift wrapping from the leftmost.
static size_t silhouette(const ng_screen_point *points, size_t count, ng_screen_point *outline)
{
    size_t first = 0;
    for (size_t i = 1; i < count; i++)
        first = points[i].x < points[first].x ? i : first;
    size_t used = 0;
    for (size_t corner = first; used == 0 || (corner != first && used < count);) {
        outline[used++] = points[corner];
        size_t next = (corner + 1) % count;
        for (size_t i = 0; i < count; i++)
            next = turn_between(points[corner], points[next], points[i]) < 0 ? i : next;
        corner = next;
    }
    return used;
}

/// A cone or a cube.
static void draw_solid(const ng_handle_draw *s, const ng_shape *shape, ng_colour colour)
{
    const double radius = shape->radius * sqrt(s->boldness);
    const bool is_cone = shape->type == NG_SHAPE_CONE;
    const ng_bounds cube = ng_bounds_around(shape->start, ng_dv(radius, radius, radius));
    const size_t count = is_cone ? CONE_SEGMENTS + 1 : 8;
    ng_screen_point points[CONE_SEGMENTS + 1];
    for (size_t i = 0; i < count; i++) {
        const vec3s on_cone =
            i == 0 ? ng_narrow(shape->end)
                   : glms_vec3_add(ng_narrow(shape->start),
                                   ng_handle_draw_round_axis(radius, 360.0 * (double)i / CONE_SEGMENTS));
        points[i] = ng_handle_draw_project(s, is_cone ? on_cone : ng_narrow(ng_bounds_corner(cube, (int)i)));
    }
    ng_screen_point outline[NG_COUNT(points)];
    const size_t corners = silhouette(points, count, outline);
    for (size_t i = 0; i < corners && s->margin > 0; i++)
        ng_canvas_line(s->canvas, outline[i], outline[(i + 1) % corners], 2 * s->margin, colour);
    if (s->margin == 0)
        ng_canvas_polygon(s->canvas, outline, corners, colour);
}

static void draw_square(const ng_handle_draw *s, const ng_shape *shape, double opacity)
{
    ng_screen_point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = ng_handle_draw_project(
            s, glms_vec3_add(ng_narrow(shape->start),
                             ng_handle_draw_round_axis(shape->radius * M_SQRT2, 45 + 90 * i)));
    if (s->margin == 0)
        ng_canvas_polygon(s->canvas, corners, 4, ng_rgba(s->colour, opacity * ng_min(0.45 * s->boldness, 1)));
    for (int i = 0; i < 4; i++)
        ng_canvas_line(s->canvas, corners[i], corners[(i + 1) % 4], 1.5 + 2 * s->margin,
                       ng_rgba(s->colour, opacity));
}

/// The far side is fainter, which tells the eye which way the ring leans.
static void draw_ring(const ng_handle_draw *s, const ng_shape *shape, double opacity)
{
    const double radius = (shape->radius + shape->inner_radius) / 2;
    const bool leans = ng_handle_describe(s->handle)->axes != NG_AXES_VIEW;
    const vec3s to_eye = glms_vec3_normalize(ng_narrow(s->gaze.eye));
    ng_screen_point points[RING_SEGMENTS + 1];
    ng_colour colours[RING_SEGMENTS + 1];
    for (int i = 0; i <= RING_SEGMENTS; i++) {
        const vec3s local = ng_handle_draw_round_axis(radius, 360.0 * i / RING_SEGMENTS);
        points[i] = ng_handle_draw_project(s, local);
        colours[i] =
            ng_rgba(s->colour,
                    opacity * (leans ? ng_clamp(1 + 2 * glms_vec3_dot(local, to_eye) / radius, 0.35, 1) : 1));
    }
    ng_canvas_stroke(s->canvas, points, colours, NG_COUNT(points), RING_WIDTH * s->boldness + 2 * s->margin);
}

static void draw_shapes(const ng_handle_draw *s)
{
    ng_shape shapes[NG_WIDGET_MAX_SHAPES];
    const size_t count = ng_handle_describe(s->handle)->kind->shapes(&s->gaze, shapes);
    const double magnification = ng_camera_magnification(s->camera, ng_point_vector(s->gizmo_frame.pivot));
    for (const ng_shape *shape = shapes; shape < shapes + count; shape++) {
        const double opacity = s->opacity * shape->opacity;
        if (shape->type == NG_SHAPE_RING)
            draw_ring(s, shape, opacity);
        else if (shape->type == NG_SHAPE_SQUARE)
            draw_square(s, shape, opacity);
        else if (shape->type == NG_SHAPE_LINE)
            ng_canvas_line(s->canvas, ng_handle_draw_project(s, ng_narrow(shape->start)),
                           ng_handle_draw_project(s, ng_narrow(shape->end)),
                           ng_max(2 * shape->radius * magnification * s->boldness, 1.5) + 2 * s->margin,
                           ng_rgba(s->colour, opacity));
        else
            draw_solid(s, shape, ng_rgba(s->colour, opacity));
    }
}

void ng_handle_draw_shapes(const ng_handle_draw *draw)
{
    // A dark edge keeps a red arrow in sight on a red box, and a white one on a pale wall.
    if (is_uncoloured(draw->handle) || draw->opacity == 1) {
        ng_handle_draw edge = *draw;
        edge.colour = NG_PANEL;
        edge.opacity *= 0.8;
        edge.margin = EDGE_WIDTH;
        draw_shapes(&edge);
    }
    draw_shapes(draw);
}
