#include "shared/placer/query.h"

#include "shared/geometry/scenery.h"
#include "shared/math/problem.h"
#include "shared/math/quant.h"
#include "shared/placer/align.h"
#include "shared/placer/checked_collision.h"
#include "shared/placer/placer.h"

// In map units.
#define DEFAULT_REACH 256
#define FARTHEST_COORDINATE 1e7

#define RULE_LENGTH "must be from 0 to 10,000,000 map units"

#define MOST_HULLS 4096

/// The cosine of a sixth of a degree.
#define PARALLEL_COSINE 0.999996

static ng_problem check_shape(const ng_place_query *query)
{
    if (query->hulls == NULL)
        return ng_missing("query.hulls");
    if (query->hull_count == 0 || query->hull_count > MOST_HULLS)
        return (ng_problem){query->hull_count == 0 ? NG_ERROR_MISSING : NG_ERROR_RANGE, "query.hull_count",
                            "must be from 1 to 4,096", 0};
    for (size_t i = 0; i < query->hull_count; i++) {
        if (query->hulls[i] == NULL)
            return ng_problem_at(ng_missing("query.hulls[]"), i);
        if (ng_hull_is_mesh(query->hulls[i]))
            return ng_problem_at(ng_out_of_range("query.hulls[]", "must be convex, and not a mesh"), i);
    }
    if (!ng_body_is_valid(&(ng_body){query->hulls[0], .growth = query->growth}))
        return ng_out_of_range("query.growth", NG_RULE_GROWTH);
    return NG_NO_PROBLEM;
}

static bool resolve_length(double *length, double by_default, double unit)
{
    *length = *length == 0 ? by_default * unit : *length;
    return *length >= 0 && *length <= FARTHEST_COORDINATE * unit;
}

static ng_problem resolve_aim(ng_place_query *query)
{
    if (!ng_unit_resolve(&query->unit))
        return ng_out_of_range("query.unit", NG_RULE_UNIT);
    if (!ng_is_within(query->ray.origin, FARTHEST_COORDINATE * query->unit))
        return ng_out_of_range("query.ray.origin", "must be within 10,000,000 map units of the origin");
    if (!ng_direction_resolve(&query->ray.direction))
        return ng_out_of_range("query.ray.direction", NG_RULE_DIRECTION);
    if (!resolve_length(&query->reach, DEFAULT_REACH, query->unit))
        return ng_out_of_range("query.reach", RULE_LENGTH);
    if (!resolve_length(&query->drop, DEFAULT_REACH, query->unit))
        return ng_out_of_range("query.drop", RULE_LENGTH);
    if (!resolve_length(&query->grid, 0, query->unit))
        return ng_out_of_range("query.grid", RULE_LENGTH);
    return NG_NO_PROBLEM;
}

static ng_problem resolve_turn(ng_place_query *query)
{
    if (ng_is_within(query->up, 0))
        query->up = ng_unit_axis(2);
    if (!ng_direction_resolve(&query->up))
        return ng_out_of_range("query.up", NG_RULE_FINITE);
    if (ng_is_zeroed(&query->basis, sizeof(query->basis)))
        query->basis = ng_basis_identity();
    if (!ng_basis_is_valid(&query->basis))
        return ng_out_of_range("query.basis", NG_RULE_BASIS);
    const ng_dvec top = ng_to_local(&query->basis, query->up);
    if (ng_is_within(top, PARALLEL_COSINE))
        return ng_out_of_range("query.basis", "must lay one of the shape's axes along query.up");
    if (query->front == 0)
        query->front = ng_major_axis(top) == 0 ? 2 : 1;
    if (query->front < -3 || query->front > 3 || abs(query->front) - 1 == ng_major_axis(top))
        return ng_out_of_range("query.front", "must be from -3 to 3, and not the axis that is up");
    return NG_NO_PROBLEM;
}

static ng_problem resolve_query(ng_place_query *query)
{
    if ((query->flags & ~(NG_PLACE_TILT | NG_PLACE_MOUNT)) != 0)
        return ng_out_of_range("query.flags", "must have only NG_PLACE_ bits");
    if (!ng_is_zeroed(query->reserved, sizeof(query->reserved)))
        return ng_out_of_range("query.reserved", NG_RULE_ZERO);
    const ng_problem problem = ng_first_problem(check_shape(query), resolve_aim(query));
    return ng_is_problem(problem) ? problem : resolve_turn(query);
}

static ng_placement place_turned(const void *context, ng_rotation rotation, const ng_dvec *normal)
{
    const ng_checked_collision *checked = context;
    const ng_collision collision = ng_collision_checked(checked);
    ng_place_query query = *checked->query;
    if (normal != NULL) {
        query.basis = ng_rotation_basis(rotation);
        query.up = ng_axis_nearest(&query.basis, *normal);
    }
    return ng_place_checked(&collision, &query, checked->rules);
}

static ng_placement place_resolved(const ng_checked_collision *checked)
{
    const ng_place_query *query = checked->query;
    const ng_collision collision = ng_collision_checked(checked);
    const ng_basis unturned = ng_basis_identity();
    const ng_turning turning = {
        .collision = &collision,
        .rules = checked->rules,
        .ray = query->ray,
        .reach = query->reach,
        .flags = query->flags,
        .up = query->up,
        .upright = ng_basis_rotation(&query->basis),
        .top = ng_axis_nearest(&unturned, ng_to_local(&query->basis, query->up)),
        .front = ng_scale(ng_unit_axis(abs(query->front) - 1), query->front < 0 ? -1 : 1),
        .half_size = ng_bounds_half(ng_shape_bounds(query)),
        .place = place_turned,
        .context = checked,
    };
    return ng_place_aligned(&turning);
}

ng_problem ng_place_by_rules(const ng_collision *collision, const ng_place_query *query,
                             const ng_place_rules *rules, ng_placement *placement)
{
    if (collision == NULL || collision->overlap == NULL)
        return ng_missing(collision == NULL ? "collision" : "collision.overlap");
    if (query == NULL || placement == NULL)
        return ng_missing(query == NULL ? "query" : "placement");
    if (!ng_is_zeroed(collision->reserved, sizeof(collision->reserved)))
        return ng_out_of_range("collision.reserved", NG_RULE_ZERO);
    ng_place_query resolved = *query;
    ng_problem problem = resolve_query(&resolved);
    if (ng_is_problem(problem))
        return problem;
    if (query->scratch == NULL)
        resolved.scratch = ng_scenery_take_scratch(collision);
    const ng_placement found = place_resolved(&(ng_checked_collision){collision, &resolved, rules, &problem});
    if (resolved.scratch != query->scratch)
        ng_scenery_return_scratch(collision);
    if (!ng_is_problem(problem))
        *placement = found;
    return problem;
}
