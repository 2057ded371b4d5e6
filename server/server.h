// The authority: it runs every player's commands on the one true world, and tells everyone.
#pragma once

#include "shared/net/endpoint.h"
#include "shared/sim/trace.h"

#include <stdio.h>

#define NG_DEFAULT_MAX_PLAYERS 256
#define NG_MOST_PLAYERS 4000

typedef struct ng_server ng_server;

/// Told of each command as soon as it has run.
typedef struct ng_server_watcher {
    void *context;
    void (*stepped)(void *context, const ng_trace *trace, ng_time now);
} ng_server_watcher;

/// Zero picks the default.
typedef struct ng_server_desc {
    const ng_level *level; // required; must outlive the server
    const char *bind;      // 127.0.0.1
    uint16_t port;         // one that the system chooses
    uint32_t max_players;
    FILE *log; // for comings and goings; none
    ng_server_watcher watchers[2];
    uint32_t first_count; // where commands and snapshots are numbered from, to see the numbers wrap
} ng_server_desc;

typedef struct ng_server_stats {
    uint64_t commands, malformed;
    uint32_t run;     // differs each time a server starts
    size_t log_bytes; // of events that some client has yet to acknowledge
} ng_server_stats;

/// NULL on failure.
ng_server *ng_server_create(const ng_server_desc *desc, ng_error *error);
void ng_server_destroy(ng_server *server);

/// Runs what has arrived, and sends what is due. Call it at least 60 times a second.
void ng_server_update(ng_server *server, ng_time now);

/// Returns when a datagram arrives, or when it is time for the next update.
void ng_server_wait(const ng_server *server);

/// Adds a prop of the host's own.
void ng_server_spawn(ng_server *server, ng_fixture fixture);

/// Tells the clients that the server is going. Further updates resend that, until it is quiet.
void ng_server_dismiss_all(ng_server *server);
bool ng_server_is_quiet(const ng_server *server);

ENetAddress ng_server_address(const ng_server *server);
const ng_world *ng_server_world(const ng_server *server);
ng_server_stats ng_server_statistics(const ng_server *server);
