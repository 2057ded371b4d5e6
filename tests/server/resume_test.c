// Players who go on through a reload of the map, on the simulated network.
#include "shared/record/replay.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/merging.h"
#include "tests/support/rig.h"

#define LIGHT(name, origin) ENTITY("light", KEY("origin", origin) KEY("targetname", name))
#define A LIGHT("a", "-60 0 8")
#define B LIGHT("b", "0 0 8")
#define C LIGHT("c", "60 0 8")
#define NEW LIGHT("new", "120 60 8")
#define DOOR(name) ENTITY("func_door", KEY("targetname", name) "{\n" SLAB("a 0 0 0 1 1\n") "}\n")

#define CHECKED "check invariants\ncheck sync\n"
#define ANA "player ana\ngoto -90 -160 120\n"
#define CLICK(x) "aim " x " 0 8\nclick\n"

static const ng_link_faults awful = {500, 50, 25, 0};

/// In "more.map" every id is another than in "a.map".
static void prepare(void)
{
    enter_scratch_folder();
    write_floor_map("a.map", A B C);
    write_floor_map("more.map", NEW A B C);
}

TestSuite(resume, .timeout = TIME_LIMIT, .init = prepare, .fini = leave_scratch_folder);

static rig start(rig_desc desc)
{
    ng_error error;
    desc.level =
        desc.level != NULL ? desc.level : ng_level_load((ng_level_files){.map = "a.map"}, NULL, &error);
    CHECK(desc.level != NULL, "%s", error.message);
    return rig_start(desc);
}

static rig play(const char *scenario, ng_link_faults link, uint64_t seed)
{
    rig r = start((rig_desc){scenario, link, .seed = seed});
    rig_finish(&r);
    for (size_t i = 0; i < r.sim->runner->actors.count; i++)
        CHECK(rig_stats(&r, i).reloads > 0 && rig_stats(&r, i).rejoins == 0, "player %zu", i);
    return r;
}

static void assert_has(const rig *r, const char *text)
{
    char *exported = export_without_marks(rig_server_world(r));
    assert_mentions(exported, text);
    free(exported);
}

Test(resume, a_drag_and_all_that_follows_it_end_as_on_a_perfect_link)
{
    const char *scenario = CHECKED ANA CLICK("60") "set style 1\n" CLICK(
        "0") "wait 90\ngrab move-z\ndrag 0 0 20 20\nreload more.map\ndrag 0 0 12 5\nrelease\nset style "
             "2\nsay hello\n"
             "undo\nundo\nundo\nredo\nredo\n" CLICK(
                 "-60") "delete\n"
                        "tool place crate\naim -120 0 0\nclick\nexpect prop 0 0 40\nexpect corrections 0\n";
    rig perfect = play(scenario, (ng_link_faults){0}, 1);
    const uint64_t hash = rig_server_world(&perfect)->hash;
    assert_has(&perfect, NEW LIGHT("b", "0 0 40") ENTITY(
                             "light", KEY("origin", "60 0 8") KEY("targetname", "c") KEY("style", "1")));
    rig_free(&perfect);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rig r = play(scenario, awful, seed);
        cr_assert_eq(rig_server_world(&r)->hash, hash);
        cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
        cr_assert_eq(ng_chat_count(ng_client_session_chat(ng_client_session_of(rig_actor(&r, 0)->client))),
                     2);
        rig_free(&r);
    }
}

Test(resume, commands_that_name_ids_follow_them_through_several_reloads)
{
    write_floor_map("a.map", A B C DOOR("d"));
    write_floor_map("more.map", NEW DOOR("e") A B C DOOR("d"));
    write_floor_map("less.map", DOOR("d") C NEW B);
    rig r = play(CHECKED ANA "select class func_door\nwait 90\nreload more.map\nwait 1\nreload less.map\n"
                             "set speed 5\nselect ids 0:2\nset-target target 0:3\n",
                 awful, 1);
    assert_has(&r, KEY("targetname", "d") KEY("speed", "5"));
    assert_has(&r, KEY("targetname", "b") KEY("target", "c"));
    rig_free(&r);
}

Test(resume, a_command_for_what_the_file_has_removed_is_not_done_to_another)
{
    write_floor_map("less.map", A C);
    rig r = play(ANA CLICK("-60") "wait 90\nreload less.map\n" CLICK("0") "delete\n", awful, 1);
    assert_has(&r, A C);
    assert_mentions(rig_told(&r, 0), "so nothing was done");
    rig_free(&r);
}

Test(resume, a_hold_ends_on_what_the_file_has_moved_and_lasts_on_the_rest)
{
    write_floor_map("moved.map", NEW A LIGHT("b", "0 30 8") LIGHT("c", "60 30 8"));
    rig r =
        play(CHECKED ANA "select ids 0:1-2\ngrab move-z\ndrag 0 0 8 2\nwait 60\nreload moved.map\nwait 60\n"
                         "type 32\nplayer bo\ngoto -90 -160 120\n" CLICK(
                             "60") "grab move-z\ndrag 0 0 8 2\nwait 120\nrelease\nexpect selected 1\n",
             (ng_link_faults){100, 0, 0, 0}, 1);
    assert_has(&r, LIGHT("a", "-60 0 40") LIGHT("b", "0 30 8") LIGHT("c", "60 30 8"));
    assert_mentions(rig_told(&r, 1), "That had just changed");
    rig_free(&r);
}

#define ON_CUBE CHECKED "player ana\ntool brush\ngoto -90 -160 120\naim 16 16 32\nclick\n"

