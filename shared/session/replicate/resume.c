#include "shared/session/replicate/resume.h"

#include "shared/sim/brushes/same_parts.h"
#include "shared/sim/events/hold.h"

typedef struct worlds {
    const ng_world *old, *fresh;
    const ng_renumbering *renumbering;
} worlds;

typedef bool prop_test(const worlds *w, ng_id old_id);

static bool is_still_there(const worlds *w, ng_id old_id)
{
    return ng_world_has(w->fresh, ng_renumbered(w->renumbering, old_id));
}

/// The pose of a brush, or of its entity, is only where its handles are, and a new map may give it another.
static bool are_brushes_in_place(const worlds *w, const ng_prop *was)
{
    ng_id_array brushes = {0};
    ng_world_members(w->old, was->id, &brushes);
    if (ng_prop_is_brush(was))
        NG_PUSH(brushes, was->id);
    bool is_same = true;
    NG_EACH (const ng_id, id, brushes)
        is_same = is_same && ng_is_same_brush(w->old, *id, w->fresh, ng_renumbered(w->renumbering, *id));
    ng_free(brushes.items);
    return is_same;
}

static bool is_in_place(const worlds *w, ng_id old_id)
{
    const ng_prop was = ng_world_prop_or_none(w->old, old_id);
    if (ng_prop_is_of_brushes(&was))
        return is_still_there(w, old_id) && are_brushes_in_place(w, &was);
    const ng_prop is = ng_world_prop_or_none(w->fresh, ng_renumbered(w->renumbering, old_id));
    return is_still_there(w, old_id) && was.kind == is.kind && ng_pose_equal(was.pose, is.pose) &&
           was.travel == is.travel;
}

static ng_ids renumber_those(const worlds *w, ng_ids old, prop_test *passes, ng_id *room)
{
    size_t count = 0;
    for (size_t i = 0; i < old.count; i++)
        if (passes(w, old.items[i]))
            room[count++] = ng_renumbered(w->renumbering, old.items[i]);
    return (ng_ids){room, count};
}

static void end_resumed_hold(ng_resumed_player *resumed)
{
    ng_status *status = &resumed->player_state.status;
    resumed->player_state.hold = (ng_hold){0};
    status->notice = (ng_notice){status->notice.count + 1, NG_REFUSED_CHANGED, 0};
    status->evictions++;
}

ng_resumed_player ng_resume_player(const ng_world *old, const ng_world *fresh,
                                   const ng_renumbering *renumbering, uint32_t number,
                                   ng_id room[NG_MAX_SELECTION])
{
    const worlds w = {old, fresh, renumbering};
    const ng_player *player = ng_world_player(old, number);
    const ng_widget *widget = ng_world_widget(old, number);
    const ng_ids selection = ng_selection_of(old, number);
    const ng_id control = ng_renumbered(renumbering, player->control);
    ng_resumed_player resumed = {player->name,
                                 ng_world_player_state(old, number),
                                 renumber_those(&w, selection, is_in_place, room),
                                 .gizmo_frame = player->gizmo_frame,
                                 .control = control,
                                 .part = ng_same_part(old, player->control, player->part, fresh, control)};
    if (widget != NULL) {
        resumed.lead = ng_renumbered(renumbering, widget->lead);
        resumed.keeps_pivot = resumed.selection.count == selection.count;
        resumed.pivot = widget->gizmo_frame.pivot;
    }
    const bool holds_selection = !ng_holds_one_prop(player);
    const bool can_hold = (!ng_id_is_set(player->control) || is_in_place(&w, player->control)) &&
                          (!holds_selection || resumed.selection.count > 0);
    if (ng_is_holding(player) && !can_hold)
        end_resumed_hold(&resumed);
    if (!holds_selection || resumed.player_state.hold.handle == NG_HANDLE_NONE)
        resumed.selection = renumber_those(&w, selection, is_still_there, room);
    return resumed;
}
