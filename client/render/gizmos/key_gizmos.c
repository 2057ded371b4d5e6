#include "client/render/gizmos/key_gizmos.h"

#include "client/render/gizmos/guides.h"
#include "client/render/gizmos/key_outlines.h"
#include "shared/math/glm.h"
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"
#include "shared/widget/disc.h"

#include <stdio.h>

#define KEY_COLOUR 0x8FE8FF // no axis has it
#define CONE_COLOUR 0xFFF3B0

/// Besides the lead. More would be a tangle.
#define MOST_OUTLINED 12

#define ARC_SEGMENTS 8
#define ARC_WIDTH 5.0
#define HEAD_SIZE 5.0
#define LABEL_GAP 26.0

/// Another player's drag as it is played back, which for a slide is smoother than the updates that came.
static ng_player as_shown(const ng_frame *frame, const ng_player *player)
{
    ng_player shown = *player;
    ng_avatar avatar;
    if (!ng_is_dragging_key(player) || player->hold.handle == NG_HANDLE_HINGE ||
        !ng_scene_avatar(frame->scene, player->number, &avatar))
        return shown;
    const ng_placed_handle held = ng_handle_placed(player->hold.handle, player->gizmo_frame);
    const ng_basis axes = ng_placed_basis(&held);
    const ng_dvec moved = ng_sub(ng_point_vector(avatar.pivot), ng_point_vector(player->gizmo_frame.pivot));
    for (int i = 0; i < 3; i++)
        if (ng_placed_sets(&held, i))
            shown.hold.delta.values[i] =
                ng_round(ng_dot(moved, axes.axis[i]) * NG_STEPS_PER_UNIT, NG_DRAG_LIMIT);
    return shown;
}

static void draw_outline(ng_canvas *canvas, const ng_frame *frame, const ng_player *player, ng_id id,
                         ng_key_outline_style style)
{
    const ng_prop *stored = ng_world_prop(frame->world, id);
    if (stored == NULL)
        return;
    const ng_prop prop = ng_shown_as_prop(ng_scene_prop_pose(frame->scene, stored), *stored);
    ng_key_widgets widgets;
    ng_key_drag_widgets(frame->world, player, &prop, &widgets);
    ng_key_outlines_draw(canvas, frame, &prop, &widgets, style);
}

void ng_key_gizmos_draw_outlines(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_widget *own = ng_world_widget(frame->world, frame->self->number);
    for (size_t i = 0; i < frame->world->players.count; i++) {
        const ng_player *player = ng_world_player_at(frame->world, i);
        if (player == frame->self || !ng_is_dragging_key(player))
            continue;
        const ng_player shown = as_shown(frame, player);
        draw_outline(canvas, frame, &shown, player->control,
                     (ng_key_outline_style){ng_player_colour(player->number), 0.9, true});
    }
    if (own == NULL || ng_is_carrying(frame->self) || frame->self->status.input.tool.mode == NG_TOOL_PLACE)
        return;
    for (size_t i = 0; i < own->count && own->count <= MOST_OUTLINED + 1; i++)
        if (!ng_id_equal(own->targets[i], own->lead))
            draw_outline(canvas, frame, frame->self, own->targets[i],
                         (ng_key_outline_style){KEY_COLOUR, 0.3, false});
    draw_outline(canvas, frame, frame->self, own->lead, (ng_key_outline_style){KEY_COLOUR, 0.85, true});
}

static void draw_arc(const ng_handle_draw *draw, double degrees, double width, ng_colour colour)
{
    ng_screen_point points[ARC_SEGMENTS + 1];
    ng_colour colours[ARC_SEGMENTS + 1];
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        const double angle = degrees + NG_KEY_ARC * (2.0 * i / ARC_SEGMENTS - 1);
        points[i] =
            ng_handle_draw_project(draw, ng_handle_draw_round_axis(NG_DISC_MIDDLE * draw->gaze.size, angle));
        colours[i] = colour;
    }
    ng_canvas_stroke(draw->canvas, points, colours, NG_COUNT(points), width);
}

/// An arrow from the entity in the direction that the key gives, and across its end the arc that turns it.
static void draw_direction(const ng_handle_draw *draw, double degrees)
{
    const ng_screen_point centre = ng_handle_draw_project(draw, ng_vec3(0, 0, 0));
    const ng_screen_point tip =
        ng_handle_draw_project(draw, ng_handle_draw_round_axis(NG_DISC_MIDDLE * draw->gaze.size, degrees));
    const ng_colour colour = ng_rgba(draw->colour, draw->opacity);
    const double length = hypot(tip.x - centre.x, tip.y - centre.y);
    const double x = length > 1 ? (tip.x - centre.x) / length * HEAD_SIZE : 0;
    const double y = length > 1 ? (tip.y - centre.y) / length * HEAD_SIZE : 0;
    const ng_screen_point head[] = {tip, ng_screen_offset(tip, -3 * x - y, -3 * y + x),
                                    ng_screen_offset(tip, -3 * x + y, -3 * y - x)};
    ng_canvas_line(draw->canvas, centre, tip, 1.5, colour);
    if (length > 4 * HEAD_SIZE)
        ng_canvas_polygon(draw->canvas, head, NG_COUNT(head), colour);
    draw_arc(draw, degrees, ARC_WIDTH * draw->boldness + 3, ng_rgba(NG_PANEL, 0.8 * draw->opacity));
    draw_arc(draw, degrees, ARC_WIDTH * draw->boldness, colour);
}

