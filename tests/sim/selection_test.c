// Selections of many, and what keys do to them.
#include "shared/map/scatter.h"
#include "shared/net/protocol/reliable_messages.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/events/event.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(selection);

#define THREE_CRATES "prop crate 0 0 16\nprop crate 48 0 16\nprop crate 200 0 16\n"

Test(selection, adding_takes_a_prop_even_under_a_handle_and_a_second_click_takes_it_out)
{
    rig_check(THREE_CRATES
              "player a\n" SELECT_CRATE "add on\naim 40 0 16\nclick\nexpect selected 2\naim 200 0 16\nclick\n"
              "expect selected 3\naim 300 -200 0\nclick\nexpect selected 3\naim 200 0 16\nclick\nexpect "
              "selected 2\n"
              "add off\naim 200 0 16\nclick\nexpect selected 1\naim 300 -200 0\nclick\nexpect selected 0");
}

Test(selection, the_dot_does_not_hide_a_prop_from_the_click_that_takes_it_out)
{
    rig_check(ONE_CRATE "player a\n" SELECT_CRATE "mode move\nadd on\nclick\nexpect selected 0");
}

Test(selection, the_pivot_is_the_centre_of_the_bounds)
{
    rig r = rig_play("prop crate 0 0 16\nprop box 100 20 5\nprop box 90 0 5\nplayer a\nselect all");
    assert_near(ng_point_vector(ng_world_widget(rig_server_world(&r), 1)->gizmo_frame.pivot),
                ng_dv(46, 5, 16), 0);
    rig_free(&r);
}

#define L_OF_CRATES \
    "prop crate 0 0 16\nprop crate 160 0 16\nprop crate 0 80 16\nplayer a\ngoto -90 -260 220\nselect all\n"

static void check_pivot_after(const char *scenario, ng_dvec pivot)
{
    rig r = rig_play(scenario);
    assert_near(ng_point_vector(ng_world_widget(rig_server_world(&r), 1)->gizmo_frame.pivot), pivot, 0);
    rig_free(&r);
}

Test(selection, the_pivot_moves_with_the_selection_and_lasts_until_that_changes)
{
    check_pivot_after(L_OF_CRATES "grab rotate-z\ntype 40", ng_dv(80, 40, 16));
    check_pivot_after(L_OF_CRATES "grab rotate-z\ntype 40\nselect all", ng_dv(80, 40, 16));
    check_pivot_after(L_OF_CRATES "grab rotate-z\ntype 40\ngrab move-z\ntype 50", ng_dv(80, 40, 66));
    check_pivot_after(L_OF_CRATES "grab rotate-z\ntype 40\ngrab move-z\ntype 50\ndrop", ng_dv(80, 40, 16));
    check_pivot_after(L_OF_CRATES "grab move-x\ntype 7\ngrab rotate-z\ntype 40\nundo\nundo",
                      ng_dv(80, 40, 16));
    check_pivot_after(L_OF_CRATES "grab rotate-z\ntype 40\nundo\nadd on\naim 0 80 16\nclick",
                      ng_dv(80, 0, 16));
}

Test(selection, a_player_who_joins_later_is_told_the_pivot)
{
    rig r = rig_play(L_OF_CRATES "grab rotate-z\ntype 40");
    ng_bytes bytes = ng_world_write_events(rig_server_world(&r));
    ng_events events = {0};
    cr_assert(ng_events_read(&events, bytes.items, bytes.count));
    ng_world *copy = ng_world_create(r.level);
    NG_EACH (const ng_event, event, events)
        cr_assert(ng_world_apply(copy, event));
    assert_near(ng_point_vector(ng_world_widget(copy, 1)->gizmo_frame.pivot), ng_dv(80, 40, 16), 0);
    ng_world_destroy(copy);
    ng_events_free(&events);
    free(bytes.items);
    rig_free(&r);
}

