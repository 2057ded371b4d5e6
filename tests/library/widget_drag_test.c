// Handles along an axis, discs, and what holds for every handle.
#include "shared/sim/events/hold.h"
#include "shared/widget/disc.h"
#include "tests/support/levels.h"
#include "tests/support/mouse.h"

SUITE(widget_drag);

/// On the X arrow, which points away from an eye that is `degrees` off its axis.
static mouse arrow_seen_at(double degrees)
{
    return mouse_from(NG_HANDLE_MOVE_X, ng_dv(-cos(radians(degrees)), -0.8 * sin(radians(degrees)),
                                              0.6 * sin(radians(degrees))));
}

/// Presses the arrow one size along, and returns that pixel and the arrow's direction on screen.
static ng_screen_point press_arrow(mouse *m, ng_screen_point *way)
{
    const ng_screen_point start = pixel_of(m, ng_dv(size_of(m), 0, 0));
    const ng_screen_point ahead = pixel_of(m, ng_dv(size_of(m) + 1, 0, 0));
    *way = (ng_screen_point){(ahead.x - start.x) / pixels_between(ahead, start),
                             (ahead.y - start.y) / pixels_between(ahead, start)};
    cr_assert(press(m, start));
    return start;
}

Test(widget_drag, an_arrow_seen_end_on_fades_and_cannot_be_grabbed)
{
    const double angles[] = {0, 4, 7.5, 9, 13, 20, 172.5, 180};
    const float expected[] = {0, 0, 0, 0.14F, 0.71F, 1, 0, 0};
    for (size_t i = 0; i < NG_COUNT(angles); i++) {
        for (int stretches = 0; stretches < 2; stretches++) {
            mouse m = arrow_seen_at(angles[i]);
            m.handle = stretches ? NG_HANDLE_SCALE_X : NG_HANDLE_MOVE_X;
            cr_assert_float_eq(opacity_of(&m), expected[i], 0.01, "%g degrees", angles[i]);
            cr_assert_eq(press(&m, pixel_of(&m, ng_dv(size_of(&m), 0, 0))), expected[i] > 0, "%g degrees",
                         angles[i]);
        }
    }
}

Test(widget_drag, a_drag_that_becomes_end_on_keeps_its_last_amount)
{
    mouse m = arrow_seen_at(45);
    ng_screen_point way;
    const ng_screen_point start = press_arrow(&m, &way);
    const int32_t amount = move(&m, shifted(start, way, 30, 0));
    mouse end_on = arrow_seen_at(0);
    end_on.drag = m.drag;
    cr_assert(amount > 0 && move(&end_on, (ng_screen_point){700, 300}) == amount);
}

Test(widget_drag, past_the_vanishing_point_a_drag_stops_and_never_reverses)
{
    mouse m = arrow_seen_at(20);
    ng_screen_point way;
    const ng_screen_point start = press_arrow(&m, &way);
    int32_t last = 0;
    for (int pixels = 1; pixels <= 2000; pixels++) {
        const int32_t amount = move(&m, shifted(start, way, pixels, 0));
        CHECK(amount >= last && (pixels < 300 || amount == last), "%d after %d, at %d pixels", amount, last,
              pixels);
        last = amount;
    }
    cr_assert(last > 4 * DISTANCE * NG_STEPS_PER_UNIT && last < 30 * DISTANCE * NG_STEPS_PER_UNIT);
}

static const double view_angles[] = {15, 30, 45, 90, 135};

static ng_screen_point grabbed_pixel(mouse *m)
{
    return pixel_of(m, ng_dv(size_of(m) + (double)m->drag.amount / NG_STEPS_PER_UNIT, 0, 0));
}

Test(widget_drag, moving_across_an_arrow_does_not_move_it)
{
    for (size_t i = 0; i < NG_COUNT(view_angles); i++) {
        mouse m = arrow_seen_at(view_angles[i]);
        ng_screen_point way;
        const ng_screen_point start = press_arrow(&m, &way);
        for (int across = -100; across <= 100; across += 200) {
            move(&m, shifted(start, way, 0, across));
            cr_assert_lt(pixels_between(grabbed_pixel(&m), start), 0.1, "%g degrees", view_angles[i]);
        }
    }
}

