// Every event, serialised once for all clients, from the oldest that one of them still lacks.
#pragma once

#include "shared/base/memory.h"

/// All zero is a new one.
typedef struct ng_event_log {
    uint64_t start; // how many bytes have been dropped from the front
    ng_bytes bytes;
} ng_event_log;

static inline uint64_t ng_event_log_end(const ng_event_log *log)
{
    return log->start + log->bytes.count;
}

/// Drops all but the last `needed` bytes, when that is worth the copying.
void ng_event_log_trim(ng_event_log *log, size_t needed);
