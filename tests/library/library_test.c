// The library through its header alone, as a game in metres with Y up would use it.
#include "tests/support/check.h"
#include "tests/support/heap.h"

SUITE(library);

#define UNIT NG_UNIT_METRES
#define OK(call) CHECK((call) == NG_OK, "%s", #call)
#define EYE ng_dv(103, 4, -195)
#define TARGET ng_dv(100, 1, -200)
#define SIZE (ng_distance(EYE, TARGET) / 8)

static ng_input through(ng_dvec offset, uint32_t buttons)
{
    const ng_ray ray = {EYE, ng_sub(ng_add(TARGET, offset), EYE)};
    ng_input input;
    OK(ng_input_make(&(ng_input_desc){ray, ng_sub(TARGET, EYE), .buttons = buttons, .unit = UNIT}, &input));
    return input;
}

static ng_gizmo gizmo_at_target(ng_quat rotation)
{
    ng_gizmo gizmo = {0};
    OK(ng_pose_make(&(ng_transform){TARGET, rotation}, UNIT, &gizmo.pose));
    return gizmo;
}

static ng_transform transform_of(const ng_gizmo *gizmo)
{
    ng_transform transform;
    OK(ng_pose_transform(&gizmo->pose, UNIT, &transform));
    return transform;
}

static void step(ng_gizmo_desc desc, ng_gizmo *gizmo, ng_dvec offset, uint32_t buttons)
{
    const ng_input input = through(offset, buttons);
    desc.unit = UNIT;
    OK(ng_gizmo_step(&desc, gizmo, &input, gizmo));
}

/// Between points that are given from the target.
static ng_transform drag(ng_gizmo_desc desc, ng_quat rotation, ng_dvec from, ng_dvec to)
{
    ng_gizmo gizmo = gizmo_at_target(rotation);
    step(desc, &gizmo, from, NG_BUTTON_GRAB);
    cr_assert(gizmo.event == NG_GIZMO_GRABBED && gizmo.held > 0);
    step(desc, &gizmo, ng_lerp(from, to, 0.5), NG_BUTTON_GRAB);
    step(desc, &gizmo, to, 0);
    cr_assert(gizmo.event == NG_GIZMO_RELEASED && gizmo.held == 0);
    return transform_of(&gizmo);
}

#define ONLY(kind, axis) ((ng_gizmo_desc){&(ng_gizmo_handle){&(kind), axis}, 1})
#define UNTURNED ((ng_quat){0})

Test(library, each_kind_keeps_the_grabbed_point_under_the_cursor)
{
    const ng_gizmo_desc usual = {0};
    assert_near(drag(usual, UNTURNED, ng_dv(0, 1.3 * SIZE, 0), ng_dv(0, 1.3 * SIZE + 0.75, 0)).position,
                ng_dv(100, 1.75, -200), 1e-3);
    const double rim = 0.95 * SIZE;
    const ng_quat turn =
        drag(ONLY(ng_disc, NG_AXIS_Y), UNTURNED, ng_dv(0, 0, rim), ng_dv(rim, 0, 0)).rotation;
    assert_near(ng_dv(turn.x, turn.y, turn.z), ng_dv(0, sqrt(0.5), 0), 1e-3);
    const ng_dvec pad = ng_dv(0.45 * SIZE, 0, 0.45 * SIZE);
    assert_near(drag(ONLY(ng_pad, NG_AXIS_Y), UNTURNED, pad, ng_add(pad, ng_dv(1, 0, -2))).position,
                ng_dv(101, 1, -202), 2e-3);
    const ng_dvec across = ng_normalize(ng_dv(5, 0, -3));
    assert_near(drag(ONLY(ng_dot_handle, NG_AXIS_VIEW), UNTURNED, ng_dv(0, 0, 0), across).position,
                ng_add(TARGET, across), 2e-3);
    assert_near(drag(ONLY(ng_stalk, NG_AXIS_X), UNTURNED, ng_dv(SIZE, 0, 0), ng_dv(2 * SIZE, 0, 0)).scale,
                ng_dv(2, 1, 1), 1e-3);
    assert_near(
        drag(ONLY(ng_halo, NG_AXIS_VIEW), UNTURNED, ng_scale(across, SIZE), ng_scale(across, SIZE / 2)).scale,
        ng_dv(0.5, 0.5, 0.5), 1e-3);
}

