// A prop falls as far as the nearest thing below it does, plus the gap between them. That is a
// shortest-path problem. Taken from the bottom up it is solved in one pass, but for props that
// interlock, such as a case and its books.
//
// In a pile every prop overlaps every other, so each falling prop has a budget for exact tests. Past that, it
// counts as buried in whatever overlaps it, and rests on the bounds of whatever is below.
#include "shared/sim/place/fall.h"

#include "shared/geometry/expansion.h"
#include "shared/geometry/mesh_search.h"
#include "shared/sim/place/prop_index.h"
#include "shared/sim/place/surroundings.h"

#define FIRST_DEPTH 64
#define DEPTH_FACTOR 8
#define LONGEST_FALL (2 * NG_WORLD_LIMIT)
#define MOST_PASSES 8

/// Testing a hull's bounds costs 1, and a sweep costs the product of the two hulls' sides. This is 50 sweeps
/// of boxes.
#define BUDGET 2048

typedef struct falling_prop {
    const ng_prop *prop;
    ng_bounds bounds;
    double fall;
    const ng_prop *carrier;
} falling_prop;

typedef struct fall_group {
    const ng_world *world;
    const ng_prop *props;
    size_t count;
    falling_prop *items; // in the order of `props`
} fall_group;

/// One falling prop against one brush or prop.
typedef struct gap_query {
    const ng_world *world;
    const falling_prop *falling_prop;
    double gap; // the least so far; only a lesser one matters
    bool is_buried;
    size_t cost;
    const ng_body *solid;
    ng_bounds solid_bounds;
} gap_query;

/// Rounds a gap down to whole steps, with a margin so that a rounding error does not lose one.
static double in_steps(double gap)
{
    return floor(gap * NG_STEPS_PER_UNIT + 1.0 / 16) / NG_STEPS_PER_UNIT;
}

/// What `bounds` would sweep in a fall of `length`, less what only touches its sides.
static ng_bounds column_of(ng_bounds bounds, double length)
{
    bounds = ng_bounds_grown(bounds, -NG_PLACER_TOUCH / 4);
    bounds.low.z -= ng_clamp(length, 0, DEPTH_FACTOR * LONGEST_FALL) + 1;
    return bounds;
}

/// No more than the true gap; HUGE_VAL if `above` would miss `below`.
static double least_gap(ng_bounds above, ng_bounds below)
{
    return ng_bounds_meet(column_of(above, HUGE_VAL), below) ? in_steps(above.low.z - below.high.z)
                                                             : HUGE_VAL;
}

/// Always true of an overlap, or the order of the solids would decide which of them count as burying the
/// prop.
static bool may_shorten_gap(const gap_query *m, ng_bounds above)
{
    return least_gap(above, m->solid_bounds) < ng_max(m->gap, 0);
}

static void sweep_hull(void *context, const ng_body *part, uint64_t rank)
{
    (void)rank;
    gap_query *m = context;
    m->cost++;
    if (m->is_buried || !may_shorten_gap(m, ng_body_bounds(part)))
        return;
    m->cost += (size_t)part->hull->side_count * m->solid->hull->side_count;
    ng_contact contact;
    if (!ng_body_sweep(m->solid, part, (ng_ray){.direction = ng_dv(0, 0, -1)}, NG_PLACER_TOUCH, &contact))
        return;
    const double gap =
        contact.distance - (contact.normal.z >= NG_FLOOR_NORMAL ? NG_PLACER_TOUCH / contact.normal.z : 0);
    // Inside a copy of itself, each hull is sunk only by its own height, so that is the measure.
    const ng_bounds sunk = part->hull == m->solid->hull ? ng_body_bounds(part) : m->falling_prop->bounds;
    m->is_buried = gap < -ng_bounds_half(sunk).z - NG_PLACER_EXACT;
    m->gap = ng_min(m->gap, in_steps(gap));
}

static void sweep_against_solid(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank;
    gap_query *m = context;
    m->cost++;
    m->solid = solid;
    m->solid_bounds = ng_body_bounds(solid);
    if (!m->is_buried && may_shorten_gap(m, m->falling_prop->bounds))
        ng_prop_visit_body(m->world->level, &m->world->blobs, m->falling_prop->prop, 0, sweep_hull, m);
}

/// A solid that the prop is buried in, such as a wall or its original, does not stop its fall.
static void rest_on(falling_prop *f, const gap_query *m)
{
    f->fall = m->is_buried ? f->fall : m->gap;
}

typedef struct brush_query {
    const ng_world *world;
    falling_prop *falling_prop;
    ng_bounds column;
} brush_query;

static void sweep_against_brush(void *context, const ng_body *solid, uint64_t rank)
{
    const brush_query *query = context;
    if ((rank & NG_RANK_HOLDS_NOTHING_UP) != 0)
        return;
    gap_query m = {query->world, query->falling_prop, .gap = query->falling_prop->fall};
    ng_body_visit_convex(solid, rank, query->column, sweep_against_solid, &m);
    rest_on(query->falling_prop, &m);
}

/// Returns what it has cost.
static size_t sweep_against_prop(const ng_world *world, falling_prop *f, const ng_prop *resting)
{
    gap_query m = {world, f, .gap = f->fall};
    ng_prop_visit(world->level, &world->blobs, resting, sweep_against_solid, &m);
    rest_on(f, &m);
    return m.cost;
}

