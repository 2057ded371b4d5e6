#include "shared/net/channel/reliable_stream.h"

#include <string.h>

// In segments.
#define LEAST_WINDOW 4
#define MOST_EXTRA_WINDOW 380
#define PACE ((ng_rate){.per_second = 4000, .burst = 32})

/// When nothing has arrived for so long, the link may be dead one way, and only a few segments are sent.
#define STALL (3 * NG_SECOND)
#define STALLED_PACE ((ng_rate){.per_second = 10, .burst = 4})

/// Of ranges that went in snapshots. Each is resent as a datagram of its own. Past this many, new bytes wait
/// to go in whole segments.
#define MOST_PIGGYBACKED 64

/// The client answers at most this long after a segment arrives.
#define ACK_DELAY (50 * NG_MILLISECOND)

/// Loss alone may be a bad radio, but a queue this long means that we are sending too fast.
#define CONGESTED_DELAY (250 * NG_MILLISECOND)

/// While segments meet no queue at all, each that arrives makes room for this many more.
#define UNQUEUED_DELAY (40 * NG_MILLISECOND)
#define FAST_GROWTH 12

/// On top of the jitter, for segments of one burst that swap places.
#define REORDERING (4 * NG_MILLISECOND)

#define FARTHEST_AHEAD ((uint64_t)256 << 20)
#define MOST_RANGES 4096

void ng_reliable_sender_free(ng_reliable_sender *sender)
{
    ng_free(sender->flights.items);
}

static bool has_arrived(const ng_reliable_ack *ack, ng_byte_range range)
{
    for (size_t i = 0; i < ack->range_count; i++)
        if (ack->ranges[i].start <= range.start && range.end <= ack->ranges[i].end)
            return true;
    return range.end <= ack->whole;
}

static void adjust_window(ng_reliable_sender *sender, const ng_round_trip *trip, ng_time took)
{
    const ng_time queue = (took > trip->smooth ? took : trip->smooth) - trip->least;
    const size_t grown = sender->extra_window + (queue < UNQUEUED_DELAY ? FAST_GROWTH : 1);
    if (trip->measured && queue > CONGESTED_DELAY)
        sender->extra_window -= sender->extra_window > 0;
    else
        sender->extra_window = grown < MOST_EXTRA_WINDOW ? grown : MOST_EXTRA_WINDOW;
}

/// The acknowledgement says nothing of what lies past its last range.
static void mark_overtaken(ng_reliable_sender *sender, const ng_reliable_ack *ack, ng_time sent_before)
{
    const uint64_t described = ack->range_count > 0 ? ack->ranges[ack->range_count - 1].end : ack->whole;
    NG_EACH (ng_in_flight, flight, sender->flights)
        flight->is_overtaken =
            flight->is_overtaken || (flight->sent_at < sent_before && flight->range.end <= described);
}

void ng_reliable_acknowledge(ng_reliable_sender *sender, const ng_reliable_ack *ack,
                             const ng_round_trip *trip, ng_time now)
{
    if (ack->whole > sender->acknowledged)
        sender->acknowledged = ack->whole;
    if (sender->acknowledged > sender->unsent)
        sender->unsent = sender->acknowledged;
    ng_time newest = INT64_MIN;
    size_t kept = 0;
    NG_EACH (const ng_in_flight, flight, sender->flights) {
        if (!has_arrived(ack, flight->range)) {
            sender->flights.items[kept++] = *flight;
            continue;
        }
        sender->piggybacked -= flight->is_piggybacked;
        if (now - flight->sent_at >= trip->least) // or else it was an earlier copy that arrived
            newest = flight->sent_at > newest ? flight->sent_at : newest;
        if (!flight->is_piggybacked)
            adjust_window(sender, trip, now - flight->sent_at);
    }
    sender->waiting_since = kept < sender->flights.count ? now : sender->waiting_since;
    sender->flights.count = kept;
    if (newest == INT64_MIN)
        return;
    sender->latest_trip = now - newest;
    mark_overtaken(sender, ack, newest - REORDERING - 3 * trip->spread);
}

static ng_in_flight *find_overdue(const ng_reliable_sender *sender, uint64_t end, const ng_round_trip *trip,
                                  ng_time now)
{
    // The smoothed round trip lags behind a queue that is building up.
    const ng_time usual = ng_round_trip_timeout(trip);
    const ng_time latest = sender->latest_trip < 2 * usual ? sender->latest_trip : 2 * usual;
    const ng_time timeout = (latest > usual ? latest : usual) + ACK_DELAY;
    NG_EACH (ng_in_flight, flight, sender->flights)
        if (flight->range.start < end && (flight->is_overtaken || now - flight->sent_at >= timeout))
            return flight;
    return NULL;
}

