// Timing a batch of queries, on a machine that may have other work.
#pragma once

#include "shared/base/error.h"
#include "tools/bench/geometry/aims.h"

typedef struct ng_timed_run {
    void (*answer)(void *context, size_t query);
    void *context;
    double mean_us; // the result
} ng_timed_run;

/// The runners take turns to answer all the queries, and each keeps its best round's CPU time.
void ng_timing(ng_timed_run *runners, size_t runner_count, size_t query_count, int rounds);

/// The time of the slowest query, each being taken at its best.
double ng_slowest_us(const ng_timed_run *runner, size_t query_count, int rounds);

typedef bool ng_aimed_bench(const ng_level *level, ng_bench_aims aims, ng_error *error);

/// A benchmark's main(): loads the map that the command line names, and makes aims in it.
int ng_timing_main(const char *name, const char *about, size_t aim_count, ng_aimed_bench *run, int argc,
                   char **argv);
