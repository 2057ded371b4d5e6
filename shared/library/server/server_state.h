// Inside an ng_session_server.
#pragma once

#include "shared/library/session/event_queue.h"
#include "shared/library/session/handshake.h"
#include "shared/session/replicate/replicator.h"

typedef struct ng_host_address {
    size_t size;
    union {
        uint8_t bytes[NG_LONGEST_ADDRESS];
        uint64_t aligned; // for a host that casts it back to its own type
    };
} ng_host_address;

/// One client's connection. It is kept for a while after its end, to answer whatever is still on its way.
typedef struct ng_session_peer {
    ng_session_server *server;
    uint64_t connection;
    ng_host_address address;
    uint32_t player;
    ng_remote_client *client; // NULL once it has ended
    ng_time ended_at;
    char *farewell; // why it has; owned
} ng_session_peer;

/// An answer that waits for the update, since receiving never sends.
typedef struct ng_greeting_reply {
    uint64_t connection;
    ng_host_address address;
    ng_datagram message;
} ng_greeting_reply;

typedef struct ng_saved_object {
    ng_prop prop; // with no kind
    ng_name kind;
} ng_saved_object;

typedef struct ng_saved_objects {
    NG_ARRAY(ng_saved_object) objects;
    ng_blobs blobs;
} ng_saved_objects;

struct ng_session_server {
    ng_session_server_desc desc;
    void *send_context;
    ng_host_game *game; // NULL with a setup, whose host also has the level, and does its own joining
    ng_level *level;
    ng_replicator *replicator;
    ng_tick tick;
    ng_host_clock clock;
    ng_time timeout;
    ng_save_status saving;
    bool is_busy;
    ng_session_error error;

    ng_table peers;   // pointers, by connection
    ng_table present; // the same that have not ended, by player
    NG_ARRAY(ng_greeting_reply) replies;
    uint32_t last_ticket, last_player, last_serial;

    ng_event_queue events;
    ng_saved_objects unknown; // that were loaded, and whose kinds the game lacks
    ng_bytes saved;
};

/// What every call that changes a server starts with.
static inline ng_result ng_session_server_enter(ng_session_server *server)
{
    return server != NULL ? ng_session_check_idle(server->is_busy, &server->error) : NG_ERROR_MISSING;
}
