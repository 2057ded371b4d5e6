// The work back out, in the map's own dialect.
#include "shared/base/hash.h"
#include "shared/export/export_file.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/os/file.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <sys/stat.h>
#include <unistd.h>

TestSuite(export, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define LOOK "player a\ngoto -90 -160 120\n"
#define THE_LIGHT LOOK "aim 10 20.5 40\nclick\n"
#define FURNISH                                                                                        \
    LOOK "tool place crate\naim -60 0 0\nclick\ntool place door\nyaw 33\naim 80 -40 0\nclick\ngrab "   \
         "control\ntype 70\n"                                                                          \
         "tool place plant\naim -20 -70 0\nclick\ntool select\naim placed\nclick\ngrab scale-z\ntype " \
         "1.7\ngrab rotate-x\ntype 21.5\n"

static ng_level *parse(ng_text bytes, ng_map_info *info)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", bytes, info, &error);
    CHECK(level != NULL, "%s in:\n%s", error.message, bytes.start);
    return level;
}

/// As the player's own client writes it, which must be what the server would.
static ng_buffer exported(ng_text source, const char *scenario)
{
    rig r = rig_play_on(parse(source, NULL), scenario);
    ng_buffer by[2] = {{0}};
    ng_export_map(rig_world(&r, 0), &by[0]);
    ng_export_map(rig_server_world(&r), &by[1]);
    CHECK(by[0].count == by[1].count && memcmp(by[0].items, by[1].items, by[0].count) == 0,
          "client and server differ");
    free(by[1].items);
    rig_free(&r);
    return by[0];
}

static ng_buffer replaced(const char *text, const char *old, const char *new)
{
    ng_buffer out = {0};
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old))
        ng_buffer_print(&out, "%.*s%s", (int)(found - text), text, new);
    ng_buffer_add(&out, ng_text_of(text));
    return out;
}

static void assert_only_change(const char *source, const char *scenario, const char *old, const char *new)
{
    ng_buffer out = exported(ng_text_of(source), scenario);
    ng_buffer expected = replaced(source, old, new);
    cr_assert_not_null(strstr(source, old));
    cr_assert_str_eq(out.items, expected.items);
    free(out.items);
    free(expected.items);
}

Test(export, with_no_edits_or_undone_ones_every_byte_stays_however_the_file_was_saved)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps) * 3; i++) {
        ng_buffer lines =
            replaced(sample_maps[i / 3].text, "\n", (const char *[]){"\n", "\r\n", "\t\r"}[i % 3]);
        ng_buffer source = {0};
        ng_buffer_print(&source, "%s%.*s%s", i % 3 == 1 ? "\xEF\xBB\xBF" : "",
                        (int)lines.count - (i % 3 == 0), lines.items, i % 3 == 2 ? "\x1A" : "");
        assert_only_change(source.items,
                           THE_LIGHT "grab move-x\ntype 5\ngrab move-x\ntype -5\ngrab rotate-z\ntype "
                                     "37\ngrab rotate-z\ntype -37\nduplicate\nundo",
                           "light", "light");
        free(lines.items);
        free(source.items);
    }
}

Test(export, a_move_changes_one_number_and_keeps_the_spelling_of_the_rest)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++)
        assert_only_change(sample_maps[i].text, THE_LIGHT "grab move-x\ntype -10.25", "\"10  20.50",
                           "\"-0.25  20.50");
}

