// `set` and `unset` in a world with no network, and what the export then says.
#include "shared/base/hash.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/keys/point_entity.h"
#include "tests/support/check.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <string.h>

TestSuite(keys, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define AT KEY("origin", "0 0 64")
#define QUAKE(entities) WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n") entities
#define QUAKE_2(entities) WORLD("{\n" SLAB("e1u1/stone 0 0 0 1 1 0 0 0\n") "}\n") entities
#define DOOM(entities) "Version 2\n" WORLD(DOOM_SLAB("\"textures/stone\"")) entities
#define SOURCE(entities) VMF(VMF_SLAB("BRICK/WALL", ""), entities)
#define FIRST ((ng_id){0, 1})
#define SECOND ((ng_id){0, 2})

static void set(editing *e, ng_id prop, const char *key, const char *value)
{
    editing_select(e, (ng_ids){&prop, 1});
    cr_assert_eq(editing_set(e, key, value), NG_REFUSED_NOTHING, "%s %s", key, value);
}

static void assert_export(editing *e, const char *expected)
{
    char *text = editing_finish(e);
    cr_assert_str_eq(text, expected);
    free(text);
}

static void assert_export_has(const editing *e, const char *part)
{
    char *text = export_without_marks(e->world);
    cr_assert_not_null(strstr(text, part), "%s\nis not in\n%s", part, text);
    free(text);
}

static double yaw_of(const editing *e, ng_id prop)
{
    return round(ng_rotation_angles(ng_world_prop(e->world, prop)->pose.rotation).z);
}

Test(keys, only_those_lines_change_in_every_dialect_and_an_undo_gives_the_source)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        const char *source = sample_maps[i].text;
        editing e = editing_start(source, NULL);
        set(&e, FIRST, "message", "a # b // c");
        set(&e, FIRST, "empty", "");
        const char *indent = i == NG_VMF ? "\t" : "";
        ng_buffer added = {0};
        ng_buffer_print(&added, "%s" KEY("empty", "") "%s" KEY("message", "a # b // c"), indent, indent);
        char *text = export_without_marks(e.world);
        char *found = strstr(text, added.items);
        cr_assert_not_null(found, "%s", text);
        memmove(found, found + added.count, strlen(found + added.count) + 1);
        cr_assert_str_eq(text, source);
        editing_act(&e, NG_ACTION_UNDO);
        editing_act(&e, NG_ACTION_UNDO);
        assert_export(&e, source);
        free(text);
        free(added.items);
    }
}

Test(keys, a_key_that_is_set_back_leaves_no_data)
{
    editing e = editing_start(QUAKE(ENTITY("light", AT KEY("light", "200") KEY("angle", "45"))), NULL);
    const uint64_t hash = e.world->hash;
    const char *const changes[][2] = {{"light", "300"}, {"wait", "2"},    {"angle", NULL}, {"light", NULL},
                                      {"angle", "-1"},  {"light", "200"}, {"wait", NULL},  {"angle", "45"}};
    for (size_t i = 0; i < NG_COUNT(changes); i++) {
        set(&e, FIRST, changes[i][0], changes[i][1]);
        cr_assert_eq(e.world->hash == hash, i == NG_COUNT(changes) - 1, "change %zu", i);
    }
    cr_assert_eq(ng_world_prop(e.world, FIRST)->data, 0);
    free(editing_finish(&e));
}

