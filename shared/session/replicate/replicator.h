// The server's half of a session: it owns the true world, runs the clients' commands on it, and keeps every
// client up to date. It has no socket, clock or file. The host decides who joins, and in each update calls
// ng_replicator_begin(), then ng_replicator_receive() for each datagram, then ng_replicator_send().
#pragma once

#include "shared/net/protocol/large_arguments.h"
#include "shared/net/protocol/reload_message.h"
#include "shared/session/replicate/downlink.h"

typedef struct ng_replicator ng_replicator;

/// A player who has joined. It lasts until ng_replicator_leave().
typedef struct ng_remote_client ng_remote_client;

/// The callbacks may read the world, but not call the replicator otherwise.
typedef struct ng_replicator_desc {
    const ng_level *level; // these two are borrowed, until the replicator ends or is reloaded
    ng_bytes level_bytes;  // as the clients are to be sent it
    uint8_t level_digest[NG_DIGEST_SIZE];
    uint32_t run;         // must differ each time that a server starts
    uint32_t first_count; // where commands and snapshots are numbered from

    ng_datagram_sink *send; // is given a client's context

    // All of these are optional.
    void *context;
    /// After each command. Returns the revision that it made, as ng_save_status counts them; 0 for none.
    uint64_t (*stepped)(void *context, const ng_step_result *result);
    bool steps_ghosts; // after every command, for `stepped` to see, and not only after an upload's last
    ng_time (*work_clock)(void); // by which each client gets only its share of the CPU
    ng_expander *expand;         // for the large arguments of clients that compress them
} ng_replicator_desc;

typedef struct ng_join_desc {
    uint32_t player; // not 0, and not in the world
    ng_name name;
    uint32_t next_serial; // of the props that the player makes; at least 1
    bool is_viewer;
    ng_timestamps timestamps; // of the client's hello
    void *context;
} ng_join_desc;

/// How far the host has got with saving. It counts the world's changes in revisions. All zero is no saving.
typedef struct ng_save_status {
    ng_save_state state;     // of the world as a whole
    uint64_t saved_revision; // the newest that is on the disk
} ng_save_status;

typedef struct ng_replicator_stats {
    uint64_t commands; // of clients, that have been run
    ng_time work;      // that those took, by the work clock
    size_t log_bytes;  // of events that some client has yet to acknowledge
} ng_replicator_stats;

/// With an empty world.
ng_replicator *ng_replicator_create(const ng_replicator_desc *desc);

/// Frees the clients that are left, and runs no command.
void ng_replicator_destroy(ng_replicator *replicator);

const ng_world *ng_replicator_world(const ng_replicator *replicator);
ng_replicator_stats ng_replicator_statistics(const ng_replicator *replicator);

/// Sets the time for all calls until the next.
void ng_replicator_begin(ng_replicator *replicator, ng_tick tick);

/// Runs those of an upload's commands that are next in line, as far as the client's budget allows. The client
/// sends the rest again, so nothing is queued but their large arguments. False if the datagram is malformed.
bool ng_replicator_receive(ng_replicator *replicator, ng_remote_client *client, const uint8_t *bytes,
                           size_t size);

/// Sends every client what is due.
void ng_replicator_send(ng_replicator *replicator, ng_save_status saving);

/// Whether some client that is not silent may be due a snapshot within a snapshot's interval.
bool ng_replicator_is_busy(const ng_replicator *replicator, ng_save_status saving);

ng_remote_client *ng_replicator_join(ng_replicator *replicator, const ng_join_desc *desc);
void ng_replicator_leave(ng_replicator *replicator, ng_remote_client *client);

/// The client has repeated its hello, as it does until it is answered, and when it comes back.
void ng_replicator_hear_hello(ng_replicator *replicator, ng_remote_client *client, bool is_resuming);

/// Runs an action of the host's own.
void ng_replicator_act(ng_replicator *replicator, ng_action action);

/// Adds a post of the host's to the log. `player` is who asked for it, or 0.
void ng_replicator_post(ng_replicator *replicator, uint32_t player, const ng_post *post);

/// Makes a player who is present let go of what they hold.
void ng_replicator_evict(ng_replicator *replicator, uint32_t player);

typedef struct ng_replicator_reload_desc {
    const ng_level *level; // these three are as at the start. Each kind must have kept its index
    ng_bytes level_bytes;
    uint8_t level_digest[NG_DIGEST_SIZE];
    const ng_renumbering *renumbering;

    /// Gives the new world its props and its undo histories, by ng_replicator_act().
    void (*fill)(void *context);
    void *context;
} ng_replicator_reload_desc;

/// Replaces the world with one on another level, in which the players go on. Each client is sent it, and its
/// commands wait until it has it. The old level and its bytes must last until this returns.
void ng_replicator_reload(ng_replicator *replicator, const ng_replicator_reload_desc *desc);

/// From now on the clients' commands wait.
void ng_replicator_stop_commands(ng_replicator *replicator);

const ng_downlink *ng_remote_client_downlink(const ng_remote_client *client);

/// For the host to read and write, as the client's host does.
ng_bulk_channel *ng_remote_client_bulk(ng_remote_client *client);
