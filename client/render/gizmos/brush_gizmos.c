#include "client/render/gizmos/brush_gizmos.h"

#include "client/render/canvas/depth.h"
#include "client/render/meshes/shown_brushes.h"
#include "shared/sim/brushes/brush_pick.h"

#define FACE_OPACITY 0.25
#define FACE_EDGE_WIDTH 2.5
#define ARROW_SHARE 0.7F

// As shares of how near the cursor must come.
#define CORNER_SHARE 0.4
#define EDGE_SHARE 0.27
#define LIT_SHARE 0.6

/// More would be a smear, so only those nearest the cursor have dots.
#define MOST_DOTTED_BRUSHES 24

/// Leaves out what is behind the camera. Returns how many corners there are.
static size_t project_face(const ng_camera *camera, const ng_shown_shape *shape, const ng_hull *hull,
                           ng_face face, ng_screen_point corners[NG_HULL_MAX_SIDES + 1])
{
    size_t count = 0;
    for (uint32_t i = 0; i < face.corner_count && count < NG_HULL_MAX_SIDES; i++) {
        const ng_dvec from = ng_shown_corner(shape, hull, face, i);
        const ng_dvec to = ng_shown_corner(shape, hull, face, i + 1);
        const double start = ng_camera_depth(camera, from) - NG_NEAR_PLANE;
        const double end = ng_camera_depth(camera, to) - NG_NEAR_PLANE;
        if (start > 0)
            corners[count++] = ng_camera_project(camera, from);
        if ((start > 0) != (end > 0))
            corners[count++] = ng_camera_project(camera, ng_lerp(from, to, start / (start - end)));
    }
    return count;
}

/// The brush's face that points that way. In a drag its number may have changed.
static void draw_face(ng_canvas *canvas, const ng_frame *frame, const ng_shown_brush *brush, ng_dvec normal,
                      uint32_t colour)
{
    ng_shown_shape shape = ng_shown_shape_make(brush);
    if (ng_brush_hull_count(&shape.hulls) > 0) {
        const ng_hull *hull = ng_shown_hull(frame->world->level, &shape, 0);
        uint32_t side = 0;
        for (uint32_t i = 1; i < hull->side_count; i++)
            if (ng_dot(hull->sides[i].plane.normal, normal) > ng_dot(hull->sides[side].plane.normal, normal))
                side = i;
        ng_screen_point corners[NG_HULL_MAX_SIDES + 1];
        const size_t count = project_face(&frame->camera, &shape, hull, hull->faces[side], corners);
        for (size_t i = 2; i < count; i++)
            ng_canvas_triangle(canvas, (const ng_screen_point[]){corners[0], corners[i - 1], corners[i]},
                               ng_rgba(colour, FACE_OPACITY));
        for (size_t i = 0; i < count; i++)
            ng_canvas_line(canvas, corners[i], corners[(i + 1) % count], FACE_EDGE_WIDTH, ng_rgba(colour, 1));
    }
    ng_shown_shape_free(&shape);
}

static void draw_faces(ng_canvas *canvas, const ng_frame *frame, const ng_shown_drag *shown, uint32_t colour)
{
    const ng_brush_drag *drag = &shown->drag;
    const bool splits = drag->type == NG_GRAB_EXTRUDE && !drag->is_still && !ng_brush_drag_is_outward(drag);
    for (size_t i = 0; i < shown->held.count; i++) {
        const ng_shown_brush brush = {shown->world, ng_world_prop(shown->world, shown->held.items[i]),
                                      .drag = drag->is_still ? NULL : shown};
        const int32_t side = ng_brush_drag_side(shown->world, drag, brush.prop);
        if (side < 0)
            continue;
        const ng_brush_shape shape = ng_world_brush_shape(shown->world, brush.prop);
        const ng_dvec normal = ng_brush_body(shown->world->level, &shape, 0).hull->sides[side].plane.normal;
        draw_face(canvas, frame, &brush, ng_scale(normal, splits ? -1 : 1), colour);
    }
}

void ng_brush_gizmos_draw_held_faces(ng_canvas *canvas, const ng_frame *frame, const ng_player *holder)
{
    if (!ng_grab_is_of_face(ng_part_grab_type(holder->part)))
        return;
    const ng_shown_drag shown = ng_scene_brush_drag(frame->scene, holder->number);
    draw_faces(canvas, frame, &shown, holder == frame->self ? NG_ACCENT : ng_player_colour(holder->number));
}

/// `self` has the cursor as it is in this frame.
static void draw_hovered_faces(ng_canvas *canvas, const ng_frame *frame, const ng_player *self)
{
    const ng_brush_handle part = ng_pick_brush_part(frame->world, self);
    if (part.pick.part == 0 || frame->hover.part == 0)
        return;
    const ng_brush_shape shape =
        ng_world_brush_shape(frame->world, ng_world_prop(frame->world, part.pick.prop));
    const ng_body body = ng_brush_body(frame->world->level, &shape, 0);
    const ng_shown_drag unmoved = {frame->world,
                                   ng_selection_with_members(frame->world, self->number),
                                   self->number,
                                   {ng_part_grab_type(part.pick.part), true,
                                    .plane = ng_body_plane(&body, ng_part_index(part.pick.part))}};
    draw_faces(canvas, frame, &unmoved, NG_ACCENT);
    ng_handle_draw arrow = ng_handle_draw_make(canvas, frame, part.pick.handle, part.frame);
    arrow.colour = NG_ACCENT;
    arrow.gaze.size *= ARROW_SHARE;
    if (arrow.gaze.size > 0)
        ng_handle_draw_shapes(&arrow);
}

