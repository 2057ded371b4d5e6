#include "shared/placer/align.h"

#include "shared/math/quant.h"
#include "shared/math/trig.h"
#include "shared/placer/surface.h"

/// The cosine of about a degree.
#define SAME_SURFACE_COSINE 0.9998

/// `rotation`, leaned the shortest way until what was along `up` is along `top`.
static ng_rotation leaning(ng_rotation rotation, ng_dvec up, ng_dvec top)
{
    const ng_dvec axis = ng_cross(up, top);
    const double degrees = ng_atan2_degrees(ng_length(axis), ng_dot(up, top));
    return ng_rotation_turn(rotation, ng_narrow(ng_normalize(axis)),
                            ng_round(degrees * NG_STEPS_PER_DEGREE, NG_FULL_TURN));
}

/// The shape's front is along the normal, and its top as nearly up as that allows.
static ng_rotation with_back_to_wall(const ng_turning *turning, ng_dvec normal)
{
    const ng_basis world = ng_basis_round(turning->up);
    const ng_rotation view = ng_view_rotation(ng_view_towards(ng_to_local(&world, normal)));
    if (turning->up.z == 1 && turning->top.z == 1 &&
        turning->front.x == 1) // as a view has them; requantising could change bits
        return view;
    const ng_basis own = {{turning->front, ng_cross(turning->top, turning->front), turning->top}};
    const ng_basis facing = ng_rotation_basis(view);
    ng_basis turned;
    for (int i = 0; i < 3; i++)
        turned.axis[i] = ng_to_world(&world, ng_to_world(&facing, ng_to_local(&own, ng_unit_axis(i))));
    return ng_basis_rotation(&turned);
}

/// False if the flags leave the shape upright on this surface.
static bool turn_to_surface(const ng_turning *turning, ng_dvec normal, ng_rotation *rotation)
{
    const double level = ng_dot(normal, turning->up);
    if (level >= NG_FLOOR_NORMAL) {
        *rotation = leaning(turning->upright, turning->up, normal);
        return (turning->flags & NG_PLACE_TILT) != 0 && level < 1;
    }
    *rotation = level <= -NG_FLOOR_NORMAL ? leaning(turning->upright, turning->up, ng_scale(normal, -1))
                                          : with_back_to_wall(turning, normal);
    return (turning->flags & NG_PLACE_MOUNT) != 0;
}

static double median_of(ng_dvec v)
{
    return ng_max(ng_min(v.x, v.y), ng_min(ng_max(v.x, v.y), v.z));
}

static bool rests_on_surface(const ng_placement *placement, const ng_surface *surface)
{
    return placement->verdict == NG_PLACED &&
           (ng_dot(placement->normal, surface->normal) > SAME_SURFACE_COSINE ||
            (surface->is_curved && placement->support == surface->rank));
}

ng_placement ng_place_aligned(const ng_turning *turning)
{
    const ng_footprint footprint = {turning->up, median_of(turning->half_size)};
    ng_surface surface;
    ng_rotation rotation;
    if (turning->flags != 0 &&
        ng_surface_find(turning->collision, turning->rules, turning->ray, turning->reach, footprint,
                        &surface) &&
        turn_to_surface(turning, surface.normal, &rotation)) {
        ng_placement turned = turning->place(turning->context, rotation, &surface.normal);
        turned.rotation = rotation;
        if (rests_on_surface(&turned, &surface))
            return turned;
    }
    ng_placement upright = turning->place(turning->context, turning->upright, NULL);
    upright.rotation = turning->upright;
    return upright;
}

ng_dvec ng_axis_nearest(const ng_basis *basis, ng_dvec normal)
{
    const ng_dvec local = ng_to_local(basis, normal);
    const int axis = ng_major_axis(local);
    return ng_scale(basis->axis[axis], local.axis[axis] < 0 ? -1 : 1);
}
