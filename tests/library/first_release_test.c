// What programs that were built for release 0.1 rely on. This file uses only what that release's header
// declares, and its numbers came from that release's library.
#include "tests/support/check.h"

SUITE(first_release);

#define OK(call) CHECK((call) == NG_OK, "%s", #call)

Test(first_release, structs_keep_their_layout)
{
    cr_assert(offsetof(ng_gizmo, start) == 56 && offsetof(ng_gizmo, drag) == 112 && sizeof(ng_gizmo) == 160);
    cr_assert(offsetof(ng_input, buttons) == 32 && offsetof(ng_input, reserved) == 40 &&
              sizeof(ng_input) == 48);
    if (sizeof(void *) == 8)
        cr_assert(sizeof(ng_gizmo_desc) == 88 && sizeof(ng_input_desc) == 136 &&
                  sizeof(ng_gizmo_handle) == 48 && sizeof(ng_gizmo_shape) == 176 &&
                  sizeof(ng_widget_kind) == 80 && sizeof(ng_gaze) == 112);
}

static ng_input input_near(ng_random *random, const ng_gizmo *gizmo, ng_dvec side, double spread,
                           uint32_t buttons)
{
    ng_transform target;
    OK(ng_pose_transform(&gizmo->start, 0, &target));
    const ng_dvec forward = ng_scale(side, -1);
    const ng_input_desc desc = {
        {ng_add(target.position, side), ng_add(forward, random_vector(random, spread))},
        forward,
        .buttons = buttons};
    ng_input input;
    OK(ng_input_make(&desc, &input));
    return input;
}

/// Some are near the edge of the world, and some near the least or the largest scale.
static ng_gizmo random_gizmo(ng_random *random)
{
    static const double scales[] = {1, 0.013, 3.7, 870};
    ng_transform transform = {.position = random_vector(random, 1000)};
    if (random_below(random, 3) == 0)
        transform.position.x = NG_WORLD_LIMIT - 20;
    const ng_dvec imaginary = random_vector(random, random_below(random, 2));
    transform.rotation = (ng_quat){imaginary.x, imaginary.y, imaginary.z, 1};
    for (int i = 0; i < 3; i++)
        transform.scale.axis[i] = scales[random_below(random, NG_COUNT(scales))];
    ng_gizmo gizmo = {.held = 0};
    OK(ng_pose_make(&transform, 0, &gizmo.pose));
    gizmo.start = gizmo.pose;
    return gizmo;
}

static uint64_t hash_state(uint64_t sum, const ng_gizmo_desc *desc, const ng_gizmo *gizmo,
                           const ng_input *input)
{
    uint64_t state = 0;
    OK(ng_gizmo_hash(gizmo, &state));
    ng_gizmo_shape shapes[3 * NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    OK(ng_gizmo_shapes(desc, gizmo, input, shapes, NG_COUNT(shapes), &count));
    for (size_t i = 0; i < count; i++) {
        const ng_dvec end = shapes[i].shape.end;
        state = ng_hash(state, (uint64_t)(int64_t)((end.x + end.y + end.z + shapes[i].shape.radius) * 1e6));
        state = ng_hash(state, 2 * (uint64_t)shapes[i].handle + shapes[i].is_active);
    }
    return ng_hash(sum, state);
}

Test(first_release, drags_give_its_bits_with_snapping_limits_and_a_games_own_buttons)
{
    const ng_widget_kind *const kinds[] = {&ng_arrow, &ng_disc, &ng_stalk, &ng_pad, &ng_dot_handle, &ng_halo};
    ng_random random = {.seed = 1};
    uint64_t sum = 0;
    int releases = 0;
    for (int trial = 0; trial < 3000; trial++) {
        ng_gizmo_handle handles[3] = {{.kind = NULL}};
        bool slides_on_screen = false; // which that release snapped off the world's grid
        for (size_t i = 0; i < NG_COUNT(handles); i++) {
            handles[i].kind = kinds[random_below(&random, NG_COUNT(kinds))];
            handles[i].axis = (ng_axis)random_below(&random, 4);
            slides_on_screen |= handles[i].axis == NG_AXIS_VIEW && handles[i].kind->is_planar;
        }
        const double snap = trial % 3 * 0.7;
        const ng_gizmo_desc desc = {
            handles, NG_COUNT(handles), trial % 2 == 0, slides_on_screen ? 0 : 3 * snap, 15 * snap, snap / 4};
        ng_gizmo gizmo = random_gizmo(&random);
        const ng_dvec side = ng_add(ng_dv(-200, 0, 0), random_vector(&random, 190));
        for (int i = 0; i < 20; i++) {
            const uint32_t own = (uint32_t)ng_random_bits(&random) & ~(NG_BUTTON_GRAB | NG_BUTTON_CANCEL);
            const uint32_t down = i == 13 ? NG_BUTTON_CANCEL : random_below(&random, 3) != 0;
            const ng_input input = input_near(&random, &gizmo, side, gizmo.held ? 120 : 25, own | down);
            OK(ng_gizmo_step(&desc, &gizmo, &input, &gizmo));
            releases += gizmo.event == NG_GIZMO_RELEASED;
            sum = hash_state(sum, &desc, &gizmo, &input);
        }
    }
    cr_assert_gt(releases, 1000);
    cr_assert_eq(sum, 0x48d35885db7c895eU, "%llx", (unsigned long long)sum);
}

Test(first_release, a_gizmo_that_it_encoded_in_mid_drag_decodes_and_goes_on)
{
    static const uint8_t bytes[] = {30, 128, 10, 0, 0, 0, 0, 0, 0, 0, 0,   0,   2,   2, 0,   2,  0,   0,   0,
                                    0,  0,   0,  0, 0, 0, 0, 0, 0, 0, 128, 128, 128, 1, 128, 10, 128, 176, 4};
    ng_gizmo gizmo;
    size_t taken = 0;
    OK(ng_gizmo_decode(bytes, sizeof(bytes), &gizmo, &taken));
    cr_assert(taken == sizeof(bytes) && gizmo.held == 1 && gizmo.pose.position.x == 10 * NG_STEPS_PER_UNIT);
    ng_input input;
    OK(ng_input_make(&(ng_input_desc){{ng_dv(0, -200, 100), ng_dv(60, 200, -100)}, ng_dv(0, 2, -1)}, &input));
    OK(ng_gizmo_step(NULL, &gizmo, &input, &gizmo));
    cr_assert(gizmo.event == NG_GIZMO_RELEASED && gizmo.pose.position.x == 25 * NG_STEPS_PER_UNIT);
}
