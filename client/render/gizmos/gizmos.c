// Which handles are drawn, whose, and where.
#include "client/render/gizmos/gizmos.h"

#include "client/render/gizmos/brush_gizmos.h"
#include "client/render/gizmos/guides.h"
#include "client/render/gizmos/headings.h"
#include "client/render/gizmos/key_gizmos.h"
#include "client/render/gizmos/sections.h"
#include "client/render/gizmos/skeletons.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/hold.h"

/// Other players' widgets are smaller than one's own, so that the two are never confused.
#define OTHERS_SHARE 0.6F

/// Each costs traces, so beyond this many of the nearest, a control is drawn only under the cursor.
#define MOST_CONTROLS 32

typedef struct handle_order {
    size_t count;
    ng_handle ids[NG_HANDLE_COUNT];
} handle_order;

static handle_order in_draw_order(const ng_handle_list *list)
{
    size_t indices[NG_HANDLE_COUNT];
    ng_handles_draw_order(list->handles, list->count, indices);
    handle_order order = {.count = list->count};
    for (size_t i = 0; i < list->count; i++)
        order.ids[i] = list->ids[indices[i]];
    return order;
}

static bool is_taken(const ng_frame *frame, ng_pick pick)
{
    return ng_step_blocker(frame->world, frame->self->number,
                           &(ng_action){NG_ACTION_PRESS, .expected = pick}) != 0;
}

static void draw_own_widget(ng_canvas *canvas, const ng_frame *frame, const ng_widget *widget)
{
    // Where picks find it: another player's drag leaves it behind, dimmed, until it is released.
    const ng_selection_gizmo gizmo =
        ng_selection_gizmo_of(frame->world, frame->self, frame->controls.input.tool.handles);
    const bool is_all_taken =
        gizmo.part == 0 && is_taken(frame, (ng_pick){widget->lead, .handle = NG_HANDLE_MOVE_X});
    const handle_order order = in_draw_order(&gizmo.list);
    for (size_t i = 0; i < order.count; i++) {
        const ng_handle handle = order.ids[i];
        ng_handle_draw draw = ng_handle_draw_make(
            canvas, frame, handle, ng_handle_gizmo_frame(handle, gizmo.frame, &frame->controls.input));
        if (is_all_taken || (gizmo.part != 0 &&
                             is_taken(frame, (ng_pick){widget->lead, .handle = handle, .part = gizmo.part})))
            draw.opacity = 0.25;
        else if (frame->hover.handle == handle && frame->hover.part == gizmo.part)
            ng_handle_draw_highlight(&draw);
        ng_handle_draw_shapes(&draw);
    }
}

static void draw_others_handle(ng_canvas *canvas, const ng_frame *frame, const ng_player *owner,
                               ng_handle handle, ng_gizmo_frame gizmo_frame)
{
    ng_handle_draw draw = ng_handle_draw_make(canvas, frame, handle, gizmo_frame);
    draw.gaze.size *= ng_handle_is_control(handle) ? 1 : OTHERS_SHARE;
    draw.colour = ng_player_colour(owner->number);
    draw.opacity = ng_is_holding(owner) ? 1 : 0.6;
    draw.boldness = ng_is_holding(owner) ? 1.2 : 0.5;
    ng_handle_draw_shapes(&draw);
}

static void draw_others_widget(ng_canvas *canvas, const ng_frame *frame, const ng_player *owner)
{
    const ng_widget *widget = ng_world_widget(frame->world, owner->number);
    const ng_input_state *input = &owner->status.input;
    ng_avatar avatar;
    if (!ng_scene_avatar(frame->scene, owner->number, &avatar))
        return;
    if (ng_is_dragging_key(owner)) {
        ng_key_gizmos_draw_held(canvas, frame, owner);
    } else if (ng_is_dragging_corner(owner)) {
        ng_brush_gizmos_draw_lit_corner(canvas, frame, ng_point_vector(avatar.pivot),
                                        ng_player_colour(owner->number));
    } else if (ng_is_dragging(owner)) {
        ng_brush_gizmos_draw_held_faces(canvas, frame, owner);
        draw_others_handle(canvas, frame, owner, owner->hold.handle,
                           (ng_gizmo_frame){avatar.pivot, owner->gizmo_frame.axes});
    } else if (widget != NULL && !avatar.has_ghost) {
        const ng_selection_gizmo gizmo = ng_selection_gizmo_of(frame->world, owner, input->tool.handles);
        const ng_gizmo_frame local = {avatar.pivot, gizmo.frame.axes};
        const handle_order order = in_draw_order(&gizmo.list);
        for (size_t i = 0; i < order.count; i++)
            draw_others_handle(canvas, frame, owner, order.ids[i],
                               ng_handle_gizmo_frame(order.ids[i], local, input));
    }
}

