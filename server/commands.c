#include "server/commands.h"

#include "server/roster.h"
#include "server/saving.h"
#include "shared/sim/step.h"

// A tenth more than a true clock makes, and a burst that takes in ten seconds of backlog at once.
// Actions have their own budget, since each may come on top of its tick's motion.
#define MOTION_BUDGET ((ng_rate){.per_second = 66, .burst = 720})
#define ACTION_BUDGET ((ng_rate){.per_second = 180, .burst = 1440})

// One action may change a thousand props, and everyone has to be sent the result.
#define BULK_BYTES_PER_SECOND 12000
#define BULK_PROPS_PER_SECOND 4000
#define BULK_BURST (30 * NG_SECOND)

// A client gets a fifth of the CPU, and at most 200 ms of it at once.
#define WORK_COST 5
#define WORK_BURST NG_SECOND

#define HOLD_SILENCE_LIMIT (2 * NG_SECOND)

static bool has_edited(const ng_trace *trace)
{
    NG_EACH (const ng_change, change, trace->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            return true;
    return false;
}

void ng_server_run(ng_server *server, uint32_t player, const ng_command *command)
{
    ng_step_traced(server->world, player, command, &server->trace);
    NG_EACH (const ng_event, event, server->trace.events)
        ng_event_write(*event, &server->log.bytes);
    if (has_edited(&server->trace)) {
        ng_saving_note_edit(server);
        if (player != 0)
            ng_roster_note_edit(server, player);
    }
    const ng_server_watcher *watchers = server->desc.watchers;
    for (size_t i = 0; i < NG_COUNT(server->desc.watchers); i++)
        if (watchers[i].stepped != NULL)
            watchers[i].stepped(watchers[i].context, &server->trace, server->now);
}

void ng_server_evict(ng_server *server, ng_session *holder)
{
    ng_server_run(server, holder->player, &(ng_command){.action.type = NG_ACTION_EVICT});
    holder->has_news = true;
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

static bool is_within_budget(ng_session *session, const ng_command *command, ng_time now)
{
    if (ng_bucket_debt(&session->work, now) > WORK_BURST)
        return false;
    if (command->action.type == NG_ACTION_NONE)
        return ng_bucket_take(&session->motions, MOTION_BUDGET, now);
    return ng_bucket_debt(&session->bulk, now) <= BULK_BURST &&
           ng_bucket_take(&session->actions, ACTION_BUDGET, now);
}

static ng_time work_time(const ng_server *server)
{
    return server->desc.work_clock != NULL ? server->desc.work_clock() : 0;
}

static void run_and_charge(ng_server *server, ng_session *session, const ng_command *command)
{
    const ng_time began = work_time(server);
    const uint64_t logged = ng_log_end(&server->log);
    const uint64_t revision = server->revision;
    evict_silent_holders(server, session->player, &command->action);
    ng_server_run(server, session->player, command);
    const ng_time for_bytes =
        (ng_time)(ng_log_end(&server->log) - logged) * NG_SECOND / BULK_BYTES_PER_SECOND;
    const ng_time for_props = (ng_time)server->trace.changes.count * NG_SECOND / BULK_PROPS_PER_SECOND;
    ng_bucket_charge(&session->bulk, for_bytes > for_props ? for_bytes : for_props, server->now);
    ng_bucket_charge(&session->work, (work_time(server) - began) * WORK_COST, server->now);
    if (server->revision != revision)
        session->last_revision = server->revision;
}

void ng_server_run_upload(ng_server *server, ng_session *session, const ng_upload *upload)
{
    const uint32_t wanted = ng_world_player(server->world, session->player)->status.last_command + 1;
    for (size_t i = (uint32_t)(wanted - upload->first_command); i < upload->command_count; i++) {
        if (server->closing || !is_within_budget(session, &upload->commands[i], server->now))
            return;
        run_and_charge(server, session, &upload->commands[i]);
        session->has_news = true;
        session->version++;
        server->stats.commands++;
    }
}
