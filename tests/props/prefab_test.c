// The entities of prefabs: placed, exported, stored and saved as a prefab again.
#include "client/editor/categories.h"
#include "shared/map/export/export.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/hosts.h"
#include "tests/support/loading.h"
#include "tests/support/prefabs.h"
#include "tests/support/rig.h"

#include <sys/stat.h>

#define FLOOR WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")
#define PLACE(kind, x) "goto " x " -20 200\ntool place " kind "\naim " x " 0 0\nclick\n"

static void prepare(void)
{
    enter_scratch_folder();
    mkdir("props", 0777);
    write_text("props/gate.map", GATE);
    write_text("a.map", FLOOR);
}

TestSuite(prefabs, .timeout = TIME_LIMIT, .init = prepare, .fini = leave_scratch_folder);

static ng_level *load(const char *map)
{
    return load_level((ng_level_files){map, .props = "props"}, NULL);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void assert_key(const ng_world *world, ng_id id, const char *name, const char *value)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, ng_world_prop(world, id));
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_text found = ng_keys_value(ng_key_list_view(&list), name);
    cr_assert(ng_text_is(found, value), "%s is '%.*s', not '%s'", name, (int)found.length, found.start,
              value);
    ng_key_list_free(&list);
}

/// Writes it to b.map too. The caller frees it.
static char *export_of(const ng_world *world)
{
    ng_buffer text = {0};
    ng_export_map(world, &text);
    write_text("b.map", text.items);
    return text.items;
}

static ng_id placed(uint32_t serial)
{
    return (ng_id){1, serial};
}

/// What placing the gate makes. The brush of the door and that of the trigger each follow their entity.
enum {
    PLACED_SOLID = 1,
    PLACED_DOOR = 2,
    PLACED_TRIGGER = 4,
    PLACED_LIGHT = 6,
};

Test(prefabs, one_predicted_step_makes_the_entities_turned_with_it_and_selects_them)
{
    rig r = rig_start((rig_desc){
        "player a\nlink 200 0 0\nyaw 90\n" PLACE(
            "gate",
            "0") "expect selected 4\n"
                 "wait 30\nundo\nexpect props 0\nexpect selected 0\nredo\nwait 30\nexpect corrections 0",
        .level = load("a.map")});
    rig_finish(&r);
    const ng_world *world = rig_server_world(&r);
    const ng_dvec places[] = {{{0, 0, 8}}, {{0, 0, 32}}, {{0, 0, 56}}, {{0, 24, 80}}};
    const uint32_t serials[] = {PLACED_SOLID, PLACED_DOOR, PLACED_TRIGGER, PLACED_LIGHT};
    cr_assert_eq(world->props.count, PLACED_LIGHT);
    for (uint32_t i = 0; i < NG_COUNT(places); i++) {
        assert_near(rig_position(&r, placed(serials[i])), places[i], 0.02);
        assert_near(rig_axis(&r, placed(serials[i]), 0), ng_dv(0, 1, 0), 1e-5);
    }
    cr_assert_eq(ng_prop_kind(r.level, ng_world_prop(world, placed(PLACED_SOLID)))->hulls.count, 1);
    assert_key(world, placed(PLACED_DOOR), "angle", "180");
    assert_key(world, placed(PLACED_LIGHT), "_tb_group", "");
    rig_free(&r);
}

Test(prefabs, each_copy_has_names_of_its_own_though_two_place_at_once)
{
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("gate", "0") "player b\n" PLACE("gate", "100"));
    char *text = export_of(rig_server_world(&r));
    const char *const once[] = {KEY("targetname", "gate_2"), KEY("targetname", "gate_3"),
                                KEY("target", "gate_2"),     KEY("target", "gate_3"),
                                KEY("targetname", "lamp_2"), KEY("targetname", "lamp_3")};
    for (size_t i = 0; i < NG_COUNT(once); i++)
        cr_assert_eq(count_of(text, once[i]), 1, "%s in %s", once[i], text);
    cr_assert_eq(count_of(text, KEY("killtarget", "outside")), 2);
    free(text);
    rig_free(&r);
}