Test(export, a_turn_goes_into_the_key_that_the_entity_has_or_the_dialect_wants)
{
#define TURN(axis, degrees) THE_LIGHT "grab rotate-" axis "\ntype " degrees
#define DOOM(keys) "Version 2\n" ENTITY("a", LIGHT_ORIGIN keys)
#define SOURCE(keys) VMF("", "entity\n{\n\t\"classname\" \"a\"\n\t" LIGHT_ORIGIN keys "}\n")
    assert_only_change(ENTITY("a", LIGHT_ORIGIN), TURN("z", "-90"), "4e1\"\n", "4e1\"\n\"angle\" \"270\"\n");
    assert_only_change(ENTITY("a", "\"Angle\"\t\"45.0\"\n" LIGHT_ORIGIN), TURN("z", "22.5"), "45.0", "67.5");
    assert_only_change(ENTITY("a", "\"angles\" \"30.0 10 -0\"\n" LIGHT_ORIGIN), TURN("z", "80"), "30.0 10 -0",
                       "30.0 90 -0");
    assert_only_change(ENTITY("light", "\"mangle\" \"10 -45.0 0\"\n" LIGHT_ORIGIN), TURN("z", "80"),
                       "10 -45.0", "90 -45.0");
    assert_only_change(DOOM(""), TURN("z", "15"), "4e1\"\n", "4e1\"\n\"angle\" \"15\"\n");
    assert_only_change(DOOM(""), TURN("x", "90"), "4e1\"\n", "4e1\"\n\"rotation\" \"1 0 0 0 0 1 0 -1 0\"\n");
    assert_only_change(DOOM("\"rotation\" \"2 0 0 0 2 0 0 0 2.0\"\n"), TURN("z", "90"), "2 0 0 0 2 0 0 0 2.0",
                       "0 2 0 -2 0 0 0 0 2.0");
    assert_only_change(SOURCE(""), TURN("y", "30"), "4e1\"\n", "4e1\"\n\t\"angles\" \"30 0 0\"\n");
    assert_only_change(DOOM("\"rotation\" \"0 2 0 2 0 0 0 0 2\"\n"), TURN("z", "90"), "0 2 0 2 0 0",
                       "-2 0 0 0 2 0");
    assert_only_change(SOURCE("\"angles\" \"0 0.0 0\"\n\"pitch\" \"100\"\n"), TURN("y", "-45"), "0 0.0 0",
                       "-45 0.0 0");
}

Test(export, keys_that_repeat_the_pose_follow_it_and_those_that_only_look_like_it_stay)
{
    assert_only_change(SOURCE("\"classname\" \"light_spot\"\n\"angles\" \"0 0 0\"\n\"pitch\" \"-45\"\n"),
                       TURN("y", "30"), "0 0 0\"\n\"pitch\" \"-45", "-75 0 0\"\n\"pitch\" \"-75");
    assert_only_change(SOURCE("\"angles\" \"0 0 0\"\n\"BasisU\" \"1 0 0\"\n"), TURN("z", "90"),
                       "0 0 0\"\n\"BasisU\" \"1 0", "0 90 0\"\n\"BasisU\" \"0 1");
    assert_only_change(DOOM("\"light_origin\" \"10  20.50 9\"\n"), THE_LIGHT "grab move-x\ntype 5",
                       "\"10  20.50", "\"15  20.50");
    assert_only_change(ENTITY("light", "\"angle\" \"40\"\n\"target\" \"t\"\n" LIGHT_ORIGIN), TURN("z", "30"),
                       "4e1\"\n", "4e1\"\n\"mangle\" \"30 0 0\"\n");
}

Test(export, a_deleted_entity_takes_only_its_own_lines)
{
    assert_only_change(sample_maps[NG_QUAKE].text, THE_LIGHT "delete",
                       ENTITY("light", LIGHT_ORIGIN "\"_mine\" \"caf\xE9\"\n"), "");
    assert_only_change(WORLD("") "{ \"classname\" \"a\" " LIGHT_ORIGIN " } // why\n", THE_LIGHT "delete",
                       "{ \"classname\" \"a\" " LIGHT_ORIGIN " }", "");
}

Test(export, a_duplicate_has_all_its_originals_keys_but_its_own_identity)
{
#define MARKS(indent)                                                   \
    indent "\"_netgizmo_pose\" \"10 20.5 48 0 0 0 1 1 1 1 0\"\n" indent \
           "\"_netgizmo_id\" \"1 1 2948332257\"\n"
#define COPY THE_LIGHT "duplicate\ngrab move-z\ntype 8"
    assert_only_change(
        sample_maps[NG_QUAKE].text, COPY, "\xE9\"\n}\n",
        "\xE9\"\n}\n" ENTITY("light", "\"origin\" \"10  20.50 48\"\n\"_mine\" \"caf\xE9\"\n" MARKS("")));
    assert_only_change(
        sample_maps[NG_DOOM_3].text, COPY, "4e1\"\n}\n",
        "4e1\"\n}\n" ENTITY("light", "\"name\" \"netgizmo_5\"\n\"origin\" \"10  20.50 48\"\n" MARKS("")));
    assert_only_change(
        sample_maps[NG_VMF].text, COPY, "cameras",
        "entity\n{\n\t\"id\" \"41\"\n\t\"classname\" \"light\"\n\t\"origin\" \"10  20.50 "
        "48\"\n" MARKS("\t") "\tconnections\n\t{\n\t\t\"OnUser1\" \"a\x1B\\\"b\\\"\x1B\"\n\t}\n}\ncameras");
}

