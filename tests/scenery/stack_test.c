// How much stack the public calls use, measured by running them on a stack that is painted first.
#include "shared/geometry/scenery.h"
#include "tests/determinism/runs.h"
#include "tests/scenery/scene.h"

#include <pthread.h>

SUITE(stack);

#define STACK_LIMIT 32000
#define PAINTED_SIZE (1 << 20)
#define PAINT 0xA5

typedef struct measured_run {
    void (*run)(void);
    uintptr_t top;
} measured_run;

static void *start_run(void *context)
{
    measured_run *measured = context;
    measured->top = (uintptr_t)__builtin_frame_address(0);
    measured->run();
    return NULL;
}

static size_t stack_used_by(void (*run)(void))
{
    if (SANITIZE_FLAG[0] != '\0')
        cr_skip_test("a sanitiser makes every frame larger");
    run(); // so that the dynamic linker has done its work
    unsigned char *stack = memset(aligned_alloc(1 << 16, PAINTED_SIZE), PAINT, PAINTED_SIZE);
    measured_run measured = {run};
    pthread_attr_t attributes;
    pthread_t thread;
    cr_assert(
        pthread_attr_init(&attributes) == 0 && pthread_attr_setstack(&attributes, stack, PAINTED_SIZE) == 0 &&
        pthread_create(&thread, &attributes, start_run, &measured) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    const size_t used = measured.top - (uintptr_t)(stack + untouched);
    free(stack);
    return used;
}

static void check_stack(void (*run)(void))
{
    const size_t used = stack_used_by(run);
    cr_assert_lt(used, STACK_LIMIT, "%zu bytes", used);
}

static void use_too_much(void)
{
    volatile char large[STACK_LIMIT];
    for (size_t i = 0; i < sizeof(large); i++)
        large[i] = 0;
}

Test(stack, the_measure_sees_a_large_frame)
{
    const size_t used = stack_used_by(use_too_much);
    cr_assert(used >= STACK_LIMIT && used < STACK_LIMIT + 1024, "%zu bytes", used);
}

static ng_hull *ball_of_planes(size_t count)
{
    static ng_plane planes[NG_HULL_MAX_SIDES];
    ng_random random = {.seed = 1};
    for (size_t i = 0; i < count; i++)
        planes[i] = (ng_plane){random_direction(&random), 12};
    ng_hull *hull = NULL;
    OK(ng_hull_create_from_planes(planes, count, &hull));
    return hull;
}

static void make_hulls(void)
{
    static ng_dvec points[NG_HULL_MAX_POINTS];
    static const float heights[32 * 32];
    ng_random random = {.seed = 2};
    for (size_t i = 0; i < NG_COUNT(points); i++)
        points[i] = random_direction(&random);
    ng_hull *hulls[3] = {ball_of_planes(NG_HULL_MAX_SIDES)};
    OK(ng_hull_create_from_points(points, NG_COUNT(points), &hulls[1]));
    OK(ng_hull_create_height_field(&(ng_height_field_desc){heights, 32, 32}, &hulls[2]));
    for (size_t i = 0; i < NG_COUNT(hulls); i++)
        ng_hull_destroy(hulls[i]);
}

Test(stack, making_the_largest_hulls)
{
    check_stack(make_hulls);
}

/// With every option, among a mesh and more bodies than the placer keeps, so that it calls back at each test.
static void place_shapes(void)
{
    static ng_body bodies[200];
    static ng_place_query query;
    static scene s;
    ng_soup soup = {0};
    ng_soup_add_yard(&soup, 8, (ng_relief){0.1, 0.12});
    ng_hull *hulls[] = {centred_box(ng_dv(20, 16, 0.5)), ball_of_planes(40), soup_hull(&soup)};
    ng_random random = {.seed = 3};
    for (size_t i = 0; i < NG_COUNT(bodies); i++)
        bodies[i] = (ng_body){hulls[i % 8 == 0], NULL, random_vector(&random, 120), ng_dv(-0.9, -0.9, -0.9)};
    for (size_t i = 0; i < NG_COUNT(bodies); i++)
        bodies[i].origin.z = -1;
    bodies[0] = (ng_body){hulls[2]};
    OK(ng_scenery_create(bodies, NG_COUNT(bodies), &s.scenery));
    for (size_t i = 0; i < 48; i++) {
        s.collision = ng_scenery_collision(s.scenery);
        if (i < 24) // so that the placer has only its stack
            ng_scenery_take_scratch(&s.collision);
        else
            ng_scenery_return_scratch(&s.collision);
        s.collision.trace = i % 3 == 0 ? NULL : s.collision.trace;
        query = (ng_place_query){ng_yard_ray(&random),
                                 .hulls = (const ng_hull *const *)&hulls[i % 2],
                                 1,
                                 .grid = 8,
                                 .ignored_rank = 1,
                                 20,
                                 .flags = (uint16_t)(i / 2 % 4)};
        OK(ng_check_place(&s.collision, &query).result);
    }
    ng_scenery_destroy(s.scenery);
    for (size_t i = 0; i < NG_COUNT(hulls); i++)
        ng_hull_destroy(hulls[i]);
    free(soup.items);
}

Test(stack, placing)
{
    check_stack(place_shapes);
}

static void encode_all(const ng_gizmo *gizmo, const ng_input *input, const ng_modifiers *modifiers)
{
    uint8_t bytes[NG_LONGEST_ENCODING];
    size_t size = 0;
    OK(ng_input_encode(input, bytes, sizeof(bytes), &size));
    OK(ng_input_decode(bytes, size, &(ng_input){0}, &size));
    OK(ng_modifiers_encode(modifiers, bytes, sizeof(bytes), &size));
    OK(ng_modifiers_decode(bytes, size, &(ng_modifiers){0}, &size));
    OK(ng_gizmo_encode(gizmo, bytes, sizeof(bytes), &size));
    OK(ng_gizmo_decode(bytes, size, &(ng_gizmo){0}, &size));
    OK(ng_gizmo_hash(gizmo, &(uint64_t){0}));
}

static void draw_all(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input)
{
    static ng_gizmo_shape shapes[NG_GIZMO_MAX_HANDLES * NG_WIDGET_MAX_SHAPES];
    static ng_dvec points[3 * NG_SHAPE_MAX_TRIANGLES];
    size_t count = 0;
    OK(ng_gizmo_shapes(desc, gizmo, input, shapes, NG_COUNT(shapes), &count));
    for (size_t i = 0; i < count && i < 12; i++) {
        OK(ng_gizmo_shape_lines(&shapes[i], points, &(size_t){0}));
        OK(ng_gizmo_shape_triangles(&shapes[i], points, &(size_t){0}));
    }
}

static void drag_gizmos(void)
{
    const ng_widget_kind *const kinds[] = {&ng_arrow, &ng_disc, &ng_stalk, &ng_pad, &ng_dot_handle, &ng_halo};
    static ng_gizmo_handle handles[NG_GIZMO_MAX_HANDLES];
    for (size_t i = 0; i < NG_COUNT(handles); i++)
        handles[i] = (ng_gizmo_handle){kinds[i % NG_COUNT(kinds)], (ng_axis)(i / NG_COUNT(kinds) % 4)};
    const ng_gizmo_desc desc = {handles, NG_COUNT(handles), .snap_distance = 1};
    ng_gizmo gizmo = {0};
    ng_random random = {.seed = 4};
    for (uint32_t i = 0; i < 40; i++) {
        const ng_dvec eye = ng_dv(100, 120, 140);
        ng_input input;
        ng_modifiers modifiers = {i % 4};
        ng_drag_delta delta;
        ng_pose pose;
        OK(ng_input_make(
            &(ng_input_desc){{eye, ng_sub(random_vector(&random, 20), eye)}, .buttons = i % 4 != 0}, &input));
        OK(ng_typed_parse(&desc, &gizmo, i % 8 == 2 ? "1.5" : "", &modifiers.typed));
        OK(ng_check_gizmo(&desc, &gizmo, &input, &modifiers).result);
        OK(ng_gizmo_step(&desc, &gizmo, &input, &(ng_gizmo){0}));
        OK(ng_gizmo_step_with(&desc, &gizmo, &input, &modifiers, &(ng_gizmo){0}, &delta));
        OK(ng_gizmo_step_all(&(ng_gizmo_entry){&desc, &gizmo}, 1, &input, &modifiers, NULL, NULL));
        OK(ng_gizmo_apply(&desc, &gizmo, &delta, &pose));
        OK(ng_pose_compose(&gizmo.start, &gizmo.pose, &pose));
        OK(ng_pose_relative(&gizmo.start, &pose, &pose));
        OK(ng_pose_middle(&pose, 1, &pose));
        draw_all(&desc, &gizmo, &input);
        encode_all(&gizmo, &input, &modifiers);
        gizmo.pose = gizmo.held ? gizmo.pose : (ng_pose){0};
    }
    OK(ng_self_test());
}

Test(stack, the_gizmo_the_encodings_and_the_self_test)
{
    check_stack(drag_gizmos);
}

static void play_session(void)
{
    hash_session();
    hash_traffic();
}

Test(stack, a_session)
{
    check_stack(play_session);
}
