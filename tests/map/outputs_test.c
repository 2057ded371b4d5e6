// Source's outputs in a world with no network, and what the export then says.
#include "shared/map/export/export.h"
#include "shared/map/export/export_match.h"
#include "shared/map/parse/parse.h"
#include "tests/support/check.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <string.h>

TestSuite(outputs, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define AT KEY("origin", "0 0 64")
#define SOURCE(entities) VMF(VMF_SLAB("BRICK/WALL", ""), entities)
#define OUTPUTS(lines) "connections\n{\n" lines "}\n"
#define RELAY(body) SOURCE(SOURCE_ENTITY("logic_relay", AT body))
#define OPEN KEY("OnTrigger", "door,Open,,0.50,-1")
#define SHUT KEY("OnTrigger", "door,Close,,3,1")
#define ESC "\x1B"
#define ESCAPED KEY("OnUser1", "a" ESC "B" ESC ESC "0" ESC "-1")
#define FIRST ((ng_id){0, 1})
#define SECOND ((ng_id){0, 2})

typedef struct command {
    ng_action_type type;
    const char *words[6];
} command;

#define ADD(...) ((command){NG_ACTION_ADD_OUTPUT, {__VA_ARGS__}})
#define SET(...) ((command){NG_ACTION_SET_OUTPUT, {__VA_ARGS__}})
#define REMOVE(which) ((command){NG_ACTION_REMOVE_OUTPUT, {which}})
#define ADD_KILL ADD("OnSpawn", "x", "Kill", "", "0", "-1")
#define KILL KEY("OnSpawn", "x,Kill,,0,-1")

static ng_refusal try(editing *e, ng_id prop, command c)
{
    editing_select(e, (ng_ids){&prop, 1});
    return editing_run(e, c.type, c.words);
}

static void run(editing *e, ng_id prop, command c)
{
    cr_assert_eq(try(e, prop, c), NG_REFUSED_NOTHING);
}

static void assert_export_has(const editing *e, const char *part)
{
    char *text = export_without_marks(e->world);
    cr_assert_not_null(strstr(text, part), "%s\nis not in\n%s", part, text);
    free(text);
}

#define WINDOWS(body)                                                                                        \
    "world\r\n{\r\n\t\"id\" \"1\"\r\n\t\"classname\" \"worldspawn\"\r\n}\r\nentity\r\n{\r\n\t\"classname\" " \
    "\"a\"\r\n"                                                                                              \
    "\t\"origin\" \"0 0 0\"\r\n" body "\teditor\r\n\t{\r\n\t}\r\n}\r\n"
#define WINDOWS_OUTPUTS(lines) WINDOWS("\tconnections\r\n\t{\r\n" lines "\t}\r\n")
#define WINDOWS_KILL "\t\t\"OnSpawn\" \"x,Kill,,0,-1\"\r\n"

Test(outputs, only_those_lines_change_and_an_undo_gives_the_source)
{
    const struct {
        const char *map;
        command edit;
        const char *expected;
    } cases[] = {
        {RELAY(OUTPUTS(OPEN SHUT)), ADD_KILL, RELAY(OUTPUTS(OPEN SHUT KILL))},
        {RELAY(OUTPUTS(OPEN OPEN SHUT)), REMOVE("2"), RELAY(OUTPUTS(OPEN SHUT))},
        {RELAY(OUTPUTS(OPEN) OUTPUTS(SHUT)), REMOVE("0:2"), RELAY(OUTPUTS(OPEN) OUTPUTS(""))},
        {RELAY(OUTPUTS(OPEN OPEN)), SET("2", "input", "Lock"),
         RELAY(OUTPUTS(OPEN KEY("OnTrigger", "door,Lock,,0.50,-1")))},
        {RELAY(OUTPUTS(SHUT)), SET("1", "output", "OnSpawn"),
         RELAY(OUTPUTS(KEY("OnSpawn", "door,Close,,3,1")))},
        {RELAY(OUTPUTS(KEY("A", "b,C"))), SET("1", "delay", "2"), RELAY(OUTPUTS(KEY("A", "b,C,,2,")))},
        {RELAY(OUTPUTS(KEY("A", "b,C,,0,-1,7"))), SET("1", "times", "1"),
         RELAY(OUTPUTS(KEY("A", "b,C,,0,1,7")))},
        {RELAY(OUTPUTS(ESCAPED)), SET("1", "parameter", "f(1, 2)"),
         RELAY(OUTPUTS(KEY("OnUser1", "a" ESC "B" ESC "f(1, 2)" ESC "0" ESC "-1")))},
        {SOURCE(SOURCE_ENTITY("a", AT) SOURCE_ENTITY("b", AT OUTPUTS(ESCAPED))),
         ADD("OnUser1", "a", "B", "", "0", "-1"),
         SOURCE(SOURCE_ENTITY("a", AT OUTPUTS(ESCAPED)) SOURCE_ENTITY("b", AT OUTPUTS(ESCAPED)))},
        {RELAY("// caf\xE9\n" OUTPUTS(KILL)), SET("1", "target", "\xC3\xA9"),
         RELAY("// caf\xE9\n" OUTPUTS(KEY("OnSpawn", "\xE9,Kill,,0,-1")))},
        {WINDOWS(""), ADD_KILL, WINDOWS_OUTPUTS(WINDOWS_KILL)},
        {WINDOWS_OUTPUTS(""), ADD_KILL, WINDOWS_OUTPUTS(WINDOWS_KILL)},
        {WINDOWS_OUTPUTS(WINDOWS_KILL), ADD_KILL, WINDOWS_OUTPUTS(WINDOWS_KILL WINDOWS_KILL)},
        {WINDOWS_OUTPUTS(WINDOWS_KILL), REMOVE("1"), WINDOWS_OUTPUTS("")},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(cases[i].map, NULL);
        run(&e, FIRST, cases[i].edit);
        char *edited = export_without_marks(e.world);
        cr_assert_str_eq(edited, cases[i].expected, "case %zu gives\n%s", i, edited);
        editing_act(&e, NG_ACTION_UNDO);
        char *undone = editing_finish(&e);
        cr_assert_str_eq(undone, cases[i].map, "case %zu", i);
        free(edited);
        free(undone);
    }
}

Test(outputs, they_go_with_keys_and_leave_no_data_when_set_back)
{
    editing e = editing_start(RELAY(OUTPUTS(OPEN)), NULL);
    const command there_and_back[] = {SET("1", "delay", "2"), ADD_KILL, SET("1", "delay", "0.50"),
                                      REMOVE("2")};
    for (size_t i = 0; i < NG_COUNT(there_and_back); i++)
        run(&e, FIRST, there_and_back[i]);
    cr_assert_eq(ng_world_prop(e.world, FIRST)->data, 0);
    run(&e, FIRST, REMOVE("1"));
    run(&e, FIRST, ADD_KILL);
    editing_set(&e, "!", "1");
    editing_set(&e, "z", "2");
    assert_export_has(&e, AT KEY("!", "1") KEY("z", "2") OUTPUTS(KILL));
    free(editing_finish(&e));
}

Test(outputs, what_the_map_cannot_hold_is_refused_and_changes_nothing)
{
    char long_text[600] = "";
    memset(long_text, 'x', sizeof(long_text) - 1);
    const struct {
        command edit;
        ng_refusal reason;
    } cases[] = {
        {SET("1", "parameter", "1,2"), NG_REFUSED_OUTPUT_COMMA},
        {ADD("A", "b,c", "D", "", "0", "-1"), NG_REFUSED_OUTPUT_COMMA},
        {SET("1", "parameter", "say \"hi\""), NG_REFUSED_KEY_QUOTE},
        {SET("1", "input", "a" ESC "b"), NG_REFUSED_KEY_UNPRINTABLE},
        {SET("1", "target", "a\nb"), NG_REFUSED_KEY_UNPRINTABLE},
        {SET("1", "target", "}"), NG_REFUSED_KEY_BRACE},
        {SET("1", "output", "a\\"), NG_REFUSED_KEY_BACKSLASH},
        {SET("1", "output", " "), NG_REFUSED_OUTPUT_UNNAMED},
        {SET("1", "parameter", long_text), NG_REFUSED_OUTPUT_TOO_LONG},
        {SET("1", "delay", "-1"), NG_REFUSED_OUTPUT_DELAY},
        {SET("1", "delay", "soon"), NG_REFUSED_OUTPUT_DELAY},
        {SET("1", "times", "0"), NG_REFUSED_OUTPUT_TIMES},
        {SET("1", "times", "1.5"), NG_REFUSED_OUTPUT_TIMES},
        {SET("1", "colour", "1"), NG_REFUSED_OUTPUT_FIELD},
        {SET("2", "delay", "1"), NG_REFUSED_NO_SUCH_OUTPUT},
        {REMOVE("0"), NG_REFUSED_NO_SUCH_OUTPUT},
        {REMOVE("1:1"), NG_REFUSED_NO_SUCH_OUTPUT},
        {REMOVE("1:"), NG_REFUSED_NO_SUCH_OUTPUT},
    };
    editing e = editing_start(RELAY(OUTPUTS(OPEN)), NULL);
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        cr_assert_eq(try(&e, FIRST, cases[i].edit), cases[i].reason, "case %zu", i);
        cr_assert_eq(ng_world_prop(e.world, FIRST)->data, 0, "case %zu", i);
    }
    cr_assert_eq(try(&e, editing_place(&e, "crate"), ADD_KILL), NG_REFUSED_NO_OUTPUTS);
    free(editing_finish(&e));
    e = editing_start(sample_maps[NG_QUAKE].text, NULL);
    cr_assert_eq(try(&e, FIRST, ADD_KILL), NG_REFUSED_NO_OUTPUTS);
    free(editing_finish(&e));
}