static void draw_control(ng_canvas *canvas, const ng_frame *frame, const ng_prop *stored, bool is_hovered)
{
    const ng_level *level = frame->world->level;
    const ng_prop prop = ng_shown_as_prop(ng_scene_prop_pose(frame->scene, stored), *stored);
    if (prop.holder != 0 || !ng_control_is_shown(frame->world, &prop, frame->controls.eye))
        return;
    ng_handle_draw draw = ng_handle_draw_make(canvas, frame, ng_control_handle(level, &prop),
                                              ng_control_gizmo_frame(level, &prop));
    if (is_hovered)
        ng_handle_draw_highlight(&draw);
    ng_handle_draw_shapes(&draw);
}

typedef struct control_list {
    ng_dvec eye;
    NG_ARRAY(ng_nearby) found;
} control_list;

static void list_control(void *context, const ng_prop *prop)
{
    control_list *list = context;
    NG_PUSH(list->found, (ng_nearby){prop->id, ng_distance(ng_point_vector(prop->pose.position), list->eye)});
}

static void draw_controls(ng_canvas *canvas, const ng_frame *frame)
{
    control_list list = {.eye = frame->camera.eye};
    ng_world_visit_controls(frame->world, frame->controls.eye, list_control, &list);
    NG_SORT(list.found, ng_nearby_compare);
    NG_EACH (const ng_nearby, control, list.found) {
        const bool is_hovered =
            ng_handle_is_control(frame->hover.handle) && ng_id_equal(frame->hover.prop, control->id);
        if (control - list.found.items < MOST_CONTROLS || is_hovered)
            draw_control(canvas, frame, ng_world_prop(frame->world, control->id), is_hovered);
    }
    free(list.found.items);
}

void ng_gizmos_draw(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_player *self = frame->self;
    const ng_widget *widget = ng_world_widget(frame->world, self->number);
    ng_sections_draw(canvas, frame);
    ng_key_gizmos_draw_outlines(canvas, frame);
    ng_headings_draw(canvas, frame);
    ng_skeletons_draw(canvas, frame);
    for (size_t i = 0; i < frame->world->players.count; i++)
        if (ng_world_player_at(frame->world, i) != self)
            draw_others_widget(canvas, frame, ng_world_player_at(frame->world, i));
    if (ng_is_dragging_key(self)) {
        ng_key_gizmos_draw_held(canvas, frame, self);
    } else if (ng_is_dragging(self)) {
        ng_handle_draw held = ng_handle_draw_make(
            canvas, frame, self->hold.handle, (ng_gizmo_frame){ng_hold_pivot(self), self->gizmo_frame.axes});
        ng_handle_draw_highlight(&held);
        ng_brush_gizmos_draw_held_faces(canvas, frame, self);
        if (held.gaze.size > 0)
            ng_guides_draw(&held, frame);
    } else if (frame->activity != NG_WHEN_LINKING && !ng_is_carrying(self) &&
               self->status.input.tool.mode != NG_TOOL_PLACE) {
        if (self->status.input.tool.mode == NG_TOOL_SELECT)
            draw_controls(canvas, frame);
        ng_key_gizmos_draw_handles(canvas, frame);
        ng_brush_gizmos_draw_handles(canvas, frame);
        if (widget != NULL)
            draw_own_widget(canvas, frame, widget);
    }
}
