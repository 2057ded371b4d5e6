// A session server's connections: joining over plain datagrams, leaving, and timing out.
#pragma once

#include "shared/library/server/server_state.h"

/// `desc->context` is filled in here.
ng_session_peer *ng_peers_join(ng_session_server *server, uint64_t connection, const ng_host_address *address,
                               ng_join_desc desc);

/// NULL if there is none.
ng_session_peer *ng_peers_find(const ng_table *peers, uint64_t key);

/// The player leaves, if it has not, and the peer is freed.
void ng_peers_forget(ng_session_peer *peer);

/// Frees them all, and tells nobody.
void ng_peers_free(ng_session_server *server);

// The rest is for a server that has a game.

/// False if it is malformed.
bool ng_peers_receive(ng_session_server *server, const ng_host_address *from, ng_envelope envelope);

/// Ends those that are lost, and sends the answers that wait.
void ng_peers_update(ng_session_server *server);

/// The player leaves, and its client is told why.
void ng_peers_end(ng_session_peer *peer, const char *reason);

/// An ng_datagram_sink, whose context is a peer.
void ng_peers_send(void *context, const ng_datagram *datagram);
