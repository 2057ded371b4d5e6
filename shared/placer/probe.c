#include "shared/placer/probe.h"

#include "shared/placer/mesh_exits.h"

#include <assert.h>

/// In map units.
#define SHORT_FALL 32

/// The rise of the steepest floor over a unit of its run, and a little more.
#define STEEPEST_RISE 1.05

/// Rising out of some solids may take a thin shape into others.
#define MOST_CLIMBS 12

static void start_memory(const ng_probe *probe, ng_scratch scratch)
{
    ng_collision_cache_init(&probe->memory->cache, probe->collision, probe->rules, probe->query->ray.origin,
                            probe->radius, &scratch);
    ng_sightlines_init(&probe->memory->sight, probe->collision, probe->rules, probe->query->ray.origin);
    probe->memory->blocker.solid.body.hull = NULL;
    probe->memory->mesh_exit_count = 0;
    ng_obstacles_init(&probe->memory->obstacles, probe->query, &scratch);
    probe->memory->exit_search = ng_scratch_take(&scratch, 1, NG_EXIT_SEARCH_SIZE);
    assert(scratch.unused <= scratch.end);
    for (size_t i = 0; i < probe->query->hull_count && i < NG_PROBE_CACHED_PARTS; i++) {
        const ng_body part = ng_shape_part(probe->query, i);
        probe->memory->part_bounds[i] = ng_body_bounds(&part);
    }
}

ng_probe ng_probe_make(const ng_collision *collision, const ng_place_query *query,
                       const ng_place_rules *rules, ng_probe_memory *memory, ng_scratch scratch)
{
    ng_probe probe = {.memory = memory,
                      .collision = collision,
                      .query = query,
                      .rules = rules,
                      .unit = query->unit > 0 ? query->unit : 1,
                      .up = ng_length(query->up) > 0 ? query->up : ng_unit_axis(2),
                      .local = ng_shape_bounds(query)};
    probe.up_index = ng_major_axis(probe.up);
    probe.local_up = ng_major_axis(ng_to_local(&query->basis, probe.up));
    probe.down = ng_sub(ng_dv(0, 0, 0), probe.up);
    probe.turned = ng_bounds_turned(probe.local, &query->basis);
    const ng_dvec half = ng_bounds_half(probe.local);
    const double half_height = half.axis[probe.local_up];
    probe.centre = ng_bounds_centre(probe.turned);
    probe.base = ng_along(probe.centre, probe.down, half_height);
    probe.radius = ng_length(half);
    probe.highest_climb =
        STEEPEST_RISE * ng_length(ng_along(half, ng_unit_axis(probe.local_up), -half_height));
    start_memory(&probe, scratch);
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

static ng_mesh_pair pair_with_mesh(const ng_probe *probe, const ng_body *mesh, ng_body part, ng_dvec position,
                                   double touching)
{
    ng_mesh_pair pair = {mesh, part, ng_probe_slabs(probe, position), touching, probe->unit};
    for (int i = 0; i < 3; i++)
        pair.box.extents[i] = ng_body_extent(&part, pair.box.axes[i]);
    return pair;
}

typedef struct blocker_query {
    const ng_probe *probe;
    ng_dvec position;
    double touching, highest_climb;
    bool wants_worst; // if false, the search stops at the first overlap
    size_t part;      // the one being tried
    ng_overlap worst;
} blocker_query;

/// Most solids and shapes are upright boxes, which need no sweep.
static bool are_upright_boxes(const blocker_query *query, const ng_body *body)
{
    const ng_probe *probe = query->probe;
    return probe->up.z == 1 && body->hull->is_box && (body->basis == NULL || body->basis->axis[2].z == 1) &&
           probe->query->hulls[query->part]->is_box && probe->query->basis.axis[2].z == 1;
}

static ng_overlap measure_climb(const blocker_query *query, const ng_solid *solid, double depth)
{
    const ng_probe *probe = query->probe;
    const ng_body *body = &solid->body;
    const ng_overlap wall = {HUGE_VAL, .depth = depth};
    if (depth > query->highest_climb || !ng_probe_may_rest_on(probe, solid->rank))
        return wall;
    ng_overlap found = wall;
    if (are_upright_boxes(query, body)) {
        const double top = body->origin.z + body->hull->bounds.high.z * (1 + body->growth.z);
        found.climb = top - (query->position.z + part_bounds(probe, query->part).low.z);
    } else {
        ng_sweep_query sweep = {{query->position, probe->down}, 0, .inside = NG_WHOLE_RAY};
        if (expand(probe, solid, query->part, ng_clip_sweep, &sweep))
            found = (ng_overlap){-sweep.inside.enter, depth, !ng_probe_is_floor(probe, sweep.normal)};
    }
    return found.climb <= query->highest_climb ? found : wall;
}

static bool is_worse(const blocker_query *query, ng_overlap found, uint64_t rank)
{
    if (found.climb != query->worst.climb)
        return found.climb > query->worst.climb;
    if (found.depth != query->worst.depth)
        return found.depth > query->worst.depth;
    return rank < query->probe->memory->blocker.solid.rank;
}

/// Returns whether to go on.
static bool offer_blocker(blocker_query *query, const ng_solid *solid, ng_overlap found,
                          const ng_triangle *triangle)
{
    ng_blocker *blocker = &query->probe->memory->blocker;
    if (!is_worse(query, found, solid->rank))
        return true;
    query->worst = found;
    ng_solid_init(&blocker->solid, &solid->body, solid->rank);
    blocker->part = query->part;
    blocker->position = query->position;
    if (triangle != NULL)
        blocker->triangle = *triangle;
    return query->wants_worst;
}

static bool keep_worst_of_mesh(blocker_query *query, const ng_solid *solid)
{
    const ng_probe *probe = query->probe;
    const ng_mesh_pair pair = pair_with_mesh(probe, &solid->body, ng_shape_part(probe->query, query->part),
                                             query->position, query->touching);
    ng_triangle triangle;
    const ng_overlap found = ng_mesh_overlap(
        &pair, ng_probe_may_rest_on(probe, solid->rank) ? query->highest_climb : 0, &triangle);
    return found.depth == 0 || offer_blocker(query, solid, found, &triangle);
}

static bool keep_worst(void *context, const ng_solid *solid)
{
    blocker_query *query = context;
    if (ng_hull_is_mesh(solid->body.hull))
        return keep_worst_of_mesh(query, solid);
    // What is shallower than the deepest wall so far need not be measured to the end.
    const double least = isinf(query->worst.climb) ? query->worst.depth * (1 - 1e-9) : 0;
    ng_depth_query measured = {query->position, ng_max(query->touching, least), HUGE_VAL};
    return !expand(query->probe, solid, query->part, ng_measure_depth, &measured) ||
           offer_blocker(query, solid, measure_climb(query, solid, measured.depth), NULL);
}

/// Finds a solid that the shape overlaps, and stores it as the memory's blocker. The depth is 0 if there is
/// none.
static ng_overlap find_blocker(blocker_query query)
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
    const ng_overlap worst =
        find_blocker((blocker_query){probe, position, touching * probe->unit,
                                     exits != NULL ? exits->highest_climb : 0, .wants_worst = exits != NULL});
    if (worst.depth == 0 || exits == NULL)
        return worst.depth > 0;
    const ng_blocker *blocker = &probe->memory->blocker;
    exits->count = 0;
    exits->climb = worst.is_steep ? HUGE_VAL : worst.climb;
    exits->is_invisible = !ng_stops_rays(probe->rules, blocker->solid.rank);
    exits->mesh.solid.body.hull = NULL;
    if (ng_hull_is_mesh(blocker->solid.body.hull)) {
        exits->mesh = *blocker;
        ng_solid_init(&exits->mesh.solid, &blocker->solid.body, blocker->solid.rank);
    } else {
        expand(probe, &blocker->solid, blocker->part, keep_nearest_exits,
               &(exit_query){position, .exits = exits});
    }
    return true;
}

