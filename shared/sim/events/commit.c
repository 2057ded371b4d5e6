#include "shared/sim/events/commit.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/parents/hierarchy.h"

static bool is_possible(const ng_world *world, const ng_prop *prop, const ng_blobs *blobs)
{
    const ng_prop *now = ng_world_prop(world, prop->id);
    if (!ng_id_is_set(prop->id) || (now != NULL && now->holder != 0 && !ng_changes_only_data(now, prop)))
        return false;
    if (prop->data != 0 && (prop->kind == NG_NO_KIND || !ng_blobs_can_copy(&world->blobs, blobs, prop->data)))
        return false;
    if (prop->kind == NG_NO_KIND || !ng_level_allows(world->level, prop))
        return prop->kind == NG_NO_KIND;
    const bool is_known_good =
        prop->data == 0 || (now != NULL && now->data == prop->data && now->kind == prop->kind);
    if (!is_known_good &&
        !ng_kind_accepts_data(ng_prop_kind(world->level, prop), ng_blobs_get(blobs, prop->data)))
        return false;
    const ng_limits limits = ng_control_limits(world->level, prop);
    return prop->travel >= limits.least && prop->travel <= limits.most;
}

bool ng_world_can_commit(const ng_world *world, ng_props props)
{
    for (size_t i = 0; i < props.count; i++)
        if (!is_possible(world, &props.items[i], ng_world_blobs_or(world, props.blobs)) ||
            (i > 0 && ng_id_compare(&props.items[i - 1], &props.items[i]) >= 0))
            return false;
    return true;
}

/// Children that follow are in no undo step, since they follow the undo too.
static void update_children(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    ng_changes moved = {0};
    ng_world_update_children(world, step, &moved);
    if (moved.count == 0)
        return;
    ng_undo_step *followed = ng_undo_step_create(world, moved.count);
    followed->count = moved.count;
    memcpy(followed->changes, moved.items, moved.count * sizeof(ng_change));
    ng_last_editors_note(world, player, followed);
    ng_selection_follow(world, followed);
    ng_pool_give(&world->pool, followed);
    ng_free(moved.items);
}

static void update_history(ng_world *world, uint32_t player, ng_edit_cause cause, const ng_undo_step *step,
                           bool is_skipped)
{
    if (cause == NG_EDIT_UNDO || cause == NG_EDIT_REDO)
        ng_history_pass(world, player, cause, is_skipped);
    else if (step->count > 0 &&
             !(cause == NG_EDIT_JOINED && step->count == 1 && ng_history_join(world, player, step->changes)))
        ng_history_record(world, player, step);
}

void ng_world_commit(ng_world *world, uint32_t player, ng_edit_cause cause, ng_props props)
{
    ng_undo_step *step = ng_undo_step_create(world, props.count);
    for (size_t i = 0; i < props.count; i++) {
        ng_change change = {ng_world_prop_or_none(world, props.items[i].id), props.items[i]};
        const bool is_changed = !ng_prop_equal(&change.before, &change.after);
        if (is_changed && (change.before.data | change.after.data) != 0) { // until the end of the commit
            ng_blobs_retain(&world->blobs, change.before.data);
            ng_blobs_copy(&world->blobs, ng_world_blobs_or(world, props.blobs), change.after.data);
        }
        change.after.holder = change.before.holder != player ? change.before.holder : 0;
        ng_world_put_prop(world, change.after);
        change.before.holder = change.after.holder = 0;
        if (is_changed)
            step->changes[step->count++] = change;
    }
    if (ng_history_is_kept(world, player))
        update_history(world, player, cause, step, props.count == 0);
    ng_last_editors_note(world, player, step);
    ng_selection_follow(world, step);
    update_children(world, player, step);
    for (size_t i = 0; world->blobs.size > 0 && i < step->count; i++) {
        ng_blobs_release(&world->blobs, step->changes[i].before.data);
        ng_blobs_release(&world->blobs, step->changes[i].after.data);
    }
    ng_pool_give(&world->pool, step);
}
