#include "shared/library/session/handshake.h"

#include "shared/base/hash.h"

// In bytes.
#define ENVELOPE_CHECK 4
#define ENVELOPE_HEAD (ENVELOPE_CHECK + 8)
#define LONGEST_KIND_ENTRY (sizeof(ng_name) + sizeof(uint32_t) * NG_ASPECT_COUNT + 4)

_Static_assert(NG_LONGEST_DATAGRAM == ENVELOPE_HEAD + NG_MAX_MESSAGE_SIZE, "the public header promises this");

static uint32_t envelope_check(const uint8_t *datagram, size_t size)
{
    return (uint32_t)ng_hash_bytes(0, datagram + ENVELOPE_CHECK, size - ENVELOPE_CHECK);
}

size_t ng_envelope_seal(ng_envelope envelope, uint8_t datagram[NG_LONGEST_DATAGRAM])
{
    const uint64_t connection = ng_little_endian_64(envelope.connection);
    memcpy(datagram + ENVELOPE_CHECK, &connection, sizeof(connection));
    memcpy(datagram + ENVELOPE_HEAD, envelope.bytes, envelope.size);
    const uint32_t check = ng_little_endian_32(envelope_check(datagram, ENVELOPE_HEAD + envelope.size));
    memcpy(datagram, &check, sizeof(check));
    return ENVELOPE_HEAD + envelope.size;
}

bool ng_envelope_open(const void *datagram, size_t size, ng_envelope *envelope)
{
    if (size <= ENVELOPE_HEAD || size > NG_LONGEST_DATAGRAM)
        return false;
    ng_stream s = ng_stream_reader(datagram, ENVELOPE_HEAD);
    uint32_t check = 0;
    *envelope = (ng_envelope){0, (const uint8_t *)datagram + ENVELOPE_HEAD, size - ENVELOPE_HEAD};
    ng_stream_bits(&s, &check, 32);
    ng_stream_wide(&s, &envelope->connection);
    return check == envelope_check(datagram, size);
}

static ng_stream begin_greeting(ng_greeting type, ng_datagram *message, size_t room)
{
    message->bytes[0] = (uint8_t)type;
    return ng_stream_writer(message->bytes + 1, room - 1);
}

static ng_stream greeting_reader(ng_envelope message)
{
    return ng_stream_reader(message.bytes + 1, message.size - 1);
}

void ng_goodbye_write(const char *reason, ng_datagram *message)
{
    message->bytes[0] = NG_GREETING_GOODBYE;
    ng_text_printable(ng_text_of(reason), (char *)message->bytes + 1, sizeof(ng_session_error));
    message->size = 1 + strlen((const char *)message->bytes + 1);
}

ng_session_error ng_goodbye_read(ng_envelope message)
{
    ng_session_error reason;
    ng_text_printable((ng_text){(const char *)message.bytes + 1, message.size - 1}, reason.text,
                      sizeof(reason.text));
    return reason;
}

/// What both sides must have alike.
typedef struct game_terms {
    uint32_t protocol;
    ng_name release;
    ng_name name;
    double unit;
    uint32_t up;
    uint64_t kinds_digest;
} game_terms;

static game_terms terms_of(const ng_host_game *game)
{
    return (game_terms){NG_PROTOCOL_VERSION,      {NG_VERSION},          game->name,
                        game->scenery.space.unit, ng_host_game_up(game), game->kinds_digest};
}

static bool is_our_release(const game_terms *terms)
{
    return terms->protocol == NG_PROTOCOL_VERSION && strcmp(terms->release.text, NG_VERSION) == 0;
}

/// Of another release's, it reads only the versions.
static void stream_greeting_hello(ng_stream *s, game_terms *terms, uint32_t *next_kind, ng_hello *hello)
{
    ng_stream_bits(s, &terms->protocol, 32);
    ng_stream_name(s, &terms->release);
    if (!is_our_release(terms))
        return;
    ng_stream_name(s, &terms->name);
    ng_stream_double(s, &terms->unit);
    terms->up = ng_stream_choice(s, terms->up, 6);
    ng_stream_wide(s, &terms->kinds_digest);
    ng_stream_count(s, next_kind);
    ng_stream_hello(s, hello);
}

void ng_hello_write(const ng_host_game *game, ng_hello hello, uint32_t next_kind, ng_datagram *message)
{
    game_terms terms = terms_of(game);
    *message = (ng_datagram){0};
    ng_stream s = begin_greeting(NG_GREETING_HELLO, message, sizeof(message->bytes));
    stream_greeting_hello(&s, &terms, &next_kind, &hello);
    // A list of kinds is hardly longer than the hello that asks for it, so that it cannot amplify a flood.
    message->size = next_kind > 0 ? sizeof(message->bytes) : 1 + ng_stream_size(&s);
}