void ng_probe_find_mesh_exits(const ng_probe *probe, ng_dvec free_point, ng_exits *exits)
{
    const ng_blocker *blocker = &exits->mesh;
    const ng_mesh_pair pair =
        pair_with_mesh(probe, &blocker->solid.body, ng_shape_part(probe->query, blocker->part),
                       blocker->position, NG_PLACER_EXACT * probe->unit);
    probe->memory->mesh_exit_count++;
    const ng_mesh_escape escape = {&blocker->triangle, probe->query->ray.origin, free_point, exits->farthest};
    ng_mesh_exits(&pair, &escape, keep_nearest_exits, &(exit_query){blocker->position, .exits = exits});
}

bool ng_probe_climb(const ng_probe *probe, ng_dvec *position, double highest)
{
    for (int i = 0; i < MOST_CLIMBS; i++) {
        const ng_overlap worst = find_blocker(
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
    const ng_blocker *blocker = &probe->memory->blocker;
    if (blocker->solid.body.hull == NULL)
        return false;
    const bool is_mesh = ng_hull_is_mesh(blocker->solid.body.hull);
    const ng_body part = ng_shape_part(probe->query, blocker->part);
    ng_sweep_query sweep = {{is_mesh ? ng_sub(position, blocker->position) : position, probe->down},
                            depth,
                            .inside = NG_WHOLE_RAY};
    return (is_mesh ? ng_triangle_expand(&blocker->triangle, &part, ng_clip_sweep, &sweep)
                    : expand(probe, &blocker->solid, blocker->part, ng_clip_sweep, &sweep)) &&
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
    if (!ng_probe_may_rest_on(query->probe, solid->rank))
        return true;
    if (!ng_hull_is_mesh(solid->body.hull))
        return ng_body_depth(&solid->body, &query->box, query->position, query->touching) == 0;
    const ng_mesh_pair pair =
        pair_with_mesh(query->probe, &solid->body, query->box, query->position, query->touching);
    ng_triangle met;
    return ng_mesh_overlap(&pair, 0, &met).depth == 0;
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
    double length;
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

static bool find_contact(const fall_query *query, const ng_solid *solid, ng_contact *contact)
{
    const ng_probe *probe = query->probe;
    const double touching = NG_PLACER_TOUCH * probe->unit;
    if (ng_hull_is_mesh(solid->body.hull)) {
        // The whole length, so that what other solids have stopped does not change how the mesh's ties fall.
        const ng_mesh_pair pair = pair_with_mesh(
            probe, &solid->body, ng_shape_part(probe->query, query->part), query->position, touching);
        return ng_mesh_fall(&pair, query->length + 2 * touching, contact);
    }
    ng_sweep_query sweep = {{query->position, probe->down}, touching, .inside = NG_WHOLE_RAY};
    if (!expand(probe, solid, query->part, ng_clip_sweep, &sweep))
        return false;
    *contact = ng_fall_contact(&sweep);
    return true;
}

static bool keep_first_contact(void *context, const ng_solid *solid)
{
    fall_query *query = context;
    ng_contact contact;
    if (find_contact(query, solid, &contact) && comes_first(query, contact, solid->rank)) {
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
    fall_query query = {
        .probe = probe, .position = position, .length = length, .first = {.distance = length}};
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
