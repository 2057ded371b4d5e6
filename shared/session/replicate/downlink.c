#include "shared/session/replicate/downlink.h"

#include "shared/net/protocol/large_arguments.h"

#define IDLE_DOWNLOAD_INTERVAL NG_SECOND

/// Until it has the world, a client needs the link for that.
#define JOINING_DOWNLOAD_INTERVAL (NG_SECOND / 10)

/// A silent client is sent few snapshots, but enough to notice quickly that the link is back.
#define SILENT_INTERVAL (NG_SECOND / 4)

#define PING_INTERVAL NG_SECOND
#define PING_SLACK_MS 8

/// For a snapshot and the segments since the last one, with their headers: 250 kbit/s. The nearest players
/// are sent even past it.
#define BYTES_PER_SNAPSHOT 1040
#define USUAL_PLAYER_UPDATE 48

/// So many snapshots in a row have the same tail, and after those only one in TAIL_PERIOD.
#define TAIL_COPIES 3
#define TAIL_PERIOD 4

#define MOST_SEGMENTS_IN_A_ROW 3
#define SMALLEST_SEGMENT 400

/// Datagrams, to all clients together: about 70 Mbit/s, for a few hundredths of the server's time.
#define BULK_RATE ((ng_rate){.per_second = 8000, .burst = 80})

/// In snapshots. Far more than an upload can be delayed by, and far fewer than make the numbers wrap.
#define LONGEST_DELAY 65536

/// Of a client's bytes on the bulk channel.
#define MOST_CLIENT_BULK_UNREAD 32768

static ng_player_state own_state(const ng_downlink *downlink)
{
    return ng_world_player_state(downlink->stream.source->world, downlink->stream.player);
}

static void show_to_others(ng_downlink *downlink, ng_player_change change, ng_time now)
{
    const ng_player_update update = {downlink->stream.player, downlink->shown_ping_ms, own_state(downlink)};
    ng_interest_encode(downlink->interest, &downlink->client_interest, &update, change, now);
}

void ng_downlink_open(ng_downlink *downlink, const ng_downlink_desc *desc, ng_timestamps hello, ng_time now)
{
    *downlink = (ng_downlink){.send = desc->send,
                              .context = desc->context,
                              .heard_at = now,
                              .opened_at = now,
                              .stream = ng_client_stream_open(desc->source, desc->welcome),
                              .next_snapshot = desc->first_snapshot,
                              .snapshot_at = now - IDLE_DOWNLOAD_INTERVAL,
                              .interest = desc->interest};
    ng_round_trip_hear(&downlink->trip, hello, now);
    ng_bulk_channel_start(&downlink->arguments, &downlink->trip, 0, now);
    ng_interest_enter(downlink->interest, &downlink->client_interest, desc->welcome.player);
    show_to_others(downlink, NG_PLAYER_CHANGED, now);
}

void ng_downlink_close(ng_downlink *downlink)
{
    ng_interest_leave(downlink->interest, &downlink->client_interest);
    ng_client_interest_free(&downlink->client_interest);
    ng_client_stream_close(&downlink->stream);
    ng_reliable_sender_free(&downlink->reliable);
    ng_bulk_channel_free(&downlink->bulk);
    ng_bulk_channel_free(&downlink->arguments);
    ng_own_states_free(&downlink->own_states);
}

void ng_downlink_note_player_change(ng_downlink *downlink, bool has_moved, ng_time now)
{
    downlink->has_changed = true;
    show_to_others(downlink, has_moved ? NG_PLAYER_MOVED : NG_PLAYER_CHANGED, now);
}

/// At once, and not a slice at each update, so that no post in the log is passed over.
static void make_stream_ready(ng_client_stream *stream)
{
    const ng_stream_source *source = stream->source;
    for (size_t unlimited = SIZE_MAX; !ng_client_stream_prepare(stream, &unlimited);)
        ng_baseline_advance(stream->baseline, source->world, ng_event_log_end(&source->log));
}

