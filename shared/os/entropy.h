#pragma once

#include <stdint.h>

/// From the system, for numbers that nobody else may guess or repeat.
uint64_t ng_entropy(void);
