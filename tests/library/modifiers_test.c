// Fine control, absolute snapping and typed values, through the public header alone.
#include "tests/support/check.h"

SUITE(modifiers);

#define OK(call) CHECK((call) == NG_OK, "%s", #call)
#define RANGE(call) cr_assert_eq(call, NG_ERROR_RANGE, "%s", #call)
#define MISSING(call) cr_assert_eq(call, NG_ERROR_MISSING, "%s", #call)

/// Lengths here are in map units, times the desc's unit.
#define EYE ng_dv(120, -240, 180)
#define SIZE (ng_length(EYE) / 8)
#define ON_X ng_dv(SIZE, 0, 0)
#define ON_RIM ng_dv(0.95 * SIZE, 0, 0)
#define UP 0

typedef struct game {
    ng_gizmo_handle handle;
    ng_gizmo_desc desc;
    ng_dvec origin;
    ng_gizmo gizmo;
    ng_modifiers modifiers;
    ng_drag_delta delta;
} game;

static ng_input through(const game *g, ng_dvec offset, uint32_t buttons)
{
    const double unit = g->desc.unit > 0 ? g->desc.unit : 1;
    const ng_ray ray = {ng_along(g->origin, EYE, unit), ng_sub(offset, EYE)};
    ng_input input;
    OK(ng_input_make(&(ng_input_desc){ray, ng_scale(EYE, -1), .buttons = buttons, .unit = unit}, &input));
    return input;
}

static void step(game *g, ng_dvec offset, uint32_t buttons)
{
    const ng_input input = through(g, offset, buttons);
    OK(ng_gizmo_step_with(&g->desc, &g->gizmo, &input, &g->modifiers, &g->gizmo, &g->delta));
}

static void grab(game *g, ng_transform target, ng_dvec offset)
{
    g->desc.handles = &g->handle;
    g->desc.handle_count = 1;
    g->origin = target.position;
    g->gizmo = (ng_gizmo){.held = 0};
    OK(ng_pose_make(&target, g->desc.unit, &g->gizmo.pose));
    step(g, offset, NG_BUTTON_GRAB);
    cr_assert_eq(g->gizmo.event, NG_GIZMO_GRABBED);
}

static ng_transform target_of(const game *g)
{
    ng_transform transform;
    OK(ng_pose_transform(&g->gizmo.pose, g->desc.unit, &transform));
    return transform;
}

static void type(game *g, const char *text)
{
    OK(ng_typed_parse(&g->desc, &g->gizmo, text, &g->modifiers.typed));
}

static double yaw_of(const game *g)
{
    const ng_quat rotation = target_of(g).rotation;
    return 2 * atan2(rotation.z, rotation.w) / radians(1);
}

#define AT_ORIGIN ((ng_transform){.rotation.w = 1})

Test(modifiers, fine_control_moves_a_tenth_and_comes_and_goes_with_no_jump)
{
    static const struct {
        uint32_t flags;
        double cursor, target;
    } path[] = {
        {0, 20, 20}, {NG_MODIFIER_FINE, 20, 20}, {NG_MODIFIER_FINE, 70, 25}, {0, 70, 25}, {0, 80, 35}};
    game g = {.handle = {&ng_arrow, NG_AXIS_X}};
    grab(&g, AT_ORIGIN, ON_X);
    for (size_t i = 0; i < NG_COUNT(path); i++) {
        g.modifiers.flags = path[i].flags;
        step(&g, ng_dv(SIZE + path[i].cursor, 0, 0), NG_BUTTON_GRAB);
        assert_near(target_of(&g).position, ng_dv(path[i].target, 0, 0), 0);
        cr_assert_eq(g.delta.values[0], path[i].target * NG_STEPS_PER_UNIT);
    }
    step(&g, ng_dv(SIZE + 80, 0, 0), UP);
    cr_assert(g.gizmo.fine_offset[0] == 0 && g.gizmo.flags == 0, "the next drag starts afresh");
}

Test(modifiers, fine_control_reaches_planes_turns_and_kinds_that_report)
{
    game g = {.handle = {&ng_pad, NG_AXIS_Z}, .modifiers.flags = NG_MODIFIER_FINE};
    const ng_dvec pad = ng_dv(0.45 * SIZE, -0.45 * SIZE, 0);
    grab(&g, AT_ORIGIN, pad);
    step(&g, ng_add(pad, ng_dv(30, -50, 0)), UP);
    assert_near(target_of(&g).position, ng_dv(3, -5, 0), 0);
    g.handle.kind = &ng_disc;
    grab(&g, AT_ORIGIN, ON_RIM);
    step(&g, ng_dv(0, SIZE, 0), UP);
    cr_assert_float_eq(yaw_of(&g), 9, 1e-3);
    ng_widget_kind gauge = ng_arrow;
    gauge.motion = NG_WIDGET_REPORTS;
    g.handle = (ng_gizmo_handle){&gauge, NG_AXIS_X};
    grab(&g, AT_ORIGIN, ON_X);
    step(&g, ng_dv(SIZE + 10, 0, 0), NG_BUTTON_GRAB);
    cr_assert(g.delta.values[0] == NG_STEPS_PER_UNIT && g.gizmo.pose.position.x == 0);
    type(&g, "7");
    step(&g, ON_X, UP);
    cr_assert(g.delta.values[0] == 7 && g.gizmo.pose.position.x == 0);
}

