#include "shared/sim/events/hold.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/widget/apply.h"

ng_ids ng_hold_targets(const ng_world *world, const ng_player *player)
{
    if (ng_is_dragging_data(player))
        return (ng_ids){0};
    return ng_holds_one_prop(player) ? ng_world_subtree(world, &player->control)
                                     : ng_selection_with_members(world, player->number);
}

ng_ids ng_held_by(const ng_world *world, const ng_player *player)
{
    return ng_is_holding(player) ? ng_hold_targets(world, player) : (ng_ids){0};
}

static ng_dvec moved_point(const ng_player *holder, ng_point point)
{
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    return ng_apply_to_point(&held, ng_delta_vector(holder->hold.delta), point);
}

static bool is_vertical(vec3s axis)
{
    return axis.x == 0 && axis.y == 0;
}

/// In a group, a prop that may not turn or scale that way still moves with the rest.
static ng_pose moved_pose(const ng_player *holder, ng_pose pose, ng_freedom freedom)
{
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    ng_pose moved = ng_apply_to_pose(&held, ng_delta_vector(holder->hold.delta), pose);
    if (freedom == NG_UPRIGHT && held.handle.kind->motion == NG_WIDGET_TURNS &&
        !is_vertical(ng_turn_axis(&held)))
        moved.rotation = pose.rotation;
    if (freedom != NG_FREE)
        moved.growth = pose.growth;
    return moved;
}

ng_prop ng_hold_apply(const ng_level *level, const ng_player *holder, ng_prop prop)
{
    const ng_kind *kind = ng_prop_kind(level, &prop);
    if (!ng_is_dragging(holder) || ng_is_dragging_data(holder) || kind->freedom == NG_FIXED ||
        ng_part_grab_type(holder->part) != NG_GRAB_WHOLE)
        return prop;
    if (ng_prop_is_brush(&prop) && ng_handle_describe(holder->hold.handle)->kind->motion != NG_WIDGET_SLIDES)
        return prop;
    if (ng_handle_is_control(holder->hold.handle))
        kind->ops->control->drag(kind, &prop, holder->hold.delta.values[0]);
    else
        prop.pose = moved_pose(holder, prop.pose, kind->freedom);
    const ng_limits limits = ng_control_limits(level, &prop); // scaling changes them
    prop.travel = (int32_t)ng_clamp(prop.travel, limits.least, limits.most);
    return prop;
}

bool ng_hold_fits(const ng_world *world, const ng_player *holder)
{
    const ng_handle_info *info = ng_handle_describe(holder->hold.handle);
    if (ng_id_is_set(holder->control) || info->kind->motion == NG_WIDGET_SLIDES) // these stop by themselves
        return true;
    const ng_ids targets = ng_hold_targets(world, holder);
    for (size_t i = 0; i < targets.count; i++) {
        const ng_prop *prop = ng_world_prop(world, targets.items[i]);
        if (!ng_prop_is_brush(prop) && !ng_inside_world(moved_point(holder, prop->pose.position)))
            return false;
    }
    return true;
}

ng_point ng_hold_pivot(const ng_player *holder)
{
    return ng_is_dragging(holder) ? ng_point_from(moved_point(holder, holder->gizmo_frame.pivot))
                                  : holder->gizmo_frame.pivot;
}

const ng_prop *ng_held_parent(const ng_world *world, const ng_prop *held)
{
    const ng_prop *parent = ng_world_parent(world, held);
    return parent != NULL && parent->holder == held->holder ? parent : NULL;
}

ng_prop ng_world_live(const ng_world *world, const ng_prop *prop)
{
    if (prop->holder == 0)
        return *prop;
    const ng_prop *top = prop;
    for (int i = 0; i < NG_MOST_ANCESTORS && ng_held_parent(world, top) != NULL; i++)
        top = ng_held_parent(world, top);
    const ng_prop dragged = ng_hold_apply(world->level, ng_world_player(world, prop->holder), *top);
    return ng_world_follow_ancestor(world, &dragged, prop);
}

void ng_world_visit_held(const ng_world *world, ng_prop_visitor *visit, void *context)
{
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const ng_ids held = ng_held_by(world, player);
        for (size_t j = 0; j < held.count; j++)
            visit(context, ng_world_prop(world, held.items[j]));
    }
}
