// Carrying the work in a world file over to a new version of its map.
#include "shared/map/parse/parse.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

#include <sys/xattr.h>

HOSTING_SUITE(carry);

#define MOVES(x, by) "tool select\naim " x " 0 8\nclick\ngrab move-z\ntype " by "\n"

static void build_on_first_map(void)
{
    write_floor_map("a.map", ENTITY_AT("light", "100 0 8") ENTITY_AT("light", "-100 0 8")
                                 ENTITY_AT("item", "-50 0 8") ENTITY_AT("item", "50 0 8"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, PLACES_AT("ana", "0") MOVES("100", "10")
                           MOVES("-100", "20") "aim -50 0 8\nclick\ndelete\nexpect props 4");
    json_decref(ctl("checkpoint", "one"));
    server_stop(&server);
}

Test(carry, a_changed_map_is_refused_until_the_work_is_carried_over)
{
    build_on_first_map();
    // Its author has added one entity in front, removed a light that was moved, and moved an item.
    write_floor_map("a.map", ENTITY_AT("monster", "0 99 8") ENTITY_AT("item", "-50 0 8")
                                 ENTITY_AT("light", "100 0 8") ENTITY_AT("item", "55 0 8"));
    copy_file("w.db", "before");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "a.map", "--world", "w.db"), 1,
                 "another version of the map than a.map (it was made from a.map). Add --carry-over");
    assert_same_file("w.db", "before");
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    assert_logged(&server,
                  "carried 2 props and edits over to a.map, which had 0 of them already; dropped 1 edits");
    const char *expected = "player ana\nexpect props 4\nexpect prop 0 0 16\nexpect prop 100 0 18\nexpect "
                           "prop 0 99 8\nexpect prop 55 0 8\n";
    bot_check(&server, expected);
    bot_check(&server, PLACES_AT("ana", "200") "expect props 5");
    cr_assert_eq(number_in(ctl("restore", "one"), "changed"), 1);
    server_stop(&server);
    server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, expected);
    server_stop(&server);
    json_decref(ctl("export", "old.map", "--world", "w.db.before-carry-over"));
    assert_succeeds(ARGS("cat", "old.map"), "\"-100 0 28\"");
}

Test(carry, carrying_over_to_its_own_export_doubles_nothing)
{
    build_on_first_map();
    assert_fails(ARGS(CTL_PROGRAM, "export", "a.map", "--world", "w.db"), 1, "add --overwrite");
    assert_fails(ARGS(CTL_PROGRAM, "export", "w.db", "--world", "w.db"), 1, "is the world file");
    json_decref(ctl("export", "a.map", "--world", "w.db", "--overwrite"));
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    assert_logged(&server, "which had 3 of them already; dropped 0");
    json_decref(ctl("export", "again.map"));
    assert_same_file("again.map", "a.map");
    server_stop(&server);
}

#define SELECTS(point) "tool select\naim " point "\nclick\nexpect selected 1\n"
#define TYPES(handle, value) "grab " handle "\ntype " value "\n"
#define ANA "player ana\ngoto 0 -150 110\n"