void ng_downlink_end_level(ng_downlink *downlink)
{
    make_stream_ready(&downlink->stream);
    ng_client_stream_end_level(&downlink->stream, downlink->reliable.acknowledged);
}

void ng_downlink_begin_level(ng_downlink *downlink, const ng_bytes *reload_event, ng_time now)
{
    ng_client_stream_begin_level(&downlink->stream, reload_event);
    make_stream_ready(&downlink->stream);
    downlink->has_reloaded = true;
    downlink->oldest_usable = downlink->next_snapshot;
    ng_downlink_note_player_change(downlink, false, now);
}

bool ng_downlink_is_current(const ng_downlink *downlink, const ng_upload *upload)
{
    return !downlink->has_reloaded ||
           (upload->has_snapshot && !ng_counter_after(downlink->oldest_usable, upload->snapshot));
}

static bool is_silent(const ng_downlink *downlink, ng_time now)
{
    return now - downlink->heard_at > NG_CLIENT_SILENCE;
}

static void note_heard(ng_downlink *downlink, ng_time now)
{
    // A snapshot tells a client that was cut off that the link is back, and it then sends all that was lost.
    downlink->has_changed = downlink->has_changed || is_silent(downlink, now);
    downlink->heard_at = now;
}

static bool acknowledge_snapshot(ng_downlink *downlink, uint32_t number)
{
    if (!ng_counter_after(downlink->next_snapshot, number))
        return false;
    if (!downlink->has_applied || ng_counter_after(number, downlink->applied)) {
        downlink->applied = number;
        ng_client_interest_acknowledge(&downlink->client_interest, number);
    }
    if (ng_counter_after(number - LONGEST_DELAY, downlink->oldest_usable))
        downlink->oldest_usable = number - LONGEST_DELAY;
    downlink->has_applied = true;
    return true;
}

/// The join has shown what the link can carry.
static void start_bulk(ng_downlink *downlink, ng_time now)
{
    const double bytes = ng_min((double)downlink->segment_bytes, (double)downlink->reliable.acknowledged);
    ng_bulk_channel_start(&downlink->bulk, &downlink->trip,
                          bytes / ng_time_to_seconds(now - downlink->opened_at + NG_MILLISECOND), now);
}

/// The others are told of a new ping only if it has changed enough to be worth the bytes.
static void update_shown_ping(ng_downlink *downlink, ng_time now)
{
    const int64_t ping = downlink->trip.smooth / NG_MILLISECOND;
    const bool is_first = downlink->shown_ping_ms == 0 && ping > 0;
    if (is_first || (now - downlink->ping_shown_at >= PING_INTERVAL &&
                     llabs(ping - downlink->shown_ping_ms) > PING_SLACK_MS + ping / 10)) {
        downlink->shown_ping_ms = (uint32_t)ping;
        downlink->ping_shown_at = now;
        show_to_others(downlink, is_first ? NG_PLAYER_CHANGED : NG_PLAYER_NEW_PING, now);
    }
}

bool ng_downlink_acknowledge(ng_downlink *downlink, const ng_upload *upload, ng_time now)
{
    if (!downlink->stream.is_ready || upload->reliable.whole > ng_client_stream_end(&downlink->stream))
        return false;
    ng_reliable_acknowledge(&downlink->reliable, &upload->reliable, &downlink->trip, now);
    ng_client_stream_release(&downlink->stream, downlink->reliable.acknowledged);
    if (upload->has_snapshot && !acknowledge_snapshot(downlink, upload->snapshot))
        return false;
    note_heard(downlink, now);
    downlink->has_uploaded = true;
    ng_round_trip_hear(&downlink->trip, upload->timestamps, now);
    update_shown_ping(downlink, now);
    if (downlink->has_applied && !downlink->bulk.is_started)
        start_bulk(downlink, now);
    return true;
}

