// Poses as a host's transforms, and in each other's frames.
#include "tests/support/check.h"

SUITE(poses);

#define OK(call) CHECK((call) == NG_OK, "%s", #call)

static ng_pose pose_from(ng_transform transform)
{
    ng_pose pose;
    OK(ng_pose_make(&transform, 0, &pose));
    return pose;
}

static ng_transform transform_from(ng_pose pose)
{
    ng_transform transform;
    OK(ng_pose_transform(&pose, 0, &transform));
    return transform;
}

/// Some are half turns, and some are round an axis.
static ng_quat random_quat(ng_random *random)
{
    double parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = random_below(random, 5) == 0 ? 0 : ng_random_range(random, -1, 1);
    return (ng_quat){parts[0], parts[1], parts[2], parts[3]};
}

static ng_pose random_pose(ng_random *random, double reach, double least_scale, double most_scale)
{
    ng_transform transform = {.position = random_vector(random, reach)};
    transform.rotation = random_quat(random);
    for (int i = 0; i < 3; i++)
        transform.scale.axis[i] = ng_random_range(random, least_scale, most_scale);
    return pose_from(transform);
}

Test(poses, none_changes_on_the_trip_to_a_transform_and_back)
{
    static const double units[] = {0, NG_UNIT_METRES, 0.0254, 2.54, 1e-6};
    ng_random random = {.seed = 1};
    int changed = 0;
    for (int trial = 0; trial < 50000; trial++) {
        const double unit = units[random_below(&random, NG_COUNT(units))];
        const ng_pose pose = random_pose(&random, NG_WORLD_LIMIT, 0.01, trial % 2 == 0 ? 1000 : 0.0101);
        ng_transform transform;
        OK(ng_pose_transform(&pose, unit, &transform));
        const ng_quat q = transform.rotation;
        CHECK(fabs(sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) < 1.2e-6, "trial %d", trial);
        transform.rotation = (ng_quat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
        ng_pose again;
        OK(ng_pose_make(&transform, unit, &again));
        changed += memcmp(&pose, &again, sizeof(pose)) != 0;
    }
    cr_assert_eq(changed, 0, "%d changed", changed);
}

Test(poses, a_child_is_scaled_turned_and_moved_by_its_parent)
{
    const ng_pose parent = pose_from((ng_transform){ng_dv(100, 0, 0), {0, 0, 1, 1}, ng_dv(2, 3, 4)});
    const ng_pose child = pose_from((ng_transform){ng_dv(1, 1, 1), {0, 0, 1, 1}, ng_dv(1, 1, 0.5)});
    ng_pose world;
    OK(ng_pose_compose(&parent, &child, &world));
    const ng_transform result = transform_from(world);
    assert_near(result.position, ng_dv(97, 2, 4), 0);
    assert_near(result.scale, ng_dv(3, 2, 2), 0);
    cr_assert_float_eq(fabs(result.rotation.z), 1, 1e-6);
    OK(ng_pose_compose(&(ng_pose){0}, &child, &world));
    cr_assert(memcmp(&world, &child, sizeof(world)) == 0);

    const ng_pose far = pose_from((ng_transform){.position = ng_dv(40000, 0, 0)});
    const ng_pose large = pose_from((ng_transform){.scale = ng_dv(40, 1, 1)});
    cr_assert_eq(ng_pose_compose(&far, &far, &world), NG_ERROR_RANGE);
    cr_assert_eq(ng_pose_compose(&large, &large, &world), NG_ERROR_RANGE);
    cr_assert_eq(ng_pose_relative(&far, NULL, &world), NG_ERROR_MISSING);
    cr_assert(memcmp(&world, &child, sizeof(world)) == 0);
}

Test(poses, relative_undoes_compose_to_within_rounding)
{
    ng_random random = {.seed = 2};
    double worst_turn = 0;
    for (int trial = 0; trial < 2000; trial++) {
        const ng_pose parent = random_pose(&random, 10000, 1, 3);
        const ng_pose child = random_pose(&random, 1000, 0.5, 2);
        ng_pose again;
        OK(ng_pose_compose(&parent, &child, &again));
        OK(ng_pose_relative(&parent, &again, &again));
        const ng_transform a = transform_from(child);
        const ng_transform b = transform_from(again);
        ng_basis turns[2];
        OK(ng_basis_make(a.rotation, &turns[0]));
        OK(ng_basis_make(b.rotation, &turns[1]));
        CHECK(ng_is_within(ng_sub(a.position, b.position), 1.0 / NG_STEPS_PER_UNIT) &&
                  ng_distance(a.scale, b.scale) < 5e-5,
              "trial %d", trial);
        for (int i = 0; i < 3; i++)
            worst_turn = ng_max(worst_turn, ng_distance(turns[0].axis[i], turns[1].axis[i]));
    }
    cr_assert_lt(worst_turn, 1e-5);
}
