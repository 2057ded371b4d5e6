// How fast a map loads, tree included, beside libc's strtod() reading only its numbers; and how the
// time and the memory grow when the map is written out ten times over.
#include "shared/map/load.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "tools/bench/bench.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#define RUNS 7

static bool load(ng_text text, ng_error *error)
{
    ng_map_info info;
    ng_level *level = ng_level_parse("the map", text, &info, error);
    const bool is_loaded = level != NULL;
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
    return is_loaded;
}

static bool read_numbers(ng_text text, ng_error *error)
{
    double sum = 0;
    for (const char *at = text.start; *(at += strcspn(at, "-0123456789")) != '\0';) {
        char *end = NULL;
        sum += fabs(strtod(at, &end));
        at = end > at ? end : at + 1;
    }
    return sum > 0 || ng_fail(error, "the map has no numbers");
}

static bool measure(const char *name, bool (*work)(ng_text, ng_error *), ng_text text, ng_error *error)
{
    double best = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        const ng_time start = ng_clock_now();
        if (!work(text, error))
            return false;
        best = ng_min(best, ng_time_to_seconds(ng_clock_now() - start));
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double megabytes = (double)text.length / 1e6;
    printf("%-16s %6.1f MB %8.1f ms %6.0f MB/s   peak so far %4.0f MB\n", name, megabytes, best * 1e3,
           megabytes / best, (double)usage.ru_maxrss / 1e3);
    return true;
}

static bool run(ng_text text, ng_error *error)
{
    if (!measure("strtod alone", read_numbers, text, error) || !measure("netgizmo", load, text, error))
        return false;
    ng_buffer tenfold = {0};
    const char *entities = strchr(text.start, '{');
    const bool can_repeat = entities != NULL && ng_text_starts_with(text, "Version ");
    for (int i = 0; i < 10; i++) // a Doom 3 map says its version only once
        ng_buffer_print(&tenfold, "%s\n", i > 0 && can_repeat ? entities : text.start);
    const bool is_measured = measure("ten times over", load, ng_buffer_text(&tenfold), error);
    free(tenfold.items);
    return is_measured;
}

int main(int argc, char **argv)
{
    const ng_program program = {.name = "bench-load",
                                .usage = "[MAP]",
                                .about =
                                    "Times the loading of MAP, or of a made-up one. Each is the best of 7.",
                                .most_operands = 1};
    const char *path = ng_program_parse(&program, argc, argv).items[0];
    ng_error error;
    ng_buffer source = path != NULL ? (ng_buffer){0} : ng_bench_map();
    const bool done =
        (path == NULL || ng_file_read(path, &source, &error)) && run(ng_buffer_text(&source), &error);
    free(source.items);
    return (int)ng_program_finish(&program, done, &error);
}
