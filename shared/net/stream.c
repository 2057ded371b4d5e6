#include "shared/net/stream.h"

#include <string.h>

ng_stream ng_stream_writer(uint8_t *buffer, size_t size)
{
    return (ng_stream){.output = memset(buffer, 0, size), .length = size * 8};
}

ng_stream ng_stream_reader(const uint8_t *data, size_t size)
{
    return (ng_stream){.input = data, .length = size * 8};
}

size_t ng_stream_size(const ng_stream *s)
{
    return (s->position + 7) / 8;
}

bool ng_stream_finish(const ng_stream *s)
{
    return !s->failed && (s->output != NULL || ng_stream_size(s) * 8 == s->length);
}

static inline void move_bits(ng_stream *s, uint32_t *value, unsigned count)
{
    if (s->output == NULL)
        *value = 0;
    if (!ng_stream_require(s, count <= s->length - s->position))
        return;
    const size_t first = s->position / 8;
    const unsigned shift = s->position % 8;
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    uint64_t bits = (*value & mask) << shift;
    s->position += count;
    for (size_t i = 0; 8 * i < shift + count; i++) {
        if (s->output != NULL)
            s->output[first + i] |= (uint8_t)(bits >> 8 * i);
        else
            bits |= (uint64_t)s->input[first + i] << 8 * i;
    }
    if (s->output == NULL)
        *value = (uint32_t)(bits >> shift & mask);
}

void ng_stream_bits(ng_stream *s, uint32_t *value, unsigned count)
{
    move_bits(s, value, count);
}

void ng_stream_wide(ng_stream *s, uint64_t *value)
{
    uint32_t halves[2] = {(uint32_t)*value, (uint32_t)(*value >> 32)};
    ng_stream_bits(s, &halves[0], 32);
    ng_stream_bits(s, &halves[1], 32);
    *value = (uint64_t)halves[1] << 32 | halves[0];
}

static unsigned bit_length(uint32_t value)
{
    return value == 0 ? 0 : 32 - (unsigned)__builtin_clz(value);
}

uint32_t ng_stream_choice(ng_stream *s, uint32_t value, uint32_t count)
{
    ng_stream_bits(s, &value, bit_length(count - 1));
    return ng_stream_require(s, value < count) ? value : 0;
}

bool ng_stream_flag(ng_stream *s, bool value)
{
    uint32_t bit = value;
    move_bits(s, &bit, 1);
    return bit != 0 && !s->failed;
}

void ng_stream_range(ng_stream *s, int32_t *value, int32_t least, int32_t most)
{
    const uint32_t low = (uint32_t)least;
    *value = (int32_t)(low + ng_stream_choice(s, (uint32_t)*value - low, (uint32_t)most - low + 1));
}

void ng_stream_count(ng_stream *s, uint32_t *value)
{
    if (!ng_stream_flag(s, *value != 0)) {
        *value = 0;
        return;
    }
    const unsigned top = ng_stream_choice(s, bit_length(*value) - 1, 32);
    ng_stream_bits(s, value, top);
    *value |= 1U << top;
}

void ng_stream_offset(ng_stream *s, uint64_t *value)
{
    uint32_t high = (uint32_t)(*value >> 32);
    uint32_t low = (uint32_t)*value;
    ng_stream_count(s, &high);
    ng_stream_count(s, &low);
    // Far beyond any real stream, and small enough that sums cannot overflow.
    *value = ng_stream_require(s, high < 1U << 16) ? (uint64_t)high << 32 | low : 0;
}

void ng_stream_near(ng_stream *s, int32_t *value, int32_t guess, int32_t least, int32_t most)
{
    const uint32_t difference = (uint32_t)*value - (uint32_t)guess;
    uint32_t folded = difference << 1 ^ (0U - (difference >> 31));
    ng_stream_count(s, &folded);
    *value = (int32_t)((uint32_t)guess + (folded >> 1 ^ (0U - (folded & 1))));
    if (!ng_stream_require(s, *value >= least && *value <= most))
        *value = least;
}

void ng_stream_double(ng_stream *s, double *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof(bits));
    ng_stream_wide(s, &bits);
    memcpy(value, &bits, sizeof(bits));
    if (!ng_stream_require(s, isfinite(*value)))
        *value = 0;
}

void ng_stream_point(ng_stream *s, ng_point *point)
{
    ng_stream_range(s, &point->x, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    ng_stream_range(s, &point->y, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    ng_stream_range(s, &point->z, -NG_POINT_LIMIT, NG_POINT_LIMIT);
}

void ng_stream_bytes(ng_stream *s, const uint8_t **bytes, size_t size)
{
    const size_t start = ng_stream_size(s);
    if (!ng_stream_require(s, size <= s->length / 8 - start))
        return;
    if (s->output == NULL)
        *bytes = s->input + start;
    else if (size > 0)
        memcpy(s->output + start, *bytes, size);
    s->position = (start + size) * 8;
}

void ng_stream_name(ng_stream *s, ng_name *name)
{
    const size_t length =
        ng_stream_choice(s, (uint32_t)strnlen(name->text, sizeof(name->text)), sizeof(name->text));
    const uint8_t *bytes = (const uint8_t *)name->text;
    ng_stream_bytes(s, &bytes, length);
    const ng_text text = {(const char *)bytes, s->failed ? 0 : length};
    ng_stream_require(s, ng_text_is_printable(text));
    *name = ng_name_from(text);
}

bool ng_stream_more(ng_stream *s, size_t index, size_t *count, size_t most, size_t room)
{
    const bool fits = s->length - s->position > room * 8;
    const bool more = ng_stream_flag(s, index < *count && fits) && ng_stream_require(s, index < most);
    if (!more)
        *count = index;
    return more;
}
