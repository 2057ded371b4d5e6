#include "tools/bench/geometry/pull_back.h"

#define STOP_SHORT 0.125
/// Bullet's rays stop up to 0.01 from a surface, so anything finer would lodge boxes in their floors.
#define TOUCHING (1.0 / 32)

ng_bullet *ng_bullet_from(const ng_level *level)
{
    ng_bullet *bullet = ng_bullet_create();
    NG_EACH (const ng_brush, brush, level->brushes)
        if (brush->matter == NG_MATTER_SOLID)
            ng_bullet_add_solid(bullet, (const double *)brush->hull->vertices, brush->hull->vertex_count);
    ng_bullet_finish(bullet);
    return bullet;
}

static double trace(ng_plain_world world, ng_ray ray)
{
    return world.bullet != NULL
               ? ng_bullet_trace(world.bullet, ray.origin.axis, ray.direction.axis, NG_BENCH_REACH)
               : ng_level_trace(world.level, ray, NG_BENCH_REACH, false);
}

static bool is_stuck(ng_plain_world world, const ng_bench_aim *aim, ng_dvec centre)
{
    return world.bullet != NULL ? ng_bullet_is_lodged(world.bullet, centre.axis, aim->half.axis,
                                                      aim->basis.axis[0].axis, TOUCHING)
                                : ng_box_is_lodged(world.level, centre, aim->half, &aim->basis, TOUCHING);
}

static bool stand(ng_plain_world world, const ng_bench_aim *aim, double along, ng_dvec *centre)
{
    const ng_ray down = {ng_ray_at(aim->ray, along), ng_dv(0, 0, -1)};
    const double fall = trace(world, down);
    *centre = ng_ray_at(down, fall - aim->half.z);
    return fall > 0 && fall < NG_BENCH_REACH;
}

bool ng_pull_back_target(ng_plain_world world, const ng_bench_aim *aim, ng_dvec *centre)
{
    return stand(world, aim, trace(world, aim->ray) - STOP_SHORT, centre);
}

ng_placement ng_pull_back(ng_plain_world world, const ng_bench_aim *aim)
{
    const double start = trace(world, aim->ray) - STOP_SHORT;
    for (int pulled = 0; pulled < start; pulled += NG_PULL_BACK_STEP) {
        ng_dvec centre;
        if (stand(world, aim, start - pulled, &centre) && !is_stuck(world, aim, centre))
            return (ng_placement){NG_PLACED, .position = centre};
    }
    return (ng_placement){.verdict = NG_NO_ROOM};
}
