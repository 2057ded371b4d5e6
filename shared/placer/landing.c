#include "shared/placer/landing.h"

#define RESTING_GAP 0.125
#define SIGHT_INSET 0.9

ng_dvec ng_onto_grid(const ng_probe *probe, ng_dvec position)
{
    const double step = NG_PLACER_GRID * probe->unit;
    for (int i = 0; i < 3; i++)
        position.axis[i] = ng_nearest_whole(position.axis[i] / step) * step;
    return position;
}

/// A shape across a gap or on a grate stands firm if each half of its underside rests on something.
static bool bridges_gap(const ng_probe *probe, ng_dvec position)
{
    const int up = probe->local_up;
    const double gap = RESTING_GAP * probe->unit;
    const bool is_upside_down = ng_dot(probe->query->basis.axis[up], probe->up) < 0;
    ng_bounds underside = probe->local;
    underside.low.axis[up] = is_upside_down ? probe->local.high.axis[up] : probe->local.low.axis[up] - gap;
    underside.high.axis[up] = underside.low.axis[up] + gap;
    for (int side = 0; side < 4; side++) {
        const int axis = (up + 1 + side / 2) % 3;
        ng_bounds half = underside;
        (side % 2 == 0 ? &half.low : &half.high)->axis[axis] = ng_bounds_centre(underside).axis[axis];
        if (!ng_probe_box_is_stuck(probe, position, half))
            return false;
    }
    return true;
}

/// The penalty for how the shape is held up, or HUGE_VAL if it hangs on a ledge by an edge.
static double support_penalty(const ng_probe *probe, ng_dvec position, ng_dvec normal)
{
    const double slack = RESTING_GAP * probe->unit;
    const double deepest_step = probe->footprint_radius * 1.05 + 2 * slack;
    const ng_dvec above_base = ng_along(ng_add(position, probe->base), probe->up, slack);
    const double gap = ng_probe_trace(probe, above_base, probe->down, deepest_step);
    const double level = ng_dot(normal, probe->up);
    const double slope = sqrt(ng_max(1 - level * level, 0)) / level;
    if (gap <= probe->footprint_radius * slope + 2 * slack || bridges_gap(probe, position))
        return 0;
    return gap < deepest_step ? probe->footprint_radius : HUGE_VAL;
}

static bool is_in_sight(const ng_probe *probe, ng_dvec position)
{
    const ng_dvec centre = ng_add(position, probe->centre);
    const ng_bounds inset =
        ng_bounds_around(ng_dv(0, 0, 0), ng_scale(ng_bounds_half(probe->local), SIGHT_INSET));
    bool seen = ng_sightlines_reach(&probe->memory->sight, centre);
    for (int i = 7; i >= 0 && !seen; i--) {
        const ng_dvec corner = ng_to_world(&probe->query->basis, ng_bounds_corner(inset, i));
        seen = ng_sightlines_reach(&probe->memory->sight, ng_add(centre, corner));
    }
    return seen;
}

static ng_landing refused(ng_verdict verdict)
{
    return (ng_landing){.placement.verdict = verdict};
}

ng_dvec ng_slide_across(const ng_probe *probe, ng_dvec from, ng_dvec to, ng_dvec normal)
{
    const int up = probe->up_index;
    to.axis[up] = from.axis[up];
    to.axis[up] -= ng_dot(ng_sub(to, from), normal) / normal.axis[up];
    return to;
}

static ng_dvec round_across(const ng_probe *probe, ng_dvec position)
{
    return ng_slide_across(probe, position, ng_onto_grid(probe, position), probe->up);
}

/// Upwards, out of the floor; but a rounding error must not lift it by a whole step.
static ng_dvec round_upwards(const ng_probe *probe, ng_dvec position)
{
    const double step = copysign(NG_PLACER_GRID * probe->unit, probe->up.axis[probe->up_index]);
    position = round_across(probe, position);
    position.axis[probe->up_index] = ceil(position.axis[probe->up_index] / step - 1.0 / 16) * step;
    return position;
}

ng_landing ng_land(const ng_probe *probe, ng_dvec position, const ng_rival *rival)
{
    position = round_across(probe, position);
    ng_contact contact;
    if (!ng_probe_fall(probe, position, probe->query->drop, &contact))
        return refused(NG_NO_FLOOR);
    if (!ng_probe_is_floor(probe, contact.normal))
        return refused(NG_TOO_STEEP);
    position = round_upwards(probe, ng_along(position, probe->down, contact.distance));

    const double distance = ng_distance(position, rival->goal);
    if (distance >= rival->cost || ng_probe_is_stuck(probe, position, NG_PLACER_TOUCH, NULL))
        return refused(NG_NO_ROOM);
    const double penalty = support_penalty(probe, position, contact.normal);
    if (isinf(penalty))
        return refused(NG_PERCHED);
    if (distance + penalty >= rival->cost)
        return refused(NG_NO_ROOM);
    if (!is_in_sight(probe, position))
        return refused(NG_OUT_OF_SIGHT);
    return (ng_landing){{NG_PLACED, position, .normal = contact.normal}, penalty};
}
