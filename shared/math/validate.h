// Checks of numbers that come from the library's callers.
#pragma once

#include "shared/math/dvec.h"

/// Replaces 0 by 1. False if it is out of range, or not finite.
bool ng_unit_resolve(double *unit);

bool ng_is_zeroed(const void *bytes, size_t size);

/// Normalises it, but leaves the bits of one that has unit length already. False if it is zero, or not
/// finite.
bool ng_direction_resolve(ng_dvec *direction);

/// Whether it is a rotation, to a float's precision.
bool ng_basis_is_valid(const ng_basis *basis);