Test(library, axes_can_be_local_and_changes_snap_exactly)
{
    const ng_quat quarter_round_z = {0, 0, 1, 1};
    ng_gizmo_desc desc = ONLY(ng_arrow, NG_AXIS_X);
    desc.is_local = true;
    desc.snap_distance = 0.25;
    assert_near(drag(desc, quarter_round_z, ng_dv(0, SIZE, 0), ng_dv(0, SIZE + 0.6, 0)).position,
                ng_dv(100, 1.5, -200), 0);
    desc = ONLY(ng_disc, NG_AXIS_Y);
    desc.snap_degrees = 45;
    const ng_quat turn = drag(desc, UNTURNED, ng_dv(0, 0, 0.95 * SIZE), ng_dv(1, 0, 1.5)).rotation;
    cr_assert_float_eq(turn.y, sin(radians(22.5)), 2e-6);
    desc = ONLY(ng_stalk, NG_AXIS_X);
    desc.snap_factor = 0.5;
    assert_near(drag(desc, UNTURNED, ng_dv(SIZE, 0, 0), ng_dv(1.6 * SIZE, 0, 0)).scale, ng_dv(1.5, 1, 1), 0);
}

Test(library, only_a_fresh_press_grabs_and_cancelling_puts_it_back)
{
    const ng_gizmo_desc desc = {0};
    const ng_dvec tip = ng_dv(1.3 * SIZE, 0, 0);
    ng_gizmo gizmo = gizmo_at_target(UNTURNED);
    step(desc, &gizmo, ng_dv(3, 3, 0), NG_BUTTON_GRAB);
    step(desc, &gizmo, tip, NG_BUTTON_GRAB);
    cr_assert(gizmo.hovered == 1 && gizmo.held == 0);
    step(desc, &gizmo, tip, 0);
    step(desc, &gizmo, tip, NG_BUTTON_GRAB);
    step(desc, &gizmo, ng_scale(tip, 2), NG_BUTTON_GRAB);
    cr_assert_gt(transform_of(&gizmo).position.x, 101);
    step(desc, &gizmo, ng_scale(tip, 2), NG_BUTTON_GRAB | NG_BUTTON_CANCEL);
    cr_assert(gizmo.event == NG_GIZMO_CANCELLED && gizmo.held == 0);
    assert_near(transform_of(&gizmo).position, TARGET, 0);
}

Test(library, what_is_drawn_is_what_is_picked)
{
    const ng_gizmo_desc desc = {.unit = UNIT};
    ng_gizmo gizmo = gizmo_at_target(UNTURNED);
    ng_input input = through(ng_dv(0, 0, 0), 0);
    ng_gizmo_shape shapes[9];
    size_t count = 99;
    cr_assert(ng_gizmo_shapes(&desc, &gizmo, &input, shapes, 8, &count) == NG_ERROR_NO_ROOM && count == 99);
    OK(ng_gizmo_shapes(&desc, &gizmo, &input, shapes, 9, &count));
    cr_assert(count == 9 && shapes[0].shape.type == NG_SHAPE_RING && shapes[8].shape.type == NG_SHAPE_CONE);
    for (const ng_gizmo_shape *shape = shapes; shape < shapes + count; shape++) {
        ng_dvec ends[2 * NG_SHAPE_MAX_LINES];
        size_t lines = 0;
        size_t picked = 0;
        OK(ng_gizmo_shape_lines(shape, ends, &lines));
        for (size_t i = 0; i < lines; i++) {
            step(desc, &gizmo, ng_sub(ng_lerp(ends[2 * i], ends[2 * i + 1], 0.7), TARGET), 0);
            CHECK(gizmo.hovered != 0, "a line of handle %d picks nothing", shape->handle);
            picked += gizmo.hovered == shape->handle + 1;
        }
        cr_assert_gt(picked, lines / 2, "handle %d", shape->handle);
    }
    step(desc, &gizmo, ng_dv(0, 1.3 * SIZE, 0), NG_BUTTON_GRAB);
    OK(ng_gizmo_shapes(&desc, &gizmo, &input, shapes, 9, &count));
    cr_assert(count == 2 && shapes[0].handle == 1 && shapes[0].is_active, "only the held one shows");
}

