#include "server/snapshots.h"

#include "server/client_streams.h"
#include "server/saving.h"

#define IDLE_INTERVAL NG_SECOND

/// Until it has the world, a client needs the link for that.
#define JOINING_INTERVAL (NG_SECOND / 10)

/// A client that is not answering is sent few, but enough to notice quickly when it is back.
#define SILENCE (2 * NG_SECOND)
#define SILENT_INTERVAL (NG_SECOND / 4)

#define PING_INTERVAL NG_SECOND
#define PING_SLACK_MS 8

/// For a snapshot and the segments since the last one, with their headers: 250 kbit/s. The nearest players
/// are sent even past it.
#define BUDGET 1040
#define USUAL_PLAYER_UPDATE 48

bool ng_snapshots_acknowledge(ng_session *session, uint32_t number)
{
    if (!ng_counter_after(session->next_snapshot, number))
        return false;
    if (!session->has_applied || ng_counter_after(number, session->applied)) {
        session->applied = number;
        ng_client_interest_acknowledge(&session->client_interest, number);
    }
    session->has_applied = true;
    return true;
}

void ng_snapshots_note_player_state(ng_server *server, const ng_session *session, bool has_moved)
{
    const ng_player_update player_update = {session->player, session->shown_ping_ms,
                                            ng_world_player_state(server->world, session->player)};
    ng_interest_encode(&server->interest, &session->client_interest, &player_update, has_moved, server->now);
}

void ng_snapshots_note_ping(ng_server *server, ng_session *session)
{
    const int64_t ping = session->trip.smooth / NG_MILLISECOND;
    const bool is_first = session->shown_ping_ms == 0 && ping > 0;
    if (is_first || (server->now - session->ping_shown_at >= PING_INTERVAL &&
                     llabs(ping - session->shown_ping_ms) > PING_SLACK_MS + ping / 10)) {
        session->shown_ping_ms = (uint32_t)ping;
        session->ping_shown_at = server->now;
        ng_snapshots_note_player_state(server, session, false);
    }
}

static ng_time usual_interval(const ng_server *server)
{
    return NG_SEND_INTERVAL * (server->overload.overload + 1);
}

/// On a slow link small snapshots, more often, confirm the player's own commands sooner.
static size_t room_for_others(const ng_session *session, ng_segment tail)
{
    const double left = (double)BUDGET - NG_DATAGRAM_OVERHEAD - (double)session->other_bytes - tail.size;
    const double limit = session->trip.valve.limit;
    double room = ng_max(left, NG_FULL_RATE_OTHERS * USUAL_PLAYER_UPDATE);
    if (limit != 0)
        room = ng_min(room, ng_max(limit / 15, 2 * NG_LONGEST_PLAYER_UPDATE));
    return (size_t)ng_min(room, NG_MAX_MESSAGE_SIZE - NG_LONGEST_BARE_SNAPSHOT - tail.size);
}

static void send_snapshot(ng_server *server, ng_session *session, ng_segment tail, ng_player_updates others)
{
    ng_message message;
    message.type = NG_MESSAGE_SNAPSHOT;
    message.snapshot = (ng_snapshot){.stamps = ng_round_trip_stamp(&session->trip, server->now),
                                     .number = session->next_snapshot++,
                                     .world_hash = (uint32_t)server->world->hash,
                                     .save_state = session->told_save_state,
                                     .overload = server->overload.overload,
                                     .tail = tail,
                                     .own = ng_world_player_state(server->world, session->player),
                                     .others = others};
    session->other_bytes = ng_session_send(server, session, &message) - tail.size - others.size;
    session->segments_in_a_row = 0;
    session->snapshot_stream_end = tail.offset + tail.size;
    ng_reliable_note_rider(&session->reliable, (ng_byte_range){tail.offset, session->snapshot_stream_end},
                           server->now);
    if (session->has_news)
        session->news_in = message.snapshot.number;
    session->has_news = false;
}

static bool lacks_news(const ng_session *session)
{
    return session->has_news || session->segments_in_a_row > 0 || !session->has_applied ||
           ng_counter_after(session->news_in, session->applied);
}

bool ng_snapshots_are_owed(const ng_server *server, const ng_session *session)
{
    // Within an interval of the last snapshot, nothing has yet looked at what has changed since.
    return server->now - session->heard_at <= SILENCE &&
           (lacks_news(session) ||
            ng_client_interest_may_lack(&session->client_interest, &server->interest) ||
            session->told_save_state != ng_saving_state(server, session) ||
            server->now - session->snapshot_at < usual_interval(server));
}

bool ng_snapshots_may_go(const ng_server *server, const ng_session *session)
{
    const ng_time waited = server->now - session->snapshot_at;
    return waited >= usual_interval(server) && (session->has_applied || waited >= JOINING_INTERVAL) &&
           (server->now - session->heard_at <= SILENCE || waited >= SILENT_INTERVAL);
}

void ng_snapshots_send(ng_server *server, ng_session *session)
{
    const ng_time waited = server->now - session->snapshot_at;
    if (!ng_snapshots_may_go(server, session) || !ng_flow_may_send(&session->trip.valve, server->now))
        return;
    uint8_t tail_bytes[NG_RELIABLE_TAIL];
    const ng_segment tail = ng_client_streams_tail(server, session, tail_bytes);
    const ng_save_state save_state = ng_saving_state(server, session);
    if (session->snapshot_stream_end != tail.offset + tail.size || session->told_save_state != save_state)
        session->has_news = true;
    session->told_save_state = save_state;
    uint8_t other_bytes[NG_MAX_MESSAGE_SIZE];
    const ng_player_updates others =
        ng_interest_choose(&server->interest, &session->client_interest, session->next_snapshot, other_bytes,
                           room_for_others(session, tail), server->now);
    if (!lacks_news(session) && others.size == 0 && waited < IDLE_INTERVAL)
        return;
    send_snapshot(server, session, tail, others);
    // Keeping to the grid gives a true 30 a second, whatever the rate of updates.
    const ng_time interval = usual_interval(server);
    session->snapshot_at = waited < 2 * interval ? session->snapshot_at + interval : server->now;
}
