// After an error, a caller can learn which argument it was.
#include "tests/support/check.h"

SUITE(problems);

static void assert_names(ng_result result, ng_problem problem, const char *argument, size_t index)
{
    cr_assert(result != NG_OK && problem.result == result, "%s: %d and %d", argument, result, problem.result);
    cr_assert_str_eq(problem.argument, argument);
    cr_assert(problem.index == index && strncmp(problem.rule, "must ", 5) == 0, "%s", argument);
}

/// Makes a good `value` of that type, spoils one member, and asks both the call and its check.
#define SPOIL(type, good, member, bad, call, check, name)                                  \
    do {                                                                                   \
        type value = good;                                                                 \
        cr_assert((call) == NG_OK && (check).result == NG_OK && (check).argument == NULL); \
        value.member = bad;                                                                \
        assert_names(call, check, name, 0);                                                \
    } while (0)

Test(problems, each_member_of_a_transform_a_pose_and_an_input_is_named)
{
    ng_pose pose;
    ng_transform transform;
    ng_input input;
    ng_ray ray;
#define TRANSFORM(member, bad, name) \
    SPOIL(ng_transform, {0}, member, bad, ng_pose_make(&value, 0, &pose), ng_check_transform(&value, 0), name)
    TRANSFORM(position.y, 1e9, "transform.position");
    TRANSFORM(rotation.w, NAN, "transform.rotation");
    TRANSFORM(scale.z, -1, "transform.scale");
#define POSE(member, bad, name) \
    SPOIL(ng_pose, {0}, member, bad, ng_pose_transform(&value, 0, &transform), ng_check_pose(&value, 0), name)
    POSE(position.x, INT32_MAX, "pose.position");
    POSE(rotation.w, -1, "pose.rotation");
    POSE(growth.y, -100000, "pose.growth");
    assert_names(ng_pose_transform(&pose, -1, &transform), ng_check_pose(&pose, -1), "unit", 0);
    assert_names(ng_pose_make(NULL, 0, &pose), ng_check_transform(NULL, 0), "transform", 0);
#define DESC(member, bad, name)                                                              \
    SPOIL(ng_input_desc, {.ray.direction.x = 1}, member, bad, ng_input_make(&value, &input), \
          ng_check_input_desc(&value), name)
    DESC(ray.origin.z, INFINITY, "desc.ray.origin");
    DESC(ray.direction.x, 0, "desc.ray.direction");
    DESC(forward.x, NAN, "desc.forward");
    DESC(scale, 2, "desc.scale");
    DESC(unit, 1e-9, "desc.unit");
    DESC(orthographic_size, -1, "desc.orthographic_size");
    DESC(reserved[1], 1, "desc.reserved");
#define INPUT(member, bad, name) \
    SPOIL(ng_input, {0}, member, bad, ng_input_ray(&value, 0, &ray), ng_check_input(&value, 0), name)
    INPUT(eye.x, INT32_MIN, "input.eye");
    INPUT(aim.u, INT32_MAX, "input.aim");
    INPUT(forward.v, INT32_MAX, "input.forward");
    INPUT(scale, -1, "input.scale");
}

static size_t nonsense_shapes(const ng_gaze *gaze, ng_shape *shapes)
{
    shapes[0].radius = gaze->size + NAN;
    return 1;
}

Test(problems, a_gizmos_arguments_are_named_with_the_index_of_the_handle)
{
    ng_gizmo gizmo = {0};
    ng_gizmo next;
    const ng_input input = {0};
#define GIZMO_DESC(member, bad)                                                          \
    SPOIL(ng_gizmo_desc, {0}, member, bad, ng_gizmo_step(&value, &gizmo, &input, &next), \
          ng_check_gizmo(&value, &gizmo, &input, NULL), "desc." #member)
    GIZMO_DESC(snap_distance, -1);
    GIZMO_DESC(snap_degrees, NAN);
    GIZMO_DESC(snap_factor, INFINITY);
    GIZMO_DESC(unit, -1);
#define GIZMO(member, bad, name)                                                  \
    SPOIL(ng_gizmo, {0}, member, bad, ng_gizmo_step(NULL, &value, &input, &next), \
          ng_check_gizmo(NULL, &value, &input, NULL), name)
    GIZMO(held, 7, "gizmo.held");
    GIZMO(start.rotation.w, -1, "gizmo.start.rotation");
    GIZMO(pose.growth.x, INT32_MAX, "gizmo.pose.growth");
    SPOIL(ng_modifiers, {0}, flags, 64, ng_gizmo_step_with(NULL, &gizmo, &input, &value, &next, NULL),
          ng_check_gizmo(NULL, &gizmo, &input, &value), "modifiers.flags");

    ng_widget_kind kind = ng_arrow;
    ng_gizmo_handle handles[] = {{&ng_arrow}, {&ng_disc, .size = 101}, {&kind}};
    const ng_gizmo_desc desc = {handles, NG_COUNT(handles)};
    assert_names(ng_gizmo_step(&desc, &gizmo, &input, &next), ng_check_gizmo(&desc, &gizmo, &input, NULL),
                 "desc.handles[].size", 1);
    handles[1].size = 0;
    kind.shapes = nonsense_shapes;
    ng_gizmo_shape shapes[3 * NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    assert_names(ng_gizmo_shapes(&desc, &gizmo, &input, shapes, NG_COUNT(shapes), &count),
                 ng_check_gizmo(&desc, &gizmo, &input, NULL), "desc.handles[].kind.shapes", 2);
    kind.drag = NULL;
    assert_names(ng_gizmo_step(&desc, &gizmo, &input, &next), ng_check_gizmo(&desc, &gizmo, &input, NULL),
                 "desc.handles[].kind.drag", 2);
}

Test(problems, a_viewer_planes_and_points_are_named)
{
    const ng_viewer viewer = {.direction.x = 1, .forward.x = 2};
    assert_names(ng_gaze_make(&viewer, (ng_quat){0}, &(ng_gaze){.size = 0}),
                 ng_check_viewer(&viewer, (ng_quat){0}), "viewer.forward", 0);
    ng_hull *hull = NULL;
    const ng_plane planes[] = {{ng_dv(1, 0, 0), 1}, {ng_dv(0, 1, 0), 1e7}};
    assert_names(ng_hull_create_from_planes(planes, 2, &hull), ng_check_planes(planes, 2),
                 "planes[].distance", 1);
    const ng_dvec points[4] = {[3].y = NAN};
    assert_names(ng_hull_create_from_points(points, 4, &hull), ng_check_points(points, 4), "points[]", 3);
}
