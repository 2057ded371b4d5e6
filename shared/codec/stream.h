// A stream of bits that reads or writes through the same calls, so that a message's two directions
// share one field order and one set of ranges. After a failure further calls do nothing, and leave
// values in range; check `failed` once, at the end.
#pragma once

#include "shared/base/byte_order.h"
#include "shared/base/text.h"
#include "shared/math/quant.h"

#include <string.h>

typedef struct ng_stream {
    uint8_t *output; // NULL when reading
    const uint8_t *input;
    size_t position, length; // in bits
    uint64_t held;           // by a writer: the bits of the byte that it is in the middle of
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

/// For the last few bytes, where a whole word cannot be moved.
void ng_stream_last_bits(ng_stream *s, uint32_t *value, unsigned count);

/// Up to 32.
static inline void ng_stream_bits(ng_stream *s, uint32_t *value, unsigned count)
{
    const size_t position = s->position;
    const unsigned shift = position % 8;
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    uint64_t word = 0;
    if (s->failed || s->length - position < 64) {
        ng_stream_last_bits(s, value, count);
    } else if (s->output == NULL) {
        memcpy(&word, s->input + position / 8, sizeof(word));
        s->position = position + count;
        *value = (uint32_t)(ng_little_endian_64(word) >> shift & mask);
    } else {
        word = s->held | (*value & mask) << shift;
        s->held = word >> ((shift + count) & ~7U);
        s->position = position + count;
        word = ng_little_endian_64(word);
        memcpy(s->output + position / 8, &word, sizeof(word));
    }
}

static inline unsigned ng_bit_length(uint32_t value)
{
    return value == 0 ? 0 : 32 - (unsigned)__builtin_clz(value);
}

/// A writer writes `value`, and a reader ignores it. Both return the value that is in the stream.
static inline bool ng_stream_flag(ng_stream *s, bool value)
{
    uint32_t bit = value;
    ng_stream_bits(s, &bit, 1);
    return bit != 0 && !s->failed;
}

static inline uint32_t ng_stream_choice(ng_stream *s, uint32_t value, uint32_t count)
{
    ng_stream_bits(s, &value, ng_bit_length(count - 1));
    return ng_stream_require(s, value < count) ? value : 0;
}

static inline void ng_stream_range(ng_stream *s, int32_t *value, int32_t least, int32_t most)
{
    const uint32_t low = (uint32_t)least;
    *value = (int32_t)(low + ng_stream_choice(s, (uint32_t)*value - low, (uint32_t)most - low + 1));
}

/// All 64 bits.
void ng_stream_wide(ng_stream *s, uint64_t *value);

/// One bit for zero; otherwise the length, then the digits.
void ng_stream_count(ng_stream *s, uint32_t *value);

/// A position in a stream of bytes, below 2^48.
void ng_stream_offset(ng_stream *s, uint64_t *value);

/// Costs one bit if `*value` is `guess`, and little if it is near.
void ng_stream_near(ng_stream *s, int32_t *value, int32_t guess, int32_t least, int32_t most);

/// The same for a series whose guesses miss by about as much each time. `*length` is the bits of the last
/// miss.
void ng_stream_alike(ng_stream *s, int32_t *value, int32_t guess, int32_t limit, unsigned *length);

void ng_stream_double(ng_stream *s, double *value);
void ng_stream_point(ng_stream *s, ng_point *point);
void ng_stream_name(ng_stream *s, ng_name *name);

/// Starts at a whole byte. A reader is left pointing into the stream's data.
void ng_stream_bytes(ng_stream *s, const uint8_t **bytes, size_t size);

/// The same, but a reader gets a copy.
void ng_stream_array(ng_stream *s, uint8_t *bytes, size_t size);

/// Whether a list has an item at `index`. A writer ends the list early, and lowers `*count`, when
/// fewer than `room` bytes are left; a reader sets `*count`, up to `most`.
bool ng_stream_more(ng_stream *s, size_t index, size_t *count, size_t most, size_t room);
