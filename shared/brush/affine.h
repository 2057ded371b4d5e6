// A move, turn, scaling or mirroring, in full precision.
#pragma once

#include "shared/math/dvec.h"

/// Takes `from` to `to`, and the world's axes to those of `linear`.
typedef struct ng_affine {
    ng_basis linear;
    ng_dvec from, to;
} ng_affine;

static inline ng_affine ng_affine_move(ng_dvec shift)
{
    return (ng_affine){ng_basis_identity(), .to = shift};
}

/// Round the unit vector `axis`, by the right-hand rule. Exact for quarter turns round an axis of the world.
ng_affine ng_affine_turn(ng_dvec pivot, ng_dvec axis, double degrees);

/// Along the unit vector `axis` alone. A factor of -1 mirrors.
ng_affine ng_affine_stretch(ng_dvec pivot, ng_dvec axis, double factor);
ng_affine ng_affine_scale(ng_dvec pivot, double factor);

bool ng_affine_only_moves(const ng_affine *affine);

static inline ng_dvec ng_affine_point(const ng_affine *affine, ng_dvec point)
{
    return ng_add(affine->to, ng_to_world(&affine->linear, ng_sub(point, affine->from)));
}

/// Negative if the axes are mirrored.
static inline double ng_basis_volume(const ng_basis *axes)
{
    return ng_dot(axes->axis[0], ng_cross(axes->axis[1], axes->axis[2]));
}

/// The vector whose dot product with each of `axes` is that component of `local`; zero if they are flat.
ng_dvec ng_gradient_in_world(const ng_basis *axes, ng_dvec local);
