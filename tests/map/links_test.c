// Copies that are made together are linked to each other.
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(links, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define LOOK "player a\ngoto 0 -400 200\n"
#define COPY_ALL LOOK "select all\nduplicate\n"
#define RAISE "grab move-z\ntype 100\n"
#define PICK(place) "deselect\naim " place "\nclick\n"

#define AT(x, z) KEY("origin", #x " 0 " #z)
#define NAMED(name) KEY("targetname", name)
#define TO(name) KEY("target", name)
#define CORNERS(z, first, second)                           \
    ENTITY("path_corner", AT(0, z) NAMED(first) TO(second)) \
    ENTITY("path_corner", AT(64, z) NAMED(second) TO(first))

/// The export must be `map` followed by `added`, from the server and from every player alike.
static void assert_adds(const char *map, const char *fgd, const char *scenario, const char *added)
{
    editing e = editing_start(map, fgd);
    ng_world_destroy(e.world);
    rig r = rig_play_on(e.level, scenario);
    for (size_t i = 0; i <= r.scenario->timelines.count; i++) {
        char *text = export_without_marks(i == 0 ? rig_server_world(&r) : rig_world(&r, i - 1));
        cr_assert(strncmp(text, map, strlen(map)) == 0, "the originals changed:\n%s", text);
        cr_assert_str_eq(text + strlen(map), added, "world %zu added:\n%s", i, text + strlen(map));
        free(text);
    }
    rig_free(&r);
}

Test(links, each_duplication_gets_names_of_its_own_that_nothing_else_has)
{
    assert_adds(WORLD(TO("b_2")) CORNERS(0, "a", "b"), NULL, COPY_ALL RAISE "duplicate\n" RAISE,
                CORNERS(100, "a_2", "b_3") CORNERS(200, "a_3", "b_4"));
}

Test(links, copies_that_are_made_one_by_one_keep_their_keys)
{
    assert_adds(WORLD("") CORNERS(0, "a", "b"), NULL,
                LOOK PICK("0 0 0") "duplicate\n" RAISE PICK("64 0 0") "duplicate\n" RAISE,
                CORNERS(100, "a", "b"));
}

Test(links, a_copy_of_one_copy_has_that_ones_links)
{
    assert_adds(WORLD("") CORNERS(0, "a", "b"), NULL, COPY_ALL RAISE PICK("0 0 100") "duplicate\n" RAISE,
                CORNERS(100, "a_2", "b_2") ENTITY("path_corner", AT(0, 200) NAMED("a_2") TO("b_2")));
}

Test(links, a_pair_and_its_copy_make_two_more_pairs)
{
    assert_adds(WORLD("") CORNERS(0, "a", "b"), NULL,
                COPY_ALL RAISE "select all\nduplicate\ngrab move-z\ntype 200",
                CORNERS(100, "a_2", "b_2") CORNERS(200, "a_3", "b_3") CORNERS(300, "a_4", "b_4"));
}

Test(links, they_last_through_undo_and_a_carry_and_reach_other_players)
{
    assert_adds(WORLD("") CORNERS(0, "a", "b"), NULL,
                COPY_ALL "undo\nredo\n" RAISE "delete\nundo\n" PICK("0 0 100") "pick-up\nclick\nundo\n"
                                                                               "player b\nwait 10",
                CORNERS(100, "a_2", "b_2"));
}

Test(links, only_names_that_link_the_copies_change)
{
#define TRAP(own)                                                                                          \
    ENTITY("relay", AT(0, 0) NAMED("button") TO("door") KEY("killtarget", "1" own) KEY("target2", "1" own) \
                        KEY("style", "1") KEY("message", "1") KEY("friend", "1" own))                      \
    ENTITY("light", AT(64, 0) NAMED("1" own))
    assert_adds(WORLD("") TRAP(""), "@PointClass = relay [ friend(target_destination) ]", COPY_ALL,
                TRAP("_2"));
}

Test(links, half_lifes_managers_and_quakes_item_teams_follow)
{
#define MANAGER(own)                                                                             \
    ENTITY("multi_manager",                                                                      \
           AT(0, 0) NAMED("go") KEY("lamp" own, "1") KEY("lamp" own "#1", "2") KEY("door", "3")) \
    ENTITY("light", AT(64, 0) NAMED("lamp" own))
    assert_adds(WORLD("") MANAGER(""), NULL, COPY_ALL, MANAGER("_2"));
#define TEAMS(own)                                           \
    ENTITY("item_quad", AT(0, 0) KEY("team", "prize" own))   \
    ENTITY("weapon_bfg", AT(64, 0) KEY("team", "prize" own)) \
    ENTITY("info_spawn", AT(0, 64) KEY("team", "red"))       \
    ENTITY("info_spawn", AT(64, 64) KEY("team", "red"))
    assert_adds(WORLD("") TEAMS(""), NULL, COPY_ALL, TEAMS("_2"));
}

Test(links, in_doom_3_every_copy_has_a_new_name_and_any_key_may_hold_one)
{
#define PAIR(first, second)                                                                  \
    ENTITY("mover", KEY("name", first) AT(0, 0) KEY("target0", second) KEY("target1", "far") \
                        KEY("lookAt", second) KEY("text", "light"))                          \
    ENTITY("light", KEY("name", second) AT(64, 0) KEY("bind", first) TO(second))
    assert_adds("Version 2\n" WORLD("") PAIR("crane", "light"), NULL, COPY_ALL,
                PAIR("netgizmo_1", "netgizmo_2"));
    assert_adds("Version 2\n" WORLD("") PAIR("crane", "light"), NULL, LOOK PICK("64 0 0") "duplicate",
                ENTITY("light", KEY("name", "netgizmo_1") AT(64, 0) KEY("bind", "crane") TO("netgizmo_1")));
}

#define SOURCE_WORLD "world\n{\n" KEY("id", "1") KEY("classname", "worldspawn") "}\n"

Test(links, sources_outputs_and_parents_follow)
{
#define WIRED(first, second, own)                                                                            \
    SOURCE_ENTITY(                                                                                           \
        "logic_relay",                                                                                       \
        KEY("id", first) AT(0, 0) NAMED("relay") KEY(                                                        \
            "parentname", "lamp" own ",top") "connections\n{\n" KEY("OnTrigger", "LAMP" own ",TurnOn,,0,-1") \
            KEY("OnTrigger",                                                                                 \
                "door\x1BSetParent\x1Blamp" own "\x1B"                                                       \
                "0\x1B-1") KEY("OnTrigger", "!self,AddOutput,OnUser1 lamp" own ":Kill::0:1,0,-1")            \
                KEY("OnTrigger", "npc,SetAnimation,lamp,0,-1") "}\n"                                         \
                                                               "editor\n{\n" KEY("comments", "lamp") "}\n")  \
    SOURCE_ENTITY("light", KEY("id", second) AT(64, 0) NAMED("lamp" own))
    assert_adds(SOURCE_WORLD WIRED("2", "3", ""), NULL, COPY_ALL, WIRED("4", "5", "_2"));
}

Test(links, sources_nodes_get_new_ids_and_their_links_follow)
{
#define NODES(link, id, node)                                                                            \
    SOURCE_ENTITY("info_node_link", KEY("id", link) AT(0, 0) KEY("StartNode", node) KEY("EndNode", "1")) \
    SOURCE_ENTITY("info_node", KEY("id", id) AT(64, 0) KEY("nodeid", node))
    assert_adds(SOURCE_WORLD NODES("2", "3", "7"), NULL, COPY_ALL, NODES("8", "9", "9"));
}

Test(links, they_last_through_a_restart_and_a_join)
{
    write_floor_map("a.map", CORNERS(8, "a", "b"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, COPY_ALL RAISE);
    server_stop(&server);
    server = server_start("--world", "w.db");
    ng_client *client = client_join(&server, (ng_client_desc){0});
    char *text = export_without_marks(ng_client_scene(client)->world);
    ng_client_destroy(client);
    server_stop(&server);
    assert_mentions(text, AT(0, 108) NAMED("a_2") TO("b_2"));
    assert_mentions(text, AT(64, 108) NAMED("b_2") TO("a_2"));
    free(text);
}

Test(links, a_door_that_a_designer_has_named_is_linked_like_any_entity)
{
    // The map, the door's key, and then how its copy is named and targeted.
    const char *const cases[][4] = {
        {WORLD(""), NAMED("gate"), NAMED("gate_2"), TO("gate_2")},
        {"Version 2\n" WORLD(""), KEY("name", "gate"), KEY("name", "netgizmo_4"), TO("netgizmo_4")}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        char *placed = export_with_door(cases[i][0], cases[i][1], false);
        ng_buffer map = {0};
        ng_buffer_print(&map, "%s" ENTITY("relay", AT(0, 200) TO("gate")), placed);
        editing e = editing_start(map.items, NULL);
        ng_world_destroy(e.world);
        rig r = rig_play_on(e.level, COPY_ALL);
        char *text = export_without_marks(rig_server_world(&r));
        const char *door = strstr(text, cases[i][2]);
        cr_assert_not_null(door, "%s", text);
        assert_mentions(door, cases[i][3]);
        free(text);
        free(map.items);
        free(placed);
        rig_free(&r);
    }
}

#define PAIR_AT(z, target, name) ENTITY("relay", AT(0, z) TO(target)) ENTITY("light", AT(64, z) NAMED(name))
#define LINKED WORLD("") PAIR_AT(0, "a", "a")

Test(links, renaming_or_deleting_a_copy_breaks_the_link_and_does_not_move_it)
{
    assert_adds(LINKED, NULL, COPY_ALL "select ids 1:2\nset targetname gate", PAIR_AT(0, "a_2", "gate"));
    assert_adds(LINKED, NULL, COPY_ALL "select ids 1:2\ndelete\nselect ids \"0:1 0:2\"\nduplicate",
                ENTITY("relay", AT(0, 0) TO("a_2")) PAIR_AT(0, "a_3", "a_3"));
    assert_adds(
        "Version 2\n" WORLD("") PAIR("crane", "light"), NULL, COPY_ALL "select ids 1:1\ndelete",
        ENTITY("light", KEY("name", "netgizmo_2") AT(64, 0) KEY("bind", "netgizmo_1") TO("netgizmo_2")));
}

Test(links, a_name_stays_whatever_happens_to_other_entities)
{
    assert_adds(LINKED, NULL, COPY_ALL "duplicate\nselect ids \"1:1 1:2\"\ndelete", PAIR_AT(0, "a_3", "a_3"));
    assert_adds(LINKED, NULL, COPY_ALL "select ids 0:2\nduplicate\nset targetname a_2",
                PAIR_AT(0, "a_2", "a_2") ENTITY("light", AT(64, 0) NAMED("a_2")));
}

Test(links, an_undo_does_not_join_two_batches)
{
    assert_adds(LINKED, NULL, COPY_ALL "undo\nwait 600\nredo\nplayer b\nwait 300\nselect all\nduplicate",
                PAIR_AT(0, "a_2", "a_2") PAIR_AT(0, "a_2_2_2", "a_2_2_2"));
}

Test(links, players_who_duplicate_at_once_get_different_names_and_no_correction)
{
#define COPY_TWICE "select ids \"0:1 0:2\"\nduplicate\nduplicate\nset speed 1\n"
    editing e = editing_start(LINKED, NULL);
    ng_world_destroy(e.world);
    rig r = rig_start((rig_desc){
        "check invariants\nplayer a\n" COPY_TWICE "player b\n" COPY_TWICE, {500, 0, 0, 0}, .level = e.level});
    rig_finish(&r);
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(ng_client_statistics(rig_actor(&r, i)->client).mispredictions, 0);
        char *text = export_without_marks(rig_world(&r, i));
        cr_assert(strstr(text, NAMED("a_2")) && strstr(text, NAMED("a_3")) && strstr(text, NAMED("a_4")) &&
                      strstr(text, NAMED("a_5")),
                  "%s", text);
        free(text);
    }
    rig_free(&r);
}
