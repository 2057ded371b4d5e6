// A best-first search. A place that is in a solid leads to one place beyond each plane of that solid.
#include "shared/sim/move/free_place.h"

#include "shared/sim/move/box_trace.h"

#define MOST_PLACES 512

/// Solids that the last resort rises through.
#define MOST_STOREYS 256

// In units.
#define SAME_TRIED_PLACE 0.125 // a place this near one that was tried leads to no others
#define COST_OF_WALL 128.0
#define COST_OF_VOID 1024.0

typedef struct free_place {
    ng_dvec feet;
    double cost;
} free_place;

typedef struct free_place_search {
    ng_box_tracer tracer;
    ng_dvec start;
    NG_ARRAY(free_place) open; // their costs are their distances
    ng_dvec tried[MOST_PLACES];
    size_t tried_count;
    free_place best;
} free_place_search;

typedef struct sight {
    ng_ray ray;
    double length;
    bool is_blocked;
} sight;

static void block_sight(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    sight *line = context;
    const double entry = ng_body_trace(body, line->ray);
    line->is_blocked = line->is_blocked || (entry >= 0 && entry < line->length);
}

/// A solid that the eye starts in does not count.
static bool takes_eye_through_wall(const free_place_search *s, ng_dvec feet)
{
    const ng_collision *collision = s->tracer.collision;
    const ng_dvec eye = ng_add(s->start, ng_dv(0, 0, NG_WALKER_EYE));
    const ng_dvec move = ng_sub(feet, s->start);
    sight line = {{eye, ng_normalize(move)}, ng_length(move), false};
    collision->overlap(collision->world, ng_bounds_between(eye, ng_add(eye, move)), block_sight, &line);
    return line.is_blocked;
}

static void keep_if_best(free_place_search *s, free_place free)
{
    free.cost += takes_eye_through_wall(s, free.feet) ? COST_OF_WALL : 0;
    if (free.cost < s->best.cost && !ng_box_has_solid_below(s->tracer.collision, free.feet))
        free.cost += COST_OF_VOID;
    if (free.cost < s->best.cost)
        s->best = free;
}

static const ng_expanded_solid *solid_at(free_place_search *s, ng_dvec feet)
{
    ng_box_tracer_gather(&s->tracer, (ng_bounds){feet, feet});
    return ng_box_lodged_in(&s->tracer, feet);
}

static ng_dvec in_whole_steps(ng_dvec feet)
{
    return ng_point_vector(ng_point_from(feet));
}

static bool has_tried(const free_place_search *s, ng_dvec feet, double tolerance)
{
    for (size_t i = 0; i < s->tried_count; i++)
        if (ng_is_within(ng_sub(s->tried[i], feet), tolerance))
            return true;
    return false;
}

static void try_place(free_place_search *s, free_place next)
{
    if (has_tried(s, next.feet, 0))
        return;
    const bool is_new = !has_tried(s, next.feet, SAME_TRIED_PLACE);
    s->tried[s->tried_count++] = next.feet;
    const ng_expanded_solid *solid = solid_at(s, next.feet);
    if (solid == NULL) {
        keep_if_best(s, next);
        return;
    }
    for (size_t i = solid->first_plane; i < solid->end_plane && is_new; i++) {
        const ng_dvec feet = in_whole_steps(ng_box_clear_of(s->tracer.planes.items[i], next.feet));
        NG_PUSH(s->open, (free_place){feet, ng_distance(feet, s->start)});
    }
}

static free_place take_nearest(free_place_search *s)
{
    free_place *nearest = s->open.items;
    NG_EACH (free_place, each, s->open)
        nearest = each->cost < nearest->cost ? each : nearest;
    const free_place taken = *nearest;
    *nearest = s->open.items[--s->open.count];
    return taken;
}

/// How far straight up it is out of the solid; HUGE_VAL for the edge of the world.
static double rise_out_of(const free_place_search *s, const ng_expanded_solid *solid, ng_dvec feet)
{
    double rise = HUGE_VAL;
    for (size_t i = solid->first_plane; i < solid->end_plane; i++) {
        const ng_plane plane = s->tracer.planes.items[i];
        if (plane.normal.z > 0)
            rise = ng_min(rise, ng_distance(ng_box_clear_of(plane, feet), feet) / plane.normal.z);
    }
    return rise;
}

/// The last resort, deep in a mass of small solids.
static void try_straight_up(free_place_search *s)
{
    ng_dvec feet = s->start;
    for (int storey = 0; storey < MOST_STOREYS && ng_inside_world(feet); storey++) {
        feet = in_whole_steps(feet);
        const ng_expanded_solid *solid = solid_at(s, feet);
        if (solid == NULL) {
            keep_if_best(s, (free_place){feet, feet.z - s->start.z});
            return;
        }
        feet.z += rise_out_of(s, solid, feet);
    }
}

NG_LARGE_FRAME bool ng_find_free_place(const ng_collision *collision, ng_point *feet)
{
    free_place_search s = {{.collision = collision}, ng_point_vector(*feet), .best.cost = HUGE_VAL};
    NG_PUSH(s.open, (free_place){s.start, 0});
    while (s.open.count > 0 && s.tried_count < MOST_PLACES) {
        const free_place next = take_nearest(&s);
        if (next.cost >= s.best.cost)
            break;
        try_place(&s, next);
    }
    if (s.tried_count == MOST_PLACES)
        try_straight_up(&s);
    ng_free(s.open.items);
    ng_box_tracer_free(&s.tracer);
    if (s.best.cost < HUGE_VAL)
        *feet = ng_point_from(s.best.feet);
    return s.best.cost < HUGE_VAL;
}
