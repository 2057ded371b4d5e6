#include "shared/net/channel/bulk_channel.h"

#include "shared/math/dvec.h"

/// On a slow link a whole segment would be a queue by itself.
#define SEGMENTS_IN_WINDOW 6
#define SMALLEST_BULK_SEGMENT 160

#define ACK_INTERVAL (NG_SECOND / 60)

/// What a sender may make up for having been called late.
#define BULK_SLACK (10 * NG_MILLISECOND)

void ng_bulk_channel_start(ng_bulk_channel *channel, const ng_round_trip *trip, double rate, ng_time now)
{
    channel->is_started = true;
    channel->window = ng_bulk_window_make(trip->least, rate, now);
    channel->next_segment_at = now;
    channel->sent_at = now - ACK_INTERVAL;
}

void ng_bulk_channel_free(ng_bulk_channel *channel)
{
    ng_free(channel->outgoing.items);
    ng_reliable_sender_free(&channel->sender);
    ng_reliable_receiver_free(&channel->receiver);
    *channel = (ng_bulk_channel){0};
}

bool ng_bulk_channel_hear(ng_bulk_channel *channel, const ng_bulk_message *message, ng_round_trip *trip,
                          size_t most_unread, ng_time now)
{
    const uint64_t acknowledged = channel->sender.acknowledged;
    if (message->ack.whole > channel->sender.unsent)
        return false;
    ng_round_trip_hear(trip, message->timestamps, now);
    if (channel->is_started && channel->outgoing.count > 0)
        ng_bulk_window_hear(&channel->window, trip->latest, now);
    ng_reliable_acknowledge(&channel->sender, &message->ack, trip, now);
    NG_DROP_FRONT(channel->outgoing, (size_t)(channel->sender.acknowledged - acknowledged));
    channel->needs_ack = channel->needs_ack || message->segment.size > 0;
    return message->segment.offset + message->segment.size > channel->receiver.consumed + most_unread ||
           ng_reliable_receive(&channel->receiver, message->segment);
}

static uint64_t bytes_in_flight(const ng_reliable_sender *sender)
{
    uint64_t bytes = 0;
    NG_EACH (const ng_in_flight, flight, sender->flights)
        bytes += flight->range.end - flight->range.start;
    return bytes;
}

static bool next_segment(ng_bulk_channel *channel, const ng_round_trip *trip, ng_time now,
                         ng_segment *segment)
{
    ng_reliable_sender *sender = &channel->sender;
    ng_bulk_window *window = &channel->window;
    if (channel->outgoing.count == 0 || now < channel->next_segment_at)
        return false;
    const uint64_t unsent = sender->unsent;
    const double size = ng_clamp(window->size / SEGMENTS_IN_WINDOW, SMALLEST_BULK_SEGMENT, NG_SEGMENT_SIZE);
    const bool has_room = (double)bytes_in_flight(sender) + size <= window->size;
    const double left = (double)(sender->acknowledged + channel->outgoing.count - unsent);
    ng_byte_range range;
    if (!ng_reliable_next(sender, unsent + (has_room ? (uint64_t)ng_min(size, left) : 0), trip, now, &range))
        return false;
    *segment = (ng_segment){range.start, (uint32_t)(range.end - range.start),
                            channel->outgoing.items + (range.start - sender->acknowledged)};
    window->sent += segment->size;
    window->resent += range.start < unsent ? segment->size : 0;
    const ng_time earliest = now - BULK_SLACK - channel->frame;
    const ng_time from = channel->next_segment_at > earliest ? channel->next_segment_at : earliest;
    channel->next_segment_at = from + ng_bulk_window_gap(window, segment->size);
    return true;
}

bool ng_bulk_channel_next(ng_bulk_channel *channel, const ng_round_trip *trip, ng_time now,
                          ng_bulk_message *message)
{
    message->segment = (ng_segment){0};
    if (!channel->is_started || !ng_flow_may_send(&trip->pacer, now) ||
        !(next_segment(channel, trip, now, &message->segment) ||
          (channel->needs_ack && now - channel->sent_at >= ACK_INTERVAL)))
        return false;
    message->timestamps = ng_round_trip_timestamps(trip, now);
    message->ack = ng_reliable_describe(&channel->receiver);
    channel->needs_ack = false;
    channel->sent_at = now;
    return true;
}
