// Inside the client: what it sends, and when. Each command goes in several uploads running, so that a lost
// datagram costs no time, and again if it is overdue. On a lossy link it goes in every one until it is
// confirmed; on a link that is full or dead, in only one.
#include "client/net/state.h"

#define HELLO_INTERVAL (NG_SECOND / 10)

/// The server sends more of the world only as it hears of what has come.
#define JOINING_INTERVAL (NG_SECOND / 120)

// With nothing else to say. A holder must be heard well within the two seconds that keep a hold.
#define HOLDING_INTERVAL (NG_SECOND / 10)
#define IDLE_INTERVAL (NG_SECOND / 2)
/// On a full link, for the server's next snapshot, which may be held back too.
#define ANSWER_DELAY (250 * NG_MILLISECOND)

#define USUAL_COPIES 4
#define LOSSY 8 // snapshots, of the last 64

static ng_time busy_interval(const ng_inbox *inbox)
{
    return NG_SEND_INTERVAL * (inbox->overload + 1);
}

/// The server drops what follows a gap, so once the oldest is overdue, all must go again.
static size_t first_to_send(const ng_inbox *inbox, ng_predictor *predictor, ng_time now)
{
    const ng_round_trip *trip = &inbox->trip;
    const bool is_frugal = trip->valve.limit != 0 || now - trip->heard_at > NG_LINK_DEAD_AFTER;
    const bool is_lossy = __builtin_popcountll(~inbox->snapshots.recent) > LOSSY;
    const ng_time timeout =
        ng_round_trip_timeout(trip) + (is_frugal ? ANSWER_DELAY : 2 * busy_interval(inbox));
    ng_pending *pending = predictor->pending.items;
    if (predictor->pending.count == 0 || (is_lossy && !is_frugal))
        return 0;
    if (inbox->has_revived || (pending[0].copies > 0 && now - pending[0].sent_at > timeout)) {
        NG_EACH (ng_pending, overdue, predictor->pending)
            overdue->copies = 0;
    }
    size_t first = 0;
    while (first < predictor->pending.count && pending[first].copies >= (is_frugal ? 1 : USUAL_COPIES))
        first++;
    return first;
}

/// With no predictor, it carries no commands.
static void fill_upload(ng_upload *upload, const ng_inbox *inbox, ng_predictor *predictor, ng_time now)
{
    upload->stamps = ng_round_trip_stamp(&inbox->trip, now);
    upload->has_snapshot = inbox->has_applied;
    upload->snapshot = inbox->applied;
    upload->reliable = ng_reliable_describe(&inbox->reliable);
    upload->first_command = 0;
    upload->command_count = 0;
    if (predictor == NULL)
        return;
    const size_t first = first_to_send(inbox, predictor, now);
    upload->first_command = predictor->confirmed + 1 + (uint32_t)first;
    for (size_t i = first; i < predictor->pending.count && upload->command_count < NG_MAX_UPLOAD_COMMANDS;
         i++)
        upload->commands[upload->command_count++] = predictor->pending.items[i].command;
}

/// For those that fitted.
static void note_sent(const ng_upload *upload, ng_predictor *predictor, ng_time now)
{
    const size_t first = (uint32_t)(upload->first_command - predictor->confirmed - 1);
    for (size_t i = 0; i < upload->command_count; i++) {
        predictor->pending.items[first + i].copies++;
        predictor->pending.items[first + i].sent_at = now;
    }
}

static ng_time send_interval(const ng_client *client)
{
    if (!client->connection.has_heard)
        return client->connection.has_spoken ? HELLO_INTERVAL : 0;
    if (client->has_urgent_command || client->inbox.has_revived)
        return 0;
    if (!client->has_joined)
        return client->inbox.needs_answer ? JOINING_INTERVAL : HELLO_INTERVAL;
    const ng_time busy = busy_interval(&client->inbox);
    if (client->predictor.pending.count > 0 || client->inbox.needs_answer)
        return busy;
    if (client->predictor.confirmed_player_state.hold.handle == NG_HANDLE_NONE)
        return IDLE_INTERVAL;
    return busy > HOLDING_INTERVAL ? busy : HOLDING_INTERVAL;
}

static void send_hello(ng_client *client)
{
    ng_hello hello = client->hello;
    hello.resumes = client->inbox.has_heard;
    hello.stamps = ng_round_trip_stamp(&client->inbox.trip, client->now);
    ng_connection_greet(&client->connection, &hello, client->now);
}

static void send_upload(ng_client *client)
{
    ng_message message;
    message.type = NG_MESSAGE_UPLOAD;
    fill_upload(&message.upload, &client->inbox, client->has_joined ? &client->predictor : NULL, client->now);
    ng_flow_spend(&client->inbox.trip.valve, ng_connection_send(&client->connection, &message, client->now),
                  client->now);
    note_sent(&message.upload, &client->predictor, client->now);
    client->inbox.needs_answer = client->inbox.has_revived = client->has_urgent_command = false;
}

void ng_client_send_if_due(ng_client *client)
{
    const ng_time interval = send_interval(client);
    const ng_time waited = client->now - client->sent_at;
    if (!client->connection.secure_channel.is_ready || waited < interval ||
        !ng_flow_may_send(&client->inbox.trip.valve, client->now))
        return;
    (client->connection.has_heard ? send_upload : send_hello)(client);
    // Keeping to the grid gives a true 30 a second, whatever the frame rate.
    client->sent_at = waited < 2 * interval ? client->sent_at + interval : client->now;
}
