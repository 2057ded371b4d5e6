// The tools that show prediction at work: its switch, the server's view and the net graph's figures.
#include "client/view/net_log.h"
#include "shared/net/channel/faults.h"
#include "shared/session/predict/notices.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/world/player_state.h"
#include "tests/support/rig.h"

SUITE(lab);

#define SLOW_DRAG \
    ONE_CRATE "player a\n" SELECT_CRATE "wait 30\ngrab move-x\ndrag 120 0 0 120\nrelease\nwait 30"
#define LONG_DRAG                       \
    ONE_CRATE "player a\n" SELECT_CRATE \
              "grab move-x\nrepeat 60\ndrag 60 0 0 30\ndrag -60 0 0 30\nend\nrelease"

Test(lab, prediction_can_come_and_go_throughout_a_drag)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        rig r = rig_start((rig_desc){SLOW_DRAG, {200, 20, 5, 0}, seed});
        ng_client *client = rig_actor(&r, 0)->client;
        ng_random random = {.seed = seed};
        while (rig_step(&r))
            if (rig_seconds(&r) > 1 && random_below(&random, 10 * seed) == 0)
                ng_client_session_set_mode(
                    ng_client_session_of(client),
                    (ng_prediction_mode){!ng_client_session_mode(ng_client_session_of(client)).predicts});
        rig_finish(&r);
        assert_near(rig_position(&r, FIRST_PROP), ng_dv(120, 0, 16), 0.125);
        cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
        cr_assert_gt(rig_stats(&r, 0).response_ticks, 0); // so it really was off for a while
        rig_free(&r);
    }
}

typedef struct outlines {
    size_t count;
    ng_dvec position;
} outlines;

static void note_outline(void *context, const ng_prop *prop)
{
    outlines *seen = context;
    *seen = (outlines){seen->count + 1, ng_point_vector(prop->pose.position)};
}

static outlines outlines_at(rig *r, double seconds)
{
    while (rig_seconds(r) < seconds)
        rig_step(r);
    const ng_client *client = rig_actor(r, 0)->client;
    outlines seen = {0};
    ng_server_view_compare(ng_client_session_server_view(ng_client_session_of(client)),
                           ng_client_scene(client), note_outline, &seen);
    return seen;
}

Test(lab, the_servers_outline_trails_by_a_round_trip_and_goes_once_it_agrees)
{
    rig r =
        rig_start((rig_desc){SLOW_DRAG "\nwait 30\ndelete\nwait 30\ntool place crate\naim 0 0 0\nwait 30\n"
                                       "aim -60 0 0\nwait 30",
                             {.rtt_ms = 200}});
    ng_client_session_set_mode(ng_client_session_of(rig_actor(&r, 0)->client),
                               (ng_prediction_mode){true, true});
    cr_assert_eq(outlines_at(&r, 0.4).count, 0);
    const outlines dragged = outlines_at(&r, 1.5);
    const double behind = (rig_drawn(&r, 0, FIRST_PROP).x - dragged.position.x) / 60; // a unit a tick
    cr_assert(dragged.count == 1 && behind >= 0.2 && behind <= 0.3, "%g s behind", behind);
    cr_assert_eq(outlines_at(&r, 3.3).count, 0);
    assert_near(outlines_at(&r, 3.7).position, ng_dv(120, 0, 16), 0.125); // deleted
    cr_assert_eq(outlines_at(&r, 4.55).count, 0);
    assert_near(outlines_at(&r, 4.75).position, ng_dv(0, 0, 16), 0.125); // the ghost
    rig_free(&r);
}

static void add_hash(void *sum, const ng_prop *prop)
{
    *(uint64_t *)sum += ng_pose_hash(ng_id_key(prop->id), prop->pose);
}

/// Of every confirmed prop that is drawn elsewhere or not at all.
static uint64_t hash_of_differences(const ng_scene *scene, const ng_world *confirmed)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < confirmed->props.count; i++) {
        const ng_prop said = ng_world_live(confirmed, ng_world_prop_at(confirmed, i));
        const ng_prop *known = ng_world_prop(scene->world, said.id);
        const ng_prop rounded = ng_shown_as_prop(ng_shown_from_prop(said), said);
        const ng_prop drawn =
            known != NULL ? ng_shown_as_prop(ng_scene_prop_pose(scene, known), said) : (ng_prop){0};
        if (!ng_prop_equal(&rounded, &drawn))
            add_hash(&sum, &said);
    }
    return sum;
}

/// A copy of the props and the players, with the journal taken back.
static ng_world *copy_confirmed(const ng_world *world)
{
    ng_world *copy = ng_world_create(world->level);
    for (size_t i = 0; i < world->props.count; i++)
        ng_world_put_prop(copy, *ng_world_prop_at(world, i));
    for (size_t i = 0; i < world->players.count; i++)
        ng_world_put_player(copy, ng_world_player_at(world, i));
    for (size_t i = world->journal.count; i-- > 0;) {
        const ng_journal_entry *entry = &world->journal.items[i];
        const ng_prop none = {ng_id_from_key(entry->key), NG_NO_KIND};
        if (entry->type == NG_ENTITY_PROP)
            ng_world_put_prop(copy, entry->existed ? entry->prop : none);
        else if (entry->type == NG_ENTITY_PLAYER)
            ng_world_put_player(copy, &entry->player);
    }
    return copy;
}

