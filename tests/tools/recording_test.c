// Recordings: what is written replays, a difference is named, and damage is refused.
#include "shared/os/file.h"
#include "shared/record/replay.h"
#include "shared/sim/edit/step.h"
#include "tests/support/levels.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <inttypes.h>

TestSuite(recording, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define FIGHT                                                                           \
    ONE_CRATE "player ana\n" SELECT_CRATE                                               \
              "grab move-x\ndrag 16 0 0 9\nfreeze 200\nrelease\nrestart 20\nwait 500\n" \
              "tool place box\naim 40 0 0\nclick\nplayer bo\n" SELECT_FROM_THE_EAST "wait 170\ndelete\nundo"

static uint64_t record(const char *scenario, const char *path)
{
    ng_error error;
    ng_level *level = floor_level();
    ng_recorder *recorder = ng_recorder_create(path, level, &error);
    cr_assert(ng_recorder_flush(recorder, &error));
    rig r = rig_start((rig_desc){scenario, {100, 20, 5, 5}, .level = level, .recorder = recorder});
    rig_hush(&r);
    rig_finish(&r);
    const uint64_t hash = rig_server_world(&r)->hash;
    rig_free(&r);
    cr_assert(ng_recorder_close(recorder, &error), "%s", error.message);
    return hash;
}

static ng_buffer bytes_of(const char *path)
{
    ng_error error;
    ng_buffer bytes = {0};
    cr_assert(ng_file_read(path, &bytes, &error), "%s", error.message);
    return bytes;
}

Test(recording, a_fight_with_an_eviction_and_a_restart_replays_and_is_the_same_file_each_time)
{
    const uint64_t hash = record(FIGHT, "a.ngr");
    record(FIGHT, "b.ngr");
    ng_replay replay;
    ng_error error;
    cr_assert(ng_replay_load(&replay, "a.ngr", &error), "%s", error.message);
    cr_assert(replay.world->hash == hash && replay.world->props.count == 2 && replay.players.count == 2);
    ng_replay_free(&replay);
    const ng_buffer a = bytes_of("a.ngr");
    const ng_buffer b = bytes_of("b.ngr");
    cr_assert(a.count == b.count && memcmp(a.items, b.items, a.count) == 0);
    free(a.items);
    free(b.items);
}

static ng_replay replay_to_pinned_hash(const char *recording, const char *hash)
{
    ng_replay replay;
    ng_error error;
    cr_assert(ng_replay_load(&replay, recording, &error), "%s", error.message);
    const ng_buffer pinned = bytes_of(hash);
    cr_assert_eq(replay.world->hash, strtoull(pinned.items, NULL, 16));
    free(pinned.items);
    return replay;
}

#define PINNED(name) RECORDINGS "/" name ".ngr", RECORDINGS "/" name ".hash"

Test(recording, the_pinned_ones_give_their_hashes)
{
    ng_replay replays[] = {
        replay_to_pinned_hash(PINNED("everything-v1")), replay_to_pinned_hash(PINNED("everything-v2")),
        replay_to_pinned_hash(PINNED("entities-v2")),   replay_to_pinned_hash(PINNED("keys-v2")),
        replay_to_pinned_hash(PINNED("widgets-v2")),    replay_to_pinned_hash(PINNED("brushes-v2")),
        replay_to_pinned_hash(PINNED("walking-v2")),    replay_to_pinned_hash(PINNED("bones-v2"))};
    for (size_t i = 0; i < NG_COUNT(replays); i++) {
        cr_assert_eq(replays[i].rules, i == 0 ? 1 : NG_RULES_VERSION);
        ng_replay_free(&replays[i]);
    }
}

typedef void doctor(ng_world *world, ng_step_result *result);

/// Records a join, a step and a placement, as a build would whose placement `alter` changes.
static const char *replay_doctored(doctor *alter, ng_replay *replay)
{
    static ng_error error;
    ng_level *level = floor_level();
    ng_world *world = ng_world_create(level);
    ng_recorder *recorder = ng_recorder_create("r.ngr", level, &error);
    const ng_input_state input = {
        .aim = ng_aim_from(ng_dv(0, 0, -1)), .widget_scale = 4096, .tool = {NG_TOOL_PLACE, .reach = 256}};
    const ng_command commands[] = {{.action = {NG_ACTION_JOIN, .join = {&(ng_name){"ana"}, 1}}},
                                   {1, input},
                                   {2, input, .action.type = NG_ACTION_PRESS},
                                   {3, input}};
    ng_step_result result = {0};
    for (size_t i = 0; i < NG_COUNT(commands); i++) {
        ng_step_with_result(world, 1, &commands[i], &result);
        if (i == 2)
            alter(world, &result);
        ng_recorder_add(recorder, &result, (ng_time)(i + 1) * NG_SECOND);
    }
    cr_assert(ng_recorder_flush(recorder, &error) && ng_recorder_close(recorder, &error));
    ng_step_result_free(&result);
    ng_world_destroy(world);
    ng_level_destroy(level);
    cr_assert_not(ng_replay_load(replay, "r.ngr", &error));
    return error.message;
}

static void shift_prop(ng_world *world, ng_step_result *result)
{
    result->changes.items[0].after.pose.position.z++;
    ng_player player = *ng_world_player(world, 1);
    player.status.outcome++;
    ng_world_put_player(world, &player);
}

static void forget_prop(ng_world *world, ng_step_result *result)
{
    (void)world;
    result->changes.count = 0;
}

static void shift_ghost(ng_world *world, ng_step_result *result)
{
    (void)result;
    ng_player player = *ng_world_player(world, 1);
    player.status.ghost.position.y--;
    ng_world_put_player(world, &player);
}

Test(recording, the_first_command_entity_and_field_that_differ_are_named)
{
    ng_replay replay;
    cr_assert_str_eq(replay_doctored(shift_prop, &replay),
                     "r.ngr: command 3 (press, by ana, at 2.000 s) differs: prop 1:1 has position.z 1024, "
                     "where 1025 was recorded");
    ng_replay_free(&replay);
    assert_mentions(replay_doctored(forget_prop, &replay),
                    "differs: prop 1:1 has kind 0, where -1 was recorded");
    ng_replay_free(&replay);
    assert_mentions(replay_doctored(shift_ghost, &replay), "differs: player ana has ghost.position.y");
    ng_replay_free(&replay);
    process run = process_run(ARGS(LAGSIM_PROGRAM, "--replay", "r.ngr", "--json"));
    cr_assert_eq(run.status, 1);
    assert_mentions(
        run.out,
        "\"difference\": {\"command\": 3, \"entity\": \"player ana\", \"field\": \"ghost.position.y\"");
    process_free(&run);
}

static const char *refusal_of(char *bytes, size_t size)
{
    static ng_error error;
    ng_replay replay;
    FILE *file = fmemopen(bytes, size, "rb");
    const bool is_read = ng_replay_read(&replay, file, "r", &error);
    CHECK(!is_read && replay.divergence.command == 0, "%zu bytes were not refused", size);
    ng_replay_free(&replay);
    fclose(file);
    return error.message;
}

Test(recording, any_cut_or_changed_byte_is_refused_with_the_cause)
{
    record(FIGHT, "r.ngr");
    const ng_buffer good = bytes_of("r.ngr");
    ng_random random = {.seed = 1};
    for (int i = 0; i < 150; i++) {
        // Most of the file is the level, so half the tries are kept for the commands at its end.
        const size_t at = good.count - 1 - random_below(&random, i % 2 == 0 ? good.count - 24 : 400);
        CHECK(strstr(refusal_of(good.items, at), "r: damaged: it ends early") != NULL, "cut at %zu", at);
        const char was = good.items[at];
        good.items[at] = (char)(was ^ 1 << i % 8);
        CHECK(strstr(refusal_of(good.items, good.count), "r: damaged: ") != NULL, "changed at %zu", at);
        good.items[at] = was;
    }
    assert_mentions(refusal_of(good.items, good.count + 1), "but more follows");
    good.items[NG_RECORDING_MAGIC_SIZE] = 9;
    assert_mentions(refusal_of(good.items, good.count),
                    "format version 9, and this program reads up to version 2");
    assert_mentions(refusal_of((char[]){"player a\n"}, 9), "not a netgizmo recording");
    free(good.items);
}

Test(recording, a_real_server_records_what_the_simulator_replays)
{
    write_text("s.scn",
               "player ana\ngoto 0 -150 110\ntool place crate\naim 0 0 0 9\nclick\nplayer bo\nwait 5");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--record", "s.scn"), 1,
                 "s.scn exists and is not a recording");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s.scn", "--record", "/dev/full"), 1,
                 "cannot write /dev/full: No space");
    server_process server = server_start("--record", "r.ngr");
    process bot = process_start(ARGS(BOT_PROGRAM, "--connect", server.address, "s.scn", "--json"));
    json_t *played = process_json(&bot);
    process_stop(&server.process);
    cr_assert_eq(server.process.status, 0);
    process replay = process_start(ARGS(LAGSIM_PROGRAM, "--replay", "r.ngr", "--json"));
    json_t *replayed = process_json(&replay);
    cr_assert_eq(json_array_size(json_object_get(replayed, "props")), 4);
    cr_assert(json_equal(json_object_get(played, "props"), json_object_get(replayed, "props")) &&
              json_equal(json_object_get(played, "world_hash"), json_object_get(replayed, "world_hash")));
    process_free(&server.process);
    json_decref(played);
    json_decref(replayed);
}
