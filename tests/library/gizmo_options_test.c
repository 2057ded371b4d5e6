// A gizmo among others, under a parent, and with targets, limits, offsets and a size; all in metres.
#include "tests/support/check.h"

SUITE(gizmo_options);

#define UNIT NG_UNIT_METRES
#define OK(call) CHECK((call) == NG_OK, "%s", #call)
#define EYE ng_dv(3, -6, 5)
#define SIZE (ng_length(EYE) / 8)
#define STEP (UNIT / NG_STEPS_PER_UNIT)
#define QUARTER_ROUND_Z ((ng_quat){0, 0, 1, 1})

/// A gizmo of one handle, which the tests run with each of the two steps.
typedef struct trial {
    bool is_plain; // ng_gizmo_step(), and not ng_gizmo_step_with()
    ng_gizmo_handle handle;
    ng_handle_options of_handle;
    ng_gizmo_options options;
    ng_gizmo_desc desc;
    ng_modifiers modifiers;
    ng_gizmo gizmo;
    ng_drag_delta delta;
} trial;

#define BOTH_STEPS for (int is_plain = 0; is_plain < 2; is_plain++)

static ng_pose pose_from(ng_transform transform)
{
    ng_pose pose;
    OK(ng_pose_make(&transform, UNIT, &pose));
    return pose;
}

static ng_pose pose_at(double x, double y, double z)
{
    return pose_from((ng_transform){.position = ng_dv(x, y, z)});
}

static ng_transform transform_from(ng_pose pose)
{
    ng_transform transform;
    OK(ng_pose_transform(&pose, UNIT, &transform));
    return transform;
}

static ng_dvec position_of(ng_pose pose)
{
    return transform_from(pose).position;
}

static ng_input aimed_at(ng_dvec point, uint32_t buttons)
{
    ng_input input;
    OK(ng_input_make(
        &(ng_input_desc){{EYE, ng_sub(point, EYE)}, ng_scale(EYE, -1), .buttons = buttons, .unit = UNIT},
        &input));
    return input;
}

static const ng_gizmo_desc *desc_of(trial *t)
{
    t->handle.options = &t->of_handle;
    t->desc.handles = &t->handle;
    t->desc.handle_count = 1;
    t->desc.unit = UNIT;
    t->desc.options = &t->options;
    return &t->desc;
}

static void step(trial *t, ng_dvec point, uint32_t buttons)
{
    const ng_input input = aimed_at(point, buttons);
    OK(t->is_plain ? ng_gizmo_step(desc_of(t), &t->gizmo, &input, &t->gizmo)
                   : ng_gizmo_step_with(desc_of(t), &t->gizmo, &input, &t->modifiers, &t->gizmo, &t->delta));
}

static void grab(trial *t, ng_dvec point)
{
    step(t, point, NG_BUTTON_GRAB);
    cr_assert_eq(t->gizmo.event, NG_GIZMO_GRABBED);
}

static ng_transform drag(trial *t, ng_dvec from, ng_dvec to)
{
    grab(t, from);
    step(t, to, 0);
    return transform_from(t->gizmo.pose);
}