static void assert_same_props(const ng_world *world, const ng_level *reopened)
{
    cr_assert_eq(reopened->initial_props.count, world->props.count);
    for (uint32_t i = 1; i < reopened->initial_props.count; i++) { // the first is the light
        const ng_prop *prop = ng_world_prop(world, (ng_id){1, i});
        const ng_prop again = reopened->initial_props.items[i];
        cr_assert(again.kind == prop->kind && ng_pose_equal(again.pose, prop->pose) &&
                      again.travel == prop->travel,
                  "prop %u", i);
    }
}

Test(export, placed_props_come_back_the_same_with_no_doubles_and_export_the_same_again)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        ng_buffer source = replaced(sample_maps[i].text, "\n", i % 2 == 0 ? "\r\n" : "\n");
        rig r = rig_play_on(parse(ng_buffer_text(&source), NULL), FURNISH);
        ng_buffer out = {0};
        ng_export_map(rig_server_world(&r), &out);
        ng_map_info info;
        ng_level *reopened = parse(ng_buffer_text(&out), &info);
        const bool has_origin_brush = i == NG_QUAKE_2 || i == NG_QUAKE_2_VALVE_220;
        cr_assert(info.dialect == sample_maps[i].dialect && info.warnings.count == 0 &&
                  info.brushes == 1U + 1 + 5 + 4 + has_origin_brush);
        cr_assert_eq(reopened->brushes.count, r.level->brushes.count);
        assert_same_props(rig_server_world(&r), reopened);
        for (const char *c = out.items; *c != '\0'; c++)
            CHECK(*c != '\n' || (c[-1] == '\r') == (i % 2 == 0), "mixed line ends in dialect %zu", i);
        ng_level_destroy(reopened);
        rig_free(&r);
        assert_only_change(out.items, "player a", "light", "light");
        free(out.items);
        free(source.items);
    }
}

/// One of each kind, anyhow turned; each scale is the least, the largest or one in between.
static void scatter_catalogue(ng_world *world, ng_random *random)
{
    const ng_level *level = world->level;
    uint32_t count = 0;
    for (size_t kind = 0; kind < level->kinds.count; kind++) {
        if (ng_kind_is_entity(&level->kinds.items[kind]))
            continue;
        ng_dvec position;
        ng_dvec angles;
        ng_dvec scale;
        for (int axis = 0; axis < 3; axis++) {
            const double scales[] = {NG_LEAST_SCALE, 1, ng_random_range(random, 0.1, 10), NG_LARGEST_SCALE};
            scale.axis[axis] = scales[ng_random_bits(random) % NG_COUNT(scales)];
            position.axis[axis] = ng_random_range(random, -4000, 4000);
            angles.axis[axis] = ng_random_range(random, -180, 180);
        }
        const ng_pose pose = {ng_point_from(position), ng_rotation_from_angles(angles),
                              ng_growth_from(scale)};
        ng_world_put_prop(world, (ng_prop){.id = {1, ++count}, .kind = (int32_t)kind, .pose = pose});
    }
}

Test(export, every_kind_comes_back_at_any_turn_and_scale)
{
    ng_random random = {.seed = 1};
    for (size_t round = 0; round < 4 * NG_COUNT(sample_maps); round++) {
        ng_level *level = parse(ng_text_of(sample_maps[round % NG_COUNT(sample_maps)].text), NULL);
        ng_world *world = ng_world_create(level);
        const ng_prop light = level->initial_props.items[0];
        ng_world_put_prop(world, (ng_prop){.id = FIRST_PROP, .kind = light.kind, .pose = light.pose});
        scatter_catalogue(world, &random);
        ng_buffer out = {0};
        ng_export_map(world, &out);
        ng_level *reopened = parse(ng_buffer_text(&out), NULL);
        assert_same_props(world, reopened);
        ng_level_destroy(reopened);
        free(out.items);
        ng_world_destroy(world);
        ng_level_destroy(level);
    }
}