Test(keys, repeated_keys_letter_case_and_odd_layouts)
{
    const char *const cases[][4] = {
        {QUAKE(ENTITY("a", KEY("n", "1") AT KEY("n", "2"))), "n", "3",
         QUAKE(ENTITY("a", KEY("n", "3") AT KEY("n", "3")))},
        {QUAKE(ENTITY("a", KEY("n", "1") AT KEY("N", "2"))), "n", NULL, QUAKE(ENTITY("a", AT))},
        {QUAKE(ENTITY("a", AT KEY("wait", "1"))), "Wait", "2", QUAKE(ENTITY("a", AT KEY("wait", "2")))},
        {QUAKE(ENTITY("a", AT KEY("Wait", "1"))), "wait", "2", QUAKE(ENTITY("a", AT KEY("wait", "2")))},
        {SOURCE(SOURCE_ENTITY("a", AT KEY("StartOff", "1"))), "startoff", "0",
         SOURCE(SOURCE_ENTITY("a", AT KEY("StartOff", "0")))},
        {SOURCE(SOURCE_ENTITY("a", AT)), "StartOff", "0",
         SOURCE(SOURCE_ENTITY("a", AT KEY("StartOff", "0")))},
        {QUAKE(ENTITY("a", AT "\"n \" \"1\" // why\n")), "n", "2",
         QUAKE(ENTITY("a", AT "\"n \" \"2\" // why\n"))},
        {QUAKE(ENTITY("a", AT "\"n\" \"1\" // why\n")), "m", "2",
         QUAKE(ENTITY("a", AT "\"n\" \"1\" // why\n" KEY("m", "2")))},
        {QUAKE(ENTITY("a", AT "\"n\" \"1\"  \n")), "n", NULL, QUAKE(ENTITY("a", AT))},
        {QUAKE("{ \"classname\" \"a\" \"n\" \"1\" \"origin\" \"0 0 0\" }"), "n", NULL,
         QUAKE("{ \"classname\" \"a\" \"origin\" \"0 0 0\" }")},
        {"{\r\n\"classname\" \"a\"\r\n\"origin\" \"0 0 0\"\r\n}\r\n", "n", "1",
         "{\r\n\"classname\" \"a\"\r\n\"origin\" \"0 0 0\"\r\n\"n\" \"1\"\r\n}\r\n"},
        {QUAKE("// caf\xE9\n" ENTITY("a", AT)), "n", "d\xC3\xA9",
         QUAKE("// caf\xE9\n" ENTITY("a", AT KEY("n", "d\xE9")))},
        {QUAKE(ENTITY("a", AT)), "n", "d\xC3\xA9", QUAKE(ENTITY("a", AT KEY("n", "d\xC3\xA9")))},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(cases[i][0], NULL);
        set(&e, FIRST, cases[i][1], cases[i][2]);
        assert_export(&e, cases[i][3]);
    }
}

Test(keys, a_map_in_utf_16_stays_so)
{
    ng_buffer source = {0};
    ng_buffer expected = {0};
    ng_buffer exported = {0};
    ng_encode(ng_text_of("\xEF\xBB\xBF" QUAKE(ENTITY("a", AT KEY("n", "1")))), NG_UTF16_BIG, &source);
    ng_encode(ng_text_of("\xEF\xBB\xBF" QUAKE(ENTITY("a", AT KEY("n", "\xE7\x81\xAF")))), NG_UTF16_BIG,
              &expected);
    ng_error error;
    editing e = editing_of(ng_level_parse("a.map", ng_buffer_text(&source), NULL, &error));
    set(&e, FIRST, "n", "1");
    cr_assert_eq(ng_world_prop(e.world, FIRST)->data, 0);
    set(&e, FIRST, "n", "\xE7\x81\xAF");
    ng_export_map(e.world, &exported);
    cr_assert(ng_is_same_key_value(ng_buffer_text(&exported), ng_buffer_text(&expected)));
    free(editing_finish(&e));
    free(source.items);
    free(expected.items);
    free(exported.items);
}

