#include "server/admission/admission.h"

#include "server/roster.h"

#define MOST_REMEMBERED 4096

/// A client that has been cut off calls again while its old connection still counts.
#define SPARE_PER_ADDRESS 4

static ng_time last_failure(const ng_caller *caller)
{
    return ng_guesses_last_wrong(&caller->guesses);
}

static void forget_a_caller(ng_table *callers)
{
    size_t chosen = 0;
    for (size_t i = 1; i < callers->count; i++)
        if (last_failure(ng_table_at(callers, i)) < last_failure(ng_table_at(callers, chosen)))
            chosen = i;
    ng_table_remove(callers, callers->keys[chosen]);
}

static ng_caller *caller_at(ng_server *server, uint32_t host)
{
    if (server->callers.count >= MOST_REMEMBERED && ng_table_find(&server->callers, host) == NULL)
        forget_a_caller(&server->callers);
    return ng_table_put(&server->callers, host);
}

/// 0 for none.
static uint32_t limit_at(const ng_server *server, ng_address address)
{
    if (server->desc.max_per_address != 0)
        return server->desc.max_per_address;
    return ng_address_is_loopback(address) ? 0 : NG_DEFAULT_MAX_PER_ADDRESS;
}

static uint32_t count_at(const ng_server *server, uint32_t host, bool players_only)
{
    uint32_t count = 0;
    NG_EACH (ng_session *const, session, server->sessions)
        count += ng_peer_address((*session)->peer).host == host && (!players_only || (*session)->player != 0);
    return count;
}

bool ng_admission_is_banned(const ng_server *server, uint32_t host, const ng_key *token)
{
    NG_EACH (const ng_ban, ban, server->bans)
        if (ban->host == host || (ng_key_is_set(token) && ng_roster_is_same_user(&ban->token, token)))
            return true;
    return false;
}

ng_rejection ng_admission_check_call(ng_server *server, const ng_peer *peer, uint32_t version)
{
    const uint32_t host = ng_peer_address(peer).host;
    const uint32_t limit = limit_at(server, ng_peer_address(peer));
    if (version != NG_PROTOCOL_VERSION)
        return (ng_rejection){"another protocol version", NG_DISCONNECT_VERSION, NG_PROTOCOL_VERSION};
    if (server->closing)
        return (ng_rejection){"shutting down", NG_DISCONNECT_SHUTDOWN, 0};
    if (ng_admission_is_banned(server, host, &(ng_key){{0}}))
        return (ng_rejection){"banned", NG_DISCONNECT_BANNED, 0};
    if (limit != 0 && count_at(server, host, false) >= limit + SPARE_PER_ADDRESS)
        return (ng_rejection){"too many connections from there", NG_DISCONNECT_CROWDED, limit};
    // A join costs as much as the world is large, so nobody may come and go without a pause.
    const ng_rate calls = {.per_second = 1, .burst = 2 * (int64_t)limit + 16};
    if (limit != 0 && !ng_bucket_take(&caller_at(server, host)->calls, calls, server->now))
        return (ng_rejection){"calling too often", NG_DISCONNECT_HASTY, 1};
    return (ng_rejection){0};
}

static ng_rejection lock_out(ng_time wait)
{
    return (ng_rejection){"too many wrong passwords", NG_DISCONNECT_LOCKED_OUT,
                          (uint32_t)((wait + NG_SECOND - 1) / NG_SECOND)};
}

static ng_guesses *guesses_of(ng_server *server, const ng_session *session)
{
    return &caller_at(server, ng_peer_address(session->peer).host)->guesses;
}

ng_rejection ng_admission_check_offer(ng_server *server, ng_session *session, const ng_offer *offer)
{
    const ng_time wait = ng_guesses_start(guesses_of(server, session), offer->client, server->now);
    if (wait > 0)
        return lock_out(wait);
    const ng_role_keys passwords = {{server->desc.password, server->desc.viewer_password}};
    session->login.client = offer->client;
    if (!ng_password_reply(&session->login.exchange, &session->secure_channel.channel, &passwords,
                           &offer->share))
        return (ng_rejection){"a malformed password exchange", NG_DISCONNECT_PASSWORD, 1};
    return (ng_rejection){0};
}

/// While it is locked out, an address does not learn whether its guess was right.
ng_rejection ng_admission_check_proofs(ng_server *server, ng_session *session, const ng_join_request *join,
                                       ng_role *role)
{
    ng_login *login = &session->login;
    const bool is_right = ng_password_is_proven(&login->exchange, &join->proofs, role);
    const ng_time wait = ng_guesses_finish(guesses_of(server, session), login->client, is_right, server->now);
    if (wait > 0)
        return lock_out(wait);
    if (!is_right)
        return (ng_rejection){"a wrong password", NG_DISCONNECT_PASSWORD, 1};
    login->confirmation = login->exchange.confirmations.of[*role];
    return (ng_rejection){0};
}

void ng_admission_note_end(ng_server *server, const ng_session *session)
{
    if (ng_key_is_set(&session->login.exchange.offer))
        ng_guesses_drop(guesses_of(server, session), session->login.client, server->now);
}

static ng_rejection check_password(ng_server *server, ng_session *session, const ng_join_request *join,
                                   ng_role *role)
{
    if (!ng_key_is_set(&server->desc.password))
        return (ng_rejection){0};
    if (join->has_proofs)
        return ng_admission_check_proofs(server, session, join, role);
    *role = NG_ROLE_VIEWER;
    return server->desc.is_open_to_viewers ? (ng_rejection){0}
                                           : (ng_rejection){"no password", NG_DISCONNECT_PASSWORD, 0};
}

ng_rejection ng_admission_check_hello(ng_server *server, ng_session *session, const ng_join_request *join,
                                      bool *is_viewer)
{
    const uint32_t host = ng_peer_address(session->peer).host;
    const uint32_t limit = limit_at(server, ng_peer_address(session->peer));
    ng_role role = NG_ROLE_EDITOR;
    const ng_rejection rejection = check_password(server, session, join, &role);
    *is_viewer = role == NG_ROLE_VIEWER || join->only_views;
    if (rejection.why != NULL)
        return rejection;
    if (ng_admission_is_banned(server, host, &session->token))
        return (ng_rejection){"banned", NG_DISCONNECT_BANNED, 0};
    if (server->world->players.count >= server->desc.max_players)
        return (ng_rejection){"the server is full", NG_DISCONNECT_FULL, server->desc.max_players};
    if (limit != 0 && count_at(server, host, true) >= limit)
        return (ng_rejection){"too many players from there", NG_DISCONNECT_CROWDED, limit};
    return (ng_rejection){0};
}
