// Doors and triggers, edited by players on a bad link.
#include "shared/sim/edit/cursor.h"
#include "shared/sim/world/map_collision.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(brush_entities);

#define DOOR ((ng_id){NG_MAP_CREATOR, 2})
#define TRIGGER ((ng_id){NG_MAP_CREATOR, 3})
#define CLICK_DOOR "goto -90 -160 120\naim 0 0 16\nclick\nexpect selected 1\n"
#define CLICK_TRIGGER "goto 110 -160 120\naim 200 0 60\nclick\nexpect selected 1\n"
#define MOVE_ASIDE "grab move-y\ndrag 0 100 0 10\ntype 96\n"
#define CRATE_AT(x, y) "goto " #x " -10 200\ntool place crate\naim " #x " " #y " 0\nclick\ntool select\n"

static void add_entity(ng_map_builder *map, const char *name, ng_dvec low, ng_dvec high, const char *texture)
{
    ng_map_builder_finish(map);
    ng_buffer_print(map, "{\n\"classname\" \"%s\"\n", name);
    ng_map_builder_add_box(map, low, high, texture);
}

/// A door, 32 high, at the origin, and a trigger, 64 high, at 200 0.
static ng_level *door_and_trigger(void)
{
    ng_map_builder map = floor_map();
    add_entity(&map, "func_door", ng_dv(-32, -32, 0), ng_dv(32, 32, 32), "door");
    add_entity(&map, "trigger_once", ng_dv(160, -40, 0), ng_dv(240, 40, 64), "trigger");
    return finish_level(&map);
}

static rig play(const char *lines)
{
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario, "player ana\n%s", lines);
    const rig r = rig_play_on(door_and_trigger(), scenario.items);
    free(scenario.items);
    return r;
}

static void check(const char *lines)
{
    rig r = play(lines);
    rig_free(&r);
}

static double ground_at(const ng_world *world, double x, double y)
{
    return 100 - ng_world_trace_map(world, (ng_ray){ng_dv(x, y, 100), ng_dv(0, 0, -1)}, 200, false);
}

Test(brush_entities, selecting_them_costs_nothing_and_they_are_not_counted)
{
    rig r = play(CLICK_DOOR CLICK_TRIGGER "select class worldspawn\nexpect selected 1\n"
                                          "deselect\nselect all\nexpect selected 0\nexpect props 0\n");
    cr_assert(rig_server_world(&r)->hash == 0 && rig_server_world(&r)->props.count == 0);
    rig_free(&r);
}

Test(brush_entities, rays_the_ghost_and_drop_meet_a_door_where_it_now_is)
{
    rig r = play(CLICK_DOOR MOVE_ASIDE "expect props 0\n" CRATE_AT(
        0, 0) "expect prop 0 0 16\n"
              "goto -150 -160 120\naim 0 0 32\nclick\ngrab move-z\ndrag 0 0 20 "
              "5\ntype 100\ngrab move-y\ndrag 0 20 0 5\ntype 96\n"
              "drop\nexpect prop 0 96 48\nexpect props 1\n");
    assert_near(rig_position(&r, DOOR), ng_dv(0, 96, 16), 0);
    cr_assert_float_eq(ground_at(rig_world(&r, 0), 0, 0), 0, 1e-9);
    cr_assert_float_eq(ground_at(rig_world(&r, 0), 0, 96), 32, 1e-9);
    rig_free(&r);
}

Test(brush_entities, a_deletion_is_a_row_and_undoing_it_leaves_none)
{
    rig r = play(CLICK_DOOR "duplicate\n" MOVE_ASIDE "aim 0 0 16\nclick\ndelete\nexpect selected 0\n"
                            "select class func_door\nexpect selected 1\nexpect props 0\n");
    cr_assert_eq(rig_server_prop(&r, DOOR).kind, NG_DELETED_KIND);
    cr_assert_float_eq(ground_at(rig_server_world(&r), 0, 0), 0, 1e-9);
    cr_assert_float_eq(ground_at(rig_server_world(&r), 0, 96), 32, 1e-9);
    rig_free(&r);
    r = play(CLICK_DOOR MOVE_ASIDE "set speed 5\ndelete\nundo\nexpect selected 1\nundo\nundo\n");
    cr_assert(rig_server_world(&r)->hash == 0 && rig_server_world(&r)->props.count == 0);
    cr_assert_float_eq(ground_at(rig_server_world(&r), 0, 0), 32, 1e-9);
    rig_free(&r);
}

Test(brush_entities, a_trigger_holds_nothing_up_and_hides_no_prop)
{
    check(CRATE_AT(200, 0) "expect prop 200 0 16\naim 200 0 32\nclick\ndelete\nexpect props 0\n");
    check(CLICK_TRIGGER MOVE_ASIDE CRATE_AT(
        200, 96) "expect prop 200 96 16\naim 200 96 32\nclick\n"
                 "grab move-z\ndrag 0 0 20 5\ntype 100\ndrop\nexpect prop 200 96 16\n");
}

Test(brush_entities, a_hidden_trigger_is_not_picked)
{
    rig r = play("goto 400 0 20\naim 0 0 20\n");
    const ng_client *client = rig_actor(&r, 0)->client;
    ng_client_session *session = ng_client_session_of(client);
    ng_controls controls = ng_client_controls(client);
    cr_assert(ng_id_equal(ng_client_session_hover(session, &controls).pick.prop, TRIGGER));
    controls.input.tool = ng_tool_with(controls.input.tool, NG_SWITCH_HIDES_TOOLS, true);
    cr_assert(ng_id_equal(ng_client_session_hover(session, &controls).pick.prop, DOOR));
    rig_free(&r);
}

Test(brush_entities, one_player_moves_a_door_while_another_sets_its_key)
{
    rig r = play(CLICK_DOOR "grab move-y\ndrag 0 100 0 240\ntype 96\nwait 200\nundo\n"
                            "player ben\nwait 120\nselect class func_door\nset speed 5\n");
    assert_near(rig_position(&r, DOOR), ng_dv(0, 0, 16), 0);
    cr_assert_neq(rig_server_prop(&r, DOOR).data, 0);
    cr_assert(!ng_world_masks(rig_server_world(&r), DOOR.serial));
    rig_free(&r);
}
