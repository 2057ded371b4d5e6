#include "client/view/gizmos.h"

#include "shared/math/trig.h"
#include "shared/widget/disc.h"

#include <stdio.h>

#define RING_SEGMENTS 64
#define CONE_SEGMENTS 12
#define RING_WIDTH 3.5

/// Other players' widgets are smaller than one's own, so that the two are never confused.
#define OTHERS_SHARE 0.6

/// One widget, ready to draw.
typedef struct gizmo {
    ng_canvas *canvas;
    const ng_camera *camera;
    const ng_handle_info *info;
    ng_dvec centre;
    ng_gaze gaze;
    uint32_t colour;
    double opacity, boldness;
} gizmo;

static ng_dvec in_world(const gizmo *g, vec3s local)
{
    return ng_add(g->centre, ng_widen(glms_quat_rotatev(g->info->orientation, local)));
}

static ng_screen_point on_screen(const gizmo *g, vec3s local)
{
    return ng_camera_project(g->camera, in_world(g, local));
}

static vec3s round_axis(vec3s centre, double radius, double degrees)
{
    const ng_sincos angle = ng_sincos_degrees(degrees);
    return glms_vec3_add(centre, ng_vec3(0, (float)(radius * angle.cos), (float)(radius * angle.sin)));
}

static double turn_between(ng_screen_point from, ng_screen_point a, ng_screen_point b)
{
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

/// Wraps a string round the points, starting at the leftmost.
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

static void draw_cone(const gizmo *g, const ng_shape *shape, ng_colour colour)
{
    ng_screen_point points[CONE_SEGMENTS + 1] = {on_screen(g, shape->end)};
    for (int i = 0; i < CONE_SEGMENTS; i++)
        points[i + 1] = on_screen(
            g, round_axis(shape->start, shape->radius * sqrt(g->boldness), 360.0 * i / CONE_SEGMENTS));
    ng_screen_point outline[NG_COUNT(points)];
    ng_canvas_polygon(g->canvas, outline, silhouette(points, NG_COUNT(points), outline), colour);
}

/// The far side is fainter, which tells the eye which way the ring leans.
static void draw_ring(const gizmo *g, const ng_shape *shape, double opacity)
{
    const double radius = (shape->radius + shape->inner_radius) / 2;
    const vec3s to_eye = glms_vec3_normalize(g->gaze.eye);
    ng_screen_point points[RING_SEGMENTS + 1];
    ng_colour colours[RING_SEGMENTS + 1];
    for (int i = 0; i <= RING_SEGMENTS; i++) {
        const vec3s local = round_axis(shape->start, radius, 360.0 * i / RING_SEGMENTS);
        points[i] = on_screen(g, local);
        colours[i] =
            ng_rgba(g->colour, opacity * ng_clamp(1 + 2 * glms_vec3_dot(local, to_eye) / radius, 0.35, 1));
    }
    ng_canvas_stroke(g->canvas, points, colours, NG_COUNT(points), RING_WIDTH * g->boldness);
}

static void draw_shapes(const gizmo *g)
{
    ng_shape shapes[NG_WIDGET_MAX_SHAPES];
    const size_t count = g->info->kind->shapes(&g->gaze, shapes);
    for (const ng_shape *shape = shapes; shape < shapes + count; shape++) {
        const double opacity = g->opacity * shape->opacity;
        if (shape->type == NG_SHAPE_RING)
            draw_ring(g, shape, opacity);
        else if (shape->type == NG_SHAPE_CONE)
            draw_cone(g, shape, ng_rgba(g->colour, opacity));
        else
            ng_canvas_line(
                g->canvas, on_screen(g, shape->start), on_screen(g, shape->end),
                ng_max(2 * shape->radius * ng_camera_magnification(g->camera, g->centre) * g->boldness, 1.5),
                ng_rgba(g->colour, opacity));
    }
}

/// The axis, as far each way as stays well in front of the camera.
static void draw_guide(const gizmo *g)
{
    const double depth = ng_camera_depth(g->camera, g->centre);
    ng_screen_point ends[2];
    for (int i = 0; i < 2; i++) {
        const double way = i == 0 ? -1 : 1;
        const double approach = -way * g->gaze.forward.x;
        ends[i] = on_screen(g, ng_vec3((float)(way * depth * 0.9 / ng_max(approach, 0.05)), 0, 0));
    }
    ng_canvas_line(g->canvas, ends[0], ends[1], 1.2, ng_rgba(ng_axis_colour(g->info->axis), 0.8));
}

static void draw_swept_arc(const gizmo *g, ng_drag drag)
{
    const double radius = NG_DISC_MIDDLE * g->gaze.size;
    const vec3s grabbed = ng_disc_point(&g->gaze, drag, 0);
    const double start = drag.grip == NG_GRIP_DIRECT ? ng_atan2_degrees(grabbed.z, grabbed.y)
                                                     : ng_degrees(drag.tangent_heading) - 90;
    const double sweep = ng_degrees(drag.amount % NG_FULL_TURN);
    const vec3s origin = ng_vec3(0, 0, 0);
    ng_screen_point slice[3] = {on_screen(g, origin), on_screen(g, round_axis(origin, radius, start))};
    ng_canvas_line(g->canvas, slice[0], slice[1], 1.2, ng_rgba(g->colour, 0.7));
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        slice[2] = on_screen(g, round_axis(origin, radius, start + sweep * i / RING_SEGMENTS));
        ng_canvas_triangle(g->canvas, slice, ng_rgba(g->colour, 0.3));
        slice[1] = slice[2];
    }
    ng_canvas_line(g->canvas, slice[0], slice[1], 2, ng_rgba(g->colour, 1));
}

