// The search of the data folder for a moved map's world, and what it must leave alone.
#include "server/store/world_file.h"
#include "tests/support/hosts.h"

HOSTING_SUITE(usual_world);

static void shell(const char *command)
{
    assert_succeeds(ARGS("sh", "-c", command), "");
}

static int64_t props_on_map(const char *map)
{
    server_process server = server_start("--map", map);
    const int64_t props = number_in(ctl("status"), "props");
    server_stop(&server);
    return props;
}

static void place_on_map(const char *map)
{
    write_floor_map(map, "");
    server_process server = server_start("--map", map);
    bot_check(&server, PLACES_AT("ana", "0"));
    server_stop(&server);
}

Test(usual_world, a_map_can_come_through_a_pipe)
{
    write_floor_map("a.map", ENTITY_AT("light", "0 0 8"));
    process piped =
        process_start(ARGS("bash", "-c", "exec \"$0\" --port 0 --map <(cat a.map)", SERVER_PROGRAM));
    free(process_first_line(&piped));
    cr_assert_eq(number_in(ctl("status"), "props"), 1);
    process_stop(&piped);
    process_free(&piped);
}

Test(usual_world, a_world_of_version_1_is_found_by_its_map)
{
    shell("umask 077; mkdir -p netgizmo/worlds");
    copy_file(WORLDS "/version-1.db", "netgizmo/worlds/old-00000000.db");
    ng_error error;
    ng_world_file file;
    cr_assert(ng_world_file_read(&file, "netgizmo/worlds/old-00000000.db", NULL, &error));
    write_bytes("moved.map", file.level->source.items, file.level->source.count);
    ng_world_file_close(&file);
    cr_assert_eq(props_on_map("moved.map"), 5);
    assert_same_file(WORLDS "/version-1.db", "netgizmo/worlds/old-00000000.db");
}

Test(usual_world, a_lost_world_is_not_replaced_by_that_of_another_copy_of_its_map)
{
    place_on_map("a.map");
    place_on_map("b.map");
    shell("rm b.map; for world in netgizmo/worlds/a-*.db; do mv $world $world.backup-1; done");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "a.map"), 1, ".db.backup-1 to its name");
    shell("test -f netgizmo/worlds/b-*.db");
}

Test(usual_world, renaming_a_world_takes_its_copies_along_and_replaces_none)
{
    place_on_map("a.map");
    place_on_map("b.map");
    shell("cd netgizmo/worlds; a=$(echo a-*.db); b=$(echo b-*.db); rm $a*; echo a > $a.before-upgrade;"
          "echo b > $b.before-upgrade; echo b > $b.backup-3");
    shell("mv b.map a.map");
    cr_assert_eq(props_on_map("a.map"), 1);
    shell("cd netgizmo/worlds; grep -q a a-*.before-upgrade && grep -q b b-*.before-upgrade &&"
          "grep -q b a-*.backup-3");
}

Test(usual_world, a_map_that_is_renamed_or_moved_keeps_its_work_and_a_copy_starts_afresh)
{
    place_on_map("a.map");
    shell("cp a.map copy.map");
    cr_assert_eq(props_on_map("copy.map"), 0);
    shell("rm copy.map; mv a.map b.map");
    cr_assert_eq(props_on_map("b.map"), 1);
    shell("mkdir maps; mv b.map maps; ln -s maps/b.map b.map");
    cr_assert_eq(props_on_map("maps/b.map"), 1);
    write_floor_map("a.map", "");
    cr_assert_eq(props_on_map("a.map"), 0);
}

Test(usual_world, where_two_worlds_could_be_a_moved_maps_both_are_named)
{
    place_on_map("a.map");
    place_on_map("b.map");
    shell("rm a.map; mv b.map c.map");
    server_process server = server_start("--map", "c.map");
    cr_assert_eq(number_in(ctl("status"), "props"), 0);
    assert_logged(&server, "is one of 2 worlds with work on this map");
    server_stop(&server);
}

Test(usual_world, a_world_that_does_not_name_its_map_is_found_too)
{
    place_on_map("a.map");
    shell("find . -name '*.source' -delete; cp a.map copy.map");
    cr_assert_eq(props_on_map("copy.map"), 0);
    shell("mkdir maps; mv a.map maps");
    cr_assert_eq(props_on_map("maps/a.map"), 1);
}
