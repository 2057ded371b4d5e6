// A player who comes back to a running server gets their undo history, on a simulated network.
#include "tests/support/rig.h"

SUITE(history_rejoin);

#define MOVE_X "grab move-x\ndrag 32 0 0 5\nrelease\n"
#define TIME_OUT "wait 60\nfreeze 7200\nwait 600\n"

static rig start(const char *scenario, uint64_t seed)
{
    rig r = rig_start((rig_desc){scenario, {200, 20, 5, 0}, seed});
    rig_hush(&r);
    return r;
}

Test(history_rejoin, steps_to_undo_and_to_redo_are_predicted_after_a_time_out)
{
    rig r = start("check invariants\n" ONE_CRATE "player ana\n" SELECT_CRATE MOVE_X MOVE_X MOVE_X
                  "undo\n" TIME_OUT "redo\nexpect prop 96 0 16\nundo\nundo\nundo\nexpect prop 0 0 16\nundo",
                  1);
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 1 && rig_stats(&r, 0).mispredictions == 0);
    cr_assert_str_eq(rig_told(&r, 0), "Nothing to undo");
    rig_free(&r);
}

Test(history_rejoin, an_edit_made_while_the_player_was_away_is_not_undone_and_its_author_is_named)
{
    rig r = start("check invariants\n" ONE_CRATE "player ana\n" SELECT_CRATE MOVE_X TIME_OUT
                  "undo\nexpect prop 32 8 16\nplayer bo\ngoto 120 -140 120\nwait 7000\naim 32 0 16\nclick\n"
                  "grab move-y\ndrag 0 8 0 5\nrelease",
                  2);
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 1 && rig_stats(&r, 0).mispredictions == 0);
    assert_mentions(rig_told(&r, 0), "bo has changed that since");
    cr_assert_eq(rig_world(&r, 1)->undo_steps.count, 1, "bo was sent only his own");
    rig_free(&r);
}

/// NULL if the player is not present.
static const ng_client_stream *stream_of(const rig *r, uint32_t player)
{
    ng_session_info session;
    return ng_sessions_find(ng_server_parts_of(r->sim->server).sessions, player, &session)
               ? &ng_remote_client_downlink(session.client)->stream
               : NULL;
}

/// Fills the server's log, and changes a prop of ana's steps, at every update that writes a slice of them.
static size_t edit_during_download(rig *r)
{
    size_t edits = 0;
    while (rig_step(r)) {
        const ng_client_stream *stream = stream_of(r, 1);
        if (stream == NULL || !stream->history.has_begun || stream->is_ready)
            continue;
        ng_prop moved = rig_server_prop(r, (ng_id){0, (uint32_t)++edits});
        moved.pose.position.z += 64;
        ng_replicator_act(ng_server_parts_of(r->sim->server).replicator, ng_spawn_action(&moved));
    }
    return edits;
}

Test(history_rejoin, a_long_history_is_written_in_slices_while_the_world_changes)
{
    rig r = start("check invariants\nplayer ana\ngoto 0 -2500 2000\nwait 120\nselect all\n"
                  "repeat 20\ngrab move-z\ntype 1\nwait 30\nend\n" TIME_OUT "wait 600\nundo",
                  3);
    for (int row = 0; row < 25; row++)
        for (int column = 0; column < 40; column++)
            ng_server_spawn(r.sim->server,
                            (ng_prop){.pose = {ng_point_from(ng_dv(40.0 * column, 40.0 * row, 16)),
                                               .rotation = NG_NO_ROTATION}});
    cr_assert_eq(edit_during_download(&r), 20000 / NG_HISTORY_SLICE - 1);
    rig_finish(&r);
    cr_assert_eq(ng_world_history(rig_world(&r, 0), 1).changes, 20000);
    cr_assert_eq(ng_history_digest(rig_world(&r, 0), 1), ng_history_digest(rig_server_world(&r), 1));
    cr_assert(rig_stats(&r, 0).rejoins == 1 && rig_stats(&r, 0).mispredictions == 0);
    assert_mentions(rig_told(&r, 0), "The host has changed that since");
    cr_assert_null(stream_of(&r, 1)->history.bytes.items);
    rig_free(&r);
}

/// The client then hears its own last edits, and its leaving, before it is told its history.
Test(history_rejoin, a_baseline_from_before_the_last_visit_ended_doubles_no_step)
{
    rig r = start("check invariants\n" ONE_CRATE "player ana\n" SELECT_CRATE MOVE_X "wait 120\n" MOVE_X MOVE_X
                  "undo\n" TIME_OUT "undo\nundo\nexpect prop 0 0 16\nundo",
                  4);
    ng_server *server = r.sim->server;
    ng_server_scatter(server, 2000);
    while (ng_world_history(rig_server_world(&r), 1).steps.end == 0 || stream_of(&r, 1)->baseline != NULL)
        CHECK(rig_step(&r), "ana never edited");
    // A player who has been sent the baseline and acknowledges none of it keeps it, and the log since.
    const ng_address_text address = ng_address_format(ng_server_address(server));
    ng_client *slow = ng_client_create(&(ng_client_desc){.connection.address = address.text}, r.sim->now);
    while (stream_of(&r, 2) == NULL && rig_step(&r)) {
        ng_client_receive(slow, r.sim->now);
        ng_client_present(slow);
    }
    const ng_baseline *old = stream_of(&r, 2)->baseline;
    const ng_server_parts parts = ng_server_parts_of(server);
    ng_session_info slow_session;
    cr_assert(old != NULL && ng_sessions_find(parts.sessions, 2, &slow_session));
    cr_assert_eq(ng_world_history(rig_server_world(&r), 1).steps.end, 1);
    bool was_shared = false;
    while (rig_step(&r)) {
        ng_replicator_hear_hello(parts.replicator, slow_session.client, false);
        const ng_client_stream *ana = stream_of(&r, 1);
        was_shared = was_shared || (ana != NULL && ana->baseline == old);
    }
    rig_finish(&r);
    cr_assert(was_shared && rig_stats(&r, 0).rejoins == 1 && rig_stats(&r, 0).mispredictions == 0);
    cr_assert_str_eq(rig_told(&r, 0), "Nothing to undo");
    ng_client_destroy(slow);
    rig_free(&r);
}

Test(history_rejoin, a_part_that_breaks_a_rule_of_histories_does_not_fit)
{
    rig r = rig_play(ONE_CRATE "player ana");
    ng_world *world = ng_world_create(r.level);
    const ng_prop crate = rig_server_prop(&r, FIRST_PROP);
    ng_history_change changes[2] = {{.change = {crate, crate}}, {.change = {crate, crate}}};
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){0, .numbers = {0, 1, 1}}));
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){1, .numbers = {0, 2, 1}}));
    cr_assert_not(
        ng_history_part_fits(world, &(ng_history_part){1, .numbers = {0, 0, NG_MAX_UNDO_STEPS + 1}}));
    ng_history_part_apply(world, &(ng_history_part){1, .numbers = {5, 6, 7}});
    for (uint32_t step = 4; step <= 7; step++)
        cr_assert_eq(ng_history_part_fits(world, &(ng_history_part){1, .step = step, changes, 1}),
                     step == 5 || step == 6);
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){1, .step = 5, changes, 2}), "a prop twice");
    changes[1].change.before.kind = (int32_t)r.level->kinds.count;
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){1, .step = 5, changes + 1, 1}));
    ng_history_part_apply(world, &(ng_history_part){1, .step = 5, changes, 1});
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){1, .step = 5, changes, 1}), "a step twice");
    ng_world_destroy(world);
    rig_free(&r);
}
