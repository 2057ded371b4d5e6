// Clients that go quiet, change address, or lose their server.
#include "tests/support/rig.h"

SUITE(reconnect);

#define PLACE_TWO "goto -90 -160 120\ntool place box\naim -60 0 0\nclick\naim -60 40 0\nclick\ntool select\n"
#define MID_DRAG                                                                                           \
    "check invariants\n" ONE_CRATE "player a\n" PLACE_TWO SELECT_CRATE "wait 60\ngrab move-x\ndrag 8 0 0 " \
    "40\n"

static rig play(const char *trouble, int ticks, const char *rest)
{
    char scenario[1024];
    snprintf(scenario, sizeof(scenario), MID_DRAG "%s %d\n%s", trouble, ticks, rest);
    rig r = rig_start((rig_desc){scenario, {200, 20, 5, 0}, (uint64_t)ticks});
    rig_hush(&r);
    rig_finish(&r);
    return r;
}

Test(reconnect, up_to_a_minute_away_keeps_the_drag_the_clicks_the_selection_and_the_history)
{
    const int ticks[] = {15, 120, 600, 3600};
    for (size_t i = 0; i < 2 * NG_COUNT(ticks); i++) {
        rig r =
            play(i % 2 == 0 ? "freeze" : "outage", ticks[i / 2],
                 "drag 56 0 0 30\nrelease\ntool place box\nrepeat 20\naim 0 90 0\nclick\nundo\nwait 40\nend\n"
                 "expect selected 1\nexpect prop 64 0 16\nundo\nexpect prop 0 0 16\nundo\nexpect props 2");
        const ng_client_stats stats = rig_stats(&r, 0);
        cr_assert(stats.rejoins == 0 && stats.mispredictions == 0, "case %zu", i);
        cr_assert_eq(ng_world_player(rig_server_world(&r), 1)->status.next_serial, 23);
        cr_assert_eq(ng_server_statistics(r.sim->server).commands, stats.commands);
        rig_free(&r);
    }
}

Test(reconnect, a_client_whose_address_changes_goes_on_in_its_session_even_on_a_full_server)
{
    rig r = rig_start((rig_desc){MID_DRAG "drag 56 0 0 300\nrelease\nundo\nundo\nexpect props 2", {100}});
    const ng_address_text address = ng_address_format(ng_server_address(r.sim->server));
    ng_client *others[8];
    for (size_t i = 0; i < NG_COUNT(others); i++)
        others[i] = ng_client_create(&(ng_client_desc){.connection.address = address.text}, r.sim->now);
    while (rig_step(&r) && rig_seconds(&r) < 3) {
        for (size_t i = 0; i < NG_COUNT(others); i++) {
            ng_client_receive(others[i], r.sim->now);
            ng_client_present(others[i]);
        }
    }
    cr_assert_eq(rig_server_world(&r)->players.count, 9);
    // As a router does that has forgotten its mapping: the server sees another port.
    ng_relay *relay = ng_client_relay(rig_actor(&r, 0)->client);
    const int old = relay->outer;
    ng_address fresh = ng_loopback_address();
    ng_error error;
    cr_assert(ng_socket_open(&relay->outer, &fresh, &error));
    ng_socket_close(old);
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 0 && rig_stats(&r, 0).mispredictions == 0 && rig_seconds(&r) < 10);
    for (size_t i = 0; i < NG_COUNT(others); i++)
        ng_client_destroy(others[i]);
    rig_free(&r);
}

