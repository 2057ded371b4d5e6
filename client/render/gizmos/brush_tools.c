#include "client/render/gizmos/brush_tools.h"

#include "client/brushes/live_bounds.h"
#include "shared/sim/world/world_brushes.h"

#include <stdio.h>

/// In units. What is nearer the eye is cut off.
#define NEAREST_DEPTH 2.0

/// On the screen. A shorter edge gets no label.
#define SHORTEST_LABELLED 44.0
#define LABEL_OFFSET 20.0

/// Each of two cuts may add a corner to a face.
#define MOST_CORNERS (NG_HULL_MAX_SIDES + 2)

typedef struct painter {
    ng_canvas *canvas;
    const ng_camera *camera;
} painter;

typedef struct polygon {
    size_t count;
    ng_dvec corners[MOST_CORNERS];
} polygon;

static void read_face(const ng_body *body, uint32_t side, polygon *face)
{
    face->count = body->hull->faces[side].corner_count;
    for (uint32_t i = 0; i < face->count; i++)
        face->corners[i] = ng_body_point(body, ng_hull_corner(body->hull, body->hull->faces[side], i));
}

/// Keeps what is in front of the plane. Returns at how many points it crosses, of which `ends` gets two.
static size_t clip(const polygon *whole, ng_plane plane, polygon *part, ng_dvec ends[2])
{
    size_t crossings = 0;
    part->count = 0;
    for (size_t i = 0; i < whole->count && part->count + 2 <= MOST_CORNERS; i++) {
        const ng_dvec from = whole->corners[i];
        const ng_dvec to = whole->corners[(i + 1) % whole->count];
        const double start = ng_plane_height(plane, from);
        const double end = ng_plane_height(plane, to);
        if (start > 0)
            part->corners[part->count++] = from;
        if ((start > 0) != (end > 0))
            ends[crossings++ % 2] = part->corners[part->count++] = ng_lerp(from, to, start / (start - end));
    }
    return crossings;
}

/// Everything is in front of that of an orthographic camera.
static ng_plane near_plane(const ng_camera *camera)
{
    const ng_dvec forward = camera->basis.axis[0];
    return (ng_plane){forward, ng_dot(forward, camera->eye) +
                                   (camera->zoom > 0 ? -8.0 * NG_WORLD_LIMIT : NEAREST_DEPTH)};
}

static void draw_line(const painter *p, ng_dvec from, ng_dvec to, double width, ng_colour colour)
{
    const double start = ng_plane_height(near_plane(p->camera), from);
    const double end = ng_plane_height(near_plane(p->camera), to);
    if (start <= 0 && end <= 0)
        return;
    const ng_dvec cut = start <= 0 || end <= 0 ? ng_lerp(from, to, start / (start - end)) : from;
    ng_canvas_line(p->canvas, ng_camera_project(p->camera, start <= 0 ? cut : from),
                   ng_camera_project(p->camera, end <= 0 ? cut : to), width, colour);
}

static void fill(const painter *p, const polygon *face, ng_colour colour)
{
    polygon seen;
    ng_dvec unused[2];
    clip(face, near_plane(p->camera), &seen, unused);
    for (size_t i = 2; i < seen.count; i++)
        ng_canvas_triangle(p->canvas,
                           (const ng_screen_point[]){ng_camera_project(p->camera, seen.corners[0]),
                                                     ng_camera_project(p->camera, seen.corners[i - 1]),
                                                     ng_camera_project(p->camera, seen.corners[i])},
                           colour);
}

static void outline(const painter *p, const polygon *face, double width, ng_colour colour)
{
    for (size_t i = 0; i < face->count; i++)
        draw_line(p, face->corners[i], face->corners[(i + 1) % face->count], width, colour);
}

static bool find_on_screen(const painter *p, ng_dvec point, ng_screen_point *found)
{
    if (ng_camera_depth(p->camera, point) < NEAREST_DEPTH)
        return false;
    *found = ng_camera_project(p->camera, point);
    return ng_rect_contains((ng_rect){0, 0, p->camera->width, p->camera->height}, *found);
}

