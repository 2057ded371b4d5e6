// Turns the server's datagrams, in any order, into the level and then a series of the server's states.
#pragma once

#include "shared/net/channel/arrivals.h"
#include "shared/net/protocol/own_states.h"
#include "shared/net/protocol/reliable_messages.h"

#define NG_INBOX_SNAPSHOTS 32
#define NG_LINK_DEAD_AFTER (2 * NG_SECOND)

/// A snapshot whose events have not all arrived.
typedef struct ng_waiting_snapshot {
    uint32_t number;
    uint64_t stream_end;
    ng_bytes bytes;
} ng_waiting_snapshot;

/// All zero is a new one.
typedef struct ng_inbox {
    ng_reliable_receiver reliable;
    ng_bulk_channel bulk;
    ng_bulk_channel arguments; // large ones, which only go up
    ng_round_trip trip;
    ng_arrivals snapshots;
    ng_waiting_snapshot waiting[NG_INBOX_SNAPSHOTS];
    size_t waiting_count;
    bool has_applied;
    uint32_t applied;
    ng_own_states own_states;
    uint32_t overload;  // as in the last snapshot
    uint64_t join_size; // the reliable stream's length in the first snapshot
    bool has_heard, needs_answer, has_tried_cache;
    bool has_revived; // the link had seemed dead, and there has been no answer since
    bool corrupt;     // the reliable stream held something invalid
    ng_events events;
} ng_inbox;

/// The server's state: its snapshot, and the events since the one before.
typedef struct ng_server_state {
    ng_message message;
    const ng_events *events; // valid until the inbox's next state is taken
} ng_server_state;

/// How the host turns the bytes of a level into one.
typedef struct ng_level_source {
    void *context;

    /// NULL if the bytes are not a level. The caller owns the result.
    ng_level *(*decode)(void *context, const uint8_t *bytes, size_t size);

    /// Optional. The bytes of the level that the welcome names, if the host has them from before, or else
    /// NULL. They are copied at once, and the server then skips them.
    const uint8_t *(*find_cached)(void *context, const ng_welcome *welcome);
} ng_level_source;

/// What the reliable stream starts with.
typedef struct ng_joined_level {
    ng_level *level;
    uint64_t level_digest;
    ng_welcome welcome;
} ng_joined_level;

/// It has no level if the bytes are not one.
ng_joined_level ng_joined_level_decode(const ng_level_source *levels, ng_pack bytes, ng_welcome welcome);

void ng_inbox_free(ng_inbox *inbox);

/// False if the datagram is malformed.
bool ng_inbox_take(ng_inbox *inbox, const uint8_t *bytes, size_t size, ng_time now);

/// The level stays NULL until the whole of it has come. The caller owns it.
ng_joined_level ng_inbox_take_level(ng_inbox *inbox, const ng_level_source *levels);

/// For a client with no world: acknowledges, unread, the stream up to the first snapshot. Returns the
/// player's number, or 0 if it is too soon.
uint32_t ng_inbox_skip_world(ng_inbox *inbox);

/// After the level: the newest state that is complete, if there is a new one.
bool ng_inbox_take_state(ng_inbox *inbox, ng_server_state *received);

/// How much of the level and the world has come, from 0 to 1.
double ng_inbox_progress(const ng_inbox *inbox);