Test(modifiers, absolute_snapping_snaps_the_result_and_relative_the_change)
{
    for (int is_absolute = 0; is_absolute < 2; is_absolute++) {
        game g = {{&ng_arrow, NG_AXIS_X},
                  {.snap_distance = 16, .snap_degrees = 15, .snap_factor = 0.5},
                  .modifiers.flags = is_absolute ? NG_MODIFIER_ABSOLUTE : 0};
        grab(&g, (ng_transform){ng_dv(1, 1, 1)}, ON_X);
        step(&g, ON_X, NG_BUTTON_GRAB);
        assert_near(target_of(&g).position, ng_dv(1, 1, 1), 0); // a click alone changes nothing
        step(&g, ng_dv(SIZE + 14, 0, 0), UP);
        assert_near(target_of(&g).position, ng_dv(is_absolute ? 16 : 17, 1, 1), 0);

        g.handle = (ng_gizmo_handle){&ng_disc, NG_AXIS_Z};
        grab(&g, (ng_transform){.rotation = {0, 0, sin(radians(3.5)), cos(radians(3.5))}}, ON_RIM);
        step(&g, ng_dv(SIZE * cos(radians(26)), SIZE * sin(radians(26)), 0), UP);
        cr_assert_float_eq(yaw_of(&g), is_absolute ? 30 : 37, 1e-3);

        g.handle = (ng_gizmo_handle){&ng_stalk, NG_AXIS_X};
        grab(&g, (ng_transform){.scale.x = 1.1}, ON_X);
        step(&g, ng_scale(ON_X, 1.9), UP);
        assert_near(target_of(&g).scale, ng_dv(is_absolute ? 2 : 2.2, 1, 1), 1e-12);
    }
}

Test(modifiers, the_dot_snaps_to_the_worlds_grid)
{
    game g = {{&ng_dot_handle, NG_AXIS_VIEW}, {.snap_distance = 8}, .modifiers.flags = NG_MODIFIER_ABSOLUTE};
    grab(&g, (ng_transform){ng_dv(1, 2, 3)}, ng_dv(0, 0, 0));
    step(&g, ng_dv(40, 20, 0), UP);
    assert_near(target_of(&g).position, ng_dv(40, 24, 0), 0);
}

Test(modifiers, typed_values_are_exact_unsnapped_and_in_the_games_lengths)
{
    game g = {{&ng_pad, NG_AXIS_Y}, {.snap_distance = 1, .snap_degrees = 45, .unit = NG_UNIT_METRES}};
    grab(&g, AT_ORIGIN, ng_dv(0.45 * SIZE, 0, 0.45 * SIZE));
    type(&g, " 0,25\t-1.5 ");
    step(&g, ng_dv(9, 9, 9), UP);
    assert_near(target_of(&g).position, ng_dv(0.25, 0, -1.5), 0);

    g.handle = (ng_gizmo_handle){&ng_disc, NG_AXIS_Z};
    grab(&g, AT_ORIGIN, ON_RIM);
    type(&g, "12.5");
    step(&g, ON_RIM, UP);
    cr_assert_float_eq(yaw_of(&g), 12.5, 1e-3);

    g.handle = (ng_gizmo_handle){&ng_stalk, NG_AXIS_X};
    grab(&g, AT_ORIGIN, ON_X);
    type(&g, "-3");
    step(&g, ON_X, UP);
    assert_near(target_of(&g).scale, ng_dv(0.01, 1, 1), 0); // limits still hold
}

Test(modifiers, a_local_drag_keeps_its_axis_whichever_step_grabbed_and_whatever_the_desc_says_later)
{
    game g = {.handle = {&ng_arrow, NG_AXIS_Y}};
    g.desc = (ng_gizmo_desc){&g.handle, 1, .is_local = true};
    OK(ng_pose_make(&(ng_transform){.rotation = {0, 0, -1, 1}}, 0, &g.gizmo.pose));
    const ng_input press = through(&g, ON_X, NG_BUTTON_GRAB);
    OK(ng_gizmo_step(&g.desc, &g.gizmo, &press, &g.gizmo));
    g.desc.is_local = false;
    type(&g, "5");
    step(&g, ON_X, UP);
    assert_near(target_of(&g).position, ng_dv(5, 0, 0), 0);
    cr_assert_eq(g.delta.values[1], 5 * NG_STEPS_PER_UNIT);
}