Test(selection, a_turn_and_its_reverse_cancel_exactly)
{
    ng_random random = {.seed = 51};
    for (int i = 0; i < 24; i++) {
        const char axis = "xyz"[i % 3];
        const double degrees = i < 6 ? 45.0 * (i + 1) : (random_below(&random, 72000) - 36000.0) / 100;
        char scenario[256];
        snprintf(scenario, sizeof(scenario),
                 L_OF_CRATES "grab rotate-%c\ntype %.2f\ngrab rotate-%c\ntype %.2f", axis, degrees, axis,
                 -degrees);
        rig r = rig_play(scenario);
        const ng_dvec starts[] = {{{0, 0, 16}}, {{160, 0, 16}}, {{0, 80, 16}}};
        for (uint32_t prop = 0; prop < NG_COUNT(starts); prop++)
            cr_assert(ng_pose_equal(rig_server_pose(&r, (ng_id){0, prop + 1}),
                                    (ng_pose){ng_point_from(starts[prop]), .rotation = NG_NO_ROTATION}),
                      "prop %u, %g degrees round %c", prop, degrees, axis);
        rig_free(&r);
    }
}

Test(selection, a_box_takes_what_is_in_it_but_not_behind_walls_or_the_camera)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(-500, 100, 0), ng_dv(500, 104, 500), "wall");
    rig r = rig_play_on(finish_level(&map), THREE_CRATES
                        "prop crate 0 200 16\nprop crate 0 -900 16\nplayer a\ngoto 60 -400 60\n"
                        "aim -60 0 80\nbox 100 -60 0 10\nexpect selected 2\n"
                        "aim 260 0 80\nbox 160 -60 0\nexpect selected 1\n"
                        "add on\naim -60 0 80\nbox 20 -60 0 3\nexpect selected 2\nadd off\n"
                        "aim -60 0 80\npress\naim 260 -60 0\ncancel\nrelease\nexpect selected 0\n"
                        "aim 0 -16 16\nbox 0.5 -16 16\nexpect selected 1");
    rig_free(&r);
}

Test(selection, a_duplicate_starts_on_its_original_selected_and_a_delete_can_be_undone)
{
    rig_check(THREE_CRATES
              "player a\ngoto -90 -160 120\nselect all\nduplicate\nexpect props 6\nexpect selected 3\n"
              "grab move-z\ntype 64\nexpect prop 200 0 80\nexpect prop 200 0 16\n"
              "delete\nexpect props 3\nexpect selected 0\nundo\nexpect prop 48 0 80\nexpect selected 3");
}

Test(selection, a_deleted_prop_leaves_everyones_selection)
{
    rig_check(THREE_CRATES "player ana\n" SELECT_CRATE "wait 40\ndelete\n"
                           "player bo\ngoto 120 -240 120\nselect all\nwait 90\nexpect selected 2\ngrab "
                           "rotate-z\ntype 180\nexpect prop 48 0 16");
}

Test(selection, a_key_with_nothing_to_act_on_says_so)
{
    const char *const scenarios[] = {"player a\ndelete", "player a\nduplicate", "player a\ndrop"};
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = rig_play(scenarios[i]);
        cr_assert_str_eq(rig_told(&r, 0), "Nothing is selected");
        rig_free(&r);
    }
}

Test(selection, dropped_props_land_on_floors_and_props_and_stacks_stay_stacks)
{
    rig_check(
        "prop crate 0 0 200\nprop crate 8 0 300\nprop crate -4 0 100\nprop table 100 0 5000\nprop stool 100 "
        "0 40\n"
        "prop bookcase 200 0 138\nprop book 201 0 130\nprop crate 300 0 9\nplayer a\nselect all\ndrop\n"
        "expect prop -4 0 16\nexpect prop 0 0 48\nexpect prop 8 0 80\nexpect prop 100 0 16\nexpect prop 100 "
        "0 9.5\n"
        "expect prop 200 0 38\nexpect prop 201 0 27.5\nexpect prop 300 0 16\nundo\nexpect prop 8 0 300");
    rig_check("prop crate 0 0 100\nprop table 0 0 16\nplayer a\ngoto -90 -160 120\naim 0 0 100\nclick\ngrab "
              "rotate-x\ntype 45\ndrop\nexpect prop 0 0 54.63");
}

