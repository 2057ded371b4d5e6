// Players who get in each other's way, and players who watch each other.
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(contest);

#define FRAME (1.0 / NG_SIMULATION_STEPS_PER_SECOND)

static uint32_t holder_in(const ng_world *world)
{
    return ng_world_prop(world, FIRST_PROP)->holder;
}

Test(contest, of_two_who_grab_one_holds_and_the_other_is_eased_back_and_told)
{
    rig r = rig_start((rig_desc){
        ONE_CRATE "player ana\nlink 40 0 0\n" SELECT_CRATE "wait 30\ngrab move-x\ndrag 64 0 0 60\nrelease\n"
                  "player bo\nlink 300 0 0\n" SELECT_FROM_THE_EAST
                  "wait 30\ngrab move-y\ndrag 0 240 0 60\nrelease\nwait 40\nexpect prop 64 0 16"});
    double believed = 0;
    double farthest = 0;
    ng_dvec last = rig_drawn(&r, 1, FIRST_PROP);
    while (rig_step(&r)) {
        CHECK(holder_in(rig_server_world(&r)) != 2, "the server gave it to bo");
        believed += holder_in(rig_world(&r, 1)) == 2 ? FRAME : 0;
        const ng_dvec drawn = rig_drawn(&r, 1, FIRST_PROP);
        CHECK(ng_distance(drawn, last) <= 4.1, "it jumped by %g, more than a tick of bo's own drag",
              ng_distance(drawn, last));
        farthest = ng_max(farthest, drawn.y);
        last = drawn;
    }
    rig_finish(&r);
    cr_assert(believed > 0.1 && believed <= 0.3 + 1.0 / 30 && farthest > 30, "%g s, %g units", believed,
              farthest);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 1).mispredictions == 1);
    cr_assert_str_eq(rig_told(&r, 1), "ana is holding that");
    rig_free(&r);
}

Test(contest, a_prop_that_changes_hands_never_shows_a_stale_pose)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player ana\nlink 20 0 0\n" SELECT_CRATE "wait 30\n"
                                           "repeat 5\ngrab move-x\ndrag 16 0 0 20\nrelease\nwait 50\nend\n"
                                           "player bo\nlink 300 0 0\n" SELECT_FROM_THE_EAST "wait 66\n"
                                           "repeat 5\ngrab move-x\ndrag 16 0 0 20\nrelease\nwait 50\nend\n"
                                           "player cy\nlink 100 40 10\nwait 500\nexpect prop 160 0 16",
                                 .seed = 1});
    double last[3] = {0};
    while (rig_step(&r)) {
        for (size_t i = 0; i < 3; i++) {
            const double x = rig_drawn(&r, i, FIRST_PROP).x;
            CHECK(x >= last[i] - 1e-9 && x - last[i] < 2, "player %zu drew %g after %g", i, x, last[i]);
            last[i] = x;
        }
    }
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 1).mispredictions == 0);
    rig_free(&r);
}

static int count_uneven_frames(uint64_t seed)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player ana\n" SELECT_CRATE
                                           "grab move-x\ndrag 600 0 0 600\nrelease\nwait 60\nplayer bo\n",
                                 {200, 20, 5, 0},
                                 .seed = seed});
    int frames = 0;
    int uneven = 0;
    for (double last = 0; rig_step(&r);) {
        const double x = rig_drawn(&r, 1, FIRST_PROP).x;
        frames += x > 30 && x < 570;
        uneven += x > 30 && x < 570 && fabs((x - last) / FRAME / 60 - 1) > 0.25;
        last = x;
    }
    cr_assert_gt(frames, 2000);
    assert_near(rig_drawn(&r, 1, FIRST_PROP), ng_dv(600, 0, 16), 0.125);
    rig_free(&r);
    return uneven;
}

Test(contest, another_players_drag_is_drawn_at_an_even_pace)
{
    int uneven = 0;
    for (uint64_t seed = 0; seed < 12; seed++) // each starts at another moment of a tick
        uneven += count_uneven_frames(seed);
    cr_assert_lt(uneven, 12 * 2000 / 25, "%d frames", uneven);
}

Test(contest, others_are_seen_with_their_names_widgets_ghosts_and_pings)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player ana\n" SELECT_CRATE
                                           "tool place barrel\naim 80 -40 0\nplayer bo\nwait 120",
                                 {200, 20, 25, 0}});
    rig_finish(&r);
    ng_avatar ana;
    cr_assert(ng_scene_avatar(ng_client_scene(rig_actor(&r, 1)->client), 1, &ana) && ana.has_ghost);
    assert_near(ana.head.position, ng_dv(-90, -160, 120), 0);
    assert_near(ana.ghost.position, ng_dv(80, -40, 20), 0);
    cr_assert_str_eq(ng_world_player(rig_world(&r, 1), 1)->name.text, "ana");
    cr_assert_not_null(ng_world_widget(rig_world(&r, 1), 1));
    cr_assert(ana.ping_ms >= 200 && ana.ping_ms < 260, "%u ms", ana.ping_ms);
    rig_free(&r);
}

#define PLACE_AT_ORIGIN(name, eye) \
    "player " name "\ngoto " eye "\ntool place crate\naim 0 0 0\nwait 30\nclick\n"

