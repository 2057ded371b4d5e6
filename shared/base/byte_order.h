// Whole numbers as bytes in a fixed order, on any machine.
#pragma once

#include "shared/base/exact_float.h"

#include <stdint.h>
#include <string.h>

static inline uint32_t ng_swap_32(uint32_t word)
{
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

/// Compilers fold this to a constant.
static inline int ng_is_little_endian(void)
{
    const uint16_t one = 1;
    uint8_t first = 0;
    memcpy(&first, &one, 1);
    return first;
}

// Each of these converts both to and from the machine's own order.

static inline uint32_t ng_little_endian_32(uint32_t word)
{
    return ng_is_little_endian() ? word : ng_swap_32(word);
}

static inline uint32_t ng_big_endian_32(uint32_t word)
{
    return ng_is_little_endian() ? ng_swap_32(word) : word;
}

static inline uint64_t ng_little_endian_64(uint64_t word)
{
    return ng_is_little_endian()
               ? word
               : (uint64_t)ng_swap_32((uint32_t)word) << 32 | ng_swap_32((uint32_t)(word >> 32));
}