Test(keys, what_the_map_cannot_hold_is_refused_and_changes_nothing)
{
    char long_text[3000] = "";
    memset(long_text, 'x', sizeof(long_text) - 1);
    const char *const end = long_text + strlen(long_text);
    const char *const quake = QUAKE(ENTITY("light", AT));
    const char *const doom = DOOM(ENTITY("light", AT KEY("name", "a")) ENTITY("light", AT KEY("name", "b")));
    const struct {
        const char *map, *key, *value;
        ng_refusal reason;
    } cases[] = {
        {quake, "a", "say \"hi\"", NG_REFUSED_KEY_QUOTE},
        {quake, "a\"", "b", NG_REFUSED_KEY_QUOTE},
        {quake, "a", "one\ntwo", NG_REFUSED_KEY_UNPRINTABLE},
        {quake, "a", "caf\xE9", NG_REFUSED_KEY_UNPRINTABLE},
        {quake, "a", "C:\\wads\\", NG_REFUSED_KEY_BACKSLASH},
        {quake, "a", "C:\\wads\\n", NG_REFUSED_NOTHING},
        {quake, "a", "} b", NG_REFUSED_KEY_BRACE},
        {quake, " ", "b", NG_REFUSED_KEY_EMPTY},
        {quake, "a", long_text, NG_REFUSED_VALUE_TOO_LONG},
        {quake, "a", end - 1023, NG_REFUSED_VALUE_TOO_LONG},
        {quake, "a", end - 1022, NG_REFUSED_NOTHING},
        {quake, end - 63, end - 960, NG_REFUSED_NOTHING},
        {quake, end - 63, end - 961, NG_REFUSED_VALUE_TOO_LONG},
        {quake, end - 64, "b", NG_REFUSED_KEY_TOO_LONG},
        {QUAKE_2(ENTITY("light", AT)), end - 31, "b", NG_REFUSED_KEY_TOO_LONG},
        {sample_maps[NG_QUAKE].text, "a", "\xE7\x81\xAF", NG_REFUSED_KEY_ENCODING},
        {quake, "_NetGizmo_id", "1", NG_REFUSED_KEY_RESERVED},
        {quake, "id", "1", NG_REFUSED_NOTHING},
        {sample_maps[NG_VMF].text, "id", "1", NG_REFUSED_KEY_RESERVED},
        {quake, "origin", NULL, NG_REFUSED_KEY_REQUIRED},
        {quake, "classname", NULL, NG_REFUSED_KEY_REQUIRED},
        {quake, "origin", "1 2", NG_REFUSED_KEY_NOT_NUMBERS},
        {quake, "angle", "north", NG_REFUSED_KEY_NOT_NUMBERS},
        {quake, "origin", "1 2 70000", NG_REFUSED_KEY_PAST_EDGE},
        {quake, "classname", "crate", NG_REFUSED_UNKNOWN_CLASS},
        {doom, "name", "B", NG_REFUSED_NAME_TAKEN},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(cases[i].map, NULL);
        editing_select(&e, (ng_ids){&FIRST, 1});
        cr_assert_eq(editing_set(&e, cases[i].key, cases[i].value), cases[i].reason, "case %zu", i);
        char *text = editing_finish(&e);
        cr_assert_eq(strcmp(text, cases[i].map) == 0, cases[i].reason != NG_REFUSED_NOTHING, "case %zu", i);
        free(text);
    }
}

Test(keys, props_that_are_no_entities_are_passed_over)
{
    editing e = editing_start(QUAKE(ENTITY("light", AT)), NULL);
    const ng_id both[] = {FIRST, editing_place(&e, "crate")};
    editing_select(&e, (ng_ids){&both[1], 1});
    cr_assert_eq(editing_set(&e, "a", "b"), NG_REFUSED_NO_ENTITY);
    editing_select(&e, (ng_ids){both, 2});
    cr_assert_eq(editing_set(&e, "a", "b"), NG_REFUSED_NOTHING);
    cr_assert(ng_world_prop(e.world, both[0])->data != 0 && ng_world_prop(e.world, both[1])->data == 0);
    free(editing_finish(&e));
}

Test(keys, an_entity_takes_keys_until_its_blob_is_full)
{
    char value[1001] = "";
    memset(value, 'x', sizeof(value) - 1);
    editing e = editing_start(QUAKE(ENTITY("light", AT)), NULL);
    for (char key[] = "a"; key[0] < 'a' + 16; key[0]++)
        set(&e, FIRST, key, value);
    cr_assert_eq(editing_set(&e, "z", value), NG_REFUSED_TOO_MANY_KEYS);
    free(editing_finish(&e));
}

