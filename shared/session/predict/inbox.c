#include "shared/session/predict/inbox.h"

#include "shared/base/hash.h"

#define MOST_SERVER_BULK_UNREAD ((size_t)16 << 20)

void ng_inbox_free(ng_inbox *inbox)
{
    ng_bulk_channel_free(&inbox->bulk);
    ng_bulk_channel_free(&inbox->arguments);
    ng_reliable_receiver_free(&inbox->reliable);
    for (size_t i = 0; i < NG_INBOX_SNAPSHOTS; i++)
        ng_free(inbox->waiting[i].bytes.items);
    ng_own_states_free(&inbox->own_states);
    ng_events_free(&inbox->events);
}

static void keep_snapshot(ng_inbox *inbox, const ng_snapshot *snapshot, const uint8_t *bytes, size_t size)
{
    if (inbox->has_applied && !ng_counter_after(snapshot->number, inbox->applied))
        return;
    // When full, the newest is replaced, since the older ones will be complete first.
    inbox->waiting_count += inbox->waiting_count < NG_INBOX_SNAPSHOTS;
    ng_waiting_snapshot *slot = &inbox->waiting[inbox->waiting_count - 1];
    slot->number = snapshot->number;
    slot->stream_end = ng_snapshot_stream_end(snapshot);
    slot->bytes.count = 0;
    ng_bytes_append(&slot->bytes, bytes, size);
    if (inbox->join_size == 0)
        inbox->join_size = slot->stream_end;
}

bool ng_inbox_take(ng_inbox *inbox, const uint8_t *bytes, size_t size, ng_time now)
{
    ng_message message;
    if (!ng_message_read(&message, bytes, size, NULL))
        return false;
    inbox->has_heard = true;
    ng_flow_count(&inbox->trip.estimator, size);
    if (message.type == NG_MESSAGE_BULK)
        return ng_bulk_channel_hear(&inbox->bulk, &message.bulk, &inbox->trip, MOST_SERVER_BULK_UNREAD, now);
    if (message.type == NG_MESSAGE_ARGUMENTS)
        return message.bulk.segment.size == 0 &&
               ng_bulk_channel_hear(&inbox->arguments, &message.bulk, &inbox->trip, 0, now);
    if (message.type == NG_MESSAGE_SEGMENT) {
        inbox->needs_answer = true;
        return ng_reliable_receive(&inbox->reliable, message.segment);
    }
    if (message.type != NG_MESSAGE_SNAPSHOT || !ng_reliable_receive(&inbox->reliable, message.snapshot.tail))
        return false;
    inbox->needs_answer = inbox->needs_answer || message.snapshot.tail.size > 0 || !inbox->has_applied;
    inbox->has_revived =
        inbox->has_revived || (inbox->trip.heard && now - inbox->trip.heard_at > NG_LINK_DEAD_AFTER);
    ng_round_trip_hear(&inbox->trip, message.snapshot.timestamps, now);
    inbox->overload = message.snapshot.overload;
    ng_arrivals_hear(&inbox->snapshots, message.snapshot.number);
    keep_snapshot(inbox, &message.snapshot, bytes, size);
    return true;
}

/// As if it had arrived, so that the next acknowledgement makes the server skip it.
static void fill_from_cache(ng_inbox *inbox, const ng_welcome *welcome, const ng_level_source *levels)
{
    const uint8_t *bytes = levels->find_cached != NULL ? levels->find_cached(levels->context, welcome) : NULL;
    inbox->has_tried_cache = true;
    if (bytes != NULL)
        ng_reliable_receive(&inbox->reliable, (ng_segment){NG_WELCOME_SIZE, welcome->level_size, bytes});
}

ng_joined_level ng_joined_level_decode(const ng_level_source *levels, ng_pack bytes, ng_welcome welcome)
{
    return (ng_joined_level){levels->decode(levels->context, bytes.bytes, bytes.size),
                             ng_hash_bytes(0, bytes.bytes, bytes.size), welcome};
}

ng_joined_level ng_inbox_take_level(ng_inbox *inbox, const ng_level_source *levels)
{
    if (inbox->reliable.whole < NG_WELCOME_SIZE)
        return (ng_joined_level){0};
    const ng_welcome welcome = ng_welcome_read(inbox->reliable.buffer.items);
    const size_t size = NG_WELCOME_SIZE + (size_t)welcome.level_size;
    if (!inbox->has_tried_cache)
        fill_from_cache(inbox, &welcome, levels);
    if (inbox->reliable.whole < size)
        return (ng_joined_level){0};
    const ng_pack bytes = {.bytes = inbox->reliable.buffer.items + NG_WELCOME_SIZE,
                           .size = welcome.level_size};
    const ng_joined_level joined = ng_joined_level_decode(levels, bytes, welcome);
    inbox->corrupt = joined.level == NULL;
    ng_reliable_consume(&inbox->reliable, size);
    return joined;
}

uint32_t ng_inbox_skip_world(ng_inbox *inbox)
{
    if (inbox->reliable.whole < NG_WELCOME_SIZE || inbox->join_size == 0)
        return 0;
    const uint32_t player = ng_welcome_read(inbox->reliable.buffer.items).player;
    ng_reliable_consume(&inbox->reliable, (size_t)inbox->join_size);
    inbox->corrupt = player == 0;
    return player;
}

static const ng_waiting_snapshot *newest_complete(const ng_inbox *inbox)
{
    const ng_waiting_snapshot *best = NULL;
    for (const ng_waiting_snapshot *next = inbox->waiting; next < inbox->waiting + inbox->waiting_count;
         next++)
        if (next->stream_end <= inbox->reliable.whole && next->stream_end >= inbox->reliable.consumed &&
            (best == NULL || ng_counter_after(next->number, best->number)))
            best = next;
    return best;
}

static void read_events(ng_inbox *inbox, uint64_t stream_end)
{
    const size_t size = (size_t)(stream_end - inbox->reliable.consumed);
    ng_events_clear(&inbox->events);
    inbox->corrupt = inbox->corrupt || !ng_events_read(&inbox->events, inbox->reliable.buffer.items, size);
    ng_reliable_consume(&inbox->reliable, size);
}

static void drop_outdated(ng_inbox *inbox)
{
    size_t kept = 0;
    for (size_t i = 0; i < inbox->waiting_count; i++) {
        const ng_waiting_snapshot slot = inbox->waiting[i];
        if (ng_counter_after(slot.number, inbox->applied)) {
            inbox->waiting[i] = inbox->waiting[kept]; // swapped, so that every buffer keeps one owner
            inbox->waiting[kept++] = slot;
        }
    }
    inbox->waiting_count = kept;
}

bool ng_inbox_take_state(ng_inbox *inbox, ng_server_state *received)
{
    const ng_waiting_snapshot *best = newest_complete(inbox);
    if (best == NULL)
        return false;
    ng_message_read(&received->message, best->bytes.items, best->bytes.count, NULL);
    read_events(inbox, best->stream_end);
    inbox->corrupt = inbox->corrupt || !ng_own_states_add(&inbox->own_states, &received->message.snapshot);
    received->events = &inbox->events;
    inbox->has_applied = true;
    inbox->applied = best->number;
    drop_outdated(inbox);
    return !inbox->corrupt;
}

double ng_inbox_progress(const ng_inbox *inbox)
{
    uint64_t received = inbox->reliable.whole;
    NG_EACH (const ng_byte_range, range, inbox->reliable.ranges)
        received += range->end - range->start;
    return inbox->join_size > 0 ? ng_min((double)received / (double)inbox->join_size, 1) : 0;
}
