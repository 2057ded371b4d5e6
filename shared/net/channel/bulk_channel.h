// A further reliable stream, in both directions, for bytes that are many and can wait. It uses only what the
// session's own messages leave of the link.
#pragma once

#include "shared/base/text.h"
#include "shared/net/channel/bulk_window.h"
#include "shared/net/channel/reliable_stream.h"

typedef struct ng_bulk_message {
    ng_timestamps timestamps;
    ng_segment segment; // may be empty
    ng_reliable_ack ack;
} ng_bulk_message;

/// All zero is a new one, which sends nothing until it is started.
typedef struct ng_bulk_channel {
    bool is_started;
    ng_time frame;     // for an owner who calls only once a frame: the longest that is made up for
    ng_bytes outgoing; // from the first byte that is not acknowledged; the owner appends to it
    ng_reliable_sender sender;
    ng_bulk_window window;
    ng_time next_segment_at, sent_at;

    ng_reliable_receiver receiver;
    bool needs_ack;
} ng_bulk_channel;

/// `rate` is as for ng_bulk_window_make().
void ng_bulk_channel_start(ng_bulk_channel *channel, const ng_round_trip *trip, double rate, ng_time now);
void ng_bulk_channel_free(ng_bulk_channel *channel);

/// False if it acknowledges what was never sent. Bytes more than `most_unread` ahead of the owner are
/// dropped.
bool ng_bulk_channel_hear(ng_bulk_channel *channel, const ng_bulk_message *message, ng_round_trip *trip,
                          size_t most_unread, ng_time now);

/// Fills in the next message, if one is due. It points into the channel.
bool ng_bulk_channel_next(ng_bulk_channel *channel, const ng_round_trip *trip, ng_time now,
                          ng_bulk_message *message);

/// What has arrived in order. Remove what is used with ng_reliable_consume().
static inline ng_text ng_bulk_channel_unread(const ng_bulk_channel *channel)
{
    const ng_reliable_receiver *receiver = &channel->receiver;
    return (ng_text){receiver->whole > receiver->consumed ? (const char *)receiver->buffer.items : "",
                     (size_t)(receiver->whole - receiver->consumed)};
}

/// How many more bytes it takes to keep the link in use.
static inline size_t ng_bulk_channel_room(const ng_bulk_channel *channel)
{
    const size_t wanted = 4 * (size_t)channel->window.size + 4096;
    return channel->outgoing.count < wanted ? wanted - channel->outgoing.count : 0;
}

static inline bool ng_bulk_channel_is_busy(const ng_bulk_channel *channel)
{
    return channel->outgoing.count > 0 || channel->needs_ack || ng_bulk_channel_unread(channel).length > 0;
}
