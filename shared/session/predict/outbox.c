#include "shared/session/predict/outbox.h"

#define HELLO_INTERVAL (NG_SECOND / 10)

/// The server sends more of the world only as what it has sent is acknowledged.
#define JOINING_UPLOAD_INTERVAL (NG_SECOND / 120)

// With nothing to send. The server may give a hold away after two seconds of silence.
#define HOLDING_INTERVAL (NG_SECOND / 10)
#define IDLE_UPLOAD_INTERVAL (NG_SECOND / 2)

/// Added to the timeout on a full link, where the server's next snapshot may be held back too.
#define ANSWER_DELAY (250 * NG_MILLISECOND)

#define USUAL_COPIES 4
#define LOSSY 8 // snapshots, of the last 64

/// Datagrams. With the uploads and the bulk channel's acknowledgements, it is within what a server takes.
#define ARGUMENT_PACE ((ng_rate){.per_second = 200, .burst = 16})

/// In bytes a second, of a link that has shown no limit. An argument starts at half of it.
#define ASSUMED_RATE 64000

#define LONGEST_FRAME (NG_SECOND / 30)

ng_outbox ng_outbox_make(ng_uplink uplink, const ng_hello *hello, ng_time now)
{
    return (ng_outbox){.uplink = uplink, .hello = *hello, .sent_at = now - NG_SECOND};
}

void ng_outbox_repeat_hello(ng_outbox *outbox)
{
    outbox->is_answered = outbox->has_sent_hello = false;
}

static ng_time busy_interval(const ng_inbox *inbox)
{
    return NG_SEND_INTERVAL * (inbox->overload + 1);
}

/// How many of the oldest commands the server could run, if nothing has been lost.
static size_t count_ready(const ng_inbox *inbox, const ng_command_queue *queue)
{
    size_t count = 0;
    while (count < queue->pending.count &&
           queue->pending.items[count].argument_end <= inbox->arguments.sender.unsent)
        count++;
    return count;
}

/// The server drops what follows a gap, so once the oldest is overdue, all must go again.
static size_t first_to_send(const ng_inbox *inbox, ng_command_queue *queue, ng_time now)
{
    const ng_round_trip *trip = &inbox->trip;
    const bool is_congested = trip->pacer.limit != 0 || now - trip->heard_at > NG_LINK_DEAD_AFTER;
    const bool is_lossy = __builtin_popcountll(~inbox->snapshots.recent) > LOSSY;
    const ng_time timeout =
        ng_round_trip_timeout(trip) + (is_congested ? ANSWER_DELAY : 2 * busy_interval(inbox));
    ng_pending *pending = queue->pending.items;
    if (queue->pending.count == 0 || (is_lossy && !is_congested))
        return 0;
    if (inbox->has_revived || (pending[0].copies > 0 && now - pending[0].sent_at > timeout)) {
        NG_EACH (ng_pending, overdue, queue->pending)
            overdue->copies = 0;
    }
    size_t first = 0;
    while (first < queue->pending.count && pending[first].copies >= (is_congested ? 1 : USUAL_COPIES))
        first++;
    return first;
}

/// With no queue, it carries no commands.
static void fill_upload(ng_upload *upload, const ng_inbox *inbox, ng_command_queue *queue, ng_time now)
{
    upload->timestamps = ng_round_trip_timestamps(&inbox->trip, now);
    upload->has_snapshot = inbox->has_applied;
    upload->snapshot = inbox->applied;
    upload->reliable = ng_reliable_describe(&inbox->reliable);
    upload->first_command = 0;
    upload->command_count = 0;
    upload->commands = NULL;
    if (queue == NULL)
        return;
    const size_t first = first_to_send(inbox, queue, now);
    upload->first_command = queue->confirmed + 1 + (uint32_t)first;
    const size_t ready = count_ready(inbox, queue);
    upload->commands =
        NG_RESERVE(queue->upload, ready < NG_MAX_UPLOAD_COMMANDS ? ready : NG_MAX_UPLOAD_COMMANDS);
    for (size_t i = first; i < ready && upload->command_count < NG_MAX_UPLOAD_COMMANDS; i++)
        upload->commands[upload->command_count++] = queue->pending.items[i].command;
}

/// Only the commands that fitted are left in `upload`.
static void note_sent(const ng_upload *upload, ng_command_queue *queue, ng_time now)
{
    const size_t first = (uint32_t)(upload->first_command - queue->confirmed - 1);
    for (size_t i = 0; i < upload->command_count; i++) {
        queue->pending.items[first + i].copies++;
        queue->pending.items[first + i].sent_at = now;
    }
}