Test(prefabs, an_export_opens_with_each_entity_once_in_every_dialect)
{
    for (ng_dialect dialect = NG_QUAKE; dialect <= NG_VMF; dialect++) {
        write_text("a.map", sample_maps[dialect].text);
        rig r = rig_play_on(load("a.map"), "player a\nyaw 90\n" PLACE("gate", "-100"));
        char *text = export_of(rig_server_world(&r));
        ng_map_info info;
        editing e = editing_of(load_level((ng_level_files){"b.map", .props = "props"}, &info));
        cr_assert(info.dialect == dialect && info.warnings.count == 0, "%s", text);
        cr_assert_eq(e.level->initial_props.count, r.level->initial_props.count + 2, "%s", text);
        const uint32_t door = (uint32_t)r.level->keys.map_entity_count + 2;
        assert_key(e.world, (ng_id){NG_MAP_CREATOR, door}, "classname", "func_door");
        const ng_bounds bounds = ng_world_prop_bounds(e.world, ng_level_shape(e.level, door)->original);
        assert_near(bounds.low, ng_dv(-108, -16, 16), 0.02);
        assert_near(bounds.high, ng_dv(-92, 16, 48), 0.02);
        cr_assert_eq(count_of(text, "oak"), 18, "%s", text);
        char *again = export_of(e.world);
        cr_assert_str_eq(again, text);
        free(again);
        free(text);
        free(editing_finish(&e));
        ng_warnings_free(&info.warnings);
        rig_free(&r);
    }
}

Test(prefabs, a_door_keeps_its_alignment_in_another_dialect)
{
    write_text("a.map", sample_maps[NG_VALVE_220].text);
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("gate", "-100"));
    char *text = export_of(rig_server_world(&r));
    cr_assert_eq(count_of(text, "oak [ 1 0 0 219 ] [ 0 -1 0 -3 ] 0 1 1"), 6, "%s", text);
    free(text);
    rig_free(&r);
}

#define RELAY                                                                                   \
    SOURCE_ENTITY("logic_relay", KEY("id", "5") KEY("origin", "0 0 40") "connections\n{\n" KEY( \
                                     "OnTrigger", "gate,Open,,0,-1") "}\n")
#define SOURCE_GATE \
    VMF("", SOURCE_ENTITY("func_door", KEY("id", "6") KEY("targetname", "gate") VMF_BOX("0", "16", "")) RELAY)

Test(prefabs, a_source_output_follows_the_new_name_or_is_lost_with_a_warning)
{
    write_text("props/gate.map", SOURCE_GATE);
    ng_map_info info;
    ng_level_destroy(load_level((ng_level_files){"a.map", .props = "props"}, &info));
    cr_assert_eq(info.warnings.count, 1);
    assert_mentions(info.warnings.items[0], "another dialect than the map");
    ng_warnings_free(&info.warnings);
    write_text("a.map", sample_maps[NG_VMF].text);
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("gate", "-100") "expect selected 2");
    char *text = export_of(rig_server_world(&r));
    assert_mentions(text, KEY("targetname", "gate_2"));
    assert_mentions(text, "gate_2,Open");
    free(text);
    rig_free(&r);
}

Test(prefabs, one_of_entities_alone_rests_on_their_boxes)
{
    write_text("a.fgd", sample_fgd);
    write_text("props/guard.map",
               WORLD("") ENTITY("monster_ogre", KEY("origin", "500 500 500") KEY("targetname", "g")));
    rig r = rig_play_on(load_level((ng_level_files){"a.map", {"a.fgd"}, .props = "props"}, NULL),
                        "player a\n" PLACE("guard", "0") "expect props 1\nexpect prop 0 0 24");
    assert_key(rig_server_world(&r), placed(1), "classname", "monster_ogre");
    assert_key(rig_server_world(&r), placed(1), "targetname", "g_2");
    rig_free(&r);
}

Test(prefabs, carrying_or_duplicating_a_lamp_makes_no_second_light)
{
    write_text("props/lamp.map", WORLD("") ENTITY("func_detail", OAK_BOX("0", "16")) GATE_LIGHT);
    rig r = rig_play_on(
        load("a.map"),
        "player a\n" PLACE(
            "lamp",
            "0") "tool select\naim 0 0 16\npick-up\n"
                 "aim -80 0 0\nclick\nexpect props 2\nexpect prop -80 0 8\nduplicate\nexpect props 3");
    cr_assert_str_eq(ng_prop_kind(r.level, ng_world_prop(rig_server_world(&r), placed(1)))->name.text,
                     "lamp");
    rig_free(&r);
}

Test(prefabs, on_a_slope_an_entity_that_cannot_tilt_stays_upright)
{
    write_text("a.map", WORLD("{\n" SLAB(
                            "stone 0 0 0 1 1\n") "( 0 0 -8 ) ( 0 1 -8 ) ( 4 0 -9 ) stone 0 0 0 1 1\n}\n"));
    rig r = rig_play_on(load("a.map"), "player a\ntilt on\n" PLACE("gate", "0"));
    cr_assert_lt(rig_axis(&r, placed(PLACED_DOOR), 2).z, 0.99);
    assert_near(rig_axis(&r, placed(PLACED_LIGHT), 2), ng_dv(0, 0, 1), 1e-6);
    rig_free(&r);
}

