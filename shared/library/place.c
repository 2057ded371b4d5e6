// The placer's public calls.
#include "shared/geometry/bvh.h"
#include "shared/geometry/scenery.h"
#include "shared/math/problem.h"
#include "shared/placer/query.h"

ng_problem ng_check_bodies(const ng_body *bodies, size_t count)
{
    if (bodies == NULL && count > 0)
        return ng_missing("bodies");
    if (count >= NG_BVH_LEAF)
        return ng_out_of_range("count", "must be less than 2,147,483,648");
    for (size_t i = 0; i < count; i++)
        if (!ng_body_is_valid(&bodies[i]))
            return ng_problem_at(ng_body_problem(&bodies[i]), i);
    return NG_NO_PROBLEM;
}

ng_result ng_scenery_create(const ng_body *bodies, size_t count, ng_scenery **scenery)
{
    const ng_result result = scenery != NULL ? ng_check_bodies(bodies, count).result : NG_ERROR_MISSING;
    if (result == NG_OK)
        *scenery = ng_scenery_build(bodies, count);
    return result;
}

ng_problem ng_check_place(const ng_collision *collision, const ng_place_query *query)
{
    ng_placement unused;
    return ng_place_by_rules(collision, query, &(ng_place_rules){0}, &unused);
}

ng_result ng_place(const ng_collision *collision, const ng_place_query *query, ng_placement *placement)
{
    return ng_place_by_rules(collision, query, &(ng_place_rules){0}, placement).result;
}
