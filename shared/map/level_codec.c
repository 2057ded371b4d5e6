#include "shared/map/level_codec.h"

#include "shared/codec/stream.h"
#include "shared/map/level_format.h"

#include <assert.h>
#include <zlib.h>

#define SIZE_FIELD 4
#define COMPRESSION 4 // nearly as small as the default, in a third of the time

ng_bytes ng_level_encode(const ng_level *level)
{
    const ng_bytes plain = ng_level_write(level);
    uint32_t plain_size = (uint32_t)plain.count;
    ng_bytes packed = {0};
    uLongf packed_size = compressBound(plain_size);
    NG_RESERVE(packed, SIZE_FIELD + packed_size);
    ng_stream header = ng_stream_writer(packed.items, SIZE_FIELD);
    ng_stream_bits(&header, &plain_size, 32);
    const bool compressed =
        compress2(packed.items + SIZE_FIELD, &packed_size, plain.items, plain_size, COMPRESSION) == Z_OK;
    assert(compressed);
    packed.count = compressed ? SIZE_FIELD + packed_size : 0;
    free(plain.items);
    return packed;
}

static ng_level *decode(const uint8_t *bytes, size_t size, ng_level_reader *read)
{
    ng_stream header = ng_stream_reader(bytes, size);
    uint32_t claimed = 0;
    ng_stream_bits(&header, &claimed, 32);
    if (header.failed || claimed > NG_LARGEST_LEVEL)
        return NULL;
    uint8_t *plain = ng_alloc(claimed, 1);
    uLongf plain_size = claimed;
    const bool unpacked = uncompress(plain, &plain_size, bytes + SIZE_FIELD, size - SIZE_FIELD) == Z_OK;
    ng_level *level = unpacked ? read(plain, plain_size) : NULL;
    free(plain);
    return level;
}

ng_level *ng_level_decode(const uint8_t *bytes, size_t size)
{
    return decode(bytes, size, ng_level_read);
}

ng_level *ng_level_decode_map(const uint8_t *bytes, size_t size)
{
    return decode(bytes, size, ng_level_read_map);
}

ng_key ng_level_digest(const uint8_t *bytes, size_t size)
{
    return ng_key_hash(&(ng_key){{0}}, bytes, size);
}
