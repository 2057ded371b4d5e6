#include "shared/sim/edit/key_drag.h"

#include "shared/sim/events/handles.h"
#include "shared/sim/events/selection.h"
#include "shared/widget/delta.h"

#include <string.h>

static void list_widgets(const ng_world *world, const ng_prop *prop, const ng_map_key *changed,
                         ng_key_widgets *widgets)
{
    const ng_kind_ops *ops = prop != NULL ? ng_prop_kind(world->level, prop)->ops : NULL;
    widgets->count = 0;
    if (ops != NULL && ops->list_widgets != NULL)
        ops->list_widgets(world, prop, changed, widgets);
}

void ng_prop_widgets(const ng_world *world, const ng_prop *prop, ng_key_widgets *widgets)
{
    list_widgets(world, prop, NULL, widgets);
}

uint32_t ng_key_holder(const ng_world *world, uint32_t player, ng_ids props, uint32_t part)
{
    uint32_t holder = 0;
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *other = ng_world_player_at(world, i);
        if (!ng_is_dragging_key(other) || other->number == player || !ng_parts_share_key(other->part, part))
            continue;
        for (size_t j = 0; j < props.count && (holder == 0 || other->number < holder); j++)
            holder = ng_is_selected(world, other->number, props.items[j]) ? other->number : holder;
    }
    return holder;
}

/// A free drag gives whole numbers. One that is typed or snapped gives what was asked for.
static int decimals_for(ng_tool tool, bool turns)
{
    if (tool.typed.state == NG_TYPED_NUMBERS || (turns ? tool.snap.angle : tool.snap.distance) > 0)
        return 3;
    return ng_tool_has(tool, NG_SWITCH_FINE) ? 1 : 0;
}

NG_LARGE_FRAME bool ng_key_drag_apply(const ng_world *world, const ng_player *holder, const ng_prop *prop,
                                      ng_dragged_key *key)
{
    ng_key_widgets widgets;
    ng_prop_widgets(world, prop, &widgets);
    const ng_key_widget *widget = ng_key_widgets_find(&widgets, holder->part);
    if (widget == NULL)
        return false;
    const ng_tool tool = holder->status.input.tool;
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    const bool turns = ng_key_widget_turns(widget);
    // A delta's steps cannot hold every number that can be typed.
    const ng_dvec steps = tool.typed.state == NG_TYPED_NUMBERS ? ng_delta_from_typed(&held, &tool.typed)
                                                               : ng_delta_vector(holder->hold.delta);
    const ng_dvec change = ng_scale(steps, 1.0 / (turns ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT));
    *key = (ng_dragged_key){widget->key,
                            .value = ng_key_widget_dragged(widget, change, decimals_for(tool, turns))};
    key->is_changed = strcmp(key->value.text, widget->value.text) != 0;
    return true;
}

void ng_key_drag_widgets(const ng_world *world, const ng_player *holder, const ng_prop *prop,
                         ng_key_widgets *widgets)
{
    ng_dragged_key key = {0};
    const bool is_changed =
        ng_is_dragging_key(holder) && ng_key_drag_apply(world, holder, prop, &key) && key.is_changed;
    const ng_map_key changed = ng_dragged_key_view(&key);
    list_widgets(world, prop, is_changed ? &changed : NULL, widgets);
}