static void sweep_against_resting(const ng_world *world, falling_prop *f, const ng_prop_index *resting,
                                  double length)
{
    const ng_bounds column = column_of(f->bounds, ng_min(f->fall, length));
    const size_t first_below = ng_prop_index_first_below(resting, f->bounds.low.z + NG_PLACER_EXACT);
    size_t cost = 0;
    for (size_t i = 0; cost < BUDGET && (i = ng_prop_index_next(resting, i, column)) < first_below; i++)
        cost += sweep_against_prop(world, f, resting->entries.items[i].prop);
    cost = 0;
    for (size_t i = first_below; (i = ng_prop_index_next(resting, i, column)) < resting->entries.count; i++) {
        const double least = least_gap(f->bounds, resting->entries.items[i].bounds);
        if (least >= f->fall)
            return;
        if (cost < BUDGET)
            cost += sweep_against_prop(world, f, resting->entries.items[i].prop);
        else
            f->fall = least;
    }
}

static bool holds_things_up(const ng_kind *kind)
{
    return !ng_kind_is_entity(kind);
}

/// For the props that found nothing within `searched`. Returns whether there were any.
static bool search_below(const fall_group *all, double searched, double length)
{
    const ng_level *level = all->world->level;
    ng_prop_index columns = {0};
    for (falling_prop *f = all->items; f < all->items + all->count; f++) {
        if (f->fall <= searched)
            continue;
        const ng_bounds column = column_of(f->bounds, length);
        ng_surroundings_visit_map(&(ng_surroundings){all->world, ng_prop_kind(level, f->prop)}, column,
                                  sweep_against_brush, &(brush_query){all->world, f, column});
        NG_PUSH(columns.entries, (ng_indexed_prop){f->prop, column_of(f->bounds, ng_min(f->fall, length))});
    }
    ng_prop_index_build(&columns);
    ng_prop_index resting =
        ng_world_index_props(all->world, &columns, holds_things_up, all->props, all->count);
    NG_EACH (const ng_indexed_prop, entry, columns.entries)
        sweep_against_resting(all->world, &all->items[entry->prop - all->props], &resting, length);
    const bool has_searched = columns.entries.count > 0;
    ng_prop_index_free(&resting);
    ng_prop_index_free(&columns);
    return has_searched;
}

/// Searches deeper each time, since a deep search tests a great many solids.
static void find_ground(const fall_group *all)
{
    double searched = -HUGE_VAL;
    for (int32_t length = FIRST_DEPTH;
         length < DEPTH_FACTOR * LONGEST_FALL && search_below(all, searched, length); length *= DEPTH_FACTOR)
        searched = length;
}

/// Returns whether another falling prop shortens its fall. Those that overlap fall as one.
static bool land_on_others(const fall_group *all, const ng_prop_index *index, falling_prop *above,
                           double least_fall)
{
    const ng_level *level = all->world->level;
    const double before = above->fall;
    const ng_bounds column = column_of(above->bounds, above->fall - ng_min(least_fall, 0));
    size_t cost = 0;
    for (size_t i = 0; (i = ng_prop_index_next(index, i, column)) < index->entries.count; i++) {
        const falling_prop *below = &all->items[index->entries.items[i].prop - all->props];
        const double least = ng_max(least_gap(above->bounds, below->bounds), 0);
        if (least + least_fall >= above->fall)
            break;
        if (least + below->fall >= above->fall || !holds_things_up(ng_prop_kind(level, below->prop)))
            continue;
        gap_query m = {all->world, above, .gap = cost < BUDGET ? HUGE_VAL : least};
        if (cost < BUDGET)
            ng_prop_visit(all->world->level, &all->world->blobs, below->prop, sweep_against_solid, &m);
        cost += m.cost;
        if (ng_max(m.gap, 0) + below->fall < above->fall) {
            above->fall = ng_max(m.gap, 0) + below->fall;
            above->carrier = below->prop;
        }
    }
    return above->fall < before;
}

static void settle(const fall_group *all)
{
    ng_prop_index index = {0};
    double least_fall = HUGE_VAL;
    for (const falling_prop *f = all->items; f < all->items + all->count; f++) {
        NG_PUSH(index.entries, (ng_indexed_prop){f->prop, f->bounds});
        least_fall = ng_min(least_fall, f->fall);
    }
    ng_prop_index_build(&index);
    bool changed = true;
    for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
        changed = false;
        for (size_t i = all->count; i-- > 0;) {
            falling_prop *above = &all->items[index.entries.items[i].prop - all->props];
            changed = land_on_others(all, &index, above, least_fall) || changed;
        }
    }
    ng_prop_index_free(&index);
}

void ng_measure_falls(const ng_world *world, const ng_prop *props, size_t count, ng_fall *falls)
{
    const fall_group all = {world, props, count, ng_alloc(count, sizeof(falling_prop))};
    for (size_t i = 0; i < count; i++)
        all.items[i] = (falling_prop){
            &props[i], ng_prop_body_bounds(world->level, &world->blobs, &props[i], 0), .fall = HUGE_VAL};
    find_ground(&all);
    settle(&all);
    bool all_landed = true;
    for (size_t i = 0; i < count; i++) {
        falls[i].has_landed = !isinf(all.items[i].fall);
        all.items[i].fall = falls[i].has_landed ? all.items[i].fall : 0;
        all_landed = all_landed && falls[i].has_landed;
    }
    if (!all_landed) // they stay, and may be in the way of others
        settle(&all);
    for (size_t i = 0; i < count; i++)
        falls[i] = (ng_fall){all.items[i].fall, falls[i].has_landed, all.items[i].carrier};
    ng_free(all.items);
}