/// Exports the world as ex.map between the two scenarios, and as late.map after them.
static void edit_around_an_export(const char *before, const char *after)
{
    write_floor_map("a.map", ENTITY_AT("light", "100 0 8"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, before);
    json_decref(ctl("export", "ex.map"));
    bot_check(&server, after);
    json_decref(ctl("export", "late.map"));
    server_stop(&server);
}

static void assert_carried_over_as(const char *map, const char *logged)
{
    server_process server = server_start("--map", "ex.map", "--world", "w.db", "--carry-over");
    json_decref(ctl("export", "carried.map"));
    assert_same_props(map, "carried.map", "w.db");
    assert_logged(&server, logged);
    server_stop(&server);
}

Test(carry, what_is_turned_scaled_or_opened_after_an_export_is_carried_over_to_it)
{
    edit_around_an_export(
        PLACES_AT("ana", "0") "aim -60 0 0\nclick\ntool place door\naim 0 120 0\nclick\n" MOVES("100", "10"),
        ANA SELECTS("0 0 16") TYPES("rotate-z", "45") SELECTS("-60 0 16") TYPES("scale-z", "2")
            SELECTS("100 0 18") TYPES("rotate-z", "90") "deselect\naim 0 120 40\n" TYPES("control", "70"));
    assert_carried_over_as("late.map",
                           "dropped 0 edits to entities that it has moved, turned or removed; 4 of");
}

Test(carry, what_is_moved_deleted_or_put_back_after_an_export_is_carried_over_to_it)
{
    edit_around_an_export(PLACES_AT("ana", "0") "aim -60 0 0\nclick\n" MOVES("100", "10"),
                          ANA SELECTS("0 0 16") TYPES("move-x", "40")
                              SELECTS("-60 0 16") "delete\n" SELECTS("100 0 18") TYPES("move-z", "-10"));
    assert_carried_over_as("late.map",
                           "dropped 0 edits to entities that it has moved, turned or removed; 3 of");
}

Test(carry, an_entity_that_comes_back_after_an_export_is_counted_as_dropped)
{
    edit_around_an_export(ANA SELECTS("100 0 8") "delete", ANA);
    server_process server = server_start("--world", "w.db");
    json_decref(ctl("revert", "ana"));
    server_stop(&server);
    assert_carried_over_as("ex.map", "dropped 1 edits");
}

Test(carry, an_entity_that_is_turned_in_an_export_stays_as_the_map_has_it)
{
    edit_around_an_export(ANA MOVES("100", "10"), ANA);
    write_floor_map("ex.map", "{\n\"classname\" \"light\"\n\"origin\" \"100 0 18\"\n\"angle\" \"90\"\n}\n");
    assert_carried_over_as("ex.map", "dropped 0 edits");
}

static void replace_part(const ng_buffer *map, const char *start, size_t length, const char *new)
{
    ng_buffer changed = {0};
    ng_buffer_print(&changed, "%.*s%s%s", (int)(start - map->items), map->items, new, start + length);
    write_text("ex.map", changed.items);
    free(changed.items);
}

static void replace_in_export(const char *old, const char *new)
{
    ng_buffer map = contents_of("ex.map");
    const char *found = strstr(map.items, old);
    cr_assert_not_null(found, "%s", old);
    replace_part(&map, found, strlen(old), new);
    free(map.items);
}

/// A map editor changes a prop's brushes and leaves its keys, so this takes one world's brushes, and gives
/// them the keys of another's.
static void carry_over_to_stray(const char *in_editor, const char *its_pose, const char *here)
{
    char before[256];
    snprintf(before, sizeof(before), PLACES_AT("ana", "0") SELECTS("0 0 16") "%s", in_editor);
    edit_around_an_export(before, ANA);
    replace_in_export(its_pose, "\"0 0 16 0 0 0 1 1 1 1");
    cr_assert(remove("w.db") == 0 && remove("w.db.backup-1") == 0);
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, PLACES_AT("ana", "0"));
    bot_check(&server, here);
    server_stop(&server);
    assert_carried_over_as("ex.map", "has 1 prop moved or reshaped since an export");
}

Test(carry, a_prop_that_a_map_editor_has_moved_in_an_export_is_not_doubled)
{
    carry_over_to_stray(TYPES("move-x", "9"), "\"9 0 16 0 0 0 1 1 1 1", ANA);
}

Test(carry, nor_is_one_that_it_has_reshaped_and_that_has_moved_on_here)
{
    carry_over_to_stray(TYPES("scale-x", "2"), "\"0 0 16 0 0 0 1 2 1 1",
                        ANA SELECTS("0 0 16") TYPES("move-x", "50"));
}

static void assert_carries_over(const char *map, int64_t props, const char *logged)
{
    server_process server = server_start("--map", map, "--world", "w.db", "--carry-over");
    cr_assert_eq(number_in(ctl("status"), "props"), props, "to %s", map);
    assert_logged(&server, logged);
    server_stop(&server);
}

Test(carry, exported_props_outlast_a_return_to_the_bare_map)
{
    edit_around_an_export(PLACES_AT("ana", "0"), PLACES_AT("ana", "-60"));
    assert_carries_over("ex.map", 3, "carried 2 props and edits over to ex.map, which had 1 of them");
    assert_carries_over("a.map", 3, "carried 2 props and edits over to a.map");
    assert_carries_over("late.map", 3, "which had 2 of them already");
    assert_carries_over("ex.map", 3, "carried 1 props and edits over to ex.map");
}

/// Takes the entity that holds `part` out of ex.map. Returns the text of its brushes, which the caller frees.
static char *cut_from_export(const char *part)
{
    ng_error error;
    ng_map map;
    ng_buffer text = contents_of("ex.map");
    const char *found = strstr(text.items, part);
    cr_assert(found != NULL && ng_map_parse(&map, "ex.map", ng_buffer_text(&text), &error), "%s", part);
    const ng_map_entity *entity = map.entities.items;
    while (entity->text.start + entity->text.length < found)
        entity++;
    ng_buffer brushes = {0};
    for (uint32_t i = 0; i < entity->brushes.count; i++)
        ng_buffer_add(&brushes, map.brushes.items[entity->brushes.first + i].text);
    replace_part(&text, entity->text.start, entity->text.length, "");
    ng_map_free(&map);
    free(text.items);
    return brushes.items;
}

static void add_to_worldspawn(const char *brushes)
{
    ng_buffer world = {0};
    ng_buffer_print(&world, "\"worldspawn\"\n%s", brushes);
    replace_in_export("\"worldspawn\"", world.items);
    free(world.items);
}

