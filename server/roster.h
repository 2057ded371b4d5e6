// Inside the server: players come and go.
#pragma once

#include "server/state.h"

/// Gives the session a player, with a number and a name that nobody present has.
void ng_roster_join(ng_server *server, ng_session *session, const ng_hello *hello);
void ng_roster_leave(ng_server *server, const ng_session *session);
