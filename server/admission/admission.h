// Inside the server: who may come in, and as what.
#pragma once

#include "server/state.h"

/// Why somebody is turned away. `why` is for the log, and NULL if they are let in.
typedef struct ng_rejection {
    const char *why;
    ng_disconnect_reason disconnect_reason;
    uint32_t detail;
} ng_rejection;

/// For a new connection, before any key is exchanged.
ng_rejection ng_admission_check_call(ng_server *server, const ng_peer *peer, uint32_t version);

/// For the offer that starts a password exchange.
ng_rejection ng_admission_check_offer(ng_server *server, ng_session *session, const ng_offer *offer);

/// For a hello that has proofs of a password. Sets the role that they earn, and the session's confirmation.
ng_rejection ng_admission_check_proofs(ng_server *server, ng_session *session, const ng_join_request *join,
                                       ng_role *role);

/// For a hello that starts a session. Sets whether the player may only look.
ng_rejection ng_admission_check_hello(ng_server *server, ng_session *session, const ng_join_request *join,
                                      bool *is_viewer);

/// For a connection that ends, which may leave its password exchange unfinished.
void ng_admission_note_end(ng_server *server, const ng_session *session);

bool ng_admission_is_banned(const ng_server *server, uint32_t host, const ng_key *token);
