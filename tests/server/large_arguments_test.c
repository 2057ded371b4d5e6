// Commands whose argument is too large for a datagram, with an example action in one row of the table.
#include "shared/os/compression.h"
#include "shared/record/replay.h"
#include "tests/support/levels.h"
#include "tests/support/memory_game.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <sys/mman.h>
#include <unistd.h>

#define ng_drape_action example_large_action
#include "tests/sim/examples/drape.c" // NOLINT(bugprone-suspicious-include)

#define DRAPE NG_ACTION_SET_SCALE
#define AWFUL ((ng_link_faults){.rtt_ms = 500, .jitter_ms = 50, .loss_percent = 25, .duplicate_percent = 5})
#define HEIGHT 7 // of the picture's first byte

/// The table is read-only, so that the library has no writable global.
static void replace_action(ng_action_type type, const ng_action_ops *ops)
{
    const ng_action_ops *volatile *volatile row = (const ng_action_ops *volatile *)&ng_actions[type];
    char *page = (char *)row - (uintptr_t)row % (uintptr_t)sysconf(_SC_PAGESIZE);
    cr_assert_eq(mprotect(page, 1, PROT_READ | PROT_WRITE), 0);
    *row = ops;
}

static void set_up(void)
{
    enter_scratch_folder();
    replace_action(DRAPE, &example_large_action);
}

TestSuite(large_arguments, .timeout = TIME_LIMIT, .init = set_up, .fini = leave_scratch_folder);

static char picture[NG_LARGEST_ARGUMENT + 1];
static size_t drapes_run;

/// One byte in `spacing` is noise, and the rest are 0.
static void paint(size_t spacing)
{
    ng_random random = {.seed = 3};
    for (size_t i = 0; i < sizeof(picture); i += spacing)
        picture[i] = (char)ng_random_bits(&random);
    picture[0] = HEIGHT;
}

static ng_action drape(size_t size)
{
    return (ng_action){DRAPE, .arguments = {{1024, (int32_t)size}, picture}};
}

static void check_argument(const ng_step_result *result)
{
    if (result->command->action.type != DRAPE)
        return;
    const ng_text heights = ng_action_text(&result->command->action, 1);
    cr_assert(memcmp(heights.start, picture, heights.length) == 0);
    drapes_run++;
}

/// Ana has placed a crate at the origin and selected it, and the server knows.
static participant *start_with_crate(ng_link_faults faults, uint64_t seed)
{
    game *g = game_start();
    g->stepped = check_argument;
    drapes_run = 0;
    participant *ana = game_join(g, "ana", faults, seed);
    game_place(ana, 0);
    game_select(ana, 0);
    game_run_for(g, 2 * NG_SECOND);
    return ana;
}

static double lift_in(const ng_world *world, ng_id id)
{
    return ng_point_vector(ng_world_prop(world, id)->pose.position).z - 16;
}

/// Returns the seconds that it took.
static double settle(participant *p)
{
    game *g = p->game;
    const ng_time start = g->now;
    while (ng_client_session_statistics(p->session).unconfirmed > 0) {
        game_run_for(g, GAME_FRAME);
        CHECK(g->now - start < 90 * NG_SECOND, "never confirmed");
    }
    cr_assert_eq(ng_client_session_statistics(p->session).mispredictions, 0);
    cr_assert_eq(game_shown_world(p)->hash, ng_replicator_world(g->replicator)->hash);
    return ng_time_to_seconds(g->now - start);
}

static size_t kept_for(const participant *p)
{
    return ng_remote_client_downlink(p->remote)->arguments.receiver.buffer.capacity;
}

Test(large_arguments, they_are_shown_at_once_and_run_in_order_on_an_awful_link)
{
    paint(32);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        participant *ana = start_with_crate(AWFUL, seed);
        const uint64_t sent_before = ana->link.up.bytes;
        cr_assert(ng_client_session_submit(ana->session, drape(NG_LARGEST_ARGUMENT)));
        cr_assert_float_eq(lift_in(game_shown_world(ana), FIRST_PLACED), HEIGHT, 0.1);
        game_act(ana, NG_ACTION_DUPLICATE);
        for (size_t size = 0; size <= 3000; size += size < 2 ? 1 : 1499)
            ng_client_session_submit(ana->session, drape(size));
        game_act(ana, NG_ACTION_UNDO);
        const double seconds = settle(ana);
        cr_assert_lt(seconds, 8);
        cr_assert_lt(ana->link.up.bytes - sent_before, NG_LARGEST_ARGUMENT / 4, "it was not compressed");
        cr_assert(drapes_run == 6 && kept_for(ana) == 0);
        game_stop(ana->game);
    }
}