Test(keys, keys_of_the_pose_move_and_turn_the_entity)
{
    const struct {
        const char *map, *key, *value, *expected;
        double yaw;
    } cases[] = {
        {QUAKE(ENTITY("a", AT)), "angle", "90", AT KEY("angle", "90") "}", 90},
        {QUAKE(ENTITY("a", AT)), "angle", "0", AT KEY("angle", "0") "}", 0},
        {QUAKE(ENTITY("a", AT)), "angle", "-90", AT KEY("angle", "-90") "}", -90},
        {QUAKE(ENTITY("a", AT KEY("angle", "45"))), "angle", "-1", AT KEY("angle", "-1") "}", 0},
        {QUAKE(ENTITY("a", AT KEY("angle", "45"))), "angle", NULL, AT "}", 0},
        {QUAKE(ENTITY("a", AT KEY("angles", "10 45 0"))), "angle", "90",
         KEY("angles", "10 90 0") KEY("angle", "90"), 90},
        {QUAKE(ENTITY("a", AT KEY("angle", "45"))), "angles", "0 90 0",
         KEY("angle", "90") KEY("angles", "0 90 0"), 90},
        {QUAKE(ENTITY("light", AT)), "mangle", "90 -45 0", AT KEY("mangle", "90 -45 0") "}", 90},
        {QUAKE(ENTITY("light", AT KEY("angle", "30"))), "mangle", "90 -45 0", KEY("angle", "30"), 90},
        {QUAKE(ENTITY("light", AT KEY("target", "t"))), "angle", "30", KEY("angle", "30") "}", 0},
        {QUAKE(ENTITY("light", AT KEY("angle", "30"))), "target", "t",
         KEY("angle", "30") KEY("target", "t") "}", 30},
        {QUAKE(ENTITY("a", AT)), "origin", "1.3 2 3", KEY("origin", "1.3 2 3") "}", 0},
        {DOOM(ENTITY("a", AT)), "rotation", "0 1 0 -1 0 0 0 0 1",
         AT KEY("rotation", "0 1 0 -1 0 0 0 0 1") "}", 90},
        {SOURCE(SOURCE_ENTITY("a", AT)), "angle", "90", KEY("angle", "90") KEY("angles", "0 90 0"), 90},
        {SOURCE(SOURCE_ENTITY("a", AT KEY("hingeaxis", "0 0 70"))), "origin", "8 0 64",
         KEY("hingeaxis", "8 0 70"), 0},
        {SOURCE(SOURCE_ENTITY("light_spot", AT KEY("angles", "-60 20 0") KEY("pitch", "-60"))), "pitch",
         "-30", KEY("angles", "-30 20 0") KEY("pitch", "-30"), 20},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(cases[i].map, NULL);
        set(&e, FIRST, cases[i].key, cases[i].value);
        assert_export_has(&e, cases[i].expected);
        cr_assert_eq(yaw_of(&e, FIRST), cases[i].yaw, "case %zu", i);
        editing_act(&e, NG_ACTION_UNDO);
        assert_export(&e, cases[i].map);
    }
}

/// Sets or removes each key in turn, up to a NULL name, and then undoes them all.
static void assert_keys_give(const char *map, const char *const (*changes)[2], const char *expected)
{
    editing e = editing_start(map, NULL);
    size_t count = 0;
    for (; changes[count][0] != NULL; count++)
        set(&e, FIRST, changes[count][0], changes[count][1]);
    assert_export_has(&e, expected);
    while (count-- > 0)
        editing_act(&e, NG_ACTION_UNDO);
    assert_export(&e, map);
}

#define CHANGES(...) ((const char *const[][2]){__VA_ARGS__, {NULL}})

Test(keys, aiming_a_light_leaves_its_other_keys)
{
    const char *const plain = QUAKE(ENTITY("light", AT));
    const char *const turned = QUAKE(ENTITY("light", AT KEY("angle", "90")));
    assert_keys_give(plain, CHANGES({"angle", "30"}, {"target", "t"}),
                     AT KEY("angle", "30") KEY("target", "t") "}");
    assert_keys_give(plain, CHANGES({"angle", "40"}, {"mangle", "20 -30 0"}),
                     AT KEY("angle", "40") KEY("mangle", "20 -30 0") "}");
    assert_keys_give(plain, CHANGES({"angle", "30"}, {"target", "t"}, {"angle", NULL}),
                     AT KEY("target", "t") "}");
    assert_keys_give(turned, CHANGES({"angle", NULL}, {"mangle", "20 -30 0"}),
                     AT KEY("mangle", "20 -30 0") "}");
    assert_keys_give(turned, CHANGES({"target", "t"}, {"angle", "20"}, {"target", NULL}),
                     AT KEY("angle", "20") "}");
    assert_keys_give(SOURCE(SOURCE_ENTITY("light_spot", AT KEY("angles", "-60 20 0") KEY("pitch", "-60"))),
                     CHANGES({"angles", "-30 0 0"}), KEY("angles", "-30 0 0") KEY("pitch", "-30"));
    assert_keys_give(QUAKE(ENTITY("a", AT KEY("n", "1") KEY("n", "2"))), CHANGES({"n", "2"}),
                     AT KEY("n", "2") KEY("n", "2"));
}

