// The part of a reliable stream that gives a joining player their undo history, which
// nobody else is sent. A long history is written a slice at each update, so that the other players do not
// wait for it. What is logged meanwhile is copied in between the slices, so the client applies each to the
// world that it was taken from.
#pragma once

#include "shared/net/protocol/reliable_messages.h"

/// How many changes one update writes, for all who are joining: about a millisecond's work.
#define NG_HISTORY_SLICE 4000

/// All zero has not begun. In the reliable stream, `bytes` take the place of the log from `log_start` to
/// `log_end`.
typedef struct ng_history_download {
    bool has_begun;
    uint32_t next_step;
    uint64_t log_start, log_end;
    ng_bytes bytes; // the owner frees them
} ng_history_download;

/// Writes steps until `*budget` changes are used up, and returns whether all are written. `log` is the end of
/// the log, which has `log_end` bytes in all, and goes back at least to the last call.
bool ng_history_download_advance(ng_history_download *download, const ng_world *world, uint32_t player,
                                 const ng_bytes *log, uint64_t log_end, size_t *budget);