Test(export, without_its_marks_a_crate_is_a_plain_solid_in_the_same_place)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        ng_buffer first =
            exported(ng_text_of(sample_maps[i].text), LOOK "tool place crate\naim -60 0 0\nclick");
        ng_buffer moved = exported(ng_buffer_text(&first),
                                   LOOK "aim -60 0 16\nclick\ngrab move-z\ntype 100\ngrab rotate-z\ntype 45");
        ng_buffer plain = replaced(moved.items, "_netgizmo", "_other");
        ng_level *level = parse(ng_buffer_text(&plain), NULL);
        const ng_bounds bounds = level->brushes.items[level->brushes.count - 1].hull->bounds;
        assert_near(bounds.low, ng_dv(-60 - 16 * M_SQRT2, -16 * M_SQRT2, 100), 1e-4);
        assert_near(bounds.high, ng_dv(-60 + 16 * M_SQRT2, 16 * M_SQRT2, 132), 1e-4);
        cr_assert_eq(level->initial_props.count, 1);
        ng_level_destroy(level);
        free(first.items);
        free(moved.items);
        free(plain.items);
    }
}

Test(export, a_prop_follows_brushes_that_were_moved_elsewhere_and_gives_way_to_ones_reshaped)
{
    ng_buffer out =
        exported(ng_text_of(sample_maps[NG_QUAKE].text), LOOK "tool place crate\naim -60 0 0\nclick");
    ng_buffer reshaped = replaced(out.items, "( -44 ", "( -40 ");
    ng_buffer moved = replaced(reshaped.items, "( -76 ", "( -72 ");
    ng_level *level = parse(ng_buffer_text(&moved), NULL);
    assert_near(ng_point_vector(level->initial_props.items[1].pose.position), ng_dv(-56, 0, 16), 0);
    ng_level_destroy(level);
    ng_map_info info;
    level = parse(ng_buffer_text(&reshaped), &info);
    cr_assert(level->initial_props.count == 1 && level->brushes.count == 2);
    assert_mentions(info.warnings.items[0], "a.map:18: this 'crate' has been turned or reshaped");
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
    free(out.items);
    free(reshaped.items);
    free(moved.items);
}

Test(export, a_ramp_that_was_turned_about_within_its_bounds_stays_as_the_designer_left_it)
{
    ng_buffer out =
        exported(ng_text_of(sample_maps[NG_QUAKE].text), LOOK "tool place ramp\naim -60 -60 0\nclick");
    ng_buffer turned = replaced(out.items, "16 0 0 0 1 1 1 1 0", "16 0 0 1 0 1 1 1 0");
    ng_map_info info;
    ng_level *level = parse(ng_buffer_text(&turned), &info);
    cr_assert(level->initial_props.count == 1 && level->brushes.count == 2 && info.warnings.count == 1);
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
    free(out.items);
    free(turned.items);
}

static ng_buffer read_back(const char *path)
{
    ng_buffer bytes = {0};
    ng_error error;
    CHECK(ng_file_read(path, &bytes, &error), "%s", error.message);
    return bytes;
}

Test(export, a_designers_prop_keeps_its_textures_and_its_name_cannot_break_the_quoting)
{
    mkdir("props", 0777);
    write_text("props/a\"}{\\%é.map", WORLD("{\n" SLAB("oak 0 0 0 1 1\n") "}\n"));
    write_text("a.map", sample_maps[NG_QUAKE].text);
    write_text("a.scn", "map a.map\nprop a\"}{\\%é 0 0 300\nplayer a");
    write_text("b.scn", "map b.map\nplayer a\nexpect props 2\nexpect prop 0 0 300");
    process runs[] = {process_run(ARGS(LAGSIM_PROGRAM, "a.scn", "--props", "props", "--export", "b.map")),
                      process_run(ARGS(LAGSIM_PROGRAM, "b.scn", "--props", "props")),
                      process_run(ARGS(MAP_PROGRAM, "info", "b.map"))};
    ng_buffer out = read_back("b.map");
    assert_mentions(out.items, "\"_netgizmo_kind\" \"a%22%7D%7B%5C%25%C3%A9\"\n");
    assert_mentions(out.items, ") oak 0 0 0 1 1\n");
    assert_mentions(runs[2].out, "give its folder with --props");
    for (size_t i = 0; i < NG_COUNT(runs); i++) {
        cr_assert_eq(runs[i].status, 0, "%s", runs[i].err);
        process_free(&runs[i]);
    }
    free(out.items);
}

