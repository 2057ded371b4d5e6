// A prop falls as far as the nearest thing below it does, plus the gap between them. That is a
// shortest-path problem. Taken from the bottom up it is solved in one pass, but for props that
// interlock, such as a case and its books.
//
// In a pile every prop overlaps every other, so each faller has a budget for exact tests. Past that, it
// counts as buried in whatever overlaps it, and rests on the bounds of whatever is below.
#include "shared/sim/place/fall.h"

#include "shared/geometry/expansion.h"
#include "shared/sim/place/prop_index.h"
#include "shared/sim/place/surroundings.h"

#define FIRST_LOOK 64
#define LOOK_FACTOR 8
#define LONGEST_FALL (2 * NG_WORLD_LIMIT)
#define MOST_PASSES 8

/// Looking at a hull costs 1, and a sweep costs the product of the two hulls' sides. This is 50 sweeps of
/// boxes.
#define BUDGET 2048

typedef struct faller {
    const ng_prop *prop;
    ng_bounds bounds;
    double fall;
    const ng_prop *carrier;
} faller;

typedef struct falling {
    const ng_world *world;
    const ng_prop *props;
    size_t count;
    faller *fallers; // in the order of `props`
} falling;

/// One faller against one brush or prop.
typedef struct meeting {
    const ng_level *level;
    const faller *faller;
    double gap; // the least so far; only a lesser one matters
    bool is_buried;
    size_t cost;
    const ng_body *solid;
    ng_bounds solid_bounds;
} meeting;

/// Whole steps, rounded upwards; but a rounding error must not lift it by one.
static double in_steps(double gap)
{
    return floor(gap * NG_STEPS_PER_UNIT + 1.0 / 16) / NG_STEPS_PER_UNIT;
}

/// What `bounds` would sweep in a fall of `length`, less what only touches its sides.
static ng_bounds column_of(ng_bounds bounds, double length)
{
    bounds = ng_bounds_grown(bounds, -NG_PLACER_TOUCH / 4);
    bounds.low.z -= ng_clamp(length, 0, LOOK_FACTOR * LONGEST_FALL) + 1;
    return bounds;
}

/// No more than the true gap; HUGE_VAL if `above` would miss `below`.
static double least_gap(ng_bounds above, ng_bounds below)
{
    return ng_bounds_meet(column_of(above, HUGE_VAL), below) ? in_steps(above.low.z - below.high.z)
                                                             : HUGE_VAL;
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
    m->cost++;
    if (m->is_buried || !may_matter(m, ng_body_bounds(part)))
        return;
    m->cost += (size_t)part->hull->side_count * m->solid->hull->side_count;
    ng_contact contact;
    if (!ng_body_sweep(m->solid, part, (ng_ray){.direction = ng_dv(0, 0, -1)}, NG_PLACER_TOUCH, &contact))
        return;
    const double gap =
        contact.distance - (contact.normal.z >= NG_FLOOR_NORMAL ? NG_PLACER_TOUCH / contact.normal.z : 0);
    // In a copy of itself, a prop of many thin parts is nowhere deep.
    const ng_bounds sunk = part->hull == m->solid->hull ? ng_body_bounds(part) : m->faller->bounds;
    m->is_buried = gap < -ng_bounds_half(sunk).z - NG_PLACER_EXACT;
    m->gap = ng_min(m->gap, in_steps(gap));
}

static void meet_hull(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank;
    meeting *m = context;
    m->cost++;
    m->solid = solid;
    m->solid_bounds = ng_body_bounds(solid);
    if (!m->is_buried && may_matter(m, m->faller->bounds))
        ng_prop_visit_body(m->level, m->faller->prop, 0, meet_part, m);
}

/// What it is buried in, such as a wall or its original, is the user's own doing, and is ignored.
static void rest_on(faller *f, const meeting *m)
{
    f->fall = m->is_buried ? f->fall : m->gap;
}

typedef struct brush_query {
    const ng_level *level;
    faller *faller;
} brush_query;

static void meet_brush(void *context, const ng_body *solid, uint64_t rank)
{
    const brush_query *query = context;
    if ((rank & NG_RANK_HOLDS_NOTHING_UP) != 0)
        return;
    meeting m = {query->level, query->faller, .gap = query->faller->fall};
    meet_hull(&m, solid, rank);
    rest_on(query->faller, &m);
}

/// Returns what it has cost.
static size_t meet_prop(const ng_level *level, faller *f, const ng_prop *resting)
{
    meeting m = {level, f, .gap = f->fall};
    ng_prop_visit(level, resting, meet_hull, &m);
    rest_on(f, &m);
    return m.cost;
}

