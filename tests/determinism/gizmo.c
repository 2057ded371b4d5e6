#include "tests/determinism/runs.h"

#define STEPS 20000

static ng_input random_input(ng_random *random, const ng_gizmo *gizmo, bool is_orthographic)
{
    ng_transform target;
    check(ng_pose_transform(&gizmo->pose, UNIT, &target));
    const ng_dvec way = scatter(random, ng_dv(-2, -3, -4), 0.8);
    const ng_dvec eye = ng_dv(target.position.x + 2, target.position.y + 3, target.position.z + 4);
    ng_input_desc desc = {
        {eye, way}, ng_dv(-2, -3, -4), .buttons = ng_random_bits(random) % 3 != 0, .unit = UNIT};
    if (is_orthographic) {
        desc.ray = (ng_ray){scatter(random, eye, 0.8), desc.forward};
        desc.orthographic_size = 0.7;
    }
    ng_input input;
    check(ng_input_make(&desc, &input));
    return input;
}

static uint64_t run_gizmo(ng_random *random)
{
    static const ng_gizmo_handle handles[] = {
        {&ng_arrow, .axis = NG_AXIS_X},       {&ng_stalk, .axis = NG_AXIS_Y},
        {&ng_disc, .axis = NG_AXIS_Z},        {&ng_disc, .axis = NG_AXIS_Y},
        {&ng_pad, .axis = NG_AXIS_Y},         {&ng_dot_handle, .axis = NG_AXIS_VIEW},
        {&ng_halo, NG_AXIS_VIEW, .size = 1.2}};
    ng_gizmo gizmo = {.held = 0};
    uint64_t sum = 0;
    for (int i = 0; i < STEPS; i++) {
        const ng_gizmo_desc desc = {handles, sizeof(handles) / sizeof(handles[0]), i / 500 % 2 == 0,
                                    .unit = UNIT};
        const ng_input input = random_input(random, &gizmo, i / 1000 % 2 == 1);
        uint64_t value = 0;
        check(ng_gizmo_step(&desc, &gizmo, &input, &gizmo));
        check(ng_gizmo_hash(&gizmo, &value));
        sum = ng_hash(sum, value);
    }
    return sum;
}

static uint64_t run_placer(ng_random *random, uint64_t sum)
{
    ng_dvec points[12];
    for (size_t i = 0; i < sizeof(points) / sizeof(points[0]); i++)
        points[i] = scatter(random, ng_dv(0, 0, 0), 0.5);
    ng_hull *hulls[2];
    check(ng_hull_create_box((ng_bounds){ng_dv(-9, -1, -9), ng_dv(9, 0, 9)}, &hulls[0]));
    check(ng_hull_create_from_points(points, sizeof(points) / sizeof(points[0]), &hulls[1]));
    ng_basis turn;
    check(ng_basis_make((ng_quat){0.1, 0.2, 0.3, 0.9}, &turn));
    ng_scenery *scenery = NULL;
    check(ng_scenery_create((ng_body[]){{.hull = hulls[0]}, {hulls[1], &turn, .growth = ng_dv(1, 2, 1)}}, 2,
                            &scenery));
    const ng_collision collision = ng_scenery_collision(scenery);
    for (int i = 0; i < STEPS / 100; i++) {
        const ng_place_query query = {{ng_dv(2, 3, 4), scatter(random, ng_dv(-2, -3, -4), 1)},
                                      .hulls = (const ng_hull *const[]){hulls[1]},
                                      .hull_count = 1,
                                      .up = ng_dv(0, 1, 0),
                                      .unit = UNIT};
        ng_placement placement;
        check(ng_place(&collision, &query, &placement));
        for (int axis = 0; axis < 3; axis++)
            sum = ng_hash(sum, (uint64_t)(int64_t)(placement.position.axis[axis] * 4096) + placement.verdict);
    }
    ng_scenery_destroy(scenery);
    ng_hull_destroy(hulls[0]);
    ng_hull_destroy(hulls[1]);
    return sum;
}

uint64_t hash_gizmo_and_placer(void)
{
    ng_random random = {.seed = 1};
    return run_placer(&random, run_gizmo(&random));
}
