// The messages by which a client is let in: the password exchange, and the request to join. They travel
// encrypted, like the session's, and their first byte tells them apart.
#pragma once

#include "shared/net/protocol/messages.h"
#include "shared/transport/password.h"

typedef enum ng_login_message_type {
    NG_LOGIN_MESSAGE_JOIN = NG_FIRST_TRANSPORT_BYTE,
    NG_LOGIN_MESSAGE_OFFER,
    NG_LOGIN_MESSAGE_REPLY,
    NG_LOGIN_MESSAGE_CONFIRMATION,
} ng_login_message_type;

/// The session's hello, with the client's credentials.
typedef struct ng_join_request {
    ng_hello hello;
    ng_key token;
    bool only_views;
    bool has_proofs; // of the password
    ng_role_keys proofs;
} ng_join_request;

typedef struct ng_offer {
    uint64_t client; // a secret of its choosing, the same on each connection that it makes
    ng_key share;
} ng_offer;

typedef struct ng_reply {
    bool needs_password; // otherwise the exchange ends here
    ng_role_keys shares;
} ng_reply;

typedef struct ng_login_message {
    ng_login_message_type type;
    union {
        ng_join_request join;
        ng_offer offer;
        ng_reply reply;
        ng_key confirmation;
    };
} ng_login_message;

ng_datagram ng_login_message_write(ng_login_message message);

/// False for anything but a whole, valid message.
bool ng_login_message_read(ng_login_message *message, const ng_datagram *datagram);

static inline bool ng_datagram_is_for_login(const ng_datagram *datagram)
{
    return datagram->size > 0 && datagram->bytes[0] >= NG_FIRST_TRANSPORT_BYTE;
}
