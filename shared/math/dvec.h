// Double-precision vectors for world geometry. cglm has only floats, which are 1/256 unit apart at
// the edge of the world: too coarse to tell touching from lodged.
#pragma once

#include "shared/base/exact_float.h"

#include <math.h>
#include <netgizmo/netgizmo.h>
#include <stdint.h>

// fmin and fmax treat signed zeros differently on different CPUs.
static inline double ng_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double ng_max(double a, double b)
{
    return a > b ? a : b;
}

/// NaN becomes `low`.
static inline double ng_clamp(double value, double low, double high)
{
    return ng_min(ng_max(value, low), high);
}

/// The same bits as round(), which on x86-64 is a call full of branches that nothing can predict.
static inline double ng_nearest_whole(double value)
{
    const double just_under_half = 0.49999999999999994;
    return fabs(value) < 0x1p52 ? copysign((double)(int64_t)(fabs(value) + just_under_half), value) : value;
}

/// On every axis; false for NaN.
static inline bool ng_is_within(ng_dvec a, double limit)
{
    return fabs(a.x) <= limit && fabs(a.y) <= limit && fabs(a.z) <= limit;
}

static inline ng_dvec ng_unit_axis(int axis)
{
    return ng_dv(axis == 0, axis == 1, axis == 2);
}

static inline ng_dvec ng_add(ng_dvec a, ng_dvec b)
{
    return ng_dv(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline ng_dvec ng_sub(ng_dvec a, ng_dvec b)
{
    return ng_dv(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline ng_dvec ng_scale(ng_dvec a, double factor)
{
    return ng_dv(a.x * factor, a.y * factor, a.z * factor);
}

static inline ng_dvec ng_stretch(ng_dvec a, ng_dvec factors)
{
    return ng_dv(a.x * factors.x, a.y * factors.y, a.z * factors.z);
}

static inline ng_dvec ng_unstretch(ng_dvec a, ng_dvec factors)
{
    return ng_dv(a.x / factors.x, a.y / factors.y, a.z / factors.z);
}

static inline ng_dvec ng_abs(ng_dvec a)
{
    return ng_dv(fabs(a.x), fabs(a.y), fabs(a.z));
}

/// The axis on which `a` is longest; the last of them, in a tie.
static inline int ng_major_axis(ng_dvec a)
{
    return fabs(a.z) >= ng_max(fabs(a.x), fabs(a.y)) ? 2 : fabs(a.y) >= fabs(a.x);
}

/// `start` plus `distance` times `direction`.
static inline ng_dvec ng_along(ng_dvec start, ng_dvec direction, double distance)
{
    return ng_add(start, ng_scale(direction, distance));
}

static inline ng_dvec ng_lerp(ng_dvec from, ng_dvec to, double fraction)
{
    return ng_along(from, ng_sub(to, from), fraction);
}

static inline ng_dvec ng_whole_units(ng_dvec v)
{
    return ng_dv(ng_nearest_whole(v.x), ng_nearest_whole(v.y), ng_nearest_whole(v.z));
}

static inline double ng_dot(ng_dvec a, ng_dvec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ng_dvec ng_cross(ng_dvec a, ng_dvec b)
{
    return ng_dv(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double ng_length(ng_dvec a)
{
    return sqrt(ng_dot(a, a));
}

static inline double ng_distance(ng_dvec a, ng_dvec b)
{
    return ng_length(ng_sub(a, b));
}

/// Zero stays zero. Dividing, where multiplying would be quicker, keeps axes exact.
static inline ng_dvec ng_normalize(ng_dvec a)
{
    const double length = ng_length(a);
    return length > 0 ? ng_dv(a.x / length, a.y / length, a.z / length) : a;
}

static inline ng_basis ng_basis_identity(void)
{
    return (ng_basis){{ng_unit_axis(0), ng_unit_axis(1), ng_unit_axis(2)}};
}

static inline ng_dvec ng_to_world(const ng_basis *basis, ng_dvec local)
{
    const ng_dvec x = ng_scale(basis->axis[0], local.x);
    return ng_along(ng_along(x, basis->axis[1], local.y), basis->axis[2], local.z);
}

static inline ng_dvec ng_to_local(const ng_basis *basis, ng_dvec world)
{
    return ng_dv(ng_dot(basis->axis[0], world), ng_dot(basis->axis[1], world), ng_dot(basis->axis[2], world));
}

/// Some rotation that turns +Z onto the unit vector `top`; none for +Z itself.
static inline ng_basis ng_basis_round(ng_dvec top)
{
    const ng_dvec aside = ng_unit_axis(fabs(top.x) < 0.7 ? 0 : 1);
    const ng_dvec first = ng_normalize(ng_along(aside, top, -ng_dot(aside, top)));
    return (ng_basis){{first, ng_cross(top, first), top}};
}
