#include "shared/sim/edit/clicks.h"

#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

static void set_marquee(const ng_run *run, bool is_open)
{
    ng_status status = ng_run_player(run).status;
    status.marquee = is_open ? (ng_marquee){true, status.stance.aim} : (ng_marquee){0};
    ng_run_set_status(run, &status);
}

static bool is_adding(const ng_run *run)
{
    return ng_tool_has(ng_run_player(run).status.stance.tool, NG_SWITCH_ADD);
}

static void click_on(const ng_run *run, ng_id prop)
{
    const ng_ids clicked = {&prop, ng_id_is_set(prop)};
    if (!is_adding(run))
        ng_run_select(run, NG_CHOICE_REPLACE, clicked);
    else if (ng_is_selected(run->world, run->number, prop))
        ng_run_select(run, NG_CHOICE_REMOVE, clicked);
    else if (ng_selection_of(run->world, run->number).count + clicked.count <= NG_MAX_SELECTION)
        ng_run_select(run, NG_CHOICE_ADD, clicked);
    else
        ng_run_refuse(run, NG_REFUSED_SELECTION_FULL, 0);
    set_marquee(run, true);
}

static void grab(const ng_run *run, ng_cursor_hit hit)
{
    ng_run_emit(run,
                (ng_event){NG_EVENT_GRAB, .handle = hit.pick.handle,
                           .grab = ng_run_player(run).status.last_command, .seat = hit.seat,
                           .control = ng_handle_is_control(hit.pick.handle) ? hit.pick.prop : (ng_id){0}});
    ng_player player = ng_run_player(run);
    player.hold.drag = hit.drag;
    player.status.marquee = (ng_marquee){0};
    ng_world_put_player(run->world, &player);
}

static void press_to_select(const ng_run *run, const ng_action *action)
{
    const ng_player player = ng_run_player(run);
    const ng_pick expected = action->expected;
    const uint32_t holder = ng_step_blocker(run->world, run->number, action);
    if (holder != 0) {
        if (expected.handle == NG_HANDLE_NONE)
            click_on(run, expected.prop);
        ng_run_refuse(run, NG_REFUSED_HELD, holder);
        return;
    }
    const ng_cursor_hit hit = ng_cursor_pick(run->world, &player, NG_SIGHT_RESTING);
    if (!ng_id_equal(hit.pick.prop, expected.prop) || hit.pick.handle != expected.handle)
        ng_run_refuse(run, NG_REFUSED_CHANGED, 0);
    else if (hit.pick.handle == NG_HANDLE_NONE)
        click_on(run, hit.pick.prop);
    else
        grab(run, hit);
}

static void press_to_place(const ng_run *run)
{
    const ng_player player = ng_run_player(run);
    const ng_ghost ghost = ng_ghost_find(run->world, &player);
    ng_prop prop = ng_ghost_prop(run->world, &player, ghost);
    if (!ng_is_carrying(&player))
        prop.id = ng_run_take_ids(run, 1);
    if (ghost.verdict != NG_PLACED) {
        ng_run_refuse(run, NG_REFUSED_NO_PLACE, ghost.verdict);
        return;
    }
    ng_run_cancel(run);
    ng_run_edit(run, NG_EDIT_NEW, (ng_props){&prop, 1});
}

void ng_run_press(const ng_run *run, const ng_action *action)
{
    const ng_player player = ng_run_player(run);
    if (ng_has_ghost(&player))
        press_to_place(run);
    else if (!ng_is_holding(&player))
        press_to_select(run, action);
}

static void end_drag(const ng_run *run, const ng_player *player)
{
    const ng_typed_state typed = player->status.stance.tool.typed.state;
    if (typed == NG_TYPED_NONSENSE || !ng_hold_fits(run->world, player)) {
        ng_run_cancel(run);
        ng_run_refuse(run, typed == NG_TYPED_NONSENSE ? NG_REFUSED_NOT_A_NUMBER : NG_REFUSED_PAST_EDGE, 0);
        return;
    }
    ng_run_emit(run, (ng_event){NG_EVENT_RELEASE, .reading = player->hold.reading});
    // Pulling a drawer right out is what drawers are for.
    const ng_refusal stop = player->hold.stop;
    if (stop != NG_REFUSED_NOTHING && (stop != NG_REFUSED_STOPPED_AT_LIMIT || typed == NG_TYPED_NUMBERS))
        ng_run_refuse(run, stop, 0);
}

static void take_haul(const ng_run *run, const ng_haul *haul)
{
    if (haul->count > 0)
        ng_run_select(run, is_adding(run) ? NG_CHOICE_ADD : NG_CHOICE_REPLACE,
                      (ng_ids){haul->ids, haul->count});
    if (haul->is_cut_short)
        ng_run_refuse(run, NG_REFUSED_SELECTION_FULL, 0);
}

void ng_run_release(const ng_run *run)
{
    const ng_player player = ng_run_player(run);
    set_marquee(run, false);
    if (ng_is_dragging(&player)) {
        end_drag(run, &player);
    } else if (ng_marquee_is_drawn(&player.status)) {
        ng_haul haul;
        ng_marquee_haul(run->world, &player, &haul);
        take_haul(run, &haul);
    }
}

void ng_run_select_all(const ng_run *run)
{
    ng_haul haul;
    ng_haul_everything(run->world, ng_world_player(run->world, run->number), &haul);
    take_haul(run, &haul);
}

void ng_run_pick_up(const ng_run *run, ng_id expected)
{
    const ng_player player = ng_run_player(run);
    if (!ng_id_is_set(expected)) {
        ng_run_refuse(run, NG_REFUSED_NOTHING_TO_CARRY, 0);
    } else if (!ng_is_selected(run->world, run->number, expected) &&
               !ng_id_equal(ng_cursor_prop(run->world, &player.status, NG_SIGHT_RESTING), expected)) {
        ng_run_refuse(run, NG_REFUSED_CHANGED, 0);
    } else {
        ng_run_select(run, NG_CHOICE_REPLACE, (ng_ids){&expected, 1});
        grab(run, (ng_cursor_hit){{expected, NG_HANDLE_CARRY},
                                  .seat = ng_world_widget(run->world, run->number)->seat});
    }
}
