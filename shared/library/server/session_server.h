// What netgizmo's own server needs of an ng_session_server beyond the public calls. It has a map for a level,
// and a transport that does the joining and keeps out junk, so its datagrams have no envelope.
#pragma once

#include "shared/session/replicate/replicator.h"

#include <netgizmo/session.h>

/// In place of the desc's game.
typedef struct ng_server_setup {
    ng_replicator_desc replicator; // all but its `send`
} ng_server_setup;

/// For the world, reloads, and the host's own actions.
ng_replicator *ng_session_server_replicator(const ng_session_server *server);

/// Sets the time and the slowdown, for what is done before the next update.
void ng_session_server_begin(ng_session_server *server, ng_tick tick);
void ng_session_server_note_saving(ng_session_server *server, ng_save_status saving);

/// The player's datagrams are then received from that address, and sent to it.
ng_remote_client *ng_session_server_admit(ng_session_server *server, const void *address, size_t address_size,
                                          const ng_join_desc *desc);
void ng_session_server_dismiss(ng_session_server *server, uint32_t player);
