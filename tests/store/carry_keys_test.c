// Keys that players have set, through restarts and new versions of the map.
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

HOSTING_SUITE(carry_keys);

#define LIGHT(keys) ENTITY("light", KEY("origin", "100 0 8") keys)
#define ANA "player ana\nselect class light\n"

static server_process carry_to(const char *entities)
{
    write_floor_map("a.map", entities);
    return server_start("--map", "a.map", "--world", "w.db", "--carry-over");
}

static void assert_exported(const char *entity)
{
    json_decref(ctl("export", "out.map", "--overwrite"));
    const ng_buffer text = contents_of("out.map");
    assert_mentions(text.items, entity);
    free(text.items);
}

Test(carry_keys, our_keys_stay_and_the_maps_other_changes_are_taken)
{
    server_process server = carry_to(LIGHT(KEY("a", "1") KEY("b", "1") KEY("c", "1") KEY("d", "1")));
    bot_check(&server, ANA "set a 2\nset b 2\nunset d");
    json_decref(ctl("checkpoint", "one"));
    bot_check(&server, ANA "set e 2");
    server_stop(&server);
    server =
        carry_to(ENTITY_AT("item", "0 0 8") LIGHT(KEY("a", "1") KEY("b", "3") KEY("c", "3") KEY("d", "1")));
    assert_logged(&server, "dropped 1 edits");
    assert_exported(LIGHT(KEY("a", "2") KEY("b", "3") KEY("c", "3") KEY("e", "2")));
    bot_check(&server, ANA "undo\nundo");
    assert_exported(LIGHT(KEY("a", "2") KEY("b", "3") KEY("c", "3") KEY("d", "1")));
    json_decref(ctl("restore", "one"));
    assert_exported(LIGHT(KEY("a", "2") KEY("b", "3") KEY("c", "3")));
    server_stop(&server);
}

static void assert_taken_after_our_own_export(const char *later)
{
    server_process server = carry_to(LIGHT(KEY("a", "1")));
    bot_check(&server, ANA "set a 2\nset b 2");
    server_stop(&server);
    server = carry_to(LIGHT(KEY("a", "2") KEY("b", "2")));
    assert_logged(&server, "which had 1 of them already; dropped 0");
    server_stop(&server);
    server = carry_to(later);
    assert_logged(&server, "dropped 0");
    assert_exported(later);
    server_stop(&server);
}

Test(carry_keys, our_own_export_leaves_nothing_that_hides_a_later_edit)
{
    assert_taken_after_our_own_export(LIGHT(KEY("a", "3") KEY("b", "2")));
}

Test(carry_keys, not_even_one_that_puts_the_first_values_back)
{
    assert_taken_after_our_own_export(LIGHT(KEY("a", "1")));
}

Test(carry_keys, undo_reaches_back_past_our_own_export)
{
    server_process server = carry_to(LIGHT(KEY("a", "1")));
    bot_check(&server, ANA "set a 2\nduplicate\nset b 2\nselect class light\nset a 3");
    json_decref(ctl("export", "a.map", "--overwrite"));
    server_stop(&server);
    server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    assert_exported(LIGHT(KEY("a", "3")));
    assert_same_file("out.map", "a.map");
    bot_check(&server, ANA "undo\nundo\nundo\nundo\nexpect props 1");
    assert_exported(LIGHT(KEY("a", "1")));
    server_stop(&server);
}

Test(carry_keys, they_follow_the_map_into_another_encoding)
{
    server_process server = carry_to("// caf\xE9\n" LIGHT(""));
    bot_check(&server, ANA "set a d\xC3\xA9\nduplicate\nset b d\xC3\xA9");
    assert_exported(LIGHT(KEY("a", "d\xE9")));
    server_stop(&server);
    server = carry_to("// caf\xC3\xA9\n" LIGHT(""));
    assert_exported(LIGHT(KEY("a", "d\xC3\xA9")));
    assert_exported(KEY("a", "d\xC3\xA9") KEY("b", "d\xC3\xA9"));
    server_stop(&server);
}

Test(carry_keys, an_entity_with_no_name_keeps_them_when_the_new_map_moves_it)
{
    server_process server = carry_to(LIGHT(KEY("a", "1")) ENTITY_AT("item", "0 0 8"));
    bot_check(&server, ANA "set a 2\nset classname item");
    server_stop(&server);
    server = carry_to(ENTITY("light", KEY("origin", "164 0 8") KEY("a", "1")) ENTITY_AT("item", "0 0 8"));
    assert_exported(ENTITY("item", KEY("origin", "164 0 8") KEY("a", "2")));
    server_stop(&server);
}

