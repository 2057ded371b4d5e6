// Picks against a reference that shares no code with them: it works in doubles and in world space,
// with libm. Rays that pass within a hair of an edge may go either way, and are not judged.
#include "shared/widget/disc.h"
#include "shared/widget/widget.h"
#include "tests/support/check.h"

#define TRIALS 60000
#define HAIR 1e-3

SUITE(widget_pick);

typedef struct trial {
    ng_dvec axes[3];
    ng_dvec eye, direction, forward; // the widget is at the origin
    double size;
    ng_gaze gaze;
} trial;

static ng_dvec rodrigues(ng_dvec v, ng_dvec axis, double angle)
{
    return ng_along(ng_along(ng_scale(v, cos(angle)), ng_cross(axis, v), sin(angle)), axis,
                    ng_dot(axis, v) * (1 - cos(angle)));
}

/// Any orientation, seen from anywhere, with the ray through a point near `local`, in widget sizes.
static trial make_trial(ng_random *random, ng_dvec local)
{
    const ng_dvec axis = random_direction(random);
    const double angle = ng_random_range(random, 0, 2 * M_PI);
    const double scale = ng_random_range(random, 0.05, 0.25);
    trial t = {.eye = ng_scale(random_direction(random), exp(ng_random_range(random, log(8), log(8000))))};
    t.forward = ng_normalize(ng_along(ng_scale(ng_normalize(t.eye), -1), random_direction(random), 0.5));
    t.size = -ng_dot(t.eye, t.forward) * scale;
    ng_dvec target = ng_dv(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        t.axes[i] = rodrigues(ng_unit_axis(i), axis, angle);
        target = ng_along(target, t.axes[i], local.axis[i] * t.size);
    }
    t.direction = ng_normalize(ng_sub(target, t.eye));
    const ng_dvec imaginary = ng_scale(axis, sin(angle / 2));
    ng_gaze_make(&(ng_viewer){t.eye, t.direction, t.forward, .scale = scale},
                 (ng_quat){imaginary.x, imaginary.y, imaginary.z, cos(angle / 2)}, &t.gaze);
    return t;
}

/// Meets each of the six faces in turn, where the product clips slabs.
static double reference_box(const trial *t, double grow)
{
    const double low[] = {0.2 - grow, -0.09 - grow, -0.09 - grow};
    const double high[] = {1.5 + grow, 0.09 + grow, 0.09 + grow};
    double nearest = HUGE_VAL;
    for (int face = 0; face < 6; face++) {
        const ng_dvec normal = t->axes[face / 2];
        const double height = (face % 2 == 0 ? low : high)[face / 2] * t->size;
        const double distance = (height - ng_dot(t->eye, normal)) / ng_dot(t->direction, normal);
        bool on_face = distance > 0;
        for (int i = 0; i < 3; i++) {
            const double along = ng_dot(ng_along(t->eye, t->direction, distance), t->axes[i]) / t->size;
            on_face = on_face && (i == face / 2 || (along >= low[i] && along <= high[i]));
        }
        nearest = on_face && distance < nearest ? distance : nearest;
    }
    return nearest;
}

static double degrees_from_axis(const trial *t)
{
    return acos(fabs(ng_dot(ng_normalize(t->eye), t->axes[0]))) / radians(1);
}

Test(widget_pick, arrows_agree_with_the_reference)
{
    ng_random random = {.seed = 5};
    int outcomes[2] = {0};
    for (int i = 0; i < TRIALS; i++) {
        const trial t = make_trial(
            &random, ng_add(random_vector(&random, 0.25), ng_dv(ng_random_range(&random, 0, 1.7), 0, 0)));
        const double earliest = reference_box(&t, HAIR);
        const double latest = reference_box(&t, -HAIR);
        if (isinf(earliest) != isinf(latest) || fabs(degrees_from_axis(&t) - 8) < 0.01)
            continue;
        ng_widget_hit hit;
        const bool picked = ng_arrow.pick(&t.gaze, &hit);
        CHECK(picked == (!isinf(latest) && degrees_from_axis(&t) > 8), "trial %d", i);
        CHECK(!picked || (hit.distance >= earliest && hit.distance <= latest), "trial %d", i);
        outcomes[picked]++;
    }
    cr_assert(outcomes[0] > TRIALS / 5 && outcomes[1] > TRIALS / 5, "%d misses, %d hits", outcomes[0],
              outcomes[1]);
}