Test(widget_drag, the_grabbed_point_stays_under_a_slow_cursor_and_comes_back_exactly)
{
    for (size_t i = 0; i < NG_COUNT(view_angles); i++) {
        mouse m = arrow_seen_at(view_angles[i]);
        ng_screen_point way;
        const ng_screen_point start = press_arrow(&m, &way);
        for (int step = -10000; step <= 10000; step++) {
            const ng_screen_point cursor = shifted(start, way, step / 100.0, 0);
            move(&m, cursor);
            CHECK(pixels_between(grabbed_pixel(&m), cursor) < 0.1, "%g degrees, step %d", view_angles[i],
                  step);
        }
        cr_assert_eq(move(&m, start), 0);
    }
}

Test(widget_drag, a_stalk_keeps_the_grabbed_point_under_the_cursor_and_never_reverses)
{
    for (size_t i = 0; i < NG_COUNT(view_angles); i++) {
        mouse m = arrow_seen_at(view_angles[i]);
        m.handle = NG_HANDLE_SCALE_X;
        ng_screen_point way;
        const ng_screen_point start = press_arrow(&m, &way);
        int32_t last = -NG_DRAG_LIMIT;
        for (int pixels = -100; pixels <= 1000; pixels++) {
            const int32_t amount = move(&m, shifted(start, way, pixels, pixels % 2 * 100));
            const ng_screen_point grabbed =
                pixel_of(&m, ng_dv(size_of(&m) * (1 + (double)amount / NG_FACTOR_ONE), 0, 0));
            CHECK(amount >= last &&
                      (pixels > 100 || pixels_between(grabbed, shifted(start, way, pixels, 0)) < 0.1),
                  "%g degrees, %d pixels", view_angles[i], pixels);
            last = amount;
        }
        cr_assert_eq(move(&m, start), 0);
    }
}

static ng_dvec on_rim(mouse *m, double degrees)
{
    return ng_scale(ng_dv(cos(radians(degrees)), sin(radians(degrees)), 0), 0.95 * size_of(m));
}

Test(widget_drag, a_disc_seen_edge_on_is_picked_and_rolls_with_the_cursor)
{
    const double tilts[] = {0, 1, 5, 10, -5};
    for (size_t i = 0; i < NG_COUNT(tilts); i++) {
        mouse m = mouse_from(NG_HANDLE_ROTATE_Z, ng_dv(0, -cos(radians(tilts[i])), sin(radians(tilts[i]))));
        const ng_screen_point nearest = pixel_of(&m, on_rim(&m, -90));
        const ng_screen_point right = {1, 0};
        cr_assert_not(press(&m, shifted(nearest, right, 0, tilts[i] < 0 ? -10 : 10)));
        cr_assert(press(&m, shifted(nearest, right, 0, -6)) && press(&m, shifted(nearest, right, 0, 6)),
                  "tilt %g", tilts[i]);
        // From the south, the near rim goes to the right as the disc turns by the right-hand rule.
        int32_t last = move(&m, shifted(nearest, right, -301, 6));
        cr_assert_lt(last, 0);
        for (int pixels = -300; pixels <= 300; pixels++) {
            const int32_t amount = move(&m, shifted(nearest, right, pixels, 6));
            CHECK(amount > last && amount - last < NG_STEPS_PER_DEGREE, "tilt %g, %d pixels", tilts[i],
                  pixels);
            last = amount;
        }
    }
}

Test(widget_drag, at_any_tilt_a_near_miss_of_the_rim_counts)
{
    for (int tilt = 21; tilt < 90; tilt += 4) {
        mouse m = mouse_from(NG_HANDLE_ROTATE_Z, ng_dv(0, -cos(radians(tilt)), sin(radians(tilt))));
        for (int pixels = -9; pixels <= 9; pixels += 3) {
            const ng_gaze gaze =
                gaze_through(&m, shifted(pixel_of(&m, on_rim(&m, -90)), (ng_screen_point){1, 0}, 0, pixels));
            ng_widget_hit hit;
            cr_assert_eq(ng_disc.graze(&gaze, &hit), abs(pixels) <= 6, "tilt %d, %d pixels", tilt, pixels);
        }
    }
}

Test(widget_drag, a_disc_counts_whole_turns_across_its_seam)
{
    for (int way = -1; way <= 1; way += 2) {
        mouse m = mouse_from(NG_HANDLE_ROTATE_Z, ng_dv(1, -2, 2));
        cr_assert(press(&m, pixel_of(&m, on_rim(&m, 25))));
        for (int step = 1; step <= 72; step++)
            CHECK(move(&m, pixel_of(&m, on_rim(&m, 25 + way * step * 10))) ==
                      way * step * 10 * NG_STEPS_PER_DEGREE,
                  "step %d", step);
        cr_assert_eq(ng_degrees(m.drag.amount), way * 720);
    }
}

