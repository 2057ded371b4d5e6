// The widgets of keys, dragged from scenarios on bad links and against other players.
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/editing.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(key_widgets, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define FLOOR WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")
#define AT(name, keys) ENTITY(name, KEY("origin", "0 0 32") keys)
#define VIEW "goto -150 -500 320\n"

static const char definitions[] =
    "@PointClass sphere(far) sphere(near) sphere(fixed) = siren [ far(integer) : \"\" : 100\n"
    " near(float) : \"\" : 100\n fixed(float) readonly : \"\" : 50\n tip(vecline)\n pin(axis)\n push(angle) "
    "]";

static ng_level *level_of(const char *map)
{
    write_text("a.map", map);
    write_text("a.fgd", definitions);
    return load_level((ng_level_files){"a.map", .fgd = {"a.fgd"}}, NULL);
}

/// "-" if the prop has no such key.
static void assert_key(const rig *r, ng_id id, const char *key, const char *expected)
{
    const ng_world *world = rig_server_world(r);
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, ng_world_prop(world, id));
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_text value = ng_keys_value(ng_key_list_view(&list), key);
    cr_assert(value.length > 0 ? ng_text_is(value, expected) : expected[0] == '-' && expected[1] == '\0',
              "%s is '%.*s', not '%s'", key, (int)value.length, value.start, expected);
    ng_key_list_free(&list);
}

static rig play(const char *map, const char *scenario, ng_link_faults link)
{
    rig r = rig_start((rig_desc){scenario, link, .level = level_of(map)});
    rig_hush(&r);
    rig_finish(&r);
    return r;
}

typedef struct drag_case {
    const char *lines, *key, *expected;
} drag_case;

/// Each starts from the map's values, on the first entity of its class, at 500 ms and 25% loss.
static void check_drags(const char *map, const char *class_name, const drag_case *cases, size_t count)
{
    for (const drag_case *c = cases; c < cases + count; c++) {
        ng_buffer scenario = {0};
        ng_buffer_print(&scenario, "check invariants\nplayer a\n" VIEW "select class %s\n%s\n", class_name,
                        c->lines);
        rig r = play(map, scenario.items, (ng_link_faults){500, 50, .loss_percent = 25});
        cr_assert_eq(rig_actor(&r, 0)->scripted_player.warnings, 0, "%s", c->lines);
        cr_assert_eq(rig_stats(&r, 0).mispredictions, 0, "%s", c->lines);
        assert_key(&r, ng_world_widget(rig_server_world(&r), 1)->lead, c->key, c->expected);
        rig_free(&r);
        free(scenario.items);
    }
}

#define CHECK_DRAGS(map, class_name, ...)                          \
    check_drags(map, class_name, (const drag_case[]){__VA_ARGS__}, \
                NG_COUNT(((const drag_case[]){__VA_ARGS__})))

Test(key_widgets, a_radius_is_dragged_as_any_handle_is)
{
    CHECK_DRAGS(FLOOR AT("siren", ""), "siren", {"grab key far\ndrag 64.3 0 0 9\nrelease", "far", "164"},
                {"grab key NEAR\ndrag -20 0 0 9\nrelease", "near", "80"},
                {"grab key near move-z\ndrag 0 0 30 9\nrelease", "near", "130"},
                {"grab key near\ntype 0.1", "near", "100.1"}, {"grab key far\ntype 1.6", "far", "102"},
                {"grab key far\ntype -500", "far", "0"},
                {"snap 16 0\ngrab key far\ndrag 30 0 0 9\nrelease", "far", "132"},
                {"snap 16 0 absolute\ngrab key far\ndrag 30 0 0 9\nrelease", "far", "128"},
                {"grab key near\nfine on\ndrag 25 0 0 9\nrelease", "near", "102.5"},
                {"grab key far\ndrag 64 0 0 9\ncancel", "far", "-"}, {"grab key far\nrelease", "far", "-"},
                {"grab key far\ntype 5\ngrab key far\ntype 5\nundo", "far", "105"},
                {"grab key far\ndrag 9 0 0 9\nrelease\nundo", "far", "-"});
}

