#include "tests/determinism/runs.h"

#define HILL_POINTS 24 // each way
#define PLACEMENTS 120

ng_hull *create_rough_ground(void)
{
    ng_random random = {.seed = 4};
    static float heights[HILL_POINTS * HILL_POINTS];
    for (size_t i = 0; i < sizeof(heights) / sizeof(heights[0]); i++)
        heights[i] = (float)ng_random_range(&random, 0, 0.15);
    const ng_height_field_desc desc = {heights,           HILL_POINTS,       HILL_POINTS,
                                       ng_dv(0.25, 0, 0), ng_dv(0, 0, 0.25), .height_step = ng_dv(0, 1, 0)};
    ng_hull *hull = NULL;
    check(ng_hull_create_height_field(&desc, &hull));
    return hull;
}

ng_hull *create_corner(void)
{
    static const float vertices[][3] = {{2, 0, 6}, {2, 3, 6},    {2, 0, 2},
                                        {2, 3, 2}, {6, 0, 1.5F}, {6, 3, 1.5F}};
    static const uint16_t indices[] = {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4};
    const ng_mesh_desc desc = {vertices, 6, .indices = indices, .triangle_count = 4,
                               .index_size = sizeof(indices[0])};
    ng_hull *hull = NULL;
    check(ng_hull_create_mesh(&desc, &hull));
    return hull;
}

/// With a collision that is not an ng_scenery's own, the placer has only its stack.
static void forward_overlap(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    ng_scenery_collision(world).overlap(world, bounds, visit, context);
}

uint64_t hash_meshes(void)
{
    ng_random random = {.seed = 2};
    ng_hull *hulls[3] = {create_rough_ground(), create_corner()};
    check(ng_hull_create_box((ng_bounds){ng_dv(-0.3, -0.2, -0.25), ng_dv(0.3, 0.2, 0.25)}, &hulls[2]));
    ng_scenery *scenery = NULL;
    check(ng_scenery_create((ng_body[]){{.hull = hulls[0]}, {.hull = hulls[1]}}, 2, &scenery));
    const ng_collision collision = {scenery, .overlap = forward_overlap};
    uint64_t sum = 0;
    int placed = 0;
    for (int i = 0; i < PLACEMENTS; i++) {
        const ng_place_query query = {{ng_dv(5, 2.5, 5), scatter(&random, ng_dv(-2, -2, -2), 1)},
                                      .hulls = (const ng_hull *const[]){hulls[2]},
                                      .hull_count = 1,
                                      .up = ng_dv(0, 1, 0),
                                      .unit = UNIT,
                                      .flags = (uint16_t)((unsigned)i & (NG_PLACE_TILT | NG_PLACE_MOUNT))};
        ng_placement placement;
        check(ng_place(&collision, &query, &placement));
        placed += placement.verdict == NG_PLACED;
        sum = hash_vector(hash_vector(sum, placement.position), placement.normal);
        sum = ng_hash(ng_hash(sum, placement.verdict), placement.support);
        sum = ng_hash_bytes(sum, &placement.rotation, sizeof(placement.rotation));
    }
    require(placed > PLACEMENTS / 2, "too few placements on the meshes");
    ng_scenery_destroy(scenery);
    for (int i = 0; i < 3; i++)
        ng_hull_destroy(hulls[i]);
    return sum;
}
