// What the simulator prints and draws.
#include "shared/os/file.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

TestSuite(lagsim, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define ONE_DRAG (SCENARIOS "/one-drag.scn")

Test(lagsim, a_seed_gives_the_same_report_byte_for_byte)
{
    char *reports[3];
    for (int i = 0; i < 3; i++) {
        process run = process_run(ARGS(LAGSIM_PROGRAM, (SCENARIOS "/contest.scn"), "--link", "awful",
                                       "--burst", "4", "--corrupt", "5", "--cap", "40", "--fps", "47",
                                       "--drift", "1", "--json", "--seed", i < 2 ? "8" : "9"));
        reports[i] = strdup(run.out);
        process_free(&run);
    }
    assert_mentions(reports[0], "\"converged\": true");
    cr_assert_str_eq(reports[0], reports[1]);
    cr_assert_str_neq(reports[0], reports[2]);
    for (int i = 0; i < 3; i++)
        free(reports[i]);
}

/// Where a series first reaches the top of its panel, in seconds of a plot that spans `seconds`.
static double time_of_peak(const char *svg, const char *series, double seconds)
{
    char *at = strstr(strstr(svg, series), " d='") + 4;
    double top = HUGE_VAL;
    double when = 0;
    while (*at != '\'') {
        const double x = strtod(at + 1, &at);
        const double y = strtod(at, &at);
        when = y < top ? x : when;
        top = ng_min(top, y);
    }
    return (when - 56) / (502 - 56) * seconds;
}

static void assert_lags(const char *flag, double drawn, double server)
{
    process run =
        process_start(ARGS(LAGSIM_PROGRAM, ONE_DRAG, "--rtt", "400", "--plot", "p.svg", "--json", flag));
    json_t *report = process_json(&run);
    const double seconds = json_real_value(json_object_get(report, "seconds"));
    ng_error error;
    char *svg = ng_file_read_text("p.svg", &error);
    const double cursor = time_of_peak(svg, "class='cursor'", seconds);
    cr_assert_float_eq(time_of_peak(svg, "class='drawn'", seconds) - cursor, drawn, drawn > 0 ? 0.05 : 0.001);
    cr_assert_float_eq(time_of_peak(svg, "class='server'", seconds) - cursor, server, 0.03);
    free(svg);
    json_decref(report);
}

Test(lagsim, the_plot_shows_who_waits_for_whom)
{
    assert_lags(NULL, 0, 0.22);
    assert_lags("--no-predict", 0.44, 0.22);
}

Test(lagsim, a_name_stays_text_in_the_plot_and_the_plot_replaces_no_input)
{
    write_text("s.scn", "player <b>&\xC3\xA9\ngoto 0 -99 99\ntool place box\naim 0 0 0\naim 40 0 0 9");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s.scn", "--plot", "./s.scn"), 1, "s.scn exists and is no .svg file");
    process run = process_run(ARGS(LAGSIM_PROGRAM, "s.scn", "--plot", "p.svg"));
    ng_error error;
    char *svg = ng_file_read_text("p.svg", &error);
    assert_mentions(svg, ">&#60;b&#62;&#38;&#233;: x, units<");
    free(svg);
    process_free(&run);
}

Test(lagsim, a_sweep_plays_every_cell_and_fails_if_one_does)
{
    process run = process_start(
        ARGS(LAGSIM_PROGRAM, ONE_DRAG, "--sweep-rtt", "0,300", "--sweep", "--no-predict", "--json"));
    json_t *sweep = process_json(&run);
    const json_t *runs = json_object_get(sweep, "runs");
    cr_assert_eq(json_array_size(runs), 10);
    for (size_t i = 0; i < 10; i++) {
        int rtt = 0;
        int ticks = 0;
        json_unpack(json_array_get(runs, i), "{si s[{si}]}", "rtt", &rtt, "players", "response_ticks",
                    &ticks);
        cr_assert(rtt == (i < 5 ? 0 : 300) && (ticks >= 18) == (i >= 5), "run %zu: %d ms, %d ticks", i, rtt,
                  ticks);
    }
    json_decref(sweep);
    write_text("s.scn", "prop crate 0 0 16\nplayer a\ngoto 0 -99 99\naim 0 0 16\nclick\ndelete\nplayer "
                        "b\nwait 20\nexpect props 0");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s.scn", "--sweep", "--loss", "0"), 1, "1 of 5 runs failed");
}

Test(lagsim, jobs_that_do_not_go_together_are_wrong_usage)
{
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--replay", "r"), 2, "only one of");
    assert_fails(ARGS(LAGSIM_PROGRAM, "--replay", "r", "--rtt", "9"), 2, "--replay takes only");
    assert_fails(ARGS(LAGSIM_PROGRAM, "--soak", "1", "--plot", "p"), 2, "takes only --seed");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--sweep", "--record", "r"), 2, "not a sweep");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--sweep-loss", "1,,2"), 2, "not '1,,2'");
    write_text("s.scn", "player a\nfault gremlins 3");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s.scn"), 1, "s.scn:2: there is no fault 'gremlins'; there are rtt, ");
}

Test(lagsim, flags_that_will_do_nothing_get_a_note_and_the_table_names_the_corrected_field)
{
    process run = process_run(
        ARGS(LAGSIM_PROGRAM, (SCENARIOS "/contest.scn"), "--rtt", "900", "--queue", "50", "--plot", "p.svg"));
    cr_assert_eq(run.status, 0);
    assert_mentions(run.out, "whatever the flags say");
    assert_mentions(run.out, "--queue does nothing without --cap");
    assert_mentions(run.out, "last corrected in handle");
    process_free(&run);
    assert_succeeds(ARGS("cat", "p.svg"), "contest.scn, with its own faults<");
}
