#include "client/script/load_test.h"

#include <stdio.h>

/// A server has room for only a few who have yet to say hello.
#define MOST_JOINING 16

/// As a real client pauses its input after ten seconds.
#define LONGEST_BACKLOG 600

ng_crowd *ng_crowd_create(const ng_crowd_desc *desc)
{
    ng_crowd *crowd = ng_alloc(1, sizeof(*crowd));
    crowd->desc = *desc;
    return crowd;
}

void ng_crowd_destroy(ng_crowd *crowd)
{
    NG_EACH (ng_extra, extra, crowd->extras)
        ng_client_destroy(extra->routine.client);
    free(crowd->extras.items);
    free(crowd);
}

static void add_extra(ng_crowd *crowd)
{
    const size_t index = crowd->extras.count;
    ng_client_desc client = {.connection = crowd->desc.connection};
    client.connection.seed = ng_hash(client.connection.seed, index);
    snprintf(client.hello.name.text, sizeof(client.hello.name.text), "load %zu", index + 1);
    const ng_routine routine = {
        ng_client_create(&client, crowd->now), crowd->desc.level, {.seed = index}, .places = index % 2 == 1};
    NG_PUSH(crowd->extras, (ng_extra){routine, .tick = -1});
}

static void note_snapshot(ng_crowd *crowd, size_t index, const ng_snapshot *snapshot)
{
    const ng_blind_view *view = &crowd->extras.items[index].routine.view;
    crowd->waits += view->waited > 0;
    crowd->total_wait += view->waited;
    crowd->longest_wait = view->waited > crowd->longest_wait ? view->waited : crowd->longest_wait;
    crowd->slowdown = view->slowdown > crowd->slowdown ? view->slowdown : crowd->slowdown;
    if (crowd->desc.watcher.heard != NULL)
        crowd->desc.watcher.heard(crowd->desc.watcher.context, index, snapshot);
}

static uint32_t backlog_of(const ng_extra *extra)
{
    return extra->routine.view.last_made - extra->routine.view.confirmed.status.last_command;
}

static void run_frame(ng_crowd *crowd, size_t index)
{
    ng_extra *extra = &crowd->extras.items[index];
    ng_routine *routine = &extra->routine;
    const bool had_joined = routine->view.slowdown != 0;
    ng_news news;
    if (ng_blind_receive(routine->client, crowd->now, &news, &routine->view)) {
        crowd->joined += !had_joined;
        note_snapshot(crowd, index, &news.message.snapshot);
    }
    if (crowd->error == NULL && ng_client_state_of(routine->client) == NG_CLIENT_FAILED)
        crowd->error = ng_client_error(routine->client);
    if (had_joined && extra->tick - extra->commanded_tick >= routine->view.slowdown &&
        backlog_of(extra) < LONGEST_BACKLOG) {
        ng_routine_play(routine, (uint32_t)extra->tick);
        extra->commanded_tick = extra->tick;
    }
    ng_blind_send(routine->client);
}

void ng_crowd_update(ng_crowd *crowd, ng_time now)
{
    crowd->now = now;
    for (int i = 0; i < 2 && crowd->error == NULL && crowd->extras.count < crowd->desc.players &&
                    crowd->extras.count - crowd->joined < MOST_JOINING;
         i++)
        add_extra(crowd);
    for (size_t i = 0; i < crowd->extras.count; i++) {
        ng_extra *extra = &crowd->extras.items[i];
        const int64_t tick = ng_time_to_ticks(now - ng_client_epoch(extra->routine.client));
        if (tick > extra->tick) {
            extra->tick = tick;
            crowd->frames++;
            run_frame(crowd, i);
        }
    }
}

void ng_crowd_start_tally(ng_crowd *crowd)
{
    NG_EACH (ng_extra, extra, crowd->extras)
        extra->at_start = ng_client_statistics(extra->routine.client);
    crowd->tally_start = crowd->now;
    crowd->total_wait = crowd->longest_wait = 0;
    crowd->waits = crowd->frames = crowd->slowdown = 0;
}

static void count_extra(const ng_crowd *crowd, const ng_extra *extra, ng_crowd_tally *tally)
{
    const ng_time span = crowd->now - crowd->tally_start;
    const double share = 1.0 / (double)crowd->extras.count;
    const ng_client_stats now = ng_client_statistics(extra->routine.client);
    const ng_client_stats *then = &extra->at_start;
    const double commands =
        (double)(now.commands - now.unconfirmed - (then->commands - then->unconfirmed)) / tally->seconds;
    const double down = ng_kbits_per_second(now.bytes_down - then->bytes_down, span);
    const ng_presence *confirmed = &extra->routine.view.confirmed;
    tally->least_commands = ng_min(tally->least_commands, commands);
    tally->most_commands = ng_max(tally->most_commands, commands);
    tally->mean_commands += commands * share;
    tally->mean_kbits_up += ng_kbits_per_second(now.bytes_up - then->bytes_up, span) * share;
    tally->mean_kbits_down += down * share;
    tally->most_kbits_down = ng_max(tally->most_kbits_down, down);
    tally->dragging += confirmed->hold.handle != NG_HANDLE_NONE;
    tally->placing += confirmed->status.stance.tool.mode == NG_TOOL_PLACE;
}

ng_crowd_tally ng_crowd_count(const ng_crowd *crowd)
{
    ng_crowd_tally tally = {ng_time_to_seconds(crowd->now - crowd->tally_start), .least_commands = HUGE_VAL,
                            .longest_wait_ms = ng_time_to_seconds(crowd->longest_wait) * 1000,
                            .slowdown = crowd->slowdown};
    tally.mean_frames = (double)crowd->frames / tally.seconds / (double)crowd->extras.count;
    if (crowd->waits > 0)
        tally.mean_wait_ms = ng_time_to_seconds(crowd->total_wait) * 1000 / (double)crowd->waits;
    NG_EACH (const ng_extra, extra, crowd->extras)
        count_extra(crowd, extra, &tally);
    return tally;
}

void ng_crowd_wind_up(ng_crowd *crowd)
{
    crowd->desc.players = crowd->extras.count;
    NG_EACH (ng_extra, extra, crowd->extras)
        ng_routine_end(&extra->routine);
}

bool ng_crowd_is_confirmed(const ng_crowd *crowd)
{
    NG_EACH (const ng_extra, extra, crowd->extras)
        if (backlog_of(extra) > 0 && ng_client_state_of(extra->routine.client) != NG_CLIENT_FAILED)
            return false;
    return true;
}

void ng_crowd_leave(ng_crowd *crowd)
{
    NG_EACH (ng_extra, extra, crowd->extras)
        ng_client_leave(extra->routine.client);
}

bool ng_crowd_has_left(const ng_crowd *crowd)
{
    NG_EACH (const ng_extra, extra, crowd->extras)
        if (ng_client_state_of(extra->routine.client) < NG_CLIENT_LEFT)
            return false;
    return true;
}
