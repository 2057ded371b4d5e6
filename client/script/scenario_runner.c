#include "client/script/scenario_runner.h"

/// Players from outside the scenario may keep the world changing, so that the clients never agree.
#define LONGEST_SETTLING (20 * NG_SECOND)

/// How long to hope that a server which cannot save will recover.
#define LONGEST_SAVE_TROUBLE (5 * NG_SECOND)

ng_troupe *ng_troupe_create(const ng_troupe_desc *desc, ng_time now)
{
    ng_troupe *troupe = ng_alloc(1, sizeof(*troupe));
    const size_t count = desc->players > 0 ? desc->players : desc->scenario->timelines.count;
    for (size_t i = 0; i < count; i++) {
        const ng_timeline *timeline = &desc->scenario->timelines.items[i];
        ng_client_desc client = {desc->connection,
                                 {timeline->player, .wanted_number = (uint16_t)(i + 1)},
                                 desc->no_predict,
                                 desc->watcher,
                                 desc->first_tick};
        client.connection.seed = ng_hash(ng_hash(0, desc->connection.seed), i);
        if (i == 0 && desc->name != NULL)
            client.hello.name = ng_name_from(ng_text_of(desc->name));
        const ng_puppet puppet = {desc->scenario,
                                  timeline,
                                  desc->log,
                                  .machine = {desc->machine, .seen_at = now},
                                  .waits_for_server = desc->no_predict,
                                  .can_restart_server = desc->can_restart_server};
        NG_PUSH(troupe->actors, (ng_actor){.client = ng_client_create(&client, now), .puppet = puppet});
    }
    return troupe;
}

void ng_troupe_destroy(ng_troupe *troupe)
{
    if (troupe == NULL)
        return;
    NG_EACH (ng_actor, actor, troupe->actors)
        ng_client_destroy(actor->client);
    free(troupe->actors.items);
    free(troupe);
}

void ng_troupe_fail(ng_troupe *troupe, const char *why)
{
    if (troupe->phase >= NG_TROUPE_DONE)
        return;
    ng_fail(&troupe->error, "%s", why);
    troupe->phase = NG_TROUPE_FAILED;
}

static bool all_are_at_least(const ng_troupe *troupe, ng_client_state state)
{
    NG_EACH (const ng_actor, actor, troupe->actors)
        if (ng_client_state_of(actor->client) < state)
            return false;
    return true;
}

static void start(ng_troupe *troupe, ng_time now)
{
    const ng_actor *first = &troupe->actors.items[0];
    if (!ng_scenario_check_kinds(first->puppet.scenario, ng_client_scene(first->client)->world->level,
                                 &troupe->error)) {
        troupe->phase = NG_TROUPE_FAILED;
        return;
    }
    NG_EACH (ng_actor, actor, troupe->actors) {
        ng_puppet_start(&actor->puppet, actor->client, actor->puppet.machine.clock);
        ng_client_link(actor->client)->longest_wait = 0;
        actor->at_start = ng_client_statistics(actor->client);
    }
    troupe->started_at = now - 1; // ticks begin on whole microseconds, so some are one short
    troupe->phase = NG_TROUPE_PLAYING;
}

static bool are_timelines_done(const ng_troupe *troupe)
{
    NG_EACH (const ng_actor, actor, troupe->actors)
        if (!ng_puppet_is_done(&actor->puppet, actor->puppet.machine.clock))
            return false;
    return true;
}

/// Each client's world includes its own last command, so if all are the same they include them all.
static bool has_settled(ng_troupe *troupe, ng_time now)
{
    const uint64_t first_hash = ng_client_statistics(troupe->actors.items[0].client).confirmed_hash;
    bool agreed = true;
    NG_EACH (const ng_actor, actor, troupe->actors) {
        const ng_client_stats stats = ng_client_statistics(actor->client);
        const bool is_busy = stats.unconfirmed > 0 || stats.is_rejoining || troupe->is_held ||
                             actor->puppet.restart != NULL || stats.save_state >= NG_SAVE_UNDER_WAY;
        agreed =
            agreed && !is_busy && stats.save_state != NG_SAVE_OWN_DONE && stats.confirmed_hash == first_hash;
        if (is_busy || stats.silence > NG_SECOND * 3 / 2)
            troupe->last_busy = now;
    }
    return agreed || now - troupe->last_busy > LONGEST_SETTLING;
}

