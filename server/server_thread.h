// Runs a server on a thread of its own, for a program whose own loop can be held up, as an editor's is by a
// slow frame or a minimised window.
#pragma once

#include "server/server.h"

typedef struct ng_server_thread ng_server_thread;

/// Nothing else may use the server until the thread is stopped. NULL on failure.
ng_server_thread *ng_server_thread_start(ng_server *server, ng_error *error);

/// Waits for the update that is under way. `thread` may be NULL.
void ng_server_thread_stop(ng_server_thread *thread);
