// Reads little-endian fields from bytes that may be anything. Past the end, every call gives zero and sets
// `failed`, so a caller checks once, and before it trusts a count.
#pragma once

#include "shared/base/text.h"

#include <string.h>

typedef struct ng_byte_reader {
    ng_text bytes;
    uint64_t at;
    bool failed;
} ng_byte_reader;

static inline ng_byte_reader ng_byte_reader_at(ng_text bytes, uint64_t offset)
{
    return (ng_byte_reader){bytes, offset, offset > bytes.length};
}

/// Fails the reader unless `condition` holds. Returns whether it is still sound.
static inline bool ng_read_require(ng_byte_reader *r, bool condition)
{
    r->failed = r->failed || !condition;
    return !r->failed;
}

/// Whether that many items of that size are left, as it requires.
static inline bool ng_read_has(ng_byte_reader *r, uint64_t count, uint64_t size)
{
    return ng_read_require(r, r->failed || size == 0 || count <= (r->bytes.length - r->at) / size);
}

/// NULL on failure.
static inline const uint8_t *ng_read_bytes(ng_byte_reader *r, uint64_t size)
{
    if (!ng_read_has(r, size, 1))
        return NULL;
    r->at += size;
    return (const uint8_t *)r->bytes.start + r->at - size;
}

/// Of one to four bytes.
static inline uint32_t ng_read_unsigned(ng_byte_reader *r, unsigned size)
{
    const uint8_t *bytes = ng_read_bytes(r, size);
    uint32_t value = 0;
    for (unsigned i = 0; bytes != NULL && i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline uint32_t ng_read_u32(ng_byte_reader *r)
{
    return ng_read_unsigned(r, 4);
}

static inline uint16_t ng_read_u16(ng_byte_reader *r)
{
    return (uint16_t)ng_read_unsigned(r, 2);
}

/// It may be infinite, or no number.
static inline float ng_read_float(ng_byte_reader *r)
{
    const uint32_t bits = ng_read_u32(r);
    float value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

static inline void ng_read_floats(ng_byte_reader *r, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = ng_read_float(r);
}

/// A field of a fixed size, up to its first zero.
static inline ng_text ng_read_name(ng_byte_reader *r, size_t size)
{
    const char *start = (const char *)ng_read_bytes(r, size);
    return start != NULL ? (ng_text){start, strnlen(start, size)} : ng_text_of("");
}

static inline bool ng_bytes_start_with(ng_text bytes, const char *mark)
{
    return bytes.length >= strlen(mark) && memcmp(bytes.start, mark, strlen(mark)) == 0;
}
