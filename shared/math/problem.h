// Naming the argument that a public call refuses. A call's checks are one function that gives an ng_problem:
// the call returns its `result`, and a public function named ng_check returns all of it.
#pragma once

#include "shared/base/exact_float.h"

#include <netgizmo/netgizmo.h>

#define NG_NO_PROBLEM ((ng_problem){.result = NG_OK})

// Rules that many arguments share.
#define NG_RULE_UNIT "must be 0, or from 0.000001 to 1,000,000"
#define NG_RULE_ZERO "must be zero"
#define NG_RULE_FINITE "must be finite"
#define NG_RULE_NOT_NEGATIVE "must be finite, and not negative"
#define NG_RULE_DIRECTION "must be finite, and not zero"
#define NG_RULE_NEAR_ORIGIN "must be within a million of the origin"
#define NG_RULE_GROWTH "must be more than -1, and less than 1e12"
#define NG_RULE_BASIS "must be a rotation: three unit axes, square and right-handed"
#define NG_RULE_IN_WORLD "must be within 65,536 map units of the origin"

/// `argument` is spelt as in the header, as in "desc.handles[].kind". Every text must be static.
static inline ng_problem ng_missing(const char *argument)
{
    return (ng_problem){NG_ERROR_MISSING, argument, "must not be NULL", 0};
}

static inline ng_problem ng_out_of_range(const char *argument, const char *rule)
{
    return (ng_problem){NG_ERROR_RANGE, argument, rule, 0};
}

static inline bool ng_is_problem(ng_problem problem)
{
    return problem.result != NG_OK;
}

/// The same problem, of one item of an array.
static inline ng_problem ng_problem_at(ng_problem problem, size_t index)
{
    problem.index = ng_is_problem(problem) ? index : 0;
    return problem;
}

static inline ng_problem ng_first_problem(ng_problem first, ng_problem second)
{
    return ng_is_problem(first) ? first : second;
}
