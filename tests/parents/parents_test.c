// Attaching, and what follows from it, over a bad link.
#include "shared/sim/parents/hierarchy.h"
#include "tests/support/editing.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(parents);

#define THIRD_PROP ((ng_id){0, 3})
#define CRATES "check invariants\nprop crate 0 0 16\nprop crate 64 0 16\nprop crate 64 64 16\n"
#define ANA "player ana\ngoto -90 -160 120\n"
#define BO "player bo\ngoto 150 -160 120\n"

/// The third hangs from the second, and that from the first, which is left selected.
#define CHAIN "select ids 3\nattach 64 0 16\nselect ids 2\nattach 0 0 16\nselect ids 1\n"

static rig play_badly(const char *scenario, ng_level *level)
{
    rig r = rig_start((rig_desc){scenario, {500, 50, 25, 0}, .level = level});
    rig_hush(&r);
    rig_finish(&r);
    return r;
}

static bool is_child_of(const rig *r, ng_id child, ng_id parent)
{
    return ng_id_equal(rig_server_prop(r, child).parent, parent);
}

Test(parents, children_follow_a_move_a_turn_and_a_scale_and_their_undoing)
{
    const struct {
        const char *edit;
        ng_dvec third;
    } cases[] = {
        {"grab move-z\ndrag 0 0 8 9\nrelease", {{64, 64, 24}}},
        {"grab rotate-z\ntype 90", {{-64, 64, 16}}},
        {"grab scale\ntype 2", {{128, 128, 16}}},
        {"grab scale-x\ntype 0.5", {{32, 64, 16}}},
        {"set-rotation 2 180\nset-position 0 10", {{-54, -64, 16}}},
        {"set-position 2 100\ndrop", {{64, 64, 16}}},
        {"aim 0 0 16\npick-up\naim -64 0 0\nclick", {{0, 64, 16}}},
        {"select ids 1-3\ngrab move-z\ntype 8", {{64, 64, 24}}},
        {"select ids 2\ngrab rotate-z\ntype 90\nselect ids 1\ngrab rotate-z\ntype 90", {{0, 0, 16}}},
        {"select ids 3\ndetach\nselect ids 1\ngrab move-z\ntype 8", {{64, 64, 16}}},
        {"grab rotate-x\ntype 33\ngrab scale\ntype 0.3\nundo\nundo", {{64, 64, 16}}},
        {"grab rotate-z\ntype 90\nundo\nredo", {{-64, 64, 16}}},
        {"grab move-z\ndrag 0 0 8 9\ncancel", {{64, 64, 16}}},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_buffer scenario = {0};
        ng_buffer_print(&scenario, CRATES ANA CHAIN "%s\nexpect corrections 0", cases[i].edit);
        rig r = play_badly(scenario.items, NULL);
        cr_assert_eq(rig_stats(&r, 0).mispredictions, 0, "%s", cases[i].edit);
        cr_assert_leq(ng_distance(rig_position(&r, THIRD_PROP), cases[i].third), 1.0 / 32, "%s",
                      cases[i].edit);
        rig_free(&r);
        free(scenario.items);
    }
}

Test(parents, a_child_is_drawn_with_its_parent_in_every_frame_of_a_drag_by_both_players)
{
    rig r = rig_start((rig_desc){
        CRATES ANA CHAIN "grab move-z\ndrag 0 0 40 60\nrelease\nundo\n" BO "wait 200", {200, 20, 5, 0}});
    double highest[2] = {0};
    while (rig_step(&r))
        for (size_t player = 0; player < 2; player++) {
            const double height = rig_drawn(&r, player, FIRST_PROP).z;
            CHECK(fabs(rig_drawn(&r, player, THIRD_PROP).z - height) < 1e-6, "player %zu at %.3f s: %f, %f",
                  player, rig_seconds(&r), height, rig_drawn(&r, player, THIRD_PROP).z);
            highest[player] = ng_max(highest[player], height);
        }
    cr_assert(highest[0] > 50 && highest[1] > 50);
    rig_free(&r);
}

