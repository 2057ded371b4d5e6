#include "client/script/light_client.h"

#include "client/net/uplink.h"

ng_light_client *ng_light_client_create(const ng_connection_desc *desc, const ng_name *name, ng_time now)
{
    ng_light_client *client = ng_alloc(1, sizeof(*client));
    const ng_hello hello = {.name = *name, .session = ng_secret_number()};
    client->started_at = client->now = now;
    client->outbox = ng_outbox_make(ng_connection_uplink(&client->connection), &hello, now);
    ng_connection_open(&client->connection, desc, now);
    return client;
}

void ng_light_client_destroy(ng_light_client *client)
{
    ng_connection_close(&client->connection);
    ng_inbox_free(&client->inbox);
    ng_command_queue_free(&client->queue);
    free(client);
}

static bool take_datagram(void *context, const uint8_t *bytes, size_t size)
{
    ng_light_client *client = context;
    const bool is_valid = ng_inbox_take(&client->inbox, bytes, size, client->now);
    client->outbox.is_answered |= is_valid;
    return is_valid;
}

static bool confirm(ng_light_client *client, const ng_snapshot *snapshot)
{
    ng_command_queue *queue = &client->queue;
    if (!client->has_joined)
        queue->confirmed = snapshot->own.status.last_command;
    const size_t done = snapshot->own.status.last_command - queue->confirmed;
    if (done > queue->pending.count)
        return false;
    client->waited = done > 0 ? client->now - queue->pending.items[0].made_at : 0;
    ng_command_queue_confirm(queue, done);
    client->confirmed = snapshot->own;
    client->slowdown = client->inbox.overload + 1;
    client->has_joined = true;
    return true;
}

bool ng_light_client_receive(ng_light_client *client, ng_time now, ng_server_state *received)
{
    client->now = now;
    ng_connection_receive(&client->connection, now, take_datagram, client);
    if (client->connection.state != NG_CONNECTION_OPEN)
        return false;
    if (client->connection.lost_session) {
        ng_connection_fail(&client->connection, "has ended a player's session");
        return false;
    }
    if (client->player == 0)
        client->player = ng_inbox_skip_world(&client->inbox);
    const bool has_state = client->player != 0 && ng_inbox_take_state(&client->inbox, received);
    if (client->inbox.corrupt || (has_state && !confirm(client, &received->message.snapshot)))
        ng_connection_fail(&client->connection, "sent a world that makes no sense");
    return has_state && client->connection.state == NG_CONNECTION_OPEN;
}

void ng_light_client_command(ng_light_client *client, const ng_command *command)
{
    ng_command_queue_push(&client->queue, command, client->now);
    client->outbox.is_urgent |= command->action.type != NG_ACTION_NONE;
    client->commands++;
}

void ng_light_client_send(ng_light_client *client)
{
    if (ng_connection_needs_hello(&client->connection))
        ng_outbox_repeat_hello(&client->outbox);
    if (ng_connection_can_send(&client->connection))
        ng_outbox_send(&client->outbox, &client->inbox, client->has_joined ? &client->queue : NULL,
                       client->confirmed.hold.handle != NG_HANDLE_NONE, client->now);
}
