// The ways out of one small triangle mostly lead into its neighbours, and a search that followed them would
// never get out of a corner. So the triangles round it are taken together as one convex obstacle, as a brush
// would be: those that the part overlaps, and that are behind the plane of one of them, the seed. Each way
// out goes past them all.
#include "shared/placer/mesh_exits.h"

/// The slope at which a surface may bend towards the shape, and still be the same obstacle.
#define OBSTACLE_BEND 0.25

/// In map units: how far round the seed its face is sampled. A larger triangle is a face in itself.
#define FACE_RADIUS 3.0

/// A point that is at less than this slope from a rough face could be on either side of it.
#define UNSURE_SLOPE 0.1

/// In map units: how far short a way out may fall if it is not the shortest. Another visit makes that up.
#define ROUGH_REACH 1.0

/// In map units: no seed is much better than another that is this near it.
#define SEED_TIE 1.0

/// In map units. Floats make a slanting wall slightly uneven, so a way out of one goes this much further.
#define SLANT_CLEARANCE NG_PLACER_GRID

/// A way along the obstacle is followed until it is this many times as long as the way straight out. That
/// is more than it takes to leave two walls that meet.
#define LONGEST_DETOUR 1.5
#define MOST_STRIDES 32

/// Of about 25 degrees: triangles that differ by less are of one face, however rough.
#define SAME_FACE_COSINE 0.9

#define MOST_WAYS_OUT 16
#define SAME_WAY_COSINE (1 - 1e-6)
#define NEARLY_SAME_WAY_COSINE 0.998

typedef struct mesh_obstacle {
    const ng_mesh_pair *pair;
    ng_slabs region; // the upper half of the overlap, which leaves out the ground
    ng_triangle seed;
    ng_dvec normal; // of the seed's face, on the user's side
    ng_dvec sum;    // of the normals of that face's triangles, by their areas
    bool is_steep;
    bool has_one_side; // the face parts the user from what is behind it
    ng_dvec ways[MOST_WAYS_OUT];
    size_t way_count;
    double shortest; // of the horizontal ones that have been measured
} mesh_obstacle;

/// How far the part's box would have to move horizontally to leave these extents.
static double horizontal_depth(const void *context, const ng_extent extents[3])
{
    const ng_extent *box = ((const mesh_obstacle *)context)->region.extents;
    return ng_min(ng_min(extents[0].high - box[0].low, box[0].high - extents[0].low),
                  ng_min(extents[1].high - box[1].low, box[1].high - extents[1].low));
}

/// The deepest wins.
static double keep_best_seed(void *context, const ng_triangle *triangle, double best)
{
    mesh_obstacle *obstacle = context;
    const ng_mesh_pair *pair = obstacle->pair;
    const ng_dvec *axes = obstacle->region.axes;
    ng_depth_query measured = {.touching = pair->touching, .depth = HUGE_VAL};
    if ((obstacle->is_steep && !ng_triangle_is_steep(triangle, axes[2])) ||
        !ng_triangle_expand(triangle, &pair->part, ng_measure_depth, &measured))
        return best;
    obstacle->seed = *triangle;
    const ng_extent extents[3] = {ng_triangle_extent(triangle, axes[0]),
                                  ng_triangle_extent(triangle, axes[1])};
    return horizontal_depth(obstacle, extents) + SEED_TIE * pair->unit;
}

/// A steep one, if there is any.
static void find_seed(mesh_obstacle *obstacle, const ng_triangle *blocker)
{
    const ng_mesh_pair *pair = obstacle->pair;
    const ng_dvec up = pair->box.axes[2];
    obstacle->region = ng_mesh_pair_core(pair);
    ng_extent *heights = &obstacle->region.extents[2];
    heights->low = (heights->low + ng_min(ng_triangle_extent(blocker, up).high, heights->high)) / 2;
    obstacle->seed = *blocker;
    ng_mesh_search search = {pair->mesh, obstacle->region, horizontal_depth, .visit = keep_best_seed,
                             obstacle,   NG_SLOPE_STEEP};
    obstacle->is_steep = true;
    if (isinf(ng_mesh_search_run(&search, -HUGE_VAL))) {
        obstacle->is_steep = false;
        search.slope = NG_SLOPE_ANY;
        ng_mesh_search_run(&search, -HUGE_VAL);
    }
    obstacle->normal = ng_triangle_normal(&obstacle->seed, up);
    obstacle->is_steep = ng_triangle_is_steep(&obstacle->seed, up);
}

static bool is_parallel_to_seed(const mesh_obstacle *obstacle, ng_dvec across)
{
    const double along = ng_dot(across, obstacle->normal);
    return along * along > SAME_FACE_COSINE * SAME_FACE_COSINE * ng_dot(across, across);
}