Test(parents, a_child_rides_on_the_part_that_was_clicked)
{
    const struct {
        const char *scenario;
        ng_dvec child;
    } cases[] = {
        {"prop lift 0 0 50\nprop box 8 0 9\n" ANA "goto 120 -100 120\nselect ids 2\nattach 20 -20 4\n"
         "deselect\naim 0 0 20\ngrab control\ntype 40",
         {{8, 0, 49}}},
        {"prop lift 0 0 50\nprop box 8 0 9\n" ANA "goto 120 -100 120\nselect ids 2\nattach-to 1 0\n"
         "deselect\naim 0 0 20\ngrab control\ntype 40\nundo\nredo",
         {{8, 0, 49}}},
        {"prop drawer 0 0 18\nprop box 0 0 41\n" ANA "goto 120 -100 120\nselect ids 2\nattach 8 -14 36\n"
         "deselect\naim 0 0 20\ngrab control\ntype 10",
         {{0, 0, 41}}},
        {"prop drawer 0 0 18\nprop box 0 0 41\n" ANA "goto 120 -100 40\nselect ids 2\nattach 14 -10 27\n"
         "deselect\naim 0 0 20\ngrab control\ntype 10",
         {{10, 0, 41}}},
        {"prop door 0 0 48\nprop box 0 0 80\n" ANA "goto 120 -100 120\nselect ids 2\nattach 0 0 20\n"
         "deselect\ngrab control\ntype -90",
         {{24, -24, 80}}},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        rig r = rig_play(cases[i].scenario);
        cr_assert(is_child_of(&r, SECOND_PROP, FIRST_PROP) && rig_server_prop(&r, FIRST_PROP).travel != 0,
                  "%zu", i);
        assert_near(rig_position(&r, SECOND_PROP), cases[i].child, 0);
        rig_free(&r);
    }
}

Test(parents, duplicate_delete_and_undo_take_the_subtree)
{
    rig r = rig_play(CRATES ANA CHAIN "duplicate\nexpect props 6\nexpect selected 1\ngrab move-z\ntype 64\n"
                                      "select ids 1\ndelete\nexpect props 3\nundo\nexpect props 6\n"
                                      "expect selected 1\nselect ids 2\nduplicate\nexpect props 8");
    cr_assert(is_child_of(&r, THIRD_PROP, SECOND_PROP) && is_child_of(&r, (ng_id){1, 3}, (ng_id){1, 2}));
    cr_assert(is_child_of(&r, (ng_id){1, 4}, FIRST_PROP) && is_child_of(&r, (ng_id){1, 5}, (ng_id){1, 4}));
    assert_near(rig_position(&r, (ng_id){1, 3}), ng_dv(64, 64, 80), 0);
    assert_near(rig_position(&r, THIRD_PROP), ng_dv(64, 64, 16), 0);
    rig_free(&r);
}

Test(parents, a_cycle_is_refused_however_it_would_come_about)
{
    const char *const scenarios[] = {
        CRATES ANA CHAIN "attach 64 64 16",
        CRATES ANA "select ids 1\nattach 0 0 16",
        CRATES ANA "select ids 2\nattach 0 0 16\n" BO "select ids 1\nattach 64 0 16",
        CRATES ANA "select ids 1\nattach 64 0 16\ndetach\nwait 400\nundo\n" BO
                   "wait 200\nselect ids 2\nattach 0 0 16",
    };
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = play_badly(scenarios[i], NULL);
        const size_t links =
            (size_t)is_child_of(&r, FIRST_PROP, SECOND_PROP) + is_child_of(&r, SECOND_PROP, FIRST_PROP);
        cr_assert(links == (i != 1) && !is_child_of(&r, FIRST_PROP, THIRD_PROP), "case %zu", i);
        const size_t refused = i == 2 && is_child_of(&r, SECOND_PROP, FIRST_PROP);
        assert_mentions(rig_told(&r, refused), i < 3 ? "its own children" : "has changed that since");
        rig_free(&r);
    }
}

Test(parents, holding_a_parent_holds_its_children_and_the_reverse)
{
#define HOLD(id) "select ids " id "\ngrab move-z\ndrag 0 0 8 9\nwait 200\nrelease\n"
#define LATER BO "wait 100\n"
    const char *const scenarios[] = {
        CRATES ANA CHAIN HOLD("1") LATER "select ids 3\ndelete",
        CRATES ANA CHAIN HOLD("1") LATER "select ids 3\ndetach",
        CRATES ANA CHAIN HOLD("3") LATER "select ids 1\nset-position 0 50",
        CRATES ANA CHAIN HOLD("3") LATER "aim 0 0 16\npick-up",
        CRATES ANA "select ids 3\nattach 64 0 16\n" HOLD("3") LATER "select ids 2\ndelete",
        CRATES ANA HOLD("3") LATER "select ids 1\nattach-to 3 0",
    };
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = rig_play(scenarios[i]);
        cr_assert_str_eq(rig_told(&r, 1), "ana is holding that", "case %zu", i);
        assert_near(rig_position(&r, THIRD_PROP), ng_dv(64, 64, 24), 0);
        rig_free(&r);
    }
}