static ng_gizmo_shape last_shape(trial *t)
{
    const ng_input input = aimed_at(ng_dv(0, 0, 0), 0);
    ng_gizmo_shape shapes[NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    OK(ng_gizmo_shapes(desc_of(t), &t->gizmo, &input, shapes, NG_COUNT(shapes), &count));
    cr_assert_gt(count, 0);
    return shapes[count - 1];
}

static ng_dvec on_rim(double radius, double degrees)
{
    return ng_dv(0.95 * radius * cos(radians(degrees)), 0.95 * radius * sin(radians(degrees)), 0);
}

static double degrees_round_z(ng_quat rotation)
{
    return 2 * atan2(rotation.z, rotation.w) * 180 / M_PI;
}

Test(gizmo_options, a_local_handle_turns_with_the_start_of_its_drag)
{
    BOTH_STEPS
    {
        trial t = {is_plain, {&ng_arrow, NG_AXIS_X}, .desc.is_local = true};
        grab(&t, ng_dv(SIZE, 0, 0));
        t.gizmo.start = pose_from((ng_transform){.rotation = QUARTER_ROUND_Z});
        step(&t, ng_dv(0, SIZE + 1, 0), NG_BUTTON_GRAB);
        assert_near(position_of(t.gizmo.pose), ng_dv(0, 1, 0), 2 * STEP);
        assert_near(last_shape(&t).axes.axis[0], ng_dv(0, 1, 0), 1e-5);
        for (int i = 0; i < 2; i++) { // back through no turn at all, and on
            t.gizmo.start = pose_from((ng_transform){.rotation = {0, 0, -i, 1}});
            step(&t, ng_scale(ng_dv(1 - i, -i, 0), SIZE + 1), NG_BUTTON_GRAB);
            assert_near(position_of(t.gizmo.pose), ng_dv(1 - i, -i, 0), 2 * STEP);
        }
    }
}

Test(gizmo_options, switching_to_local_in_mid_drag_leaves_the_handle_as_it_is)
{
    BOTH_STEPS
    {
        trial t = {is_plain,
                   {&ng_arrow, NG_AXIS_X},
                   .gizmo.pose = pose_from((ng_transform){.rotation = QUARTER_ROUND_Z})};
        grab(&t, ng_dv(SIZE, 0, 0));
        t.desc.is_local = true;
        step(&t, ng_dv(SIZE + 1, 0, 0), 0);
        assert_near(position_of(t.gizmo.pose), ng_dv(1, 0, 0), 2 * STEP);
    }
}

Test(gizmo_options, the_dot_keeps_a_target_on_the_grid)
{
    BOTH_STEPS
    {
        trial t = {is_plain, {&ng_dot_handle, NG_AXIS_VIEW}, .desc.snap_distance = 0.25};
        ng_random random = {.seed = 1};
        for (int i = 0; i < 20; i++) {
            const ng_dvec quarters =
                ng_scale(drag(&t, position_of(t.gizmo.pose), random_vector(&random, 2)).position, 4);
            assert_near(quarters, ng_whole_units(quarters), 0);
            cr_assert_gt(ng_length(quarters), 0);
        }
    }
}

static int32_t reported(const trial *t)
{
    return t->is_plain ? t->gizmo.drag.amount : t->delta.values[0];
}

Test(gizmo_options, a_kind_that_reports_snaps_and_stops_in_the_units_of_its_amount)
{
    ng_widget_kind gauge = ng_arrow;
    ng_widget_kind dial = ng_disc;
    gauge.motion = dial.motion = NG_WIDGET_REPORTS;
    BOTH_STEPS
    {
        trial t = {is_plain, {&gauge, NG_AXIS_X}, .desc = {.snap_distance = 0.25, .snap_degrees = 15}};
        assert_near(drag(&t, ng_dv(SIZE, 0, 0), ng_dv(SIZE + 0.6, 0, 0)).position, ng_dv(0, 0, 0), 0);
        cr_assert_eq(reported(&t), 0.5 / STEP);
        t.of_handle = (ng_handle_options){.limits = {{0, 2.125}}, .values = {2}};
        drag(&t, ng_dv(SIZE, 0, 0), ng_dv(SIZE + 0.6, 0, 0));
        cr_assert_eq(reported(&t), 0.125 / STEP);
        t.of_handle = (ng_handle_options){.reports_as = NG_WIDGET_REPORTS};
        drag(&t, ng_dv(SIZE, 0, 0), ng_dv(SIZE + 0.6, 0, 0));
        cr_assert_float_eq(reported(&t), 0.6 / STEP, 2);
        t.of_handle = (ng_handle_options){0};
        t.handle = (ng_gizmo_handle){&dial, NG_AXIS_Z};
        drag(&t, on_rim(SIZE, 0), on_rim(SIZE, 40));
        cr_assert_eq(reported(&t), 45 * NG_STEPS_PER_DEGREE);
    }
    trial t = {false,
               {&gauge, NG_AXIS_X},
               {.values = {0.125}},
               .desc.snap_distance = 0.25,
               .modifiers.flags = NG_MODIFIER_ABSOLUTE};
    drag(&t, ng_dv(SIZE, 0, 0), ng_dv(SIZE + 0.6, 0, 0));
    cr_assert_eq(reported(&t), 0.625 / STEP);
}

Test(gizmo_options, one_click_grabs_only_the_nearest_of_the_gizmos_under_it)
{
    const ng_gizmo_desc desc = {&(ng_gizmo_handle){&ng_dot_handle, NG_AXIS_VIEW}, 1, .unit = UNIT};
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        ng_gizmo gizmos[] = {{pose_at(0, 2, 0)}, {pose_at(0, 0, 0)}, {pose_at(0, 1, 0)}};
        const ng_gizmo_entry entries[] = {{&desc, &gizmos[0]}, {&desc, &gizmos[1]}, {&desc, &gizmos[2]}};
        ng_input_desc view = {{ng_dv(0, -5, 0), ng_dv(0, 1, 0)},
                              .buttons = NG_BUTTON_GRAB,
                              .unit = UNIT,
                              .orthographic_size = is_flat};
        ng_input input;
        OK(ng_input_make(&view, &input));
        ng_gizmo alone;
        OK(ng_gizmo_step(&desc, &gizmos[0], &input, &alone));
        cr_assert_eq(alone.held, 1, "the farthest is under the cursor too");
        size_t active = 0;
        OK(ng_gizmo_step_all(entries, 3, &input, NULL, &active, NULL));
        cr_assert(active == 1 && gizmos[1].event == NG_GIZMO_GRABBED);
        OK(ng_gizmo_step_all(entries, 3, &input, NULL, NULL, NULL));
        cr_assert(gizmos[1].held == 1 &&
                  (gizmos[0].hovered | gizmos[0].held | gizmos[2].hovered | gizmos[2].held) == 0);
        view.ray.origin.x = 1;
        view.buttons = 0;
        OK(ng_input_make(&view, &input));
        ng_drag_delta delta;
        OK(ng_gizmo_step_all(entries, 3, &input, NULL, &active, &delta));
        cr_assert(active == 1 && gizmos[1].event == NG_GIZMO_RELEASED && delta.values[0] == 1 / STEP);
        view.ray.origin.x = 9;
        OK(ng_input_make(&view, &input));
        OK(ng_gizmo_step_all(entries, 3, &input, NULL, &active, NULL));
        cr_assert(active == 3 && gizmos[1].event == NG_GIZMO_NOTHING && gizmos[0].pose.position.x == 0);
    }
}

