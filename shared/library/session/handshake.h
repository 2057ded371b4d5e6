// What a session needs on top of plain datagrams: an envelope that tells it from junk and names its
// connection, and the messages for joining and leaving. docs/protocol.md describes them.
#pragma once

#include "shared/library/session/host_game.h"
#include "shared/net/protocol/messages.h"

/// The high half of a connection's number is the client's choice. The low half is the server's ticket, and is
/// 0 until the client has one.
#define NG_TICKET_BITS UINT64_C(0xFFFFFFFF)

typedef struct ng_envelope {
    uint64_t connection;
    const uint8_t *bytes; // borrowed; at least one
    size_t size;
} ng_envelope;

/// Returns the size.
size_t ng_envelope_seal(ng_envelope envelope, uint8_t datagram[NG_LONGEST_DATAGRAM]);
bool ng_envelope_open(const void *datagram, size_t size, ng_envelope *envelope);

/// The first byte of a message. These, the envelope, the goodbye and the versions in a hello never change, so
/// that any release can refuse any other.
typedef enum ng_greeting {
    NG_GREETING_HELLO = NG_FIRST_TRANSPORT_BYTE,
    NG_GREETING_GOODBYE,
    NG_GREETING_TICKET,
    NG_GREETING_KINDS, // some of the server's, for a client whose own differ
} ng_greeting;

/// `next_kind` is as ng_kinds_compare() leaves it.
void ng_hello_write(const ng_host_game *game, ng_hello hello, uint32_t next_kind, ng_datagram *message);

/// False if it is malformed. Otherwise `*refusal` is the answer, or is empty if the client has the same game.
bool ng_hello_read(const ng_host_game *game, ng_envelope message, ng_hello *hello, ng_datagram *refusal);

void ng_goodbye_write(const char *reason, ng_datagram *message);
ng_session_error ng_goodbye_read(ng_envelope message);

/// True, with the words for it, if the message shows a difference. Otherwise `*next_kind` moves past those
/// that are the same.
bool ng_kinds_compare(const ng_host_game *game, ng_envelope message, uint32_t *next_kind,
                      ng_session_error *difference);
