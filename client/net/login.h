// The client's part in the password exchange, over all of one connection's attempts.
#pragma once

#include "shared/transport/login_messages.h"

/// Each proof lets a false server try two guesses, so it gets no more than this many.
#define NG_MOST_UNCONFIRMED_PROOFS 5

typedef enum ng_server_trust {
    NG_SERVER_UNTESTED,
    NG_SERVER_OPEN,      // it has asked for no password
    NG_SERVER_CONFIRMED, // it has shown that it knows ours
} ng_server_trust;

typedef struct ng_client_login {
    ng_key password;       // may be none
    uint64_t client;       // by which the server knows an exchange that we start again
    ng_server_trust trust; // in the holder of the key that the connection has accepted
    uint32_t unconfirmed_proofs;
    bool is_not_needed;            // in this attempt...
    ng_password_exchange exchange; // ...as is this
} ng_client_login;

typedef enum ng_login_outcome {
    NG_LOGIN_IGNORED, // a copy, or out of turn
    NG_LOGIN_REPLIED,
    NG_LOGIN_NOT_NEEDED,
    NG_LOGIN_CONFIRMED,
    NG_LOGIN_FAILED,
} ng_login_outcome;

ng_client_login ng_login_make(const ng_key *password);
void ng_login_end_attempt(ng_client_login *login);

/// The request to join, with proofs of the password if it needs them; or the offer, until there are proofs.
ng_login_message ng_login_next_message(ng_client_login *login, const ng_password_channel *channel,
                                       ng_join_request join);

/// Takes the server's reply or its confirmation.
ng_login_outcome ng_login_take(ng_client_login *login, const ng_password_channel *channel,
                               const ng_login_message *message);

/// Until this is false, nothing else that the server says is to be believed.
bool ng_login_awaits_confirmation(const ng_client_login *login);