// ---- An orthographic camera, whose rays start anywhere, even past the target.

#define FLAT_SIZE 0.5

typedef struct flat_view {
    ng_dvec direction;
    double depth;
} flat_view;

static ng_input flat_input(flat_view view, ng_dvec offset, uint32_t buttons)
{
    const ng_ray ray = {ng_along(ng_add(TARGET, offset), view.direction, -view.depth), view.direction};
    ng_input input;
    OK(ng_input_make(&(ng_input_desc){ray, .buttons = buttons, .unit = UNIT, .orthographic_size = FLAT_SIZE},
                     &input));
    return input;
}

static ng_transform flat_drag(flat_view view, ng_gizmo_desc desc, ng_dvec from, ng_dvec to)
{
    desc.unit = UNIT;
    ng_gizmo gizmo = gizmo_at_target(UNTURNED);
    OK(ng_gizmo_step(&desc, &gizmo, (ng_input[]){flat_input(view, from, NG_BUTTON_GRAB)}, &gizmo));
    cr_assert_eq(gizmo.event, NG_GIZMO_GRABBED);
    OK(ng_gizmo_step(&desc, &gizmo, (ng_input[]){flat_input(view, to, 0)}, &gizmo));
    return transform_of(&gizmo);
}

Test(library, under_an_orthographic_camera_each_kind_keeps_the_grabbed_point_under_the_cursor)
{
    ng_random random = {.seed = 6};
    for (int trial = 0; trial < 300; trial++) {
        ng_dvec way = ng_dv(0, -1, 0);
        if (trial > 0)
            way = ng_dv(ng_random_range(&random, -1, 1), trial % 2 ? 1 : -1, ng_random_range(&random, -1, 1));
        const flat_view view = {ng_normalize(way), ng_random_range(&random, -50, 500)};
        const double far = ng_random_range(&random, -40, 40);
        const ng_dvec tip = ng_dv(FLAT_SIZE, 0, 0);
        const ng_dvec beside = ng_normalize(ng_cross(tip, way));
        assert_near(
            flat_drag(view, ONLY(ng_arrow, NG_AXIS_X), tip, ng_along(ng_dv(FLAT_SIZE + far, 0, 0), beside, 9))
                .position,
            ng_dv(100 + far, 1, -200), 3e-3);
        assert_near(flat_drag(view, ONLY(ng_stalk, NG_AXIS_X), tip, ng_scale(tip, 2)).scale, ng_dv(2, 1, 1),
                    5e-3);
        const ng_quat turn = flat_drag(view, ONLY(ng_disc, NG_AXIS_Y), ng_dv(0, 0, 0.95 * FLAT_SIZE),
                                       ng_dv(fabs(far) + 1, 0, 0))
                                 .rotation;
        assert_near(ng_dv(turn.x, turn.y, turn.z), ng_dv(0, sqrt(0.5), 0), 2e-3);
        const ng_dvec pad =
            ng_scale(ng_dv(view.direction.x > 0.0175 ? -1 : 1, 0, view.direction.z > 0.0175 ? -1 : 1),
                     0.45 * FLAT_SIZE);
        assert_near(flat_drag(view, ONLY(ng_pad, NG_AXIS_Y), pad, ng_add(pad, ng_dv(far, 0, -2))).position,
                    ng_dv(100 + far, 1, -202), 3e-3);
        assert_near(flat_drag(view, ONLY(ng_dot_handle, NG_AXIS_VIEW), ng_dv(0, 0, 0), beside).position,
                    ng_add(TARGET, beside), 3e-3);
        assert_near(flat_drag(view, ONLY(ng_halo, NG_AXIS_VIEW), ng_scale(beside, FLAT_SIZE), beside).scale,
                    ng_dv(2, 2, 2), 5e-3);
    }
}