Test(carry_keys, a_lights_angle_outlasts_its_target)
{
    server_process server = carry_to(LIGHT(KEY("angle", "90")));
    bot_check(&server, ANA "set target t");
    server_stop(&server);
    server = carry_to(LIGHT(KEY("angle", "90") KEY("target", "t")));
    assert_exported(LIGHT(KEY("angle", "90") KEY("target", "t")));
    bot_check(&server, ANA "undo");
    assert_exported(LIGHT(KEY("angle", "90")));
    server_stop(&server);
}

#define LIGHT_AT(x, keys) ENTITY("light", KEY("origin", x " 0 8") keys)

Test(carry_keys, they_stay_with_their_own_entity_when_several_that_are_alike_are_moved)
{
    server_process server = carry_to(LIGHT_AT("0", KEY("a", "1")) LIGHT_AT("50", KEY("a", "2"))
                                         LIGHT_AT("100", "") LIGHT_AT("150", ""));
    bot_check(&server, "player ana\nselect ids 0:1\nset a 2\nselect ids 0:3\nset b 1");
    server_stop(&server);
    server = carry_to(LIGHT_AT("8", KEY("a", "1")) LIGHT_AT("58", KEY("a", "2")) LIGHT_AT("108", "")
                          LIGHT_AT("158", ""));
    assert_exported(LIGHT_AT("8", KEY("a", "2")) LIGHT_AT("58", KEY("a", "2")) LIGHT_AT("108", KEY("b", "1"))
                        LIGHT_AT("158", ""));
    server_stop(&server);
}

Test(carry_keys, and_when_it_is_moved_in_an_export_that_has_only_some_of_them)
{
    server_process server = carry_to(LIGHT_AT("0", ""));
    bot_check(&server, ANA "set a 1\nset b 1");
    server_stop(&server);
    server = carry_to(LIGHT_AT("8", KEY("a", "1")));
    assert_exported(LIGHT_AT("8", KEY("a", "1") KEY("b", "1")));
    server_stop(&server);
}

/// Exports after `copying`, and carries `later` over into that export. Then all is reverted.
static void assert_outlasts_export(const char *map, const char *copying, const char *later, const char *key)
{
    const bool is_vmf = strstr(map, "entity\n") != NULL;
    const char *first = is_vmf ? "a.vmf" : "a.map";
    const char *export = is_vmf ? "b.vmf" : "b.map";
    const char *out = is_vmf ? "out.vmf" : "out.map";
    write_text(first, map);
    server_process server = server_start("--map", first, "--world", "w.db");
    bot_check(&server, copying);
    json_decref(ctl("export", export));
    bot_check(&server, later);
    server_stop(&server);
    server = server_start("--map", export, "--world", "w.db", "--carry-over");
    assert_logged(&server, "dropped 0");
    json_decref(ctl("export", out));
    const ng_buffer text = contents_of(out);
    assert_mentions(text.items, key);
    free(text.items);
    cr_assert_eq(number_in(ctl("revert", "ana"), "left"), 0);
    json_decref(ctl("export", out, "--overwrite"));
    assert_same_file(out, first);
    server_stop(&server);
}

#define COPY_ALL "player ana\nselect all\nduplicate\n"
#define ON_COPY "player ana\nselect ids 1:1\n"

Test(carry_keys, linked_copies_keep_later_keys_and_can_be_reverted)
{
    assert_outlasts_export(
        WORLD("") LIGHT_AT("0", "") LIGHT_AT("50", ""),
        "player ana\nselect ids 0:1\nset target a\nselect ids 0:2\nset targetname a\nselect all\nduplicate",
        ON_COPY "set target later", KEY("target", "later"));
}

Test(carry_keys, a_name_that_the_export_made_up_is_no_map_editors_change)
{
    assert_outlasts_export("Version 2\n" WORLD("") LIGHT(KEY("name", "a")), ANA "set name b\nduplicate",
                           ON_COPY "set name later", KEY("name", "later"));
}

Test(carry_keys, nor_is_a_node_id)
{
    assert_outlasts_export(
        VMF("", SOURCE_ENTITY("info_node_link", KEY("id", "20") KEY("origin", "0 0 8") KEY("StartNode", "7"))
                    SOURCE_ENTITY("info_node", KEY("id", "21") KEY("origin", "64 0 8") KEY("nodeid", "7"))),
        COPY_ALL, ON_COPY "set StartNode 99", KEY("StartNode", "99"));
}
