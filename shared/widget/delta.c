#include "shared/widget/delta.h"

#include "shared/geometry/shapes.h"

static int32_t with_fine(int32_t amount, int32_t offset, bool is_fine)
{
    return ng_round(offset + (is_fine ? ng_nearest_whole(amount * NG_FINE_SHARE) : amount), NG_DRAG_LIMIT);
}

void ng_delta_switch_fine(ng_drag drag, bool is_fine, int32_t offsets[2])
{
    const int32_t amounts[] = {drag.amount, drag.second_amount};
    for (int i = 0; i < 2; i++)
        offsets[i] =
            ng_round((double)with_fine(amounts[i], offsets[i], !is_fine) - with_fine(amounts[i], 0, is_fine),
                     NG_DRAG_LIMIT);
}

ng_dvec ng_delta_from_drag(const ng_placed_handle *held, ng_drag drag, bool is_fine, const int32_t offsets[2])
{
    const ng_widget_kind *kind = held->handle.kind;
    const double first = with_fine(drag.amount, offsets[0], is_fine);
    const double second = with_fine(drag.second_amount, offsets[1], is_fine);
    if (kind->motion != NG_WIDGET_SLIDES)
        return ng_dv(first, ng_placed_sets(held, 1) ? second : 0, 0);
    const int axis = ng_placed_axis(held);
    ng_dvec delta = ng_dv(0, 0, 0);
    if (kind->is_planar) {
        delta.axis[(axis + 1) % 3] = first;
        delta.axis[(axis + 2) % 3] = second;
    } else {
        delta.axis[axis] = first;
    }
    if (!ng_placed_is_world_slide(held))
        return delta;
    const ng_basis screen = ng_rotation_basis(held->frame.axes);
    return ng_to_world(&screen, delta);
}

ng_dvec ng_delta_in_parent(const ng_placed_handle *held, ng_growth growth, ng_dvec delta)
{
    if (held->handle.kind->motion != NG_WIDGET_SLIDES || (growth.x | growth.y | growth.z) == 0)
        return delta;
    const ng_basis basis = ng_placed_basis(held);
    for (int i = 0; i < 3; i++)
        delta.axis[i] /= ng_length(ng_stretch(basis.axis[i], ng_growth_scale(growth)));
    return delta;
}

ng_dvec ng_delta_from_typed(const ng_placed_handle *held, const ng_typed *typed)
{
    static const double steps[] = {[NG_WIDGET_SLIDES] = NG_STEPS_PER_UNIT,
                                   [NG_WIDGET_TURNS] = NG_STEPS_PER_DEGREE,
                                   [NG_WIDGET_SCALES] = NG_FACTOR_ONE,
                                   [NG_WIDGET_REPORTS] = 1};
    const ng_widget_motion motion = held->handle.kind->motion;
    const double neutral = motion == NG_WIDGET_SCALES ? 1 : 0;
    ng_dvec delta = ng_dv(0, 0, 0);
    for (int i = 0, used = 0; i < 3; i++)
        if (ng_placed_sets(held, i))
            delta.axis[i] = ((double)typed->numbers[used++] / NG_TYPED_ONE - neutral) * steps[motion];
    return delta;
}

double ng_delta_origin(const ng_placed_handle *held, const ng_pose *start, int component)
{
    const ng_basis basis = ng_placed_basis(held);
    if (held->handle.kind->motion == NG_WIDGET_TURNS)
        return ng_rotation_twist(start->rotation, basis.axis[ng_placed_axis(held)]);
    const ng_point position = start->position;
    return ng_dot(ng_dv(position.x, position.y, position.z), basis.axis[component]);
}

ng_snap_marks ng_delta_snap_marks(const ng_placed_handle *held, const ng_pose *start,
                                  const ng_drag_rules *rules, bool is_absolute, int component)
{
    const ng_widget_motion motion = held->handle.kind->motion;
    const double step = rules->snap[motion];
    if (!is_absolute || step == 0)
        return (ng_snap_marks){0, step};
    if (motion == NG_WIDGET_SCALES)
        return (ng_snap_marks){-NG_FACTOR_ONE,
                               step / ng_growth_scale(start->growth).axis[ng_placed_axis(held)]};
    const ng_drag_range *range = rules->ranges[component];
    return (ng_snap_marks){range != NULL ? -(double)range->value : -ng_delta_origin(held, start, component),
                           step};
}