static void draw_dot(const painter *p, ng_dvec point, double radius, uint32_t colour)
{
    ng_screen_point at;
    if (!find_on_screen(p, point, &at))
        return;
    ng_canvas_dot(p->canvas, at, radius + 1.5, ng_rgba(NG_PANEL, 0.8));
    ng_canvas_dot(p->canvas, at, radius, ng_rgba(colour, 1));
}

static bool faces_camera(const painter *p, const ng_body *body, uint32_t side)
{
    const ng_plane plane = ng_body_plane(body, side);
    return p->camera->zoom > 0 ? ng_dot(plane.normal, p->camera->basis.axis[0]) < 0
                               : ng_plane_height(plane, p->camera->eye) > 0;
}

static double rounded(double length)
{
    return round(length * 100) / 100 + 0.0;
}

/// Beside whichever of the four edges along the axis is lowest on the screen, or for an upright one,
/// leftmost.
static void label_length(const painter *p, ng_bounds bounds, int axis)
{
    const double length = bounds.high.axis[axis] - bounds.low.axis[axis];
    const bool is_upright = p->camera->zoom > 0 ? fabs(p->camera->basis.axis[2].axis[axis]) > 0.5 : axis == 2;
    ng_screen_point best = {HUGE_VAL, -HUGE_VAL};
    for (int corner = 0; corner < 8; corner++) {
        const ng_dvec middle = ng_along(ng_bounds_corner(bounds, corner), ng_unit_axis(axis), length / 2);
        const ng_dvec sight = ng_normalize(ng_sub(middle, ng_camera_eye_for(p->camera, middle)));
        ng_screen_point at;
        if ((corner >> axis & 1) == 0 && find_on_screen(p, middle, &at) &&
            length * ng_length(ng_cross(sight, ng_unit_axis(axis))) *
                    ng_camera_magnification(p->camera, middle) >=
                SHORTEST_LABELLED &&
            (is_upright ? at.x < best.x : at.y > best.y))
            best = at;
    }
    char text[32];
    snprintf(text, sizeof(text), "%.8g", rounded(length));
    if (best.x < HUGE_VAL)
        ng_canvas_label(p->canvas,
                        is_upright ? ng_screen_offset(best, -1.4 * LABEL_OFFSET, 0)
                                   : ng_screen_offset(best, 0, LABEL_OFFSET),
                        text, ng_axis_colour(axis), 1);
}

static void draw_selection_size(const painter *p, const ng_frame *frame)
{
    const ng_widget *widget = ng_world_widget(frame->world, frame->self->number);
    if (widget == NULL || !widget->has_brushes || widget->freedom == NG_FIXED)
        return;
    const ng_bounds bounds = ng_is_dragging(frame->self)
                                 ? ng_selection_live_bounds(frame->world, frame->self->number)
                                 : widget->bounds;
    for (int axis = 0; axis < 3; axis++)
        label_length(p, bounds, axis);
}

static void draw_primitive(const painter *p, const ng_level *level, const ng_primitive *primitive,
                           uint32_t colour)
{
    ng_brush_faces faces = {0};
    ng_hull *hull = ng_primitive_faces(level->texturing, primitive, &faces) ? ng_faces_hull(&faces) : NULL;
    const ng_body body = {.hull = hull};
    for (uint32_t side = 0; hull != NULL && side < hull->side_count; side++) {
        polygon face;
        read_face(&body, side, &face);
        const bool is_near = faces_camera(p, &body, side);
        fill(p, &face, ng_rgba(colour, is_near ? 0.16 : 0.06));
        outline(p, &face, is_near ? 2 : 1, ng_rgba(colour, is_near ? 1 : 0.45));
    }
    free(hull);
    free(faces.items);
}