/// Returns the message's size.
static size_t download_message(ng_downlink *downlink, ng_message *message, ng_time now)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    downlink->send(downlink->context, &datagram);
    ng_flow_spend(&downlink->trip.pacer, datagram.size, now);
    return datagram.size;
}

static ng_time usual_interval(ng_tick tick)
{
    return NG_SEND_INTERVAL * tick.slowdown;
}

static bool has_interval_passed(const ng_downlink *downlink, ng_tick tick)
{
    const ng_time waited = tick.now - downlink->snapshot_at;
    return waited >= usual_interval(tick) && (downlink->has_applied || waited >= JOINING_DOWNLOAD_INTERVAL) &&
           (!is_silent(downlink, tick.now) || waited >= SILENT_INTERVAL);
}

/// The tail is the unacknowledged end of the stream, which snapshots repeat.
static ng_byte_range tail_range(const ng_downlink *downlink)
{
    const uint64_t end = ng_client_stream_end(&downlink->stream);
    const uint64_t acknowledged = downlink->reliable.acknowledged;
    return (ng_byte_range){end - acknowledged > NG_RELIABLE_TAIL ? end - NG_RELIABLE_TAIL : acknowledged,
                           end};
}

/// On a slow link a whole segment would be a queue by itself. Less than a segment waits for the next
/// snapshot, so that a busy log does not go out in many small datagrams.
static uint64_t next_segment_end(const ng_downlink *downlink, ng_tick tick)
{
    const uint32_t limit = downlink->trip.pacer.limit;
    const uint64_t slow_size = limit / 8 > SMALLEST_SEGMENT ? limit / 8 : SMALLEST_SEGMENT;
    const uint64_t size = limit != 0 && slow_size < NG_SEGMENT_SIZE ? slow_size : NG_SEGMENT_SIZE;
    const uint64_t unsent = downlink->reliable.unsent;
    // Until it has the world a client gets few snapshots, so the tail is not left to those.
    const ng_byte_range tail = tail_range(downlink);
    const uint64_t end = downlink->has_applied ? tail.start : tail.end;
    if (unsent + size <= end)
        return unsent + size;
    return unsent < end && downlink->has_applied && !has_interval_passed(downlink, tick) ? unsent : end;
}

static bool may_send_segments(const ng_downlink *downlink, ng_tick tick)
{
    // Both sides must first have timed the link with nothing queued on it, so until the client has answered,
    // one segment follows the first snapshot and no more.
    if (!downlink->has_uploaded && (downlink->snapshot_stream_end == 0 || downlink->reliable.unsent > 0))
        return false;
    // A client that has gone away would be sent its whole window every round trip.
    if (is_silent(downlink, tick.now))
        return false;
    // On a slow link segments go first, since a snapshot is no use without them; but not for ever.
    return downlink->trip.pacer.limit == 0 || downlink->segments_in_a_row < MOST_SEGMENTS_IN_A_ROW ||
           !has_interval_passed(downlink, tick);
}

static NG_LARGE_FRAME void send_segments(ng_downlink *downlink, ng_tick tick)
{
    ng_byte_range range;
    while (ng_flow_may_send(&downlink->trip.pacer, tick.now) &&
           ng_reliable_next(&downlink->reliable, next_segment_end(downlink, tick), &downlink->trip, tick.now,
                            &range)) {
        uint8_t bytes[NG_SEGMENT_SIZE];
        ng_message message;
        message.type = NG_MESSAGE_SEGMENT;
        message.segment = ng_client_stream_read(&downlink->stream, range, bytes);
        downlink->spent_bytes += NG_DATAGRAM_OVERHEAD + download_message(downlink, &message, tick.now);
        downlink->segments_in_a_row++;
        downlink->segment_bytes += message.segment.size;
        if (!downlink->has_uploaded)
            break;
    }
}

