// Inside the server: what its parts share.
#pragma once

#include "server/admission/guesses.h"
#include "server/admission/overload.h"
#include "server/server.h"
#include "shared/os/logging.h"
#include "shared/session/replicate/baseline.h"
#include "shared/session/replicate/history_download.h"
#include "shared/session/replicate/interest.h"
#include "shared/transport/login_messages.h"

/// Connections beyond the limit on players, for handshakes and for saying that the server is full.
#define NG_SPARE_PEERS 90

/// An address that has called.
typedef struct ng_caller {
    ng_bucket calls;
    ng_guesses guesses;
} ng_caller;

/// The password exchange of one connection.
typedef struct ng_login {
    ng_password_exchange exchange;
    uint64_t client;     // as the offer named it
    ng_key confirmation; // none until the proof has been accepted
} ng_login;

/// One visit, which may go on over a new connection. Its reliable stream is `welcome`, the level, the
/// baseline, and the log from `log_start` on, with the player's undo history put into it.
typedef struct ng_session {
    ng_peer *peer;
    ng_secure_channel secure_channel;
    ng_login login;
    uint64_t secret;
    ng_key token, window_token; // of the user, and of this one of their windows
    uint32_t player;            // 0 until it has said hello
    ng_time heard_at, joined_at;
    ng_round_trip trip;
    ng_bucket packets, motions, actions, bulk, work;
    uint64_t last_revision; // that its commands made
    ng_save_state told_save_state;
    uint32_t shown_ping_ms; // what the others are told
    ng_time ping_shown_at;

    uint8_t welcome[NG_WELCOME_SIZE];
    ng_baseline *baseline; // until it has arrived
    bool has_stream;       // the baseline and the history are whole, and their sizes are known
    size_t baseline_size;
    uint64_t log_start;
    ng_history_download history; // whose bytes are kept until they have arrived
    size_t history_size;
    ng_reliable_sender reliable;
    bool has_uploaded;
    uint32_t segments_in_a_row; // since the last snapshot...
    size_t other_bytes;         // ...and their size, with that of its own part of that snapshot

    uint32_t next_snapshot;
    ng_time snapshot_at;
    uint64_t snapshot_stream_end;
    bool has_applied;
    uint32_t applied; // the newest snapshot that the client has applied
    bool has_news;    // its player state or its reliable stream has changed since the last snapshot...
    uint32_t news_in; // ...or did so before this one
    ng_client_interest client_interest;
} ng_session;

/// Every event, serialised once, from the oldest that a client still lacks.
typedef struct ng_log {
    uint64_t start;
    ng_bytes bytes;
} ng_log;

struct ng_server {
    ng_server_desc desc;
    ng_endpoint *endpoint;
    ng_world *world;
    ng_bytes level_bytes;
    ng_key level_digest;
    ng_baseline *baseline; // the newest
    ng_interest interest;
    ng_overload overload;
    NG_ARRAY(ng_session *) sessions;
    ng_log log;
    ng_step_result result; // of the last command
    ng_key_pair keys;
    ng_table members; // by number
    ng_table callers; // by address
    ng_bans bans;
    ng_counters counters;

    ng_store *store;
    ng_batch unsent;
    uint64_t revision; // of all that has been noted for saving
    ng_save_progress saved;

    ng_server_stats stats;
    uint64_t reported_drops;
    ng_time drops_reported_at;
    ng_bucket refusal_lines, exchanges;
    bool closing;
    ng_time now;
};

static inline uint64_t ng_log_end(const ng_log *log)
{
    return log->start + log->bytes.count;
}

/// NULL if no session has this player.
ng_session *ng_server_session(const ng_server *server, uint32_t player);

/// Returns the message's size.
size_t ng_session_send(ng_server *server, ng_session *session, ng_message *message);

/// 0 if the server was given no clock to measure its work by.
static inline ng_time ng_server_clock(const ng_server *server)
{
    return server->desc.work_clock != NULL ? server->desc.work_clock() : 0;
}
