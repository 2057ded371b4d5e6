// Runs each kind of arithmetic that the library depends on, and compares the bits with those that every
// correct build gives. It hashes numbers before they are rounded to steps, which would hide most differences.
#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/geometry/body.h"
#include "shared/math/pose.h"
#include "shared/math/trig.h"

#include <string.h>

#define SELF_TEST_ROUNDS 24
#define SELF_TEST_HASH 0x2f10bb1692c017afU

typedef struct self_test {
    ng_random random;
    uint64_t hash;
} self_test;

static void record_number(self_test *test, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof(bits));
    test->hash = ng_hash(test->hash, bits);
}

static void record_vector(self_test *test, ng_dvec vector)
{
    for (int i = 0; i < 3; i++)
        record_number(test, vector.axis[i]);
}

static ng_dvec sample_vector(self_test *test, double limit)
{
    ng_dvec vector;
    for (int i = 0; i < 3; i++)
        vector.axis[i] = ng_random_range(&test->random, -limit, limit);
    return vector;
}

static ng_pose sample_pose(self_test *test)
{
    const ng_point position = ng_point_from(sample_vector(test, 10));
    const ng_rotation rotation = ng_rotation_from_angles(sample_vector(test, 180));
    return (ng_pose){position, rotation, ng_growth_from(ng_add(ng_dv(1, 1, 1), sample_vector(test, 0.5)))};
}

/// A program that is linked with -ffast-math flushes tiny numbers to zero, however the library was compiled.
static void record_special_numbers(self_test *test)
{
    const volatile double tiny = DBL_MIN;
    const volatile double zero = 0;
    record_number(test, tiny / 3 * 3);
    record_number(test, -zero + 0.0);
    record_number(test, ng_round(zero * HUGE_VAL, 1));
    record_number(test, ng_is_within(ng_dv(zero * HUGE_VAL, 0, 0), 1));
    double parsed = 0;
    ng_text_to_number(ng_text_of("-123.4567890123456789e-7"), &parsed);
    record_number(test, parsed);
}

static void record_geometry(self_test *test)
{
    const ng_dvec angles = sample_vector(test, 360);
    const ng_sincos turn = ng_sincos_degrees(angles.x);
    record_vector(test, ng_dv(turn.sin, turn.cos, ng_atan2_degrees(angles.y, angles.z)));
    const ng_pose pose = sample_pose(test);
    record_vector(test, ng_pose_point(pose, angles));
    ng_box_hull box;
    ng_box_hull_init(&box, (ng_bounds){ng_dv(-30, -30, -30), ng_dv(30, 30, 30)});
    const ng_basis axes = ng_rotation_basis(pose.rotation);
    const ng_body body = {&box.hull, &axes, ng_point_vector(pose.position), ng_growth_vector(pose.growth)};
    const ng_ray ray = {ng_scale(ng_normalize(angles), 200), ng_normalize(ng_scale(angles, -1))};
    record_number(test, ng_body_trace(&body, ray));
    record_vector(test, ng_body_entry_normal(&body, ray));
}

static void record_widgets(self_test *test)
{
    static const ng_widget_kind *const kinds[] = {&ng_arrow, &ng_disc,       &ng_stalk,
                                                  &ng_pad,   &ng_dot_handle, &ng_halo};
    const ng_dvec eye = ng_add(ng_dv(200, 200, 200), sample_vector(test, 100));
    const ng_dvec way = ng_normalize(ng_sub(sample_vector(test, 30), eye));
    const ng_viewer viewer = {eye, way, ng_normalize(ng_scale(eye, -1)), .scale = 0.125};
    ng_gaze gaze = {.size = 0};
    ng_gaze_make(&viewer, ng_rotation_quat(sample_pose(test).rotation), &gaze);
    record_vector(test, gaze.eye);
    record_vector(test, gaze.direction);
    for (size_t i = 0; i < NG_COUNT(kinds); i++) {
        ng_widget_choice choice = {.rank = 0};
        ng_widget_contend(kinds[i], &gaze, &choice);
        const ng_drag drag = kinds[i]->drag(&gaze, (ng_drag){.anchor = 1000});
        record_vector(test, ng_dv(choice.hit.distance, choice.hit.stray, drag.amount));
    }
}

ng_result ng_self_test(void)
{
    self_test test = {.random.seed = 1};
    record_special_numbers(&test);
    for (int i = 0; i < SELF_TEST_ROUNDS; i++) {
        record_geometry(&test);
        record_widgets(&test);
    }
    return test.hash == SELF_TEST_HASH ? NG_OK : NG_ERROR_ARITHMETIC;
}