/// The cube in "more.map" has another number than in "a.map", and its faces are in another order.
static void write_cubes(const char *more)
{
    char *resaved = resaved_map(more);
    write_text("a.map", WORLD(CUBE("0", "32")));
    write_text("more.map", resaved);
    free(resaved);
}

Test(resume, a_drag_of_a_face_or_a_corner_goes_on_though_the_file_reorders_them)
{
    write_cubes(WORLD(CUBE("200", "264") CUBE("0", "32")));
    const char *const grabs[] = {"aim 16 16 32\ngrab face\n", "aim 0 0 32\ngrab corner\n",
                                 "aim 16 0 32\ngrab corner\n"};
    for (size_t i = 0; i < 2 * NG_COUNT(grabs); i++) {
        ng_buffer scenario = {0};
        // The press reaches the server before the reload, or after it.
        ng_buffer_print(
            &scenario,
            ON_CUBE
            "%swait 30\n%sdrag 0 0 8 3\n%sreload more.map\ndrag 0 0 8 3\nrelease\nexpect selected 1\n",
            i == 2 ? "texture b\n" : "", grabs[i / 2], i % 2 == 0 ? "wait 30\n" : "");
        rig r = play(scenario.items, (ng_link_faults){200, 0, 0, 0}, 1);
        const ng_world *world = rig_server_world(&r);
        const ng_brush_shape shape =
            ng_world_brush_shape(world, ng_world_prop(world, (ng_id){NG_BRUSH_CREATOR, 2}));
        const ng_body body = ng_brush_body(world->level, &shape, 0);
        const double added[] = {32 * 32 * 16, 32 * 32 * 16 / 3.0, 32 * 32 * 16 / 2.0};
        cr_assert_float_eq(ng_hull_volume(body.hull), 32 * 32 * 32 + added[i / 2], 32, "%zu: %f", i,
                           ng_hull_volume(body.hull));
        cr_assert(ng_body_trace(&body, (ng_ray){ng_dv(1, 1, 100), ng_dv(0, 0, -1)}) < 54, "%zu", i);
        cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
        rig_free(&r);
        free(scenario.items);
    }
}

Test(resume, a_face_that_is_painted_meanwhile_is_the_same_face)
{
    write_cubes(WORLD(CUBE("200", "264") CUBE("0", "32")));
    rig r = play(ON_CUBE "wait 30\nreload more.map\npaint 4294967294:1 1 top\n",
                 (ng_link_faults){200, 0, 0, 0}, 1);
    assert_has(&r, "( 0 1 32 ) ( 1 0 32 ) ( 0 -1 32 ) top");
    rig_free(&r);
}

Test(resume, a_drag_of_a_face_ends_if_the_file_has_reshaped_its_brush)
{
    write_cubes(WORLD(CUBE("-8", "40")));
    rig r = play(ON_CUBE
                 "grab face\ndrag 0 0 8 3\nwait 30\nreload more.map\nwait 30\nrelease\nexpect selected 1\n",
                 (ng_link_faults){100, 0, 0, 0}, 1);
    cr_assert_eq(rig_server_world(&r)->props.count, 0);
    assert_mentions(rig_told(&r, 0), "That had just changed");
    rig_free(&r);
}

Test(resume, what_is_hidden_stays_hidden)
{
    rig r = start((rig_desc){ANA "wait 5\nreload more.map\n"});
    ng_filter *filter = ng_client_session_filter(ng_client_session_of(rig_actor(&r, 0)->client));
    ng_filter_put(filter, (ng_ids){&SECOND_PROP, 1}, NG_HIDDEN, true);
    rig_finish(&r);
    cr_assert_eq(filter->flags.count, 1);
    cr_assert_eq(ng_filter_flags(filter, (ng_id){0, 3}), NG_HIDDEN);
    assert_near(rig_position(&r, (ng_id){0, 3}), ng_dv(0, 0, 8), 0);
    rig_free(&r);
}

/// It is held up, so the server has it in the middle of its join.
Test(resume, a_player_who_is_joining_gets_the_new_map)
{
    rig r = start((rig_desc){ANA "wait 30\nreload more.map\nwait 90\n"});
    const ng_address_text address = ng_address_format(ng_server_address(r.sim->server));
    ng_client *late = ng_client_create(&(ng_client_desc){.connection.address = address.text}, r.sim->now);
    while (rig_step(&r)) {
        if (rig_server_world(&r)->players.count == 2 && r.sim->reloaded == NULL)
            continue;
        ng_client_receive(late, r.sim->now);
        ng_client_present(late);
    }
    cr_assert_eq(ng_client_state_of(late), NG_CLIENT_PLAYING);
    cr_assert_eq(ng_client_scene(late)->world->hash, rig_server_world(&r)->hash);
    cr_assert_eq(ng_client_scene(late)->world->level->initial_props.count, 4);
    ng_client_destroy(late);
    rig_free(&r);
}

Test(resume, a_recording_replays_through_it)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){.map = "a.map"}, NULL, &error);
    ng_recorder *recorder = ng_recorder_create("r.ngr", level, &error);
    rig r =
        start((rig_desc){ANA CLICK("0") "set style 1\nsay hi\ngrab move-z\ndrag 0 0 8 9\nreload more.map\n"
                                        "drag 0 0 8 9\nrelease\nundo\nundo\nredo\n",
                         .level = level, .recorder = recorder});
    rig_finish(&r);
    cr_assert(ng_recorder_close(recorder, &error), "%s", error.message);
    ng_replay replay;
    cr_assert(ng_replay_load(&replay, "r.ngr", &error), "%s", error.message);
    cr_assert_eq(replay.world->hash, rig_server_world(&r)->hash);
    cr_assert_eq(replay.level->initial_props.count, 4);
    ng_replay_free(&replay);
    rig_free(&r);
}
