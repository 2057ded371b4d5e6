// Places to look from, in any map.
#pragma once

#include "shared/sim/world/level.h"

typedef struct ng_bench_view {
    const char *name;
    ng_point eye;
    ng_view view;
} ng_bench_view;

ng_bench_view ng_bench_view_start(const ng_level *level);

/// The longest level line of sight that it finds from a spot with a floor and a ceiling.
ng_bench_view ng_bench_view_long(const ng_level *level);

/// From far enough above one corner to have all of the map in view.
ng_bench_view ng_bench_view_outside(const ng_level *level);