static double add_to_face(void *context, const ng_triangle *triangle, double best)
{
    mesh_obstacle *obstacle = context;
    const ng_dvec across = ng_triangle_across(triangle);
    if (is_parallel_to_seed(obstacle, across))
        obstacle->sum = ng_along(obstacle->sum, across, ng_dot(across, obstacle->normal) < 0 ? -1 : 1);
    return best;
}

/// The mean round the seed. One triangle of a rough wall would push the shape sideways, and its neighbour
/// the other way.
static void smooth_normal(mesh_obstacle *obstacle)
{
    const double radius = FACE_RADIUS * obstacle->pair->unit;
    ng_mesh_search search = {obstacle->pair->mesh, obstacle->region, .visit = add_to_face, obstacle};
    for (int i = 0; i < 3; i++) {
        const ng_extent seed = ng_triangle_extent(&obstacle->seed, search.region.axes[i]);
        if (seed.high - seed.low > 2 * radius)
            return;
        search.region.extents[i] = (ng_extent){seed.low - radius, seed.high + radius};
    }
    ng_mesh_search_run(&search, -HUGE_VAL);
    obstacle->normal = ng_normalize(obstacle->sum);
}

/// The free point decides, unless it is nearly in the seed's plane, as it is when the user aims at a wall.
static void face_user(mesh_obstacle *obstacle, const ng_mesh_escape *escape)
{
    const ng_dvec seed = ng_add(obstacle->pair->box.origin, obstacle->seed.corners[0]);
    const double eye_side = ng_dot(ng_sub(escape->eye, seed), obstacle->normal);
    const double free_side = ng_dot(ng_sub(escape->free_point, seed), obstacle->normal);
    const bool is_clear = fabs(free_side) > UNSURE_SLOPE * ng_distance(escape->free_point, seed);
    if ((is_clear ? free_side : eye_side) < 0)
        obstacle->normal = ng_sub(ng_dv(0, 0, 0), obstacle->normal);
    if (!obstacle->is_steep || (is_clear && eye_side * free_side < 0))
        return;
    // The shape may belong behind a face that the user can reach round, such as a table's far rim.
    const ng_dvec up = obstacle->region.axes[2];
    const double slack = FACE_RADIUS * obstacle->pair->unit;
    const ng_dvec level =
        ng_along(escape->free_point, up, ng_min(ng_dot(ng_sub(seed, escape->free_point), up), 0));
    const ng_ray towards = {level, ng_scale(obstacle->normal, -1)};
    obstacle->has_one_side = ng_body_trace(obstacle->pair->mesh, towards) < fabs(free_side) + slack;
}

static bool is_part_of_obstacle(const mesh_obstacle *obstacle, const ng_triangle *triangle, ng_dvec shift)
{
    const double bend = is_parallel_to_seed(obstacle, ng_triangle_across(triangle)) ? OBSTACLE_BEND : 0;
    for (int i = 0; i < 3; i++) {
        const ng_dvec offset = ng_sub(ng_add(triangle->corners[i], shift), obstacle->seed.corners[0]);
        const double ahead = ng_dot(offset, obstacle->normal) - obstacle->pair->touching;
        if (ahead > 0 && ahead * ahead > bend * bend * ng_dot(offset, offset))
            return false;
    }
    return !obstacle->is_steep || ng_triangle_is_steep(triangle, obstacle->region.axes[2]);
}

typedef struct obstacle_reach {
    const mesh_obstacle *obstacle;
    ng_dvec direction;
    double moved;  // how far the part has gone that way
    double reach;  // of the obstacle, from there
    double enough; // beyond the part's far side
    double beaten; // beyond this another way is shorter, and a rough figure will do
} obstacle_reach;

static double reach_to_beat(const obstacle_reach *query)
{
    if (query->reach >= query->enough)
        return HUGE_VAL;
    return query->reach +
           (query->reach > query->beaten ? ROUGH_REACH : NG_MESH_TIE) * query->obstacle->pair->unit;
}

static double keep_furthest_triangle(void *context, const ng_triangle *triangle, double best)
{
    obstacle_reach *query = context;
    if (!is_part_of_obstacle(query->obstacle, triangle, ng_scale(query->direction, query->moved)))
        return best;
    query->reach = ng_max(query->reach, ng_triangle_extent(triangle, query->direction).high);
    return reach_to_beat(query);
}

