// The left button goes down: it places the ghost, grabs a handle, or selects.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/links/place_prefab.h"
#include "shared/sim/place/ghost.h"

static void click_on(const ng_step_context *context, ng_id prop)
{
    const ng_ids clicked = {&prop, ng_id_is_set(prop)};
    if (!ng_step_is_adding(context))
        ng_step_select(context, NG_CHOICE_REPLACE, clicked);
    else if (ng_is_selected(context->world, context->number, prop))
        ng_step_select(context, NG_CHOICE_REMOVE, clicked);
    else if (ng_selection_of(context->world, context->number).count + clicked.count <= NG_MAX_SELECTION)
        ng_step_select(context, NG_CHOICE_ADD, clicked);
    else
        ng_step_refuse(context, NG_REFUSED_SELECTION_FULL, 0);
    ng_step_set_bone(context, NG_ROOT_BONE);
    ng_step_set_marquee(context, true);
}

static ng_cursor_hit find_hit(const ng_world *world, const ng_player *player, ng_pick expected)
{
    // The handles of keys and fields count only if the player saw one, so another's edit of those cannot
    // spoil a plain click.
    if (ng_part_is_field(expected.part))
        return ng_cursor_pick_field(world, player);
    if (expected.part != 0 && !ng_part_is_bone(expected.part))
        return (ng_part_is_key(expected.part) ? ng_cursor_pick_key : ng_cursor_pick_brush_part)(world,
                                                                                                player);
    // Only the player knows which clips and triggers are hidden.
    return ng_tool_has(player->status.input.tool, NG_SWITCH_NAMED) ||
                   player->status.input.tool.mode == NG_TOOL_BRUSH
               ? ng_cursor_named(world, player, expected)
               : ng_cursor_pick(world, player, NG_SIGHT_RESTING);
}

static void press_to_select(const ng_step_context *context, const ng_action *action)
{
    const ng_player player = ng_step_player(context);
    const ng_pick expected = action->expected;
    const uint32_t holder = ng_step_blocker(context->world, context->number, action);
    if (holder != 0) {
        if (expected.handle == NG_HANDLE_NONE)
            click_on(context, expected.prop);
        ng_step_refuse(context, NG_REFUSED_HELD, holder);
        return;
    }
    const ng_cursor_hit hit = find_hit(context->world, &player, expected);
    if (!ng_id_is_set(hit.pick.prop) && expected.handle == NG_HANDLE_NONE &&
        ng_cursor_meets_brush_entity(context->world, &player.status, expected.prop))
        click_on(context, expected.prop);
    else if (!ng_pick_equal(hit.pick, expected))
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    else if (hit.pick.handle == NG_HANDLE_NONE)
        click_on(context, hit.pick.prop);
    else
        ng_step_grab(context, hit.pick, hit.gizmo_frame, hit.drag);
}

static void press_to_place(const ng_step_context *context)
{
    const ng_player player = ng_step_player(context);
    const ng_ghost ghost = ng_ghost_find(context->world, &player);
    ng_prop prop = ng_ghost_prop(context->world, &player, ghost);
    const size_t contents =
        ng_is_carrying(&player) ? 0 : ng_prop_kind(context->world->level, &prop)->prefab.contents.count;
    if (!ng_is_carrying(&player))
        prop.id = ng_step_take_ids(context, contents > 0 ? contents : 1);
    if (ghost.verdict != NG_PLACED) {
        ng_step_refuse(context, NG_REFUSED_NO_PLACE, ghost.verdict);
        return;
    }
    ng_step_cancel(context);
    if (contents > 0 && ng_id_is_set(prop.id))
        ng_step_place_prefab(context, &prop);
    else
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){&prop, .count = 1});
}

static void press(const ng_step_context *context, const ng_action *action)
{
    const ng_player player = ng_step_player(context);
    // A press grabs only the handle that it names, so one that names none can only select.
    if (player.status.is_viewer && (ng_has_ghost(&player) || action->expected.handle != NG_HANDLE_NONE))
        ng_step_refuse(context, NG_REFUSED_VIEWER, 0);
    else if (ng_has_ghost(&player))
        press_to_place(context);
    else if (!ng_is_holding(&player))
        press_to_select(context, action);
}

const ng_action_ops ng_press_action = {
    .name = "press",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .target = NG_TARGET_PICK,
    .runs_in_drag = true,
    .run = press,
};