Test(keys, a_target_leaves_the_pose_and_a_later_turn_leaves_the_cone)
{
    editing e = editing_start(QUAKE(ENTITY("light", AT)), NULL);
    editing_move(&e, FIRST, ng_dv(0, 0, 0), ng_dv(0, 0, 30));
    const ng_pose pose = ng_world_prop(e.world, FIRST)->pose;
    set(&e, FIRST, "target", "t");
    cr_assert(ng_pose_equal(ng_world_prop(e.world, FIRST)->pose, pose));
    assert_export_has(&e, AT KEY("angle", "30") KEY("target", "t") "}");
    editing_move(&e, FIRST, ng_dv(0, 0, 0), ng_dv(0, 0, 15));
    set(&e, FIRST, "angle", "20");
    assert_export_has(&e, KEY("angle", "20") KEY("mangle", "45 0 0"));
    free(editing_finish(&e));
}

Test(keys, a_light_that_loses_its_target_faces_as_its_keys_say)
{
    assert_keys_give(QUAKE(ENTITY("light", AT KEY("angle", "90"))),
                     CHANGES({"target", "t"}, {"angle", NULL}, {"target", NULL}), AT "}");
    editing e = editing_start(QUAKE(ENTITY("light", AT KEY("target", "t") KEY("angle", "60"))), NULL);
    set(&e, FIRST, "target", NULL);
    cr_assert_eq(yaw_of(&e, FIRST), 60);
    assert_export(&e, QUAKE(ENTITY("light", AT KEY("angle", "60"))));
}

Test(keys, no_two_entities_are_exported_with_one_unique_name)
{
    editing e = editing_start(DOOM(ENTITY("a", KEY("name", "a") AT) ENTITY("b", KEY("name", "b") AT)), NULL);
    set(&e, FIRST, "name", "x");
    cr_assert_eq(editing_set(&e, "name", ""), NG_REFUSED_NAME_TAKEN);
    ng_prop second = *ng_world_prop(e.world, SECOND); // as an undo can leave it
    second.data = ng_world_prop(e.world, FIRST)->data;
    ng_world_put_prop(e.world, second);
    assert_export(&e, DOOM(ENTITY("a", KEY("name", "x") AT) ENTITY("b", KEY("name", "netgizmo_1") AT)));
    e = editing_start(SOURCE(SOURCE_ENTITY("a", AT) SOURCE_ENTITY("b", KEY("nodeid", "1") AT)), NULL);
    editing_select(&e, (ng_ids){&FIRST, 1});
    const char *const ones[] = {"01", "+1", "1.5", "1st"};
    for (size_t i = 0; i < NG_COUNT(ones); i++)
        cr_assert_eq(editing_set(&e, "nodeid", ones[i]), NG_REFUSED_NAME_TAKEN, "%s", ones[i]);
    set(&e, SECOND, "nodeid", "07");
    editing_act(&e, NG_ACTION_DELETE);
    ng_prop first = *ng_world_prop(e.world, FIRST);
    ng_bytes room = {0};
    const ng_key_part seven = {.key = {ng_text_of("nodeid"), ng_text_of("7")}};
    ng_blobs_add(&e.world->blobs, ng_key_parts_put((ng_blob){0}, &seven, &room), &first.data);
    ng_world_put_prop(e.world, first); // as another player's edit, which the undo leaves
    editing_act(&e, NG_ACTION_UNDO);
    assert_export_has(&e,
                      SOURCE_ENTITY("a", AT KEY("nodeid", "7")) SOURCE_ENTITY("b", KEY("nodeid", "8") AT));
    free(room.items);
    free(editing_finish(&e));
}

Test(keys, a_point_or_a_direction_is_written_as_it_was_set_and_follows_later_moves)
{
    editing e = editing_start(SOURCE(SOURCE_ENTITY("a", AT KEY("hingeaxis", "0 0 70"))), NULL);
    editing_move(&e, FIRST, ng_dv(100, 0, 0), ng_dv(0, 0, 90));
    set(&e, FIRST, "hingeaxis", "110 0 64.0");
    set(&e, FIRST, "movedir", "0 10 0");
    assert_export_has(&e, KEY("hingeaxis", "110 0 64.0") KEY("movedir", "0 10 0"));
    editing_move(&e, FIRST, ng_dv(0, 50, 0), ng_dv(0, 0, 90));
    assert_export_has(&e,
                      KEY("origin", "100 50 64") KEY("hingeaxis", "100 60 64.0") KEY("movedir", "0 100 0"));
    free(editing_finish(&e));
}

