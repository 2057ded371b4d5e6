// The one way to include cglm's functions. Its SIMD paths round differently on each CPU and it has no switch
// for them, so the compiler's feature macros are hidden while it is read.
//
// Code that both sides run must also avoid what calls libm's trigonometry: glm_quatv,
// glm_vec3_rotate, the *_angle functions and slerp. trig.h has the replacements.
#pragma once

#include "shared/math/glm_types.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__SSE3__")
#pragma push_macro("__SSE4_1__")
#pragma push_macro("__SSE4_2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#pragma push_macro("__ARM_NEON_FP")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__ARM_NEON_FP")

#ifdef CGLM_SIMD
#error "cglm chose a SIMD path, whose results differ between machines"
#endif
