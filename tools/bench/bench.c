#include "tools/bench/bench.h"

#include "shared/base/hash.h"
#include "shared/map/map_builder.h"

#include <time.h>

#define PLOTS_ACROSS 28
#define STOREYS 2
#define PLOT 256.0
#define STOREY 768.0

static void write_plot(ng_map_builder *map, ng_dvec corner, ng_random *random)
{
    ng_dvec spots[3];
    for (size_t i = 0; i < NG_COUNT(spots); i++) {
        const double x = round(ng_random_range(random, 0, PLOT - 96));
        spots[i] = ng_add(corner, ng_dv(x, round(ng_random_range(random, 0, PLOT - 96)), 0));
    }
    const double slant = 48 * (double)(ng_random_bits(random) % 3);
    ng_map_builder_add_box(map, ng_sub(corner, ng_dv(0, 0, 16)), ng_add(corner, ng_dv(PLOT, PLOT, 0)),
                           "floor");
    ng_map_builder_add_wall(map, spots[0], ng_add(spots[0], ng_dv(96, slant, 128)), 16, "stone");
    ng_map_builder_add_ramp(map, spots[1], ng_add(spots[1], ng_dv(64, 48, 40)), corner.z + 8, "stone");
    ng_map_builder_add_box(map, ng_add(spots[2], ng_dv(0, 0, 48)), ng_add(spots[2], ng_dv(64, 32, 52)),
                           "wood");
}

ng_buffer ng_bench_map(void)
{
    ng_random random = {.seed = 1};
    ng_map_builder map = ng_map_builder_begin();
    for (int storey = 0; storey < STOREYS; storey++)
        for (int row = 0; row < PLOTS_ACROSS; row++)
            for (int column = 0; column < PLOTS_ACROSS; column++)
                write_plot(&map, ng_dv(column * PLOT, row * PLOT, storey * STOREY), &random);
    ng_map_builder_finish(&map);
    return map;
}

ng_level *ng_bench_level(const char *path, ng_error *error)
{
    ng_map_info info = {0};
    ng_buffer source = path == NULL ? ng_bench_map() : (ng_buffer){0};
    ng_level *level = path == NULL ? ng_level_parse("town.map", ng_buffer_text(&source), &info, error)
                                   : ng_level_load((ng_level_files){.map = path}, &info, error);
    ng_warnings_free(&info.warnings);
    free(source.items);
    return level;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double ng_bench_work(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double ng_bench_time(void)
{
    return read_clock(CLOCK_MONOTONIC);
}
