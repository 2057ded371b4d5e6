// What one client is sent, and when: segments of its reliable stream, and snapshots. Snapshots go 30 times a
// second while the client lacks something, and otherwise once.
#pragma once

#include "shared/net/protocol/own_states.h"
#include "shared/session/replicate/client_stream.h"
#include "shared/session/replicate/interest.h"

/// A live client sends something twice a second. After this long without a word it is sent only a few
/// snapshots, and its holds give way to other players.
#define NG_CLIENT_SILENCE (2 * NG_SECOND)

/// The same for every client in one update.
typedef struct ng_tick {
    ng_time now;
    uint32_t slowdown; // 1, unless the server is overloaded
} ng_tick;

typedef struct ng_downlink_desc {
    ng_stream_source *source; // these two are shared by all clients
    ng_interest *interest;
    ng_welcome welcome;
    uint32_t first_snapshot;
    ng_datagram_sink *send;
    void *context; // of `send`
} ng_downlink_desc;

typedef struct ng_downlink {
    ng_datagram_sink *send;
    void *context;
    ng_time heard_at;
    bool has_uploaded;
    ng_round_trip trip;

    ng_client_stream stream;
    ng_reliable_sender reliable;
    uint32_t segments_in_a_row; // since the last snapshot
    size_t spent_bytes;         // on those, and on that snapshot apart from its tail and the other players

    ng_bulk_channel bulk;
    ng_bulk_channel arguments; // the client's large ones; only acknowledgements go down
    ng_time opened_at;
    uint64_t segment_bytes; // that have been sent

    uint32_t next_snapshot;
    ng_time snapshot_at;
    uint64_t snapshot_stream_end;
    uint32_t snapshots_at_end; // that have had it
    ng_save_state save_state;  // as last sent
    bool has_applied;
    uint32_t applied; // the newest snapshot that the client has applied
    ng_own_states own_states;
    bool has_changed; // its player, stream or save state, since the last snapshot
    bool has_reloaded;
    uint32_t oldest_usable; // an upload that has applied only snapshots before this one names old ids
    uint32_t last_change;   // the newest snapshot that carried such a change

    ng_interest *interest;
    ng_client_interest client_interest;
    uint32_t shown_ping_ms; // what the other players are told
    ng_time ping_shown_at;
} ng_downlink;

/// For a player who is in the world. `hello` is the timestamps of the client's hello.
void ng_downlink_open(ng_downlink *downlink, const ng_downlink_desc *desc, ng_timestamps hello, ng_time now);
void ng_downlink_close(ng_downlink *downlink);

/// Takes in the upload's acknowledgements. False if it claims bytes or a snapshot that were never sent.
bool ng_downlink_acknowledge(ng_downlink *downlink, const ng_upload *upload, ng_time now);

/// These go round a change of the source's world and level. The second needs the player to be in the new
/// world.
void ng_downlink_end_level(ng_downlink *downlink);
void ng_downlink_begin_level(ng_downlink *downlink, const ng_bytes *reload_event, ng_time now);

/// False if its commands are meant for the world before a reload. The client renumbers them and sends them
/// again.
bool ng_downlink_is_current(const ng_downlink *downlink, const ng_upload *upload);

/// The client's player has changed, so it and the others need snapshots.
void ng_downlink_note_player_change(ng_downlink *downlink, bool has_moved, ng_time now);

/// Sends what is due. `history_budget` is as for ng_client_stream_prepare().
void ng_downlink_send(ng_downlink *downlink, ng_tick tick, ng_save_state save_state, size_t *history_budget);

/// False if the message is one that no client would send.
bool ng_downlink_hear_bulk(ng_downlink *downlink, const ng_bulk_message *message, ng_time now);

/// The same for a piece of the client's large arguments. At most the largest one is kept unread.
bool ng_downlink_hear_arguments(ng_downlink *downlink, const ng_bulk_message *message, ng_time now);

/// Drops the first `size` bytes of those, whose command has run.
void ng_downlink_consume_arguments(ng_downlink *downlink, size_t size);

/// Call it after ng_downlink_send(), whose messages come first. `budget` is shared by all clients.
void ng_downlink_send_bulk(ng_downlink *downlink, ng_bucket *budget, ng_time now);

/// Whether a snapshot or bulk data may be due within a snapshot's interval.
bool ng_downlink_is_busy(const ng_downlink *downlink, ng_tick tick, ng_save_state save_state);

/// How many bytes of the event log the client has yet to acknowledge.
uint64_t ng_downlink_lag(const ng_downlink *downlink);