static void draw_base(const painter *p, const ng_primitive *primitive)
{
    const ng_bounds box = {primitive->corners[0], primitive->corners[1]};
    const int u = 1 << (primitive->axis + 1) % 3;
    const int v = 1 << (primitive->axis + 2) % 3;
    const polygon base = {
        4, {box.low, ng_bounds_corner(box, u), ng_bounds_corner(box, u | v), ng_bounds_corner(box, v)}};
    fill(p, &base, ng_rgba(NG_ACCENT, 0.2));
    outline(p, &base, 2, ng_rgba(NG_ACCENT, 1));
    draw_dot(p, base.corners[2], 3.5, NG_ACCENT);
}

static void label_new_brush(const painter *p, const ng_brush_mouse *mouse, const ng_draw_tool *draw)
{
    const ng_dvec size = ng_abs(ng_sub(draw->primitive.corners[1], draw->primitive.corners[0]));
    const int axis = draw->primitive.axis;
    char text[160];
    const int used = snprintf(text, sizeof(text), "%.8g \u00D7 %.8g", rounded(size.axis[axis == 0]),
                              rounded(size.axis[axis == 2 ? 1 : 2]));
    if (draw->stage == NG_DRAW_HEIGHT)
        snprintf(text + used, sizeof(text) - (size_t)used, " \u00D7 %.8g%s", rounded(size.axis[axis]),
                 ng_draw_tool_height(draw) < 0 ? " inward" : "");
    ng_canvas_label(p->canvas, ng_screen_offset(mouse->point, 0, 36), text, NG_INK, 1);
    double height = 0;
    const bool is_height = ng_text_to_number(ng_text_trim(mouse->typed), &height) && height != 0;
    snprintf(text, sizeof(text), "= %s|%s", mouse->typed.start, is_height ? "" : "  not a height");
    if (mouse->typed.length > 0)
        ng_canvas_label(p->canvas, ng_screen_offset(mouse->point, 0, 61), text,
                        is_height ? NG_ACCENT : NG_BAD, 1);
}

static void draw_new_brush(const painter *p, const ng_frame *frame)
{
    const ng_brush_mouse *mouse = &frame->mouse;
    const ng_draw_tool *draw = &frame->state->brushes.draw;
    ng_surface_point start;
    if (draw->stage == NG_DRAW_IDLE) {
        if (frame->shows_cursor && frame->hover.handle == NG_HANDLE_NONE &&
            ng_draw_start_at(frame->world, p->camera, mouse->point, mouse->snap, &start))
            draw_dot(p, start.point, 3.5, NG_ACCENT);
        return;
    }
    ng_primitive primitive = draw->primitive;
    primitive.texture = ng_text_of(frame->state->brushes.texture.text);
    if (draw->stage == NG_DRAW_HEIGHT)
        draw_primitive(p, frame->world->level, &primitive,
                       ng_draw_tool_height(draw) < 0 ? NG_GOOD : NG_ACCENT);
    draw_base(p, &primitive);
    label_new_brush(p, mouse, draw);
}

/// The side that is to go is red.
static void draw_cut_body(const painter *p, const ng_body *body, ng_plane plane, ng_kept_side keeps)
{
    const ng_plane lost =
        keeps == NG_KEEP_FRONT ? (ng_plane){ng_scale(plane.normal, -1), -plane.distance} : plane;
    polygon section = {.count = 0};
    for (uint32_t side = 0; side < body->hull->side_count; side++) {
        polygon face;
        polygon part;
        ng_dvec ends[2];
        read_face(body, side, &face);
        const bool crosses = clip(&face, lost, &part, ends) == 2;
        const bool is_near = faces_camera(p, body, side);
        if (keeps != NG_KEEP_BOTH && is_near)
            fill(p, &part, ng_rgba(NG_BAD, 0.4));
        if (!crosses)
            continue;
        section.corners[0] = section.count == 0 ? ends[0] : section.corners[0];
        section.corners[1] = ends[0];
        section.corners[2] = ends[1];
        section.count = 3;
        fill(p, &section, ng_rgba(NG_ACCENT, 0.25));
        draw_line(p, ends[0], ends[1], is_near ? 2.5 : 1.2, ng_rgba(NG_ACCENT, 1));
    }
}