Test(parents, a_childs_move_is_undone_though_another_has_moved_its_parent_since)
{
    rig r = rig_play(CRATES ANA CHAIN "select ids 3\ngrab move-z\ntype 8\nwait 200\nundo\nundo\n" BO
                                      "wait 100\nselect ids 1\ngrab rotate-z\ntype 90");
    assert_near(rig_position(&r, THIRD_PROP), ng_dv(-64, 64, 16), 0);
    cr_assert(is_child_of(&r, SECOND_PROP, (ng_id){0}) && is_child_of(&r, THIRD_PROP, SECOND_PROP));
    rig_free(&r);
}

Test(parents, an_undo_never_takes_the_parent_from_anothers_child)
{
    rig r = rig_play(CRATES ANA "aim -64 0 0\ntool place crate\nclick\ntool select\nwait 200\nundo\n" BO
                                "wait 100\nselect ids 2\nattach-to 1:1 0");
    cr_assert(is_child_of(&r, SECOND_PROP, FIRST_PLACED) && ng_world_has(rig_server_world(&r), FIRST_PLACED));
    assert_mentions(rig_told(&r, 0), "has changed that since");
    rig_free(&r);
}

Test(parents, dragging_a_parent_of_a_thousand_costs_the_wire_what_one_prop_does)
{
    double up[2];
    double down[2];
    for (size_t many = 0; many < 2; many++) {
        ng_buffer scenario = {0};
        ng_buffer_print(&scenario, ONE_CRATE);
        for (int i = 0; i < 1000; i++)
            ng_buffer_print(&scenario, "prop box %d %d 5\n", 100 + i % 32 * 12, i / 32 * 12);
        ng_buffer_print(&scenario,
                        ANA "%s\nselect ids 1\nwait 120\ngrab move-z\ndrag 0 0 40 20\nrelease\nundo\nredo",
                        many ? "select ids 2-1001\nattach 0 0 16" : "wait 2");
        rig r = rig_start((rig_desc){scenario.items, {.rtt_ms = 100}});
        while (rig_seconds(&r) < 2 && rig_step(&r))
            continue;
        const ng_client_stats before = rig_stats(&r, 0);
        rig_finish(&r);
        up[many] = (double)(rig_stats(&r, 0).bytes_up - before.bytes_up);
        down[many] = (double)(rig_stats(&r, 0).bytes_down - before.bytes_down);
        cr_assert_eq(rig_position(&r, (ng_id){0, 1001}).z, many ? 45 : 5);
        rig_free(&r);
        free(scenario.items);
    }
    cr_assert(up[1] < 1.05 * up[0] && down[1] < 1.05 * down[0], "%g %g, %g %g", up[0], up[1], down[0],
              down[1]);
}

static void select_one(editing *e, ng_id id)
{
    editing_select(e, (ng_ids){&id, 1});
}

static ng_refusal attach(editing *e, ng_id child, ng_id parent)
{
    select_one(e, child);
    return editing_command(e, NG_ACTION_ATTACH, "%u:%u 0", parent.creator, parent.serial);
}

static void free_editing(editing *e)
{
    ng_world_destroy(e->world);
    ng_level_destroy(e->level);
}

static void pose_at_random(editing *e, ng_id id, ng_random *random)
{
    select_one(e, id);
    for (int axis = 0; axis < 3; axis++) {
        editing_command(e, NG_ACTION_SET_POSITION, "%d %.3f", axis, ng_random_range(random, -3000, 3000));
        editing_command(e, NG_ACTION_SET_ROTATION, "%d %.2f", axis, ng_random_range(random, -80, 80));
        editing_command(e, NG_ACTION_SET_SCALE, "%d %.3f", axis, ng_random_range(random, 0.2, 4));
    }
}

