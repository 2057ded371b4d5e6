#include "shared/sim/events/brush_drag.h"

#include "shared/brush/face_points.h"
#include "shared/brush/reshape.h"
#include "shared/sim/events/handles.h"
#include "shared/widget/apply.h"
#include "shared/widget/delta.h"

#include <stdlib.h>

/// A frame's axes are rounded. One that is this near an axis of the world is meant to be that one.
#define AXIS_ROUNDING 1e-5

static ng_dvec squared(ng_dvec axis)
{
    for (int i = 0; i < 3; i++)
        axis.axis[i] = fabs(axis.axis[i]) <= AXIS_ROUNDING ? 0 : axis.axis[i];
    return ng_normalize(axis);
}

/// `axis` is the handle's own, and `slide` the delta as a move.
static ng_affine affine_of(const ng_placed_handle *held, ng_drag_delta delta, ng_dvec pivot, ng_dvec axis,
                           ng_dvec slide)
{
    const double factor = 1 + (double)delta.values[0] / NG_FACTOR_ONE;
    switch (held->handle.kind->motion) {
    case NG_WIDGET_TURNS:
        return ng_affine_turn(pivot, axis, ng_degrees(delta.values[0]));
    case NG_WIDGET_SCALES:
        return held->handle.axis == NG_AXIS_VIEW ? ng_affine_scale(pivot, factor)
                                                 : ng_affine_stretch(pivot, axis, factor);
    default:
        return ng_affine_move(slide);
    }
}

static ng_affine affine_in_frame(const ng_placed_handle *held, ng_drag_delta delta)
{
    return affine_of(held, delta, ng_point_vector(held->frame.pivot),
                     squared(ng_rotation_basis(held->frame.axes).axis[ng_placed_axis(held)]),
                     ng_apply_to_point(held, ng_delta_vector(delta), (ng_point){0}));
}

bool ng_texture_frame(const ng_world *world, const ng_prop *brush, uint32_t face, ng_dvec *middle,
                      ng_basis *axes)
{
    ng_brush_faces faces = {0};
    const bool exists = brush != NULL && ng_prop_is_brush(brush) &&
                        ng_brush_read(world->level, &world->blobs, brush, &faces) && face < faces.count;
    if (exists) {
        const ng_brush_shape shape = ng_world_brush_shape(world, brush);
        const ng_body body = ng_brush_body(world->level, &shape, 0);
        const ng_dvec normal = body.hull->sides[face].plane.normal;
        const ng_dvec upward = ng_cross(normal, faces.items[face].style.alignment.axes[0]);
        const ng_dvec any = ng_cross(normal, ng_unit_axis((ng_major_axis(normal) + 1) % 3));
        const ng_dvec y = ng_normalize(ng_length(upward) > 0 ? upward : any);
        *axes = (ng_basis){{ng_cross(y, normal), y, normal}};
        *middle = ng_face_centre(&body, face);
    }
    ng_free(faces.items);
    return exists;
}

static bool find_texture(const ng_world *world, const ng_player *holder, ng_brush_drag *drag)
{
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    ng_dvec middle;
    ng_basis axes;
    drag->face = ng_part_index(holder->part);
    if (!ng_texture_frame(world, ng_world_prop(world, holder->control), drag->face, &middle, &axes))
        return false;
    const ng_dvec slide =
        ng_to_world(&axes, ng_scale(ng_delta_vector(holder->hold.delta), 1.0 / NG_STEPS_PER_UNIT));
    drag->affine = affine_of(&held, holder->hold.delta, middle, axes.axis[ng_placed_axis(&held)], slide);
    return true;
}

/// A face's delta is its distance, and then 1 if it is to keep to the grid.
static bool find_face(const ng_body *body, const ng_player *holder, ng_brush_drag *drag)
{
    const int32_t *values = holder->hold.delta.values;
    if (ng_part_index(holder->part) >= body->hull->side_count)
        return false;
    drag->plane = ng_body_plane(body, ng_part_index(holder->part));
    drag->affine = ng_affine_move(
        ng_face_shift(drag->plane.normal, (double)values[0] / NG_STEPS_PER_UNIT, values[1] != 0));
    return true;
}

static bool find_corners(const ng_body *body, const ng_player *holder, ng_brush_drag *drag)
{
    uint32_t index = ng_part_index(holder->part);
    for (; drag->corner_count < (drag->type == NG_GRAB_EDGE ? 2U : 1U); index /= NG_CORNER_NUMBERS) {
        if (index % NG_CORNER_NUMBERS >= body->hull->vertex_count)
            return false;
        drag->corners[drag->corner_count++] =
            ng_body_point(body, body->hull->vertices[index % NG_CORNER_NUMBERS]);
    }
    return true;
}

static bool has_faces(const ng_world *world, const ng_prop *prop, ng_brush_shape *shape)
{
    if (prop == NULL || !ng_prop_is_brush(prop) || ng_brush_is_curved(world->level, prop))
        return false;
    *shape = ng_world_brush_shape(world, prop);
    return ng_brush_hull_count(shape) > 0;
}