/// Carries w.db over to `map`, plays the scenario there, and exports carried.map.
static void carry_and_play(const char *map, const char *scenario, const char *logged)
{
    server_process server = server_start("--map", map, "--world", "w.db", "--carry-over");
    bot_check(&server, scenario);
    remove("carried.map");
    json_decref(ctl("export", "carried.map"));
    assert_logged(&server, logged);
    server_stop(&server);
}

static size_t count_in_carried(const char *part)
{
    ng_buffer map = contents_of("carried.map");
    size_t count = 0;
    for (const char *at = strstr(map.items, part); at != NULL; at = strstr(at + 1, part))
        count++;
    free(map.items);
    return count;
}

static void play_on_map(const char *entities, const char *scenario)
{
    write_floor_map("a.map", entities);
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, scenario);
    json_decref(ctl("export", "ex.map"));
    server_stop(&server);
}

#define LAMP_AT(origin, brightness) \
    ENTITY("light", "\"origin\" \"" origin "\"\n\"light\" \"" brightness "\"\n\"style\" \"5\"\n")
#define THREE_CRATES PLACES_AT("ana", "0") "aim -60 0 0\nclick\naim 50 0 0\nclick\n"

Test(carry, of_two_entities_at_one_origin_the_one_that_was_not_deleted_stays)
{
    play_on_map(LAMP_AT("100 0 8", "111") LAMP_AT("100 0 8", "222"), ANA SELECTS("100 0 8") "delete");
    carry_and_play("ex.map", ANA "expect props 1", "dropped 0 edits");
    assert_same_file("carried.map", "ex.map");
}

Test(carry, a_deletion_can_be_undone_after_the_entity_has_left_the_map)
{
    play_on_map(LAMP_AT("100 0 8", "111"), ANA SELECTS("100 0 8") "delete");
    carry_and_play("ex.map", ANA "expect props 0\nundo\nexpect prop 100 0 8", "dropped 0 edits");
    cr_assert_eq(count_in_carried("\"light\" \"111\""), 1);
}

Test(carry, a_copy_keeps_its_keys_whatever_becomes_of_its_original)
{
    play_on_map(LAMP_AT("100 0 8", "111"), ANA SELECTS("100 0 8") "duplicate\n" TYPES("move-x", "-50"));
    const char *const originals[] = {LAMP_AT("100 0 72", "111"), LAMP_AT("100 0 72", "222"), "",
                                     ENTITY_AT("item", "0 0 8")};
    for (size_t i = 0; i < NG_COUNT(originals); i++) {
        write_floor_map("a.map", originals[i]);
        carry_and_play("a.map", ANA "expect prop 50 0 8", "carried 1 props");
        cr_assert_eq(count_in_carried("\"origin\" \"50 0 8\"\n\"light\" \"111\"\n\"style\" \"5\""), 1, "%zu",
                     i);
    }
}

Test(carry, a_placed_entity_that_is_nudged_and_reclassed_in_the_export_is_not_doubled)
{
    play_on_map(LAMP_AT("100 0 8", "111"), ANA SELECTS("100 0 8") "duplicate\n" TYPES("move-x", "-50"));
    replace_in_export("\"light\"\n\"origin\" \"50 0 8\"", "\"torch\"\n\"origin\" \"53 0 8\"");
    carry_and_play("ex.map", ANA "expect props 2\nexpect prop 53 0 8", "has 1 prop moved or reshaped");
    assert_same_file("carried.map", "ex.map");
}

Test(carry, a_turn_here_and_a_move_in_the_map_both_count)
{
    play_on_map(LAMP_AT("100 0 8", "111"), ANA SELECTS("100 0 8") TYPES("rotate-z", "90"));
    write_floor_map("a.map", LAMP_AT("100 30 8", "111"));
    carry_and_play("a.map", ANA "expect props 1\nexpect prop 100 30 8", "dropped 0 edits");
    cr_assert_eq(count_in_carried("\"angle\" \"90\""), 1);
}

Test(carry, an_entity_that_its_author_puts_back_after_a_carry_over_stays_there)
{
    play_on_map(LAMP_AT("100 0 8", "111"), ANA MOVES("100", "10"));
    carry_and_play("ex.map", ANA "expect prop 100 0 18", "dropped 0 edits");
    replace_in_export("100 0 18", "100 0 8");
    carry_and_play("ex.map", ANA "expect prop 100 0 8", "dropped 0 edits");
}

Test(carry, props_that_are_merged_into_worldspawn_are_not_doubled)
{
    edit_around_an_export(PLACES_AT("ana", "0"), PLACES_AT("ana", "-60"));
    char *brushes = cut_from_export("_netgizmo_kind");
    add_to_worldspawn(brushes);
    free(brushes);
    carry_and_play("ex.map", ANA "expect props 2\nexpect prop -60 0 16", "has 1 prop moved or reshaped");
    cr_assert_eq(count_in_carried("_netgizmo_kind"), 1);
}

