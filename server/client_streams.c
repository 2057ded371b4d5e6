#include "server/client_streams.h"

#include "server/snapshots.h"

#include <string.h>

/// Otherwise a client that has gone away would be sent its whole window every round trip.
#define PAUSE_AFTER_SILENCE (2 * NG_SECOND)
#define MOST_SEGMENTS_IN_A_ROW 3
#define SMALLEST_SEGMENT 400
#define LARGEST_IDLE_LOG (256 << 10)

void ng_client_streams_start(ng_server *server, ng_session *session)
{
    ng_welcome welcome = {session->player, (uint32_t)server->level_bytes.count, .run = server->stats.run};
    memcpy(welcome.level_digest, server->level_digest.bytes, NG_DIGEST_SIZE);
    ng_welcome_write(welcome, session->welcome);
    session->baseline = ng_baseline_share(&server->baseline, server->world, ng_log_end(&server->log));
}

bool ng_client_streams_prepare(const ng_server *server, ng_session *session, size_t *history_budget)
{
    if (session->has_stream || session->baseline == NULL || !session->baseline->is_whole)
        return session->has_stream;
    session->baseline_size = session->baseline->bytes.count;
    session->log_start = session->baseline->log_start;
    session->has_stream =
        ng_history_download_advance(&session->history, server->world, session->player, &server->log.bytes,
                                    ng_log_end(&server->log), history_budget);
    session->history_size = session->history.bytes.count;
    return session->has_stream;
}

/// Where in the reliable stream the log begins.
static uint64_t log_offset(const ng_server *server, const ng_session *session)
{
    return NG_WELCOME_SIZE + server->level_bytes.count + session->baseline_size;
}

static uint64_t history_offset(const ng_server *server, const ng_session *session)
{
    return log_offset(server, session) + session->history.log_start - session->log_start;
}

/// Where the log goes on after the history.
static uint64_t history_end(const ng_server *server, const ng_session *session)
{
    return history_offset(server, session) + session->history_size;
}

static uint64_t stream_end(const ng_server *server, const ng_session *session)
{
    return history_end(server, session) + ng_log_end(&server->log) - session->history.log_end;
}

/// Copies whatever `range` covers of a part that starts at `offset` in the reliable stream.
static void copy_part(uint8_t *out, ng_byte_range range, uint64_t offset, const uint8_t *part, size_t size)
{
    const uint64_t start = range.start > offset ? range.start : offset;
    const uint64_t end = range.end < offset + size ? range.end : offset + size;
    if (start < end)
        memcpy(out + (start - range.start), part + (start - offset), (size_t)(end - start));
}

/// The same for a stretch of the log, as far as that is still kept.
static void copy_log(uint8_t *out, ng_byte_range range, uint64_t offset, const ng_log *log,
                     ng_byte_range stretch)
{
    const uint64_t first = log->start > stretch.start ? log->start : stretch.start;
    if (first < stretch.end)
        copy_part(out, range, offset + first - stretch.start, log->bytes.items + (first - log->start),
                  (size_t)(stretch.end - first));
}

static ng_segment read_reliable_stream(const ng_server *server, const ng_session *session,
                                       ng_byte_range range, uint8_t *out)
{
    const ng_bytes *level = &server->level_bytes;
    const ng_log *log = &server->log;
    const ng_history_download *history = &session->history;
    copy_part(out, range, 0, session->welcome, NG_WELCOME_SIZE);
    copy_part(out, range, NG_WELCOME_SIZE, level->items, level->count);
    if (session->baseline != NULL)
        copy_part(out, range, NG_WELCOME_SIZE + level->count, session->baseline->bytes.items,
                  session->baseline_size);
    copy_log(out, range, log_offset(server, session), log,
             (ng_byte_range){session->log_start, history->log_start});
    copy_part(out, range, history_offset(server, session), history->bytes.items, history->bytes.count);
    copy_log(out, range, history_end(server, session), log,
             (ng_byte_range){history->log_end, ng_log_end(log)});
    return (ng_segment){range.start, (uint32_t)(range.end - range.start), out};
}

bool ng_client_streams_acknowledge(ng_server *server, ng_session *session, const ng_reliable_ack *ack)
{
    if (ack->whole > stream_end(server, session))
        return false;
    ng_reliable_acknowledge(&session->reliable, ack, &session->trip, server->now);
    if (session->reliable.acknowledged >= log_offset(server, session)) {
        ng_baseline_release(&server->baseline, session->baseline);
        session->baseline = NULL;
    }
    if (session->reliable.acknowledged >= history_end(server, session)) {
        free(session->history.bytes.items);
        session->history.bytes = (ng_bytes){0};
    }
    return true;
}