static bool find_grabbed_part(const ng_world *world, const ng_player *holder, ng_brush_drag *drag)
{
    ng_brush_shape shape;
    if (drag->type == NG_GRAB_TEXTURE)
        return find_texture(world, holder, drag);
    if (!has_faces(world, ng_world_prop(world, holder->control), &shape))
        return false;
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    return (ng_grab_is_of_face(drag->type) ? find_face : find_corners)(&body, holder, drag);
}

ng_brush_drag ng_brush_drag_of(const ng_world *world, const ng_player *holder)
{
    ng_brush_drag drag = {ng_part_grab_type(holder->part), true, .affine = ng_affine_move(ng_dv(0, 0, 0))};
    if (!ng_is_dragging(holder) || ng_is_dragging_data(holder) || ng_handle_is_control(holder->hold.handle))
        return drag;
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    drag.locks = (holder->part & NG_GRAB_UNLOCKED) == 0;
    drag.affine = affine_in_frame(&held, holder->hold.delta);
    drag.is_still =
        (drag.type != NG_GRAB_WHOLE && !find_grabbed_part(world, holder, &drag)) ||
        (ng_affine_only_moves(&drag.affine) && ng_is_within(ng_sub(drag.affine.to, drag.affine.from), 0));
    return drag;
}

int32_t ng_brush_drag_side(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush)
{
    ng_brush_shape shape;
    if (!ng_grab_is_of_face(drag->type) || !has_faces(world, brush, &shape))
        return -1;
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    // A face that lies against the grabbed plane follows it too, so that no gap opens.
    const ng_plane reverse = {ng_scale(drag->plane.normal, -1), -drag->plane.distance};
    for (uint32_t i = 0; i < body.hull->side_count; i++)
        if (ng_planes_agree(ng_body_plane(&body, i), drag->plane) ||
            (drag->type == NG_GRAB_FACE && ng_planes_agree(ng_body_plane(&body, i), reverse)))
            return (int32_t)i;
    return -1;
}

static bool has_corner(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush)
{
    ng_brush_shape shape;
    if (!has_faces(world, brush, &shape))
        return false;
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    for (uint32_t i = 0; i < body.hull->vertex_count; i++)
        for (size_t j = 0; j < drag->corner_count; j++)
            if (ng_is_within(ng_sub(ng_body_point(&body, body.hull->vertices[i]), drag->corners[j]),
                             NG_SAME_CORNER))
                return true;
    return false;
}

bool ng_brush_drag_touches(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush)
{
    if (drag->is_still || !ng_prop_is_brush(brush))
        return false;
    if (ng_grab_is_of_face(drag->type))
        return ng_brush_drag_side(world, drag, brush) >= 0;
    return drag->corner_count == 0 || has_corner(world, drag, brush);
}

bool ng_brush_drag_faces(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush,
                         ng_brush_faces *faces)
{
    const ng_texturing rules = world->level->texturing;
    if (!ng_brush_read(world->level, &world->blobs, brush, faces))
        return false;
    if (drag->type == NG_GRAB_WHOLE)
        return ng_faces_transform(rules, faces, &drag->affine, drag->locks);
    if (ng_grab_is_of_face(drag->type))
        return ng_faces_move_face(faces, (size_t)ng_brush_drag_side(world, drag, brush), drag->affine.to);
    if (drag->corner_count > 0)
        return ng_faces_move_corners(rules, faces, drag->corners, drag->corner_count, drag->affine.to);
    if (drag->face >= faces->count)
        return false;
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    ng_face_move_texture(rules, &faces->items[drag->face], &drag->affine, ng_face_centre(&body, drag->face));
    return true;
}

bool ng_brush_drag_extrude(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush,
                           ng_brush_pieces *pieces)
{
    ng_brush_faces faces = {0};
    bool is_sound = ng_brush_read(world->level, &world->blobs, brush, &faces);
    if (is_sound) {
        ng_brush_face *face = &faces.items[ng_brush_drag_side(world, drag, brush)];
        ng_brush_face knife = *face;
        ng_brush_face *moved = ng_brush_drag_is_outward(drag) ? face : &knife;
        for (int i = 0; i < 3; i++)
            moved->points[i] = ng_tidy_point(ng_add(moved->points[i], drag->affine.to));
        is_sound = ng_faces_split(&faces, &knife, pieces);
    }
    ng_free(faces.items);
    return is_sound;
}

ng_refusal ng_brush_drag_apply(const ng_world *world, const ng_brush_drag *drag, ng_blobs *blobs,
                               ng_prop *brush)
{
    if (!ng_brush_drag_touches(world, drag, brush))
        return NG_REFUSED_NOTHING;
    if (drag->type == NG_GRAB_WHOLE)
        return ng_brush_transform(world->level, blobs, brush, &drag->affine, drag->locks);
    ng_brush_faces faces = {0};
    const ng_refusal refusal =
        ng_brush_drag_faces(world, drag, brush, &faces)
            ? (drag->type == NG_GRAB_TEXTURE ? ng_brush_restyle : ng_brush_reshape)(blobs, brush, &faces)
            : NG_REFUSED_BRUSH_FLAT;
    ng_free(faces.items);
    return refusal;
}