Test(modifiers, letting_go_with_nonsense_typed_cancels)
{
    const char *const texts[] = {"abc", "1 2", "1..5", "-", "nan", "inf", "1e999", "0x10", "\xff"};
    for (size_t i = 0; i < NG_COUNT(texts); i++) {
        game g = {.handle = {&ng_arrow, NG_AXIS_X}};
        grab(&g, AT_ORIGIN, ON_X);
        type(&g, texts[i]);
        cr_assert_eq(g.modifiers.typed.state, NG_TYPED_NONSENSE, "%s", texts[i]);
        step(&g, ng_dv(SIZE + 10, 0, 0), NG_BUTTON_GRAB);
        assert_near(target_of(&g).position, ng_dv(10, 0, 0), 0);
        step(&g, ng_dv(SIZE + 10, 0, 0), UP);
        cr_assert(g.gizmo.event == NG_GIZMO_CANCELLED && g.gizmo.pose.position.x == 0);
        type(&g, "1");
        cr_assert_eq(g.modifiers.typed.state, NG_TYPED_NOTHING, "nothing is held");
    }
}

Test(modifiers, a_server_that_has_only_the_bytes_ends_with_the_same_state)
{
    const char *const texts[] = {"", " ", "3", "x", "1e30"};
    ng_random random = {.seed = 2};
    game g = {{&ng_arrow, NG_AXIS_X}, .desc.snap_distance = 4};
    grab(&g, (ng_transform){ng_dv(1, 0, 0)}, ON_X);
    for (int i = 0; i < 500; i++) {
        g.modifiers.flags = random_below(&random, 4);
        type(&g, texts[random_below(&random, NG_COUNT(texts))]);
        const ng_dvec offset = random_vector(&random, 50);
        uint8_t bytes[2 * NG_LONGEST_ENCODING];
        size_t first = 0;
        size_t second = 0;
        OK(ng_modifiers_encode(&g.modifiers, bytes, sizeof(bytes), &first));
        OK(ng_gizmo_encode(&g.gizmo, bytes + first, sizeof(bytes) - first, &second));
        CHECK(first == 1 || g.modifiers.flags != 0 || g.modifiers.typed.state != NG_TYPED_NOTHING, "step %d",
              i);
        ng_modifiers sent;
        ng_gizmo server;
        size_t taken = 0;
        CHECK(ng_modifiers_decode(bytes, first - 1, &sent, &taken) == NG_ERROR_ENCODING, "step %d", i);
        OK(ng_modifiers_decode(bytes, first + second, &sent, &taken));
        OK(ng_gizmo_decode(bytes + taken, second, &server, &taken));
        const ng_input input = through(&g, offset, NG_BUTTON_GRAB);
        OK(ng_gizmo_step_with(&g.desc, &server, &input, &sent, &server, NULL));
        step(&g, offset, NG_BUTTON_GRAB);
        CHECK(memcmp(&server, &g.gizmo, sizeof(server)) == 0, "step %d", i);
    }
}

Test(modifiers, bad_ones_get_an_error_code)
{
    const ng_modifiers bad[] = {
        {.flags = 4}, {.typed.state = 3}, {.typed.numbers[2] = INT32_MIN}, {.reserved[2] = 1}};
    const ng_input input = {0};
    ng_gizmo gizmo = {.held = 0};
    uint8_t bytes[NG_LONGEST_ENCODING] = {1, 8};
    size_t size = 0;
    for (size_t i = 0; i < NG_COUNT(bad); i++) {
        RANGE(ng_gizmo_step_with(NULL, &gizmo, &input, &bad[i], &gizmo, NULL));
        RANGE(ng_modifiers_encode(&bad[i], bytes, sizeof(bytes), &size));
    }
    cr_assert_eq(ng_modifiers_decode(bytes, 2, &(ng_modifiers){0}, &size), NG_ERROR_ENCODING);
    RANGE(ng_gizmo_step_with(NULL, &(ng_gizmo){.flags = 8}, &input, NULL, &gizmo, NULL));
    RANGE(ng_gizmo_step_with(NULL, &(ng_gizmo){.fine_offset[1] = INT32_MIN}, &input, NULL, &gizmo, NULL));
    RANGE(ng_typed_parse(NULL, &(ng_gizmo){.held = 7}, "1", &(ng_typed){0}));
    MISSING(ng_typed_parse(NULL, &gizmo, NULL, &(ng_typed){0}));
    MISSING(ng_typed_parse(NULL, &gizmo, "1", NULL));
    MISSING(ng_modifiers_encode(NULL, bytes, sizeof(bytes), &size));
    OK(ng_gizmo_step_with(NULL, &gizmo, &input, NULL, &gizmo, NULL));
}
