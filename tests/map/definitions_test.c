// Entity definitions in each format, from several files.
#include "shared/base/hash.h"
#include "shared/map/level_format.h"
#include "tests/fuzz/targets.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <sys/stat.h>

TestSuite(definitions, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static const char sample_def[] = "// Notes\n"
                                 "/*QUAKED _Aimed\n\"mangle\" where it looks\n*/\n"
                                 "/*QUAKED turret (1 .5 0)(-8 -12 0) (8 12 40) ASLEEP x LOUD\n"
                                 "{ base(\"_Aimed\"); }\nIt shoots (often).\nwait : between shots\n*/\n"
                                 "/*QUAKED gate (0 .5 .8) ? OPEN\nIt is never closed.\n"
                                 "/*QUAKED coin (0 0 1) (-2 -2 -2) (2 2 2)*/\n";

static const char sample_ent[] =
    "\n<?xml version=\"1.0\"?>\n<classes>\n<!-- <point name=\"old\"/> -->\n"
    "<list name=\"sorts\"><item name=\"a\" value=\"1\"/></list>\n"
    "<point name=\"turret\" color=\"1 .5 0\" box=\"-8 -12 0 8 12 40\">Turns 90\xB0 &amp; shoots.\n"
    "<angles key=\"aim\"/><target key=\"victim\">Who.</target><flag key=\"LOUD\" bit=\"2\"/></point>\n"
    "<group name=\"gate\" color=\"0 .5 .8\"><angle key=\"angle\"/></group>\n"
    "<point name='coin' box='-2 -2 -2 2 2 2'/></classes>\n";

static ng_level *load_quietly(ng_level_files files)
{
    ng_map_info info;
    ng_level *level = load_level(files, &info);
    CHECK(info.warnings.count == 0, "%s", info.warnings.items[0]);
    return level;
}

/// `expected` has each key's name and the first letter of its type.
static void assert_keys(const ng_kind *kind, const char *expected)
{
    ng_buffer found = {0};
    NG_EACH (const ng_class_key, key, kind->keys)
        ng_buffer_print(&found, "%s:%c ", key->name.text, "oapntn"[key->type]);
    cr_assert_str_eq(ng_buffer_text(&found).start, expected);
    free(found.items);
}

Test(definitions, radiants_files_give_point_classes_whatever_their_ending)
{
    const char *const cases[][2] = {{sample_def, "wait:o mangle:o "}, {sample_ent, "aim:a victim:t "}};
    const char *const others[] = {"gate", "_Aimed", "old", "sorts"};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text("a.txt", cases[i][0]);
        ng_level *level = load_quietly((ng_level_files){.fgd = {"a.txt"}});
        const ng_kind *turret = kind_named(level, "turret");
        assert_near(turret->bounds.low, ng_dv(-8, -12, 0), 0);
        assert_near(turret->bounds.high, ng_dv(8, 12, 40), 0);
        cr_assert_eq(turret->hulls.items[0]->sides[2].colour, 0xFF8000);
        assert_keys(turret, cases[i][1]);
        assert_near(kind_named(level, "coin")->bounds.high, ng_dv(2, 2, 2), 0);
        for (size_t j = 0; j < NG_COUNT(others); j++)
            cr_assert_eq(ng_level_find_kind(level, ng_text_of(others[j])), NG_NO_KIND, "%s", others[j]);
        ng_level_destroy(level);
    }
}

Test(definitions, keys_are_inherited_and_travel_with_the_level)
{
    write_text("a.fgd",
               "@BaseClass size(4 4 4) = Bulb [ aim(angle) to(string) ]\n"
               "@PointClass base(Bulb) = bulb : \"One (1)\" + \"bulb\"\n[\n"
               " to(target_destination) readonly : \"To\" : : \"not(this)\"\n input On(void) : \"x\"\n"
               " style(choices) : \"Style\" : 0 = [ 0 : \"a\" ]\n output OnLit(void)\n tip (vecline)\n]\n"
               "@PointClass base(Bulb) = torch []\n"
               "@ExtendClass = torch [ id(target_source) ]\n");
    ng_level *sent = load_quietly((ng_level_files){.fgd = {"a.fgd"}});
    const ng_bytes bytes = ng_level_write(sent);
    ng_error error;
    ng_level *levels[] = {sent, ng_level_read(bytes.items, bytes.count),
                          ng_level_reload(sent, (ng_level_files){0}, &error)};
    for (size_t i = 0; i < NG_COUNT(levels); i++) {
        assert_keys(kind_named(levels[i], "bulb"), "to:t style:o tip:p aim:a ");
        assert_keys(kind_named(levels[i], "torch"), "id:n aim:a to:o ");
        assert_near(kind_named(levels[i], "bulb")->bounds.high, ng_dv(2, 2, 2), 0);
        ng_level_destroy(levels[i]);
    }
    free(bytes.items);
}