Test(library, from_straight_above_the_end_on_arrow_hides_and_an_edge_on_disc_rolls)
{
    const flat_view above = {ng_dv(0, -1, 0), 20};
    const ng_gizmo gizmo = gizmo_at_target(UNTURNED);
    ng_gizmo_shape shapes[9];
    size_t count = 0;
    const ng_input cursor = flat_input(above, ng_dv(30, 0, -30), 0);
    OK(ng_gizmo_shapes(&(ng_gizmo_desc){.unit = UNIT}, &gizmo, &cursor, shapes, 9, &count));
    cr_assert(count == 7 && shapes[0].shape.radius == FLAT_SIZE);
    for (size_t i = 0; i < count; i++)
        cr_assert(shapes[i].handle != NG_AXIS_Y && shapes[i].shape.opacity == 1);
    // Its top goes towards +Z, by a radian, however far the cursor strays along the axis.
    const ng_quat turn = flat_drag(above, ONLY(ng_disc, NG_AXIS_X), ng_dv(0.07 * FLAT_SIZE, 0, 0),
                                   ng_dv(30, 0, 0.95 * FLAT_SIZE))
                             .rotation;
    assert_near(ng_dv(turn.x, turn.y, turn.z), ng_dv(sin(0.5), 0, 0), 1e-3);
    cr_assert_eq(ng_input_make(&(ng_input_desc){{.direction.x = 1}, .orthographic_size = -1}, &(ng_input){0}),
                 NG_ERROR_RANGE);
}

Test(library, encodings_are_exact_and_damage_is_refused_or_harmless)
{
    ng_random random = {.seed = 3};
    ng_gizmo gizmo = gizmo_at_target(UNTURNED);
    int survivors = 0;
    for (int trial = 0; trial < 20000; trial++) {
        const ng_input input = through(random_vector(&random, SIZE), random_below(&random, 2));
        OK(ng_gizmo_step(NULL, &gizmo, &input, &gizmo));
        uint8_t bytes[2 * NG_LONGEST_ENCODING];
        size_t first = 0;
        size_t second = 0;
        size_t taken = 0;
        ng_input sent;
        ng_gizmo copy;
        OK(ng_input_encode(&input, bytes, sizeof(bytes), &first));
        OK(ng_gizmo_encode(&gizmo, bytes + first, sizeof(bytes) - first, &second));
        OK(ng_input_decode(bytes, first + second, &sent, &taken));
        CHECK(taken == first && first <= 30 && memcmp(&sent, &input, sizeof(sent)) == 0, "trial %d", trial);
        OK(ng_gizmo_decode(bytes + first, second, &copy, &taken));
        CHECK(taken == second && memcmp(&copy, &gizmo, sizeof(copy)) == 0, "trial %d", trial);
        CHECK(ng_gizmo_decode(bytes + first, random_below(&random, second), &copy, &taken) ==
                      NG_ERROR_ENCODING &&
                  ng_gizmo_encode(&gizmo, bytes, second - 1, &taken) == NG_ERROR_NO_ROOM,
              "trial %d", trial);
        bytes[random_below(&random, first + second)] = (uint8_t)ng_random_bits(&random);
        if (ng_input_decode(bytes, first, &sent, &taken) == NG_OK &&
            ng_gizmo_decode(bytes + first, second, &copy, &taken) == NG_OK &&
            ng_gizmo_step(NULL, &copy, &sent, &copy) == NG_OK) {
            OK(ng_gizmo_encode(&copy, bytes, sizeof(bytes), &taken));
            survivors++;
        }
    }
    cr_assert(survivors > 1000 && survivors < 19000, "%d", survivors);
}