Test(carry, the_last_prop_that_is_deleted_from_an_export_stays_deleted_and_a_later_one_stays)
{
    edit_around_an_export(THREE_CRATES, PLACES_AT("ana", "-120"));
    free(cut_from_export("\"_netgizmo_pose\" \"50 0 16"));
    carry_and_play("ex.map", ANA "expect props 4\nexpect prop -120 0 16", "has lost 1 exported prop");
    cr_assert_eq(count_in_carried("\"50 0 16"), 0);
}

Test(carry, the_only_prop_of_an_export_stays_deleted_where_the_file_is_saved_in_place)
{
    edit_around_an_export(PLACES_AT("ana", "0"), PLACES_AT("ana", "-120"));
    if (setxattr("a.map", "user.test", "", 0, 0) != 0)
        cr_skip_test("this file system has no extended attributes");
    free(cut_from_export("_netgizmo_kind"));
    carry_and_play("ex.map", ANA "expect props 2\nexpect prop -120 0 16", "has lost 1 exported prop");
}

Test(carry, a_map_that_is_saved_over_its_own_export_takes_nothing_away)
{
    play_on_map("", PLACES_AT("ana", "0"));
    json_decref(ctl("export", "a.map", "--world", "w.db", "--overwrite"));
    write_floor_map("a.map", ENTITY_AT("light", "100 0 8"));
    carry_and_play("a.map", ANA "expect props 2", "carried 1 props");
}

Test(carry, an_export_of_another_world_with_the_same_ids_takes_nothing_away)
{
    play_on_map("", THREE_CRATES);
    assert_succeeds(ARGS("sh", "-c", "rm w.db*; mv ex.map theirs.map"), "");
    play_on_map("", PLACES_AT("ana", "-200") "aim -160 0 0\nclick\naim -120 0 0\nclick\n");
    carry_and_play("theirs.map", ANA "expect props 6", "kept 3 props that theirs.map lacks");
}

Test(carry, an_export_is_still_known_after_another_carry_over_and_edits_can_still_be_reverted)
{
    edit_around_an_export(THREE_CRATES,
                          ANA SELECTS("0 0 16") TYPES("move-z", "40") SELECTS("-60 0 16") "delete");
    write_floor_map("a.map", ENTITY_AT("monster", "0 99 8") ENTITY_AT("light", "100 0 8"));
    carry_and_play("a.map", ANA "expect props 4", "carried 2 props");
    carry_and_play("ex.map", ANA "expect props 4\nexpect prop 0 0 56\nexpect prop 0 99 8", "dropped 0 edits");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(number_in(ctl("revert", "ana"), "changed"), 2);
    bot_check(&server, ANA "expect props 2");
    server_stop(&server);
}

Test(carry, a_prop_in_a_new_wall_is_listed)
{
    play_on_map("", THREE_CRATES);
    copy_file("a.map", "ex.map");
    add_to_worldspawn(
        "{\n( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) a 0 0 0 1 1\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n"
        "( 16 0 0 ) ( 16 1 0 ) ( 16 0 1 ) a 0 0 0 1 1\n( 44 0 0 ) ( 44 0 1 ) ( 44 1 0 ) a 0 0 0 1 1\n"
        "( 0 -99 0 ) ( 0 -99 1 ) ( 1 -99 0 ) a 0 0 0 1 1\n( 0 99 0 ) ( 1 99 0 ) ( 0 99 1 ) a 0 0 0 1 1\n}");
    server_process server = server_start("--map", "ex.map", "--world", "w.db", "--carry-over");
    assert_logged(&server, "the \"crate\" at 50 0 16 is inside a new wall of ex.map");
    char *log = process_output(&server.process, 2);
    cr_assert_null(strstr(strstr(log, "new wall") + 1, "new wall"), "%s", log);
    free(log);
    server_stop(&server);
}

Test(carry, a_map_with_other_line_ends_or_another_encoding_is_the_same_map)
{
    play_on_map(LAMP_AT("100 0 8", "111"), PLACES_AT("ana", "0"));
    const char *const conversions[] = {"sed 's/$/\\r/' a.map >b.map", "tr '\\n' '\\r' <a.map >b.map",
                                       "iconv -t UTF-16 a.map >b.map"};
    for (size_t i = 0; i < NG_COUNT(conversions); i++) {
        assert_succeeds(ARGS("sh", "-c", conversions[i]), "");
        server_process server = server_start("--map", "b.map", "--world", "w.db");
        cr_assert_eq(number_in(ctl("status"), "props"), 2);
        server_stop(&server);
    }
}
