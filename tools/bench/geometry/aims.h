// Eyes in open air near the corners of brushes, looking at those corners, where placers go wrong.
#pragma once

#include "shared/base/hash.h"
#include "shared/sim/world/level.h"

#define NG_BENCH_REACH 256.0

typedef struct ng_bench_aim {
    ng_ray ray;
    ng_dvec half; // of a box to place
    ng_basis basis;
} ng_bench_aim;

typedef NG_ARRAY(ng_bench_aim) ng_bench_aims;

/// With one of a few boxes, and one of a few headings.
ng_bench_aim ng_bench_aim_along(ng_ray ray, ng_random *random);

/// The same for the same level. There are fewer than `count` if it has hardly anywhere to stand.
ng_bench_aims ng_bench_aims_make(const ng_level *level, size_t count);

ng_placement ng_bench_aim_place(const ng_bench_aim *aim, const ng_collision *collision,
                                const ng_hull *const *hulls, size_t hull_count);

/// Whether a box is more than `touching` deep in a solid brush.
bool ng_box_is_lodged(const ng_level *level, ng_dvec centre, ng_dvec half, const ng_basis *basis,
                      double touching);