static void draw_dot(ng_canvas *canvas, const ng_frame *frame, ng_dvec point, double share, uint32_t colour)
{
    if (ng_camera_depth(&frame->camera, point) < NG_NEAR_PLANE)
        return;
    const double widget = (double)frame->controls.input.widget_scale / NG_WIDGET_SCALE_ONE *
                          ng_camera_focal_length(frame->camera.height);
    const ng_screen_point at = ng_camera_project(&frame->camera, point);
    ng_canvas_dot(canvas, at, share * NG_CORNER_REACH * widget + 1.5, ng_rgba(NG_PANEL, 0.8));
    ng_canvas_dot(canvas, at, share * NG_CORNER_REACH * widget, ng_rgba(colour, 1));
}

void ng_brush_gizmos_draw_lit_corner(ng_canvas *canvas, const ng_frame *frame, ng_dvec point, uint32_t colour)
{
    draw_dot(canvas, frame, point, LIT_SHARE, colour);
}

static void draw_dots(ng_canvas *canvas, const ng_frame *frame, const ng_prop *brush)
{
    const ng_brush_shape shape = ng_world_brush_shape(frame->world, brush);
    if (ng_brush_hull_count(&shape) == 0)
        return;
    const ng_body body = ng_brush_body(frame->world->level, &shape, 0);
    const ng_hull *hull = body.hull;
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const uint32_t from = hull->corners[face->first_corner + i];
            const uint32_t to = hull->corners[face->first_corner + (i + 1) % face->corner_count];
            if (from < to)
                draw_dot(canvas, frame,
                         ng_body_point(&body, ng_lerp(hull->vertices[from], hull->vertices[to], 0.5)),
                         EDGE_SHARE, ng_player_colour(frame->self->number));
        }
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        draw_dot(canvas, frame, ng_body_point(&body, hull->vertices[i]), CORNER_SHARE, NG_INK);
}

/// How far the ray passes from a ball round the bounds, for each unit of its distance.
static double stray_from(ng_ray ray, ng_bounds bounds)
{
    const ng_dvec sight = ng_sub(ng_bounds_centre(bounds), ray.origin);
    const ng_dvec nearest = ng_scale(ray.direction, ng_max(ng_dot(sight, ray.direction), 0));
    return (ng_distance(sight, nearest) - ng_length(ng_bounds_half(bounds))) / ng_max(ng_length(sight), 1);
}

static void draw_corners(ng_canvas *canvas, const ng_frame *frame, const ng_player *self)
{
    const ng_world *world = frame->world;
    const ng_ids selection = ng_selection_with_members(world, self->number);
    const ng_ray ray = ng_status_ray(&self->status);
    NG_ARRAY(ng_nearby) brushes = {0};
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world, selection.items[i]);
        if (ng_prop_is_brush(prop) && !ng_brush_is_curved(world->level, prop))
            NG_PUSH(brushes, (ng_nearby){prop->id, stray_from(ray, ng_world_prop_bounds(world, prop))});
    }
    NG_SORT(brushes, ng_nearby_compare);
    for (size_t i = 0; i < brushes.count && i < MOST_DOTTED_BRUSHES; i++)
        draw_dots(canvas, frame, ng_world_prop(world, brushes.items[i].id));
    free(brushes.items);
    const ng_brush_handle part =
        frame->hover.part != 0 ? ng_pick_brush_part(world, self) : (ng_brush_handle){0};
    if (part.pick.part != 0)
        ng_brush_gizmos_draw_lit_corner(canvas, frame, ng_point_vector(part.frame.pivot), NG_ACCENT);
}

static void draw_texture_handles(ng_canvas *canvas, const ng_frame *frame, const ng_player *self)
{
    ng_brush_handle handles[NG_TEXTURE_HANDLES];
    for (size_t i = ng_texture_handles(frame->world, self, handles); i-- > 0;) { // the arrows go on top
        ng_handle_draw draw = ng_handle_draw_make(canvas, frame, handles[i].pick.handle, handles[i].frame);
        if (ng_pick_equal(frame->hover, handles[i].pick))
            ng_handle_draw_highlight(&draw);
        if (draw.gaze.size > 0)
            ng_handle_draw_shapes(&draw);
    }
}

void ng_brush_gizmos_draw_handles(ng_canvas *canvas, const ng_frame *frame)
{
    ng_player self = *frame->self;
    self.status.eye = frame->controls.eye;
    self.status.input = frame->controls.input;
    const ng_handle_set set = self.status.input.tool.handles;
    if (set == NG_HANDLES_FACES || set == NG_HANDLES_EXTRUDE)
        draw_hovered_faces(canvas, frame, &self);
    else if (set == NG_HANDLES_CORNERS)
        draw_corners(canvas, frame, &self);
    else
        draw_texture_handles(canvas, frame, &self);
}