Test(export, a_utf16_map_stays_utf16)
{
    ng_buffer source = {0};
    ng_buffer expected = {0};
    ng_encode(ng_text_of("\xEF\xBB\xBF" ENTITY("é", LIGHT_ORIGIN)), NG_UTF16_BIG, &source);
    ng_encode(ng_text_of("\xEF\xBB\xBF" ENTITY("é", "\"origin\" \"11  20.50 4e1\"\n")), NG_UTF16_BIG,
              &expected);
    ng_buffer out = exported(ng_buffer_text(&source), THE_LIGHT "grab move-x\ntype 1");
    cr_assert(out.count == expected.count && memcmp(out.items, expected.items, out.count) == 0);
    free(source.items);
    free(expected.items);
    free(out.items);
}

Test(export, the_source_is_written_over_only_when_told_and_a_failure_names_its_cause)
{
    write_text("a.map", sample_maps[NG_QUAKE].text);
    write_text("a.scn", "map a.map\n" THE_LIGHT "delete");
    cr_assert(symlink("a.map", "link.map") == 0 && chmod("a.map", 0640) == 0);
    assert_fails(ARGS(LAGSIM_PROGRAM, "a.scn", "--export", "./link.map"), 1, "is the map that was opened");
    assert_fails(ARGS(LAGSIM_PROGRAM, "a.scn", "--export", "gone/b.map"), 1,
                 "cannot write gone/b.map: No such file");
    assert_fails(ARGS(LAGSIM_PROGRAM, "a.scn", "--export", "."), 1, "Is a directory");
    ng_buffer kept = read_back("a.map");
    cr_assert_str_eq(kept.items, sample_maps[NG_QUAKE].text);
    process run = process_run(ARGS(LAGSIM_PROGRAM, "a.scn", "--export", "link.map", "--overwrite"));
    struct stat facts;
    cr_assert(run.status == 0 && stat("a.map", &facts) == 0 && (size_t)facts.st_size < kept.count &&
              (facts.st_mode & 0777) == 0640);
    process_free(&run);
    free(kept.items);
}

Test(export, a_save_with_no_name_takes_a_free_one_beside_the_source)
{
    mkdir("maps", 0777);
    write_text("maps/yard-dressed.vmf", "yesterday's");
    ng_level *level = parse(ng_text_of(sample_maps[NG_VMF].text), NULL);
    const char *const cases[][3] = {{"yard.vmf", "maps/yard.vmf", "maps/yard-dressed-2.vmf"},
                                    {"yard-dressed-2.vmf", NULL, "yard-dressed.vmf"},
                                    {"../../.profile", NULL, "profile-dressed.vmf"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        level->title = ng_name_from(ng_text_of(cases[i][0]));
        char *path = ng_export_fresh_path(level, cases[i][1]);
        cr_assert_str_eq(path, cases[i][2]);
        free(path);
    }
    ng_level_destroy(level);
}

Test(export, a_copy_is_a_map_that_trenchbroom_reads)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        rig r = rig_play_on(parse(ng_text_of(sample_maps[i].text), NULL), FURNISH "select all");
        ng_buffer text = {0};
        ng_export_props(rig_world(&r, 0), ng_selection_of(rig_world(&r, 0), 1), &text);
        ng_map_info info;
        ng_level *pasted = parse(ng_buffer_text(&text), &info);
        cr_assert(info.dialect < NG_QUAKE_3 && info.entities == 5 && info.warnings.count == 0, "dialect %zu",
                  i);
        assert_same_props(rig_world(&r, 0), pasted);
        assert_near(ng_point_vector(pasted->initial_props.items[0].pose.position), ng_dv(10, 20.5, 40), 0);
        ng_level_destroy(pasted);
        free(text.items);
        rig_free(&r);
    }
}
