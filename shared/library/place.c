// The placer's public calls.
#include "shared/geometry/bvh.h"
#include "shared/geometry/scenery.h"
#include "shared/placer/query.h"

ng_result ng_scenery_create(const ng_body *bodies, size_t count, ng_scenery **scenery)
{
    if ((bodies == NULL && count > 0) || scenery == NULL)
        return NG_ERROR_MISSING;
    if (count >= NG_BVH_LEAF)
        return NG_ERROR_RANGE;
    for (size_t i = 0; i < count; i++)
        if (!ng_body_is_valid(&bodies[i]))
            return bodies[i].hull == NULL ? NG_ERROR_MISSING : NG_ERROR_RANGE;
    *scenery = ng_scenery_build(bodies, count);
    return NG_OK;
}

ng_result ng_place(const ng_collision *collision, const ng_place_query *query, ng_placement *placement)
{
    return ng_place_by_rules(collision, query, &(ng_place_rules){0}, placement);
}
