// The bytes of one client's reliable stream: its welcome, the level, a baseline, and then the event log, with
// the player's undo history inserted. All but the welcome and the history are read in place from a source
// that the clients share.
//
// A reload starts it again where it had got to, with the reload's event in place of the welcome and the
// level.
#pragma once

#include "shared/net/channel/reliable_stream.h"
#include "shared/session/replicate/baseline.h"
#include "shared/session/replicate/event_log.h"
#include "shared/session/replicate/history_download.h"

typedef struct ng_stream_source {
    const ng_world *world;
    const ng_bytes *level;
    ng_baseline *newest_baseline; // NULL while no client needs one
    ng_event_log log;
} ng_stream_source;

typedef struct ng_client_stream {
    ng_stream_source *source;
    uint32_t player;
    uint64_t prefix_offset, baseline_offset;
    ng_bytes prefix;             // the welcome; or all that it lacked at the last reload, and that event
    bool has_level;              // which lies between the prefix and the baseline
    ng_baseline *baseline;       // until it is acknowledged
    ng_history_download history; // likewise its bytes
    bool is_ready;               // the baseline and the history are whole, so every offset is known
    size_t baseline_size, history_size;
    uint64_t log_start; // where the log goes on from the baseline
} ng_client_stream;

ng_client_stream ng_client_stream_open(ng_stream_source *source, ng_welcome welcome);
void ng_client_stream_close(ng_client_stream *stream);

/// Copies what lies past `acknowledged`, so that the source can change. Follow it with the next, once the
/// source has the new world and no baseline of the old. The stream must be ready.
void ng_client_stream_end_level(ng_client_stream *stream, uint64_t acknowledged);
void ng_client_stream_begin_level(ng_client_stream *stream, const ng_bytes *reload_event);

/// Returns `is_ready`, without which it cannot be read. What it writes of the history is taken from the
/// budget.
bool ng_client_stream_prepare(ng_client_stream *stream, size_t *history_budget);

/// Its length so far.
uint64_t ng_client_stream_end(const ng_client_stream *stream);

/// Copies the range into `out`, to which the result points.
ng_segment ng_client_stream_read(const ng_client_stream *stream, ng_byte_range range, uint8_t *out);

/// Lets go of the parts that end at or before this offset.
void ng_client_stream_release(ng_client_stream *stream, uint64_t acknowledged);

/// How many bytes of the log lie past this offset.
uint64_t ng_client_stream_lag(const ng_client_stream *stream, uint64_t acknowledged);
