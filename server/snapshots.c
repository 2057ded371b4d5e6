#include "server/snapshots.h"

#include "server/feeds.h"
#include "server/saving.h"

#define IDLE_INTERVAL NG_SECOND

/// Until it has the world, a client needs the link for that.
#define JOINING_INTERVAL (NG_SECOND / 10)

/// A client that is not answering is sent few, but enough to notice quickly when it is back.
#define SILENCE (2 * NG_SECOND)
#define SILENT_INTERVAL (NG_SECOND / 4)

/// A player this far away gains priority at half the rate of one alongside.
#define NEAR_DISTANCE 512.0

#define PING_INTERVAL NG_SECOND
#define PING_SLACK_MS 8

typedef struct candidate {
    const ng_session *other;
    double priority;
} candidate;

/// The most urgent first.
typedef struct shortlist {
    candidate items[NG_MAX_SNAPSHOT_OTHERS];
    size_t count;
} shortlist;

bool ng_snapshots_acknowledge(ng_session *session, uint32_t number)
{
    if (!ng_counter_after(session->next_snapshot, number))
        return false;
    if (!session->has_applied || ng_counter_after(number, session->applied))
        session->applied = number;
    session->has_applied = true;
    return true;
}

void ng_snapshots_note_ping(ng_session *session, ng_time now)
{
    const int64_t ping = session->trip.smooth / NG_MILLISECOND;
    const bool is_first = session->shown_ping_ms == 0 && ping > 0;
    if (is_first || (now - session->ping_shown_at >= PING_INTERVAL &&
                     llabs(ping - session->shown_ping_ms) > PING_SLACK_MS + ping / 10)) {
        session->shown_ping_ms = (uint32_t)ping;
        session->ping_shown_at = now;
        session->version++;
    }
}

static bool is_up_to_date(const ng_session *session, ng_acquaintance *known, const ng_session *other)
{
    const uint32_t age = known->last_snapshot - session->applied;
    if (session->has_applied && age < 64 && (known->carriers >> age & 1) != 0)
        known->delivered = true;
    return known->delivered && known->version == other->version;
}

static void consider(shortlist *list, candidate added)
{
    size_t place = list->count;
    list->count += list->count < NG_COUNT(list->items);
    for (; place > 0 && list->items[place - 1].priority < added.priority; place--)
        if (place < NG_COUNT(list->items))
            list->items[place] = list->items[place - 1];
    if (place < NG_COUNT(list->items))
        list->items[place] = added;
}

static shortlist choose_others(const ng_server *server, ng_session *session)
{
    const ng_dvec eye = ng_point_vector(ng_world_player(server->world, session->player)->status.eye);
    shortlist list = {.count = 0};
    NG_EACH (ng_session *const, other, server->sessions) {
        if (*other == session || (*other)->player == 0)
            continue;
        ng_acquaintance *known = ng_table_put(&session->acquaintances, (*other)->player);
        if (is_up_to_date(session, known, *other))
            continue;
        const ng_player *player = ng_world_player(server->world, (*other)->player);
        const double urgency = ng_is_holding(player) ? 4 : 1;
        known->priority +=
            urgency / (1 + ng_distance(eye, ng_point_vector(player->status.eye)) / NEAR_DISTANCE);
        consider(&list, (candidate){*other, known->priority});
    }
    return list;
}

static void note_sent(ng_session *session, const ng_snapshot *snapshot, const shortlist *others)
{
    for (size_t i = 0; i < snapshot->other_count && i < others->count; i++) {
        ng_acquaintance *known = ng_table_find(&session->acquaintances, snapshot->others[i].player);
        const uint32_t version = others->items[i].other->version;
        const uint32_t age = snapshot->number - known->last_snapshot;
        const uint64_t earlier = version == known->version && age < 64 ? known->carriers << age : 0;
        *known =
            (ng_acquaintance){.version = version, .last_snapshot = snapshot->number, .carriers = earlier | 1};
    }
    if (session->has_news)
        session->news_in = snapshot->number;
    session->has_news = false;
    session->next_snapshot++;
}

static void send_snapshot(const ng_server *server, ng_session *session, const shortlist *others,
                          ng_segment tail)
{
    ng_message message;
    message.type = NG_MESSAGE_SNAPSHOT;
    message.snapshot = (ng_snapshot){.stamps = ng_round_trip_stamp(&session->trip, server->now),
                                     .number = session->next_snapshot,
                                     .world_hash = (uint32_t)server->world->hash,
                                     .save_state = session->told_save_state,
                                     .tail = tail,
                                     .own = ng_world_presence(server->world, session->player),
                                     .other_count = others->count};
    for (size_t i = 0; i < others->count; i++) {
        const ng_session *other = others->items[i].other;
        message.snapshot.others[i] = (ng_sighting){other->player, other->shown_ping_ms,
                                                   ng_world_presence(server->world, other->player)};
    }
    ng_session_send(session, &message, server->now);
    session->segments_in_a_row = 0;
    note_sent(session, &message.snapshot, others);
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
           (lacks_news(session) || session->lacks_others ||
            session->told_save_state != ng_saving_state(server, session) ||
            server->now - session->snapshot_at < NG_SEND_INTERVAL);
}

bool ng_snapshots_may_go(const ng_server *server, const ng_session *session)
{
    const ng_time interval = session->has_applied ? NG_SEND_INTERVAL : JOINING_INTERVAL;
    return server->now - session->snapshot_at >=
           (server->now - session->heard_at > SILENCE ? SILENT_INTERVAL : interval);
}

void ng_snapshots_send(const ng_server *server, ng_session *session)
{
    const ng_time waited = server->now - session->snapshot_at;
    if (!ng_snapshots_may_go(server, session) || !ng_flow_may_send(&session->trip.valve, server->now))
        return;
    uint8_t tail_bytes[NG_FEED_TAIL];
    const ng_segment tail = ng_feeds_tail(server, session, tail_bytes);
    const ng_save_state save_state = ng_saving_state(server, session);
    if (session->snapshot_feed_end != tail.offset + tail.size || session->told_save_state != save_state)
        session->has_news = true;
    session->told_save_state = save_state;
    const shortlist others = choose_others(server, session);
    session->lacks_others = others.count > 0;
    if (!lacks_news(session) && others.count == 0 && waited < IDLE_INTERVAL)
        return;
    send_snapshot(server, session, &others, tail);
    session->snapshot_feed_end = tail.offset + tail.size;
    // Keeping to the grid gives a true 30 a second, whatever the rate of updates.
    session->snapshot_at =
        waited < 2 * NG_SEND_INTERVAL ? session->snapshot_at + NG_SEND_INTERVAL : server->now;
}
