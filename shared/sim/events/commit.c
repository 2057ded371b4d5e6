#include "shared/sim/events/commit.h"

#include "shared/sim/events/selection.h"

static bool is_possible(const ng_world *world, const ng_prop *prop)
{
    if (!ng_id_is_set(prop->id) || ng_world_prop_or_none(world, prop->id).holder != 0)
        return false;
    if (prop->kind < 0 || (size_t)prop->kind >= world->level->kinds.count)
        return prop->kind == NG_NO_KIND;
    const ng_limits limits = ng_control_limits(world->level, prop);
    return prop->travel >= limits.least && prop->travel <= limits.most;
}

bool ng_world_can_commit(const ng_world *world, ng_props props)
{
    for (size_t i = 0; i < props.count; i++)
        if (!is_possible(world, &props.items[i]) ||
            (i > 0 && ng_id_compare(&props.items[i - 1], &props.items[i]) >= 0))
            return false;
    return true;
}

void ng_world_commit(ng_world *world, uint32_t player, ng_edit_cause cause, ng_props props)
{
    ng_undo_step *step = ng_undo_step_create(world, props.count);
    for (size_t i = 0; i < props.count; i++) {
        ng_change change = {ng_world_prop_or_none(world, props.items[i].id), props.items[i]};
        change.before.holder = change.after.holder = 0;
        ng_world_put_prop(world, change.after);
        if (!ng_prop_equal(&change.before, &change.after))
            step->changes[step->count++] = change;
    }
    if (ng_history_is_kept(world, player) && cause != NG_EDIT_NEW)
        ng_history_pass(world, player, cause, props.count == 0);
    else if (ng_history_is_kept(world, player) && step->count > 0)
        ng_history_record(world, player, step);
    ng_history_sign(world, player, step);
    ng_selection_follow(world, step);
    ng_pool_give(&world->pool, step);
}
