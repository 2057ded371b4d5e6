#include "shared/placer/probe.h"

/// In map units.
#define SHORT_FALL 32

/// The rise of the steepest floor over a unit of its run, and a little more.
#define STEEPEST_RISE 1.05

/// Rising out of some solids may take a thin shape into others.
#define MOST_CLIMBS 12

static void start_memory(const ng_probe *probe)
{
    ng_collision_cache_init(&probe->memory->cache, probe->collision, probe->rules, probe->query->ray.origin,
                            probe->radius);
    ng_sightlines_init(&probe->memory->sight, probe->collision, probe->rules, probe->query->ray.origin);
    probe->memory->blocker.body.hull = NULL;
    ng_obstacles_init(&probe->memory->obstacles, probe->query);
    for (size_t i = 0; i < probe->query->hull_count && i < NG_PROBE_CACHED_PARTS; i++) {
        const ng_body part = ng_shape_part(probe->query, i);
        probe->memory->part_bounds[i] = ng_body_bounds(&part);
    }
}

ng_probe ng_probe_make(const ng_collision *collision, const ng_place_query *query,
                       const ng_place_rules *rules, ng_probe_memory *memory)
{
    ng_probe probe = {.memory = memory,
                      .collision = collision,
                      .query = query,
                      .rules = rules,
                      .unit = query->unit > 0 ? query->unit : 1,
                      .up = ng_length(query->up) > 0 ? query->up : ng_unit_axis(2),
                      .local = ng_bounds_empty()};
    probe.up_index = ng_major_axis(probe.up);
    probe.local_up = ng_major_axis(ng_to_local(&query->basis, probe.up));
    probe.down = ng_sub(ng_dv(0, 0, 0), probe.up);
    for (size_t i = 0; i < query->hull_count; i++)
        probe.local = ng_bounds_union(probe.local, query->hulls[i]->bounds);
    probe.local = ng_bounds_stretched(probe.local, ng_add(query->growth, ng_dv(1, 1, 1)));
    probe.turned = ng_bounds_turned(probe.local, &query->basis);
    const ng_dvec half = ng_bounds_half(probe.local);
    const double half_height = half.axis[probe.local_up];
    probe.centre = ng_bounds_centre(probe.turned);
    probe.base = ng_along(probe.centre, probe.down, half_height);
    probe.radius = ng_length(half);
    probe.highest_climb =
        STEEPEST_RISE * ng_length(ng_along(half, ng_unit_axis(probe.local_up), -half_height));
    start_memory(&probe);
    return probe;
}

static inline ng_bounds part_bounds(const ng_probe *probe, size_t index)
{
    if (index < NG_PROBE_CACHED_PARTS)
        return probe->memory->part_bounds[index];
    const ng_body part = ng_shape_part(probe->query, index);
    return ng_body_bounds(&part);
}

/// A solid that misses the shrunk bounds cannot be `touching` deep in the body. That culls the floor under
/// the shape, and walls beside it.
static inline ng_bounds shrunk(ng_bounds bounds, double touching)
{
    return ng_bounds_grown(bounds, -touching / 2);
}

static bool expand(const ng_probe *probe, const ng_solid *solid, size_t part, ng_planes_visitor *visit,
                   void *context)
{
    return ng_obstacles_visit(&probe->memory->obstacles, solid, part, visit, context);
}

/// How far the shape is in a solid. A greater climb counts first, and then a greater depth.
typedef struct solid_overlap {
    double climb; // HUGE_VAL for a wall
    double depth;
    bool is_steep; // where the shape would rest after the climb
} solid_overlap;

typedef struct blocker_query {
    const ng_probe *probe;
    ng_dvec position;
    double touching, highest_climb;
    bool wants_worst; // if false, the search stops at the first overlap
    size_t part;      // the one being tried
    solid_overlap worst;
} blocker_query;

/// Most solids and shapes are upright boxes, which need no sweep.
static bool are_upright_boxes(const blocker_query *query, const ng_body *body)
{
    const ng_probe *probe = query->probe;
    return probe->up.z == 1 && body->hull->is_box && (body->basis == NULL || body->basis->axis[2].z == 1) &&
           probe->query->hulls[query->part]->is_box && probe->query->basis.axis[2].z == 1;
}

static solid_overlap measure_climb(const blocker_query *query, const ng_solid *solid, double depth)
{
    const ng_probe *probe = query->probe;
    const ng_body *body = &solid->body;
    const solid_overlap wall = {HUGE_VAL, .depth = depth};
    if (depth > query->highest_climb || !ng_probe_may_rest_on(probe, solid->rank))
        return wall;
    solid_overlap found = wall;
    if (are_upright_boxes(query, body)) {
        const double top = body->origin.z + body->hull->bounds.high.z * (1 + body->growth.z);
        found.climb = top - (query->position.z + part_bounds(probe, query->part).low.z);
    } else {
        ng_sweep_query sweep = {{query->position, probe->down}, 0, .inside = NG_WHOLE_RAY};
        if (expand(probe, solid, query->part, ng_clip_sweep, &sweep))
            found = (solid_overlap){-sweep.inside.enter, depth, !ng_probe_is_floor(probe, sweep.normal)};
    }
    return found.climb <= query->highest_climb ? found : wall;
}

