#include "shared/sim/edit/clicks.h"

#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

static void set_marquee(const ng_step_context *context, bool is_open)
{
    ng_status status = ng_step_player(context).status;
    status.marquee = is_open ? (ng_marquee){true, status.input.aim} : (ng_marquee){0};
    ng_step_set_status(context, &status);
}

static bool is_adding(const ng_step_context *context)
{
    return ng_tool_has(ng_step_player(context).status.input.tool, NG_SWITCH_ADD);
}

static void click_on(const ng_step_context *context, ng_id prop)
{
    const ng_ids clicked = {&prop, ng_id_is_set(prop)};
    if (!is_adding(context))
        ng_step_select(context, NG_CHOICE_REPLACE, clicked);
    else if (ng_is_selected(context->world, context->number, prop))
        ng_step_select(context, NG_CHOICE_REMOVE, clicked);
    else if (ng_selection_of(context->world, context->number).count + clicked.count <= NG_MAX_SELECTION)
        ng_step_select(context, NG_CHOICE_ADD, clicked);
    else
        ng_step_refuse(context, NG_REFUSED_SELECTION_FULL, 0);
    set_marquee(context, true);
}

static void grab(const ng_step_context *context, ng_cursor_hit hit)
{
    ng_step_emit(context,
                 (ng_event){NG_EVENT_GRAB, .handle = hit.pick.handle,
                            .grab = ng_step_player(context).status.last_command,
                            .gizmo_frame = hit.gizmo_frame,
                            .control = ng_handle_is_control(hit.pick.handle) ? hit.pick.prop : (ng_id){0}});
    ng_player player = ng_step_player(context);
    player.hold.drag = hit.drag;
    player.status.marquee = (ng_marquee){0};
    ng_world_put_player(context->world, &player);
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
    const ng_cursor_hit hit = ng_cursor_pick(context->world, &player, NG_SIGHT_RESTING);
    if (!ng_id_equal(hit.pick.prop, expected.prop) || hit.pick.handle != expected.handle)
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    else if (hit.pick.handle == NG_HANDLE_NONE)
        click_on(context, hit.pick.prop);
    else
        grab(context, hit);
}

static void press_to_place(const ng_step_context *context)
{
    const ng_player player = ng_step_player(context);
    const ng_ghost ghost = ng_ghost_find(context->world, &player);
    ng_prop prop = ng_ghost_prop(context->world, &player, ghost);
    if (!ng_is_carrying(&player))
        prop.id = ng_step_take_ids(context, 1);
    if (ghost.verdict != NG_PLACED) {
        ng_step_refuse(context, NG_REFUSED_NO_PLACE, ghost.verdict);
        return;
    }
    ng_step_cancel(context);
    ng_step_edit(context, NG_EDIT_NEW, (ng_props){&prop, 1});
}

void ng_step_press(const ng_step_context *context, const ng_action *action)
{
    const ng_player player = ng_step_player(context);
    if (ng_has_ghost(&player))
        press_to_place(context);
    else if (!ng_is_holding(&player))
        press_to_select(context, action);
}

static void end_drag(const ng_step_context *context, const ng_player *player)
{
    const ng_typed_state typed = player->status.input.tool.typed.state;
    if (typed == NG_TYPED_NONSENSE || !ng_hold_fits(context->world, player)) {
        ng_step_cancel(context);
        ng_step_refuse(context, typed == NG_TYPED_NONSENSE ? NG_REFUSED_NOT_A_NUMBER : NG_REFUSED_PAST_EDGE,
                       0);
        return;
    }
    ng_step_emit(context, (ng_event){NG_EVENT_RELEASE, .delta = player->hold.delta});
    // Pulling a drawer right out is what drawers are for.
    const ng_refusal stop = player->hold.stop;
    if (stop != NG_REFUSED_NOTHING && (stop != NG_REFUSED_STOPPED_AT_LIMIT || typed == NG_TYPED_NUMBERS))
        ng_step_refuse(context, stop, 0);
}

static void take_haul(const ng_step_context *context, const ng_haul *haul)
{
    if (haul->count > 0)
        ng_step_select(context, is_adding(context) ? NG_CHOICE_ADD : NG_CHOICE_REPLACE,
                       (ng_ids){haul->ids, haul->count});
    if (haul->is_cut_short)
        ng_step_refuse(context, NG_REFUSED_SELECTION_FULL, 0);
}

void ng_step_release(const ng_step_context *context)
{
    const ng_player player = ng_step_player(context);
    set_marquee(context, false);
    if (ng_is_dragging(&player)) {
        end_drag(context, &player);
    } else if (ng_marquee_is_drawn(&player.status)) {
        ng_haul haul;
        ng_marquee_haul(context->world, &player, &haul);
        take_haul(context, &haul);
    }
}

void ng_step_select_all(const ng_step_context *context)
{
    ng_haul haul;
    ng_haul_everything(context->world, ng_world_player(context->world, context->number), &haul);
    take_haul(context, &haul);
}

void ng_step_pick_up(const ng_step_context *context, ng_id expected)
{
    const ng_player player = ng_step_player(context);
    if (!ng_id_is_set(expected)) {
        ng_step_refuse(context, NG_REFUSED_NOTHING_TO_CARRY, 0);
    } else if (!ng_is_selected(context->world, context->number, expected) &&
               !ng_id_equal(ng_cursor_prop(context->world, &player.status, NG_SIGHT_RESTING), expected)) {
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    } else {
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){&expected, 1});
        grab(context,
             (ng_cursor_hit){{expected, NG_HANDLE_CARRY},
                             .gizmo_frame = ng_world_widget(context->world, context->number)->gizmo_frame});
    }
}