Test(keys, a_new_class_changes_the_kind_and_the_line)
{
    editing e = editing_start(QUAKE(ENTITY("monster_knight", AT KEY("n", "1"))), sample_fgd);
    set(&e, FIRST, "classname", "Monster_Ogre");
    cr_assert_str_eq(ng_prop_kind(e.level, ng_world_prop(e.world, FIRST))->name.text, "monster_ogre");
    assert_export(&e, QUAKE(ENTITY("monster_ogre", AT KEY("n", "1"))));
}

Test(keys, placed_entities_copies_and_the_clipboard_have_them)
{
    editing e = editing_start(DOOM(ENTITY("light", KEY("name", "a") AT)), NULL);
    const ng_id placed = editing_place(&e, "light");
    set(&e, placed, "name", "lamp");
    set(&e, placed, "_color", "1 0 0");
    const ng_id copy = editing_copy(&e, placed);
    assert_export_has(
        &e, ENTITY("light", KEY("name", "lamp") KEY("origin", "0 0 0") KEY("_color", "1 0 0"))
                ENTITY("light", KEY("name", "netgizmo_1") KEY("origin", "0 0 0") KEY("_color", "1 0 0")));
    ng_buffer clipboard = {0};
    ng_export_props(e.world, (ng_ids){&copy, 1}, &clipboard);
    assert_mentions(clipboard.items, KEY("_color", "1 0 0"));
    free(clipboard.items);
    free(editing_finish(&e));
}

Test(keys, copies_are_linked_by_keys_set_before_and_keep_those_set_after)
{
    editing e = editing_start(QUAKE(ENTITY("a", AT) ENTITY("b", AT)), NULL);
    set(&e, FIRST, "target", "door");
    set(&e, SECOND, "targetname", "door");
    editing_select(&e, (ng_ids){(const ng_id[]){FIRST, SECOND}, 2});
    editing_act(&e, NG_ACTION_DUPLICATE);
    assert_export_has(&e,
                      ENTITY("a", AT KEY("target", "door_2")) ENTITY("b", AT KEY("targetname", "door_2")));
    set(&e, (ng_id){EDITING_PLAYER, 1}, "target", "door");
    assert_export_has(&e, ENTITY("b", AT KEY("targetname", "door")) ENTITY("a", AT KEY("target", "door")));
    free(editing_finish(&e));
}

#define LINKED_GROUP(id) \
    ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", id) KEY("_tb_linked_group_id", "g"))
#define TWO_GROUPS                                                                  \
    QUAKE(LINKED_GROUP("1") ENTITY("a", AT KEY("_tb_group", "1")) LINKED_GROUP("2") \
              ENTITY("a", AT KEY("_tb_group", "2")))

Test(keys, linked_groups_stay_linked_only_while_their_keys_agree)
{
    editing e = editing_start(TWO_GROUPS, NULL);
    set(&e, FIRST, "n", "1");
    assert_export_has(&e, KEY("_tb_id", "1") "}");
    set(&e, SECOND, "n", "1");
    assert_export_has(&e, LINKED_GROUP("1"));
    assert_export_has(&e, LINKED_GROUP("2"));
    free(editing_finish(&e));
}

typedef struct comparison {
    const editing *edited;
    const ng_level *reopened;
    size_t next; // of its initial props
} comparison;

static void compare_with_reopened(void *context, const ng_prop *prop, ng_keys keys,
                                  const ng_output_list *outputs)
{
    (void)outputs;
    comparison *c = context;
    const ng_prop *read = &c->reopened->initial_props.items[c->next++];
    const ng_keys read_keys = ng_key_index_get(&c->reopened->keys, read->entity);
    for (size_t i = 0; i < keys.count; i++) {
        const ng_map_key *found = ng_keys_find(read_keys, keys.items[i].name);
        CHECK(ng_is_same_key_value(found != NULL ? found->value : (ng_text){0}, keys.items[i].value),
              "a key differs");
    }
    CHECK(ng_text_is(ng_keys_value(read_keys, "classname"), ng_prop_kind(c->edited->level, prop)->name.text),
          "class");
    const ng_motion motion = ng_motion_between(prop->pose, read->pose);
    const bool is_near = ng_distance(motion.turn.axis[0], ng_unit_axis(0)) < 1e-3 &&
                         ng_distance(motion.turn.axis[1], ng_unit_axis(1)) < 1e-3;
    // Without one of these, such a light shines every way, or at its target.
    const bool has_no_heading =
        ng_keys_are_quake_light(c->reopened->keys.game, keys) &&
        ng_keys_value(keys, "mangle").length + ng_keys_value(keys, "angles").length == 0;
    CHECK(!motion.is_moved && (is_near || has_no_heading), "the pose differs in\n%s",
          c->reopened->source.items);
}