Test(library, the_bytes_of_this_release_are_pinned)
{
    static const uint8_t bytes[] = {9, 0x80, 0x01, 1, 0, 6, 8, 0, 0, 0x80, 0x80, 0x01, 2};
    ng_input input;
    size_t taken = 0;
    OK(ng_input_decode(bytes, sizeof(bytes), &input, &taken));
    cr_assert(memcmp(&input, &(ng_input){{64, -1, 0}, {3, 4}, .scale = 8192, .buttons = 1}, sizeof(input)) ==
              0);
    cr_assert(sizeof(ng_input) == 48 && sizeof(ng_gizmo) == 160 && sizeof(ng_pose) == 40 &&
              sizeof(ng_drag) == 28);
}

// ---- The placer, on a host's own list of boxes.

static ng_hull *cube;
static const ng_bounds boxes[] = {
    {{{-9, -1, -9}}, {{9, 0, 9}}}, {{{1, 0, -9}}, {{1.2, 3, 9}}}, {{{-3, 0, -1}}, {{-2, 0.75, 1}}}};
static size_t heap_in_callback;

static ng_body body_of(ng_bounds box)
{
    return (ng_body){cube, NULL, box.low, ng_sub(ng_sub(box.high, box.low), ng_dv(1, 1, 1))};
}

static void visit_boxes(const void *spoiler, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    (void)bounds;
    heap_in_callback = allocated_bytes();
    for (size_t i = 0; i < NG_COUNT(boxes); i++)
        visit(context, (ng_body[]){body_of(boxes[i])}, i);
    if (spoiler != NULL)
        visit(context, spoiler, 99);
}

static ng_place_query query_towards(ng_dvec point, const ng_hull *const *shape)
{
    const ng_dvec eye = ng_dv(-1, 1.7, 2);
    return (ng_place_query){{eye, ng_sub(point, eye)}, .hulls = shape, 1, .up = ng_dv(0, 2, 0), .unit = UNIT};
}

Test(library, the_ghost_lands_alike_on_our_scenery_and_through_a_hosts_callback)
{
    ng_dvec corners[9] = {ng_dv(0, 0.1, 0)};
    for (int i = 0; i < 8; i++)
        corners[i + 1] = ng_dv(i & 1 ? 0.25 : -0.25, i & 2 ? 0.5 : 0, i & 4 ? 0.25 : -0.25);
    ng_hull *shape = NULL;
    ng_scenery *scenery = NULL;
    OK(ng_hull_create_box((ng_bounds){ng_dv(0, 0, 0), ng_dv(1, 1, 1)}, &cube));
    OK(ng_hull_create_from_points(corners, NG_COUNT(corners), &shape));
    OK(ng_scenery_create((ng_body[]){body_of(boxes[0]), body_of(boxes[1]), body_of(boxes[2])}, 3, &scenery));
    const ng_collision collisions[] = {ng_scenery_collision(scenery), {.overlap = visit_boxes}};
    const ng_dvec cases[][2] = {
        {{{0, 0, 0}}, {{0, 0, 0}}}, {{{1, 1, 0}}, {{0.75, 0, 0}}}, {{{-2.5, 0.75, 0}}, {{-2.5, 0.75, 0}}}};
    for (size_t i = 0; i < 2 * NG_COUNT(cases); i++) {
        const ng_place_query query = query_towards(cases[i / 2][0], (const ng_hull *const *)&shape);
        ng_placement ghost;
        const size_t heap = allocated_bytes();
        OK(ng_place(&collisions[i % 2], &query, &ghost));
        cr_assert(i % 2 == 0 || heap_in_callback == heap, "it allocates nothing");
        cr_assert_eq(ghost.verdict, NG_PLACED);
        assert_near(ghost.position, cases[i / 2][1], 0.005);
    }
    ng_scenery_destroy(scenery);
    ng_hull_destroy(shape);
    ng_hull_destroy(cube);
}

