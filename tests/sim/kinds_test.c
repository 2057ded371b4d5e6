// The manual's examples of a new kind and a new command. They have other names here, so that anyone may also
// add them to the real tables.
#include "shared/map/export/export.h"
#include "shared/map/level_format.h"
#include "shared/sim/events/hold.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#define ng_pillar_ops example_kind
#define ng_raise_action example_action
#include "tests/sim/examples/pillar.c" // NOLINT(bugprone-suspicious-include)
#include "tests/sim/examples/raise.c"  // NOLINT(bugprone-suspicious-include)

TestSuite(kinds, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static ng_kind_ops ops;
static ng_level *level;
static ng_world *world;
static ng_prop pillar;

/// The pillar stands on the floor, with its top at 64.
static void start(void)
{
    write_text("a.map", sample_maps[NG_QUAKE].text);
    level = load_level((ng_level_files){.map = "a.map"}, NULL);
    ops = example_kind;
    ops.name = "example";
    ng_level_build_kind(level, &ops);
    world = ng_world_create(level);
    pillar = (ng_prop){{1, 1},
                       (int32_t)level->kinds.count - 1,
                       {ng_point_from(ng_dv(100, 0, 32)), .rotation = NG_NO_ROTATION}};
}

static void finish(void)
{
    ng_world_destroy(world);
    ng_level_destroy(level);
}

static ng_prop dragged_up(int32_t units)
{
    const ng_player holder = {
        .hold = {ng_control_handle(level, &pillar), .delta = {{units * NG_STEPS_PER_UNIT}}}};
    return ng_hold_apply(level, &holder, pillar);
}

Test(kinds, its_own_handle_moves_its_hulls_up_to_the_limit)
{
    start();
    const ng_prop raised = dragged_up(20);
    cr_assert_eq(ng_control_handle(level, &pillar), NG_HANDLE_SLIDE);
    cr_assert_eq(ng_point_vector(ng_control_gizmo_frame(level, &raised).pivot).z, 84);
    cr_assert_float_eq(ng_prop_bounds(level, NULL, &raised).high.z, 84, 1e-3);
    cr_assert_float_eq(ng_prop_bounds(level, NULL, &raised).low.z, 0, 1e-3);
    cr_assert_eq(dragged_up(500).travel, 48 * NG_STEPS_PER_UNIT);
    cr_assert_eq(dragged_up(-5).travel, 0);
    finish();
}

Test(kinds, an_export_is_read_back_as_the_same_prop)
{
    start();
    const ng_prop raised = dragged_up(20);
    ng_world_put_prop(world, raised);
    ng_buffer text = {0};
    ng_export_map(world, &text);
    write_text("b.map", text.items);
    ng_error error;
    ng_level *again = ng_level_reload(level, (ng_level_files){.map = "b.map"}, &error);
    CHECK(again != NULL && again->initial_props.count == 1, "not read back");
    const ng_prop read = again->initial_props.items[0];
    cr_assert_eq(again->kinds.items[read.kind].ops, &ops);
    cr_assert(ng_pose_equal(read.pose, raised.pose) && read.travel == raised.travel);
    ng_level_destroy(again);
    free(text.items);
    finish();
}

Test(kinds, a_stored_kind_with_no_code_here_keeps_its_shape_and_its_travel)
{
    start();
    const ng_prop raised = dragged_up(20);
    const ng_bytes bytes = ng_level_write(level);
    ng_level *read = ng_level_read(bytes.items, bytes.count);
    cr_assert_not_null(read);
    cr_assert_eq(ng_prop_kind(read, &raised)->ops, &ng_unknown_kind_ops);
    cr_assert_eq(ng_control_handle(read, &raised), NG_HANDLE_NONE);
    cr_assert_geq(ng_control_limits(read, &raised).most, raised.travel);
    cr_assert_float_eq(ng_prop_bounds(read, NULL, &raised).high.z, 64, 1e-3);
    for (size_t i = 0; i + 1 < level->kinds.count; i++)
        cr_assert_eq(read->kinds.items[i].ops, level->kinds.items[i].ops, "%s",
                     level->kinds.items[i].name.text);
    const ng_bytes again = ng_level_write(read);
    ng_level *twice = ng_level_read(again.items, again.count);
    cr_assert_eq(ng_prop_kind(twice, &raised)->ops, &ng_unknown_kind_ops);
    ng_level_destroy(twice);
    ng_level_destroy(read);
    free(again.items);
    free(bytes.items);
    finish();
}

static bool is_height(ng_blob_part part)
{
    return ng_text_is(part.name, "height");
}

Test(kinds, a_commit_takes_only_the_parts_that_the_kind_accepts)
{
    start();
    ops.accepts_part = is_height;
    ng_blobs made = {.outer = &world->blobs};
    cr_assert(ng_blobs_set(&made, &pillar.data, (ng_blob_part){ng_text_of("height"), ng_text_of("1")}));
    cr_assert(ng_world_can_commit(world, (ng_props){&pillar, 1, &made}));
    cr_assert(ng_blobs_set(&made, &pillar.data, (ng_blob_part){ng_text_of("width"), ng_text_of("1")}));
    cr_assert_not(ng_world_can_commit(world, (ng_props){&pillar, 1, &made}));
    ng_blobs_free(&made);
    finish();
}

Test(kinds, the_example_command_makes_one_undo_step)
{
    start();
    ng_world_put_prop(world, pillar);
    ng_world_put_player(world, &(ng_player){.number = 1});
    ng_prop copy = pillar;
    example_action.edit(&(ng_step_context){world, 1}, &(ng_action){.arguments.values = {8}}, &copy, 1);
    cr_assert_eq(ng_point_vector(ng_world_prop(world, pillar.id)->pose.position).z, 40);
    cr_assert_eq(ng_world_history(world, 1).steps.done, 1);
    finish();
}

Test(kinds, every_row_of_the_tables_is_complete_and_has_its_own_name)
{
    for (const ng_kind_ops *const *row = ng_kind_table; *row != NULL; row++)
        cr_assert((*row)->build == NULL || ng_kind_ops_named(ng_text_of((*row)->name)) == *row);
    level = load_level((ng_level_files){0}, NULL);
    for (size_t i = 0; i < level->kinds.count; i++) {
        const ng_kind *kind = &level->kinds.items[i];
        CHECK(ng_kind_is_entity(kind) || ng_level_find_kind(level, ng_text_of(kind->name.text)) == (int32_t)i,
              "two kinds are called %s", kind->name.text);
    }
    ng_level_destroy(level);
    for (ng_action_type type = 0; type < NG_ACTION_COUNT; type++) {
        const ng_action_ops *action = ng_actions[type];
        CHECK(ng_action_named(ng_text_of(action->name)) == type, "two commands are called %s", action->name);
        CHECK((action->edit != NULL) == (action->target == NG_TARGET_SELECTION), "%s: edit", action->name);
        CHECK((action->keys != NULL) == (action->help != NULL), "%s: keys and help go together",
              action->name);
        CHECK(action->keys == NULL || ng_action_parameter_count(type) == 0, "%s: a key gives no arguments",
              action->name);
        size_t with_bytes = 0;
        for (size_t i = 0; i < NG_MAX_ARGUMENTS; i++)
            with_bytes += ng_parameter_has_bytes(&action->parameters[i]);
        for (const ng_parameter *each = action->parameters; each < action->parameters + NG_MAX_ARGUMENTS;
             each++)
            CHECK(!each->is_large ||
                      (!each->is_text && each->least == 0 && each->most <= NG_LARGEST_ARGUMENT &&
                       with_bytes == 1 && action->issuer == NG_ISSUER_EDITOR),
                  "%s: %s breaks the rules of a large parameter", action->name, each->name);
    }
}