Test(gizmo_options, under_a_parent_the_pose_is_in_its_frame_and_the_handle_follows_it_in_mid_drag)
{
    BOTH_STEPS
    {
        trial t = {is_plain, {&ng_arrow, NG_AXIS_X}, .gizmo.pose = pose_at(1, 0, 0)};
        t.options.parent = pose_from((ng_transform){ng_dv(0, -2, 0), QUARTER_ROUND_Z, ng_dv(2, 3, 4)});
        assert_near(last_shape(&t).shape.end, ng_dv(0, 1.5 * SIZE, 0), 1e-4);
        grab(&t, ng_dv(0, SIZE, 0));
        step(&t, ng_dv(0, SIZE + 1, 0), NG_BUTTON_GRAB);
        assert_near(position_of(t.gizmo.pose), ng_dv(1.5, 0, 0), STEP);
        t.options.parent = pose_from((ng_transform){ng_dv(-2, 0, 0), .scale = ng_dv(2, 3, 4)});
        step(&t, ng_dv(SIZE + 2, 0, 0), NG_BUTTON_GRAB);
        assert_near(position_of(t.gizmo.pose), ng_dv(2, 0, 0), STEP);
        cr_assert(t.gizmo.pose.position.y == 0 && t.gizmo.pose.position.z == 0);
        assert_near(last_shape(&t).axes.axis[0], ng_dv(1, 0, 0), 1e-6);
    }
}

Test(gizmo_options, under_any_parent_the_dot_keeps_its_target_under_the_cursor)
{
    ng_random random = {.seed = 2};
    for (int i = 0; i < 100; i++) {
        trial t = {i % 2 == 0, {&ng_dot_handle, NG_AXIS_VIEW}};
        const ng_dvec axis = random_vector(&random, 1);
        const ng_dvec scale = ng_add(ng_dv(1, 1, 1), random_vector(&random, 0.7));
        t.options.parent =
            pose_from((ng_transform){random_vector(&random, 30), {axis.x, axis.y, axis.z, 0.5}, scale});
        OK(ng_pose_relative(&t.options.parent, &(ng_pose){0}, &t.gizmo.pose));
        const ng_dvec across = ng_normalize(ng_cross(EYE, random_direction(&random)));
        drag(&t, ng_dv(0, 0, 0), across);
        ng_pose world;
        OK(ng_pose_compose(&t.options.parent, &t.gizmo.pose, &world));
        assert_near(position_of(world), across, 6 * STEP);
    }
}