Test(selection, a_drop_with_nothing_below_says_so_and_one_that_moves_nothing_makes_no_step)
{
    rig r = rig_play("prop crate 5000 0 100\nprop crate 5000 0 200\nplayer a\nselect all\ndrop\nexpect prop "
                     "5000 0 100\nexpect prop 5000 0 200");
    assert_mentions(rig_told(&r, 0), "nothing below");
    rig_free(&r);
    rig_check(ONE_CRATE "player a\n" SELECT_CRATE "duplicate\ndrop\nundo\nexpect props 1");
}

Test(selection, no_kind_is_lifted_by_dropping_it_onto_its_original)
{
    ng_level *level = floor_level();
    for (const ng_kind *kind = level->kinds.items; !ng_kind_is_entity(kind); kind++) {
        char scenario[128];
        snprintf(scenario, sizeof(scenario), "prop %s 0 0 100\nplayer a\nselect all\ndrop\nduplicate\ndrop",
                 kind->name.text);
        rig r = rig_play(scenario);
        assert_near(rig_position(&r, FIRST_PLACED), ng_dv(0, 0, kind->bounds.high.z), 1e-6);
        rig_free(&r);
    }
    ng_level_destroy(level);
}

Test(selection, focus_frames_the_selection_and_a_visit_looks_over_a_shoulder)
{
    rig r = rig_play("prop crate 900 900 16\nplayer ana\nselect all\nfocus\nplayer bo\nwait 60\nvisit ana");
    const ng_status ana = ng_world_player(rig_server_world(&r), 1)->status;
    const ng_status bo = ng_world_player(rig_server_world(&r), 2)->status;
    const double distance = ng_distance(ng_point_vector(ana.eye), ng_dv(900, 900, 16));
    assert_near(ng_along(ng_point_vector(ana.eye), ng_view_basis(ana.input.view).axis[0], distance),
                ng_dv(900, 900, 16), 0.1);
    cr_assert(distance > 60 && distance < 200 && bo.input.view.yaw == ana.input.view.yaw);
    assert_near(ng_point_vector(bo.eye), ng_point_vector(ana.eye), 110);
    rig_free(&r);
}

/// Ana selects them all, and then plays `rest`. Bo watches.
static rig play_with_many(int count, const char *rest)
{
    static char scenario[1 << 16];
    size_t used = 0;
    for (int i = 0; i < count; i++)
        used += (size_t)snprintf(scenario + used, sizeof(scenario) - used, "prop box %d %d 5\n",
                                 (i % 2 * 2 - 1) * ((i + 1) / 2 % 20) * 20, i / 40 * 16);
    snprintf(scenario + used, sizeof(scenario) - used,
             "player ana\ngoto -300 -500 400\nselect all\n%s\nplayer bo", rest);
    return rig_play(scenario);
}

static uint64_t bytes_for_drag(int count, const char *rest)
{
    rig r = play_with_many(count, rest);
    cr_assert_eq(ng_selection_of(rig_server_world(&r), 1).count, (size_t)count);
    uint64_t bytes = 0;
    for (size_t player = 0; player < 2; player++)
        bytes += rig_stats(&r, player).bytes_up + rig_stats(&r, player).bytes_down -
                 rig_actor(&r, player)->at_start.bytes_up - rig_actor(&r, player)->at_start.bytes_down;
    rig_free(&r);
    return bytes;
}