static ng_time send_interval(const ng_outbox *outbox, const ng_inbox *inbox, const ng_command_queue *queue,
                             bool is_holding)
{
    if (!outbox->is_answered)
        return outbox->has_sent_hello ? HELLO_INTERVAL : 0;
    if (outbox->is_urgent || inbox->has_revived)
        return 0;
    if (queue == NULL)
        return inbox->needs_answer ? JOINING_UPLOAD_INTERVAL : HELLO_INTERVAL;
    const ng_time busy = busy_interval(inbox);
    if (count_ready(inbox, queue) > 0 || inbox->needs_answer)
        return busy;
    if (!is_holding)
        return IDLE_UPLOAD_INTERVAL;
    return busy > HOLDING_INTERVAL ? busy : HOLDING_INTERVAL;
}

static void send_hello(ng_outbox *outbox, const ng_inbox *inbox, ng_time now)
{
    ng_hello hello = outbox->hello;
    hello.resumes = inbox->has_heard;
    hello.timestamps = ng_round_trip_timestamps(&inbox->trip, now);
    outbox->has_sent_hello = true;
    outbox->uplink.send_hello(outbox->uplink.context, &hello);
}

static NG_LARGE_FRAME void upload_message(ng_outbox *outbox, ng_inbox *inbox, ng_message *message,
                                          ng_time now)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    ng_flow_spend(&inbox->trip.pacer, datagram.size, now);
    outbox->uplink.send(outbox->uplink.context, &datagram);
}

static void send_upload(ng_outbox *outbox, ng_inbox *inbox, ng_command_queue *queue, ng_time now)
{
    ng_message message;
    message.type = NG_MESSAGE_UPLOAD;
    fill_upload(&message.upload, inbox, queue, now);
    upload_message(outbox, inbox, &message, now);
    if (queue != NULL)
        note_sent(&message.upload, queue, now);
    inbox->needs_answer = inbox->has_revived = outbox->is_urgent = false;
    outbox->is_arguments_turn = inbox->trip.pacer.limit != 0;
}

void ng_outbox_send_bulk(ng_outbox *outbox, ng_inbox *inbox, ng_time now)
{
    ng_message message;
    message.type = NG_MESSAGE_BULK;
    while (outbox->is_answered && ng_bulk_channel_next(&inbox->bulk, &inbox->trip, now, &message.bulk))
        upload_message(outbox, inbox, &message, now);
}

static void write_new_arguments(const ng_outbox *outbox, ng_inbox *inbox, ng_command_queue *queue,
                                ng_time now)
{
    ng_bulk_channel *channel = &inbox->arguments;
    const uint32_t limit = inbox->trip.pacer.limit;
    NG_EACH (ng_pending, pending, queue->pending) {
        const ng_action *action = &pending->command.action;
        const ng_text argument = {action->arguments.text, ng_action_large_size(action)};
        if (argument.length == 0 || pending->argument_end != 0)
            continue;
        if (channel->outgoing.count == 0) // the link may have changed since the last one
            ng_bulk_channel_start(channel, &inbox->trip, limit != 0 ? limit : ASSUMED_RATE, now);
        channel->frame = LONGEST_FRAME;
        ng_large_argument_write(&channel->outgoing, argument, outbox->uplink.compress);
        pending->argument_end = channel->sender.acknowledged + channel->outgoing.count;
    }
}

static void send_arguments(ng_outbox *outbox, ng_inbox *inbox, ng_time now)
{
    ng_message message;
    message.type = NG_MESSAGE_ARGUMENTS;
    for (ng_bucket left = outbox->argument_pace;
         ng_bucket_take(&left, ARGUMENT_PACE, now) &&
         ng_bulk_channel_next(&inbox->arguments, &inbox->trip, now, &message.bulk);
         outbox->argument_pace = left) {
        upload_message(outbox, inbox, &message, now);
        outbox->is_arguments_turn = false;
    }
}

static void send_hello_or_upload(ng_outbox *outbox, ng_inbox *inbox, ng_command_queue *queue, bool is_holding,
                                 ng_time now)
{
    const ng_time interval = send_interval(outbox, inbox, queue, is_holding);
    const ng_time waited = now - outbox->sent_at;
    if (waited < interval || !ng_flow_may_send(&inbox->trip.pacer, now))
        return;
    if (outbox->is_answered)
        send_upload(outbox, inbox, queue, now);
    else
        send_hello(outbox, inbox, now);
    // Counting from when it was due gives a true 30 a second, whatever the frame rate.
    outbox->sent_at = waited < 2 * interval ? outbox->sent_at + interval : now;
}

void ng_outbox_send(ng_outbox *outbox, ng_inbox *inbox, ng_command_queue *queue, bool is_holding, ng_time now)
{
    if (queue != NULL)
        write_new_arguments(outbox, inbox, queue, now);
    if (outbox->is_answered && outbox->is_arguments_turn)
        send_arguments(outbox, inbox, now);
    send_hello_or_upload(outbox, inbox, queue, is_holding, now);
    if (outbox->is_answered)
        send_arguments(outbox, inbox, now);
}