ng_dvec ng_delta_snap(const ng_placed_handle *held, const ng_pose *start, const ng_drag_rules *rules,
                      bool is_absolute, ng_dvec delta)
{
    for (int i = 0; i < 3 && rules->snap[held->handle.kind->motion] > 0; i++) {
        if (!ng_placed_sets(held, i))
            continue;
        const ng_snap_marks marks = ng_delta_snap_marks(held, start, rules, is_absolute, i);
        delta.axis[i] =
            marks.offset + ng_nearest_whole((delta.axis[i] - marks.offset) / marks.step) * marks.step;
    }
    return delta;
}

/// Returns whether that changed it by enough to outlast rounding.
static bool clamp_amount(double *value, double least, double most)
{
    const double wanted = *value;
    *value = ng_clamp(wanted, least, most);
    return ng_nearest_whole(*value) != ng_nearest_whole(wanted);
}

/// Shortens the whole move, so that it stays on its line and a group keeps its layout.
static bool keep_inside_world(const ng_placed_handle *held, ng_bounds origins, ng_dvec *delta)
{
    const ng_basis basis = ng_placed_basis(held);
    const ng_dvec move = ng_scale(ng_to_world(&basis, *delta), 1.0 / NG_STEPS_PER_UNIT);
    const double share = ng_share_inside_world(origins.low, origins.high, move);
    *delta = ng_scale(*delta, share);
    return share < 1;
}

/// One limit for all axes and targets, so that even scaling stays even.
static bool keep_scale_in_range(const ng_placed_handle *held, ng_bounds scales, double *value)
{
    double least = 0;
    double most = held->rounding == NG_ROUND_DELTA ? NG_LARGEST_SCALE : HUGE_VAL; // a delta must fit 32 bits
    for (int i = 0; i < 3; i++) {
        if (ng_placed_scales(held, i)) {
            least = ng_max(least, NG_LEAST_SCALE / scales.low.axis[i]);
            most = ng_min(most, NG_LARGEST_SCALE / scales.high.axis[i]);
        }
    }
    return clamp_amount(value, (least - 1) * NG_FACTOR_ONE, (most - 1) * NG_FACTOR_ONE);
}

ng_drag_group ng_drag_group_of(const ng_pose *lead, const ng_pose *others, size_t count)
{
    const ng_dvec origin = ng_point_vector(lead->position);
    const ng_dvec scale = ng_growth_scale(lead->growth);
    ng_drag_group group = {{origin, origin}, {scale, scale}};
    for (size_t i = 0; i < count; i++) {
        group.origins = ng_bounds_including(group.origins, ng_point_vector(others[i].position));
        group.scales = ng_bounds_including(group.scales, ng_growth_scale(others[i].growth));
    }
    return group;
}

ng_drag_limit ng_delta_limit(const ng_placed_handle *held, const ng_drag_rules *rules, ng_dvec *delta)
{
    ng_drag_limit limit = NG_LIMIT_NONE;
    for (int i = 0; i < 3; i++) {
        const ng_drag_range *range = rules->ranges[i];
        if (range != NULL && clamp_amount(&delta->axis[i], (double)range->least - range->value,
                                          (double)range->most - range->value))
            limit = NG_LIMIT_RANGE;
    }
    if (rules->group == NULL)
        return limit;
    const ng_widget_motion motion = held->handle.kind->motion;
    if (motion == NG_WIDGET_SLIDES && keep_inside_world(held, rules->group->origins, delta))
        return NG_LIMIT_WORLD;
    if (motion == NG_WIDGET_SCALES && keep_scale_in_range(held, rules->group->scales, &delta->x))
        return NG_LIMIT_SCALE;
    return limit;
}
