#include "tools/bench/geometry/aims.h"

#include "shared/base/hash.h"
#include "shared/geometry/expansion.h"
#include "shared/math/trig.h"

#define EYES_PER_CORNER 4
#define CORNERS_PER_AIM 20
#define EYE_STEPS_PER_UNIT 8

typedef struct lodging {
    ng_body box;
    double touching;
    bool is_lodged;
} lodging;

static void test_solid(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank;
    lodging *l = context;
    l->is_lodged = l->is_lodged || ng_body_depth(solid, &l->box, ng_dv(0, 0, 0), l->touching) > 0;
}

bool ng_box_is_lodged(const ng_level *level, ng_dvec centre, ng_dvec half, const ng_basis *basis,
                      double touching)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), half));
    lodging l = {{&box.hull, basis, .origin = centre}, touching, false};
    ng_level_collision(level).overlap(level, ng_body_bounds(&l.box), test_solid, &l);
    return l.is_lodged;
}

static ng_dvec random_point(ng_random *random, ng_dvec low, ng_dvec high)
{
    ng_dvec point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = ng_random_range(random, low.axis[i], high.axis[i]);
    return point;
}

ng_bench_aim ng_bench_aim_along(ng_ray ray, ng_random *random)
{
    static const ng_dvec halves[] = {{{4, 4, 4}}, {{16, 16, 16}}, {{32, 8, 20}}, {{12, 12, 36}}};
    static const double yaws[] = {0, 0, 15, 45, 90, 210};
    const ng_sincos yaw = ng_sincos_degrees(yaws[ng_random_bits(random) % NG_COUNT(yaws)]);
    return (ng_bench_aim){ray,
                          halves[ng_random_bits(random) % NG_COUNT(halves)],
                          {{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_dv(0, 0, 1)}}};
}

static ng_bench_aim aim_at(ng_dvec corner, ng_random *random)
{
    ng_dvec eye = ng_add(corner, random_point(random, ng_dv(-128, -128, 8), ng_dv(128, 128, 96)));
    for (int i = 0; i < 3; i++)
        eye.axis[i] = round(eye.axis[i] * EYE_STEPS_PER_UNIT) / EYE_STEPS_PER_UNIT;
    const ng_dvec target = ng_add(corner, random_point(random, ng_dv(-24, -24, -24), ng_dv(24, 24, 24)));
    return ng_bench_aim_along((ng_ray){eye, ng_normalize(ng_sub(target, eye))}, random);
}

static bool is_in_air_above_floor(const ng_level *level, ng_dvec eye)
{
    return !ng_box_is_lodged(level, eye, ng_dv(1, 1, 1), NULL, 0) &&
           ng_level_trace(level, (ng_ray){eye, ng_dv(0, 0, -1)}, NG_BENCH_REACH, false) < NG_BENCH_REACH;
}

ng_bench_aims ng_bench_aims_make(const ng_level *level, size_t count)
{
    ng_bench_aims aims = {0};
    ng_random random = {.seed = 1};
    for (size_t i = 0; i < count * CORNERS_PER_AIM && aims.count < count && level->brushes.count > 0; i++) {
        const ng_brush *brush = &level->brushes.items[ng_random_bits(&random) % level->brushes.count];
        const ng_dvec corner = brush->hull->vertices[ng_random_bits(&random) % brush->hull->vertex_count];
        for (int eye = 0; eye < EYES_PER_CORNER && brush->matter == NG_MATTER_SOLID; eye++) {
            const ng_bench_aim aim = aim_at(corner, &random);
            if (aims.count < count && is_in_air_above_floor(level, aim.ray.origin))
                NG_PUSH(aims, aim);
        }
    }
    return aims;
}

ng_placement ng_bench_aim_place(const ng_bench_aim *aim, const ng_collision *collision,
                                const ng_hull *const *hulls, size_t hull_count)
{
    unsigned char scratch[NG_PLACE_SCRATCH_SIZE]; // as the editor lends it
    const ng_place_query query = {aim->ray,   NG_BENCH_REACH, NG_BENCH_REACH,    hulls,
                                  hull_count, aim->basis,     .scratch = scratch};
    ng_placement placement;
    if (ng_place(collision, &query, &placement) != NG_OK)
        abort();
    return placement;
}
