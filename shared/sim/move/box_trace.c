#include "shared/sim/move/box_trace.h"

#include "shared/geometry/expansion.h"
#include "shared/geometry/mesh_search.h"

// In units.
#define SKIN (1.0 / 32) // more than twice the farthest that rounding moves a point
#define TOUCHING 1e-6   // the deepest that a free box is in a solid
#define ROUNDING_ERROR 1e-9

/// How far the feet may go, which keeps the whole box in the world.
#define FARTHEST_FEET (NG_WORLD_LIMIT - 64.0)

typedef struct gathering {
    ng_box_tracer *tracer;
    ng_body box;
    ng_bounds reach;      // of the box
    ng_dvec middle, half; // of the region
} gathering;

void ng_box_tracer_free(ng_box_tracer *tracer)
{
    ng_free(tracer->solids.items);
    ng_free(tracer->planes.items);
}

static inline bool is_level_floor(const ng_plane *plane)
{
    return plane->normal.z == 1 && plane->normal.x == 0 && plane->normal.y == 0;
}

static inline double skin_of(const ng_plane *plane)
{
    return is_level_floor(plane) ? 0 : SKIN;
}

/// Stops at a plane that the whole region is clear of.
static bool add_planes(void *context, const ng_plane *planes, size_t count)
{
    const gathering *g = context;
    ng_box_tracer *tracer = g->tracer;
    NG_RESERVE(tracer->planes, tracer->planes.count + count);
    for (size_t i = 0; i < count; i++) {
        ng_plane plane = planes[i];
        if (ng_plane_height(plane, g->middle) - ng_dot(ng_abs(plane.normal), g->half) > SKIN)
            return false;
        if (is_level_floor(&plane))
            plane.distance = ceil((plane.distance - TOUCHING / 2) * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
        tracer->planes.items[tracer->planes.count++] = plane;
    }
    return true;
}

static void add_convex(void *context, const ng_body *body, uint64_t rank)
{
    const gathering *g = context;
    ng_box_tracer *tracer = g->tracer;
    const size_t first = tracer->planes.count;
    if (ng_bounds_meet(ng_body_bounds(body), g->reach) &&
        ng_expand(body, &g->box, NG_FACES_OF_SIDES, add_planes, context) &&
        ng_expand(body, &g->box, NG_FACES_OF_EDGES, add_planes, context))
        NG_PUSH(tracer->solids, (ng_expanded_solid){first, tracer->planes.count, rank});
    else
        tracer->planes.count = first;
}

static void add_solid(void *context, const ng_body *body, uint64_t rank)
{
    ng_body_visit_convex(body, rank, ((const gathering *)context)->reach, add_convex, context);
}

static void add_edges_of_world(gathering *g)
{
    ng_box_tracer *tracer = g->tracer;
    for (int side = 0; side < 6; side++) {
        const ng_plane edge = {ng_scale(ng_unit_axis(side / 2), side % 2 == 0 ? 1 : -1), -FARTHEST_FEET};
        if (add_planes(g, &edge, 1))
            NG_PUSH(tracer->solids, (ng_expanded_solid){tracer->planes.count - 1, tracer->planes.count,
                                                        UINT64_MAX - (uint64_t)side});
    }
}

void ng_box_tracer_gather(ng_box_tracer *tracer, ng_bounds region)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_walker_box(ng_dv(0, 0, 0)));
    const ng_bounds reach =
        ng_bounds_grown(ng_bounds_union(ng_walker_box(region.low), ng_walker_box(region.high)), 2 * SKIN);
    gathering g = {tracer, {.hull = &box.hull}, reach, ng_bounds_centre(region), ng_bounds_half(region)};
    tracer->solids.count = tracer->planes.count = 0;
    tracer->collision->overlap(tracer->collision->world, reach, add_solid, &g);
    if (!ng_is_within(region.low, FARTHEST_FEET - 1) || !ng_is_within(region.high, FARTHEST_FEET - 1))
        add_edges_of_world(&g);
}

/// The plane by whose skin the move enters the solid, or NULL. `*entry` is negative from within that skin.
static const ng_plane *find_entry(const ng_box_tracer *tracer, const ng_expanded_solid *solid, ng_dvec feet,
                                  ng_dvec move, double *entry)
{
    const ng_plane *entered = NULL;
    ng_interval inside = {-HUGE_VAL, 1};
    for (size_t i = solid->first_plane; i < solid->end_plane; i++) {
        const ng_plane *plane = &tracer->planes.items[i];
        const double from = ng_plane_height(*plane, feet);
        const double rate = ng_dot(plane->normal, move);
        if (from < -TOUCHING) {
            inside.leave = rate > 0 ? ng_min(inside.leave, -from / rate) : inside.leave;
        } else if (from + rate >= ng_min(skin_of(plane), from) - ROUNDING_ERROR) {
            return NULL;
        } else if ((skin_of(plane) - from) / rate > inside.enter) {
            inside.enter = (skin_of(plane) - from) / rate;
            entered = plane;
        }
    }
    *entry = inside.enter;
    return inside.enter < inside.leave ? entered : NULL;
}

