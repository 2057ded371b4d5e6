#pragma once

#include "shared/base/error.h"
#include "shared/sim/world/level.h"

/// Prints what the drags that do the most work cost: when they are first run, and when they are replayed.
bool ng_bench_heavy_drags(const ng_level *level, ng_error *error);