Test(parents, attaching_moves_nothing_and_no_number_of_turns_makes_a_child_drift)
{
    ng_random random = {17};
    editing e = editing_of(floor_level());
    for (int round = 0; round < 20; round++) {
        const ng_id parent = editing_place(&e, "crate");
        const ng_id child = editing_place(&e, "drawer");
        pose_at_random(&e, parent, &random);
        pose_at_random(&e, child, &random);
        const ng_prop before[] = {*ng_world_prop(e.world, parent), *ng_world_prop(e.world, child)};
        cr_assert_eq(attach(&e, child, parent), NG_REFUSED_NOTHING);
        CHECK(ng_pose_equal(ng_world_prop(e.world, child)->pose, before[1].pose), "round %d", round);
        for (int turn = 0; turn < 10; turn++)
            pose_at_random(&e, parent, &random);
        CHECK(!ng_pose_equal(ng_world_prop(e.world, child)->pose, before[1].pose), "round %d", round);
        ng_world_apply(e.world, &(ng_event){NG_EVENT_EDIT, .props = {before, .count = 1}});
        CHECK(ng_pose_equal(ng_world_prop(e.world, child)->pose, before[1].pose), "round %d", round);
    }
    free_editing(&e);
}

Test(parents, a_chain_and_a_tree_are_refused_past_their_limits)
{
    editing e = editing_of(floor_level());
    const ng_id root = editing_place(&e, "box");
    ng_id last = root;
    for (int i = 0; i <= NG_MOST_ANCESTORS; i++) {
        const ng_id next = editing_place(&e, "box");
        CHECK(attach(&e, next, last) == (i < NG_MOST_ANCESTORS ? NG_REFUSED_NOTHING : NG_REFUSED_TOO_DEEP),
              "%d", i);
        last = next;
    }
    cr_assert_eq(attach(&e, root, last), NG_REFUSED_TOO_DEEP);
    free_editing(&e);

    e = editing_of(floor_level());
    const ng_id trunk = editing_place(&e, "box");
    for (size_t count = 1; count <= NG_MAX_EDIT; count *= 2) {
        select_one(&e, trunk);
        cr_assert_eq(editing_act(&e, NG_ACTION_DUPLICATE), NG_REFUSED_NOTHING);
        const ng_id copy = ng_world_widget(e.world, EDITING_PLAYER)->lead;
        cr_assert_eq(attach(&e, copy, trunk),
                     count < NG_MAX_EDIT ? NG_REFUSED_NOTHING : NG_REFUSED_TOO_MANY_CHILDREN);
    }
    cr_assert_eq(editing_act(&e, NG_ACTION_DELETE), NG_REFUSED_NOTHING);
    cr_assert_eq(ng_world_prop_count(e.world), NG_MAX_EDIT);
    free_editing(&e);
}

Test(parents, an_entity_follows_a_door_of_the_map_and_stays_upright_and_outlives_it)
{
    ng_map_builder map = floor_map();
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n" KEY("classname", "light")
                              KEY("origin", "40 0 32") "}\n{\n" KEY("classname", "func_door"));
    ng_map_builder_add_box(&map, ng_dv(-8, -32, 0), ng_dv(8, 32, 64), "door");
    editing e = editing_of(finish_level(&map));
    const ng_id door = {NG_MAP_CREATOR, 3};
    cr_assert_eq(attach(&e, door, FIRST_PROP), NG_REFUSED_BRUSH_CHILD);
    cr_assert_eq(attach(&e, FIRST_PROP, (ng_id){NG_MAP_CREATOR, 1}), NG_REFUSED_NO_PARENT);
    cr_assert_eq(attach(&e, FIRST_PROP, door), NG_REFUSED_NOTHING);
    cr_assert_eq(editing_set(&e, "light", "200"), NG_REFUSED_NOTHING);
    select_one(&e, door);
    cr_assert_eq(editing_command(&e, NG_ACTION_SET_ROTATION, "1 -90"), NG_REFUSED_NOTHING);
    const ng_prop light = *ng_world_prop(e.world, FIRST_PROP);
    assert_near(ng_point_vector(light.pose.position), ng_dv(0, 0, 72), 0);
    cr_assert(light.pose.rotation.x == 0 && light.pose.rotation.y == 0);
    cr_assert_eq(editing_command(&e, NG_ACTION_MAKE, "worldspawn"), NG_REFUSED_NOTHING);
    cr_assert(!ng_world_has(e.world, door) && !ng_id_is_set(ng_world_prop(e.world, FIRST_PROP)->parent));
    cr_assert_eq(editing_act(&e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    cr_assert(ng_prop_equal(ng_world_prop(e.world, FIRST_PROP), &light));
    free_editing(&e);
}
