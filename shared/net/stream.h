// A stream of bits that reads or writes through the same calls, so that a message's two directions
// share one field order and one set of ranges. After a failure further calls do nothing, and leave
// values in range; check `failed` once, at the end.
#pragma once

#include "shared/sim/level.h"

typedef struct ng_stream {
    uint8_t *output; // NULL when reading
    const uint8_t *input;
    size_t position, length; // in bits
    bool failed;
} ng_stream;

ng_stream ng_stream_writer(uint8_t *buffer, size_t size);
ng_stream ng_stream_reader(const uint8_t *data, size_t size);

/// Whole bytes used so far.
size_t ng_stream_size(const ng_stream *s);

/// Whether all went well and, for a reader, nothing is left over.
bool ng_stream_finish(const ng_stream *s);

/// Fails the stream unless `condition` holds, which it returns.
static inline bool ng_stream_require(ng_stream *s, bool condition)
{
    s->failed = s->failed || !condition;
    return !s->failed;
}

void ng_stream_bits(ng_stream *s, uint32_t *value, unsigned count);
void ng_stream_wide(ng_stream *s, uint64_t *value);

/// Writes `value`, or ignores it and reads one. Returns the one in the stream.
bool ng_stream_flag(ng_stream *s, bool value);
uint32_t ng_stream_choice(ng_stream *s, uint32_t value, uint32_t count);

void ng_stream_range(ng_stream *s, int32_t *value, int32_t least, int32_t most);

/// One bit for zero; otherwise the length, then the digits.
void ng_stream_count(ng_stream *s, uint32_t *value);
void ng_stream_offset(ng_stream *s, uint64_t *value);

/// Costs one bit if `*value` is `guess`, and little if it is near.
void ng_stream_near(ng_stream *s, int32_t *value, int32_t guess, int32_t least, int32_t most);

void ng_stream_double(ng_stream *s, double *value);
void ng_stream_point(ng_stream *s, ng_point *point);
void ng_stream_name(ng_stream *s, ng_name *name);

/// Starts at a whole byte. A reader is left pointing into the stream's data.
void ng_stream_bytes(ng_stream *s, const uint8_t **bytes, size_t size);

/// Whether a list has an item at `index`. A writer ends the list early, and lowers `*count`, when
/// fewer than `room` bytes are left; a reader sets `*count`, up to `most`.
bool ng_stream_more(ng_stream *s, size_t index, size_t *count, size_t most, size_t room);
