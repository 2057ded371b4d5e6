// The left button comes up: it commits the drag, or selects what is in the box.
#include "shared/sim/brushes/brush_limit.h"
#include "shared/sim/commands/set.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/extrude.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/edit/pose_edit.h"
#include "shared/sim/edit/put_edit.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/events/hold.h"

static ng_refusal release_refusal(const ng_world *world, const ng_player *player)
{
    if (player->status.input.tool.typed.state == NG_TYPED_NONSENSE)
        return NG_REFUSED_NOT_A_NUMBER;
    return ng_hold_fits(world, player) ? ng_brush_drag_refusal(world, player) : NG_REFUSED_PAST_EDGE;
}

static bool is_drag_vetoed(const ng_step_context *context, const ng_player *player)
{
    const ng_world *world = context->world;
    const ng_ids held = world->level->host != NULL ? ng_held_by(world, player) : (ng_ids){0};
    ng_prop_list moved = {0};
    for (size_t i = 0; i < held.count; i++)
        NG_PUSH(moved, ng_world_live(world, ng_world_prop(world, held.items[i])));
    const bool is_vetoed =
        ng_step_is_vetoed(context, NG_EDIT_NEW, (ng_props){moved.items, .count = moved.count});
    ng_free(moved.items);
    return is_vetoed;
}

static void end_drag(const ng_step_context *context, const ng_player *player)
{
    const int32_t typed = player->status.input.tool.typed.state;
    const ng_refusal refusal = release_refusal(context->world, player);
    if (refusal != NG_REFUSED_NOTHING) {
        ng_step_cancel(context);
        ng_step_refuse(context, refusal, refusal == NG_REFUSED_DATA_FULL ? NG_MOST_BLOB_BYTES >> 20 : 0);
        return;
    }
    if (is_drag_vetoed(context, player)) {
        ng_step_cancel(context);
        return;
    }
    if (ng_part_grab_type(player->part) == NG_GRAB_EXTRUDE)
        ng_step_extrude(context, player);
    else
        ng_step_emit(context, (ng_event){NG_EVENT_RELEASE, .delta = player->hold.delta});
    if ((ng_is_dragging_key(player) && !ng_step_set_dragged_key(context, player)) ||
        (ng_is_dragging_field(player) && !ng_step_set_dragged_fields(context, player)) ||
        (ng_is_dragging_bone(player) && !ng_step_set_dragged_joints(context, player)))
        return;
    // Dragging a control to its limit is normal use, so only a typed value is reported.
    const ng_refusal stop = player->hold.stop;
    if (stop != NG_REFUSED_NOTHING && (stop != NG_REFUSED_STOPPED_AT_LIMIT || typed == NG_TYPED_NUMBERS))
        ng_step_refuse(context, stop, 0);
}

static NG_LARGE_FRAME void select_in_marquee(const ng_step_context *context, const ng_player *player)
{
    ng_found_props found;
    ng_find_in_marquee(context->world, player, &found);
    ng_step_select_many(context, (ng_ids){found.ids, found.count}, found.is_cut_short);
}

static void release(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    const ng_player player = ng_step_player(context);
    ng_step_set_marquee(context, false);
    if (ng_is_dragging(&player)) {
        end_drag(context, &player);
    } else if (ng_marquee_is_drawn(&player.status) &&
               !ng_tool_has(player.status.input.tool, NG_SWITCH_NAMED)) {
        select_in_marquee(context, &player);
    }
}

const ng_action_ops ng_release_action = {
    .name = "release",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .runs_in_drag = true,
    .run = release,
};
