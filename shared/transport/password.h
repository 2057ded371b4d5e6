// Both sides of the password exchange, which runs inside an encrypted connection. docs/security.md describes
// it.
//
// The client offers one CPace share, and the server replies with one for each of its two passwords. The
// client proves its result for both, and only after a right proof does the server confirm its own. So an
// exchange tests one guess, and one that is dropped before the proof tests none.
#pragma once

#include "shared/transport/keys.h"

typedef enum ng_role {
    NG_ROLE_EDITOR,
    NG_ROLE_VIEWER,
    NG_ROLE_COUNT,
} ng_role;

/// A password, a share or a tag for each role.
typedef struct ng_role_keys {
    ng_key of[NG_ROLE_COUNT];
} ng_role_keys;

/// What ties an exchange to one connection, so that it cannot be relayed to another.
typedef struct ng_password_channel {
    ng_key server_key, handshake_hash;
} ng_password_channel;

/// One side of it. All zero is one that has not started.
typedef struct ng_password_exchange {
    ng_key scalar; // the client's, until it has the reply
    ng_key offer;
    bool has_reply; // and so the rest
    ng_role_keys reply, proofs, confirmations;
} ng_password_exchange;

/// The client's first step, which makes `offer`.
void ng_password_offer(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_key *password);

/// The server's step, which makes `reply`. A password may be none. False if the offer is no valid share.
bool ng_password_reply(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_role_keys *passwords, const ng_key *offer);

/// The client's second step, which makes `proofs`. False if the reply holds a share that is not valid.
bool ng_password_prove(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_role_keys *reply);

/// On the server: whether the client has one of the passwords, and if so for which role.
bool ng_password_is_proven(const ng_password_exchange *exchange, const ng_role_keys *proofs, ng_role *role);

/// On the client: whether the server has our password too.
bool ng_password_is_confirmed(const ng_password_exchange *exchange, const ng_key *confirmation);

void ng_password_wipe(ng_password_exchange *exchange);