Test(selection, dragging_a_thousand_costs_the_wire_what_dragging_one_does)
{
    double per_tick[2];
    for (int many = 0; many < 2; many++) {
        const int count = many ? NG_MAX_SELECTION : 1;
        per_tick[many] = (double)(bytes_for_drag(count, "wait 60\ngrab move-z\ndrag 0 0 180 360\nrelease") -
                                  bytes_for_drag(count, "wait 60\ngrab move-z\ndrag 0 0 30 60\nrelease")) /
                         300;
    }
    cr_assert(per_tick[0] > 50 && per_tick[1] <= per_tick[0] * 1.02, "%g bytes a tick, against %g",
              per_tick[1], per_tick[0]);
}

Test(selection, it_stops_at_a_thousand_and_says_so)
{
    rig r = play_with_many(1010, "expect selected 1000\nduplicate\nexpect props 2010\ngrab move-z\ntype "
                                 "100\ndrop\ndelete\nrepeat 4\nundo\nend\nexpect props 1010");
    assert_mentions(rig_told(&r, 0), "at most 1,000");
    rig_free(&r);
}

static ng_dvec on_screen(const ng_status *status, ng_dvec direction)
{
    const ng_basis view = ng_view_basis(status->input.view);
    const ng_dvec local = ng_to_local(&view, direction);
    return ng_dv(local.x, local.y / local.x, local.z / local.x);
}

static bool is_boxed(const ng_world *world, const ng_status *status, const ng_prop *prop)
{
    const ng_dvec eye = ng_point_vector(status->eye);
    const ng_dvec at = on_screen(status, ng_sub(ng_point_vector(prop->pose.position), eye));
    const ng_dvec from = on_screen(status, ng_aim_direction(status->marquee.corner));
    const ng_dvec to = on_screen(status, ng_aim_direction(status->input.aim));
    if (prop->holder != 0 || at.x <= 0 || (at.y - from.y) * (at.y - to.y) > 0 ||
        (at.z - from.z) * (at.z - to.z) > 0)
        return false;
    const ng_bounds bounds = ng_prop_bounds(world->level, &world->blobs, prop);
    for (int i = 0; i < 2; i++) {
        const ng_dvec way = ng_sub(
            ng_along(ng_bounds_centre(bounds), ng_unit_axis(2), i * 0.9 * ng_bounds_half(bounds).z), eye);
        if (ng_level_trace(world->level, (ng_ray){eye, ng_normalize(way)}, ng_length(way), true) >=
            ng_length(way))
            return true;
    }
    return false;
}

/// Returns how many it found.
static size_t check_haul(const ng_world *world, const ng_player *player, bool has_box)
{
    const bool adds = ng_tool_has(player->status.input.tool, NG_SWITCH_ADD);
    const size_t room = NG_MAX_SELECTION - (adds ? ng_selection_of(world, player->number).count : 0);
    ng_nearby *all = ng_alloc(world->props.count, sizeof(*all));
    size_t count = 0;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (!(adds && ng_is_selected(world, player->number, prop->id)) &&
            (!has_box || is_boxed(world, &player->status, prop)))
            all[count++] = (ng_nearby){prop->id, ng_distance(ng_point_vector(prop->pose.position),
                                                             ng_point_vector(player->status.eye))};
    }
    qsort(all, count, sizeof(*all), ng_nearby_compare);
    ng_found_props found;
    (has_box ? ng_find_in_marquee : ng_find_all)(world, player, &found);
    CHECK(found.is_cut_short == (count > room) && found.count == (count > room ? room : count), "%zu of %zu",
          found.count, count);
    for (size_t i = 0; i < found.count; i++)
        CHECK(ng_id_equal(found.ids[i], all[i].id), "place %zu differs", i);
    free(all);
    return found.count;
}