Test(key_widgets, points_and_directions_change_only_their_own_numbers)
{
    CHECK_DRAGS(FLOOR AT("siren", KEY("pin", "60.50 0 32, 0 -90 32") KEY("push", "10.0 350 0")), "siren",
                {"grab key tip move-z\ndrag 0 0 40 9\nrelease", "tip", "0 0 72"},
                {"grab key tip move-xy\ndrag 8 -16 0 9\nrelease", "tip", "8 -16 32"},
                {"grab key tip move-view\ntype 1 2 3", "tip", "1 2 35"},
                {"grab key pin move-y\ndrag 0 12 0 9\nrelease", "pin", "60.50 12 32, 0 -90 32"},
                {"grab move-x\ndrag 16 0 0 9\nrelease", "origin", "16 0 32"},
                {"grab key push rotate-z\nturn 30 9\nrelease", "push", "10.0 20 0"},
                {"grab key push rotate-y\nturn 30 9\nrelease", "push", "-20 350 0"},
                {"grab key angle\nturn -90 9\nrelease", "angle", "270"});
}

Test(key_widgets, a_quake_light_reaches_as_its_falloff_says)
{
    CHECK_DRAGS(
        FLOOR AT("light_globe", ""), "light_globe",
        {"grab key light\ndrag -50 0 0 9\nrelease", "light", "250"},
        {"grab key light\ntype -900", "light", "1"}, {"set wait 2\ngrab key light\ntype 10", "light", "320"},
        {"set light -100\ngrab key light\ntype 10", "light", "-110"},
        {"set delay 1\nset light 50\ngrab key light\ntype 40", "light", "60"},
        {"set delay 2\nset light 32\ngrab key light\ntype 128", "light", "128"},
        {"set mangle \"0 -45 0\"\ngrab key mangle rotate-y\nturn -20 9\nrelease", "mangle", "0 -65 0"},
        {"set mangle \"0 -45 0\"\ngrab key mangle\nturn 90 9\nrelease", "mangle", "90 -45 0"},
        {"set mangle \"0 -45 0\"\ngrab key angle\nturn 10 9\nrelease", "angle", "60"});
}

Test(key_widgets, source_and_doom_3_have_lights_of_their_own)
{
    CHECK_DRAGS("world\n{\n" KEY("classname", "worldspawn") "}\n" SOURCE_ENTITY(
                    "light_spot", KEY("origin", "0 0 32") KEY("angles", "-40 0 0") KEY("pitch", "-40")
                                      KEY("_light", "255 200 10 32")),
                "light_spot", {"grab key _light\ntype 100", "_light", "255 200 10 128"},
                {"grab key pitch\nturn -20 9\nrelease", "pitch", "-60"},
                {"grab key _cone\nturn 5 9\nrelease", "_cone", "50"},
                {"grab key _inner_cone\nturn -5 9\nrelease", "_inner_cone", "25"});
    CHECK_DRAGS("Version 2\n" WORLD("") AT("light", KEY("name", "a")), "light",
                {"grab key light_radius move-z\ntype -100", "light_radius", "300 300 200"});
}

#define MOVER(name, keys) ENTITY(name, keys "{\n" SLAB("stone 0 0 0 1 1\n") "}\n")

static double travel_of(const char *map)
{
    rig r = play(map, "player a\nselect class func_door\n", (ng_link_faults){0});
    ng_key_widgets widgets;
    const ng_world *world = rig_server_world(&r);
    const ng_prop *door = ng_world_prop(world, ng_world_widget(world, 1)->lead);
    ng_prop_widgets(world, door, &widgets);
    const ng_key_widget *travel = &widgets.items[widgets.count - 1];
    const double left =
        2 * fabs(ng_dot(ng_bounds_half(ng_world_prop_bounds(world, door)), ng_key_widget_direction(travel))) -
        travel->measure;
    rig_free(&r);
    return left;
}

