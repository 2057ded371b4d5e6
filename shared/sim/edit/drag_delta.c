#include "shared/sim/edit/drag_delta.h"

#include "shared/sim/events/handles.h"

#include <string.h>

#define LONGEST_NUMBER 40

static int32_t eased(int32_t amount, int32_t fine_offset, bool fine)
{
    return ng_round(fine_offset + round(amount * (fine ? NG_FINE_SHARE : 1)), NG_DRAG_LIMIT);
}

static int32_t fine_offset_after_switch(int32_t amount, int32_t fine_offset, bool fine)
{
    return ng_round((double)eased(amount, fine_offset, !fine) - eased(amount, 0, fine), NG_DRAG_LIMIT);
}

static ng_dvec cursor_values(const ng_player *player, const ng_hold *hold, bool fine)
{
    const ng_handle_info *info = ng_handle_describe(hold->handle);
    const double first = eased(hold->drag.amount, hold->fine_offset[0], fine);
    const double second = eased(hold->drag.second_amount, hold->fine_offset[1], fine);
    if (info->kind->motion != NG_WIDGET_SLIDES)
        return ng_dv(first, 0, 0);
    const ng_basis to_ways = ng_rotation_basis(info->axes == NG_AXES_VIEW ? player->gizmo_frame.axes
                                                                          : ng_axis_rotation(info->axis));
    return ng_to_world(&to_ways, info->kind->is_planar ? ng_dv(0, first, second) : ng_dv(first, 0, 0));
}

static ng_dvec typed_values(const ng_typed *typed, const ng_handle_info *info)
{
    static const double steps[] = {[NG_WIDGET_SLIDES] = NG_STEPS_PER_UNIT,
                                   [NG_WIDGET_TURNS] = NG_STEPS_PER_DEGREE,
                                   [NG_WIDGET_SCALES] = NG_FACTOR_ONE};
    const ng_widget_motion motion = info->kind->motion;
    ng_dvec values = ng_dv(0, 0, 0);
    for (int way = 0, used = 0; way < 3; way++)
        if ((info->ways >> way & 1) != 0)
            values.axis[way] =
                ((double)typed->numbers[used++] / NG_TYPED_ONE - (motion == NG_WIDGET_SCALES)) *
                steps[motion];
    return values;
}

/// Where the pivot, the lead prop or the control stands, in the steps of the reading.
static double standing(const ng_world *world, const ng_player *player, int way)
{
    const ng_handle handle = player->hold.handle;
    const ng_handle_info *info = ng_handle_describe(handle);
    const ng_point pivot = player->gizmo_frame.pivot;
    if (info->axes == NG_AXES_CONTROL)
        return ng_world_prop(world, player->control)->travel;
    if (info->kind->motion == NG_WIDGET_SLIDES)
        return ng_dot(ng_dv(pivot.x, pivot.y, pivot.z),
                      ng_handle_ways(handle, player->gizmo_frame).axis[way]);
    return ng_rotation_twist(ng_world_widget(world, player->number)->gizmo_frame.axes,
                             ng_rotation_basis(player->gizmo_frame.axes).axis[info->axis]);
}

ng_snap_marks ng_hold_snap_marks(const ng_world *world, const ng_player *player, int way)
{
    const ng_tool tool = player->status.input.tool;
    const ng_handle_info *info = ng_handle_describe(player->hold.handle);
    const bool is_absolute = ng_tool_has(tool, NG_SWITCH_ABSOLUTE);
    if (info->kind->motion != NG_WIDGET_SCALES)
        return (ng_snap_marks){is_absolute ? -standing(world, player, way) : 0,
                               info->kind->motion == NG_WIDGET_SLIDES ? tool.snap.distance : tool.snap.angle};
    const double step = (double)tool.snap.scale / NG_SCALE_ONE * NG_FACTOR_ONE;
    const ng_growth lead = ng_world_prop(world, ng_world_widget(world, player->number)->lead)->pose.growth;
    return is_absolute ? (ng_snap_marks){-NG_FACTOR_ONE, step / ng_growth_scale(lead).axis[info->axis]}
                       : (ng_snap_marks){0, step};
}

static ng_dvec snapped(const ng_world *world, const ng_player *player, ng_dvec values)
{
    for (int way = 0; way < 3; way++) {
        const ng_snap_marks snap_marks = ng_hold_snap_marks(world, player, way);
        if ((ng_handle_describe(player->hold.handle)->ways >> way & 1) != 0 && snap_marks.step > 0)
            values.axis[way] =
                snap_marks.offset +
                round((values.axis[way] - snap_marks.offset) / snap_marks.step) * snap_marks.step;
    }
    return values;
}

static ng_refusal keep_between(double *value, double least, double most, ng_refusal stop)
{
    const double wanted = round(*value);
    *value = ng_clamp(wanted, least, most);
    return *value != wanted ? stop : NG_REFUSED_NOTHING;
}