static void add_flight(ng_reliable_sender *sender, ng_in_flight flight)
{
    sender->waiting_since = sender->flights.count == 0 ? flight.sent_at : sender->waiting_since;
    sender->piggybacked += flight.is_piggybacked;
    sender->unsent = flight.range.end;
    NG_PUSH(sender->flights, flight);
}

static bool take_sending_turn(ng_reliable_sender *sender, ng_time now)
{
    const bool is_stalled = sender->flights.count > 0 && now - sender->waiting_since > STALL;
    return is_stalled ? ng_bucket_take(&sender->stalled_pace, STALLED_PACE, now)
                      : ng_bucket_take(&sender->pace, PACE, now);
}

bool ng_reliable_next(ng_reliable_sender *sender, uint64_t end, const ng_round_trip *trip, ng_time now,
                      ng_byte_range *range)
{
    ng_in_flight *overdue = find_overdue(sender, end, trip, now);
    const bool has_new = sender->unsent < end &&
                         sender->flights.count - sender->piggybacked < LEAST_WINDOW + sender->extra_window;
    if ((overdue == NULL && !has_new) || !take_sending_turn(sender, now))
        return false;
    if (overdue != NULL) {
        overdue->sent_at = now;
        overdue->is_overtaken = false;
        if (overdue->range.start < sender->acknowledged) // the owner may have let go of those bytes
            overdue->range.start = sender->acknowledged;
        *range = overdue->range;
        return true;
    }
    const uint64_t start = sender->unsent;
    *range = (ng_byte_range){start, end - start > NG_SEGMENT_SIZE ? start + NG_SEGMENT_SIZE : end};
    add_flight(sender, (ng_in_flight){*range, .sent_at = now});
    return true;
}

void ng_reliable_note_piggyback(ng_reliable_sender *sender, ng_byte_range range, ng_time now)
{
    if (range.start <= sender->unsent && sender->unsent < range.end && sender->piggybacked < MOST_PIGGYBACKED)
        add_flight(sender, (ng_in_flight){{sender->unsent, range.end}, now, .is_piggybacked = true});
}

void ng_reliable_receiver_free(ng_reliable_receiver *receiver)
{
    ng_free(receiver->buffer.items);
    ng_free(receiver->ranges.items);
}

static void add_range(ng_reliable_receiver *receiver, ng_byte_range added)
{
    NG_RESERVE(receiver->ranges, receiver->ranges.count + 1);
    ng_byte_range *ranges = receiver->ranges.items;
    size_t first = 0;
    while (first < receiver->ranges.count && ranges[first].end < added.start)
        first++;
    size_t after = first;
    for (; after < receiver->ranges.count && ranges[after].start <= added.end; after++) {
        added.start = ranges[after].start < added.start ? ranges[after].start : added.start;
        added.end = ranges[after].end > added.end ? ranges[after].end : added.end;
    }
    memmove(&ranges[first + 1], &ranges[after], (receiver->ranges.count - after) * sizeof(*ranges));
    ranges[first] = added;
    receiver->ranges.count += 1 - (after - first);
    if (ranges[0].start == receiver->whole) {
        receiver->whole = ranges[0].end;
        NG_DROP_FRONT(receiver->ranges, 1);
    }
}

bool ng_reliable_receive(ng_reliable_receiver *receiver, ng_segment segment)
{
    const uint64_t start = segment.offset > receiver->whole ? segment.offset : receiver->whole;
    const uint64_t end = segment.offset + segment.size;
    if (end <= start || (receiver->ranges.count >= MOST_RANGES && start > receiver->whole))
        return true;
    if (end - receiver->consumed > FARTHEST_AHEAD)
        return false;
    const size_t needed = (size_t)(end - receiver->consumed);
    NG_RESERVE(receiver->buffer, needed);
    if (needed > receiver->buffer.count)
        receiver->buffer.count = needed;
    memcpy(receiver->buffer.items + (start - receiver->consumed), segment.bytes + (start - segment.offset),
           (size_t)(end - start));
    add_range(receiver, (ng_byte_range){start, end});
    return true;
}

ng_reliable_ack ng_reliable_describe(const ng_reliable_receiver *receiver)
{
    ng_reliable_ack ack = {.whole = receiver->whole};
    for (; ack.range_count < receiver->ranges.count && ack.range_count < NG_MAX_ACK_RANGES; ack.range_count++)
        ack.ranges[ack.range_count] = receiver->ranges.items[ack.range_count];
    return ack;
}

void ng_reliable_consume(ng_reliable_receiver *receiver, size_t size)
{
    if (receiver->consumed + size > receiver->whole)
        add_range(receiver, (ng_byte_range){receiver->whole, receiver->consumed + size});
    NG_DROP_FRONT(receiver->buffer, size < receiver->buffer.count ? size : receiver->buffer.count);
    receiver->consumed += size;
}
