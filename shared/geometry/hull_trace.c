#include "shared/geometry/hull.h"

#include "shared/geometry/mesh.h"
#include "shared/geometry/pairs.h"

/// Gives what clipping by the two sides would, with less arithmetic.
static inline void clip_by_slab(ng_interval *inside, const ng_bounds *box, const ng_ray *ray, int axis)
{
    const double rate = ray->direction.axis[axis] + 0.0; // never -0
    const double crossings[] = {(box->low.axis[axis] - ray->origin.axis[axis]) / rate,
                                (box->high.axis[axis] - ray->origin.axis[axis]) / rate};
    inside->enter = ng_max(crossings[rate < 0], inside->enter);
    inside->leave = ng_min(crossings[!(rate < 0)], inside->leave);
}

static inline ng_interval clip_by_box(const ng_bounds *box, const ng_ray *ray)
{
    ng_interval inside = NG_WHOLE_RAY;
    clip_by_slab(&inside, box, ray, 0);
    clip_by_slab(&inside, box, ray, 1);
    clip_by_slab(&inside, box, ray, 2);
    return inside;
}

static inline ng_interval clip_by_sides(const ng_side *sides, size_t count, const ng_ray *ray)
{
    ng_interval_pair inside = ng_interval_pair_of(NG_WHOLE_RAY);
    for (size_t i = 0; 2 * i < count; i++) // from both ends, so that an odd one pairs with itself
        ng_interval_pair_clip(&inside, ray, ng_plane_pair_of(&sides[i].plane, &sides[count - 1 - i].plane));
    return ng_interval_pair_common(inside);
}

double ng_hull_trace(const ng_hull *hull, const ng_ray *ray)
{
    if (ng_hull_is_mesh(hull))
        return ng_mesh_trace(ng_hull_mesh(hull), ray).distance;
    const ng_interval inside =
        hull->is_box ? clip_by_box(&hull->bounds, ray) : clip_by_sides(hull->sides, hull->side_count, ray);
    return ng_interval_is_ahead(inside) ? inside.enter : HUGE_VAL;
}