Test(large_arguments, the_largest_noise_crosses_an_awful_link_while_another_player_edits)
{
    paint(1);
    participant *ana = start_with_crate(AWFUL, 1);
    participant *ben = game_join(ana->game, "ben", (ng_link_faults){.rtt_ms = 50}, 1);
    const ng_time start = ana->game->now;
    cr_assert(ng_client_session_submit(ana->session, drape(NG_LARGEST_ARGUMENT)));
    game_run_for(ana->game, 4 * NG_SECOND);
    game_place(ben, 400);
    cr_assert(settle(ben) < 0.2 && drapes_run == 0);
    settle(ana);
    cr_assert(drapes_run == 1 && ana->game->now - start < 25 * NG_SECOND);
    game_stop(ana->game);
}

Test(large_arguments, a_holder_on_a_narrow_link_keeps_the_hold)
{
    paint(1);
    for (int kbits = 8; kbits <= 512; kbits *= 8) {
        participant *ana = start_with_crate((ng_link_faults){.rtt_ms = 200, .queue_ms = 8000}, 1);
        game *g = ana->game;
        game_grab(ana, 0);
        settle(ana);
        participant *ben = game_join(g, "ben", (ng_link_faults){0}, 1);
        game_select(ben, 0);
        ana->link.faults.up.cap_kbits = kbits;
        const ng_time start = g->now;
        ng_client_session_submit(ana->session, drape((size_t)kbits * 1000)); // 8 s of the link
        while (drapes_run == 0 && g->now - start < 60 * NG_SECOND) {
            game_act(ben, NG_ACTION_DELETE);
            game_run_for(g, NG_SECOND / 4);
        }
        cr_assert_eq(drapes_run, 1, "at %d kbit/s", kbits);
        cr_assert_eq(ng_world_prop_or_none(ng_replicator_world(g->replicator), FIRST_PLACED).holder, 1);
        settle(ana);
        game_stop(g);
    }
}

Test(large_arguments, a_run_of_them_waits_for_the_budget_within_bounded_memory)
{
    paint(sizeof(picture));
    participant *ana = start_with_crate((ng_link_faults){0}, 1);
    for (int i = 0; i < 5; i++)
        ng_client_session_submit(ana->session, drape(NG_LARGEST_ARGUMENT));
    game_run_for(ana->game, 10 * NG_SECOND);
    cr_assert_eq(drapes_run, 4);
    settle(ana);
    cr_assert_eq(drapes_run, 5);
    game_stop(ana->game);
}

Test(large_arguments, one_past_the_limit_is_refused_before_it_is_sent)
{
    ng_action action;
    ng_error error;
    ng_text words[] = {ng_text_of("8"), {picture, NG_LARGEST_ARGUMENT}};
    cr_assert(ng_action_parse(DRAPE, words, &action, &error) && ng_action_is_valid(&action));
    cr_assert_eq(ng_action_text(&action, 1).length, NG_LARGEST_ARGUMENT);
    ng_action_free(&action);
    words[1].length++;
    cr_assert_not(ng_action_parse(DRAPE, words, &action, &error));
    cr_assert_str_eq(error.message, "HEIGHTS must be at most 2097152 bytes, not 2097153");
    action = drape(NG_LARGEST_ARGUMENT + 1);
    cr_assert_not(ng_action_is_valid(&action));
}

static bool hand_to_server(participant *p, ng_message *message)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    return ng_replicator_receive(p->game->replicator, p->remote, datagram.bytes, datagram.size);
}

static bool hand_segment(participant *p, ng_segment segment)
{
    return hand_to_server(p, &(ng_message){NG_MESSAGE_ARGUMENTS, .bulk.segment = segment});
}

static bool hand_command(participant *p, size_t size)
{
    const ng_status status = ng_client_session_self(p->session)->status;
    return hand_to_server(
        p, &(ng_message){NG_MESSAGE_UPLOAD,
                         .upload = {.first_command = status.last_command + 1,
                                    .command_count = 1,
                                    &(ng_command){.input = status.input, .action = drape(size)}}});
}

Test(large_arguments, a_viewer_is_refused_as_predicted_and_has_nothing_kept)
{
    paint(1);
    game *g = game_start();
    g->admits_viewers = true;
    participant *cy = game_join(g, "cy", (ng_link_faults){.rtt_ms = 100}, 1);
    ng_client_session_submit(cy->session, drape(NG_LARGEST_ARGUMENT));
    settle(cy);
    cr_assert_eq(ng_client_session_self(cy->session)->status.notice.reason, NG_REFUSED_VIEWER);
    cr_assert_lt(cy->link.up.bytes, 10000);
    cr_assert_not(hand_segment(cy, (ng_segment){0, 100, (const uint8_t *)picture}));
    cr_assert_eq(kept_for(cy), 0);
    game_stop(g);
}