/// How far the part must go along `direction`. If the obstacle runs right through it, it strides on until
/// that ends, or it has gone `longest`.
static double distance_past_obstacle(const mesh_obstacle *obstacle, ng_dvec direction, double longest)
{
    const ng_mesh_pair *pair = obstacle->pair;
    const ng_extent part = ng_body_extent(&pair->part, direction);
    obstacle_reach query = {obstacle,
                            direction,
                            0,
                            ng_triangle_extent(&obstacle->seed, direction).high,
                            part.high - pair->touching,
                            part.low + obstacle->shortest};
    ng_mesh_search search = {pair->mesh,
                             obstacle->region,
                             .direction = direction,
                             keep_furthest_triangle,
                             &query,
                             obstacle->is_steep ? NG_SLOPE_STEEP : NG_SLOPE_ANY};
    if (obstacle->is_steep &&
        ng_dot(direction, obstacle->normal) > SAME_FACE_COSINE) // over all of a rough face
        search.region = ng_mesh_pair_core(pair);
    for (int i = 0; i < MOST_STRIDES; i++) {
        if (query.reach < query.enough)
            ng_mesh_search_run(&search, reach_to_beat(&query));
        query.moved += query.reach - part.low;
        if (query.reach < query.enough || query.moved >= longest)
            break;
        search.region.origin = ng_along(pair->box.origin, direction, query.moved);
        query.reach = part.low;
        query.beaten = part.low + obstacle->shortest - query.moved;
    }
    return query.moved;
}

/// Unless it is within this cosine of one that is listed.
static void add_way(mesh_obstacle *obstacle, ng_dvec direction, double cosine)
{
    if (ng_dot(direction, direction) < 1e-6)
        return;
    direction = ng_normalize(direction);
    if (obstacle->has_one_side && ng_dot(direction, obstacle->normal) < -NG_FLOOR_NORMAL)
        return;
    for (size_t i = 0; i < obstacle->way_count; i++)
        if (ng_dot(obstacle->ways[i], direction) > cosine)
            return;
    obstacle->ways[obstacle->way_count++] = direction;
}

static void add_both_ways(mesh_obstacle *obstacle, ng_dvec direction, double cosine)
{
    add_way(obstacle, direction, cosine);
    add_way(obstacle, ng_sub(ng_dv(0, 0, 0), direction), cosine);
}

/// Square to the face, along the shape's axes, and past the end of a wall or the edge of a table.
static void list_ways(mesh_obstacle *obstacle)
{
    const ng_dvec *axes = obstacle->region.axes;
    add_both_ways(obstacle, obstacle->normal, SAME_WAY_COSINE);
    add_both_ways(obstacle, axes[0], SAME_WAY_COSINE);
    add_both_ways(obstacle, axes[1], SAME_WAY_COSINE);
    add_way(obstacle, axes[2], SAME_WAY_COSINE);
    if (obstacle->is_steep)
        add_both_ways(obstacle, ng_cross(axes[2], obstacle->normal), NEARLY_SAME_WAY_COSINE);
    for (int i = 0; i < 3 && !obstacle->is_steep; i++)
        add_both_ways(obstacle, ng_cross(axes[2], ng_normalize(ng_triangle_edge(&obstacle->seed, i))),
                      NEARLY_SAME_WAY_COSINE);
}

static double distance_past_seed(const mesh_obstacle *obstacle, ng_dvec direction)
{
    return ng_triangle_extent(&obstacle->seed, direction).high -
           ng_body_extent(&obstacle->pair->part, direction).low;
}

/// Moves the pair up to a blocker that is above the part.
static void raise_to_blocker(ng_mesh_pair *pair, ng_triangle *blocker)
{
    const ng_dvec up = pair->box.axes[2];
    const ng_extent heights = ng_triangle_extent(blocker, up);
    const ng_extent part = pair->box.extents[2];
    const double rise = heights.low < part.high ? 0 : (heights.low + heights.high - part.low - part.high) / 2;
    pair->box.origin = ng_along(pair->box.origin, up, rise);
    for (int i = 0; i < 3; i++)
        blocker->corners[i] = ng_along(blocker->corners[i], up, -rise);
}

void ng_mesh_exits(const ng_mesh_pair *pair, const ng_mesh_escape *escape, ng_planes_visitor *visit,
                   void *context)
{
    ng_mesh_pair raised = *pair;
    ng_triangle blocker = *escape->blocker;
    raise_to_blocker(&raised, &blocker);
    mesh_obstacle obstacle = {.pair = &raised, .shortest = HUGE_VAL};
    find_seed(&obstacle, &blocker);
    smooth_normal(&obstacle);
    face_user(&obstacle, escape);
    list_ways(&obstacle);
    const double longest =
        ng_min(LONGEST_DETOUR * distance_past_seed(&obstacle, obstacle.normal), escape->farthest);
    for (size_t i = 0; i < obstacle.way_count; i++) {
        const ng_dvec way = obstacle.ways[i];
        if (distance_past_seed(&obstacle, way) >= escape->farthest)
            continue;
        const double clearance = ng_is_within(way, 1 - 1e-12) ? SLANT_CLEARANCE * pair->unit : 0;
        const double distance = distance_past_obstacle(&obstacle, way, longest) + clearance;
        const ng_plane exit = {way, ng_dot(way, raised.box.origin) + distance};
        if (fabs(ng_dot(way, raised.box.axes[2])) < NG_FLOOR_NORMAL)
            obstacle.shortest = ng_min(obstacle.shortest, distance);
        if (ng_plane_height(exit, pair->box.origin) < 0 && !visit(context, &exit, 1))
            return;
    }
}
