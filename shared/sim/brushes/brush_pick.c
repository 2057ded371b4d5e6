#include "shared/sim/brushes/brush_pick.h"

#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/selection.h"

/// The sine of the angle within which a face is seen too squarely to be dragged along its normal.
#define HEAD_ON 0.05

/// In widget sizes. Of corners that are this nearly in line with the eye, the nearest is taken.
#define SAME_STRAY 0.02

typedef struct picker {
    const ng_world *world;
    ng_ray ray;
    double scale; // a widget's size at a depth of 1
    ng_grab_type type;
    ng_id brush; // that is being tried
    // The best so far.
    ng_brush_handle found;
    double stray, distance;
} picker;

static ng_face_hit hit_body(const ng_body *body, ng_ray ray)
{
    ng_face_hit hit = {.distance = ng_body_trace(body, ray)};
    if (hit.distance < 0 || hit.distance == HUGE_VAL)
        return (ng_face_hit){.distance = HUGE_VAL};
    double latest = -HUGE_VAL;
    for (uint32_t i = 0; i < body->hull->side_count; i++) {
        const ng_plane plane = ng_body_plane(body, i);
        const double rate = ng_dot(plane.normal, ray.direction);
        if (rate < 0 && -ng_plane_height(plane, ray.origin) / rate > latest) {
            latest = -ng_plane_height(plane, ray.origin) / rate;
            hit = (ng_face_hit){hit.distance, i, plane.normal};
        }
    }
    return hit;
}

ng_face_hit ng_brush_face_hit(const ng_world *world, const ng_prop *brush, ng_ray ray)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    ng_face_hit nearest = {.distance = HUGE_VAL};
    for (uint32_t i = 0; i < ng_brush_hull_count(&shape); i++) {
        const ng_body body = ng_brush_body(world->level, &shape, i);
        const ng_face_hit hit = hit_body(&body, ray);
        nearest = hit.distance < nearest.distance ? hit : nearest;
    }
    return nearest;
}

/// How far the ray passes from the point, in widget sizes there.
static double stray_from(const picker *p, ng_dvec point)
{
    const ng_dvec sight = ng_sub(point, p->ray.origin);
    const double depth = ng_dot(sight, p->ray.direction);
    return depth > 0 ? ng_length(ng_cross(sight, p->ray.direction)) / (depth * p->scale) : HUGE_VAL;
}

static void offer(picker *p, double stray, ng_dvec point, ng_handle handle, uint32_t part, ng_rotation axes)
{
    const double distance = ng_distance(point, p->ray.origin);
    const bool is_better = fabs(stray - p->stray) > SAME_STRAY ? stray < p->stray : distance < p->distance;
    if (stray > NG_CORNER_REACH || !is_better)
        return;
    p->found = (ng_brush_handle){{p->brush, handle, part}, {ng_point_from(point), axes}};
    p->stray = stray;
    p->distance = distance;
}

/// It slides in whichever plane of the world's axes faces the cursor most squarely.
static void offer_corner(picker *p, ng_dvec point, ng_grab_type type, uint32_t index)
{
    offer(p, stray_from(p, point), point, (ng_handle)(NG_HANDLE_MOVE_YZ + ng_major_axis(p->ray.direction)),
          ng_brush_part(type, index), NG_NO_ROTATION);
}

static void try_corners(picker *p, const ng_body *body)
{
    const ng_hull *hull = body->hull;
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        offer_corner(p, ng_body_point(body, hull->vertices[i]), NG_GRAB_CORNER, i);
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const uint32_t from = hull->corners[face->first_corner + i];
            const uint32_t to = hull->corners[face->first_corner + (i + 1) % face->corner_count];
            if (from < to)
                offer_corner(p, ng_body_point(body, ng_lerp(hull->vertices[from], hull->vertices[to], 0.5)),
                             NG_GRAB_EDGE, from + to * NG_CORNER_NUMBERS);
        }
    }
}

static void offer_face(picker *p, double stray, ng_dvec point, ng_dvec normal, uint32_t side)
{
    offer(p, stray, point, NG_HANDLE_MOVE_X, ng_brush_part(p->type, side),
          ng_view_rotation(ng_view_towards(normal)));
}

static bool is_head_on(const picker *p, ng_dvec normal)
{
    return ng_length(ng_cross(normal, p->ray.direction)) < HEAD_ON;
}

static ng_dvec nearest_on_edge(ng_ray ray, ng_dvec from, ng_dvec to)
{
    const ng_dvec across = ng_cross(ng_sub(to, from), ray.direction);
    const double square = ng_dot(across, across);
    const double share =
        square > 0 ? ng_dot(ng_cross(ng_sub(ray.origin, from), ray.direction), across) / square : 0;
    return ng_lerp(from, to, ng_clamp(share, 0, 1));
}