Test(library, a_hull_of_random_points_can_be_placed_whatever_floats_have_done_to_them)
{
    ng_random random = {.seed = 4};
    OK(ng_hull_create_box((ng_bounds){ng_dv(0, 0, 0), ng_dv(1, 1, 1)}, &cube));
    for (int trial = 0; trial < 200; trial++) {
        ng_basis turn;
        OK(ng_basis_make(
            (ng_quat){ng_random_range(&random, -1, 1), 0.3, ng_random_range(&random, -1, 1), 0.5}, &turn));
        ng_dvec points[24];
        double lowest = HUGE_VAL;
        for (size_t i = 0; i < NG_COUNT(points); i++) { // many share a face, or repeat
            const ng_dvec raw = random_vector(&random, 0.3);
            const ng_dvec p = ng_to_world(
                &turn,
                trial % 2 ? raw : ng_dv(round(raw.x * 5) / 5, round(raw.y * 5) / 5, round(raw.z * 5) / 5));
            points[i] = ng_dv((float)p.x, (float)p.y, (float)p.z);
            lowest = ng_min(lowest, points[i].y);
        }
        ng_hull *shape = NULL;
        OK(ng_hull_create_from_points(points, NG_COUNT(points), &shape));
        const ng_place_query query = query_towards(ng_dv(-0.5, 0, 0), (const ng_hull *const *)&shape);
        ng_placement ghost;
        OK(ng_place(&(ng_collision){.overlap = visit_boxes}, &query, &ghost));
        cr_assert(ghost.verdict == NG_PLACED && fabs(ghost.position.y + lowest) < 1e-3, "trial %d", trial);
        ng_hull_destroy(shape);
    }
    ng_hull_destroy(cube);
}

#define MISSING(call) cr_assert_eq(call, NG_ERROR_MISSING, "%s", #call)
#define RANGE(call) cr_assert_eq(call, NG_ERROR_RANGE, "%s", #call)

Test(library, bad_arguments_to_the_gizmo_get_an_error_code)
{
    ng_gizmo gizmo = {0};
    ng_input input = {0};
    size_t size = 0;
    MISSING(ng_gizmo_step(NULL, NULL, &input, &gizmo));
    MISSING(ng_gizmo_step(NULL, &gizmo, NULL, &gizmo));
    MISSING(ng_gizmo_step(NULL, &gizmo, &input, NULL));
    MISSING(
        ng_gizmo_step(&(ng_gizmo_desc){&(ng_gizmo_handle){&(ng_widget_kind){0}}, 1}, &gizmo, &input, &gizmo));
    MISSING(ng_gizmo_shapes(NULL, &gizmo, &input, NULL, 9, &size));
    MISSING(ng_gizmo_hash(&gizmo, NULL));
    MISSING(ng_input_decode(NULL, 1, &input, &size));
    MISSING(ng_gizmo_shape_lines(NULL, NULL, NULL));
    MISSING(ng_gaze_make(NULL, UNTURNED, NULL));
    RANGE(ng_gizmo_step(&ONLY(ng_arrow, 7), &gizmo, &input, &gizmo));
    RANGE(ng_gizmo_step(&(ng_gizmo_desc){.unit = -1}, &gizmo, &input, &gizmo));
    RANGE(ng_gizmo_step(&(ng_gizmo_desc){.snap_degrees = NAN}, &gizmo, &input, &gizmo));
    RANGE(ng_gizmo_step(&(ng_gizmo_desc){.reserved[2] = 1}, &gizmo, &input, &gizmo));
    RANGE(ng_gizmo_step(NULL, &(ng_gizmo){.held = 7}, &input, &gizmo));
    RANGE(ng_gizmo_step(NULL, &gizmo, &(ng_input){.eye.x = INT32_MIN}, &gizmo));
    RANGE(ng_input_make(&(ng_input_desc){0}, &input));
    RANGE(ng_input_make(&(ng_input_desc){{ng_dv(3000, 0, 0), ng_dv(1, 0, 0)}, .unit = UNIT}, &input));
    RANGE(ng_pose_make(&(ng_transform){.scale.x = -1}, 0, &gizmo.pose));
    RANGE(ng_pose_make(&(ng_transform){.rotation.w = INFINITY}, 0, &gizmo.pose));
    cr_assert(memcmp(&gizmo, &(ng_gizmo){0}, sizeof(gizmo)) == 0 &&
              memcmp(&input, &(ng_input){0}, sizeof(input)) == 0);
    cr_assert_not(ng_widget_contend(NULL, NULL, NULL));
    cr_assert(strcmp(ng_result_text(-1), "unknown error") == 0 &&
              strcmp(ng_verdict_text(99), "unknown") == 0);
}

