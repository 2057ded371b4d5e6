// Placing the catalogue's kinds among props.
#pragma once

#include "tools/bench/geometry/aims.h"

/// Prints a table for props scattered through the map, and one for props piled where the aims point.
void ng_bench_furnished(const ng_level *level, ng_bench_aims aims);