static ng_handle_draw draw_for(ng_canvas *canvas, const ng_frame *frame, const ng_key_widget *widget,
                               ng_key_handle handle)
{
    ng_handle_draw draw = ng_handle_draw_make(canvas, frame, handle.handle, handle.frame);
    draw.gaze.size *= handle.share;
    draw.colour = widget->shape == NG_KEY_CONE ? CONE_COLOUR : KEY_COLOUR;
    draw.boldness = widget->shape <= NG_KEY_TRAVEL ? 1.9 : 1;
    return draw;
}

/// Just above the handle.
static void draw_value(const ng_handle_draw *draw, double degrees, const char *key, const char *value,
                       uint32_t colour)
{
    const double radius = draw->handle == NG_HANDLE_HINGE ? NG_DISC_MIDDLE * draw->gaze.size : 0;
    const ng_screen_point place = ng_handle_draw_project(draw, ng_handle_draw_round_axis(radius, degrees));
    char text[sizeof(ng_name) + sizeof(ng_key_value) + 4];
    snprintf(text, sizeof(text), "%s  %s", key, value);
    ng_canvas_label(draw->canvas, ng_screen_offset(place, 0, -LABEL_GAP), text, colour, 1);
}

static void draw_handle(ng_canvas *canvas, const ng_frame *frame, const ng_key_widget *widget,
                        ng_key_handle handle, bool is_taken)
{
    const bool is_hovered = frame->hover.part == handle.part && !is_taken;
    ng_handle_draw draw = draw_for(canvas, frame, widget, handle);
    if (frame->camera.zoom >
        0) // picks size it by its depth from the commands' eye, even in an orthographic view
        draw.gaze.size =
            ng_handle_gaze(handle.handle, handle.frame, frame->controls.eye, &frame->controls.input).size *
            handle.share;
    if (!(draw.gaze.size > 0))
        return;
    draw.opacity = is_taken ? 0.25 : 1;
    draw.colour = is_hovered ? NG_ACCENT : draw.colour;
    draw.boldness *= is_hovered ? 1.3 : 1;
    if (handle.handle == NG_HANDLE_HINGE)
        draw_direction(&draw, 0);
    else
        ng_handle_draw_shapes(&draw);
    if (is_hovered)
        draw_value(&draw, 0, widget->key.text, widget->value.text, NG_INK);
}

void ng_key_gizmos_draw_handles(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_widget *own = ng_world_widget(frame->world, frame->self->number);
    ng_key_widgets widgets;
    ng_prop_widgets(frame->world, own != NULL ? ng_world_prop(frame->world, own->lead) : NULL, &widgets);
    for (const ng_key_widget *widget = widgets.items; widget < widgets.items + widgets.count; widget++) {
        ng_key_handle handles[NG_MOST_KEY_HANDLES];
        const size_t count = ng_key_widget_handles(widget, handles);
        const bool is_taken =
            ng_key_holder(frame->world, frame->self->number,
                          ng_selection_of(frame->world, frame->self->number), handles[0].part) != 0;
        for (size_t i = 0; i < count; i++)
            draw_handle(canvas, frame, widget, handles[i], is_taken);
    }
}

void ng_key_gizmos_draw_held(ng_canvas *canvas, const ng_frame *frame, const ng_player *holder)
{
    const ng_player shown = as_shown(frame, holder);
    const ng_prop *prop = ng_world_prop(frame->world, holder->control);
    ng_key_widgets widgets;
    ng_prop_widgets(frame->world, prop, &widgets);
    const ng_key_widget *widget = ng_key_widgets_find(&widgets, holder->part);
    ng_dragged_key key;
    if (widget == NULL || !ng_key_drag_apply(frame->world, &shown, prop, &key))
        return;
    ng_key_handle handles[NG_MOST_KEY_HANDLES];
    ng_key_widget_handles(widget, handles);
    const ng_key_handle handle = {.handle = holder->hold.handle,
                                  .frame = {ng_hold_pivot(&shown), holder->gizmo_frame.axes},
                                  .share = handles[0].share};
    ng_handle_draw draw = draw_for(canvas, frame, widget, handle);
    if (!(draw.gaze.size > 0))
        return;
    const bool is_own = holder == frame->self;
    const bool turns = handle.handle == NG_HANDLE_HINGE;
    const double degrees = turns ? ng_degrees(holder->hold.delta.values[0]) : 0;
    draw.colour = is_own ? NG_ACCENT : ng_player_colour(holder->number);
    if (is_own)
        ng_guides_draw(&draw, frame);
    if (turns)
        draw_direction(&draw, degrees);
    else if (!is_own)
        ng_handle_draw_shapes(&draw);
    draw_value(&draw, degrees, key.key.text, key.value.text, draw.colour);
}
