#include "shared/os/compression.h"

#include <zlib.h>

size_t ng_zlib_compress(ng_text plain, uint8_t *out, size_t room)
{
    uLongf size = room;
    // The fastest, since it runs in the player's frame.
    return compress2(out, &size, (const uint8_t *)plain.start, plain.length, Z_BEST_SPEED) == Z_OK ? size : 0;
}

bool ng_zlib_expand(ng_text packed, uint8_t *out, size_t size)
{
    uLongf written = size;
    return uncompress(out, &written, (const uint8_t *)packed.start, packed.length) == Z_OK && written == size;
}
