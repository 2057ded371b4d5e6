// A prop falls as far as the nearest thing below it does, plus the gap between them. That is a
// shortest-path problem. Taken from the bottom up it is solved in one pass, but for props that
// interlock, such as a case and its books.
#include "shared/sim/drop.h"

#include "shared/placer/placer.h"
#include "shared/sim/selection.h"

#define FIRST_LOOK 64
#define LOOK_FACTOR 8
#define LONGEST_FALL (2 * NG_WORLD_LIMIT)
#define MOST_PASSES 8

typedef struct faller {
    ng_prop *prop;
    ng_bounds bounds;
    double fall;
} faller;

/// One faller against one brush or prop.
typedef struct meeting {
    const ng_level *level;
    const faller *faller;
    double gap; // the least so far; only a lesser one matters
    bool is_buried;
    const ng_body *solid;
    ng_bounds solid_bounds;
} meeting;

/// No more than the true gap; HUGE_VAL if `above` would miss `below`.
static double least_gap(ng_bounds above, ng_bounds below)
{
    const double gap = above.low.z - below.high.z - NG_PLACER_GRID;
    above.low.z = -HUGE_VAL;
    return ng_bounds_meet(above, below) ? gap : HUGE_VAL;
}

/// Overlaps always do, or the order of the solids would decide which of them bury the faller.
static bool may_matter(const meeting *m, ng_bounds above)
{
    return least_gap(above, m->solid_bounds) < ng_max(m->gap, 0);
}

static void meet_part(void *context, const ng_body *part, uint64_t rank)
{
    (void)rank;
    meeting *m = context;
    ng_contact contact;
    if (m->is_buried || !may_matter(m, ng_body_bounds(part)) ||
        !ng_body_sweep(m->solid, part, (ng_ray){.direction = ng_dv(0, 0, -1)}, NG_PLACER_TOUCH, &contact))
        return;
    const double gap =
        contact.distance - (contact.normal.z >= NG_FLOOR_NORMAL ? NG_PLACER_TOUCH / contact.normal.z : 0);
    // In a copy of itself, a prop of many thin parts is nowhere deep.
    const ng_bounds sunk = part->hull == m->solid->hull ? ng_body_bounds(part) : m->faller->bounds;
    m->is_buried = gap < -ng_bounds_half(sunk).z - NG_PLACER_EXACT;
    // Whole steps, rounded upwards; but a rounding error must not lift it by one.
    m->gap = ng_min(m->gap, floor(gap * NG_STEPS_PER_UNIT + 1.0 / 16) / NG_STEPS_PER_UNIT);
}

static void meet_hull(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank;
    meeting *m = context;
    m->solid = solid;
    m->solid_bounds = ng_body_bounds(solid);
    if (!m->is_buried && may_matter(m, m->faller->bounds))
        ng_prop_visit(m->level, m->faller->prop, meet_part, m);
}

typedef struct ground_query {
    const ng_world *world;
    const ng_prop *props;
    size_t count;
    faller *faller;
} ground_query;

/// What it is buried in, such as a wall or its original, is the user's own doing, and is ignored.
static void rest_on(faller *f, const meeting *m)
{
    f->fall = m->is_buried ? f->fall : m->gap;
}

static void meet_brush(void *context, const ng_body *solid, uint64_t rank)
{
    const ground_query *query = context;
    meeting m = {query->world->level, query->faller, .gap = query->faller->fall};
    meet_hull(&m, solid, rank);
    rest_on(query->faller, &m);
}

static void meet_resting_prop(void *context, uint64_t key)
{
    const ground_query *query = context;
    const ng_id id = ng_id_from_key(key);
    if (bsearch(&id, query->props, query->count, sizeof(ng_prop), ng_id_compare) != NULL)
        return;
    meeting m = {query->world->level, query->faller, .gap = query->faller->fall};
    ng_prop_visit(m.level, ng_world_prop(query->world, id), meet_hull, &m);
    rest_on(query->faller, &m);
}

/// Looks a little further each time, since a long look meets a great many solids.
static void find_ground(ground_query *query)
{
    const ng_level *level = query->world->level;
    for (int32_t length = FIRST_LOOK; length < LOOK_FACTOR * LONGEST_FALL; length *= LOOK_FACTOR) {
        ng_bounds swept = query->faller->bounds;
        swept.low.z -= length + 1;
        ng_level_collision(level).overlap(level, swept, meet_brush, query);
        ng_tree_overlap(&query->world->prop_tree, swept, meet_resting_prop, query);
        if (query->faller->fall <= length)
            return;
    }
}

/// Returns whether `below` shortens the fall. Those that overlap fall as one.
static bool land_on(const ng_level *level, faller *above, const faller *below)
{
    if (!(ng_max(least_gap(above->bounds, below->bounds), 0) + below->fall < above->fall))
        return false;
    meeting m = {level, above, .gap = HUGE_VAL};
    ng_prop_visit(level, below->prop, meet_hull, &m);
    const double before = above->fall;
    above->fall = ng_min(before, ng_max(m.gap, 0) + below->fall);
    return above->fall < before;
}

static void settle(const ng_level *level, faller *fallers, size_t count)
{
    bool changed = true;
    for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
        changed = false;
        for (size_t i = 0; i < count; i++)
            for (size_t back = 1; back < count; back++) // the nearest below first, which rules out the rest
                changed = land_on(level, &fallers[i], &fallers[(i + count - back) % count]) || changed;
    }
}

static int compare_heights(const void *a, const void *b)
{
    const faller *first = a;
    const faller *second = b;
    const double rise = first->bounds.low.z - second->bounds.low.z;
    return rise != 0 ? (rise > 0) - (rise < 0) : ng_id_compare(first->prop, second->prop);
}

bool ng_drop(const ng_world *world, ng_prop *props, size_t count)
{
    faller *fallers = ng_alloc(count, sizeof(*fallers));
    for (size_t i = 0; i < count; i++) {
        fallers[i] = (faller){&props[i], ng_prop_bounds(world->level, &props[i]), HUGE_VAL};
        find_ground(&(ground_query){world, props, count, &fallers[i]});
    }
    qsort(fallers, count, sizeof(*fallers), compare_heights);
    settle(world->level, fallers, count);
    bool all_landed = true;
    for (faller *f = fallers; f < fallers + count; f++) {
        all_landed = all_landed && !isinf(f->fall);
        f->fall = isinf(f->fall) ? 0 : f->fall;
    }
    if (!all_landed) // they stay, and may be in the way of others
        settle(world->level, fallers, count);
    for (const faller *f = fallers; f < fallers + count; f++)
        f->prop->pose.position =
            ng_point_from(ng_sub(ng_point_vector(f->prop->pose.position), ng_dv(0, 0, f->fall)));
    free(fallers);
    return all_landed;
}
