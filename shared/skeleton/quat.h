// Unit quaternions in double precision, so that a long chain of bones gathers no error. Only IEEE's basic
// operations are used.
#pragma once

#include "shared/brush/affine.h"
#include "shared/math/quant.h"

#define NG_QUAT_IDENTITY ((ng_quat){0, 0, 0, 1})

static inline ng_dvec ng_quat_imaginary(ng_quat q)
{
    return ng_dv(q.x, q.y, q.z);
}

static inline ng_quat ng_quat_inverse(ng_quat q)
{
    return (ng_quat){-q.x, -q.y, -q.z, q.w};
}

/// All zero gives no rotation.
ng_quat ng_quat_unit(ng_dvec imaginary, double real);

/// `inner`, then `outer`.
ng_quat ng_quat_times(ng_quat outer, ng_quat inner);
ng_dvec ng_quat_turn(ng_quat q, ng_dvec vector);
ng_basis ng_quat_basis(ng_quat q);

/// Round the unit vector `axis`, by the right-hand rule.
ng_quat ng_quat_round(ng_dvec axis, double degrees);

/// Makes the axes square to each other and of unit length. The one numbered `kept` keeps its direction.
ng_basis ng_basis_squared(const ng_basis *axes, int kept);

/// How the axes turn the axis of a rotation, whatever their lengths. Mirrored ones are reversed for that.
ng_quat ng_quat_from_axes(const ng_basis *axes);

ng_quat ng_quat_from_rotation(ng_rotation rotation);
ng_rotation ng_quat_to_rotation(ng_quat q);
