// Inside the server: players' numbers and names.
#pragma once

#include "server/state.h"

/// Gives the session a player, with its lasting number, and a name that nobody present has.
void ng_roster_join(ng_server *server, ng_session *session, const ng_hello *hello, bool is_viewer);
void ng_roster_leave(ng_server *server, const ng_session *session);

/// Each token may be a user's own, or that of any of their seats.
bool ng_roster_is_same_user(const ng_key *a, const ng_key *b);

/// Makes a member of a player who has just changed the world.
void ng_roster_note_edit(ng_server *server, uint32_t player);