/// Where snapshots are few, each has it.
static bool skips_tail(const ng_downlink *downlink, ng_byte_range tail, ng_time now)
{
    return downlink->has_applied && downlink->trip.pacer.limit == 0 && !is_silent(downlink, now) &&
           tail.end == downlink->snapshot_stream_end && downlink->snapshots_at_end >= TAIL_COPIES &&
           (downlink->snapshots_at_end - TAIL_COPIES + 1) % TAIL_PERIOD != 0;
}

static ng_segment read_tail(const ng_downlink *downlink, ng_time now, uint8_t buffer[NG_RELIABLE_TAIL])
{
    ng_byte_range tail = tail_range(downlink);
    // It is of no use until what comes before it is on its way.
    if (downlink->reliable.unsent + NG_SEGMENT_SIZE < tail.start || skips_tail(downlink, tail, now))
        tail.start = tail.end;
    return ng_client_stream_read(&downlink->stream, tail, buffer);
}

/// On a slow link small snapshots, more often, confirm the player's own commands sooner.
static size_t room_for_others(const ng_downlink *downlink, ng_segment tail)
{
    const double left =
        (double)BYTES_PER_SNAPSHOT - NG_DATAGRAM_OVERHEAD - (double)downlink->spent_bytes - tail.size;
    const double limit = downlink->trip.pacer.limit;
    double room = ng_max(left, NG_FULL_RATE_OTHERS * USUAL_PLAYER_UPDATE);
    if (limit != 0)
        room = ng_min(room, ng_max(limit / 15, 2 * NG_LONGEST_PLAYER_UPDATE));
    return (size_t)ng_min(room, NG_MAX_MESSAGE_SIZE - NG_LONGEST_BARE_SNAPSHOT - tail.size);
}

static void send_snapshot(ng_downlink *downlink, ng_tick tick, ng_segment tail, ng_player_updates others)
{
    ng_message message;
    message.type = NG_MESSAGE_SNAPSHOT;
    message.snapshot = (ng_snapshot){.timestamps = ng_round_trip_timestamps(&downlink->trip, tick.now),
                                     .number = downlink->next_snapshot++,
                                     .world_hash = (uint32_t)downlink->stream.source->world->hash,
                                     .save_state = downlink->save_state,
                                     .overload = tick.slowdown - 1,
                                     .tail = tail,
                                     .own = own_state(downlink),
                                     .others = others};
    ng_own_states_subtract(&downlink->own_states, &message.snapshot,
                           downlink->has_applied ? &downlink->applied : NULL);
    downlink->spent_bytes = download_message(downlink, &message, tick.now) - tail.size - others.size;
    downlink->segments_in_a_row = 0;
    downlink->snapshots_at_end =
        downlink->snapshot_stream_end == tail.offset + tail.size ? downlink->snapshots_at_end + 1 : 1;
    downlink->snapshot_stream_end = tail.offset + tail.size;
    ng_reliable_note_piggyback(&downlink->reliable,
                               (ng_byte_range){tail.offset, downlink->snapshot_stream_end}, tick.now);
    if (downlink->has_changed)
        downlink->last_change = message.snapshot.number;
    downlink->has_changed = false;
}

/// Apart from the other players.
static bool is_out_of_date(const ng_downlink *downlink)
{
    return downlink->has_changed || downlink->segments_in_a_row > 0 || !downlink->has_applied ||
           ng_counter_after(downlink->last_change, downlink->applied);
}

static NG_LARGE_FRAME void send_snapshot_if_needed(ng_downlink *downlink, ng_tick tick,
                                                   ng_save_state save_state)
{
    uint8_t tail_bytes[NG_RELIABLE_TAIL];
    const ng_segment tail = read_tail(downlink, tick.now, tail_bytes);
    if (downlink->snapshot_stream_end != tail.offset + tail.size || downlink->save_state != save_state)
        downlink->has_changed = true;
    downlink->save_state = save_state;
    uint8_t other_bytes[NG_MAX_MESSAGE_SIZE];
    const ng_player_updates others =
        ng_interest_choose(downlink->interest, &downlink->client_interest, downlink->next_snapshot,
                           other_bytes, room_for_others(downlink, tail), tick.now);
    const ng_time waited = tick.now - downlink->snapshot_at;
    if (!is_out_of_date(downlink) && !downlink->client_interest.is_urgent && waited < IDLE_DOWNLOAD_INTERVAL)
        return;
    send_snapshot(downlink, tick, tail, others);
    // Keeping to the grid gives a true 30 a second, whatever the rate of updates.
    const ng_time interval = usual_interval(tick);
    downlink->snapshot_at = waited < 2 * interval ? downlink->snapshot_at + interval : tick.now;
}