/// Some props are stretched, and some share a place. Player 1 has selected 900 of them, and player 2 holds
/// 100.
static ng_world *crowded_world(const ng_level *level, ng_random *random)
{
    ng_world *world = ng_world_create(level);
    ng_scatter scatter = ng_scatter_begin(level);
    scatter.bounds = ng_bounds_around(ng_dv(0, 0, 200), ng_dv(1200, 1200, 400));
    ng_id ids[4000];
    ng_prop initial_prop = {0};
    for (uint32_t i = 0; i < NG_COUNT(ids); i++) {
        if (i % 10 != 1)
            initial_prop = ng_scatter_next(&scatter);
        if (i % 3 == 0)
            initial_prop.pose.growth = ng_growth_from(ng_add(ng_dv(4, 4, 4), random_vector(random, 3.9)));
        ids[i] = (ng_id){0, i + 1};
        initial_prop.id = ids[i];
        ng_world_put_prop(world, initial_prop);
    }
    for (uint32_t player = 1; player <= 2; player++)
        ng_world_put_player(world, &(ng_player){player});
    cr_assert(ng_selection_change(world, 1, NG_CHOICE_REPLACE, (ng_ids){ids, 900}) &&
              ng_selection_change(world, 2, NG_CHOICE_REPLACE, (ng_ids){ids + 850, 100}) &&
              ng_world_apply(world, &(ng_event){NG_EVENT_GRAB, .player = 2, .handle = NG_HANDLE_MOVE_X}));
    return world;
}

Test(selection, a_box_and_select_all_haul_what_a_look_at_every_prop_would)
{
    ng_random random = {.seed = 1};
    ng_map_builder map = floor_map();
    for (int i = 0; i < 60; i++) {
        const ng_dvec corner = ng_stretch(random_vector(&random, 1000), ng_dv(1, 1, 0));
        ng_map_builder_add_box(&map, corner,
                               ng_add(corner, i % 2 == 0 ? ng_dv(400, 60, 300) : ng_dv(8, 400, 500)), "wall");
    }
    ng_level *level = finish_level(&map);
    ng_world *world = crowded_world(level, &random);
    size_t boxed = 0;
    for (int trial = 0; trial < 120; trial++) {
        ng_player player = {1};
        ng_status *status = &player.status;
        const ng_dvec eye = random_vector(&random, trial % 4 == 0 ? 4000 : 500);
        status->eye = ng_point_from(eye);
        status->input.view = ng_view_towards(ng_sub(random_vector(&random, 500), eye));
        const ng_dvec ahead = ng_view_basis(status->input.view).axis[0];
        status->input.aim = ng_aim_from(ng_normalize(ng_along(ahead, random_direction(&random), 0.9)));
        status->marquee.corner = ng_aim_from(ng_normalize(ng_along(ahead, random_direction(&random), 0.9)));
        status->input.tool.switches = trial % 3 == 0 ? NG_SWITCH_ADD : 0;
        boxed += check_haul(world, &player, true);
        check_haul(world, &player, false);
    }
    cr_assert_gt(boxed, 5000);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

Test(selection, a_box_finds_an_origin_that_lies_outside_its_props_bounds)
{
    ng_level *level = floor_level();
    ng_kind *kind = ng_level_add_kind(level, (ng_name){"aside"});
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 200, 0), ng_dv(8, 8, 8)));
    ng_kind_add_hull(kind, ng_hull_create(box.sides, NG_COUNT(box.sides)));
    ng_world *world = ng_world_create(level);
    ng_world_put_prop(world, (ng_prop){FIRST_PROP,
                                       (int32_t)level->kinds.count - 1,
                                       {ng_point_from(ng_dv(300, 0, 50)), NG_NO_ROTATION}});
    const ng_player player = {1, .status = {.eye = ng_point_from(ng_dv(0, 0, 50)),
                                            .input.aim = ng_aim_from(ng_normalize(ng_dv(10, 1, 1))),
                                            .marquee.corner = ng_aim_from(ng_normalize(ng_dv(10, -1, -1)))}};
    cr_assert_eq(check_haul(world, &player, true), 1);
    ng_world_destroy(world);
    ng_level_destroy(level);
}
