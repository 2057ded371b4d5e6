// Outputs that players have edited, through restarts and new versions of the map.
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

#include <string.h>

HOSTING_SUITE(carry_outputs);

#define MAP(entities) VMF(VMF_SLAB("BRICK/WALL", ""), entities)
#define OUTPUTS(lines) "connections\n{\n" lines "}\n"
#define RELAY(lines) SOURCE_ENTITY("relay", KEY("id", "9") KEY("origin", "100 0 8") OUTPUTS(lines))
#define DOOR SOURCE_ENTITY("door", KEY("id", "10") KEY("origin", "0 0 8") KEY("targetname", "d"))
#define LINE(input, delay) KEY("On", "d," input ",," delay ",-1")
#define ANA "player ana\nselect class relay\n"

/// With no text, to the file as it is.
static server_process carry_to(const char *text)
{
    if (text != NULL)
        write_text("a.vmf", text);
    return server_start("--map", "a.vmf", "--world", "w.db", "--carry-over");
}

static void assert_exported(const char *part)
{
    json_decref(ctl("export", "out.vmf", "--overwrite"));
    const ng_buffer text = contents_of("out.vmf");
    assert_mentions(text.items, part);
    free(text.items);
}

Test(carry_outputs, ours_stay_and_the_maps_other_changes_are_taken)
{
    server_process server = carry_to(MAP(RELAY(LINE("A", "0") LINE("B", "0") LINE("C", "0") LINE("D", "0"))));
    bot_check(&server, ANA "set-output 1 delay 1\nset-output 2 delay 1\nremove-output 3");
    json_decref(ctl("checkpoint", "one"));
    bot_check(&server, ANA "add-output On d E \"\" 0 -1");
    server_stop(&server);
    server =
        carry_to(MAP(RELAY(LINE("N", "0") LINE("D", "2") LINE("C", "0") LINE("B", "2") LINE("A", "0.0"))));
    assert_logged(&server, "dropped 1 edits");
    assert_exported(RELAY(LINE("N", "0") LINE("D", "2") LINE("B", "2") LINE("A", "1") LINE("E", "0")));
    bot_check(&server, ANA "undo\nundo");
    assert_exported(RELAY(LINE("N", "0") LINE("D", "2") LINE("C", "0") LINE("B", "2") LINE("A", "1")));
    json_decref(ctl("restore", "one"));
    assert_exported(RELAY(LINE("N", "0") LINE("D", "2") LINE("B", "2") LINE("A", "1")));
    server_stop(&server);
}

Test(carry_outputs, our_own_export_doubles_nothing_and_undo_reaches_back_past_it)
{
    server_process server = carry_to(MAP(RELAY(LINE("A", "0") LINE("A", "0") LINE("B", "0")) DOOR));
    bot_check(&server, ANA "set-output 1 delay 1\nremove-output 3\nadd-output On d E \"\" 0 -1\n"
                           "select all\nduplicate\nselect class relay\nadd-output On d F \"\" 0 -1");
    json_decref(ctl("export", "a.vmf", "--overwrite"));
    server_stop(&server);
    server = carry_to(NULL);
    assert_logged(&server, "dropped 0");
    assert_exported(KEY("On", "d_2,E,,0,-1") LINE("F", "0") "}");
    assert_same_file("out.vmf", "a.vmf");
    bot_check(&server, ANA "undo\nundo\nundo\nundo\nundo\nexpect props 2");
    assert_exported(RELAY(LINE("A", "0") LINE("A", "0") LINE("B", "0")));
    server_stop(&server);
}

Test(carry_outputs, a_copy_keeps_its_own_when_the_map_changes_those_of_its_original)
{
    server_process server = carry_to(MAP(RELAY(LINE("A", "0") LINE("B", "0"))));
    bot_check(&server, ANA "duplicate\nset-output 2 delay 1");
    server_stop(&server);
    server = carry_to(MAP(RELAY(LINE("B", "0") LINE("C", "0"))));
    assert_exported(RELAY(LINE("B", "0") LINE("C", "0")));
    assert_exported(OUTPUTS(LINE("A", "0") LINE("B", "1")));
    server_stop(&server);
}

#define TRIGGER(body) SOURCE_ENTITY("trigger_once", KEY("id", "9") body VMF_SLAB("TOOLS/TOOLSTRIGGER", ""))

Test(carry_outputs, those_of_a_trigger_are_merged_and_reverted_by_player)
{
    server_process server = carry_to(MAP(TRIGGER("")));
    bot_check(&server, "player ana\nselect class trigger_once\nadd-output On d A \"\" 0 -1\n"
                       "player bo\nselect class trigger_once\nadd-output On d A \"\" 0 -1");
    server_stop(&server);
    server = carry_to(MAP(TRIGGER(OUTPUTS(LINE("N", "0")))));
    assert_exported(OUTPUTS(LINE("N", "0") LINE("A", "0") LINE("A", "0")));
    json_decref(ctl("revert", "bo"));
    assert_exported(OUTPUTS(LINE("N", "0") LINE("A", "0")));
    server_stop(&server);
}
