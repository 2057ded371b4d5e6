// Edits to brush entities, through restarts, checkpoints, reverts and new versions of the map.
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

HOSTING_SUITE(carry_brushes);

/// A slab whose top is at z = `top`, with its texture locked to it.
#define SLAB_AT(top, bottom)                                 \
    "{\n( 0 0 " top " ) ( 0 1 " top " ) ( 1 0 " top          \
    " ) a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n" SIDES(bottom) "}" \
                                                         "\n"
#define FACE(a, b, c) "( " a " ) ( " b " ) ( " c " ) a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n"
#define SIDES(bottom)                                 \
    FACE("0 0 " bottom, "1 0 " bottom, "0 1 " bottom) \
    FACE("0 0 0", "0 1 0", "0 0 1")                   \
    FACE("32 0 0", "32 0 1", "32 1 0")                \
    FACE("0 0 0", "0 0 1", "1 0 0")                   \
    FACE("0 32 0", "1 32 0", "0 32 1")
#define LOW SLAB_AT("16", "0")
#define HIGH SLAB_AT("80", "64")
#define DOOR(body) ENTITY("func_door", KEY("targetname", "d") body)
#define TRIGGER ENTITY("trigger_once", SLAB_AT("216", "200"))
#define LIGHT ENTITY("light", KEY("origin", "100 0 8"))

#define ANA "player ana\ngoto -90 -160 120\n"
#define RAISE "grab move-z\ndrag 0 0 20 2\ntype 64\n"
#define EDIT_ALL                                                                            \
    ANA "select class func_door\n" RAISE "set speed 5\nselect class trigger_once\ndelete\n" \
        "select class worldspawn\nset message hi\n"

static server_process carry_over(void)
{
    return server_start("--map", "a.map", "--world", "w.db", "--carry-over");
}

static server_process carry_to(const char *entities)
{
    write_floor_map("a.map", entities);
    return carry_over();
}

/// Whether the export has that text, less any key of netgizmo's own.
static bool exports(const char *part)
{
    json_decref(ctl("export", "out.map", "--overwrite"));
    const ng_buffer text = contents_of("out.map");
    for (char *mark; (mark = strstr(text.items, "\"_netgizmo_")) != NULL;)
        memmove(mark, strchr(mark, '\n') + 1, strlen(strchr(mark, '\n')));
    const bool has = strstr(text.items, part) != NULL;
    free(text.items);
    return has;
}

static void assert_all_edited(void)
{
    cr_assert(exports(DOOR(KEY("speed", "5") HIGH)) && exports(KEY("message", "hi")) &&
              !exports("trigger_once"));
}

static void assert_unedited(void)
{
    cr_assert(exports(DOOR(LOW)) && exports(TRIGGER) && !exports("message"));
}

Test(carry_brushes, they_are_saved_restored_and_reverted)
{
    server_process server = carry_to(DOOR(LOW) TRIGGER);
    json_decref(ctl("checkpoint", "before"));
    bot_check(&server, EDIT_ALL);
    json_decref(ctl("checkpoint", "after"));
    server_stop(&server);
    server = carry_over();
    assert_all_edited();
    json_decref(ctl("restore", "before"));
    assert_unedited();
    assert_same_file("out.map", "a.map");
    json_decref(ctl("restore", "after"));
    assert_all_edited();
    json_decref(ctl("revert", "ana"));
    assert_unedited();
    server_stop(&server);
}

Test(carry_brushes, they_are_found_again_in_an_edited_map)
{
    server_process server = carry_to(DOOR(LOW) TRIGGER);
    bot_check(&server, EDIT_ALL);
    server_stop(&server);
    server = carry_to(LIGHT TRIGGER DOOR(LOW));
    assert_logged(&server, "dropped 0");
    assert_all_edited();
    bot_check(&server, ANA "undo\nundo\nundo\nundo\n");
    assert_unedited();
    assert_same_file("out.map", "a.map");
    server_stop(&server);
}

Test(carry_brushes, a_move_in_the_map_wins_and_our_key_stays)
{
    server_process server = carry_to(DOOR(LOW) TRIGGER);
    bot_check(&server, EDIT_ALL);
    server_stop(&server);
    server = carry_to(DOOR(SLAB_AT("48", "32")) TRIGGER);
    assert_logged(&server, "dropped 1");
    cr_assert(exports(DOOR(KEY("speed", "5") SLAB_AT("48", "32"))));
    server_stop(&server);
}

Test(carry_brushes, nothing_is_done_twice_to_our_own_export_and_undo_reaches_past_it)
{
    server_process server = carry_to(DOOR(LOW) TRIGGER);
    json_decref(ctl("checkpoint", "before"));
    bot_check(&server, EDIT_ALL "select class func_door\nduplicate\n" RAISE);
    json_decref(ctl("export", "a.map", "--overwrite"));
    server_stop(&server);
    server = carry_over();
    assert_logged(&server, "which had 4 of them already; dropped 0");
    assert_all_edited();
    assert_same_file("out.map", "a.map");
    bot_check(&server, ANA "undo\nundo\nundo\nundo\nundo\nundo\nselect class func_door\nexpect selected 1\n");
    assert_unedited();
    bot_check(&server, ANA "redo\nredo\nredo\nredo\n");
    assert_all_edited();
    json_decref(ctl("restore", "before"));
    server_stop(&server);
    server = carry_over();
    assert_unedited();
    server_stop(&server);
}

Test(carry_brushes, a_copy_outlives_its_original)
{
    server_process server = carry_to(DOOR(LOW));
    bot_check(&server, ANA "select class func_door\nduplicate\n" RAISE);
    server_stop(&server);
    server = carry_to(TRIGGER);
    bot_check(&server, ANA "select class func_door\nexpect selected 1\n");
    cr_assert(exports(DOOR(HIGH)) && !exports(LOW));
    server_stop(&server);
}
