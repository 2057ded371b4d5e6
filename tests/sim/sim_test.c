// The step function alone, with no network.
#include "shared/map/load.h"
#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/world/player_state.h"
#include "tests/support/check.h"

#define PLAYERS 3

static ng_level *level;
static ng_world *world;
static ng_events events;

static void set_up(void)
{
    ng_error error;
    level = ng_level_load((ng_level_files){0}, NULL, &error);
    world = ng_world_create(level);
    for (uint32_t player = 1; player <= PLAYERS; player++)
        ng_step(world, player, &(ng_command){.action = {NG_ACTION_JOIN, .join = {&(ng_name){"p"}, 1}}},
                &events);
}

static void tear_down(void)
{
    ng_events_free(&events);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

TestSuite(sim, .timeout = TIME_LIMIT, .init = set_up, .fini = tear_down);

static const ng_player *player_of(uint32_t number)
{
    return ng_world_player(world, number);
}

static ng_command aiming(uint32_t player, ng_tool_mode mode, ng_dvec point, ng_action_type action)
{
    ng_player aimed = *player_of(player);
    aimed.status.input.aim = ng_aim_from(ng_sub(point, ng_point_vector(aimed.status.eye)));
    aimed.status.input.tool.mode = mode;
    const ng_pick pick = ng_actions[action]->target == NG_TARGET_PICK || action == NG_ACTION_NONE
                             ? ng_cursor_hover(world, &aimed, NG_EVERY_MATTER).pick
                             : (ng_pick){0};
    return (ng_command){.input = aimed.status.input, .action = {action, .expected = pick}};
}

static void act(uint32_t player, ng_tool_mode mode, ng_dvec point, ng_action_type action)
{
    const ng_command command = aiming(player, mode, point, action);
    ng_step(world, player, &command, &events);
}

static void spawn_crate(ng_world *into, uint32_t serial, ng_dvec position)
{
    const ng_prop crate = {{0, serial}, 0, {ng_point_from(position), NG_NO_ROTATION}};
    ng_step(into, 0, &(ng_command){.action = ng_spawn_action(&crate)}, &events);
}

static void hold_crate(uint32_t player)
{
    spawn_crate(world, 1, ng_dv(0, 0, 16));
    act(player, NG_TOOL_SELECT, ng_dv(0, 0, 16), NG_ACTION_PRESS);
    act(player, NG_TOOL_SELECT, ng_dv(35, 0, 16), NG_ACTION_PRESS);
    cr_assert_eq(player_of(player)->hold.handle, NG_HANDLE_MOVE_X);
}

Test(sim, selecting_spawns_a_widget_that_only_its_owner_picks)
{
    spawn_crate(world, 1, ng_dv(0, 0, 16));
    act(1, NG_TOOL_SELECT, ng_dv(0, 0, 16), NG_ACTION_PRESS);
    cr_assert_eq(world->widgets.count, 1);
    cr_assert_eq(aiming(1, NG_TOOL_SELECT, ng_dv(35, 0, 16), NG_ACTION_NONE).action.expected.handle,
                 NG_HANDLE_MOVE_X);
    cr_assert_eq(aiming(2, NG_TOOL_SELECT, ng_dv(35, 0, 16), NG_ACTION_NONE).action.expected.handle,
                 NG_HANDLE_NONE);
    act(1, NG_TOOL_SELECT, ng_dv(150, 0, 0), NG_ACTION_PRESS);
    cr_assert_eq(world->widgets.count, 0);
}

Test(sim, a_still_ray_moves_nothing_for_600_ticks)
{
    hold_crate(1);
    for (int tick = 0; tick < 1200; tick++) {
        act(1, NG_TOOL_SELECT, ng_dv(tick < 600 ? 35 : 75, 0, 16), NG_ACTION_NONE);
        const ng_pose pose = ng_world_live(world, ng_world_prop_at(world, 0)).pose;
        CHECK(
            ng_pose_equal(pose, (ng_pose){ng_point_from(ng_dv(tick < 600 ? 0 : 40, 0, 16)), NG_NO_ROTATION}),
            "tick %d", tick);
    }
}

Test(sim, the_placer_stacks_on_resting_props_and_passes_through_held_ones)
{
    hold_crate(1);
    act(2, NG_TOOL_PLACE, ng_dv(0, 0, 32), NG_ACTION_NONE);
    cr_assert_eq(ng_point_vector(player_of(2)->status.ghost.position).z, 16);
    act(1, NG_TOOL_SELECT, ng_dv(35, 0, 16), NG_ACTION_RELEASE);
    act(2, NG_TOOL_PLACE, ng_dv(0, 0, 32), NG_ACTION_PRESS);
    assert_near(ng_point_vector(ng_world_prop(world, (ng_id){2, 1})->pose.position), ng_dv(0, 0, 48), 0);
}

Test(sim, a_click_on_something_other_than_was_seen_does_nothing)
{
    spawn_crate(world, 1, ng_dv(0, 0, 16));
    const ng_command click = aiming(1, NG_TOOL_SELECT, ng_dv(0, 0, 16), NG_ACTION_PRESS);
    spawn_crate(world, 2, ng_lerp(ng_dv(0, 0, 16), ng_point_vector(player_of(1)->status.eye), 0.5));
    ng_step(world, 1, &click, &events);
    cr_assert(ng_world_widget(world, 1) == NULL && player_of(1)->status.notice.reason == NG_REFUSED_CHANGED);
}

Test(sim, a_refused_placement_uses_up_its_id)
{
    act(1, NG_TOOL_PLACE, ng_dv(0, 0, 0), NG_ACTION_NONE);
    ng_command from_the_sky = aiming(1, NG_TOOL_PLACE, ng_dv(0, 0, 0), NG_ACTION_PRESS);
    from_the_sky.move.z = 5000 * NG_STEPS_PER_UNIT;
    ng_step(world, 1, &from_the_sky, &events);
    const ng_status status = player_of(1)->status;
    cr_assert(world->props.count == 0 && status.next_serial == 2);
    cr_assert(status.notice.reason == NG_REFUSED_NO_PLACE && status.notice.detail == NG_NO_FLOOR);
}

Test(sim, leaving_in_mid_drag_puts_the_prop_back)
{
    hold_crate(1);
    const uint64_t hash = world->hash;
    act(1, NG_TOOL_SELECT, ng_dv(90, 0, 16), NG_ACTION_NONE);
    ng_step(world, 1, &(ng_command){.action.type = NG_ACTION_LEAVE}, &events);
    cr_assert(world->hash == hash && ng_world_prop_at(world, 0)->holder == 0 && world->widgets.count == 0);
}

Test(sim, the_hash_sees_a_single_step_but_not_the_order_of_spawning)
{
    ng_world *others[] = {ng_world_create(level), ng_world_create(level)};
    spawn_crate(world, 1, ng_dv(0, 0, 16));
    spawn_crate(world, 2, ng_dv(64, 0, 16));
    for (int i = 0; i < 2; i++) {
        spawn_crate(others[i], 2, ng_dv(64, i / 64.0, 16));
        spawn_crate(others[i], 1, ng_dv(0, 0, 16));
        cr_assert_eq(others[i]->hash == world->hash, i == 0);
        ng_world_destroy(others[i]);
    }
}

/// Leaves out those that rows of kinds.def build, so that a new row does not change the pinned hash.
static int32_t random_kind(ng_random *random)
{
    int32_t kinds[64];
    size_t count = 0;
    for (size_t i = 0; i < level->kinds.count && count < NG_COUNT(kinds); i++)
        if (level->kinds.items[i].ops->build == NULL && level->kinds.items[i].ops != &ng_other_entity_ops)
            kinds[count++] = (int32_t)i;
    return kinds[random_below(random, count)];
}

static ng_tool random_tool(ng_random *random, ng_tool tool)
{
    tool.kind = random_kind(random);
    tool.yaw = (int32_t)random_below(random, (uint64_t)NG_FULL_TURN);
    tool.handles = random_below(random, NG_HANDLES_SCALE + 1);
    tool.switches = random_below(random, NG_SWITCH_MID_AIR); // those that the pinned hash was made with
    tool.snap = random_below(random, 2) == 0 ? (ng_snap){0} : (ng_snap){256, 1500, NG_SCALE_ONE / 10};
    return tool;
}

/// Mostly near the selection, so that handles are hit.
static void act_at_random(ng_random *random)
{
    static const ng_action_type actions[] = {NG_ACTION_NONE,  NG_ACTION_PRESS,   NG_ACTION_PRESS,
                                             NG_ACTION_PRESS, NG_ACTION_RELEASE, NG_ACTION_RELEASE,
                                             NG_ACTION_CANCEL};
    static const ng_action_type keys[] = {NG_ACTION_PICK_UP, NG_ACTION_DELETE, NG_ACTION_DUPLICATE,
                                          NG_ACTION_DROP,    NG_ACTION_UNDO,   NG_ACTION_UNDO,
                                          NG_ACTION_REDO};
    const uint32_t player = 1 + random_below(random, PLAYERS);
    const ng_widget *widget = ng_world_widget(world, player);
    const ng_tool_mode mode = random_below(random, 16) == 0 ? NG_TOOL_PLACE : NG_TOOL_SELECT;
    const ng_dvec axis = ng_unit_axis((int)random_below(random, 3));
    const double along = ng_random_range(random, -28, 36);
    ng_dvec point = random_vector(random, 40);
    if (mode == NG_TOOL_PLACE)
        point = ng_dv(10 * point.x, 100 + 8 * point.y, 0);
    else if (widget != NULL && random_below(random, 4) > 0)
        point = ng_along(ng_along(ng_point_vector(widget->gizmo_frame.pivot), point, 0.1), axis, along);
    else if (world->props.count > 0)
        point = ng_point_vector(
            ng_world_prop_or_none(
                world, (ng_id){player, random_below(random, player_of(player)->status.next_serial)})
                .pose.position);
    const uint32_t index = random_below(random, NG_COUNT(actions));
    const ng_action_type action = random_below(random, 12) == 0 ? keys[index] : actions[index];
    ng_command command = aiming(player, mode, point, action);
    if (action == NG_ACTION_RELEASE)
        command.input.tool = random_tool(random, command.input.tool);
    command.input.tool.reach = 1024;
    ng_step(world, player, &command, &events);
}

Test(sim, rolling_back_and_replaying_gives_the_same_bits)
{
    ng_random random = {.seed = 12};
    world->recording = true;
    for (int round = 0; round < 200; round++) {
        const ng_mark mark = ng_world_mark(world);
        const uint64_t hash_before = world->hash;
        const ng_player_state before = ng_world_player_state(world, 1);
        ng_random again = random;
        for (int i = 0; i < 20; i++)
            act_at_random(&random);
        const uint64_t hash_after = world->hash;
        const ng_player_state after = ng_world_player_state(world, 1);
        ng_world_roll_back(world, mark);
        ng_player_state now = ng_world_player_state(world, 1);
        CHECK(world->hash == hash_before && ng_player_state_difference(&now, &before) == NULL, "round %d",
              round);
        for (int i = 0; i < 20; i++)
            act_at_random(&again);
        now = ng_world_player_state(world, 1);
        CHECK(world->hash == hash_after && ng_player_state_difference(&now, &after) == NULL, "round %d",
              round);
        ng_world_forget(world, mark);
    }
    cr_assert_gt(world->props.count, 50);
}

static void assert_builds_this_world(const ng_events *log)
{
    ng_world *copy = ng_world_create(level);
    NG_EACH (const ng_event, event, *log)
        CHECK(ng_world_apply(copy, event), "an event of type %d", event->type);
    cr_assert(copy->hash == world->hash && copy->widgets.count == world->widgets.count);
    for (uint32_t player = 1; player <= PLAYERS; player++) {
        const ng_widget *widget = ng_world_widget(world, player);
        cr_assert_eq(ng_world_player(copy, player)->hold.handle, player_of(player)->hold.handle);
        cr_assert(widget == NULL || memcmp(widget, ng_world_widget(copy, player),
                                           sizeof(*widget) + widget->count * sizeof(ng_id)) == 0);
    }
    ng_world_destroy(copy);
}

static void keep_event(void *list, const ng_event *event)
{
    ng_events_add(list, event);
}

Test(sim, the_log_and_the_description_each_rebuild_the_world)
{
    ng_random random = {.seed = 13};
    for (int i = 0; i < 4000 || player_of(1)->hold.handle == NG_HANDLE_NONE; i++)
        act_at_random(&random);
    int releases = 0;
    NG_EACH (const ng_event, event, events)
        releases += event->type == NG_EVENT_RELEASE;
    cr_assert_gt(releases, 50);
    assert_builds_this_world(&events);
    ng_events_clear(&events);
    ng_world_describe_props(world, 0, world->props.count, keep_event, &events);
    ng_world_describe_players(world, keep_event, &events);
    assert_builds_this_world(&events);
}

Test(sim, presses_that_name_anything_at_all_leave_a_log_that_rebuilds_the_world)
{
    ng_random random = {.seed = 15};
    size_t selected = 0;
    for (int i = 0; i < 2000; i++) {
        act_at_random(&random);
        const uint32_t player = 1 + random_below(&random, PLAYERS);
        ng_command command = {.input = player_of(player)->status.input,
                              .action.type = i % 8 == 0 ? NG_ACTION_PICK_UP : NG_ACTION_PRESS};
        command.input.tool.switches |= NG_SWITCH_NAMED | (i % 3 == 0 ? NG_SWITCH_MID_AIR : 0U);
        command.action.expected =
            (ng_pick){{random_below(&random, PLAYERS + 2), random_below(&random, 20)},
                      i % 2 == 0 ? NG_HANDLE_NONE : random_below(&random, NG_HANDLE_COUNT)};
        ng_step(world, player, &command, &events);
        selected += ng_is_selected(world, player, command.action.expected.prop);
    }
    cr_assert_gt(selected, 100);
    assert_builds_this_world(&events);
}

// A change here means that this build computes other bits than its peers do. If that is intended,
// raise NG_PROTOCOL_VERSION with it.
Test(sim, a_seeded_run_has_the_same_hash_on_every_build)
{
    ng_random random = {.seed = 14};
    for (int i = 0; i < 5000; i++)
        act_at_random(&random);
    cr_assert_eq(world->hash, 0xb5a3ad036e7a3c28U, "0x%016llx", (unsigned long long)world->hash);
}