Test(lab, the_servers_outlines_are_those_that_comparing_every_prop_would_give)
{
    rig r = rig_start((rig_desc){ONE_CRATE "prop crate 0 300 16\nprop crate 900 0 16\nplayer a\n" SELECT_CRATE
                                           "duplicate\ngrab move-x\ndrag 90 0 0 20\nrelease\ngrab "
                                           "move-z\ntype 40\nundo\nwait 30\ndelete\nwait 60\n"
                                           "player b\ngoto -90 140 120\naim 0 300 16\nclick\ngrab "
                                           "move-x\ndrag 60 0 0 40\nrelease\nwait 40\nundo",
                                 {200, 20, 5, 0}});
    ng_client *client = rig_actor(&r, 0)->client;
    ng_client_session_set_mode(ng_client_session_of(client), (ng_prediction_mode){true, true});
    int steps_with_outlines = 0;
    while (rig_step(&r)) {
        const ng_scene *scene = ng_client_scene(client);
        uint64_t told = 0;
        ng_server_view_compare(ng_client_session_server_view(ng_client_session_of(client)), scene, add_hash,
                               &told);
        ng_world *confirmed = copy_confirmed(scene->world);
        CHECK(told == hash_of_differences(scene, confirmed), "at %g s", rig_seconds(&r));
        ng_world_destroy(confirmed);
        steps_with_outlines += told != 0;
    }
    cr_assert_gt(steps_with_outlines, 100);
    rig_free(&r);
}

Test(lab, the_graph_reads_what_was_done_to_the_link)
{
    rig r = rig_start((rig_desc){LONG_DRAG, {200, 40, 20, 30}});
    static ng_net_log log;
    double means[NG_GAUGE_COUNT] = {0};
    const ng_client_stats first = rig_stats(&r, 0);
    int steps = 0;
    for (; rig_step(&r); steps++) {
        const ng_client_stats stats = rig_stats(&r, 0);
        ng_net_log_update(&log, &stats, r.sim->now);
        for (ng_gauge gauge = 0; gauge < NG_GAUGE_COUNT; gauge++)
            means[gauge] += (ng_net_log_read(&log, gauge, 0) - means[gauge]) / (steps + 1);
    }
    const double kbits = 8 / 1000.0 / rig_seconds(&r);
    cr_assert_float_eq(means[NG_GAUGE_LOSS], 20, 3);
    cr_assert_float_eq(means[NG_GAUGE_ROUND_TRIP], 240, 15);
    cr_assert_float_eq(means[NG_GAUGE_UP], (double)(rig_stats(&r, 0).bytes_up - first.bytes_up) * kbits, 1);
    cr_assert_float_eq(means[NG_GAUGE_DOWN], (double)(rig_stats(&r, 0).bytes_down - first.bytes_down) * kbits,
                       1);
    cr_assert(means[NG_GAUGE_UNCONFIRMED] > 14 && means[NG_GAUGE_UNCONFIRMED] < 20);
    rig_free(&r);
}

Test(lab, a_correction_keeps_its_place_in_time_however_slow_the_frames)
{
    static ng_net_log log;
    for (ng_time now = 0; now <= 20 * NG_SECOND; now += NG_SECOND / 2)
        ng_net_log_update(&log, &(ng_client_stats){.mispredictions = now > 17 * NG_SECOND}, now);
    cr_assert_eq(ng_net_log_length(&log), 100);
    for (size_t age = 0; age < 100; age++)
        CHECK(ng_net_log_read(&log, NG_GAUGE_CORRECTIONS, age) == (age == 29), "at age %zu", age);
    cr_assert_str_eq(ng_misprediction_subject("ghost.position.x"), "where the ghost fitted");
    cr_assert_str_eq(ng_misprediction_subject("outcome"), "what an action did");
}

Test(lab, late_and_doubled_datagrams_are_not_lost_ones_even_where_their_numbers_wrap)
{
    const uint32_t offsets[] = {1, 0, 2, 2, 5, 3, 5, 3, 200, 4, 199};
    ng_arrivals arrivals = {0};
    for (size_t i = 0; i < NG_COUNT(offsets); i++)
        ng_arrivals_hear(&arrivals, UINT32_MAX - 2 + offsets[i]);
    cr_assert(arrivals.sent == 200 && arrivals.arrived == 6);
}

Test(lab, the_presets_lead_back_to_the_link_that_was_asked_for)
{
    const ng_link_faults first = {.rtt_ms = 77};
    const char *const names[] = {"lan", "broadband", "mobile", "intercontinental", "awful", "custom", "lan"};
    ng_link_faults faults = first;
    for (size_t i = 0; i < NG_COUNT(names); i++) {
        faults = ng_link_faults_next(faults, first);
        cr_assert_str_eq(ng_link_faults_name(faults), names[i]);
    }
    const ng_link_faults awful = {500, 100, 25, 5};
    cr_assert_str_eq(ng_link_faults_name(ng_link_faults_next(awful, awful)), "lan");
}