Test(contest, two_props_placed_on_one_spot_in_one_tick_do_not_overlap)
{
    for (int rtt = 0; rtt <= 300; rtt += 150) {
        rig r = rig_start((rig_desc){PLACE_AT_ORIGIN("ana", "-120 0 60") PLACE_AT_ORIGIN("bo", "0 -120 60"),
                                     {.rtt_ms = rtt}});
        rig_finish(&r);
        const ng_dvec apart = ng_sub(ng_point_vector(rig_server_pose(&r, (ng_id){1, 1}).position),
                                     ng_point_vector(rig_server_pose(&r, (ng_id){2, 1}).position));
        cr_assert_geq(ng_max(ng_max(fabs(apart.x), fabs(apart.y)), fabs(apart.z)), 32);
        rig_free(&r);
    }
}

/// A pillar with room for one crate on top, under a low roof, and nothing else within reach.
static ng_level *one_seat_level(void)
{
    ng_map_builder map = ng_map_builder_begin();
    ng_map_builder_add_box(&map, ng_dv(-8, -8, -900), ng_dv(8, 8, 0), "pillar");
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 40), ng_dv(64, 64, 900), "roof");
    return finish_level(&map);
}

Test(contest, a_refused_prop_goes_with_the_snapshot_that_refuses_it)
{
    rig r = rig_start((rig_desc){PLACE_AT_ORIGIN("ana", "-120 0 30") PLACE_AT_ORIGIN("bo", "0 -120 30"),
                                 .level = one_seat_level()});
    ng_client_link(rig_actor(&r, 1)->client)->faults.rtt_ms = 300;
    int frames_shown = 0;
    while (rig_step(&r)) {
        const bool is_shown = ng_world_prop(rig_world(&r, 1), (ng_id){2, 1}) != NULL;
        CHECK(!is_shown || (rig_told(&r, 1)[0] == '\0' && rig_stats(&r, 1).unconfirmed_actions > 0),
              "shown after its refusal");
        frames_shown += is_shown;
    }
    rig_finish(&r);
    cr_assert(frames_shown > 10 && rig_world(&r, 1)->props.count == 1 &&
              rig_server_world(&r)->props.count == 1);
    assert_mentions(rig_told(&r, 1), "Not placed: ");
    rig_free(&r);
}

Test(contest, a_still_ghost_makes_way_for_a_prop_placed_on_it)
{
    rig r = rig_start((rig_desc){
        PLACE_AT_ORIGIN("ana", "-120 0 60") "player bo\ngoto 0 -120 60\ntool place crate\naim 0 0 0\nwait 90",
        {.rtt_ms = 100}});
    rig_finish(&r);
    assert_near(ng_point_vector(ng_client_self(rig_actor(&r, 1)->client)->status.ghost.position),
                ng_dv(0, -32, 16), 1.0 / 64);
    cr_assert_eq(rig_stats(&r, 1).mispredictions, 0);
    rig_free(&r);
}

#define HOLD_THEN(verb) \
    ONE_CRATE "player ana\n" SELECT_CRATE "grab move-x\ndrag 64 0 0 10\nwait 20\n" verb " 400\nrelease\n"
#define GRAB_LATER "player bo\n" SELECT_FROM_THE_EAST "wait 240\ngrab move-y\ndrag 0 32 0 30\nrelease\n"

Test(contest, a_silent_holder_loses_the_prop_to_someone_who_wants_it)
{
    rig r = rig_start((rig_desc){HOLD_THEN("freeze") "wait 60\n" GRAB_LATER, {.rtt_ms = 100}});
    rig_finish(&r);
    assert_near(ng_point_vector(rig_server_pose(&r, FIRST_PROP).position), ng_dv(0, 32, 16), 0);
    assert_mentions(rig_told(&r, 0), "someone else took");
    rig_free(&r);
}

Test(contest, holding_still_is_not_silence)
{
    rig r = rig_start((rig_desc){HOLD_THEN("wait") GRAB_LATER, {100, 0, 25, 0}});
    rig_finish(&r);
    assert_near(ng_point_vector(rig_server_pose(&r, FIRST_PROP).position), ng_dv(64, 0, 16), 0);
    rig_free(&r);
}

Test(contest, a_refused_duplicate_uses_up_its_ids_so_the_next_prop_keeps_the_one_it_was_drawn_with)
{
    rig r =
        rig_start((rig_desc){ONE_CRATE "player ana\n" SELECT_CRATE "wait 40\ngrab move-x\nwait 60\nrelease\n"
                                       "player bo\nlink 300 0 0\n" SELECT_FROM_THE_EAST
                                       "wait 40\nduplicate\ntool place crate\naim 90 0 0\nclick\nwait 60\n"
                                       "expect props 2"});
    const ng_id placed = {2, 2};
    while (ng_world_prop(rig_world(&r, 1), placed) == NULL)
        CHECK(rig_step(&r), "bo never saw the placed prop");
    while (rig_step(&r))
        CHECK(ng_world_prop(rig_world(&r, 1), placed) != NULL, "the placed prop changed its id");
    rig_finish(&r);
    cr_assert_str_eq(rig_told(&r, 1), "ana is holding that");
    assert_near(rig_position(&r, placed), ng_dv(90, 0, 16), 0.125);
    rig_free(&r);
}