static void meet_resting_props(const ng_level *level, faller *f, const ng_prop_index *resting, double length)
{
    const ng_bounds column = column_of(f->bounds, ng_min(f->fall, length));
    const size_t first_below = ng_prop_index_first_below(resting, f->bounds.low.z + NG_PLACER_EXACT);
    size_t cost = 0;
    for (size_t i = 0; cost < BUDGET && (i = ng_prop_index_next(resting, i, column)) < first_below; i++)
        cost += meet_prop(level, f, resting->entries.items[i].prop);
    cost = 0;
    for (size_t i = first_below; (i = ng_prop_index_next(resting, i, column)) < resting->entries.count; i++) {
        const double least = least_gap(f->bounds, resting->entries.items[i].bounds);
        if (least >= f->fall)
            return;
        if (cost < BUDGET)
            cost += meet_prop(level, f, resting->entries.items[i].prop);
        else
            f->fall = least;
    }
}

static bool holds_things_up(const ng_kind *kind)
{
    return !ng_kind_is_entity(kind);
}

/// For those that found nothing within `looked`. Returns whether there were any.
static bool look_down(const falling *all, double looked, double length)
{
    const ng_level *level = all->world->level;
    ng_prop_index columns = {0};
    for (faller *f = all->fallers; f < all->fallers + all->count; f++) {
        if (f->fall <= looked)
            continue;
        ng_surroundings_visit_map(&(ng_surroundings){all->world, ng_prop_kind(level, f->prop)},
                                  column_of(f->bounds, length), meet_brush, &(brush_query){level, f});
        NG_PUSH(columns.entries, (ng_indexed_prop){f->prop, column_of(f->bounds, ng_min(f->fall, length))});
    }
    ng_prop_index_build(&columns);
    ng_prop_index resting =
        ng_world_index_props(all->world, &columns, holds_things_up, all->props, all->count);
    NG_EACH (const ng_indexed_prop, entry, columns.entries)
        meet_resting_props(level, &all->fallers[entry->prop - all->props], &resting, length);
    const bool has_looked = columns.entries.count > 0;
    ng_prop_index_free(&resting);
    ng_prop_index_free(&columns);
    return has_looked;
}

/// Looks a little further each time, since a long look meets a great many solids.
static void find_ground(const falling *all)
{
    double looked = -HUGE_VAL;
    for (int32_t length = FIRST_LOOK; length < LOOK_FACTOR * LONGEST_FALL && look_down(all, looked, length);
         length *= LOOK_FACTOR)
        looked = length;
}

/// Returns whether another faller shortens its fall. Those that overlap fall as one.
static bool land_on_others(const falling *all, const ng_prop_index *index, faller *above, double least_fall)
{
    const ng_level *level = all->world->level;
    const double before = above->fall;
    const ng_bounds column = column_of(above->bounds, above->fall - ng_min(least_fall, 0));
    size_t cost = 0;
    for (size_t i = 0; (i = ng_prop_index_next(index, i, column)) < index->entries.count; i++) {
        const faller *below = &all->fallers[index->entries.items[i].prop - all->props];
        const double least = ng_max(least_gap(above->bounds, below->bounds), 0);
        if (least + least_fall >= above->fall)
            break;
        if (least + below->fall >= above->fall || !holds_things_up(ng_prop_kind(level, below->prop)))
            continue;
        meeting m = {level, above, .gap = cost < BUDGET ? HUGE_VAL : least};
        if (cost < BUDGET)
            ng_prop_visit(level, below->prop, meet_hull, &m);
        cost += m.cost;
        if (ng_max(m.gap, 0) + below->fall < above->fall) {
            above->fall = ng_max(m.gap, 0) + below->fall;
            above->carrier = below->prop;
        }
    }
    return above->fall < before;
}

static void settle(const falling *all)
{
    ng_prop_index index = {0};
    double least_fall = HUGE_VAL;
    for (const faller *f = all->fallers; f < all->fallers + all->count; f++) {
        NG_PUSH(index.entries, (ng_indexed_prop){f->prop, f->bounds});
        least_fall = ng_min(least_fall, f->fall);
    }
    ng_prop_index_build(&index);
    bool changed = true;
    for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
        changed = false;
        for (size_t i = all->count; i-- > 0;) {
            faller *above = &all->fallers[index.entries.items[i].prop - all->props];
            changed = land_on_others(all, &index, above, least_fall) || changed;
        }
    }
    ng_prop_index_free(&index);
}

void ng_measure_falls(const ng_world *world, const ng_prop *props, size_t count, ng_fall *falls)
{
    const falling all = {world, props, count, ng_alloc(count, sizeof(faller))};
    for (size_t i = 0; i < count; i++)
        all.fallers[i] =
            (faller){&props[i], ng_prop_body_bounds(world->level, &props[i], 0), .fall = HUGE_VAL};
    find_ground(&all);
    settle(&all);
    bool all_landed = true;
    for (size_t i = 0; i < count; i++) {
        falls[i].has_landed = !isinf(all.fallers[i].fall);
        all.fallers[i].fall = falls[i].has_landed ? all.fallers[i].fall : 0;
        all_landed = all_landed && falls[i].has_landed;
    }
    if (!all_landed) // they stay, and may be in the way of others
        settle(&all);
    for (size_t i = 0; i < count; i++)
        falls[i] = (ng_fall){all.fallers[i].fall, falls[i].has_landed, all.fallers[i].carrier};
    free(all.fallers);
}
