// Measures loss from the numbers on the datagrams that do arrive, late, twice or in order.
#pragma once

#include <stdint.h>

/// All zero is a new one.
typedef struct ng_arrivals {
    uint64_t sent, arrived; // from the first that was heard up to the newest
    uint32_t newest;
    uint64_t recent; // a bit for each number down from `newest`, set if it needs no more counting
} ng_arrivals;

void ng_arrivals_hear(ng_arrivals *arrivals, uint32_t number);
