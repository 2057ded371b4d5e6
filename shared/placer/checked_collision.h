// Inside the placer: a host's collision, with its answers checked and the query's ignored bodies left out.
#pragma once

#include "shared/placer/rules.h"

typedef struct ng_checked_collision {
    const ng_collision *host;
    const ng_place_query *query; // with its defaults filled in
    const ng_place_rules *rules;
    ng_problem *problem; // set by a bad answer
} ng_checked_collision;

/// It borrows `checked`.
ng_collision ng_collision_checked(const ng_checked_collision *checked);