static void acknowledge_arguments(ng_downlink *downlink, ng_time now)
{
    ng_message message;
    message.type = NG_MESSAGE_ARGUMENTS;
    if (ng_bulk_channel_next(&downlink->arguments, &downlink->trip, now, &message.bulk))
        download_message(downlink, &message, now);
}

void ng_downlink_send(ng_downlink *downlink, ng_tick tick, ng_save_state save_state, size_t *history_budget)
{
    if (!ng_client_stream_prepare(&downlink->stream, history_budget))
        return;
    acknowledge_arguments(downlink, tick.now);
    if (may_send_segments(downlink, tick))
        send_segments(downlink, tick);
    if (has_interval_passed(downlink, tick) && ng_flow_may_send(&downlink->trip.pacer, tick.now))
        send_snapshot_if_needed(downlink, tick, save_state);
}

bool ng_downlink_hear_bulk(ng_downlink *downlink, const ng_bulk_message *message, ng_time now)
{
    return ng_bulk_channel_hear(&downlink->bulk, message, &downlink->trip, MOST_CLIENT_BULK_UNREAD, now);
}

bool ng_downlink_hear_arguments(ng_downlink *downlink, const ng_bulk_message *message, ng_time now)
{
    // On a slow link the client's uploads wait behind these, and it must not lose its holds for that.
    note_heard(downlink, now);
    return ng_bulk_channel_hear(&downlink->arguments, message, &downlink->trip, NG_LARGEST_PACKED_ARGUMENT,
                                now);
}

void ng_downlink_consume_arguments(ng_downlink *downlink, size_t size)
{
    ng_reliable_receiver *receiver = &downlink->arguments.receiver;
    ng_reliable_consume(receiver, size);
    if (receiver->buffer.count > 0)
        return;
    ng_free(receiver->buffer.items);
    receiver->buffer = (ng_bytes){0};
}

void ng_downlink_send_bulk(ng_downlink *downlink, ng_bucket *budget, ng_time now)
{
    if (!downlink->bulk.is_started || !ng_bulk_channel_is_busy(&downlink->bulk) || is_silent(downlink, now) ||
        downlink->reliable.unsent + NG_SEGMENT_SIZE < ng_client_stream_end(&downlink->stream))
        return;
    ng_message message;
    message.type = NG_MESSAGE_BULK;
    for (ng_bucket left = *budget; ng_bucket_take(&left, BULK_RATE, now) &&
                                   ng_bulk_channel_next(&downlink->bulk, &downlink->trip, now, &message.bulk);
         *budget = left)
        download_message(downlink, &message, now);
}

bool ng_downlink_is_busy(const ng_downlink *downlink, ng_tick tick, ng_save_state save_state)
{
    // Within an interval of the last snapshot, nothing has yet looked at what has changed since.
    return !is_silent(downlink, tick.now) &&
           (is_out_of_date(downlink) || ng_bulk_channel_is_busy(&downlink->bulk) ||
            downlink->arguments.needs_ack ||
            ng_client_interest_may_lack(&downlink->client_interest, downlink->interest) ||
            downlink->save_state != save_state || tick.now - downlink->snapshot_at < usual_interval(tick));
}

uint64_t ng_downlink_lag(const ng_downlink *downlink)
{
    return ng_client_stream_lag(&downlink->stream, downlink->reliable.acknowledged);
}
