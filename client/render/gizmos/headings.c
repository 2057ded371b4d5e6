#include "client/render/gizmos/headings.h"

#include "client/render/gizmos/handle_draw.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/place/ghost.h"

// In units.
#define ARROW_REACH 14.0 // beyond the box
#define HEAD_LENGTH 6.0

#define LINE_WIDTH 2.0

static ng_basis axes_of(ng_shown_pose pose)
{
    return ng_rotation_basis(ng_rotation_from(pose.rotation));
}

ng_shown_pose ng_heading_box_pose(const ng_kind *kind, ng_shown_pose pose)
{
    if (!kind->body.is_unturned)
        return pose;
    const ng_dvec forward = axes_of(pose).axis[0];
    const bool is_sideways = fabs(forward.y) > fabs(forward.x);
    const int quarters = is_sideways + 2 * (forward.axis[is_sideways] < 0);
    const ng_rotation rotation = ng_view_rotation((ng_view){.yaw = quarters * (NG_FULL_TURN / 4)});
    const ng_basis basis = ng_rotation_basis(rotation);
    const ng_dvec half = ng_bounds_half(kind->bounds);
    const ng_dvec scale = is_sideways ? ng_dv(half.y / half.x, half.x / half.y, 1) : ng_dv(1, 1, 1);
    const ng_dvec centre = ng_bounds_centre(kind->bounds);
    return (ng_shown_pose){
        ng_add(pose.position, ng_sub(centre, ng_to_world(&basis, ng_stretch(centre, scale)))),
        ng_rotation_quaternion(rotation), .growth = ng_sub(scale, ng_dv(1, 1, 1))};
}

static void draw_arrow(ng_canvas *canvas, const ng_frame *frame, const ng_prop *prop, ng_shown_pose pose)
{
    const ng_kind *kind = ng_prop_kind(frame->world->level, prop);
    if (!kind->body.is_unturned)
        return;
    const ng_handle_draw draw = {canvas, .camera = &frame->camera};
    const ng_colour colour = ng_rgba(NG_INK, 0.9);
    const ng_basis axes = axes_of(pose);
    const ng_dvec half = ng_bounds_half(kind->bounds);
    const ng_dvec centre = ng_add(pose.position, ng_bounds_centre(kind->bounds));
    const ng_dvec tip = ng_along(centre, axes.axis[0], ng_max(half.x, half.y) + ARROW_REACH);
    const ng_dvec neck = ng_along(tip, axes.axis[0], -HEAD_LENGTH);
    ng_handle_draw_line(&draw, centre, tip, LINE_WIDTH, colour);
    for (int side = -1; side <= 1; side += 2)
        ng_handle_draw_line(&draw, ng_along(neck, axes.axis[1], side * HEAD_LENGTH / 2), tip, LINE_WIDTH,
                            colour);
}

static void draw_arrow_of(ng_canvas *canvas, const ng_frame *frame, ng_id id)
{
    const ng_prop *prop = ng_world_prop(frame->world, id);
    if (prop != NULL)
        draw_arrow(canvas, frame, prop, ng_scene_prop_pose(frame->scene, prop));
}

void ng_headings_draw(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_player *self = frame->self;
    if (ng_has_ghost(self)) {
        const ng_prop ghost = ng_ghost_prop(frame->world, self, self->status.ghost);
        if (frame->shows_cursor)
            draw_arrow(canvas, frame, &ghost, ng_shown_from_prop(ghost));
        return;
    }
    const ng_ids selection = ng_selection_of(frame->world, self->number);
    for (size_t i = 0; i < selection.count; i++)
        draw_arrow_of(canvas, frame, selection.items[i]);
    if (!ng_is_selected(frame->world, self->number, frame->hover.prop))
        draw_arrow_of(canvas, frame, frame->hover.prop);
}
