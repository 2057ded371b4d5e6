#include "client/script/scenario_runner.h"

/// Players from outside the scenario may keep the world changing, so that the clients never agree.
#define LONGEST_SETTLING (20 * NG_SECOND)

/// How long to wait for a server that cannot save.
#define LONGEST_SAVE_TROUBLE (5 * NG_SECOND)

ng_scenario_runner *ng_scenario_runner_create(const ng_scenario_runner_desc *desc, ng_time now)
{
    ng_scenario_runner *runner = ng_alloc(1, sizeof(*runner));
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
        const ng_scripted_player scripted_player = {desc->scenario,
                                                    timeline,
                                                    desc->log,
                                                    .machine = {desc->machine, .seen_at = now},
                                                    .waits_for_server = desc->no_predict,
                                                    .can_restart_server = desc->can_restart_server};
        NG_PUSH(runner->actors,
                (ng_actor){.client = ng_client_create(&client, now), .scripted_player = scripted_player});
    }
    return runner;
}

void ng_scenario_runner_destroy(ng_scenario_runner *runner)
{
    if (runner == NULL)
        return;
    NG_EACH (ng_actor, actor, runner->actors)
        ng_client_destroy(actor->client);
    free(runner->actors.items);
    free(runner);
}

void ng_scenario_runner_fail(ng_scenario_runner *runner, const char *why)
{
    if (runner->phase >= NG_RUNNER_DONE)
        return;
    ng_fail(&runner->error, "%s", why);
    runner->phase = NG_RUNNER_FAILED;
}

static bool all_are_at_least(const ng_scenario_runner *runner, ng_client_state state)
{
    NG_EACH (const ng_actor, actor, runner->actors)
        if (ng_client_state_of(actor->client) < state)
            return false;
    return true;
}

static void start(ng_scenario_runner *runner, ng_time now)
{
    const ng_actor *first = &runner->actors.items[0];
    if (!ng_scenario_check_kinds(first->scripted_player.scenario,
                                 ng_client_scene(first->client)->world->level, &runner->error)) {
        runner->phase = NG_RUNNER_FAILED;
        return;
    }
    NG_EACH (ng_actor, actor, runner->actors) {
        ng_scripted_player_start(&actor->scripted_player, actor->client,
                                 actor->scripted_player.machine.clock);
        ng_client_link(actor->client)->longest_wait = 0;
        actor->at_start = ng_client_statistics(actor->client);
    }
    runner->started_at = now - 1; // ticks begin on whole microseconds, so some are one short
    runner->phase = NG_RUNNER_PLAYING;
}

static bool are_timelines_done(const ng_scenario_runner *runner)
{
    NG_EACH (const ng_actor, actor, runner->actors)
        if (!ng_scripted_player_is_done(&actor->scripted_player, actor->scripted_player.machine.clock))
            return false;
    return true;
}

static const ng_chat *chat_of(const ng_actor *actor)
{
    return ng_client_session_chat(ng_client_session_of(actor->client));
}

/// Everyone hears the chat in one order, so if all have the same last line they have each other's.
static bool have_all_heard(const ng_scenario_runner *runner)
{
    bool has_any_posted = false;
    bool agree = true;
    const ng_chat *first = NULL;
    NG_EACH (const ng_actor, actor, runner->actors) {
        const ng_chat *chat = chat_of(actor);
        has_any_posted = has_any_posted || chat->has_posted;
        if (chat->last_heard == 0 && ng_client_statistics(actor->client).rejoins > 0)
            continue; // what was said before a rejoin never comes
        first = first != NULL ? first : chat;
        agree = agree && chat->last_heard == first->last_heard;
    }
    return agree || !has_any_posted;
}

/// Each client's world includes its own last command, so if all are the same they include them all.
static bool has_settled(ng_scenario_runner *runner, ng_time now)
{
    const uint64_t first_hash = ng_client_statistics(runner->actors.items[0].client).confirmed_hash;
    bool agreed = have_all_heard(runner);
    NG_EACH (const ng_actor, actor, runner->actors) {
        const ng_client_stats stats = ng_client_statistics(actor->client);
        const bool is_busy = stats.unconfirmed > 0 || stats.is_rejoining || runner->is_held ||
                             chat_of(actor)->unanswered > 0 || actor->scripted_player.restart != NULL ||
                             actor->scripted_player.reload != NULL || stats.save_state >= NG_SAVE_UNDER_WAY;
        agreed =
            agreed && !is_busy && stats.save_state != NG_SAVE_OWN_DONE && stats.confirmed_hash == first_hash;
        if (is_busy || stats.silence > NG_SECOND * 3 / 2)
            runner->last_busy = now;
    }
    return agreed || now - runner->last_busy > LONGEST_SETTLING;
}