static void stream_kind_entry(ng_stream *s, ng_name *name, uint32_t digests[NG_ASPECT_COUNT])
{
    ng_stream_name(s, name);
    for (size_t i = 0; i < NG_ASPECT_COUNT; i++)
        ng_stream_bits(s, &digests[i], 32);
}

static void write_kinds(const ng_host_game *game, uint32_t first, size_t asked_size, ng_datagram *message)
{
    ng_stream s = begin_greeting(NG_GREETING_KINDS, message, sizeof(message->bytes));
    uint32_t total = (uint32_t)game->kinds.count;
    ng_stream_count(&s, &total);
    ng_stream_count(&s, &first);
    for (size_t i = first; ng_stream_flag(
             &s, i < total && (i == first || ng_stream_size(&s) + 2 * LONGEST_KIND_ENTRY < asked_size));
         i++) {
        ng_host_kind kind = game->kinds.items[i];
        stream_kind_entry(&s, &kind.name, kind.digests);
    }
    message->size = 1 + ng_stream_size(&s);
}

/// False if they differ in nothing but their kinds.
static bool describe_terms(const game_terms *server, const game_terms *client, ng_session_error *why)
{
    if (!is_our_release(client))
        ng_session_fail(why, NG_OK,
                        "the server has netgizmo %s with protocol %u, and this game has %s with protocol %u",
                        server->release.text, (unsigned)server->protocol, client->release.text,
                        (unsigned)client->protocol);
    else if (strcmp(server->name.text, client->name.text) != 0)
        ng_session_fail(why, NG_OK, "the server's game is '%s', and this one is '%s'", server->name.text,
                        client->name.text);
    else if (server->unit != client->unit || server->up != client->up)
        ng_session_fail(why, NG_OK, "the server's game has another %s",
                        server->up != client->up ? "up" : "unit");
    else
        return false;
    return true;
}

bool ng_hello_read(const ng_host_game *game, ng_envelope message, ng_hello *hello, ng_datagram *refusal)
{
    const game_terms own = terms_of(game);
    game_terms terms = {0};
    uint32_t next_kind = 0;
    ng_stream s = greeting_reader(message);
    *hello = (ng_hello){0};
    stream_greeting_hello(&s, &terms, &next_kind, hello);
    refusal->size = 0;
    ng_session_error why;
    if (!s.failed && describe_terms(&own, &terms, &why))
        ng_goodbye_write(why.text, refusal);
    else if (!s.failed && terms.kinds_digest != own.kinds_digest)
        write_kinds(game, next_kind, message.size, refusal);
    return !s.failed;
}

/// Both lists are in order of name, and are the same before these. Either may have ended, and is then NULL.
static bool describe_kinds(const ng_host_kind *server, const ng_host_kind *own, ng_session_error *why)
{
    static const char *const aspects[NG_ASPECT_COUNT] = {"another shape", "other fields", "other widgets"};
    if (server == NULL && own == NULL)
        return false;
    const int order = server != NULL && own != NULL ? strcmp(server->name.text, own->name.text) : 0;
    if (own == NULL || order < 0) {
        ng_session_fail(why, NG_OK, "the server has the kind '%s', which this game lacks", server->name.text);
        return true;
    }
    if (server == NULL || order > 0) {
        ng_session_fail(why, NG_OK, "this game has the kind '%s', which the server lacks", own->name.text);
        return true;
    }
    for (size_t i = 0; i < NG_ASPECT_COUNT; i++) {
        if (server->digests[i] != own->digests[i]) {
            ng_session_fail(why, NG_OK, "the kind '%s' has %s on the server", own->name.text, aspects[i]);
            return true;
        }
    }
    return false;
}

bool ng_kinds_compare(const ng_host_game *game, ng_envelope message, uint32_t *next_kind,
                      ng_session_error *difference)
{
    ng_stream s = greeting_reader(message);
    uint32_t total = 0;
    uint32_t first = 0;
    ng_stream_count(&s, &total);
    ng_stream_count(&s, &first);
    if (s.failed || first != *next_kind)
        return false;
    for (;; ++*next_kind) {
        const ng_host_kind *own = *next_kind < game->kinds.count ? &game->kinds.items[*next_kind] : NULL;
        if (!ng_stream_flag(&s, false))
            return *next_kind == total && describe_kinds(NULL, own, difference);
        ng_host_kind kind = {0};
        stream_kind_entry(&s, &kind.name, kind.digests);
        if (s.failed || describe_kinds(&kind, own, difference))
            return !s.failed;
    }
}