static void watch_saving(ng_troupe *troupe, ng_time now)
{
    const char *trouble = NULL;
    NG_EACH (const ng_actor, actor, troupe->actors)
        if (trouble == NULL)
            trouble = ng_save_trouble_text(ng_client_statistics(actor->client).save_state);
    if (trouble == NULL)
        troupe->last_able_to_save = now;
    if (now - troupe->last_able_to_save <= LONGEST_SAVE_TROUBLE)
        return;
    ng_error error;
    ng_fail(&error, "the edits are not saved: %s", trouble);
    ng_troupe_fail(troupe, error.message);
}

static void run_actor(ng_troupe *troupe, ng_actor *actor, ng_time true_time)
{
    const bool is_due = ng_machine_advance(&actor->puppet.machine, true_time);
    const ng_time now = actor->puppet.machine.clock;
    if (!is_due || ng_puppet_is_frozen(&actor->puppet, now)) {
        ng_link_pump(ng_client_link(actor->client), now); // the network does not wait for a frame
        return;
    }
    ng_client_receive(actor->client, now);
    if (ng_client_state_of(actor->client) == NG_CLIENT_FAILED)
        ng_troupe_fail(troupe, ng_client_error(actor->client)->message);
    if (troupe->phase == NG_TROUPE_PLAYING && !ng_puppet_is_done(&actor->puppet, now))
        actor->played_for = true_time - troupe->started_at;
    if (troupe->phase == NG_TROUPE_PLAYING || troupe->phase == NG_TROUPE_DRAINING)
        ng_puppet_update(&actor->puppet, now);
    ng_client_present(actor->client);
}

static int64_t first_players_tick(const ng_troupe *troupe)
{
    const ng_actor *first = &troupe->actors.items[0];
    return ng_time_to_ticks(first->puppet.machine.clock - ng_client_epoch(first->client));
}

void ng_troupe_update(ng_troupe *troupe, ng_time now)
{
    const int64_t last_tick = first_players_tick(troupe);
    NG_EACH (ng_actor, actor, troupe->actors)
        run_actor(troupe, actor, now);
    if (troupe->phase == NG_TROUPE_JOINING && first_players_tick(troupe) != last_tick &&
        all_are_at_least(troupe, NG_CLIENT_PLAYING))
        start(troupe, now);
    if (troupe->phase == NG_TROUPE_PLAYING && are_timelines_done(troupe)) {
        troupe->phase = NG_TROUPE_DRAINING;
        troupe->last_busy = troupe->last_able_to_save = now;
    }
    if (troupe->phase == NG_TROUPE_DRAINING)
        watch_saving(troupe, now);
    if (troupe->phase == NG_TROUPE_DRAINING && has_settled(troupe, now)) {
        troupe->phase = NG_TROUPE_DONE;
        troupe->ended_at = now;
    }
}

ng_time ng_troupe_next_frame(const ng_troupe *troupe, ng_time now)
{
    ng_time next = INT64_MAX;
    NG_EACH (const ng_actor, actor, troupe->actors) {
        const ng_time own = actor->puppet.machine.next_frame;
        next = own > now && own < next ? own : next;
    }
    return next;
}

void ng_troupe_leave(ng_troupe *troupe)
{
    NG_EACH (ng_actor, actor, troupe->actors) {
        actor->puppet.frozen_until = 0;
        ng_client_leave(actor->client);
    }
}

bool ng_troupe_has_left(const ng_troupe *troupe)
{
    return all_are_at_least(troupe, NG_CLIENT_LEFT);
}

bool ng_troupe_is_in_sync(const ng_troupe *troupe)
{
    NG_EACH (const ng_actor, actor, troupe->actors)
        if (!ng_client_statistics(actor->client).in_sync)
            return false;
    return true;
}

bool ng_troupe_verdict(const ng_troupe *troupe, bool converged, ng_error *error)
{
    if (troupe->phase != NG_TROUPE_DONE)
        return ng_fail(error, "%s", troupe->error.message);
    uint32_t failures = 0;
    NG_EACH (const ng_actor, actor, troupe->actors) {
        failures += actor->puppet.failures;
        // In the simulator such a loss is the scenario's own doing.
        if (!actor->puppet.can_restart_server && ng_client_statistics(actor->client).may_have_lost_edits)
            return ng_fail(
                error, "the server lost the session of %s with edits that were not yet confirmed and saved",
                actor->puppet.timeline->player.text);
    }
    if (failures > 0)
        return ng_fail(error, "%u expectation%s failed", failures, ng_plural(failures));
    return converged || ng_fail(error, "the clients' worlds differ from the server's");
}