Test(gizmo_options, several_targets_slide_turn_and_scale_as_one)
{
    const ng_pose targets[] = {pose_at(-1, -1, 0),
                               pose_from((ng_transform){ng_dv(1, 1, 0), QUARTER_ROUND_Z})};
    ng_pose moved[2];
    trial t = {false,
               {&ng_disc, NG_AXIS_Z},
               .options = {.targets = targets, 2},
               .desc = {.snap_degrees = 90, .snap_factor = 1}};
    t.gizmo.pose = pose_at(5, 5, 5);
    OK(ng_pose_middle(targets, 2, &t.gizmo.pose));
    drag(&t, on_rim(SIZE, 0), on_rim(SIZE, 80));
    OK(ng_gizmo_apply(&t.desc, &t.gizmo, &t.delta, moved));
    assert_near(position_of(moved[0]), ng_dv(1, -1, 0), 0);
    cr_assert_float_eq(degrees_round_z(transform_from(moved[0]).rotation), 90, 1e-3);

    t.gizmo.pose = pose_at(0, 0, 0);
    t.handle = (ng_gizmo_handle){&ng_stalk, NG_AXIS_X};
    drag(&t, ng_dv(SIZE, 0, 0), ng_dv(2 * SIZE, 0, 0));
    OK(ng_gizmo_apply(&t.desc, &t.gizmo, &t.delta, moved));
    assert_near(position_of(moved[1]), ng_dv(2, 1, 0), 0);
    assert_near(transform_from(moved[0]).scale, ng_dv(2, 1, 1), 0);
    assert_near(transform_from(moved[1]).scale, ng_dv(1, 2, 1), 0);

    const ng_pose at_edge[] = {pose_at(NG_WORLD_LIMIT * UNIT - 0.5, 0, 0), pose_at(0, 1, 0)};
    t.options.targets = at_edge;
    t.handle = (ng_gizmo_handle){&ng_arrow, NG_AXIS_X};
    grab(&t, ng_dv(SIZE, 0, 0));
    step(&t, ng_dv(SIZE + 2, 0, 0), NG_BUTTON_GRAB);
    OK(ng_gizmo_apply(&t.desc, &t.gizmo, &t.delta, moved));
    assert_near(position_of(moved[1]), ng_dv(0.5, 1, 0), 0);
    assert_near(position_of(t.gizmo.pose), ng_dv(0.5, 0, 0), 0);
    step(&t, ng_dv(SIZE + 2, 0, 0), NG_BUTTON_GRAB | NG_BUTTON_CANCEL);
    OK(ng_gizmo_apply(&t.desc, &t.gizmo, &t.delta, moved));
    cr_assert(memcmp(moved, at_edge, sizeof(moved)) == 0);
}

Test(gizmo_options, limits_hold_the_result_of_a_slide_a_turn_and_a_scaling)
{
    BOTH_STEPS
    {
        trial t = {is_plain,
                   {&ng_pad, NG_AXIS_Y},
                   {.limits = {{-1, 0.5}, {0, 0}, {-0.25, HUGE_VAL}}, .world_size = 1}};
        assert_near(drag(&t, ng_dv(0.45, 0, 0.45), ng_dv(2, 0, -2)).position, ng_dv(0.5, 0, -0.25), 0);
        t.handle = (ng_gizmo_handle){&ng_arrow, NG_AXIS_X};
        assert_near(drag(&t, ng_dv(1.5, 0, -0.25), ng_dv(-3, 0, -0.25)).position, ng_dv(-1, 0, -0.25), 0);
        t.gizmo.pose = pose_at(1, 0, 0);
        assert_near(drag(&t, ng_dv(2, 0, 0), ng_dv(3, 0, 0)).position, ng_dv(1, 0, 0), 0);

        t = (trial){is_plain, {&ng_disc, NG_AXIS_Z}, {.limits = {{0, 270}}}};
        cr_assert_float_eq(degrees_round_z(drag(&t, on_rim(SIZE, 0), on_rim(SIZE, -30)).rotation), 0, 1e-3);
        for (int i = 0; i < 4; i++)
            drag(&t, on_rim(SIZE, 0), on_rim(SIZE, 100));
        cr_assert_float_eq(degrees_round_z(transform_from(t.gizmo.pose).rotation), -90, 0.011);

        t = (trial){is_plain, {&ng_stalk, NG_AXIS_X}, {.limits = {{0.5, 3}}}};
        for (int i = 0; i < 2; i++)
            drag(&t, ng_dv(SIZE, 0, 0), ng_dv(2 * SIZE, 0, 0));
        assert_near(transform_from(t.gizmo.pose).scale, ng_dv(3, 1, 1), 1e-5);
    }
}