Test(prefabs, it_is_refused_whole_if_an_entity_would_be_outside_the_world)
{
    write_text("props/far.map", WORLD(OAK_BOX("0", "16")) ENTITY("light", KEY("origin", "-65500 0 0")));
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("far", "0") "expect props 0");
    cr_assert_eq(ng_world_player(rig_server_world(&r), 1)->status.notice.detail, NG_OUTSIDE_WORLD);
    rig_free(&r);
}

Test(prefabs, it_may_have_entities_up_to_the_limit)
{
    ng_buffer text = {0};
    for (int i = 0; i < NG_MAX_PREFAB_ENTITIES; i++)
        ng_buffer_print(&text, ENTITY("light", KEY("origin", "0 0 %d") KEY("targetname", "n%d")), i, i);
    write_text("props/many.map", text.items);
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("many", "0") "expect selected 512");
    rig_free(&r);
    ng_buffer_add(&text, ng_text_of(GATE_LIGHT));
    write_text("props/many.map", text.items);
    ng_error error;
    cr_assert_null(ng_level_load((ng_level_files){"a.map", .props = "props"}, NULL, &error));
    assert_mentions(error.message, "props/many.map:1: it has 513 entities");
    free(text.items);
}

Test(prefabs, the_palette_has_it_once)
{
    ng_level *level = load("a.map");
    ng_categories all = ng_categories_make(level);
    size_t count = 0;
    NG_EACH (const int32_t, kind, all.kinds)
        count += ng_text_starts_with(ng_text_of(level->kinds.items[*kind].name.text), "gate");
    cr_assert_eq(count, 1);
    ng_categories_free(&all);
    ng_level_destroy(level);
}

Test(prefabs, an_export_that_has_the_door_among_its_brushes_is_still_a_prop)
{
    write_text("props/gate.map", WORLD(OAK_BOX("0", "16") OAK_BOX("16", "48")));
    editing e = editing_of(load("a.map"));
    editing_place(&e, "gate");
    free(export_of(e.world));
    free(editing_finish(&e));
    write_text("props/gate.map", GATE);
    ng_level *level = load("b.map");
    cr_assert_eq(level->initial_props.count, 1);
    cr_assert_eq(ng_prop_kind(level, &level->initial_props.items[0]), kind_named(level, "gate"));
    ng_level_destroy(level);
}

Test(prefabs, a_recording_replays_without_the_folder)
{
    write_text("a.scn", "map a.map\nplayer a\n" PLACE("gate", "0"));
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "a.scn", "--props", "props", "--record", "a.ngr"), "");
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "--replay", "a.ngr"), "");
}

/// How often the server's export has that text.
static size_t exported(const char *part)
{
    json_decref(ctl("export", "out.map", "--overwrite"));
    const ng_buffer text = contents_of("out.map");
    const size_t count = count_of(text.items, part);
    free(text.items);
    return count;
}

static void place_one_and_stop(void)
{
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--props", "props");
    bot_check(&server, "player a\n" PLACE("gate", "0"));
    json_decref(ctl("export", "first.map"));
    server_stop(&server);
}

Test(prefabs, placed_entities_outlast_the_folder_and_changes_to_it)
{
    place_one_and_stop();
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(exported("func_door"), 1);
    assert_same_file("first.map", "out.map");
    bot_check(&server, "player b\n" PLACE("gate", "100"));
    cr_assert_eq(exported(KEY("targetname", "gate_3")), 1);
    server_stop(&server);
    copy_file("w.db", "copy.db");

    write_text("props/gate.map", WORLD(OAK_BOX("0", "16")) ENTITY("func_wall", OAK_BOX("16", "20")));
    server = server_start("--world", "w.db", "--props", "props");
    bot_check(&server, "player c\n" PLACE("gate", "-100"));
    cr_assert(exported("func_door") == 2 && exported("\"light\"") == 2 && exported("func_wall") == 1);
    json_decref(ctl("restore", "./copy.db"));
    cr_assert(exported("func_door") == 2 && exported("func_wall") == 0);
    server_stop(&server);
}

Test(prefabs, they_are_carried_over_to_a_new_map_and_to_their_own_export)
{
    place_one_and_stop();
    write_text("a.map", FLOOR ENTITY_AT("info_null", "0 200 8"));
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    bot_check(&server, "player b\n" PLACE("gate", "100"));
    cr_assert(exported("func_door") == 2 && exported(KEY("target", "gate_2")) == 1 &&
              exported("\"light\"") == 2);
    server_stop(&server);

    copy_file("out.map", "a.map");
    server = server_start("--map", "a.map", "--world", "w.db", "--carry-over", "--props", "props");
    cr_assert(exported("func_door") == 2 && exported("trigger_once") == 2 && exported("\"light\"") == 2);
    bot_check(&server, "player c\n" PLACE("gate", "-100"));
    cr_assert_eq(exported(KEY("target", "gate_4")), 1);
    server_stop(&server);
}

