// A session's datagrams. docs/protocol.md describes how they are used.
#pragma once

#include "shared/base/save_state.h"
#include "shared/codec/stream.h"
#include "shared/net/channel/bulk_channel.h"
#include "shared/sim/world/player_state.h"

#define NG_PROTOCOL_VERSION 4
#define NG_MAX_MESSAGE_SIZE 1200
#define NG_MOST_PLAYERS 4000
#define NG_MAX_UPLOAD_COMMANDS 256
#define NG_MAX_SNAPSHOT_OTHERS 48

/// So many of the nearest players who are moving are in every snapshot.
#define NG_FULL_RATE_OTHERS 8

/// How much of the reliable stream's end each snapshot repeats until it is acknowledged, so that a lost
/// datagram delays an event by one snapshot and not by a round trip.
#define NG_RELIABLE_TAIL 320

/// Neither side sends inputs or snapshots more often, except for a click.
#define NG_SEND_INTERVAL (NG_SECOND / 30)

/// The base of a snapshot's own state is less than so many snapshots old: about a second.
#define NG_BASE_AGES 32

/// With more fields changed, the differences could be longer than the whole state.
#define NG_MOST_OWN_DIFFERENCES 32

/// An overloaded server asks for commands, uploads and snapshots up to this many times more seldom.
#define NG_MOST_SLOWDOWN 8

// In bytes.
#define NG_LONGEST_PLAYER_UPDATE 88
#define NG_LONGEST_BARE_SNAPSHOT 308 // with no tail and no player updates

/// A side that has heard nothing for this long gives up. It outlasts a minute's suspension.
#define NG_SILENCE_LIMIT (90 * NG_SECOND)

/// No message of a session starts with this byte or a higher one. Those are left to the transport.
#define NG_FIRST_TRANSPORT_BYTE 128

typedef enum ng_message_type {
    NG_MESSAGE_UPLOAD = 1,
    NG_MESSAGE_SNAPSHOT,
    NG_MESSAGE_SEGMENT,
    NG_MESSAGE_BULK,
    NG_MESSAGE_ARGUMENTS,
} ng_message_type;

/// What a client says to start or resume a session. The transport carries it, with its own credentials.
typedef struct ng_hello {
    ng_name name;
    uint32_t wanted_number; // up to 65535; 0 for any
    uint64_t session;       // a secret of the client's choosing, by which it can come back
    bool resumes;           // it has heard from the server in that session
    ng_timestamps timestamps;
} ng_hello;

void ng_stream_hello(ng_stream *s, ng_hello *hello);

typedef struct ng_upload {
    ng_timestamps timestamps;
    bool has_snapshot;
    uint32_t snapshot; // the newest that the client has applied
    ng_reliable_ack reliable;
    uint32_t first_command;
    size_t command_count;
    ng_command *commands; // borrowed
} ng_upload;

typedef struct ng_player_update {
    uint32_t player;
    uint32_t ping_ms;             // between that player and the server
    ng_player_state player_state; // its public fields
} ng_player_update;

/// Player updates end to end. The server writes each once, and copies it into many snapshots.
typedef struct ng_player_updates {
    uint32_t size;
    const uint8_t *bytes;
} ng_player_updates;

/// Returns its size.
size_t ng_player_update_write(ng_player_update player_update, uint8_t bytes[NG_LONGEST_PLAYER_UPDATE]);

/// Takes the first off the front. False if there is none, or it is not valid; then some size is left.
bool ng_player_updates_next(ng_player_updates *player_updates, ng_player_update *player_update);

/// With the reliable stream up to `tail`'s end, this is the server's state.
typedef struct ng_snapshot {
    ng_timestamps timestamps;
    uint32_t number;
    uint32_t world_hash; // its low half
    ng_save_state save_state;
    uint32_t overload; // the slowdown, less one
    ng_segment tail;
    uint32_t base_age; // unless it is 0, `own` and `world_hash` are differences from so many snapshots before
    ng_player_state own;
    ng_player_updates others;
} ng_snapshot;

typedef struct ng_message {
    ng_message_type type;
    union {
        ng_upload upload;
        ng_snapshot snapshot;
        ng_segment segment;
        ng_bulk_message bulk; // of both the bulk channel and that of large arguments
    };
} ng_message;

typedef struct ng_datagram {
    size_t size;
    uint8_t bytes[NG_MAX_MESSAGE_SIZE];
} ng_datagram;

/// The bytes must fit.
static inline void ng_datagram_fill(ng_datagram *datagram, const void *bytes, size_t size)
{
    datagram->size = size;
    memcpy(datagram->bytes, bytes, size);
}

/// Sends it unreliably. The datagram lasts only for the call.
typedef void ng_datagram_sink(void *context, const ng_datagram *datagram);

/// Commands, and a bulk message's ranges, that do not fit are left out, and the message's count is lowered.
void ng_message_write(ng_message *message, ng_datagram *datagram);

/// False for anything but a whole, valid message. Segments and player updates point into `bytes`. An upload's
/// commands are put in `room`; if that is NULL, an upload is not valid.
bool ng_message_read(ng_message *message, const uint8_t *bytes, size_t size,
                     ng_command room[NG_MAX_UPLOAD_COMMANDS]);

static inline uint64_t ng_snapshot_stream_end(const ng_snapshot *snapshot)
{
    return snapshot->tail.offset + snapshot->tail.size;
}
