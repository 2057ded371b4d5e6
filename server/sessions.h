// Connections come, become players, and go. This joins the transport to admission, the roster and the
// session server. A session is one visit, which may go on over a new connection.
#pragma once

#include "server/admission/admission.h"
#include "server/roster.h"
#include "shared/assets/asset_worker.h"
#include "shared/library/server/session_server.h"

#include <stdio.h>

/// Connections beyond the limit on players, for handshakes and for saying that the server is full.
#define NG_SPARE_PEERS 90

typedef struct ng_sessions ng_sessions;

/// All of these must outlive the sessions.
typedef struct ng_sessions_desc {
    ng_endpoint *endpoint;
    const ng_key_pair *keys;
    ng_admission *admission;
    ng_roster *roster;
    ng_session_server *server; // whose `send` is ng_sessions_send()
    FILE *log;                 // may be NULL
    ng_key owner;              // the identity of the user who hosts; may be none
    ng_asset_worker *assets;   // may be NULL
} ng_sessions_desc;

typedef struct ng_sessions_stats {
    size_t count; // with a player or not
    uint64_t joins, refused;
    uint64_t malformed, replayed, excess; // packets that were dropped
} ng_sessions_stats;

/// What is known of a player who is present.
typedef struct ng_session_info {
    ng_address address;
    ng_key token; // the user's
    ng_time joined_at;
    ng_remote_client *client;
    bool is_owner;
} ng_session_info;

ng_sessions *ng_sessions_create(const ng_sessions_desc *desc);

/// For the session server's desc. A player's address there is a pointer to its connection.
void ng_sessions_send(void *context, const void *address, size_t address_size, const void *bytes,
                      size_t size);

/// Tells nobody, and leaves the players in the world.
void ng_sessions_destroy(ng_sessions *sessions);

/// Takes in whatever has arrived, and ends the sessions that have gone silent or fallen too far behind.
void ng_sessions_update(ng_sessions *sessions, ng_time now);

ng_sessions_stats ng_sessions_statistics(const ng_sessions *sessions);

/// False if the player is not present.
bool ng_sessions_find(const ng_sessions *sessions, uint32_t player, ng_session_info *info);

/// These tell each client why its session ends. The first is false if the player is not present.
bool ng_sessions_kick(ng_sessions *sessions, uint32_t player);
void ng_sessions_disconnect_banned(ng_sessions *sessions);
void ng_sessions_disconnect_network(ng_sessions *sessions); // as ng_endpoint_is_from_network() says
void ng_sessions_disconnect_all(ng_sessions *sessions);
