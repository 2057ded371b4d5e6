// Trace forward, trace down, push out; and if that fails or ends far away, pull back along the ray.
#include "shared/placer/placer.h"

#include "shared/base/memory.h"
#include "shared/placer/grid.h"
#include "shared/placer/push_out.h"

// In map units.
#define STOP_SHORT 0.125
#define ON_FLOOR (2 * STOP_SHORT)
#define PULL_BACK_STEP 4.0
#define WORTH_MOVING 1.0

#define MAX_PULL_BACKS 1024
#define MAX_SEARCHES 12

typedef struct attempt {
    const ng_probe *probe;
    double hit;       // how far the forward trace went
    bool has_goal;    // false until a downward trace has found something
    ng_dvec goal;     // the first target: where the user wants the shape
    ng_dvec searched; // the last target that had a full search
    int searches;
    ng_landing best; // until a place is found, the first refusal
    double best_cost;
} attempt;

/// How far below `point` to look for a floor; 0 if the shape could not beat the best place on any.
static double useful_drop(const attempt *a, ng_dvec point)
{
    const ng_probe *probe = a->probe;
    if (a->best.placement.verdict != NG_PLACED)
        return probe->query->drop;
    const double slack = ON_FLOOR * probe->unit; // by which a target may be moved
    const double radius = a->best_cost - WORTH_MOVING * probe->unit + slack;
    const ng_dvec start = ng_sub(point, probe->base);
    const ng_dvec offset = ng_sub(start, a->goal);
    const double height = ng_dot(offset, probe->up);
    const double half = sqrt(ng_max(radius * radius - ng_dot(offset, offset) + height * height, 0));
    const ng_interval falls = {ng_max(height - half, 0), ng_min(height + half, probe->query->drop)};
    const bool cannot_win =
        falls.leave <= 0 ||
        ng_probe_is_still_stuck(probe, start, falls, slack + NG_PLACER_TOUCH * probe->unit);
    return cannot_win ? 0 : falls.leave;
}

/// Traces down from the point that is `along` the ray. The target is the shape standing where that ends.
static bool find_target(const attempt *a, double along, ng_target *target)
{
    const ng_probe *probe = a->probe;
    const ng_dvec point = ng_ray_at(probe->query->ray, along);
    const double drop = useful_drop(a, point);
    const double fall = drop > 0 ? ng_probe_trace(probe, point, probe->down, drop) : 0;
    if (fall >= drop)
        return false;
    const ng_dvec foot = ng_along(point, probe->down, fall);
    target->on_ray = point;
    target->height = fall;
    // The ray stops short to stay out of walls. On a floor, that is undone, so the shape is exactly under the
    // cursor.
    const ng_dvec under_cursor = ng_ray_at(probe->query->ray, a->hit);
    const bool on_floor = ng_distance(foot, under_cursor) < ON_FLOOR * probe->unit;
    target->position = ng_sub(on_floor ? under_cursor : foot, probe->base);
    return true;
}

/// Searches are slow, and two that start close together would try the same places.
static bool is_worth_searching(const attempt *a, ng_target target)
{
    if (a->best.placement.verdict == NG_PLACED || a->searches == MAX_SEARCHES)
        return false;
    return a->searches == 0 || ng_distance(target.position, a->searched) > a->probe->radius / 2;
}

static void try_target(attempt *a, ng_target target)
{
    const bool is_first = !a->has_goal;
    if (is_first) {
        a->has_goal = true;
        a->goal = target.position;
    }
    if (ng_distance(target.position, a->goal) + WORTH_MOVING * a->probe->unit >= a->best_cost)
        return;
    const bool search = is_worth_searching(a, target);
    if (search) {
        a->searches++;
        a->searched = target.position;
    }
    // A full search ranks places by their distance from its own target, and not from the goal.
    const ng_score to_beat = search ? (ng_score){target.position, .cost = HUGE_VAL}
                                    : (ng_score){a->goal, a->best_cost, a->best.support.step};
    const ng_landing landing = ng_push_out(a->probe, target, search ? NG_PUSH_OUT_MAX_VISITS : 1, to_beat);
    const double cost = ng_landing_cost(a->probe, &landing, a->goal);
    if (landing.placement.verdict == NG_PLACED && cost < a->best_cost) {
        a->best = landing;
        a->best_cost = cost;
    } else if (is_first) {
        a->best.placement = (ng_placement){landing.placement.verdict, .position = target.position};
    }
}

/// Whether everything from here back to the eye is further from the goal than the best place is.
static bool is_past_best(const attempt *a, double along)
{
    ng_dvec offset = ng_sub(ng_sub(ng_ray_at(a->probe->query->ray, along), a->probe->base), a->goal);
    offset = ng_along(offset, a->probe->down, ng_dot(offset, a->probe->up));
    return ng_length(offset) + WORTH_MOVING * a->probe->unit >= a->best_cost;
}

/// Snaps, rounds and raises a good landing, as the query and the rules ask.
static ng_placement finish(const ng_probe *probe, ng_landing landing)
{
    landing.placement.position = ng_onto_grid(probe, landing.placement.position);
    ng_placement placement = landing.placement;
    if (placement.verdict != NG_PLACED)
        return placement;
    if (probe->query->grid > 0)
        placement = ng_snap_landing(probe, &landing);
    if (probe->rules->hover > 0) {
        const double rise = ng_probe_headroom(probe, placement.position, probe->rules->hover);
        placement.position = ng_onto_grid(probe, ng_along(placement.position, probe->up, rise));
    }
    return probe->rules->is_whole ? ng_round_placement(probe, placement) : placement;
}

