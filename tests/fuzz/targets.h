// Entry points for libFuzzer, which the tests also run on seeded damage. Each aborts on a fault.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Reads a map in any dialect. If it is one, exports it untouched and then edited, and reads that.
int fuzz_map(const uint8_t *data, size_t size);
int fuzz_fgd(const uint8_t *data, size_t size);

/// How many inputs were not refused.
extern size_t fuzz_inputs_read;