static void draw_cut_plane(const painter *p, const ng_frame *frame, const ng_cut_tool *cut)
{
    const ng_world *world = frame->world;
    const ng_plane plane = ng_cut_tool_plane(cut);
    const ng_ids selection = ng_selection_with_members(world, frame->self->number);
    for (size_t i = 0; i < selection.count && ng_length(plane.normal) > 0; i++) {
        const ng_prop *brush = ng_world_prop(world, selection.items[i]);
        if (!ng_prop_is_brush(brush) || ng_brush_is_curved(world->level, brush))
            continue;
        const ng_brush_shape shape = ng_world_brush_shape(world, brush);
        for (uint32_t hull = 0; hull < ng_brush_hull_count(&shape); hull++) {
            const ng_body body = ng_brush_body(world->level, &shape, hull);
            draw_cut_body(p, &body, plane, cut->keeps);
        }
    }
}

/// The cursor stands for the second point, until that is clicked.
static void draw_cut(const painter *p, const ng_frame *frame)
{
    ng_cut_tool cut = frame->state->brushes.cut;
    const size_t given = cut.count;
    ng_surface_point next;
    const bool has_next =
        frame->shows_cursor && !frame->mouse.has_shift && ng_cut_point_at(&cut, &frame->mouse, &next);
    if (has_next && given == 1)
        cut.points[cut.count++] = next;
    draw_cut_plane(p, frame, &cut);
    for (size_t i = 1; i < cut.count; i++)
        draw_line(p, cut.points[i - 1].point, cut.points[i].point, 1.2, ng_rgba(NG_INK, 0.9));
    for (size_t i = 0; i < given; i++)
        draw_dot(p, cut.points[i].point, 5, NG_ACCENT);
    if (has_next)
        draw_dot(p, next.point, 3.5, NG_INK);
}

static void draw_face_under_cursor(const painter *p, const ng_frame *frame)
{
    const ng_face_id under = ng_face_under(&frame->mouse);
    const ng_prop *brush = ng_id_is_set(under.brush) ? ng_world_prop(frame->world, under.brush) : NULL;
    if (brush == NULL || ng_brush_is_curved(frame->world->level, brush))
        return;
    const bool is_whole = frame->state->brushes.tool == NG_BRUSH_PAINT && frame->mouse.has_shift;
    const ng_brush_shape shape = ng_world_brush_shape(frame->world, brush);
    const ng_body body = ng_brush_body(frame->world->level, &shape, 0);
    for (uint32_t side = 0; side < body.hull->side_count; side++) {
        polygon face;
        read_face(&body, side, &face);
        if (is_whole || side == under.face)
            outline(p, &face, 1.5, ng_rgba(NG_INK, 0.9));
    }
}

void ng_brush_tools_draw(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_brush_tools *tools = &frame->state->brushes;
    const painter p = {canvas, &frame->camera};
    const bool is_free = !ng_is_holding(frame->self);
    if (!tools->is_on || frame->activity == NG_WHEN_PLACING)
        return;
    if (tools->tool <= NG_BRUSH_CORNERS && tools->draw.stage == NG_DRAW_IDLE)
        draw_selection_size(&p, frame);
    if (is_free && tools->tool == NG_BRUSH_DRAW)
        draw_new_brush(&p, frame);
    else if (is_free && tools->tool == NG_BRUSH_CUT)
        draw_cut(&p, frame);
    else if (is_free && tools->tool >= NG_BRUSH_PAINT && frame->shows_cursor &&
             frame->hover.handle == NG_HANDLE_NONE)
        draw_face_under_cursor(&p, frame);
}
