// Inside the server: what each client is told, and when.
#pragma once

#include "server/state.h"

/// Sends a snapshot if one is due: 30 a second while the client lacks something, and otherwise one.
void ng_snapshots_send(ng_server *server, ng_session *session);

/// Whether it has been long enough since the last.
bool ng_snapshots_may_go(const ng_server *server, const ng_session *session);

/// Whether another may be due within a snapshot's interval.
bool ng_snapshots_are_owed(const ng_server *server, const ng_session *session);

/// Makes news of the session's round trip, if it has changed enough to be worth the bytes.
void ng_snapshots_note_ping(ng_server *server, ng_session *session);

/// Makes news, for the others, of the player as it is now.
void ng_snapshots_note_player_state(ng_server *server, const ng_session *session, bool has_moved);

/// False if the client claims a snapshot that was never sent.
bool ng_snapshots_acknowledge(ng_session *session, uint32_t number);
