#include "server/commands.h"

#include "server/roster.h"
#include "server/saving.h"
#include "server/snapshots.h"
#include "shared/sim/edit/step.h"

// A tenth more than a true clock makes, and a burst that takes in ten seconds of backlog at once.
// Actions have their own budget, since each may come on top of its tick's motion.
#define MOTION_BUDGET(slowdown) ((ng_rate){.per_second = 66 / (slowdown), .burst = 720 / (slowdown)})
#define ACTION_BUDGET ((ng_rate){.per_second = 180, .burst = 1440})

// One action may change a thousand props, and everyone has to be sent the result.
#define BULK_BYTES_PER_SECOND 12000
#define BULK_PROPS_PER_SECOND 4000
#define BULK_BURST (30 * NG_SECOND)

// A client gets a fifth of the CPU, and at most 200 ms of it at once.
#define WORK_COST 5
#define WORK_BURST NG_SECOND

/// The server was suspended in the middle of any command that seems to take longer.
#define LONGEST_WORK NG_SECOND

#define HOLD_SILENCE_LIMIT (2 * NG_SECOND)

static bool has_edited(const ng_step_result *result)
{
    NG_EACH (const ng_change, change, result->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            return true;
    return false;
}

void ng_server_run(ng_server *server, uint32_t player, const ng_command *command)
{
    ng_step_with_result(server->world, player, command, &server->result);
    NG_EACH (const ng_event, event, server->result.events)
        ng_event_write(*event, &server->log.bytes);
    ng_baseline_follow(server->baseline, &server->result);
    if (has_edited(&server->result)) {
        ng_saving_note_edit(server);
        if (player != 0)
            ng_roster_note_edit(server, player);
    }
    if (server->result.history_touches.count > 0)
        ng_saving_note_histories(server);
    const ng_server_watcher *watchers = server->desc.watchers;
    for (size_t i = 0; i < NG_COUNT(server->desc.watchers); i++)
        if (watchers[i].stepped != NULL)
            watchers[i].stepped(watchers[i].context, &server->result, server->now);
}

void ng_server_evict(ng_server *server, ng_session *holder)
{
    ng_server_run(server, holder->player, &(ng_command){.action.type = NG_ACTION_EVICT});
    holder->has_news = true;
    ng_snapshots_note_player_state(server, holder, false);
}

static void evict_silent_holders(ng_server *server, uint32_t player, const ng_action *action)
{
    if (ng_world_player(server->world, player)->status.is_viewer)
        return;
    for (uint32_t blocker; (blocker = ng_step_blocker(server->world, player, action)) != 0;) {
        ng_session *holder = ng_server_session(server, blocker);
        if (server->now - holder->heard_at < HOLD_SILENCE_LIMIT)
            return;
        ng_server_evict(server, holder);
    }
}

static bool is_within_budget(const ng_server *server, ng_session *session, const ng_command *command)
{
    const ng_time now = server->now;
    if (server->closing || ng_bucket_debt(&session->work, now) > WORK_BURST)
        return false;
    if (command->action.type == NG_ACTION_NONE)
        return ng_bucket_take(&session->motions, MOTION_BUDGET(server->overload.overload + 1), now);
    return ng_bucket_debt(&session->bulk, now) <= BULK_BURST &&
           ng_bucket_take(&session->actions, ACTION_BUDGET, now);
}

/// For the time since `*since`, which moves on.
static void charge_work(ng_server *server, ng_session *session, ng_time *since)
{
    const ng_time work = ng_server_clock(server) - *since;
    *since += work;
    server->overload.for_players += work;
    ng_bucket_charge(&session->work, (work < LONGEST_WORK ? work : LONGEST_WORK) * WORK_COST, server->now);
}

static void run_and_charge_bulk(ng_server *server, ng_session *session, const ng_command *command)
{
    const uint64_t logged = ng_log_end(&server->log);
    const uint64_t revision = server->revision;
    if (command->action.type != NG_ACTION_NONE)
        evict_silent_holders(server, session->player, &command->action);
    ng_server_run(server, session->player, command);
    const ng_time for_bytes =
        (ng_time)(ng_log_end(&server->log) - logged) * NG_SECOND / BULK_BYTES_PER_SECOND;
    const ng_time for_props = (ng_time)server->result.changes.count * NG_SECOND / BULK_PROPS_PER_SECOND;
    ng_bucket_charge(&session->bulk, for_bytes > for_props ? for_bytes : for_props, server->now);
    if (server->revision != revision)
        session->last_revision = server->revision;
    server->stats.commands++;
}

void ng_server_run_upload(ng_server *server, ng_session *session, const ng_upload *upload)
{
    const uint32_t wanted = ng_world_player(server->world, session->player)->status.last_command + 1;
    const size_t first = (uint32_t)(wanted - upload->first_command);
    ng_time since = ng_server_clock(server);
    size_t next = first;
    for (; next < upload->command_count && is_within_budget(server, session, &upload->commands[next]);
         next++) {
        run_and_charge_bulk(server, session, &upload->commands[next]);
        charge_work(server, session, &since);
    }
    if (next == first)
        return;
    if (server->result.leaves_ghost) {
        ng_step_ghost(server->world, session->player);
        charge_work(server, session, &since);
    }
    session->has_news = true;
    ng_snapshots_note_player_state(server, session, true);
}
