#include "shared/placer/footing.h"

// In map units, and each a little less than the games allow.
#define DEEPEST_GROUND 35.0
#define DEEPEST_BELOW_MIDDLE 17.75

/// In map units: a corner that is exactly over an edge may count as beyond it.
#define EDGE_MARGIN 0.25
#define TRACE_START 0.125

#define SEARCH_STEPS 8
#define FOOTING_BISECTIONS 4

static ng_dvec corner_offset(const ng_probe *probe, int corner)
{
    const double inset = probe->rules->footing_inset - EDGE_MARGIN * probe->unit;
    const ng_dvec half = ng_bounds_half(probe->turned);
    return ng_dv((corner & 1 ? 1 : -1) * (half.x - inset), (corner & 2 ? 1 : -1) * (half.y - inset), 0);
}

typedef struct ground_query {
    const ng_probe *probe;
    ng_ray ray;
    double distance;
} ground_query;

static bool does_not_cover_ground(void *context, const ng_solid *solid)
{
    const ground_query *query = context;
    return ng_probe_may_rest_on(query->probe, solid->rank) ||
           ng_body_trace(&solid->body, query->ray) > query->distance;
}

/// Ground that is covered by something which holds nothing up does not count.
static bool has_ground_below(const ng_probe *probe, ng_dvec point, double depth)
{
    ground_query query = {probe, {point, probe->down}, ng_probe_trace(probe, point, probe->down, depth)};
    if (query.distance >= depth)
        return false;
    const ng_bounds path = ng_bounds_between(point, ng_ray_at(query.ray, query.distance));
    ng_collision_cache_cover(&probe->memory->cache, &path);
    return ng_collision_cache_visit(&probe->memory->cache, &path, does_not_cover_ground, &query);
}

/// One bit for each corner that hangs too far above the ground; all four if the middle does.
static unsigned hanging_corners(const ng_probe *probe, ng_dvec position)
{
    const double deepest = DEEPEST_GROUND * probe->unit;
    const ng_dvec middle = ng_along(ng_add(position, probe->base), probe->up, TRACE_START * probe->unit);
    const double below_middle = ng_probe_trace(probe, middle, probe->down, deepest);
    const double allowed = ng_min(deepest, below_middle + DEEPEST_BELOW_MIDDLE * probe->unit);
    unsigned hanging = 0;
    for (int i = 0; i < 4; i++)
        if (!has_ground_below(probe, ng_add(middle, corner_offset(probe, i)), allowed))
            hanging |= 1U << i;
    return hanging == 0 && below_middle >= deepest ? 15 : hanging;
}

bool ng_has_footing(const ng_probe *probe, ng_dvec position)
{
    return probe->rules->footing_inset == 0 || hanging_corners(probe, position) == 0;
}

/// How far along `direction` the footing begins; HUGE_VAL if not within the shape's width.
static double distance_to_footing(const ng_probe *probe, ng_dvec position, ng_dvec direction)
{
    const double step = 2 * ng_dot(ng_bounds_half(probe->turned), ng_abs(direction)) / SEARCH_STEPS;
    int steps = 1;
    while (steps <= SEARCH_STEPS && !ng_has_footing(probe, ng_along(position, direction, steps * step)))
        steps++;
    if (steps > SEARCH_STEPS)
        return HUGE_VAL;
    ng_interval between = {(steps - 1) * step, steps * step};
    for (int i = 0; i < FOOTING_BISECTIONS; i++) {
        const double middle = (between.enter + between.leave) / 2;
        *(ng_has_footing(probe, ng_along(position, direction, middle)) ? &between.leave : &between.enter) =
            middle;
    }
    return between.leave + NG_PLACER_GRID * probe->unit;
}

/// Moves of the shape's own width, along each horizontal axis.
static size_t step_aside(const ng_probe *probe, ng_dvec position, ng_plane exits[NG_FOOTING_MAX_EXITS])
{
    for (int i = 0; i < NG_FOOTING_MAX_EXITS; i++) {
        const ng_dvec direction = ng_scale(ng_unit_axis(i / 2), i % 2 == 0 ? 1 : -1);
        exits[i] = (ng_plane){direction,
                              ng_dot(direction, position) + 2 * ng_bounds_half(probe->turned).axis[i / 2]};
    }
    return NG_FOOTING_MAX_EXITS;
}

size_t ng_footing_exits(const ng_probe *probe, ng_dvec position, ng_plane exits[NG_FOOTING_MAX_EXITS])
{
    const unsigned hanging = probe->rules->footing_inset > 0 ? hanging_corners(probe, position) : 0;
    ng_dvec away = ng_dv(0, 0, 0);
    for (int i = 0; i < 4; i++)
        if (hanging >> i & 1)
            away = ng_sub(away, corner_offset(probe, i));
    const ng_dvec directions[] = {ng_dv(away.x, 0, 0), ng_dv(0, away.y, 0),
                                  away.x * away.y != 0 ? away : ng_dv(0, 0, 0)};
    size_t count = 0;
    for (size_t i = 0; i < sizeof(directions) / sizeof(*directions); i++) {
        const ng_dvec direction = ng_normalize(directions[i]);
        const double distance =
            ng_length(directions[i]) > 0 ? distance_to_footing(probe, position, direction) : HUGE_VAL;
        if (distance < HUGE_VAL)
            exits[count++] = (ng_plane){direction, ng_dot(direction, position) + distance};
    }
    return count == 0 && hanging != 0 && probe->rules->has_fallen ? step_aside(probe, position, exits)
                                                                  : count;
}
