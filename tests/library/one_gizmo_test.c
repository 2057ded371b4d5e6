// The same random drags, through the editor's step and through the library's public calls.
#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/hold.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

SUITE(one_gizmo);

#define OK(call) CHECK((call) == NG_OK, "%s", #call)
#define PLAYER 1
#define CRATE ((ng_id){0, 1})
#define WIDGET_SCALE 8192

typedef struct pair {
    ng_world *world;
    ng_input_state input;
    ng_point eye;
    ng_dvec to_target;
    ng_handle_list offered;
    ng_gizmo_desc desc;
    ng_gizmo gizmo;
} pair;

static ng_pose random_pose(ng_random *random)
{
    static const double scales[] = {1, 0.02, 1.7, 3};
    ng_transform transform = {ng_add(ng_dv(0, 0, 2000), random_vector(random, 500))};
    if (random_below(random, 4) == 0)
        transform.position.y = NG_WORLD_LIMIT - 400;
    const ng_dvec imaginary = random_vector(random, random_below(random, 2));
    transform.rotation = (ng_quat){imaginary.x, imaginary.y, imaginary.z, 1};
    for (int i = 0; i < 3; i++)
        transform.scale.axis[i] = scales[random_below(random, NG_COUNT(scales))];
    ng_pose pose;
    OK(ng_pose_make(&transform, 0, &pose));
    return pose;
}

static void step_editor(pair *p, ng_action action)
{
    ng_step(p->world, PLAYER, &(ng_command){.input = p->input, .action = action}, NULL);
}

/// The editor quantises a camera as angles and the library as a direction. Along an axis both are exact.
static void start(pair *p, const ng_level *level, ng_random *random)
{
    *p = (pair){ng_world_create(level), .gizmo.pose = random_pose(random)};
    ng_tool *tool = &p->input.tool;
    tool->reach = NG_DEFAULT_REACH;
    tool->handles = (ng_handle_set)random_below(random, 4);
    tool->switches = random_below(random, 2) != 0 ? NG_SWITCH_LOCAL : 0;
    if (random_below(random, 2) != 0) {
        tool->snap = (ng_snap){8 * NG_STEPS_PER_UNIT, 15 * NG_STEPS_PER_DEGREE, NG_SCALE_ONE / 4};
        p->desc = (ng_gizmo_desc){.snap_distance = 8, .snap_degrees = 15, .snap_factor = 0.25};
    }
    p->input.widget_scale = WIDGET_SCALE;
    p->input.view = ng_view_from(90.0 * random_below(random, 4), 0);
    p->to_target = ng_along(random_vector(random, 120), ng_view_basis(p->input.view).axis[0], 250);
    p->eye = ng_point_from(ng_sub(ng_point_vector(p->gizmo.pose.position), p->to_target));
    p->input.aim = ng_aim_from(p->to_target);

    const ng_action spawn = ng_spawn_action(&(ng_prop){CRATE, .pose = p->gizmo.pose});
    ng_step(p->world, 0, &(ng_command){.action = spawn}, NULL);
    step_editor(p, (ng_action){NG_ACTION_JOIN, .join = {&(ng_name){"ana"}, 1}});
    step_editor(p, (ng_action){NG_ACTION_GOTO, .destination = p->eye});
    step_editor(p, (ng_action){NG_ACTION_PRESS, .expected.prop = CRATE});
    step_editor(p, (ng_action){.type = NG_ACTION_RELEASE});
    const ng_widget *widget = ng_world_widget(p->world, PLAYER);
    CHECK(widget != NULL, "the crate is not selected");
    ng_handles_offered(tool->handles, widget, &p->offered);
    p->desc.handles = p->offered.handles;
    p->desc.handle_count = p->offered.count;
    p->desc.is_local = ng_tool_has(*tool, NG_SWITCH_LOCAL);
}

static ng_drag_delta step_library(pair *p, ng_dvec direction, uint32_t buttons, const ng_modifiers *modifiers)
{
    const ng_input_desc desc = {
        {ng_point_vector(p->eye), direction}, ng_view_basis(p->input.view).axis[0], .buttons = buttons};
    ng_input input;
    ng_drag_delta delta;
    OK(ng_input_make(&desc, &input));
    OK(ng_gizmo_step_with(&p->desc, &p->gizmo, &input, modifiers, &p->gizmo, &delta));
    p->input.aim = input.aim;
    return delta;
}

static ng_handle press(pair *p, ng_random *random)
{
    const double spread = random_below(random, 4) == 0 ? 10 : 45;
    step_library(p, ng_add(p->to_target, random_vector(random, spread)), NG_BUTTON_GRAB, NULL);
    step_editor(p, (ng_action){.type = NG_ACTION_NONE});
    const ng_pick pick = ng_cursor_hover(p->world, ng_world_player(p->world, PLAYER), NG_EVERY_MATTER).pick;
    CHECK(pick.handle == (p->gizmo.held != 0 ? p->offered.ids[p->gizmo.held - 1] : NG_HANDLE_NONE),
          "picks differ");
    step_editor(p, (ng_action){NG_ACTION_PRESS, .expected = pick});
    return pick.handle;
}

static void drag(pair *p, ng_handle handle, ng_random *random, bool lets_go)
{
    static const char *const texts[] = {"", "", "", "", "", "", "", "1,37", "90", "-0.3 7", "2000", "what"};
    const char *text = texts[random_below(random, NG_COUNT(texts))];
    ng_modifiers modifiers = {.flags = random_below(random, 4)};
    OK(ng_typed_parse(&p->desc, &p->gizmo, text, &modifiers.typed));
    ng_tool *tool = &p->input.tool;
    *tool = ng_tool_with(*tool, NG_SWITCH_FINE, (modifiers.flags & NG_MODIFIER_FINE) != 0);
    *tool = ng_tool_with(*tool, NG_SWITCH_ABSOLUTE, (modifiers.flags & NG_MODIFIER_ABSOLUTE) != 0);
    tool->typed = ng_typed_read(ng_text_of(text), handle);
    const ng_drag_delta delta = step_library(p, ng_add(p->to_target, random_vector(random, 100)),
                                             lets_go ? 0 : NG_BUTTON_GRAB, &modifiers);
    step_editor(p, (ng_action){.type = lets_go ? NG_ACTION_RELEASE : NG_ACTION_NONE});
    const char *name = ng_handle_describe(handle)->name;
    CHECK(lets_go || memcmp(&delta, &ng_world_player(p->world, PLAYER)->hold.delta, sizeof(delta)) == 0,
          "the deltas of %s differ", name);
    CHECK(ng_pose_equal(ng_world_live(p->world, ng_world_prop(p->world, CRATE)).pose, p->gizmo.pose),
          "the poses after %s differ", name);
}

Test(one_gizmo, the_library_and_the_editor_give_the_same_bits_for_every_handle)
{
    ng_level *level = floor_level();
    ng_random random = {.seed = 1};
    int drags[NG_HANDLE_COUNT] = {0};
    for (int trial = 0; trial < 8000; trial++) {
        pair p;
        start(&p, level, &random);
        const ng_handle handle = press(&p, &random);
        drags[handle]++;
        for (int i = 0; i < 12 && handle != NG_HANDLE_NONE; i++)
            drag(&p, handle, &random, i == 11);
        ng_world_destroy(p.world);
    }
    NG_EACH_HANDLE (handle)
        cr_assert_geq(drags[handle], 10, "%s: %d", ng_handle_describe(handle)->name, drags[handle]);
    ng_level_destroy(level);
}