Test(key_widgets, doors_and_platforms_travel)
{
    cr_assert_float_eq(travel_of(FLOOR MOVER("func_door", KEY("angle", "90"))), 8, 1e-6);
    cr_assert_float_eq(travel_of(FLOOR MOVER("func_door", KEY("angle", "-1") KEY("lip", "-20"))), -20, 1e-6);
    CHECK_DRAGS(FLOOR MOVER("func_door", KEY("angle", "-1")), "func_door",
                {"grab key lip\ndrag 0 0 24 9\nrelease", "lip", "-16"},
                {"grab key lip\ntype 8", "lip", "0.001"},
                {"set angle 0\ngrab key angle\nturn 90 9\nrelease", "angle", "90"});
    CHECK_DRAGS(FLOOR MOVER("func_plat", KEY("height", "64")), "func_plat",
                {"grab key height\ndrag 0 0 -32 9\nrelease", "height", "96"});
}

Test(key_widgets, a_selection_changes_as_one_step_and_a_read_only_key_has_no_widget)
{
    rig r =
        play(FLOOR AT("siren", "") AT("siren", KEY("far", "7")),
             "check sync\nplayer a\n" VIEW "select class siren\ngrab key far\ntype 10\ngrab key far\ntype 5\n"
             "undo\ngrab key fixed\n",
             (ng_link_faults){200, 20, .loss_percent = 10});
    assert_key(&r, FIRST_PROP, "far", "110");
    assert_key(&r, SECOND_PROP, "far", "17");
    cr_assert_eq(rig_actor(&r, 0)->scripted_player.warnings, 1);
    rig_free(&r);
}

#define A_DRAGS_FAR                                                         \
    "check invariants\nplayer a\n" VIEW                                     \
    "select class siren\ngrab key far\ndrag 40 0 0 30\nwait 150\nrelease\n" \
    "player b\n" VIEW "select class siren\nwait 70\n"

Test(key_widgets, a_drag_holds_only_its_key)
{
    const ng_link_faults link = {.rtt_ms = 100};
    rig r = play(FLOOR AT("siren", ""),
                 A_DRAGS_FAR "grab key near\ntype 7\ngrab move-y\ntype 16\nset far 1\ngrab key far\ntype 1\n",
                 link);
    assert_key(&r, FIRST_PROP, "far", "140");
    assert_key(&r, FIRST_PROP, "near", "107");
    assert_key(&r, FIRST_PROP, "origin", "0 16 32");
    cr_assert_eq(ng_world_player(rig_server_world(&r), 2)->status.notice.reason, NG_REFUSED_HELD);
    cr_assert_eq(ng_world_player(rig_server_world(&r), 2)->status.notice.count, 2);
    rig_free(&r);
    r = play(FLOOR AT("siren", ""), A_DRAGS_FAR "delete\n", link);
    cr_assert_eq(ng_world_player(rig_server_world(&r), 1)->status.notice.reason, NG_REFUSED_CHANGED);
    rig_free(&r);
}

Test(key_widgets, others_see_the_drag_before_any_blob_is_made)
{
    rig r = rig_start((rig_desc){A_DRAGS_FAR, {.rtt_ms = 200}, .level = level_of(FLOOR AT("siren", ""))});
    double seen = 0;
    size_t changes = 0;
    while (rig_step(&r)) {
        const ng_world *world = rig_world(&r, 1);
        const ng_player *holder = ng_world_player(world, 1);
        if (!ng_is_dragging_key(holder))
            continue;
        ng_key_widgets widgets;
        ng_key_drag_widgets(world, holder, ng_world_prop(world, FIRST_PROP), &widgets);
        cr_assert_eq(ng_world_prop(world, FIRST_PROP)->data, 0);
        changes += widgets.items[0].measure != seen;
        seen = widgets.items[0].measure;
    }
    cr_assert(seen == 140 && changes > 5, "%g after %zu changes", seen, changes);
    rig_finish(&r);
    rig_free(&r);
}