static trial make_disc_trial(ng_random *random)
{
    const double angle = ng_random_range(random, 0, 2 * M_PI);
    const double radius = ng_random_range(random, 0.8, 1.1);
    return make_trial(random, ng_dv(ng_random_range(random, -0.2, 0.2) * random_below(random, 2),
                                    radius * cos(angle), radius * sin(angle)));
}

Test(widget_pick, discs_agree_with_the_reference)
{
    ng_random random = {.seed = 6};
    int outcomes[2] = {0};
    for (int i = 0; i < TRIALS; i++) {
        const trial t = make_disc_trial(&random);
        const double distance = -ng_dot(t.eye, t.axes[0]) / ng_dot(t.direction, t.axes[0]);
        const ng_dvec point = ng_along(t.eye, t.direction, distance);
        const double off_middle = fabs(ng_length(point) / t.size - 0.95);
        if (degrees_from_axis(&t) > 69.99 || fabs(off_middle - 0.05) < HAIR)
            continue;
        ng_widget_hit hit;
        const bool picked = ng_disc.pick(&t.gaze, &hit);
        CHECK(picked == (distance > 0 && off_middle < 0.05), "trial %d", i);
        outcomes[picked]++;
        if (!picked)
            continue;
        const double angle = atan2(ng_dot(point, t.axes[2]), ng_dot(point, t.axes[1]));
        const double anchor = radians((double)hit.drag.anchor / NG_ANCHOR_STEPS / NG_STEPS_PER_DEGREE);
        CHECK(fabs(hit.distance / distance - 1) < 1e-4 && fabs(remainder(anchor - angle, 2 * M_PI)) < 1e-3,
              "trial %d", i);
    }
    cr_assert(outcomes[0] > TRIALS / 10 && outcomes[1] > TRIALS / 10, "%d misses, %d hits", outcomes[0],
              outcomes[1]);
}

/// The gap on screen between the cursor and the middle of the band, in widget sizes.
static double reference_rim_gap(const trial *t)
{
    const ng_dvec cursor = ng_scale(t->direction, 1 / ng_dot(t->direction, t->forward));
    double nearest = HUGE_VAL;
    for (int i = 0; i < 720; i++) {
        const ng_dvec sight =
            ng_sub(ng_scale(rodrigues(t->axes[1], t->axes[0], radians(i / 2.0)), 0.95 * t->size), t->eye);
        nearest = ng_min(nearest, ng_distance(cursor, ng_scale(sight, 1 / ng_dot(sight, t->forward))));
    }
    return nearest * -ng_dot(t->eye, t->forward) / t->size;
}

Test(widget_pick, discs_seen_edge_on_agree_with_the_reference)
{
    ng_random random = {.seed = 7};
    int outcomes[2] = {0};
    for (int i = 0; i < TRIALS / 6; i++) {
        const trial t = make_disc_trial(&random);
        if (degrees_from_axis(&t) < 70.01)
            continue;
        const double gap = reference_rim_gap(&t);
        ng_widget_hit hit;
        const bool picked = ng_disc.pick(&t.gaze, &hit);
        CHECK(picked == (gap < 0.08) || fabs(gap - 0.08) < 3 * HAIR, "trial %d, gap %g", i, gap);
        outcomes[picked]++;
    }
    cr_assert(outcomes[0] > 500 && outcomes[1] > 500, "%d misses, %d hits", outcomes[0], outcomes[1]);
}
