#include "tools/bench/geometry/timing.h"

#include "shared/os/program.h"
#include "tools/bench/bench.h"

void ng_timing(ng_timed_run *runners, size_t runner_count, size_t query_count, int rounds)
{
    for (int round = 0; round < rounds; round++)
        for (ng_timed_run *runner = runners; runner < runners + runner_count; runner++) {
            const double start = ng_bench_work();
            for (size_t i = 0; i < query_count; i++)
                runner->answer(runner->context, i);
            const double mean_us = (ng_bench_work() - start) * 1e6 / (double)query_count;
            runner->mean_us = round == 0 ? mean_us : ng_min(runner->mean_us, mean_us);
        }
}

double ng_slowest_us(const ng_timed_run *runner, size_t query_count, int rounds)
{
    // Whole rounds, since a query repeated at once would find the caches and the predictor primed.
    double *best = ng_alloc(query_count, sizeof(*best));
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < query_count; i++) {
            const double start = ng_bench_time();
            runner->answer(runner->context, i);
            const double taken = ng_bench_time() - start;
            best[i] = round == 0 ? taken : ng_min(best[i], taken);
        }
    double slowest = 0;
    for (size_t i = 0; i < query_count; i++)
        slowest = ng_max(slowest, best[i]);
    free(best);
    return slowest * 1e6;
}

int ng_timing_main(const char *name, const char *about, size_t aim_count, ng_aimed_bench *run, int argc,
                   char **argv)
{
    const ng_program program = {.name = name, .usage = "[MAP]", .about = about, .most_operands = 1};
    ng_error error;
    ng_level *level = ng_bench_level(ng_program_parse(&program, argc, argv).items[0], &error);
    if (level == NULL)
        return (int)ng_program_finish(&program, false, &error);
    const ng_bench_aims aims = ng_bench_aims_make(level, aim_count);
    const bool done =
        aims.count > 0 ? run(level, aims, &error) : ng_fail(&error, "the map has no floor to aim from");
    free(aims.items);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
