#include "client/script/light_client.h"

#include "client/net/state.h"

static bool confirm(ng_client *client, const ng_snapshot *snapshot, ng_light_client *view)
{
    ng_predictor *predictor = &client->predictor;
    const uint32_t last = snapshot->own.status.last_command;
    const size_t done = client->has_joined ? last - predictor->confirmed : 0;
    if (done > predictor->pending.count)
        return false;
    view->waited = done > 0 ? client->now - predictor->pending.items[0].made_at : 0;
    NG_DROP_FRONT(predictor->pending, done);
    predictor->confirmed = last;
    predictor->confirmed_player_state = view->confirmed = snapshot->own;
    predictor->save_state = snapshot->save_state;
    view->last_made = last + (uint32_t)predictor->pending.count;
    view->slowdown = client->inbox.overload + 1;
    client->has_joined = true;
    return true;
}

bool ng_light_client_receive(ng_client *client, ng_time now, ng_server_state *received, ng_light_client *view)
{
    ng_client_read_wire(client, now);
    if (client->connection.state != NG_CONNECTION_OPEN)
        return false;
    if (client->connection.lost_session) {
        ng_connection_fail(&client->connection, "has ended a player's session");
        return false;
    }
    if (view->player == 0)
        view->player = ng_inbox_skip_world(&client->inbox);
    const bool has_news = view->player != 0 && ng_inbox_take_state(&client->inbox, received);
    if (client->inbox.corrupt || (has_news && !confirm(client, &received->message.snapshot, view)))
        ng_connection_fail(&client->connection, "sent a world that makes no sense");
    return has_news && client->connection.state == NG_CONNECTION_OPEN;
}

void ng_light_client_command(ng_client *client, const ng_command *command, ng_light_client *view)
{
    NG_PUSH(client->predictor.pending, (ng_pending){.command = *command, .made_at = client->now});
    client->has_urgent_command = client->has_urgent_command || command->action.type != NG_ACTION_NONE;
    client->commands++;
    view->last_made++;
}

void ng_light_client_send(ng_client *client)
{
    if (client->connection.state == NG_CONNECTION_OPEN)
        ng_client_send_if_due(client);
}
