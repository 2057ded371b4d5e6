// Inside the server: every change to the world passes through here.
#pragma once

#include "server/state.h"

/// Steps the world, and logs the events.
void ng_server_run(ng_server *server, uint32_t player, const ng_command *command);

void ng_server_evict(ng_server *server, ng_session *holder);

/// Runs those of the upload's commands that are next in line, as far as the budget allows. The
/// client sends the rest again, so nothing is queued here.
void ng_server_run_upload(ng_server *server, ng_session *session, const ng_upload *upload);