static void assert_reopens_the_same(const editing *e)
{
    ng_buffer text = {0};
    ng_error error;
    ng_export_map(e->world, &text);
    ng_level *reopened = ng_level_parse("a.map", ng_buffer_text(&text), NULL, &error);
    CHECK(reopened != NULL, "%s", error.message);
    comparison c = {e, reopened, 0};
    ng_export_visit_keys(e->world, compare_with_reopened, &c);
    CHECK(c.next == reopened->initial_props.count, "an entity is missing");
    ng_level_destroy(reopened);
    free(text.items);
}

static void set_at_random(editing *e, ng_id prop, ng_random *random)
{
    static const char *const choices[][3] = {{"angle", "90", "33.5"},
                                             {"angles", "0 120 0", "20 -40 10"},
                                             {"mangle", "70 20 0", "10 200 0"},
                                             {"origin", "1 2 3", "0.3 -8 64"},
                                             {"target", "a", ""},
                                             {"pitch", "-30", "0"},
                                             {"classname", "light_spot", "a"},
                                             {"movedir", "0 90 0", "1 0 0"},
                                             {"hingeaxis", "1 1 1", "9 9 9"},
                                             {"rotation", "0 1 0 -1 0 0 0 0 1", "0 0 1 0 1 0 -1 0 0"},
                                             {"wait", "1", "2"}};
    const char *const *choice = choices[random_below(random, NG_COUNT(choices))];
    const uint64_t which = random_below(random, 3);
    editing_select(e, (ng_ids){&prop, 1});
    if (editing_set(e, choice[0], which > 0 ? choice[which] : NULL) != NG_REFUSED_NOTHING)
        return;
    const ng_point_entity entity =
        ng_point_entity_of(e->level, &e->world->blobs, ng_world_prop(e->world, prop));
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_map_key *key = ng_keys_find(ng_key_list_view(&list), ng_text_of(choice[0]));
    CHECK(which > 0 ? key != NULL && ng_text_is(key->value, choice[which]) : key == NULL,
          "'%s' is not as it was set", choice[0]);
    ng_key_list_free(&list);
}

Test(keys, after_random_edits_the_export_has_each_key_as_set_and_opens_as_the_world)
{
    const char *const maps[] = {
        QUAKE(ENTITY("light_spot", AT KEY("angle", "30"))
                  ENTITY("a", AT KEY("angles", "0 45 0") KEY("angle", "45"))),
        DOOM(ENTITY("light_spot", AT KEY("angle", "30")) ENTITY("a", AT)),
        SOURCE(SOURCE_ENTITY("light_spot", AT KEY("angles", "-60 20 0") KEY("pitch", "-60"))
                   SOURCE_ENTITY("a", AT KEY("hingeaxis", "0 0 70")))};
    size_t with_data = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        ng_random random = {.seed = seed};
        editing e = editing_start(maps[seed % NG_COUNT(maps)], NULL);
        const ng_id props[] = {FIRST, SECOND, editing_place(&e, "a")};
        for (int i = 0; i < 25; i++) {
            const ng_id prop = props[random_below(&random, NG_COUNT(props))];
            const double tilt = seed % NG_COUNT(maps) > 0 ? 25.0 * (double)random_below(&random, 2) : 0;
            if (random_below(&random, 4) == 0)
                editing_move(&e, prop, ng_dv(8, 0, 0),
                             ng_dv(tilt, 0, 15.0 * (double)random_below(&random, 3)));
            else
                set_at_random(&e, prop, &random);
            assert_reopens_the_same(&e);
            with_data += ng_world_prop(e.world, prop)->data != 0;
        }
        free(editing_finish(&e));
    }
    cr_assert_gt(with_data, 1000);
}
