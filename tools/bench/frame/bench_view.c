#include "tools/bench/frame/bench_view.h"

#include "shared/map/scatter.h"

#define SPOTS_TRIED 20000
#define HIGHEST_EYE 128.0
#define NO_END (4.0 * NG_WORLD_LIMIT)

ng_bench_view ng_bench_view_start(const ng_level *level)
{
    return (ng_bench_view){"the start", level->start_eye, level->start_view};
}

/// 0 if nothing ends it.
static double clear_length(const ng_level *level, ng_dvec eye, ng_dvec direction, double longest)
{
    const double length = ng_level_trace(level, (ng_ray){eye, direction}, longest, false);
    return length < longest ? length : 0;
}

ng_bench_view ng_bench_view_long(const ng_level *level)
{
    ng_bench_view best = {"a long view", level->start_eye, level->start_view};
    double longest = 0;
    ng_scatter scatter = ng_scatter_begin(level);
    scatter.random.seed++; // or each spot would be inside a prop
    for (int i = 0; i < SPOTS_TRIED; i++) {
        const ng_pose spot = ng_scatter_next(&scatter).pose;
        const ng_dvec eye = ng_point_vector(spot.position);
        const ng_dvec ahead = ng_rotation_basis(spot.rotation).axis[0];
        const double length = clear_length(level, eye, ahead, NO_END);
        if (length > longest && clear_length(level, eye, ng_dv(0, 0, -1), HIGHEST_EYE) > 0 &&
            clear_length(level, eye, ng_dv(0, 0, 1), NO_END) > 0) {
            best = (ng_bench_view){best.name, spot.position, ng_view_towards(ahead)};
            longest = length;
        }
    }
    return best;
}

ng_bench_view ng_bench_view_outside(const ng_level *level)
{
    const ng_bounds bounds = ng_scatter_begin(level).bounds;
    const ng_view view = ng_view_from(45, -35);
    const double distance = 2 * ng_length(ng_bounds_half(bounds)); // where a ball round it fills 60 degrees
    const ng_dvec eye = ng_along(ng_bounds_centre(bounds), ng_view_basis(view).axis[0], -distance);
    return (ng_bench_view){"outside", ng_point_from(eye), view};
}