Test(outputs, placed_entities_and_brush_entities_take_them)
{
    editing e = editing_start(
        SOURCE(SOURCE_ENTITY("a", AT) SOURCE_ENTITY("trigger_once", VMF_SLAB("TOOLS/TOOLSTRIGGER", ""))),
        NULL);
    run(&e, editing_place(&e, "a"), ADD_KILL);
    assert_export_has(&e, "\tconnections\n\t{\n\t\t" KILL "\t}\n}\n");
    run(&e, ng_level_shape(e.level, 3)->original->id, ADD_KILL);
    assert_export_has(&e, KEY("classname", "trigger_once") OUTPUTS(KILL) "solid\n");
    free(editing_finish(&e));
}

Test(outputs, copies_are_linked_by_all_but_targets_that_are_set_afterwards)
{
    editing e = editing_start(
        SOURCE(SOURCE_ENTITY("a", AT OUTPUTS(OPEN SHUT)) SOURCE_ENTITY("b", AT KEY("targetname", "door"))),
        NULL);
    run(&e, FIRST, ADD("OnSpawn", "door", "Lock", "", "0", "-1"));
    editing_select(&e, (ng_ids){(const ng_id[]){FIRST, SECOND}, 2});
    editing_act(&e, NG_ACTION_DUPLICATE);
    const ng_id copy = {EDITING_PLAYER, 2};
    run(&e, copy, SET("1", "delay", "9"));
    run(&e, copy, SET("2", "target", "door"));
    assert_export_has(&e, OUTPUTS(OPEN SHUT KEY("OnSpawn", "door,Lock,,0,-1")));
    assert_export_has(
        &e, OUTPUTS(KEY("OnTrigger", "door_2,Open,,9,-1") SHUT KEY("OnSpawn", "door_2,Lock,,0,-1")));
    run(&e, copy, REMOVE("1"));
    assert_export_has(&e, KEY("targetname", "door_2"));
    free(editing_finish(&e));
}

Test(outputs, an_export_is_known_by_its_text_unless_they_were_edited_elsewhere)
{
    const char *const texts[] = {RELAY(OUTPUTS(OPEN SHUT)), RELAY(OUTPUTS(SHUT KILL)), RELAY(OUTPUTS(KILL)),
                                 RELAY(OUTPUTS(SHUT KILL ESCAPED))};
    ng_map source;
    ng_error error;
    cr_assert(ng_map_parse(&source, "a.vmf", ng_text_of(texts[0]), &error));
    editing e = editing_start(texts[0], NULL);
    run(&e, FIRST, REMOVE("1"));
    run(&e, FIRST, ADD_KILL);
    for (size_t i = 0; i < NG_COUNT(texts); i++) {
        ng_map file;
        cr_assert(ng_map_parse(&file, "a.vmf", ng_text_of(texts[i]), &error));
        cr_assert_eq(ng_map_is_export_of(&file, &source, e.world), i < 2, "text %zu", i);
        ng_map_free(&file);
    }
    ng_map_free(&source);
    free(editing_finish(&e));
}