static size_t too_many_shapes(const ng_gaze *gaze, ng_shape *shapes)
{
    return ng_arrow.shapes(gaze, shapes) + 1000;
}

static size_t unknown_shape(const ng_gaze *gaze, ng_shape *shapes)
{
    (void)gaze;
    shapes[0].type = 99;
    return 1;
}

static bool pick_nonsense(const ng_gaze *gaze, ng_widget_hit *hit)
{
    (void)gaze;
    hit->distance = NAN;
    return true;
}

Test(library, a_kind_that_answers_nonsense_is_neither_drawn_nor_picked)
{
    ng_widget_kind kind = {.pick = pick_nonsense, .drag = ng_arrow.drag, .shapes = too_many_shapes};
    ng_gizmo_shape shapes[NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    RANGE(ng_gizmo_shapes(&ONLY(kind, 0), &(ng_gizmo){0}, &(ng_input){0}, shapes, NG_COUNT(shapes), &count));
    kind.shapes = unknown_shape;
    RANGE(ng_gizmo_shapes(&ONLY(kind, 0), &(ng_gizmo){0}, &(ng_input){0}, shapes, NG_COUNT(shapes), &count));
    cr_assert_not(ng_widget_contend(&kind, &(ng_gaze){.size = 1}, &(ng_widget_choice){0}));
    RANGE(ng_gaze_make(&(ng_viewer){.direction.x = 2, .forward.x = 1}, UNTURNED, &(ng_gaze){.size = 0}));
}

static double trace_nonsense(const void *world, ng_ray ray, double length)
{
    (void)ray, (void)length;
    return world == NULL ? NAN : -1;
}

static double trace_in_floats(const void *scenery, ng_ray ray, double length)
{
    return (float)ng_scenery_collision(scenery).trace(scenery, ray, length);
}

Test(library, a_trace_in_floats_places_as_an_exact_one_does)
{
    ng_hull *shape = NULL;
    ng_scenery *scenery = NULL;
    OK(ng_hull_create_box((ng_bounds){ng_dv(0, 0, 0), ng_dv(1, 1, 1)}, &cube));
    OK(ng_hull_create_box((ng_bounds){ng_dv(0, 0, 0), ng_dv(0.03, 0.03, 0.03)}, &shape));
    OK(ng_scenery_create((ng_body[]){body_of(boxes[0]), body_of(boxes[1]), body_of(boxes[2])}, 3, &scenery));
    const ng_collision exact = ng_scenery_collision(scenery);
    const ng_collision rounded = {exact.world, trace_in_floats, .overlap = exact.overlap};
    ng_random random = {.seed = 5};
    for (int trial = 0; trial < 300; trial++) {
        const ng_place_query query = query_towards(random_vector(&random, 3), (const ng_hull *const *)&shape);
        ng_placement ghosts[2];
        OK(ng_place(&exact, &query, &ghosts[0]));
        OK(ng_place(&rounded, &query, &ghosts[1]));
        cr_assert_eq(ghosts[0].verdict, ghosts[1].verdict, "trial %d", trial);
        assert_near(ghosts[0].position, ghosts[1].position, 0.002);
    }
    ng_scenery_destroy(scenery);
    ng_hull_destroy(shape);
    ng_hull_destroy(cube);
}

static void visit_boxes_with_one_rank(const void *world, ng_bounds bounds, ng_body_visitor *visit,
                                      void *context)
{
    (void)world, (void)bounds;
    for (size_t i = 0; i < NG_COUNT(boxes); i++)
        visit(context, (ng_body[]){body_of(boxes[i])}, 0);
}

Test(library, bad_arguments_to_the_placer_get_an_error_code)
{
    ng_hull *hull = NULL;
    const ng_dvec flat[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}, {{1, 1, 0}}};
    cr_assert_eq(ng_hull_create_from_points(flat, 4, &hull), NG_ERROR_NO_VOLUME);
    cr_assert_eq(ng_hull_create_from_points(flat, 0, &hull), NG_ERROR_NO_VOLUME);
    cr_assert_eq(ng_hull_create_from_planes(&(ng_plane){ng_dv(0, 0, 1)}, 1, &hull), NG_ERROR_NO_VOLUME);
    cr_assert_eq(ng_hull_create_box((ng_bounds){ng_dv(1, 1, 1), ng_dv(0, 0, 0)}, &hull), NG_ERROR_NO_VOLUME);
    RANGE(ng_hull_create_box((ng_bounds){.high.x = NAN}, &hull));
    MISSING(ng_scenery_create(&(ng_body){0}, 1, &(ng_scenery *){NULL}));
    OK(ng_hull_create_box((ng_bounds){ng_dv(0, 0, 0), ng_dv(1, 1, 1)}, &cube));
    const ng_place_query good = query_towards(ng_dv(0, 0, 0), (const ng_hull *const *)&cube);
    ng_placement ghost;
    MISSING(ng_place((ng_collision[]){ng_scenery_collision(NULL)}, &good, &ghost));
    MISSING(ng_place(&(ng_collision){&(ng_body){0}, NULL, visit_boxes}, &good, &ghost));
    RANGE(ng_place(&(ng_collision){&(ng_body){cube, &(ng_basis){{ng_dv(2, 0, 0)}}}, NULL, visit_boxes}, &good,
                   &ghost));
    RANGE(ng_place(&(ng_collision){NULL, trace_nonsense, visit_boxes}, &good, &ghost));
    RANGE(ng_place(&(ng_collision){(ng_body[]){body_of(boxes[0])}, trace_nonsense, visit_boxes}, &good,
                   &ghost));
    RANGE(ng_place(&(ng_collision){.overlap = visit_boxes_with_one_rank}, &good, &ghost));
    const double awkward[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300, 1e-300, -1, 1e9, 1e-9};
    ng_place_query query;
    double *const fields[] = {
        &query.ray.origin.x, &query.ray.direction.y, &query.reach, &query.drop,           &query.up.x,
        &query.unit,         &query.growth.z,        &query.grid,  &query.basis.axis[1].x};
    for (size_t i = 0; i < NG_COUNT(fields) * NG_COUNT(awkward); i++) {
        query = good;
        const double value = *fields[i / NG_COUNT(awkward)] = awkward[i % NG_COUNT(awkward)];
        const ng_result result = ng_place(&(ng_collision){.overlap = visit_boxes}, &query, &ghost);
        cr_assert(result == NG_ERROR_RANGE ||
                      (result == NG_OK && isfinite(value) && ng_is_within(ghost.position, 1e13)),
                  "case %zu", i);
    }
    ng_hull_destroy(cube);
}