static ng_landing land_nearby(const ng_probe *probe, ng_dvec position)
{
    ng_target target = {position, ng_add(position, probe->centre),
                        .height = ng_distance(probe->centre, probe->base)};
    target.is_in_wall = ng_probe_trace(probe, target.on_ray, probe->up, probe->unit) <= 0;
    return ng_push_out(probe, target, NG_PUSH_OUT_MAX_VISITS, (ng_score){position, .cost = HUGE_VAL});
}

/// The free place on the ray that is nearest to `hit`. Snapping and rounding come first, so they lodge
/// nothing.
static ng_placement float_on_ray(const ng_probe *probe, double hit)
{
    const double spacing = ng_max(probe->query->grid, probe->rules->is_whole ? probe->unit : 0);
    const double step = ng_max(PULL_BACK_STEP * probe->unit, hit / MAX_PULL_BACKS);
    for (int i = 0; i * step < hit && !ng_collision_cache_is_over_budget(&probe->memory->cache); i++) {
        const ng_dvec on_ray = ng_ray_at(probe->query->ray, hit - i * step);
        ng_dvec position = ng_sub(on_ray, probe->centre);
        for (int axis = 0; axis < 3 && spacing > 0; axis++)
            position.axis[axis] = round(position.axis[axis] / spacing) * spacing;
        position = ng_onto_grid(probe, position);
        if (!ng_probe_is_stuck(probe, position, NG_PLACER_EXACT * probe->unit, NULL) &&
            ng_probe_line_is_clear(probe, probe->query->ray.origin, ng_add(position, probe->centre)))
            return (ng_placement){NG_PLACED, .position = position, .normal = probe->up};
    }
    return (ng_placement){NG_NO_ROOM, .position = ng_onto_grid(probe, ng_ray_at(probe->query->ray, hit))};
}

static NG_LARGE_FRAME ng_placement place_with_scratch(const ng_collision *collision,
                                                      const ng_place_query *query,
                                                      const ng_place_rules *rules, ng_scratch scratch)
{
    ng_probe_memory memory;
    const ng_probe probe = ng_probe_make(collision, query, rules, &memory, scratch);
    if (rules->has_fallen)
        return finish(&probe, land_nearby(&probe, query->ray.origin));
    attempt a = {.probe = &probe, .best_cost = HUGE_VAL};
    a.hit = ng_probe_trace(&probe, query->ray.origin, query->ray.direction, query->reach);
    if (a.hit <= 0) {
        const ng_dvec ahead = ng_ray_at(query->ray, ng_min(query->reach, 4 * probe.radius));
        return (ng_placement){NG_EYE_IN_SOLID, .position = ng_onto_grid(&probe, ahead)};
    }
    if (rules->floats)
        return float_on_ray(&probe, a.hit);
    a.best.placement = (ng_placement){NG_NO_FLOOR, .position = ng_ray_at(query->ray, a.hit)};
    const double start = ng_max(a.hit - STOP_SHORT * probe.unit, 0);
    const double step = ng_max(PULL_BACK_STEP * probe.unit, start / MAX_PULL_BACKS);
    for (int i = 0; i * step <= start && !is_past_best(&a, start - i * step); i++) {
        // Once a place is found, how much work is skipped depends on the order of the solids. The budget is
        // ignored from then on, so that the result does not depend on that order.
        const bool counts_work = a.best.placement.verdict != NG_PLACED;
        ng_target target = {0};
        if (find_target(&a, start - i * step, &target))
            try_target(&a, target);
        if (counts_work && ng_collision_cache_is_over_budget(&memory.cache))
            break;
    }
    return finish(&probe, a.best);
}

static NG_LARGE_FRAME ng_placement place_with_small_scratch(const ng_collision *collision,
                                                            const ng_place_query *query,
                                                            const ng_place_rules *rules)
{
    unsigned char bytes[NG_SMALL_SCRATCH_SIZE];
    return place_with_scratch(collision, query, rules, ng_scratch_of(bytes, sizeof(bytes)));
}

ng_placement ng_place_checked(const ng_collision *collision, const ng_place_query *query,
                              const ng_place_rules *rules)
{
    return query->scratch != NULL ? place_with_scratch(collision, query, rules,
                                                       ng_scratch_of(query->scratch, NG_PLACE_SCRATCH_SIZE))
                                  : place_with_small_scratch(collision, query, rules);
}

const char *ng_verdict_text(ng_verdict verdict)
{
    static const char *const texts[NG_VERDICT_COUNT] = {
        [NG_PLACED] = "placed",
        [NG_NO_FLOOR] = "no floor within reach",
        [NG_NO_ROOM] = "no room here",
        [NG_TOO_STEEP] = "too steep to stand on",
        [NG_PERCHED] = "it would tip off the edge",
        [NG_OUT_OF_SIGHT] = "it would land out of sight",
        [NG_EYE_IN_SOLID] = "the camera is inside something solid",
        [NG_OUTSIDE_WORLD] = "past the edge of the world",
    };
    return (unsigned)verdict < NG_VERDICT_COUNT ? texts[verdict] : "unknown";
}
