#include "shared/brush/affine.h"

#include "shared/math/trig.h"

ng_affine ng_affine_turn(ng_dvec pivot, ng_dvec axis, double degrees)
{
    const ng_sincos turn = ng_sincos_degrees(degrees);
    ng_affine affine = {.from = pivot, .to = pivot};
    for (int i = 0; i < 3; i++) {
        const ng_dvec along = ng_scale(axis, axis.axis[i]);
        const ng_dvec across = ng_sub(ng_unit_axis(i), along);
        affine.linear.axis[i] = ng_along(ng_along(along, across, turn.cos), ng_cross(axis, across), turn.sin);
    }
    return affine;
}

ng_affine ng_affine_stretch(ng_dvec pivot, ng_dvec axis, double factor)
{
    ng_affine affine = {.from = pivot, .to = pivot};
    for (int i = 0; i < 3; i++)
        affine.linear.axis[i] = ng_along(ng_unit_axis(i), axis, (factor - 1) * axis.axis[i]);
    return affine;
}

ng_affine ng_affine_scale(ng_dvec pivot, double factor)
{
    return (ng_affine){{{ng_dv(factor, 0, 0), ng_dv(0, factor, 0), ng_dv(0, 0, factor)}}, pivot, pivot};
}

bool ng_affine_only_moves(const ng_affine *affine)
{
    for (int i = 0; i < 3; i++)
        if (!ng_is_within(ng_sub(affine->linear.axis[i], ng_unit_axis(i)), 0))
            return false;
    return true;
}

ng_dvec ng_gradient_in_world(const ng_basis *axes, ng_dvec local)
{
    const ng_dvec *axis = axes->axis;
    const double volume = ng_basis_volume(axes);
    ng_dvec gradient = ng_dv(0, 0, 0);
    for (int i = 0; i < 3 && volume != 0; i++)
        gradient = ng_along(gradient, ng_cross(axis[(i + 1) % 3], axis[(i + 2) % 3]), local.axis[i] / volume);
    return gradient;
}
