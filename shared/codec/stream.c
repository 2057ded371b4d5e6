#include "shared/codec/stream.h"

ng_stream ng_stream_writer(uint8_t *buffer, size_t size)
{
    return (ng_stream){.output = buffer, .length = size * 8};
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

void ng_stream_last_bits(ng_stream *s, uint32_t *value, unsigned count)
{
    if (s->output == NULL)
        *value = 0;
    if (!ng_stream_require(s, count <= s->length - s->position))
        return;
    const size_t first = s->position / 8;
    const unsigned shift = s->position % 8;
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    uint64_t word = s->held | (*value & mask) << shift;
    s->position += count;
    for (size_t i = 0; 8 * i < shift + count; i++) {
        if (s->output != NULL)
            s->output[first + i] = (uint8_t)(word >> 8 * i);
        else
            word |= (uint64_t)s->input[first + i] << 8 * i;
    }
    if (s->output != NULL)
        s->held = word >> ((shift + count) & ~7U);
    else
        *value = (uint32_t)(word >> shift & mask);
}

void ng_stream_wide(ng_stream *s, uint64_t *value)
{
    uint32_t halves[2] = {(uint32_t)*value, (uint32_t)(*value >> 32)};
    ng_stream_bits(s, &halves[0], 32);
    ng_stream_bits(s, &halves[1], 32);
    *value = (uint64_t)halves[1] << 32 | halves[0];
}

/// All but the top one, which is set.
static void stream_digits(ng_stream *s, uint32_t *value, unsigned length)
{
    ng_stream_bits(s, value, length - 1);
    *value |= 1U << (length - 1);
}

void ng_stream_count(ng_stream *s, uint32_t *value)
{
    if (!ng_stream_flag(s, *value != 0)) {
        *value = 0;
        return;
    }
    stream_digits(s, value, 1 + ng_stream_choice(s, ng_bit_length(*value) - 1, 32));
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

/// Small either way becomes small: 0, -1, 1, -2 and so on.
static uint32_t fold(int32_t value, int32_t guess)
{
    const uint32_t difference = (uint32_t)value - (uint32_t)guess;
    return difference << 1 ^ (0U - (difference >> 31));
}

static int32_t unfold(ng_stream *s, uint32_t folded, int32_t guess, int32_t least, int32_t most)
{
    const int32_t value = (int32_t)((uint32_t)guess + (folded >> 1 ^ (0U - (folded & 1))));
    return ng_stream_require(s, value >= least && value <= most) ? value : least;
}

void ng_stream_near(ng_stream *s, int32_t *value, int32_t guess, int32_t least, int32_t most)
{
    uint32_t folded = fold(*value, guess);
    ng_stream_count(s, &folded);
    *value = unfold(s, folded, guess, least, most);
}

void ng_stream_alike(ng_stream *s, int32_t *value, int32_t guess, int32_t limit, unsigned *length)
{
    uint32_t folded = fold(*value, guess);
    // Two bits choose one of three lengths round the last, or say that the length follows.
    const unsigned shortest = *length > 1 ? *length - 1 : 0;
    const unsigned step = ng_bit_length(folded) - shortest;
    const unsigned code = ng_stream_choice(s, step < 3 ? step : 3, 4);
    *length = code < 3 ? shortest + code : ng_stream_choice(s, ng_bit_length(folded), 32);
    if (*length > 0 && ng_stream_require(s, *length < 32))
        stream_digits(s, &folded, *length);
    else
        folded = 0;
    *value = unfold(s, folded, guess, -limit, limit);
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
    s->held = 0;
}

void ng_stream_array(ng_stream *s, uint8_t *bytes, size_t size)
{
    const uint8_t *found = bytes;
    ng_stream_bytes(s, &found, size);
    memmove(bytes, found, size);
}

void ng_stream_name(ng_stream *s, ng_name *name)
{
    const size_t length =
        ng_stream_choice(s, s->output != NULL ? (uint32_t)strlen(name->text) : 0, sizeof(name->text));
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
