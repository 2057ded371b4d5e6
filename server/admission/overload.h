// Notices when the players need more CPU than there is. Everyone is then asked for fewer
// commands and sent fewer snapshots, alike. A drag depends only on the newest ray, so nothing is lost by
// that.
#pragma once

#include "shared/net/protocol/messages.h"

#include <stdio.h>

/// All zero is a new one.
typedef struct ng_overload {
    uint32_t level; // the slowdown, less one
    double load;    // the share of the last period that went on updates

    // Of the period under way.
    ng_time since, busy;
    ng_time for_players; // the part of that which a slowdown would lessen, as it would not a flood of noise
    uint32_t heavy_periods, light_periods;

    uint32_t logged_level;
    ng_time logged_at;
} ng_overload;

/// Call at the start of each update, having added the last one's times.
void ng_overload_update(ng_overload *overload, ng_time now, FILE *log);