static bool is_worse(const blocker_query *query, solid_overlap found, uint64_t rank)
{
    if (found.climb != query->worst.climb)
        return found.climb > query->worst.climb;
    if (found.depth != query->worst.depth)
        return found.depth > query->worst.depth;
    return rank < query->probe->memory->blocker.rank;
}

static bool keep_worst(void *context, const ng_solid *solid)
{
    blocker_query *query = context;
    ng_probe_memory *memory = query->probe->memory;
    // What is shallower than the deepest wall so far need not be measured to the end.
    const double least = isinf(query->worst.climb) ? query->worst.depth * (1 - 1e-9) : 0;
    ng_depth_query measured = {query->position, ng_max(query->touching, least), HUGE_VAL};
    if (!expand(query->probe, solid, query->part, ng_measure_depth, &measured))
        return true;
    const solid_overlap found = measure_climb(query, solid, measured.depth);
    if (!is_worse(query, found, solid->rank))
        return true;
    query->worst = found;
    memory->blocked_part = query->part;
    ng_solid_init(&memory->blocker, &solid->body, solid->rank);
    return query->wants_worst;
}

/// Finds a solid that the shape overlaps, and stores it as the memory's blocker. The depth is 0 if there is
/// none.
static solid_overlap find_blocker(blocker_query query)
{
    const ng_probe *probe = query.probe;
    ng_collision_cache *cache = &probe->memory->cache;
    const ng_bounds whole = ng_bounds_moved(probe->turned, query.position);
    ng_collision_cache_cover(cache, &whole);
    for (; query.part < probe->query->hull_count; query.part++) {
        const ng_bounds core =
            shrunk(ng_bounds_moved(part_bounds(probe, query.part), query.position), query.touching);
        if (!ng_collision_cache_visit(cache, &core, keep_worst, &query))
            break;
    }
    return query.worst;
}

typedef struct exit_query {
    ng_dvec position;
    ng_exits *exits;
    double heights[NG_PROBE_MAX_EXITS];
} exit_query;

static void offer_exit(exit_query *query, const ng_plane *plane)
{
    ng_exits *exits = query->exits;
    const double height = ng_plane_height(*plane, query->position);
    if (height <=
        (exits->count == NG_PROBE_MAX_EXITS ? query->heights[NG_PROBE_MAX_EXITS - 1] : -exits->farthest))
        return;
    for (size_t i = 0; i < exits->count; i++)
        if (ng_dot(exits->planes[i].normal, plane->normal) > 1 - 1e-9)
            return;
    exits->count += exits->count < NG_PROBE_MAX_EXITS;
    size_t place = exits->count - 1;
    for (; place > 0 && query->heights[place - 1] < height; place--) {
        exits->planes[place] = exits->planes[place - 1];
        query->heights[place] = query->heights[place - 1];
    }
    exits->planes[place] = *plane;
    query->heights[place] = height;
}

static bool keep_nearest_exits(void *context, const ng_plane *planes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        offer_exit(context, &planes[i]);
    return true;
}

bool ng_probe_is_stuck(const ng_probe *probe, ng_dvec position, double touching, ng_exits *exits)
{
    const solid_overlap worst =
        find_blocker((blocker_query){probe, position, touching * probe->unit,
                                     exits != NULL ? exits->highest_climb : 0, .wants_worst = exits != NULL});
    if (worst.depth > 0 && exits != NULL) {
        const ng_solid *blocker = &probe->memory->blocker;
        exits->count = 0;
        exits->climb = worst.is_steep ? HUGE_VAL : worst.climb;
        exits->is_invisible = !ng_stops_rays(probe->rules, blocker->rank);
        expand(probe, blocker, probe->memory->blocked_part, keep_nearest_exits,
               &(exit_query){position, .exits = exits});
    }
    return worst.depth > 0;
}

bool ng_probe_climb(const ng_probe *probe, ng_dvec *position, double highest)
{
    for (int i = 0; i < MOST_CLIMBS; i++) {
        const solid_overlap worst = find_blocker(
            (blocker_query){probe, *position, NG_PLACER_EXACT * probe->unit, highest, .wants_worst = true});
        if (worst.depth == 0 || isinf(worst.climb))
            return worst.depth == 0;
        *position = ng_along(*position, probe->up, worst.climb);
        highest -= worst.climb;
    }
    return false;
}