static vec3s awkward_vector(ng_random *random, float usual)
{
    static const float awkward[] = {0, -0.0F, 1, -1, 1e-38F, 1e-44F, 1e38F, -3e38F, INFINITY, NAN};
    vec3s vector = ng_narrow(ng_scale(random_direction(random), usual));
    for (int i = 0; i < 3; i++)
        if (random_below(random, 5) == 0)
            vector.raw[i] = awkward[random_below(random, NG_COUNT(awkward))];
    return vector;
}

static bool applies_sanely(const ng_level *level, ng_handle handle, int32_t amount)
{
    const ng_player holder = {.hold = {handle, .delta = {{amount, amount, amount}}},
                              .gizmo_frame = AT_ORIGIN};
    const ng_pose pose = ng_hold_apply(level, &holder, (ng_prop){.pose.rotation = NG_NO_ROTATION}).pose;
    const double norm =
        hypot(ng_length(ng_dv(pose.rotation.x, pose.rotation.y, pose.rotation.z)), pose.rotation.w) /
        NG_ROTATION_ONE;
    return ng_inside_world(ng_point_vector(pose.position)) && fabs(norm - 1) < 1e-5 &&
           ng_growth_scale(pose.growth).x >= NG_LEAST_SCALE;
}

Test(widget_drag, a_million_rays_leave_the_state_in_range)
{
    ng_level *level = floor_level();
    ng_random random = {.seed = 8};
    ng_drag drags[NG_HANDLE_COUNT] = {{0}};
    int changes[NG_HANDLE_COUNT] = {0};
    for (int round = 0; round < 1000000 / NG_HANDLE_LAST_OF_SELECTION; round++) {
        NG_EACH_HANDLE (handle) {
            const ng_handle_info *info = ng_handle_describe(handle);
            ng_gaze gaze = {ng_widen(awkward_vector(&random, 100)), ng_widen(awkward_vector(&random, 1)),
                            ng_widen(awkward_vector(&random, 1))};
            gaze.size = ng_max(-ng_dot(gaze.eye, gaze.forward) * 0.9, 0);
            ng_drag *drag = &drags[handle];
            ng_widget_hit hit;
            if (round % 8 == 0 && info->kind->pick(&gaze, &hit))
                *drag = hit.drag;
            const int32_t before = drag->amount;
            *drag = info->kind->drag(&gaze, *drag);
            changes[handle] += drag->amount != before;
            CHECK(abs(drag->amount) <= NG_DRAG_LIMIT && abs(drag->anchor) <= NG_DRAG_LIMIT &&
                      abs(drag->second_amount) <= NG_DRAG_LIMIT && drag->tangent_radius >= 0 &&
                      applies_sanely(level, handle, drag->amount),
                  "%s, round %d", info->name, round);
        }
    }
    NG_EACH_HANDLE (handle)
        cr_assert_gt(changes[handle], 6666, "%s", ng_handle_describe(handle)->name);
    ng_level_destroy(level);
}

Test(widget_drag, a_widget_behind_the_camera_is_neither_drawn_nor_picked)
{
    NG_EACH_HANDLE (handle) {
        const ng_widget_kind *kind = ng_handle_describe(handle)->kind;
        mouse m = mouse_from(handle, ng_dv(1, 1, 1));
        const ng_view away = ng_view_towards(m.camera.eye);
        m.camera.basis = ng_view_basis(away);
        m.input.view = away;
        for (int y = 200; y < 520; y += 3)
            for (int x = 480; x < 800; x += 3)
                CHECK(!press(&m, (ng_screen_point){x, y}), "handle %d", handle);
        const ng_gaze gaze = gaze_through(&m, (ng_screen_point){640, 360});
        ng_shape shapes[NG_WIDGET_MAX_SHAPES];
        cr_assert_eq(kind->shapes(&gaze, shapes), 0);
    }
}

Test(widget_drag, a_widget_is_the_same_size_on_screen_at_any_distance)
{
    const ng_input_state input = {.widget_scale = ng_camera_widget_scale(720)};
    const ng_camera camera = ng_camera_make((ng_point){0}, input.view, 1280, 720);
    for (int depth = 4; depth < 60000; depth *= 5) {
        const ng_dvec position = ng_dv(depth, depth * 0.7, 0);
        const double size =
            ng_handle_gaze(NG_HANDLE_MOVE_Z, (ng_gizmo_frame){ng_point_from(position), NG_NO_ROTATION},
                           (ng_point){0}, &input)
                .size;
        cr_assert_float_eq(size * ng_camera_magnification(&camera, position), 84, 0.05);
    }
}