static void draw_drag(const gizmo *g, ng_drag drag)
{
    char reading[48];
    const char axis = (char)('X' + g->info->axis);
    if (g->info->kind->motion == NG_WIDGET_SLIDES) {
        draw_guide(g);
        snprintf(reading, sizeof(reading), "%c %+.2f", axis, (double)drag.amount / NG_STEPS_PER_UNIT);
    } else {
        draw_swept_arc(g, drag);
        snprintf(reading, sizeof(reading), "%c %+.1f\u00B0", axis, ng_degrees(drag.amount));
    }
    draw_shapes(g);
    const double below = 20 + g->gaze.size * ng_camera_magnification(g->camera, g->centre);
    ng_canvas_label(g->canvas, ng_screen_offset(on_screen(g, ng_vec3(0, 0, 0)), 0, below), reading, NG_INK,
                    1);
}

static gizmo own_gizmo(ng_canvas *canvas, const ng_frame *frame, const ng_prop *target, ng_handle handle)
{
    // Where picks find it: another player's drag leaves it behind, dimmed, until it is released.
    const bool is_taken = target->holder != 0 && target->holder != frame->self->number;
    const ng_dvec centre =
        ng_point_vector((is_taken ? target->pose : ng_world_live_pose(frame->world, target)).position);
    const bool is_active = frame->hover.handle == handle && !is_taken;
    const ng_handle_info *info = ng_handle_describe(handle);
    return (gizmo){canvas,
                   &frame->camera,
                   info,
                   centre,
                   ng_handle_gaze(handle, centre, frame->camera.eye, &frame->controls.stance),
                   .colour = is_active ? NG_ACCENT : ng_axis_colour(info->axis),
                   .opacity = is_taken ? 0.25 : 1,
                   .boldness = is_active ? 1.45 : 1};
}

static gizmo others_gizmo(ng_canvas *canvas, const ng_frame *frame, const ng_prop *target,
                          const ng_widget *widget)
{
    const ng_dvec centre = ng_scene_prop_pose(frame->scene, target).position;
    ng_gaze gaze = ng_handle_gaze(widget->handle, centre, frame->camera.eye, &frame->controls.stance);
    gaze.size *= (float)OTHERS_SHARE;
    return (gizmo){canvas,
                   &frame->camera,
                   ng_handle_describe(widget->handle),
                   centre,
                   gaze,
                   .colour = ng_player_colour(widget->owner),
                   .opacity = widget->held ? 1 : 0.6,
                   .boldness = widget->held ? 1.2 : 0.5};
}

static void draw_players_widgets(ng_canvas *canvas, const ng_frame *frame, const ng_player *player)
{
    const ng_prop *target = ng_world_prop(frame->world, player->selection);
    if (target == NULL ||
        (player->held == NG_HANDLE_NONE && player->status.stance.tool.mode != NG_TOOL_SELECT))
        return;
    const bool is_own = player->number == frame->self->number;
    // Backwards, which puts the arrows over the discs, as they are for picking.
    for (ng_handle handle = NG_HANDLE_COUNT - 1; handle > NG_HANDLE_NONE; handle--) {
        const ng_widget *widget = ng_world_widget(frame->world, player->number, handle);
        const gizmo g =
            is_own ? own_gizmo(canvas, frame, target, handle) : others_gizmo(canvas, frame, target, widget);
        if (g.gaze.size > 0 && is_own && widget->held)
            draw_drag(&g, widget->drag);
        else if (g.gaze.size > 0 && (player->held == NG_HANDLE_NONE || widget->held))
            draw_shapes(&g);
    }
}

void ng_gizmos_draw(ng_canvas *canvas, const ng_frame *frame)
{
    for (size_t i = 0; i < frame->world->players.count; i++)
        if (ng_world_player_at(frame->world, i) != frame->self)
            draw_players_widgets(canvas, frame, ng_world_player_at(frame->world, i));
    draw_players_widgets(canvas, frame, frame->self);
}
