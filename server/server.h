// The server: the library's session server on a UDP port, with admission, a roster of players, and a store to
// save to.
#pragma once

#include "server/checkpoint_requests.h"
#include "server/reload.h"
#include "server/sessions.h"

#include <stdio.h>

#define NG_DEFAULT_MAX_PLAYERS 256

typedef struct ng_server ng_server;

/// Told of each command as soon as it has run, and of each reload before the commands that fill the new
/// world.
typedef struct ng_server_watcher {
    void *context;
    void (*stepped)(void *context, const ng_step_result *result, ng_time now);
    void (*reloaded)(void *context, const ng_level *level); // optional
} ng_server_watcher;

/// Zero picks the default.
typedef struct ng_server_desc {
    const ng_level *level; // required; must last until the server ends, or is reloaded
    const char *bind;      // 127.0.0.1
    uint16_t port;         // one that the system chooses
    uint32_t max_players;
    uint32_t max_per_address; // the default does not apply to loopback
    FILE *log;                // none

    const ng_contents *contents; // to start with; the level's initial props
    ng_store *store;             // that holds those contents, and outlives the server; nothing is saved
    ng_asset_worker *assets;     // outlives the server; there are none

    bool logs_in_memory; // with no store: keeps the latest edits, by which a reload knows its own exports

    ng_key key_seed;                  // a new key
    ng_key password, viewer_password; // none
    bool is_open_to_viewers;
    ng_key owner;         // the identity of a user who may restore checkpoints; nobody
    bool editors_restore; // so may everyone who may edit

    ng_time (*work_clock)(void); // by which to share out the CPU, and notice overload; neither is done
    ng_server_watcher watchers[2];
    uint32_t first_count; // where commands and snapshots are numbered from, to see the numbers wrap
} ng_server_desc;

typedef struct ng_server_stats {
    ng_time now; // of the last update
    uint64_t commands, joins, refused;
    uint64_t malformed, replayed, excess; // packets that were dropped
    uint64_t bytes_in, bytes_out;         // of UDP payload
    uint64_t datagrams_in, datagrams_out;
    uint32_t slowdown; // 1, unless it is overloaded
    double load;       // the share of the last half second that it was busy for
    uint32_t run;      // differs each time a server starts
    size_t log_bytes;  // of events that some client has yet to acknowledge
} ng_server_stats;

/// NULL on failure.
ng_server *ng_server_create(const ng_server_desc *desc, ng_error *error);
void ng_server_destroy(ng_server *server);

/// Runs what has arrived, and sends what is due.
void ng_server_update(ng_server *server, ng_time now);

/// Update when this socket can be read, and at the latest after this many milliseconds.
int ng_server_socket(const ng_server *server);
int ng_server_timeout_ms(const ng_server *server);

/// How long after an update the next should begin at the soonest. Each looks at every player, so with many
/// it pays to take their datagrams in batches.
ng_time ng_server_rest(const ng_server *server);

/// Adds a prop of the host's own.
void ng_server_spawn(ng_server *server, ng_prop prop);

/// Adds that many, spread evenly through the map, as far as the world has room.
void ng_server_scatter(ng_server *server, size_t count);

/// Merges the work into the level `desc->to`, which is from ng_level_reparse() of the present one, and goes
/// on there with every player. The old level is then the caller's to free, and so is `carried`. On failure
/// nothing has changed, and the new level is of no further use. It waits for the disk. `log` may be NULL.
bool ng_server_reload(ng_server *server, const ng_carry_over_desc *desc, FILE *log, ng_carried *carried,
                      ng_error *error);

/// Replaces one of the description's. It sees ghosts between an upload's commands only if the server started
/// with some watcher.
void ng_server_set_watcher(ng_server *server, size_t index, ng_server_watcher watcher);

/// Makes a server that is on loopback listen on every address too, at `port`, and ask everyone who joins for
/// this password. A port of 0 becomes the system's choice. This and the next change its socket.
bool ng_server_open_to_network(ng_server *server, uint16_t *port, const ng_key *password, ng_error *error);

/// Undoes that, and tells those who came that way that the server is going.
void ng_server_close_to_network(ng_server *server);

/// From now on the players' commands wait, and nobody can join.
void ng_server_stop_commands(ng_server *server);

/// Whether something is yet to be saved, or some client that is listening has yet to hear of it.
bool ng_server_is_busy(const ng_server *server);

/// Tells the clients that the server is going. Further updates resend that, until it is quiet.
void ng_server_disconnect_all(ng_server *server);
bool ng_server_is_quiet(const ng_server *server);

ng_address ng_server_address(const ng_server *server);
ng_key ng_server_key(const ng_server *server);
const ng_world *ng_server_world(const ng_server *server);
ng_server_stats ng_server_statistics(const ng_server *server);

/// For the admin socket, which acts on them between updates. They last as long as the server.
typedef struct ng_server_parts {
    ng_replicator *replicator;
    ng_sessions *sessions;
    ng_admission *admission;
    const ng_roster *roster;
    ng_saving *saving;
    const ng_bytes *level_bytes;
    FILE *log;
    ng_checkpoint_requests *checkpoint_requests;
} ng_server_parts;

ng_server_parts ng_server_parts_of(ng_server *server);
