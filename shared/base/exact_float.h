// Makes the rest of a translation unit round each operation as IEEE 754 says, whatever flags a host's build
// gives the compiler, or stops the compilation. Every deterministic source includes it before its first
// function, directly or not, which tools/layers checks. ng_self_test() catches what a compiler does not let
// on.
#pragma once

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "netgizmo needs exact arithmetic: compile its sources with -fno-fast-math after your other flags"
#endif

// 16 is as 0 for floats and doubles, and is what gcc says for a CPU that has half precision too.
#if (FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16) || (defined(__i386__) && !defined(__SSE2_MATH__))
#error "netgizmo needs exact arithmetic, which x87 has not: compile its sources with -msse2 -mfpmath=sse"
#endif

#ifndef __cplusplus
_Static_assert(sizeof(0.1) == sizeof(double),
               "netgizmo needs exact arithmetic: drop -fsingle-precision-constant");
#endif

#if defined(__clang__)

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas" // on the targets that lack some of these
// No macro tells of -funsafe-math-optimizations or its parts.
#pragma float_control(precise, on)
#pragma clang fp reassociate(off) contract(off)
// Under -ffp-contract=fast the code generator fuses whatever the pragmas say, except operations that may
// trap. Those are optimised less, so they are only for a CPU that can fuse.
#if defined(__FMA__) || defined(__FMA4__) || !(defined(__SSE2__) || defined(__wasm__))
#pragma clang fp exceptions(maytrap)
#endif
#pragma clang diagnostic pop

#elif defined(__GNUC__)

// The vectoriser fuses even with contraction off.
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")

#else

#pragma STDC FP_CONTRACT OFF

#endif

// An unoptimised build calls MinGW's own sqrt(), which uses x87 and so rounds twice.
#if defined(__MINGW32__) && defined(__SSE2__) && !defined(__cplusplus)
#include <emmintrin.h>
#include <math.h>

static inline double ng_exact_sqrt(double value)
{
    const __m128d both = _mm_set1_pd(value);
    return _mm_cvtsd_f64(_mm_sqrt_sd(both, both));
}

#define sqrt ng_exact_sqrt
#endif