ng_box_hit ng_box_trace(const ng_box_tracer *tracer, ng_dvec feet, ng_dvec move)
{
    ng_box_hit hit = {.fraction = 1};
    uint64_t rank = 0;
    NG_EACH (const ng_expanded_solid, solid, tracer->solids) {
        double entry = 0;
        const ng_plane *plane = find_entry(tracer, solid, feet, move, &entry);
        if (plane != NULL && (entry < hit.fraction || (entry == hit.fraction && solid->rank < rank))) {
            hit = (ng_box_hit){entry, true, plane->normal};
            rank = solid->rank;
        }
    }
    hit.fraction = ng_max(hit.fraction, 0);
    return hit;
}

/// How far the feet are behind the nearest of its planes, or of their skins. It is negative outside.
static double depth_in(const ng_box_tracer *tracer, const ng_expanded_solid *solid, ng_dvec feet,
                       bool has_skin)
{
    double depth = HUGE_VAL;
    for (size_t i = solid->first_plane; i < solid->end_plane && depth > 0; i++) {
        const ng_plane *plane = &tracer->planes.items[i];
        depth = ng_min(depth, (has_skin ? skin_of(plane) : 0) - ng_plane_height(*plane, feet));
    }
    return depth;
}

const ng_expanded_solid *ng_box_lodged_in(const ng_box_tracer *tracer, ng_dvec feet)
{
    const ng_expanded_solid *deepest = NULL;
    double most = TOUCHING;
    NG_EACH (const ng_expanded_solid, solid, tracer->solids) {
        const double depth = depth_in(tracer, solid, feet, false);
        if (depth > most || (depth == most && deepest != NULL && solid->rank < deepest->rank)) {
            deepest = solid;
            most = depth;
        }
    }
    return deepest;
}

ng_dvec ng_box_clear_of(ng_plane plane, ng_dvec feet)
{
    return ng_along(feet, plane.normal, skin_of(&plane) - ng_plane_height(plane, feet));
}

/// TOUCHING if the box is in no skin.
static double depth_in_skins(const ng_box_tracer *tracer, ng_dvec feet)
{
    double most = TOUCHING;
    NG_EACH (const ng_expanded_solid, solid, tracer->solids)
        most = ng_max(most, depth_in(tracer, solid, feet, true));
    return most;
}

/// The step on the other side of `feet` from `nearest`, on each axis that has its bit set in `axes`.
static ng_dvec other_step(ng_dvec feet, ng_dvec nearest, int axes)
{
    for (int i = 0; i < 3; i++) {
        const double error = feet.axis[i] - nearest.axis[i];
        if ((axes >> i & 1) != 0 && fabs(error) > TOUCHING)
            nearest.axis[i] += copysign(1.0 / NG_STEPS_PER_UNIT, error);
    }
    return nearest;
}

bool ng_box_round(const ng_box_tracer *tracer, ng_dvec feet, ng_point *rounded)
{
    const ng_dvec nearest = ng_point_vector(ng_point_from(feet));
    double least = HUGE_VAL;
    for (int axes = 0; axes < 8 && least > TOUCHING; axes++) {
        const ng_dvec step = other_step(feet, nearest, axes);
        const double depth = depth_in_skins(tracer, step);
        if (depth < least && (depth <= TOUCHING || ng_box_lodged_in(tracer, step) == NULL)) {
            least = depth;
            *rounded = ng_point_from(step);
        }
    }
    return least < HUGE_VAL;
}

bool ng_box_has_solid_below(const ng_collision *collision, ng_dvec feet)
{
    const ng_dvec bottom = ng_dv(feet.x, feet.y, ng_min(feet.z, 1 - FARTHEST_FEET));
    ng_box_tracer tracer = {.collision = collision};
    ng_box_tracer_gather(&tracer, (ng_bounds){bottom, feet});
    const bool is_hit = ng_box_trace(&tracer, feet, ng_sub(bottom, feet)).is_hit;
    ng_box_tracer_free(&tracer);
    return is_hit;
}