bool ng_probe_is_still_stuck(const ng_probe *probe, ng_dvec position, ng_interval fall, double depth)
{
    const ng_probe_memory *memory = probe->memory;
    ng_sweep_query sweep = {{position, probe->down}, depth, .inside = NG_WHOLE_RAY};
    return memory->blocker.body.hull != NULL &&
           expand(probe, &memory->blocker, memory->blocked_part, ng_clip_sweep, &sweep) &&
           sweep.inside.enter <= fall.enter && sweep.inside.leave >= fall.leave;
}

typedef struct box_query {
    const ng_probe *probe;
    ng_body box;
    ng_dvec position;
    double touching;
} box_query;

static bool is_clear_of_box(void *context, const ng_solid *solid)
{
    const box_query *query = context;
    return !ng_probe_may_rest_on(query->probe, solid->rank) ||
           ng_body_depth(&solid->body, &query->box, query->position, query->touching) == 0;
}

bool ng_probe_box_meets_ground(const ng_probe *probe, ng_dvec position, ng_bounds local)
{
    ng_box_hull box;
    ng_box_hull_init(&box, local);
    box_query query = {
        probe, {&box.hull, .basis = &probe->query->basis}, position, NG_PLACER_TOUCH * probe->unit};
    const ng_bounds bounds = shrunk(ng_bounds_moved(ng_body_bounds(&query.box), position), query.touching);
    ng_collision_cache_cover(&probe->memory->cache, &bounds);
    return !ng_collision_cache_visit(&probe->memory->cache, &bounds, is_clear_of_box, &query);
}

typedef struct fall_query {
    const ng_probe *probe;
    ng_dvec position;
    size_t part; // the one being tried
    ng_contact first;
    uint64_t rank;
    bool landed;
} fall_query;

/// Ties go to the more level surface, and then to the lower rank.
static bool comes_first(const fall_query *query, ng_contact contact, uint64_t rank)
{
    if (contact.distance != query->first.distance)
        return contact.distance < query->first.distance;
    const double gain =
        ng_dot(contact.normal, query->probe->up) - ng_dot(query->first.normal, query->probe->up);
    return gain > 0 || (gain == 0 && rank < query->rank);
}

static bool keep_first_contact(void *context, const ng_solid *solid)
{
    fall_query *query = context;
    const ng_probe *probe = query->probe;
    ng_sweep_query sweep = {
        {query->position, probe->down}, NG_PLACER_TOUCH * probe->unit, .inside = NG_WHOLE_RAY};
    if (!expand(probe, solid, query->part, ng_clip_sweep, &sweep))
        return true;
    ng_contact contact = {sweep.inside.enter, sweep.normal};
    // The tolerance lets the shape slide past walls that it touches; it should not sink into floors.
    if (ng_probe_is_floor(probe, contact.normal))
        contact.distance -= sweep.touching / ng_dot(contact.normal, probe->up);
    if (comes_first(query, contact, solid->rank)) {
        query->first = contact;
        query->rank = solid->rank;
        query->landed = true;
    }
    return true;
}

/// The bounds of the fall so far, and one unit further, to cover the tolerance.
static inline ng_bounds swept(const fall_query *query, ng_bounds bounds)
{
    const double length = ng_max(query->first.distance, 0) + query->probe->unit;
    const ng_bounds start = ng_bounds_moved(bounds, query->position);
    return ng_bounds_union(start, ng_bounds_moved(start, ng_scale(query->probe->down, length)));
}

static fall_query fall_at_most(const ng_probe *probe, ng_dvec position, double length)
{
    ng_collision_cache *cache = &probe->memory->cache;
    fall_query query = {.probe = probe, .position = position, .first = {.distance = length}};
    const ng_bounds whole = swept(&query, probe->turned);
    ng_collision_cache_cover(cache, &whole);
    for (; query.part < probe->query->hull_count; query.part++) {
        const ng_bounds core =
            shrunk(swept(&query, part_bounds(probe, query.part)), NG_PLACER_TOUCH * probe->unit);
        ng_collision_cache_visit(cache, &core, keep_first_contact, &query);
    }
    return query;
}

bool ng_probe_fall(const ng_probe *probe, ng_dvec position, double length, ng_contact *contact,
                   uint64_t *rank)
{
    // Nearly every shape is on its floor already, and a short sweep meets far fewer solids.
    const double lengths[] = {probe->unit, SHORT_FALL * probe->unit, length};
    fall_query fall = {0};
    for (size_t i = 0; i < sizeof(lengths) / sizeof(*lengths) && !fall.landed; i++)
        fall = fall_at_most(probe, position, ng_min(length, lengths[i]));
    *contact = fall.first;
    *rank = fall.rank;
    return fall.landed;
}

double ng_probe_headroom(const ng_probe *probe, ng_dvec position, double length)
{
    ng_probe inverted = *probe;
    inverted.up = probe->down;
    inverted.down = probe->up;
    return ng_max(fall_at_most(&inverted, position, length).first.distance, 0);
}
