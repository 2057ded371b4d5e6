// What the benchmarks share.
#pragma once

#include "shared/map/load.h"

/// A town of floors, walls, ramps and shelves, as .map text that the caller frees.
ng_buffer ng_bench_map(void);

/// Of the map at `path`, or of the made-up one if that is NULL. NULL on failure.
ng_level *ng_bench_level(const char *path, ng_error *error);

/// In seconds, from any origin: the CPU time that this thread has used, and the true time.
double ng_bench_work(void);
double ng_bench_time(void);
