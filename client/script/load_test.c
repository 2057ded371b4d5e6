#include "client/script/load_test.h"

#include <stdio.h>

/// A server has room for only a few connections that have not yet joined.
#define MOST_JOINING 16

/// As a real client pauses its input after ten seconds.
#define LONGEST_BACKLOG 600

ng_load_test *ng_load_test_create(const ng_load_test_desc *desc)
{
    ng_load_test *load_test = ng_alloc(1, sizeof(*load_test));
    load_test->desc = *desc;
    return load_test;
}

void ng_load_test_destroy(ng_load_test *load_test)
{
    NG_EACH (ng_bot, bot, load_test->bots)
        ng_light_client_destroy(bot->behaviour.client);
    free(load_test->bots.items);
    free(load_test);
}

static void add_bot(ng_load_test *load_test)
{
    const size_t index = load_test->bots.count;
    ng_connection_desc connection = load_test->desc.connection;
    connection.seed = ng_hash(connection.seed, index);
    ng_name name = {{0}};
    snprintf(name.text, sizeof(name.text), "load %zu", index + 1);
    const ng_bot_behaviour behaviour = {ng_light_client_create(&connection, &name, load_test->now),
                                        load_test->desc.level,
                                        {.seed = index},
                                        .places = index % 2 == 1};
    NG_PUSH(load_test->bots, (ng_bot){behaviour, .tick = -1});
}

static void note_snapshot(ng_load_test *load_test, size_t index, const ng_snapshot *snapshot)
{
    const ng_light_client *client = load_test->bots.items[index].behaviour.client;
    load_test->waits += client->waited > 0;
    load_test->total_wait += client->waited;
    load_test->longest_wait =
        client->waited > load_test->longest_wait ? client->waited : load_test->longest_wait;
    load_test->slowdown = client->slowdown > load_test->slowdown ? client->slowdown : load_test->slowdown;
    if (load_test->desc.watcher.heard != NULL)
        load_test->desc.watcher.heard(load_test->desc.watcher.context, index, snapshot);
}

static uint32_t backlog_of(const ng_bot *bot)
{
    return (uint32_t)bot->behaviour.client->queue.pending.count;
}

static void run_frame(ng_load_test *load_test, size_t index)
{
    ng_bot *bot = &load_test->bots.items[index];
    ng_bot_behaviour *behaviour = &bot->behaviour;
    const bool had_joined = behaviour->client->has_joined;
    ng_server_state received;
    if (ng_light_client_receive(behaviour->client, load_test->now, &received)) {
        load_test->joined += !had_joined;
        note_snapshot(load_test, index, &received.message.snapshot);
    }
    if (load_test->error == NULL && behaviour->client->connection.state == NG_CONNECTION_FAILED)
        load_test->error = &behaviour->client->connection.error;
    if (had_joined && bot->tick - bot->commanded_tick >= behaviour->client->slowdown &&
        backlog_of(bot) < LONGEST_BACKLOG) {
        ng_bot_behaviour_play(behaviour, (uint32_t)bot->tick);
        bot->commanded_tick = bot->tick;
    }
    ng_light_client_send(behaviour->client);
}

void ng_load_test_update(ng_load_test *load_test, ng_time now)
{
    load_test->now = now;
    for (int i = 0; i < 2 && load_test->error == NULL && load_test->bots.count < load_test->desc.players &&
                    load_test->bots.count - load_test->joined < MOST_JOINING;
         i++)
        add_bot(load_test);
    for (size_t i = 0; i < load_test->bots.count; i++) {
        ng_bot *bot = &load_test->bots.items[i];
        const int64_t tick = ng_time_to_ticks(now - bot->behaviour.client->started_at);
        if (tick > bot->tick) {
            bot->tick = tick;
            load_test->frames++;
            run_frame(load_test, i);
        }
    }
}

void ng_load_test_start_tally(ng_load_test *load_test)
{
    NG_EACH (ng_bot, bot, load_test->bots) {
        const ng_light_client *client = bot->behaviour.client;
        bot->confirmed_at_start = client->commands - backlog_of(bot);
        bot->up_at_start = client->connection.relay.link.up.bytes;
        bot->down_at_start = client->connection.relay.link.down.bytes;
    }
    load_test->tally_start = load_test->now;
    load_test->total_wait = load_test->longest_wait = 0;
    load_test->waits = load_test->frames = load_test->slowdown = 0;
}

static void count_bot(const ng_load_test *load_test, const ng_bot *bot, ng_load_test_tally *tally)
{
    const ng_time span = load_test->now - load_test->tally_start;
    const double share = 1.0 / (double)load_test->bots.count;
    const ng_light_client *client = bot->behaviour.client;
    const ng_link *link = &client->connection.relay.link;
    const double commands =
        (double)(client->commands - backlog_of(bot) - bot->confirmed_at_start) / tally->seconds;
    const double down = ng_kbits_per_second(link->down.bytes - bot->down_at_start, span);
    const ng_player_state *confirmed = &client->confirmed;
    tally->least_commands = ng_min(tally->least_commands, commands);
    tally->most_commands = ng_max(tally->most_commands, commands);
    tally->mean_commands += commands * share;
    tally->mean_kbits_up += ng_kbits_per_second(link->up.bytes - bot->up_at_start, span) * share;
    tally->mean_kbits_down += down * share;
    tally->most_kbits_down = ng_max(tally->most_kbits_down, down);
    tally->dragging += confirmed->hold.handle != NG_HANDLE_NONE;
    tally->placing += confirmed->status.input.tool.mode == NG_TOOL_PLACE;
}

ng_load_test_tally ng_load_test_count(const ng_load_test *load_test)
{
    ng_load_test_tally tally = {ng_time_to_seconds(load_test->now - load_test->tally_start),
                                .least_commands = HUGE_VAL,
                                .longest_wait_ms = ng_time_to_seconds(load_test->longest_wait) * 1000,
                                .slowdown = load_test->slowdown};
    tally.mean_frames = (double)load_test->frames / tally.seconds / (double)load_test->bots.count;
    if (load_test->waits > 0)
        tally.mean_wait_ms = ng_time_to_seconds(load_test->total_wait) * 1000 / (double)load_test->waits;
    NG_EACH (const ng_bot, bot, load_test->bots)
        count_bot(load_test, bot, &tally);
    return tally;
}

void ng_load_test_finish(ng_load_test *load_test)
{
    load_test->desc.players = load_test->bots.count;
    NG_EACH (ng_bot, bot, load_test->bots)
        ng_bot_behaviour_end(&bot->behaviour);
}

bool ng_load_test_is_confirmed(const ng_load_test *load_test)
{
    NG_EACH (const ng_bot, bot, load_test->bots)
        if (backlog_of(bot) > 0 && bot->behaviour.client->connection.state != NG_CONNECTION_FAILED)
            return false;
    return true;
}

void ng_load_test_leave(ng_load_test *load_test)
{
    NG_EACH (ng_bot, bot, load_test->bots)
        ng_connection_leave(&bot->behaviour.client->connection, bot->behaviour.client->now);
}

bool ng_load_test_has_left(const ng_load_test *load_test)
{
    NG_EACH (const ng_bot, bot, load_test->bots)
        if (bot->behaviour.client->connection.state < NG_CONNECTION_CLOSED)
            return false;
    return true;
}
