#include "shared/math/validate.h"

#include <string.h>

#define LEAST_UNIT 1e-6
#define LARGEST_UNIT 1e6

/// For a host that works in floats.
#define BASIS_ROUNDING 1e-4

bool ng_unit_resolve(double *unit)
{
    *unit = *unit == 0 ? 1 : *unit;
    return *unit >= LEAST_UNIT && *unit <= LARGEST_UNIT;
}

bool ng_is_zeroed(const void *bytes, size_t size)
{
    const uint8_t *first = bytes;
    return size == 0 || (*first == 0 && memcmp(first, first + 1, size - 1) == 0);
}

bool ng_direction_resolve(ng_dvec *direction)
{
    const double squared = ng_dot(*direction, *direction);
    if (!(squared > 1e-200 && squared < 1e200))
        return false;
    if (fabs(squared - 1) > 1e-9)
        *direction = ng_normalize(*direction);
    return true;
}

bool ng_basis_is_valid(const ng_basis *basis)
{
    const ng_dvec *axes = basis->axis;
    return fabs(ng_dot(axes[0], axes[0]) - 1) < BASIS_ROUNDING &&
           fabs(ng_dot(axes[1], axes[1]) - 1) < BASIS_ROUNDING &&
           fabs(ng_dot(axes[0], axes[1])) < BASIS_ROUNDING &&
           ng_is_within(ng_sub(ng_cross(axes[0], axes[1]), axes[2]), BASIS_ROUNDING);
}
