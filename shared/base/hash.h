// Hashing and seeded random numbers, the same on every machine. Neither is fit for secrets.
#pragma once

#include "shared/base/exact_float.h"

#include <stddef.h>
#include <stdint.h>

/// Folds `value` into `hash`, with SplitMix64's constants.
static inline uint64_t ng_hash(uint64_t hash, uint64_t value)
{
    uint64_t bits = (hash + 0x9e3779b97f4a7c15U) ^ value;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t ng_hash_text(uint64_t hash, const char *text)
{
    for (; *text != '\0'; text++)
        hash = ng_hash(hash, (uint8_t)*text);
    return hash;
}

static inline uint64_t ng_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | ((const uint8_t *)bytes)[i];
        hash = i % 8 == 7 ? ng_hash(hash, word) : hash;
    }
    return ng_hash(ng_hash(hash, word), size);
}

typedef struct ng_random {
    uint64_t seed, drawn;
} ng_random;

static inline uint64_t ng_random_bits(ng_random *random)
{
    return ng_hash(ng_hash(0, random->seed), random->drawn++);
}

/// Uniform in [low, high).
static inline double ng_random_range(ng_random *random, double low, double high)
{
    return low + (high - low) * (double)(ng_random_bits(random) >> 11) * 0x1p-53;
}
