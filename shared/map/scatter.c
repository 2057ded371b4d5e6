#include "shared/map/scatter.h"

#define EMPTY_MAP_HALF 1024

ng_scatter ng_scatter_begin(const ng_level *level)
{
    ng_bounds bounds = ng_level_bounds(level);
    if (level->brushes.count == 0)
        bounds = ng_bounds_around(ng_dv(0, 0, 0), ng_dv(EMPTY_MAP_HALF, EMPTY_MAP_HALF, EMPTY_MAP_HALF));
    return (ng_scatter){level, bounds, {.seed = 1}};
}

/// Every catalogue has the crate, so the search ends.
static int32_t choose_kind(ng_scatter *scatter)
{
    for (;;) {
        const size_t kind = ng_random_bits(&scatter->random) % scatter->level->kinds.count;
        if (!ng_kind_is_entity(&scatter->level->kinds.items[kind]))
            return (int32_t)kind;
    }
}

ng_prop ng_scatter_next(ng_scatter *scatter)
{
    ng_dvec position;
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            ng_random_range(&scatter->random, scatter->bounds.low.axis[i], scatter->bounds.high.axis[i]);
    const ng_view heading = ng_view_from(ng_random_range(&scatter->random, 0, 360), 0);
    return (ng_prop){.kind = choose_kind(scatter),
                     .pose = {ng_point_from(position), .rotation = ng_view_rotation(heading)}};
}