Test(large_arguments, the_server_keeps_no_more_than_the_largest)
{
    participant *ana = start_with_crate((ng_link_faults){0}, 1);
    for (uint64_t offset = 0; offset < (uint64_t)8 * NG_LARGEST_ARGUMENT; offset += NG_SEGMENT_SIZE)
        hand_segment(ana, (ng_segment){offset, NG_SEGMENT_SIZE, (const uint8_t *)picture});
    cr_assert(kept_for(ana) > NG_LARGEST_ARGUMENT / 2 && kept_for(ana) < NG_LARGEST_ARGUMENT * 9 / 8 + 4096,
              "%zu", kept_for(ana));
    game_stop(ana->game);
}

Test(large_arguments, one_that_is_not_what_its_command_says_is_malformed_and_never_run)
{
    ng_bytes stream = {0};
    ng_large_argument_write(&stream, (ng_text){picture, 5000}, ng_zlib_compress);
    participant *ana = start_with_crate((ng_link_faults){0}, 1);
    cr_assert(hand_command(ana, 5000), "a command may come before its argument");
    cr_assert(hand_segment(ana, (ng_segment){0, (uint32_t)stream.count, stream.items}));
    cr_assert(!hand_command(ana, 2) && !hand_command(ana, 4999) && !hand_command(ana, 5001));
    cr_assert_eq(drapes_run, 0);
    cr_assert(hand_command(ana, 5000) && drapes_run == 1);
    free(stream.items);
    game_stop(ana->game);
}

/// Through the real server and transport. The scenario's `disturbance` comes while the argument is on its
/// way.
static rig play_through(const char *disturbance, ng_level *level, ng_recorder *recorder)
{
    char scenario[256];
    snprintf(scenario, sizeof(scenario), ONE_CRATE "player ana\n" SELECT_CRATE "wait 150\n%s\nwait 600",
             disturbance);
    paint(1);
    rig r = rig_start((rig_desc){scenario, AWFUL, .level = level, .recorder = recorder});
    rig_hush(&r);
    while (rig_seconds(&r) < 1.5)
        rig_step(&r);
    cr_assert(ng_client_session_submit(ng_client_session_of(rig_actor(&r, 0)->client), drape(100000)));
    rig_finish(&r);
    return r;
}

Test(large_arguments, one_outlasts_a_cut_link_and_is_recorded_and_replayed)
{
    ng_error error;
    ng_level *level = floor_level();
    ng_recorder *recorder = ng_recorder_create("a.ngr", level, &error);
    rig r = play_through("outage 360", level, recorder);
    cr_assert(lift_in(rig_server_world(&r), FIRST_PROP) == HEIGHT && rig_stats(&r, 0).mispredictions == 0);
    const uint64_t hash = rig_server_world(&r)->hash;
    rig_free(&r);
    cr_assert(ng_recorder_close(recorder, &error), "%s", error.message);
    ng_replay replay;
    cr_assert(ng_replay_load(&replay, "a.ngr", &error), "%s", error.message);
    cr_assert_eq(replay.world->hash, hash);
    ng_replay_free(&replay);
}

Test(large_arguments, one_that_a_restart_loses_is_reported_and_the_next_arrives)
{
    rig r = play_through("restart 20", NULL, NULL);
    ng_client_session *session = ng_client_session_of(rig_actor(&r, 0)->client);
    cr_assert_eq(ng_client_session_last_rejoin(session)->unconfirmed_actions, 1);
    cr_assert_eq(lift_in(rig_server_world(&r), FIRST_PROP), 0);
    ng_client_session_act(session, NG_ACTION_SELECT_ALL);
    ng_client_session_submit(session, drape(5000));
    for (const double end = rig_seconds(&r) + 5; rig_seconds(&r) < end;)
        rig_step(&r);
    cr_assert_eq(lift_in(rig_server_world(&r), FIRST_PROP), HEIGHT);
    rig_free(&r);
}

static void spawn_crate(void *context)
{
    const game *g = context;
    const ng_prop crate = {FIRST_PROP, .pose = {ng_point_from(ng_dv(0, 0, 16)), .rotation = NG_NO_ROTATION}};
    ng_replicator_act(g->replicator, ng_spawn_action(&crate));
}

Test(large_arguments, one_that_is_under_way_outlasts_a_reload)
{
    paint(1);
    participant *ana = start_with_crate(AWFUL, 1);
    game *g = ana->game;
    ng_client_session_submit(ana->session, drape(4000));
    game_run_for(g, NG_SECOND / 10);
    ng_id_run run = {FIRST_PLACED, FIRST_PROP, 1};
    ng_replicator_reload(g->replicator,
                         &(ng_replicator_reload_desc){g->level, g->level_bytes,
                                                      .renumbering = &(ng_renumbering){&run, .count = 1},
                                                      .fill = spawn_crate, .context = g});
    ng_client_session_submit(ana->session, drape(3000));
    settle(ana);
    cr_assert(drapes_run == 2 && kept_for(ana) == 0);
    cr_assert_gt(lift_in(game_shown_world(ana), FIRST_PROP), HEIGHT - 0.1);
    game_stop(g);
}
