// Compilers' leak files: reading them, finding them, and following them.
#include "client/launcher/leak_watch.h"
#include "shared/os/file.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/stat.h>

TestSuite(leak, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static const ng_dvec way[] = {{{10, 20.5, 40}}, {{200, 20.5, 40}}, {{200, -150, 64}}, {{900, -140, 64}}};

#define LIN "900.000000 -140.000000 64.000000\n200 -150 64\n200 20.5 40\n10 20.5 40\n"

/// A dot every two units, as a .pts has them.
static ng_buffer dotted(bool reverses_strokes)
{
    ng_buffer text = {0};
    for (size_t i = 1; i < NG_COUNT(way); i++) {
        const ng_dvec from = way[reverses_strokes ? i : i - 1];
        const ng_dvec along = ng_sub(way[reverses_strokes ? i - 1 : i], from);
        for (int done = 0; done + 2 < ng_length(along); done += 2) {
            ng_buffer_add_numbers(&text, ng_along(from, ng_normalize(along), done).axis, 3, 6);
            ng_buffer_add(&text, ng_text_of("\n"));
        }
    }
    return text;
}

/// It has the way's corners in order, each within `slack`, and no others.
static void assert_is_the_way(const ng_polyline *corners, double slack)
{
    size_t next = 0;
    NG_EACH (const ng_dvec, corner, *corners) {
        next += next + 1 < NG_COUNT(way) && ng_distance(*corner, way[next]) > slack;
        cr_assert_leq(ng_distance(*corner, way[next]), slack, "corner %td", corner - corners->items);
    }
    cr_assert(next == NG_COUNT(way) - 1 && corners->count >= NG_COUNT(way) &&
              corners->count < 2 * NG_COUNT(way));
}

static void assert_reads_as_the_way(const char *text, double slack)
{
    ng_polyline corners;
    ng_error error;
    cr_assert(ng_pointfile_parse("a", ng_text_of(text), &corners, &error), "%s", error.message);
    assert_is_the_way(&corners, slack);
    free(corners.items);
}

Test(leak, dots_corners_and_segments_all_give_the_same_way)
{
    assert_reads_as_the_way("10 20.5 40\r\n200 20.5 4e1\r\n\r\n200 -150 64\r\n550 -145 64\r\n900 -140 64", 0);
    assert_reads_as_the_way(
        "10 20.5 40 - 200 20.5 40\n200 20.5 40 - 200 -150 64\n200 -150 64 - 900 -140 64\n", 0);
    for (int reverses = 0; reverses < 2; reverses++) {
        ng_buffer text = dotted(reverses);
        assert_reads_as_the_way(text.items, 4.01);
        free(text.items);
    }
}

static ng_leak_watch watch;
static ng_error error;

static void assert_refused(const char *text, const char *message)
{
    write_text("bad.pts", text);
    cr_assert_not(ng_leak_watch_name(&watch, "bad.pts", &error));
    assert_mentions(error.message, message);
    cr_assert_eq(watch.leak.corners.count, 4, "the leak that was shown is gone");
}

Test(leak, a_bad_file_names_its_fault_and_changes_nothing)
{
    write_text("a.lin", "\xEF\xBB\xBF" LIN);
    cr_assert(ng_leak_watch_name(&watch, "a.lin", &error), "%s", error.message);
    assert_refused("1 2 3\n4 5\n",
                   "bad.pts:2: a point of a leak is three numbers within a million, not '4 5'");
    assert_refused("1 2 3 4\n", "bad.pts:1: a point");
    assert_refused("1 2 3\nnan 0 0\n", "bad.pts:2: a point");
    assert_refused("1 2 3\n1e30 0 0\n", "bad.pts:2: a point");
    assert_refused("1 2 3\n1 2 3\n", "two points or more");
    assert_refused("\n", "bad.pts is empty");
    ng_buffer zigzag = {0};
    for (int i = 0; i <= NG_MOST_POINTFILE_CORNERS; i++)
        ng_buffer_print(&zigzag, "%d %d 0\n", i, i % 2);
    assert_refused(zigzag.items, "limit of 10000 corners");
    free(zigzag.items);
    ng_leak_watch_free(&watch);
}

static ng_level *level;
static ng_world *world;
static ng_time now;

/// With a light where the way starts.
static void open_map(void)
{
    mkdir("out", 0700);
    write_text("a.map", sample_maps[NG_QUAKE].text);
    level = load_level((ng_level_files){.map = "a.map"}, NULL);
    world = ng_world_create(level);
    ng_world_put_prop(world, level->initial_props.items[0]);
}

static void close_map(void)
{
    ng_leak_watch_free(&watch);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

static void write_at(const char *path, const char *text, time_t second)
{
    write_text(path, text);
    cr_assert_eq(utimensat(AT_FDCWD, path, (struct timespec[]){{second}, {second}}, 0), 0);
}

/// The file that is shown after a while, "" or "error".
static const char *shown(void)
{
    int errors = 0;
    for (int i = 0; i < 4; i++)
        errors += !ng_leak_watch_update(&watch, (ng_leak_places){"a.map", "out/b.map"}, world,
                                        now += NG_SECOND, &error);
    cr_assert_leq(errors, 1);
    return errors > 0 ? "error" : ng_leak_is_shown(&watch.leak) ? watch.path : "";
}

Test(leak, the_newest_file_beside_the_map_or_its_export_comes_and_goes)
{
    open_map();
    cr_assert_str_empty(shown());
    write_at("a.lin", LIN, 100);
    cr_assert_str_eq(shown(), "a.lin");
    assert_is_the_way(&watch.leak.corners, 0);
    write_at("out/b.map", "", 200);
    cr_assert_str_empty(shown());
    write_at("out/b.pts", LIN, 300);
    cr_assert_str_eq(shown(), "out/b.pts");
    ng_leak_watch_dismiss(&watch);
    cr_assert_str_empty(shown());
    write_at("out/b.pts", "0 0 0\n9 9 9\n", 400);
    cr_assert(strcmp(shown(), "out/b.pts") == 0 && watch.leak.corners.count == 2);
    write_at("out/b.pts", "", 500);
    cr_assert_str_empty(shown());
    write_at("out/b.pts", "0 0", 600);
    cr_assert_str_eq(shown(), "error");
    write_at("out/b.pts", LIN, 700);
    cr_assert_str_eq(shown(), "out/b.pts");
    remove("out/b.pts");
    cr_assert_str_empty(shown());
    close_map();
}

Test(leak, a_named_file_is_shown_however_old_until_there_is_news)
{
    open_map();
    write_at("old.lin", LIN, 100);
    write_at("out/b.map", "", 200);
    write_at("a.pts", LIN, 300);
    cr_assert(ng_leak_watch_name(&watch, "old.lin", &error));
    cr_assert_str_eq(shown(), "old.lin");
    write_at("old.lin", "0 0 0\n9 9 9\n", 150);
    cr_assert(strcmp(shown(), "old.lin") == 0 && watch.leak.corners.count == 2);
    write_at("a.pts", LIN, 400);
    cr_assert_str_eq(shown(), "a.pts");
    cr_assert(ng_leak_watch_name(&watch, "old.lin", &error));
    write_at("out/b.map", "", 500);
    cr_assert_str_empty(shown());
    cr_assert(ng_leak_watch_name(&watch, "old.lin", &error));
    remove("old.lin");
    cr_assert_str_empty(shown());
    close_map();
}