static uint64_t tail_start(const ng_server *server, const ng_session *session)
{
    const uint64_t end = stream_end(server, session);
    return end - session->reliable.acknowledged > NG_RELIABLE_TAIL ? end - NG_RELIABLE_TAIL
                                                                   : session->reliable.acknowledged;
}

/// On a slow link a whole segment would be a queue by itself. A scrap waits for the next snapshot, so that a
/// busy log does not go out in crumbs.
static uint64_t next_segment_end(const ng_server *server, const ng_session *session)
{
    const uint32_t limit = session->trip.valve.limit;
    const uint64_t slow_size = limit / 8 > SMALLEST_SEGMENT ? limit / 8 : SMALLEST_SEGMENT;
    const uint64_t size = limit != 0 && slow_size < NG_SEGMENT_SIZE ? slow_size : NG_SEGMENT_SIZE;
    const uint64_t unsent = session->reliable.unsent;
    // Until it has the world a client gets few snapshots, so nothing is left to those.
    const uint64_t end = session->has_applied ? tail_start(server, session) : stream_end(server, session);
    if (unsent + size <= end)
        return unsent + size;
    return unsent < end && session->has_applied && !ng_snapshots_may_go(server, session) ? unsent : end;
}

void ng_client_streams_send(ng_server *server, ng_session *session)
{
    const ng_flow_valve *valve = &session->trip.valve;
    // Both sides must first have timed the link with nothing queued on it, so until the client has answered,
    // one segment follows the first snapshot and no more.
    if (!session->has_uploaded && (session->snapshot_stream_end == 0 || session->reliable.unsent > 0))
        return;
    // On a slow link segments go first, since a snapshot is no use without them; but not for ever.
    if (server->now - session->heard_at > PAUSE_AFTER_SILENCE ||
        (valve->limit != 0 && session->segments_in_a_row >= MOST_SEGMENTS_IN_A_ROW &&
         ng_snapshots_may_go(server, session)))
        return;
    ng_byte_range range;
    while (ng_flow_may_send(valve, server->now) &&
           ng_reliable_next(&session->reliable, next_segment_end(server, session), &session->trip,
                            server->now, &range)) {
        uint8_t bytes[NG_SEGMENT_SIZE];
        ng_message message;
        message.type = NG_MESSAGE_SEGMENT;
        message.segment = read_reliable_stream(server, session, range, bytes);
        session->other_bytes += NG_DATAGRAM_OVERHEAD + ng_session_send(server, session, &message);
        session->segments_in_a_row++;
        if (!session->has_uploaded)
            break;
    }
}

ng_segment ng_client_streams_tail(const ng_server *server, const ng_session *session,
                                  uint8_t buffer[NG_RELIABLE_TAIL])
{
    // It is of no use until what comes before it is on its way.
    const uint64_t start = tail_start(server, session);
    const uint64_t end = stream_end(server, session);
    return read_reliable_stream(
        server, session,
        (ng_byte_range){session->reliable.unsent + NG_SEGMENT_SIZE < start ? end : start, end}, buffer);
}

uint64_t ng_client_streams_lag(const ng_server *server, const ng_session *session)
{
    if (!session->history.has_begun)
        return 0;
    const uint64_t acknowledged = session->reliable.acknowledged;
    const bool is_past = acknowledged >= history_offset(server, session);
    const uint64_t offset = is_past ? history_end(server, session) : log_offset(server, session);
    const uint64_t start = is_past ? session->history.log_end : session->log_start;
    return ng_log_end(&server->log) - start - (acknowledged > offset ? acknowledged - offset : 0);
}

void ng_client_streams_trim_log(ng_server *server)
{
    uint64_t needed = 0;
    NG_EACH (ng_session *const, session, server->sessions) {
        const uint64_t lag = ng_client_streams_lag(server, *session);
        needed = lag > needed ? lag : needed;
    }
    const size_t unneeded = server->log.bytes.count - (size_t)needed;
    if (unneeded < needed) // moving the rest would cost more than it frees
        return;
    NG_DROP_FRONT(server->log.bytes, unneeded);
    server->log.start += unneeded;
    if (server->log.bytes.count == 0 && server->log.bytes.capacity > LARGEST_IDLE_LOG) {
        free(server->log.bytes.items);
        server->log.bytes = (ng_bytes){0};
    }
}