Test(prefabs, a_stored_one_follows_the_map_into_another_dialect)
{
    place_one_and_stop();
    write_text("a.map", sample_maps[NG_VALVE_220].text);
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    bot_check(&server, "player b\n" PLACE("gate", "-100") "expect selected 4");
    cr_assert(exported("func_door") >= 1 && exported("oak 3 5") == 0);
    server_stop(&server);
}

static void save_all(const ng_world *world, const char *path)
{
    NG_ARRAY(ng_id) ids = {0};
    for (uint32_t serial = 1; ng_world_prop(world, placed(serial)) != NULL; serial++)
        NG_PUSH(ids, placed(serial));
    ng_buffer text = {0};
    ng_export_prefab(world, (ng_ids){ids.items, ids.count}, &text);
    write_text(path, text.items);
    free(text.items);
    free(ids.items);
}

Test(prefabs, a_saved_selection_places_as_the_same_thing_in_every_dialect)
{
    for (ng_dialect dialect = NG_QUAKE; dialect <= NG_VMF; dialect++) {
        write_text("a.map", sample_maps[dialect].text);
        remove("props/again.map");
        rig r = rig_play_on(load("a.map"), "player a\nyaw 90\n" PLACE("gate", "-100"));
        save_all(rig_server_world(&r), "props/again.map");
        ng_bounds saved[PLACED_LIGHT];
        for (uint32_t i = 0; i < NG_COUNT(saved); i++)
            saved[i] = ng_world_prop_bounds(rig_server_world(&r),
                                            ng_world_prop(rig_server_world(&r), placed(i + 1)));
        rig_free(&r);
        r = rig_play_on(load("a.map"), "player a\n" PLACE("again", "-100") "expect selected 4");
        for (uint32_t i = 0; i < NG_COUNT(saved); i++) {
            const ng_bounds again = ng_world_prop_bounds(rig_server_world(&r),
                                                         ng_world_prop(rig_server_world(&r), placed(i + 1)));
            assert_near(again.low, saved[i].low, 0.05);
            assert_near(again.high, saved[i].high, 0.05);
        }
        char *text = export_of(rig_server_world(&r));
        cr_assert(count_of(text, "oak") == 18 && count_of(text, "_netgizmo_id") == 4, "%s", text);
        free(text);
        rig_free(&r);
    }
}

Test(prefabs, saved_doom_3_entities_stay_linked)
{
    editing e = editing_start(
        "Version 2\n" WORLD(DOOM_SLAB("\"stone\""))
            ENTITY("light", KEY("name", "lamp") KEY("origin", "0 0 32"))
                ENTITY("trigger_relay", KEY("name", "r") KEY("target", "lamp") KEY("origin", "0 0 64")),
        NULL);
    ng_buffer text = {0};
    ng_export_prefab(e.world, (ng_ids){(ng_id[]){fixture_id(1), fixture_id(2)}, 2}, &text);
    write_text("props/pair.map", text.items);
    free(text.items);
    free(editing_finish(&e));
    rig r = rig_play_on(load("edited.map"), "player a\n" PLACE("pair", "-100"));
    assert_key(rig_server_world(&r), placed(1), "name", "netgizmo_1");
    assert_key(rig_server_world(&r), placed(2), "target", "netgizmo_1");
    rig_free(&r);
}

Test(prefabs, a_doom_3_door_is_the_model_of_its_new_name)
{
    write_text("a.map", sample_maps[NG_DOOM_3].text);
    write_text("props/gate.map",
               "Version 2\n" WORLD("") ENTITY("func_door", KEY("name", "d") KEY("model", "d")
                                                               KEY("origin", "0 0 64") DOOM_SLAB("\"oak\"")));
    rig r = rig_play_on(load("a.map"), "player a\n" PLACE("gate", "0"));
    char *text = export_of(rig_server_world(&r));
    assert_mentions(text, KEY("name", "netgizmo_1") KEY("model", "netgizmo_1"));
    free(text);
    rig_free(&r);
}

Test(prefabs, their_entities_do_not_change_the_maps_usual_texture)
{
    write_text("props/gate.map", ENTITY("func_wall", OAK_BOX("0", "9000") OAK_BOX("9000", "9016")));
    editing e = editing_of(load("a.map"));
    editing_place(&e, "crate");
    char *text = editing_finish(&e);
    cr_assert_eq(count_of(text, "stone"), 12, "%s", text);
    free(text);
}
