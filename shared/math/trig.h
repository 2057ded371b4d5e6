// Trigonometry from IEEE's basic operations alone, because libm's differs between machines.
#pragma once

#include "shared/base/exact_float.h"

#define NG_RADIANS_PER_DEGREE 0.017453292519943295

typedef struct ng_sincos {
    double sin, cos;
} ng_sincos;

/// Exact at multiples of 90 degrees, and within 1e-14 elsewhere. `degrees` must be finite.
ng_sincos ng_sincos_degrees(double degrees);

/// In [-180, 180], within 1e-12; 0 at the origin.
double ng_atan2_degrees(double y, double x);