/// A face that is turned away, or seen edge-on, is taken by an edge that it shares with one in sight.
static void try_outline(picker *p, const ng_body *body)
{
    const ng_hull *hull = body->hull;
    for (uint32_t side = 0; side < hull->side_count; side++) {
        const ng_dvec normal = hull->sides[side].plane.normal;
        if (ng_dot(normal, p->ray.direction) < -HEAD_ON || is_head_on(p, normal))
            continue;
        for (uint32_t i = 0; i < hull->faces[side].corner_count; i++) {
            const ng_dvec point =
                nearest_on_edge(p->ray, ng_body_point(body, ng_hull_corner(hull, hull->faces[side], i)),
                                ng_body_point(body, ng_hull_corner(hull, hull->faces[side], i + 1)));
            // Where two such faces meet, the cursor is on the side of the one that it means.
            const double outside = ng_plane_height(ng_body_plane(body, side),
                                                   ng_ray_at(p->ray, ng_distance(point, p->ray.origin)));
            offer_face(p, stray_from(p, point) + (outside > 0 ? 0 : 2 * SAME_STRAY), point, normal, side);
        }
    }
}

static void try_entry(picker *p, const ng_body *body)
{
    const ng_face_hit hit = hit_body(body, p->ray);
    if (hit.distance < HUGE_VAL)
        offer_face(p, 0, ng_ray_at(p->ray, hit.distance), hit.normal, hit.face);
}

static picker try_each(picker p, ng_ids brushes, void (*try_body)(picker *, const ng_body *))
{
    for (size_t i = 0; i < brushes.count; i++) {
        const ng_prop *brush = ng_world_prop(p.world, brushes.items[i]);
        if (!ng_prop_is_brush(brush) || ng_brush_is_curved(p.world->level, brush))
            continue;
        const ng_brush_shape shape = ng_world_brush_shape(p.world, brush);
        p.brush = brush->id;
        if (ng_brush_hull_count(&shape) > 0) {
            const ng_body body = ng_brush_body(p.world->level, &shape, 0);
            try_body(&p, &body);
        }
    }
    return p;
}

ng_brush_handle ng_pick_brush_part(const ng_world *world, const ng_player *player)
{
    const ng_input_state *input = &player->status.input;
    const ng_ids brushes = ng_selection_with_members(world, player->number);
    const picker start = {world,
                          ng_status_ray(&player->status),
                          (double)input->widget_scale / NG_WIDGET_SCALE_ONE,
                          input->tool.handles == NG_HANDLES_EXTRUDE ? NG_GRAB_EXTRUDE : NG_GRAB_FACE,
                          .stray = HUGE_VAL,
                          .distance = HUGE_VAL};
    if (input->tool.handles == NG_HANDLES_CORNERS)
        return try_each(start, brushes, try_corners).found;
    if (input->tool.handles != NG_HANDLES_FACES && input->tool.handles != NG_HANDLES_EXTRUDE)
        return (ng_brush_handle){0};
    const ng_brush_handle entry = try_each(start, brushes, try_entry).found;
    if (entry.pick.part != 0 && !is_head_on(&start, ng_rotation_basis(entry.frame.axes).axis[0]))
        return entry;
    const ng_brush_handle outline = try_each(start, brushes, try_outline).found;
    return outline.pick.part != 0 ? outline : entry;
}

size_t ng_texture_handles(const ng_world *world, const ng_player *player,
                          ng_brush_handle handles[NG_TEXTURE_HANDLES])
{
    static const ng_handle ids[NG_TEXTURE_HANDLES] = {NG_HANDLE_MOVE_X,  NG_HANDLE_MOVE_Y,
                                                      NG_HANDLE_MOVE_XY, NG_HANDLE_ROTATE_Z,
                                                      NG_HANDLE_SCALE_X, NG_HANDLE_SCALE_Y};
    const ng_tool tool = player->status.input.tool;
    const ng_widget *widget = ng_world_widget(world, player->number);
    ng_dvec middle;
    ng_basis axes;
    if (tool.handles != NG_HANDLES_TEXTURE || widget == NULL ||
        !ng_texture_frame(world, ng_world_prop(world, widget->lead), (uint32_t)tool.face, &middle, &axes))
        return 0;
    // The stalks point away from the arrows.
    const ng_basis reverse = {{ng_scale(axes.axis[0], -1), ng_scale(axes.axis[1], -1), axes.axis[2]}};
    for (size_t i = 0; i < NG_TEXTURE_HANDLES; i++)
        handles[i] = (ng_brush_handle){
            {widget->lead, ids[i], ng_brush_part(NG_GRAB_TEXTURE, (uint32_t)tool.face)},
            {ng_point_from(middle),
             ng_rotation_from_angles(ng_basis_angles(ids[i] >= NG_HANDLE_SCALE_X ? &reverse : &axes))}};
    return NG_TEXTURE_HANDLES;
}