Test(reconnect, after_longer_it_rejoins_and_says_what_was_discarded)
{
    const char *const told[] = {
        "Rejoined after too long out of touch. Discarded: your drag and your selection.",
        "Rejoined after too long out of touch. Discarded: your selection. "
        "1 unconfirmed action may not have happened. 1 prop is not as you last saw it."};
    for (int cut = 0; cut < 2; cut++) {
        rig r = play(
            cut ? "outage" : "freeze", 7200,
            cut ? "release\nwait 800\n" PLACE_TWO "expect prop 0 0 16\nexpect selected 0\nexpect props 5"
                : "wait 200\nrelease\n" PLACE_TWO "expect prop 0 0 16\nexpect selected 0\nexpect props 5");
        cr_assert_eq(rig_stats(&r, 0).rejoins, 1);
        cr_assert_str_eq(rig_stats(&r, 0).last_rejoin, told[cut]);
        cr_assert_not_null(ng_world_prop(rig_server_world(&r), (ng_id){1, 4}), "its ids go on");
        cr_assert_eq(rig_server_world(&r)->players.count, 1);
        rig_free(&r);
    }
}

Test(reconnect, a_restart_in_mid_drag_leaves_no_stale_hold_and_no_duplicate)
{
    const int ticks[] = {1, 30, 600, 3000};
    for (size_t i = 0; i < NG_COUNT(ticks); i++) {
        rig r = play("restart", ticks[i],
                     "drag 8 0 0 900\nexpect props 1\nexpect prop 0 0 16\nrelease\n" PLACE_TWO SELECT_CRATE
                     "grab move-y\ndrag 0 16 0 9\nrelease\nexpect props 3\nplayer b\nwait 20");
        assert_mentions(rig_stats(&r, 0).last_rejoin,
                        "the server restarted. Discarded: your drag, your selection and "
                        "your undo history. 2 props are not as you last saw them.");
        assert_mentions(rig_stats(&r, 1).last_rejoin, "Nothing of yours was under way. 2 props");
        cr_assert(rig_server_prop(&r, FIRST_PROP).holder == 0 && rig_server_world(&r)->players.count == 2);
        assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, 16, 16), 0.125);
        rig_free(&r);
    }
}

Test(reconnect, corrections_still_work_after_a_restart)
{
    rig r = rig_start((rig_desc){
        ONE_CRATE
        "player ana\nrestart\nwait 900\n" SELECT_CRATE "player bo\nwait 900\n" SELECT_FROM_THE_EAST
        "outage 120\ngrab move-y\ndrag 0 64 0 30\nrelease\nwait 200\nexpect corrections 1\nexpect props 0"});
    rig_hush(&r);
    while (!ng_is_holding(ng_client_self(rig_actor(&r, 1)->client)) ||
           ng_world_widget(rig_server_world(&r), 1) == NULL)
        CHECK(rig_step(&r), "bo never took hold");
    ng_client_act(rig_actor(&r, 0)->client, NG_ACTION_DELETE);
    rig_finish(&r);
    cr_assert_eq(rig_stats(&r, 1).rejoins, 1);
    rig_free(&r);
}

Test(reconnect, a_second_connection_that_is_cut_off_before_its_hello_costs_nothing)
{
    rig r = rig_start((rig_desc){MID_DRAG "outage 300\nrelease\nwait 2400\nundo\nexpect prop 0 0 16", {100}});
    ng_client *client = rig_actor(&r, 0)->client;
    ng_link *link = ng_client_link(client);
    while (rig_step(&r) && link->cut_until == 0)
        continue;
    // Only ENet's own handshake gets through, which is stamped with a time, or is a bare acknowledgement.
    while (rig_step(&r) && r.sim->now < link->cut_until + 2 * NG_SECOND) {
        NG_EACH (ng_delayed, delayed, link->queue)
            if (delayed->bytes.count > 64 ||
                ((delayed->bytes.items[0] & 0x80) == 0 && delayed->bytes.count >= 20))
                delayed->bytes.count = 1;
    }
    link->cut_until = r.sim->now + 20 * NG_SECOND;
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 0 && rig_server_world(&r)->players.count == 1);
    rig_free(&r);
}

Test(reconnect, a_scenario_that_ends_with_a_restart_waits_for_it)
{
    rig r = rig_start((rig_desc){"player a\nrestart 30"});
    rig_hush(&r);
    rig_finish(&r);
    cr_assert_eq(rig_stats(&r, 0).rejoins, 1);
    rig_free(&r);
}
