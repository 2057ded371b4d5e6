// Inside the server: connections come, become players, and go.
#pragma once

#include "server/state.h"

/// Takes in whatever has arrived.
void ng_sessions_receive(ng_server *server);

/// Ends those that have gone silent, or fallen too far behind.
void ng_sessions_drop_lost(ng_server *server);

/// Tells the client why, and ends the session. `how` follows the player's name in the log.
void ng_session_disconnect(ng_server *server, ng_session *session, ng_disconnect_reason reason,
                           const char *how);

void ng_session_free(ng_server *server, ng_session *session);
