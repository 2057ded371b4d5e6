// A game's own lengths and axes, against the simulation's map units with Z up. The axes are only swapped and
// reversed, so that is exact. An object's own axes are swapped in the same way as the world's.
#pragma once

#include "shared/math/dvec.h"

typedef struct ng_host_space {
    double unit;
    ng_basis axes; // the simulation's, in the host's
} ng_host_space;

/// `up` must lie along an axis.
static inline ng_host_space ng_host_space_make(double unit, ng_dvec up)
{
    const int axis = ng_major_axis(up);
    const double sign = up.axis[axis] < 0 ? -1 : 1;
    return (ng_host_space){unit,
                           {{ng_unit_axis((axis + 1) % 3), ng_scale(ng_unit_axis((axis + 2) % 3), sign),
                             ng_scale(ng_unit_axis(axis), sign)}}};
}

/// The host's axis that one of the simulation's lies along.
static inline int ng_host_axis(const ng_host_space *space, int axis)
{
    return ng_major_axis(space->axes.axis[axis]);
}

static inline ng_dvec ng_direction_from_host(const ng_host_space *space, ng_dvec direction)
{
    return ng_to_local(&space->axes, direction);
}

/// Adding zero turns a minus zero, which the host would print, into a plain one.
static inline ng_dvec ng_direction_to_host(const ng_host_space *space, ng_dvec direction)
{
    return ng_add(ng_to_world(&space->axes, direction), ng_dv(0, 0, 0));
}

static inline ng_dvec ng_position_from_host(const ng_host_space *space, ng_dvec position)
{
    return ng_unstretch(ng_direction_from_host(space, position),
                        ng_dv(space->unit, space->unit, space->unit));
}

static inline ng_dvec ng_position_to_host(const ng_host_space *space, ng_dvec position)
{
    return ng_scale(ng_direction_to_host(space, position), space->unit);
}
