#include "shared/placer/landing.h"

#include "shared/placer/footing.h"

#define SIGHT_INSET 0.9

ng_dvec ng_onto_grid(const ng_probe *probe, ng_dvec position)
{
    const double step = NG_PLACER_GRID * probe->unit;
    for (int i = 0; i < 3; i++)
        position.axis[i] = ng_nearest_whole(position.axis[i] / step) * step;
    return position;
}

static bool is_in_sight(const ng_probe *probe, ng_dvec position)
{
    const ng_dvec centre = ng_add(position, probe->centre);
    const ng_bounds inset =
        ng_bounds_around(ng_dv(0, 0, 0), ng_scale(ng_bounds_half(probe->local), SIGHT_INSET));
    bool seen = ng_sightlines_can_see(&probe->memory->sight, centre);
    for (int i = 7; i >= 0 && !seen; i--) {
        const ng_dvec corner = ng_to_world(&probe->query->basis, ng_bounds_corner(inset, i));
        seen = ng_sightlines_can_see(&probe->memory->sight, ng_add(centre, corner));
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

/// Rounds the height up, out of the floor, unless it is only a rounding error above a step of the grid.
static ng_dvec round_upwards(const ng_probe *probe, ng_dvec position)
{
    const double step = copysign(NG_PLACER_GRID * probe->unit, probe->up.axis[probe->up_index]);
    position = round_across(probe, position);
    position.axis[probe->up_index] = ceil(position.axis[probe->up_index] / step - 1.0 / 16) * step;
    return position;
}

ng_landing ng_land(const ng_probe *probe, ng_dvec position, const ng_score *to_beat)
{
    const ng_dvec start = position;
    position = round_across(probe, position);
    ng_contact contact;
    uint64_t rank = 0;
    if (!ng_probe_fall(probe, position, probe->query->drop, &contact, &rank))
        return refused(NG_NO_FLOOR);
    if (!ng_probe_may_rest_on(probe, rank))
        return refused(NG_NO_ROOM);
    if (!ng_probe_is_floor(probe, contact.normal))
        return refused(NG_TOO_STEEP);
    position = round_upwards(probe, ng_along(position, probe->down, contact.distance));

    // Rounding alone cannot take a free shape deeper than touching.
    const bool has_moved = ng_distance(position, start) > (NG_PLACER_TOUCH - NG_PLACER_EXACT) * probe->unit;
    if (ng_probe_distance_across(probe, position, to_beat->goal) >= to_beat->cost ||
        (has_moved && ng_probe_is_stuck(probe, position, NG_PLACER_TOUCH, NULL)))
        return refused(NG_NO_ROOM);
    const ng_landing landing = {{NG_PLACED, position, contact.normal, .support = rank},
                                ng_support_at(probe, position)};
    if ((!probe->rules->has_fallen && landing.support.is_perched) || !ng_has_footing(probe, position))
        return refused(NG_PERCHED);
    if (ng_landing_cost(probe, &landing, to_beat->goal) >= to_beat->cost ||
        (to_beat->step > 0 && !ng_lies_flat(probe, position, landing.support, to_beat->step)))
        return refused(NG_NO_ROOM);
    return probe->rules->has_fallen || is_in_sight(probe, position) ? landing : refused(NG_OUT_OF_SIGHT);
}
