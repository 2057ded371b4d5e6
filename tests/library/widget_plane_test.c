// The pad, the dot, the halo and the disc that faces the view.
#include "shared/math/glm.h"
#include "shared/widget/plane.h"
#include "tests/support/mouse.h"

SUITE(widget_plane);

/// On the pad that lies flat, from `degrees` above it.
static mouse pad_seen_at(double degrees)
{
    return mouse_from(NG_HANDLE_MOVE_XY, ng_dv(-0.6 * cos(radians(degrees)), -0.8 * cos(radians(degrees)),
                                               sin(radians(degrees))));
}

static ng_screen_point pixel_on(mouse *m, vec3s local)
{
    return pixel_of(m, ng_handle_point(m->handle, frame_of(m), local));
}

static vec3s pad_middle(mouse *m)
{
    const ng_gaze gaze = gaze_through(m, (ng_screen_point){0});
    return ng_pad_middle(&gaze);
}

Test(widget_plane, a_pad_seen_edge_on_fades_and_cannot_be_grabbed)
{
    const double angles[] = {0, 4, 7.5, 9, 13, 20, -20, 89};
    const float expected[] = {0, 0, 0, 0.14F, 0.71F, 1, 1, 1};
    for (size_t i = 0; i < NG_COUNT(angles); i++) {
        mouse m = pad_seen_at(angles[i]);
        cr_assert_float_eq(opacity_of(&m), expected[i], 0.01, "%g degrees", angles[i]);
        cr_assert_eq(press(&m, pixel_on(&m, pad_middle(&m))), expected[i] > 0, "%g degrees", angles[i]);
    }
}

Test(widget_plane, a_pad_is_picked_exactly_where_it_is_drawn)
{
    ng_random random = {.seed = 30};
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        mouse m = pad_seen_at(ng_random_range(&random, 10, 89));
        const ng_dvec off = ng_stretch(random_vector(&random, 2 * NG_PAD_HALF), ng_dv(0, 1, 1));
        const double beyond = ng_max(fabs(off.y), fabs(off.z)) - NG_PAD_HALF;
        const bool picked =
            press(&m, pixel_on(&m, glms_vec3_muladds(ng_narrow(off), (float)size_of(&m), pad_middle(&m))));
        CHECK(picked == (beyond < 0) || fabs(beyond) < 1e-3, "trial %d", i);
        hits += picked;
    }
    cr_assert(hits > 1000 && hits < 1500, "%d", hits);
}

static void assert_follows_cursor(mouse m, vec3s grabbed)
{
    const ng_screen_point start = pixel_on(&m, grabbed);
    cr_assert(press(&m, start));
    for (int step = -6000; step <= 6000; step++) {
        const ng_screen_point cursor = {start.x + step / 50.0, start.y + step / 100.0};
        move(&m, cursor);
        const vec3s offset = ng_vec3(0, (float)m.drag.amount, (float)m.drag.second_amount);
        CHECK(pixels_between(pixel_on(&m, glms_vec3_muladds(offset, 1.0F / NG_STEPS_PER_UNIT, grabbed)),
                             cursor) < 0.1,
              "step %d", step);
    }
    cr_assert(move(&m, start) == 0 && m.drag.second_amount == 0);
}

Test(widget_plane, the_grabbed_point_stays_under_a_slow_cursor_and_comes_back_exactly)
{
    const double angles[] = {15, 30, 45, 90};
    for (size_t i = 0; i < NG_COUNT(angles); i++) {
        mouse m = pad_seen_at(angles[i]);
        assert_follows_cursor(m, pad_middle(&m));
        m.handle = NG_HANDLE_MOVE_VIEW;
        assert_follows_cursor(m, ng_vec3(0, 2, -1));
    }
}

Test(widget_plane, past_the_horizon_a_drag_stops_and_never_reverses)
{
    mouse m = pad_seen_at(20);
    const ng_screen_point start = pixel_on(&m, pad_middle(&m));
    cr_assert(press(&m, start));
    double last = 0;
    for (int pixels = 1; pixels <= 700; pixels++) {
        move(&m, (ng_screen_point){start.x, start.y - pixels});
        const double away = hypot(m.drag.amount, m.drag.second_amount) / NG_STEPS_PER_UNIT;
        CHECK(away > last - 0.05 && (pixels < 300 || away - last < 0.05), "%g after %g, at %d pixels", away,
              last, pixels);
        last = away;
    }
    cr_assert(last > 4 * DISTANCE && last < 30 * DISTANCE);
}

Test(widget_plane, the_halo_scales_by_distance_from_its_middle_and_not_by_going_round)
{
    mouse m = mouse_from(NG_HANDLE_SCALE, ng_dv(1, -2, 1));
    const ng_screen_point middle = pixel_of(&m, ng_dv(0, 0, 0));
    const double radius = pixels_between(pixel_on(&m, ng_vec3(0, (float)size_of(&m), 0)), middle);
    const ng_screen_point right = {1, 0};
    cr_assert_not(press(&m, shifted(middle, right, radius + 8, 0)));
    cr_assert(press(&m, shifted(middle, right, radius - 5, 0)) &&
              press(&m, shifted(middle, right, radius, 0)));
    cr_assert_float_eq(move(&m, shifted(middle, right, 0, radius)), 0, 100);
    cr_assert_float_eq(move(&m, shifted(middle, right, -3 * radius, 0)), 2 * NG_FACTOR_ONE, 300);
    cr_assert_float_eq(move(&m, middle), -NG_FACTOR_ONE, 100);
    cr_assert_eq(move(&m, shifted(middle, right, radius, 0)), 0);
}

Test(widget_plane, the_view_disc_turns_with_the_cursor_and_counts_whole_turns)
{
    mouse m = mouse_from(NG_HANDLE_ROTATE_VIEW, ng_dv(1, -2, 1));
    const ng_screen_point middle = pixel_of(&m, ng_dv(0, 0, 0));
    const double radius = 0.95 * pixels_between(pixel_on(&m, ng_vec3(0, (float)size_of(&m), 0)), middle);
    cr_assert(press(&m, (ng_screen_point){middle.x + radius, middle.y}));
    for (int degrees = 10; degrees <= 720; degrees += 10) // anticlockwise on screen
        CHECK(move(&m, (ng_screen_point){middle.x + radius * cos(radians(degrees)),
                                         middle.y - radius * sin(radians(degrees))}) ==
                  degrees * NG_STEPS_PER_DEGREE,
              "%d degrees", degrees);
}
