#include "shared/library/client/session_client.h"

#include "shared/base/hash.h"
#include "shared/library/client/client_news.h"
#include "shared/library/session/objects.h"
#include "shared/math/problem.h"

#define GOODBYE_INTERVAL (NG_SECOND / 10)
#define MOST_GOODBYES 20

static void send_to_server(void *context, const ng_datagram *message)
{
    const ng_session_client *client = context;
    uint8_t sealed[NG_LONGEST_DATAGRAM];
    const bool is_sealed = client->game != NULL;
    const size_t size =
        is_sealed ? ng_envelope_seal((ng_envelope){client->connection, message->bytes, message->size}, sealed)
                  : message->size;
    client->desc.send(client->send_context, is_sealed ? sealed : message->bytes, size);
}

static void send_hello_to_server(void *context, const ng_hello *hello)
{
    ng_session_client *client = context;
    if (client->game == NULL) {
        client->send_hello(client->send_context, hello);
        return;
    }
    ng_datagram message;
    ng_hello_write(client->game, *hello, client->next_kind, &message);
    send_to_server(client, &message);
}

static ng_level *make_games_level(void *game, const uint8_t *bytes, size_t size)
{
    (void)bytes;
    return size == 0 ? ng_host_game_level(game) : NULL;
}

static ng_problem client_desc_problem(const ng_session_client_desc *desc)
{
    if (desc->send == NULL)
        return ng_missing("desc.send");
    if (!ng_is_zeroed(desc->reserved, sizeof(desc->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

/// A player's name is typed by a user, so it is cut and cleaned, and never refused.
static ng_client_session_desc session_desc_for_game(ng_host_game *game, const char *name)
{
    const ng_text trimmed = ng_text_trim(ng_text_of(name != NULL ? name : ""));
    return (ng_client_session_desc){.hello.name =
                                        ng_name_from(trimmed.length > 0 ? trimmed : ng_text_of("player")),
                                    .levels = {game, .decode = make_games_level}};
}

ng_result ng_session_client_create(const ng_session_client_desc *desc, double now, ng_session_client **client,
                                   ng_session_error *error)
{
    if (desc == NULL || client == NULL)
        return ng_session_report(error, ng_missing(desc == NULL ? "desc" : "client"));
    ng_host_game *game = NULL;
    ng_time time = INT64_MIN;
    ng_time timeout = 0;
    ng_result result = ng_session_report(error, client_desc_problem(desc));
    result = result == NG_OK ? ng_session_take_time(now, NULL, &time, error) : result;
    result = result == NG_OK ? ng_session_take_timeout(desc->timeout, &timeout, error) : result;
    result = result == NG_OK && desc->setup == NULL ? ng_host_game_create(desc->game, &game, error) : result;
    if (result != NG_OK)
        return result;
    ng_session_client *made = ng_alloc(1, sizeof(*made));
    *made = (ng_session_client){*desc,
                                desc->context,
                                game,
                                .now = time,
                                .timeout = timeout,
                                .heard_at = time,
                                .news = ng_client_news_make()};
    // It only has to differ from those of other clients on the same socket.
    made->connection = ng_hash((uint64_t)time, (uintptr_t)made) & ~NG_TICKET_BITS;
    if (desc->setup != NULL) {
        made->send_hello = desc->setup->send_hello;
        made->can_send = desc->setup->can_send;
    } else {
        ng_host_game_set_veto(game, desc->veto, desc->context);
    }
    ng_client_session_desc session =
        desc->setup != NULL ? desc->setup->session : session_desc_for_game(game, desc->name);
    session.uplink = (ng_uplink){made, send_hello_to_server, send_to_server, session.uplink.compress};
    made->session = ng_client_session_create(&session, time);
    *client = made;
    return NG_OK;
}

void ng_session_client_destroy(ng_session_client *client)
{
    if (client == NULL)
        return;
    ng_client_session_destroy(client->session);
    ng_host_game_destroy(client->game);
    ng_client_news_free(&client->news);
    ng_free(client->shapes.items);
    ng_free(client);
}

const char *ng_session_client_error(const ng_session_client *client)
{
    return client != NULL ? client->error.text : "client must not be NULL";
}

ng_client_session *ng_session_client_session(const ng_session_client *client)
{
    return client->session;
}

static void close_client(ng_session_client *client, const char *reason)
{
    ng_session_fail(&client->reason, NG_OK, "%s", client->goodbyes > 0 ? "you have left" : reason);
    client->state = NG_SESSION_CLOSED;
    ng_client_session_stop(client->session);
}

static bool has_ticket(const ng_session_client *client)
{
    return (client->connection & NG_TICKET_BITS) != 0;
}

static void take_kinds_of_server(ng_session_client *client, ng_envelope envelope)
{
    const uint32_t compared = client->next_kind;
    ng_session_error difference;
    if (ng_kinds_compare(client->game, envelope, &client->next_kind, &difference))
        close_client(client, difference.text);
    else if (client->next_kind != compared)
        ng_client_session_repeat_hello(client->session);
}

static bool take_envelope(ng_session_client *client, ng_envelope envelope)
{
    const uint8_t type = envelope.bytes[0];
    const bool is_of_this_client = (envelope.connection ^ client->connection) <= NG_TICKET_BITS;
    if (is_of_this_client && type == NG_GREETING_TICKET && !has_ticket(client)) {
        client->connection = envelope.connection;
        ng_client_session_repeat_hello(client->session);
    }
    if (envelope.connection != client->connection) // such as the answer to a repeated hello
        return is_of_this_client;
    if (type == NG_GREETING_GOODBYE)
        close_client(client, ng_goodbye_read(envelope).text);
    else if (type == NG_GREETING_KINDS)
        take_kinds_of_server(client, envelope);
    else if (type != NG_GREETING_TICKET &&
             !ng_client_session_take_datagram(client->session, envelope.bytes, envelope.size, client->now))
        return false;
    client->heard_at = client->now;
    client->clock.jumps = 0;
    return true;
}

static ng_result enter_client_at(ng_session_client *client, double now)
{
    const ng_result result = ng_session_client_enter(client);
    return result == NG_OK ? ng_session_take_time(now, client->game != NULL ? &client->clock : NULL,
                                                  &client->now, &client->error)
                           : result;
}

ng_result ng_session_client_receive(ng_session_client *client, const void *bytes, size_t size, double now)
{
    const ng_result result = enter_client_at(client, now);
    if (result != NG_OK)
        return result;
    if (bytes == NULL && size > 0)
        return ng_session_report(&client->error, ng_missing("bytes"));
    ng_envelope envelope;
    const bool is_valid = client->game == NULL
                              ? ng_client_session_take_datagram(client->session, bytes, size, client->now)
                              : ng_envelope_open(bytes, size, &envelope) &&
                                    (client->state == NG_SESSION_CLOSED || take_envelope(client, envelope));
    return is_valid ? NG_OK
                    : ng_session_fail(&client->error, NG_ERROR_ENCODING,
                                      "that datagram is damaged, or is not ours");
}

static bool is_saying_goodbye(const ng_session_client *client)
{
    return client->state == NG_SESSION_LEAVING &&
           ng_client_session_statistics(client->session).unconfirmed_actions == 0;
}

static NG_LARGE_FRAME void say_goodbye(ng_session_client *client)
{
    if (client->goodbyes > 0 && client->now - client->goodbye_at < GOODBYE_INTERVAL)
        return;
    client->goodbye_at = client->now;
    if (++client->goodbyes > MOST_GOODBYES || !has_ticket(client))
        close_client(client, "");
    else
        send_to_server(client, &(ng_datagram){1, {NG_GREETING_GOODBYE}});
}

static const char *why_timed_out(const ng_session_client *client)
{
    if (client->clock.jumps > 2)
        return "timed out: the updates are over a second apart; is `now` in seconds?";
    return has_ticket(client) ? "timed out: the server has gone quiet" : "timed out: no server answers";
}

static void follow_connection(ng_session_client *client)
{
    if (client->state == NG_SESSION_JOINING && ng_client_session_has_world(client->session))
        client->state = NG_SESSION_PLAYING;
    ng_client_news_note(client);
    client->has_timed_out = client->now - client->heard_at > client->timeout;
    if (client->has_timed_out)
        close_client(client, why_timed_out(client));
}

static void run_client_frame(ng_session_client *client)
{
    client->is_broken = !ng_client_session_update(client->session, client->now);
    if (client->is_broken) {
        close_client(client, "the server has sent a world that makes no sense");
        return;
    }
    ng_client_session_present(client->session);
    if (client->game != NULL)
        follow_connection(client);
    if (is_saying_goodbye(client))
        say_goodbye(client);
    else if (client->state != NG_SESSION_CLOSED &&
             (client->can_send == NULL || client->can_send(client->send_context)))
        ng_client_session_send(client->session);
}

ng_result ng_session_client_update(ng_session_client *client, double now)
{
    const ng_result result = enter_client_at(client, now);
    if (result != NG_OK || client->state == NG_SESSION_CLOSED)
        return result;
    client->is_busy = true;
    run_client_frame(client);
    client->is_busy = false;
    return NG_OK;
}

ng_result ng_session_client_leave(ng_session_client *client)
{
    const ng_result result = ng_session_client_enter(client);
    if (result != NG_OK || client->state == NG_SESSION_CLOSED)
        return result;
    client->state = NG_SESSION_LEAVING;
    client->is_busy = true;
    if (is_saying_goodbye(client))
        say_goodbye(client);
    client->is_busy = false;
    return NG_OK;
}

const char *ng_session_client_test_sync(ng_session_client *client)
{
    if (ng_session_client_world(client) == NULL || client->is_busy)
        return NULL;
    client->is_busy = true;
    const char *difference = ng_client_session_test_sync(client->session);
    ng_client_session_present(client->session);
    client->is_busy = false;
    return difference;
}