Test(gizmo_options, a_handle_with_an_offset_and_a_size_in_the_world_is_a_hinge)
{
    BOTH_STEPS
    {
        trial t = {is_plain,
                   {&ng_disc, NG_AXIS_Z, .size = 2},
                   {.offset = ng_dv(-0.5, 0, 0)},
                   {.world_size = 0.25},
                   .desc.snap_degrees = 90};
        t.gizmo.pose = pose_from((ng_transform){ng_dv(1, 0, 0), .scale = ng_dv(2, 1, 1)});
        cr_assert_eq(last_shape(&t).shape.radius, 0.5);
        grab(&t, on_rim(0.5, 0));
        step(&t, on_rim(0.5, 85), NG_BUTTON_GRAB);
        assert_near(position_of(t.gizmo.pose), ng_dv(0, 1, 0), 0);
        assert_near(last_shape(&t).shape.start, ng_dv(0, 0, 0), 0);
        t.gizmo = (ng_gizmo){pose_at(-30, 60, -50)};
        cr_assert_eq(last_shape(&t).shape.radius, 0.5, "at any depth");
    }
}

Test(gizmo_options, bad_options_are_named)
{
    const ng_pose targets[] = {{{0}}, {.rotation.w = -1}};
    trial t = {false, {&ng_arrow}, .options = {.targets = targets, 2}};
    const ng_input input = {0};
    cr_assert_eq(ng_gizmo_step(desc_of(&t), &t.gizmo, &input, &t.gizmo), NG_ERROR_RANGE);
    const ng_problem problem = ng_check_gizmo(&t.desc, &t.gizmo, NULL, NULL);
    cr_assert(strcmp(problem.argument, "desc.options.targets[].rotation") == 0 && problem.index == 1);
    t.options.target_count = 1;
    t.of_handle.limits[2] = (ng_limit){1, -1};
    cr_assert_str_eq(ng_check_gizmo(&t.desc, &t.gizmo, NULL, NULL).argument, "desc.handles[].options.limits");
    cr_assert_eq(ng_gizmo_step_all(&(ng_gizmo_entry){&t.desc, &t.gizmo}, 1, &input, NULL, NULL, NULL),
                 NG_ERROR_RANGE);
}

Test(gizmo_options, each_shape_is_a_closed_surface_that_faces_outwards)
{
    const struct {
        ng_shape shape;
        double volume, area;
    } cases[] = {
        {{NG_SHAPE_LINE, ng_dv(1, 2, 3), ng_dv(4, 2, 7), 0.5}, M_PI * 0.25 * 5, M_PI * 5.5},
        {{NG_SHAPE_CONE, ng_dv(1, 2, 3), ng_dv(1, -2, 3), 3}, M_PI * 12, M_PI * 24},
        {{NG_SHAPE_RING, ng_dv(1, 2, 3), .radius = 11, 9}, 2 * M_PI * 10 * 2, 2 * M_PI * 10 * 4 * sqrt(2)},
        {{NG_SHAPE_RING, .radius = 25, 25}, 2 * M_PI * 25 * 2, 2 * M_PI * 25 * 4 * sqrt(2)},
        {{NG_SHAPE_CUBE, ng_dv(1, 2, 3), .radius = 1}, 8, 24},
        {{NG_SHAPE_SQUARE, ng_dv(1, 2, 3), .radius = 1}, 0, 8},
    };
    ng_dvec corners[3 * NG_SHAPE_MAX_TRIANGLES];
    size_t count = 0;
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_gizmo_shape shape = {cases[i].shape};
        OK(ng_basis_make((ng_quat){1, 2, 3, 4}, &shape.axes));
        OK(ng_gizmo_shape_triangles(&shape, corners, &count));
        double volume = 0;
        double area = 0;
        ng_dvec opening = ng_dv(0, 0, 0);
        for (const ng_dvec *c = corners; c < corners + 3 * count; c += 3) {
            const ng_dvec facing = ng_scale(ng_cross(ng_sub(c[1], c[0]), ng_sub(c[2], c[0])), 0.5);
            volume += ng_dot(c[0], facing) / 3;
            area += ng_length(facing);
            opening = ng_add(opening, facing);
        }
        assert_near(opening, ng_dv(0, 0, 0), 1e-9);
        // Round shapes have flat sides, which cut off up to a tenth.
        cr_assert(volume < cases[i].volume + 1e-9 && volume > 0.9 * cases[i].volume - 1e-9, "%zu: %g", i,
                  volume);
        cr_assert(area < cases[i].area + 1e-9 && area > 0.9 * cases[i].area, "%zu: %g", i, area);
    }
    cr_assert_eq(ng_gizmo_shape_triangles(&(ng_gizmo_shape){.shape.type = 99}, corners, &count),
                 NG_ERROR_RANGE);
}
