// Measures how long a command takes to reach the screen: no ticks with prediction, a round trip without.
#pragma once

#include "shared/base/memory.h"

#include <stdint.h>

/// All zero is a new one; free `unshown.items`.
typedef struct ng_response_meter {
    NG_ARRAY(int64_t) unshown; // the ticks of the commands that no frame has shown yet, oldest first
    int64_t longest_ticks;
} ng_response_meter;

/// `made` is the number of the newest command, and `shown` of the newest in the world about to be drawn.
void ng_response_meter_update(ng_response_meter *meter, uint32_t made, uint32_t shown, int64_t tick);
