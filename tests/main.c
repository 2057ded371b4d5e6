// Criterion alone would pass a test that asserts nothing or exits halfway, and a filter that
// matches nothing. Here a test counts only if it reached its end having asserted something.
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/options.h>
#include <stdio.h>
#include <stdlib.h>

static size_t passed, ran;
static bool has_run;

ReportHook(POST_FINI)(struct criterion_test_stats *stats)
{
    if (stats->test_status != CR_STATUS_PASSED)
        return;
    if (stats->passed_asserts > 0)
        passed++;
    else
        fprintf(stderr, "%s::%s asserts nothing\n", stats->test->category, stats->test->name);
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    ran = stats->nb_tests - stats->tests_skipped;
}

int main(int argc, char **argv)
{
    // For the processes that run the tests: glibc would count its cache of freed blocks as memory in use.
    setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", true);
    struct criterion_test_set *tests = criterion_initialize();
    has_run = criterion_handle_args(argc, argv, true);
    criterion_options.full_stats = true;
    const bool clean = has_run && criterion_run_all_tests(tests);
    criterion_finalize(tests);
    if (!has_run)
        return 0;
    // A leak is found after its test has been counted.
    if (!clean && passed == ran && passed > 0)
        passed--;
    printf("%zu passed, %zu failed\n", passed, ran - passed);
    return clean && passed == ran && passed > 0 ? 0 : 1;
}
