#include "shared/widget/options.h"

#include "shared/math/pose.h"

ng_point ng_options_pivot(const ng_gizmo_handle *handle, double unit, ng_pose target)
{
    if (handle->options == NULL)
        return target.position;
    return ng_point_from(ng_pose_point(target, ng_scale(handle->options->offset, 1 / unit)));
}

static ng_widget_motion reported_motion(const ng_widget_kind *kind, const ng_handle_options *options)
{
    if (options->reports_as != NG_WIDGET_SLIDES)
        return options->reports_as;
    if (kind->drag == ng_disc.drag)
        return NG_WIDGET_TURNS;
    return kind->drag == ng_stalk.drag || kind->drag == ng_halo.drag ? NG_WIDGET_SCALES : NG_WIDGET_SLIDES;
}

/// For each length, degree or factor of the host's.
static double steps_of_motion(ng_widget_motion motion, double unit)
{
    const double steps[] = {[NG_WIDGET_SLIDES] = NG_STEPS_PER_UNIT / unit,
                            [NG_WIDGET_TURNS] = NG_STEPS_PER_DEGREE,
                            [NG_WIDGET_SCALES] = NG_FACTOR_ONE,
                            [NG_WIDGET_REPORTS] = 1};
    return steps[motion];
}

static bool is_unlimited(ng_limit limit)
{
    return limit.least == 0 && limit.most == 0;
}

static ng_limit limit_in_steps(ng_limit limit, double steps)
{
    return is_unlimited(limit) ? (ng_limit){-HUGE_VAL, HUGE_VAL}
                               : (ng_limit){limit.least * steps, limit.most * steps};
}

/// It takes in `value`, so that a mere click does not make a target jump to its limit.
static ng_drag_range range_round(double value, ng_limit limit)
{
    return (ng_drag_range){ng_round(value, NG_DRAG_LIMIT),
                           ng_round(ng_min(limit.least, value), NG_DRAG_LIMIT),
                           ng_round(ng_max(limit.most, value), NG_DRAG_LIMIT)};
}

/// A rotation does not count whole turns, so one that seems to be beyond the limits is given as many as bring
/// it nearest to them.
static ng_drag_range range_of_turn(const ng_placed_handle *held, const ng_pose *start, ng_limit limit)
{
    const double angle = ng_delta_origin(held, start, 0);
    const double middle = (limit.least + limit.most) / 2;
    if (!isfinite(middle) || (angle >= limit.least - 1 && angle <= limit.most + 1))
        return range_round(angle, limit);
    return range_round(angle + ng_nearest_whole((middle - angle) / NG_FULL_TURN) * NG_FULL_TURN, limit);
}

/// One range for all the axes that it scales, so that even scaling stays even.
static ng_drag_range range_of_scaling(const ng_placed_handle *held, const ng_pose *start, ng_limit limit)
{
    const ng_dvec scale = ng_growth_scale(start->growth);
    ng_limit factor = {-HUGE_VAL, HUGE_VAL};
    for (int i = 0; i < 3; i++)
        if (ng_placed_scales(held, i))
            factor = (ng_limit){ng_max(factor.least, limit.least / scale.axis[i]),
                                ng_min(factor.most, limit.most / scale.axis[i])};
    return range_round(NG_FACTOR_ONE, factor);
}

/// Which of the limits is for this value of the delta. NG_ROUND_POSE counts from the handle's own axis.
static int limit_index(const ng_placed_handle *held, int component)
{
    const bool is_shifted = held->handle.kind->motion == NG_WIDGET_SLIDES &&
                            held->rounding == NG_ROUND_POSE && held->handle.axis != NG_AXIS_VIEW;
    return is_shifted ? ((int)held->handle.axis + component) % 3 : component;
}

ng_drag_rules ng_options_rules(const ng_placed_handle *held, double unit, const ng_pose *start,
                               ng_drag_rules rules, ng_drag_range ranges[3])
{
    static const ng_handle_options none = {.world_size = 0};
    const ng_handle_options *options = held->handle.options != NULL ? held->handle.options : &none;
    const bool reports = held->handle.kind->motion == NG_WIDGET_REPORTS;
    const ng_widget_motion motion =
        reports ? reported_motion(held->handle.kind, options) : held->handle.kind->motion;
    if (rules.snap[NG_WIDGET_REPORTS] == 0)
        rules.snap[NG_WIDGET_REPORTS] = rules.snap[motion];
    for (int i = 0; i < 3; i++) {
        const ng_limit given = options->limits[limit_index(held, i)];
        if (rules.ranges[i] != NULL || !ng_placed_sets(held, i) || (!reports && is_unlimited(given)))
            continue;
        const double steps = steps_of_motion(motion, unit);
        const ng_limit limit = limit_in_steps(given, steps);
        if (reports)
            ranges[i] = range_round(options->values[i > 0] * steps, limit);
        else if (motion == NG_WIDGET_SLIDES)
            ranges[i] = range_round(ng_delta_origin(held, start, i), limit);
        else
            ranges[i] = motion == NG_WIDGET_TURNS ? range_of_turn(held, start, limit)
                                                  : range_of_scaling(held, start, limit);
        rules.ranges[i] = &ranges[i];
    }
    return rules;
}