Test(definitions, every_file_counts_and_the_later_wins)
{
    write_text("game.fgd", sample_fgd);
    write_text("mod.fgd", "@PointClass base(Monster) = imp []\n@PointClass size(2 2 2) = monster_ogre []\n"
                          "@PointClass base(light) = light [ glow(angle) ]");
    write_text("more.def", sample_def);
    ng_level *level = load_quietly((ng_level_files){.fgd = {"game.fgd", "mod.fgd", "more.def"}});
    assert_near(kind_named(level, "imp")->bounds.high, ng_dv(16, 16, 40), 0);
    assert_near(kind_named(level, "monster_ogre")->bounds.high, ng_dv(1, 1, 1), 0);
    assert_near(kind_named(level, "light")->bounds.high, ng_dv(5, 10, 15), 0);
    ng_level_destroy(level);

    write_text("a.scn",
               "prop monster_knight 0 0 24\nprop imp 64 0 24\nprop coin 0 64 2\nplayer a\nexpect props 3");
    process run =
        process_run(ARGS(LAGSIM_PROGRAM, "a.scn", "--fgd", "game.fgd", "--fgd=mod.fgd", "--fgd", "more.def"));
    cr_assert_eq(run.status, 0, "%s", run.err);
    process_free(&run);
    assert_fails(ARGS(LAGSIM_PROGRAM, "a.scn", "--fgd", "gone.fgd", "--fgd", "game.fgd"), 1, "gone.fgd");
}

Test(definitions, an_include_is_found_in_any_letter_case_and_the_exact_one_first)
{
    mkdir("a [b]", 0777);
    mkdir("a [b]/Shared", 0777);
    write_text("a [b]/Shared/base*.FGD", "@PointClass = one []");
    write_text("a [b]/TWO.fgd", "@PointClass = wrong []");
    write_text("a [b]/two.fgd", "@PointClass = two []");
    write_text("a [b]/mod.fgd", "@include \"shared\\Base*.fgd\"\n@include \"two.fgd\"");
    ng_level *level = load_quietly((ng_level_files){.fgd = {"a [b]/mod.fgd", "a [b]/mod.fgd"}});
    cr_assert(kind_named(level, "one") != kind_named(level, "two"));
    cr_assert_eq(ng_level_find_kind(level, ng_text_of("wrong")), NG_NO_KIND);
    ng_level_destroy(level);
}

static void assert_refused(const char *path, const char *text, const char *message)
{
    write_text(path, text);
    ng_error error;
    cr_assert_null(ng_level_load((ng_level_files){.fgd = {path}}, NULL, &error));
    assert_mentions(error.message, message);
}

Test(definitions, a_broken_file_is_refused_with_its_line)
{
    assert_refused("a.def", "\n/*QUAKED a (0 0 0) ?\nhelp",
                   "a.def:2: the file ends before this class is closed");
    assert_refused("a.def", "/*QUAKED a ?*/\n/*QUAKED (0 0 0) ?*/", "a.def:2: this class has no name");
    assert_refused("a.def", "nothing", "a.def:1: it defines no classes");
    assert_refused("a.ent", "\n<classes>\n<point name=\"a\">\n</classes>", "a.ent:4: this is not the XML");
    assert_refused("a.ent", WORLD(""), "a.ent:1: this is not the XML");
    assert_refused("a.ent", "<classes/>", "a.ent:1: it defines no classes");
}

Test(definitions, past_a_limit_they_are_refused)
{
    ng_buffer text = {0};
    ng_buffer_print(&text, "@BaseClass = Wide [");
    for (int i = 0; i < 1024; i++)
        ng_buffer_print(&text, " k%d(string)", i);
    ng_buffer_print(&text, "]");
    for (int i = 0; i < 1024; i++)
        ng_buffer_print(&text, "@PointClass base(Wide) = c%d []", i);
    assert_refused("a.fgd", text.items, "more than the limit of 1048576 keys and bases");
    text.count = 0;
    for (int i = 0; i < NG_MAX_KINDS; i++)
        ng_buffer_print(&text, "@PointClass = c%d []", i);
    assert_refused("a.fgd", text.items, "limit of 65535 kinds");
    free(text.items);
}

Test(definitions, a_full_catalogue_does_not_push_out_a_worlds_own_classes)
{
    write_text("old.fgd", "@PointClass = kept []");
    ng_level *old = load_quietly((ng_level_files){.fgd = {"old.fgd"}});
    ng_buffer text = {0};
    for (size_t i = old->kinds.count - 1; i < NG_MAX_KINDS; i++)
        ng_buffer_print(&text, "@PointClass = c%zu []", i);
    write_text("new.fgd", text.items);
    ng_error error;
    cr_assert_null(ng_level_reload(old, (ng_level_files){.fgd = {"new.fgd"}}, &error));
    assert_mentions(error.message, "the world's own kinds and the new ones");
    free(text.items);
    ng_level_destroy(old);
}

Test(definitions, a_damaged_file_is_read_or_refused_by_name)
{
    ng_random random = {.seed = 3};
    for (size_t round = 0; round < 2000; round++) {
        char *text = ng_text_copy(ng_text_of(round % 2 == 0 ? sample_def : sample_ent));
        const size_t length = strlen(text);
        const size_t place = ng_random_bits(&random) % length;
        text[place] = "()<>\"/*\n ?:"[ng_random_bits(&random) % 11];
        (round % 2 == 0 ? fuzz_def : fuzz_ent)((const uint8_t *)text,
                                               round % 3 == 0 ? ng_random_bits(&random) % length : length);
        free(text);
    }
    cr_assert(fuzz_inputs_read > 500 && fuzz_inputs_read < 2000, "%zu", fuzz_inputs_read);
}
