#include "server/commands.h"

#include "shared/sim/step.h"

// A tenth more than a true clock makes, and a burst that takes in ten seconds of backlog at once.
// Actions have their own budget, since each may come on top of its tick's motion.
#define MOTION_BUDGET ((ng_rate){.per_second = 66, .burst = 720})
#define ACTION_BUDGET ((ng_rate){.per_second = 180, .burst = 1440})

#define HOLD_SILENCE_LIMIT (2 * NG_SECOND)

void ng_server_run(ng_server *server, uint32_t player, const ng_command *command)
{
    ng_step_traced(server->world, player, command, &server->trace);
    NG_EACH (const ng_event, event, server->trace.events)
        ng_event_write(*event, &server->log.bytes);
    const ng_server_watcher *watchers = server->desc.watchers;
    for (size_t i = 0; i < NG_COUNT(server->desc.watchers); i++)
        if (watchers[i].stepped != NULL)
            watchers[i].stepped(watchers[i].context, &server->trace, server->now);
}

static void evict_silent_holders(ng_server *server, uint32_t player, const ng_action *action)
{
    for (uint32_t blocker; (blocker = ng_step_blocker(server->world, player, action)) != 0;) {
        ng_session *holder = ng_server_session(server, blocker);
        if (server->now - holder->heard_at < HOLD_SILENCE_LIMIT)
            return;
        ng_server_run(server, blocker, &(ng_command){.action.type = NG_ACTION_EVICT});
        holder->has_news = true;
    }
}

static bool is_within_budget(ng_session *session, const ng_command *command, ng_time now)
{
    if (command->action.type == NG_ACTION_NONE)
        return ng_bucket_take(&session->motions, MOTION_BUDGET, now);
    return ng_bucket_take(&session->actions, ACTION_BUDGET, now);
}

void ng_server_run_upload(ng_server *server, ng_session *session, const ng_upload *upload)
{
    const uint32_t wanted = ng_world_player(server->world, session->player)->status.last_command + 1;
    for (size_t i = (uint32_t)(wanted - upload->first_command); i < upload->command_count; i++) {
        const ng_command *command = &upload->commands[i];
        if (!is_within_budget(session, command, server->now))
            return;
        evict_silent_holders(server, session->player, &command->action);
        ng_server_run(server, session->player, command);
        session->has_news = true;
        session->version++;
        server->commands++;
    }
}