static void watch_saving(ng_scenario_runner *runner, ng_time now)
{
    const char *trouble = NULL;
    NG_EACH (const ng_actor, actor, runner->actors)
        if (trouble == NULL)
            trouble = ng_save_trouble_text(ng_client_statistics(actor->client).save_state);
    if (trouble == NULL)
        runner->last_able_to_save = now;
    if (now - runner->last_able_to_save <= LONGEST_SAVE_TROUBLE)
        return;
    ng_error error;
    ng_fail(&error, "the edits are not saved: %s", trouble);
    ng_scenario_runner_fail(runner, error.message);
}

static void run_actor(ng_scenario_runner *runner, ng_actor *actor, ng_time true_time)
{
    const bool is_due = ng_machine_advance(&actor->scripted_player.machine, true_time);
    const ng_time now = actor->scripted_player.machine.clock;
    if (!is_due || ng_scripted_player_is_frozen(&actor->scripted_player, now)) {
        ng_relay_pump(ng_client_relay(actor->client), now); // the network does not wait for a frame
        return;
    }
    ng_client_receive(actor->client, now);
    if (ng_client_state_of(actor->client) == NG_CLIENT_FAILED)
        ng_scenario_runner_fail(runner, ng_client_error(actor->client)->message);
    if (runner->phase == NG_RUNNER_PLAYING && !ng_scripted_player_is_done(&actor->scripted_player, now))
        actor->played_for = true_time - runner->started_at;
    if (runner->phase == NG_RUNNER_PLAYING || runner->phase == NG_RUNNER_DRAINING)
        ng_scripted_player_update(&actor->scripted_player, now);
    ng_client_present(actor->client);
}

static int64_t first_players_tick(const ng_scenario_runner *runner)
{
    const ng_actor *first = &runner->actors.items[0];
    return ng_time_to_ticks(first->scripted_player.machine.clock - ng_client_epoch(first->client));
}

void ng_scenario_runner_update(ng_scenario_runner *runner, ng_time now)
{
    const int64_t last_tick = first_players_tick(runner);
    NG_EACH (ng_actor, actor, runner->actors)
        run_actor(runner, actor, now);
    if (runner->phase == NG_RUNNER_JOINING && first_players_tick(runner) != last_tick &&
        all_are_at_least(runner, NG_CLIENT_PLAYING))
        start(runner, now);
    if (runner->phase == NG_RUNNER_PLAYING && are_timelines_done(runner)) {
        runner->phase = NG_RUNNER_DRAINING;
        runner->last_busy = runner->last_able_to_save = now;
    }
    if (runner->phase == NG_RUNNER_DRAINING)
        watch_saving(runner, now);
    if (runner->phase == NG_RUNNER_DRAINING && has_settled(runner, now)) {
        runner->phase = NG_RUNNER_DONE;
        runner->ended_at = now;
    }
}

ng_time ng_scenario_runner_next_frame(const ng_scenario_runner *runner, ng_time now)
{
    ng_time next = INT64_MAX;
    NG_EACH (const ng_actor, actor, runner->actors) {
        const ng_time own = actor->scripted_player.machine.next_frame;
        next = own > now && own < next ? own : next;
    }
    return next;
}

void ng_scenario_runner_leave(ng_scenario_runner *runner)
{
    NG_EACH (ng_actor, actor, runner->actors) {
        actor->scripted_player.frozen_until = 0;
        ng_client_leave(actor->client);
    }
}

bool ng_scenario_runner_has_left(const ng_scenario_runner *runner)
{
    return all_are_at_least(runner, NG_CLIENT_LEFT);
}

bool ng_scenario_runner_is_in_sync(const ng_scenario_runner *runner)
{
    NG_EACH (const ng_actor, actor, runner->actors)
        if (!ng_client_statistics(actor->client).in_sync)
            return false;
    return true;
}

bool ng_scenario_runner_verdict(const ng_scenario_runner *runner, bool converged, ng_error *error)
{
    if (runner->phase != NG_RUNNER_DONE)
        return ng_fail(error, "%s", runner->error.message);
    uint32_t failures = 0;
    NG_EACH (const ng_actor, actor, runner->actors) {
        failures += actor->scripted_player.failures;
        // In the simulator the scenario itself caused such a loss, by `restart`.
        if (!actor->scripted_player.can_restart_server &&
            ng_client_statistics(actor->client).may_have_lost_edits)
            return ng_fail(
                error, "the server lost the session of %s with edits that were not yet confirmed and saved",
                actor->scripted_player.timeline->player.text);
    }
    if (failures > 0)
        return ng_fail(error, "%u expectation%s failed", failures, ng_plural(failures));
    return converged || ng_fail(error, "the clients' worlds differ from the server's");
}