/// Shortens the whole move, so that it stays on its axis and a group keeps its layout.
static ng_refusal keep_inside_world(const ng_player *player, const ng_widget *widget, ng_dvec *values)
{
    const ng_basis ways = ng_handle_ways(player->hold.handle, player->gizmo_frame);
    const ng_dvec move = ng_scale(ng_to_world(&ways, *values), 1.0 / NG_STEPS_PER_UNIT);
    const double share = ng_share_inside_world(widget->origins.low, widget->origins.high, move);
    *values = ng_scale(*values, share);
    return share < 1 ? NG_REFUSED_STOPPED_AT_EDGE : NG_REFUSED_NOTHING;
}

static ng_refusal keep_scale_in_range(const ng_handle_info *info, const ng_widget *widget, double *value)
{
    double least = 0;
    double most = NG_LARGEST_SCALE;
    for (int i = 0; i < 3; i++) {
        if (info->axes == NG_AXES_VIEW || i == info->axis) {
            least = ng_max(least, NG_LEAST_SCALE / widget->scales.low.axis[i]);
            most = ng_min(most, NG_LARGEST_SCALE / widget->scales.high.axis[i]);
        }
    }
    return keep_between(value, round((least - 1) * NG_FACTOR_ONE), round((most - 1) * NG_FACTOR_ONE),
                        NG_REFUSED_STOPPED_AT_SCALE);
}

static ng_refusal keep_within_limits(const ng_world *world, const ng_player *player, ng_dvec *values)
{
    const ng_handle_info *info = ng_handle_describe(player->hold.handle);
    const ng_widget *widget = ng_world_widget(world, player->number);
    if (info->axes == NG_AXES_CONTROL) {
        const ng_prop *prop = ng_world_prop(world, player->control);
        const ng_limits limits = ng_control_limits(world->level, prop);
        return keep_between(&values->x, limits.least - prop->travel, limits.most - prop->travel,
                            NG_REFUSED_STOPPED_AT_LIMIT);
    }
    if (info->kind->motion == NG_WIDGET_SLIDES)
        return keep_inside_world(player, widget, values);
    if (info->kind->motion == NG_WIDGET_SCALES)
        return keep_scale_in_range(info, widget, &values->x);
    return NG_REFUSED_NOTHING;
}

ng_hold ng_hold_follow(const ng_world *world, const ng_player *player, bool was_fine)
{
    const ng_input_state *input = &player->status.input;
    const bool fine = ng_tool_has(input->tool, NG_SWITCH_FINE);
    ng_hold hold = player->hold;
    if (fine != was_fine) {
        hold.fine_offset[0] = fine_offset_after_switch(hold.drag.amount, hold.fine_offset[0], fine);
        hold.fine_offset[1] = fine_offset_after_switch(hold.drag.second_amount, hold.fine_offset[1], fine);
    }
    const ng_handle_info *info = ng_handle_describe(hold.handle);
    const ng_gaze gaze = ng_handle_gaze(hold.handle, player->gizmo_frame, player->status.eye, input);
    hold.drag = info->kind->drag(&gaze, hold.drag);
    ng_dvec values = cursor_values(player, &hold, fine);
    // A click on a handle must not jump an unaligned prop onto the grid.
    const bool has_started =
        ng_length(values) > 0 || memcmp(&hold.delta, &(ng_drag_delta){{0}}, sizeof(ng_drag_delta)) != 0;
    if (input->tool.typed.state == NG_TYPED_NUMBERS)
        values = typed_values(&input->tool.typed, info);
    else if (has_started)
        values = snapped(world, player, values);
    hold.stop = keep_within_limits(world, player, &values);
    for (int way = 0; way < 3; way++)
        hold.delta.values[way] = ng_round(values.axis[way], NG_DRAG_LIMIT);
    return hold;
}

static bool read_number(ng_text word, double *number)
{
    char copy[LONGEST_NUMBER];
    if (word.length > sizeof(copy))
        return false;
    for (size_t i = 0; i < word.length; i++)
        copy[i] = (char)(word.start[i] == ',' ? '.' : word.start[i]);
    return ng_text_to_number((ng_text){copy, word.length}, number);
}

ng_typed ng_typed_read(ng_text text, ng_handle handle)
{
    const int wanted = __builtin_popcount(ng_handle_describe(handle)->ways);
    ng_typed typed = {0};
    int count = 0;
    for (ng_text word = ng_text_take_word(&text); word.length > 0; word = ng_text_take_word(&text)) {
        double number = 0;
        if (count == wanted || !read_number(word, &number))
            return (ng_typed){.state = NG_TYPED_NONSENSE};
        typed.state = NG_TYPED_NUMBERS;
        typed.numbers[count++] = ng_round(number * NG_TYPED_ONE, NG_TYPED_LIMIT);
    }
    return typed;
}
