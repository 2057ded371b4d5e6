#include "shared/sim/events/history.h"

#include <string.h>

ng_undo_step *ng_undo_step_create(ng_world *world, size_t count)
{
    return ng_pool_take(&world->pool, sizeof(ng_undo_step) + count * sizeof(ng_change));
}

bool ng_history_is_kept(const ng_world *world, uint32_t player)
{
    return player != 0 && (world->undo_owner == 0 || world->undo_owner == player);
}

const ng_undo_step *ng_history_next(const ng_world *world, uint32_t player, ng_edit_cause cause,
                                    uint32_t *number)
{
    const ng_step_numbers steps = ng_world_history(world, player).steps;
    const uint32_t left = cause == NG_EDIT_UNDO ? steps.done - steps.oldest : steps.end - steps.done;
    for (uint32_t i = 0; i < left; i++) { // skipped steps leave gaps
        *number = cause == NG_EDIT_UNDO ? steps.done - 1 - i : steps.done + i;
        const ng_undo_step *step = ng_world_undo_step(world, player, *number);
        if (step != NULL)
            return step;
    }
    return NULL;
}

/// Applies to `*prop` what turns the data of `from` into that of `to`. If it cannot, it names the part that
/// is in the way.
static bool take_data(ng_blobs *blobs, const ng_prop *from, const ng_prop *to, ng_prop *prop, ng_bytes *patch,
                      ng_text *conflict)
{
    ng_blob expected = ng_blobs_get(blobs, from->data);
    ng_blob now = ng_blobs_get(blobs, prop->data);
    ng_blob touched = ng_blob_diff(expected, ng_blobs_get(blobs, to->data), patch);
    for (ng_blob_part part; ng_blob_next(&touched, &part);) {
        *conflict = part.name;
        if (!ng_blob_values_equal(ng_blob_seek(&expected, part.name), ng_blob_seek(&now, part.name)))
            return false;
    }
    if (ng_blobs_patch(blobs, &prop->data, ng_blob_of(patch)))
        return true;
    *conflict = (ng_text){0}; // others have filled the blob, with any of their parts
    return false;
}

static ng_text first_difference(const ng_blobs *blobs, ng_blob_id a, ng_blob_id b, ng_bytes *patch)
{
    ng_blob rest = ng_blob_diff(ng_blobs_get(blobs, a), ng_blobs_get(blobs, b), patch);
    ng_blob_part part = {0};
    ng_blob_next(&rest, &part);
    return part.name;
}

/// A child that has only followed its parent since is still as the step left it: the part of its data that
/// attaches it shows whether anyone has moved it. Gives `from` the pose that it has now; and `to`, unless the
/// step moves it.
static void allow_for_parent(const ng_prop *prop, ng_prop *from, ng_prop *to)
{
    if (!ng_id_is_set(ng_attached_to(from)) || !ng_id_equal(from->parent, prop->parent))
        return;
    const bool moves = !ng_pose_equal(from->pose, to->pose) || from->travel != to->travel;
    from->pose = prop->pose;
    from->travel = prop->travel;
    if (!moves) {
        to->pose = prop->pose;
        to->travel = prop->travel;
    }
}

/// Takes `*prop` from `from` to `to`, in the parts where those differ. `*conflict` is the part of the data
/// that is in the way, if that is what is; it points into `patch`.
static bool take_change(ng_blobs *blobs, const ng_prop *from, const ng_prop *to, ng_prop *prop,
                        ng_bytes *patch, ng_text *conflict)
{
    const unsigned parts = ng_prop_changed_parts(from, to);
    const bool touches_all = (parts & NG_PART_IDENTITY) != 0;
    const unsigned needed = NG_PART_IDENTITY | (touches_all ? NG_PART_POSE : parts & NG_PART_POSE);
    *conflict = (ng_text){0};
    if ((ng_prop_changed_parts(from, prop) & needed) != 0)
        return false;
    if (prop->data == from->data) {
        ng_prop_copy_parts(prop, to, parts);
        return true;
    }
    ng_prop_copy_parts(prop, to, parts & NG_PART_POSE);
    if (!touches_all && (from->data == to->data || take_data(blobs, from, to, prop, patch, conflict)))
        return true;
    if (conflict->length == 0)
        *conflict = first_difference(blobs, from->data, prop->data, patch);
    return false;
}

/// Another player may have changed the kind, or set a part that the earlier kind does not take.
static bool suits_its_kind(const ng_world *world, const ng_blobs *blobs, const ng_prop *prop,
                           const ng_prop *to)
{
    return prop->data == 0 || (prop->kind == to->kind && prop->data == to->data) ||
           ng_kind_accepts_data(ng_prop_kind(world->level, prop), ng_blobs_get(blobs, prop->data));
}

bool ng_history_resolve(const ng_world *world, uint32_t player, const ng_undo_step *step, ng_edit_cause cause,
                        ng_prop *props, ng_blobs *blobs, uint32_t *editor)
{
    ng_bytes patch = {0};
    bool is_clear = true;
    for (size_t i = 0; i < step->count && is_clear; i++) {
        ng_prop from = cause == NG_EDIT_UNDO ? step->changes[i].after : step->changes[i].before;
        ng_prop to = cause == NG_EDIT_UNDO ? step->changes[i].before : step->changes[i].after;
        props[i] = ng_world_prop_or_none(world, from.id);
        allow_for_parent(&props[i], &from, &to);
        ng_text conflict;
        is_clear = take_change(blobs, &from, &to, &props[i], &patch, &conflict);
        if (is_clear && !suits_its_kind(world, blobs, &props[i], &to)) {
            is_clear = false;
            conflict = props[i].kind == to.kind ? first_difference(blobs, to.data, props[i].data, &patch)
                                                : (ng_text){0};
        }
        if (!is_clear)
            *editor = ng_last_other_editor(world, player, from.id, conflict);
    }
    ng_free(patch.items);
    return is_clear;
}

/// Returns how many changes it had.
static uint32_t forget_step(ng_world *world, uint32_t player, uint32_t number)
{
    const ng_undo_step *step = ng_world_undo_step(world, player, number);
    if (step == NULL)
        return 0;
    const uint32_t changes = (uint32_t)step->count;
    ng_last_editors_mention(world, step, false);
    ng_world_put_undo_step(world, player, number, NULL);
    return changes;
}

void ng_history_record(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    ng_history history = ng_world_history(world, player);
    ng_step_numbers *steps = &history.steps;
    while (steps->end != steps->done)
        history.changes -= forget_step(world, player, --steps->end);
    while (steps->end - steps->oldest >= NG_MAX_UNDO_STEPS ||
           history.changes + step->count > NG_MAX_UNDO_CHANGES)
        history.changes -= forget_step(world, player, steps->oldest++);
    ng_undo_step *copy = ng_undo_step_create(world, step->count);
    copy->count = step->count;
    memcpy(copy->changes, step->changes, step->count * sizeof(ng_change));
    ng_last_editors_mention(world, copy, true);
    ng_world_put_undo_step(world, player, steps->end, copy);
    steps->done = ++steps->end;
    history.changes += (uint32_t)step->count;
    ng_world_put_history(world, player, history);
}

/// NULL if it would also take back what someone else has done between the two.
static ng_undo_step *joined_step(ng_world *world, const ng_undo_step *step, ng_change change)
{
    size_t place = 0;
    while (place < step->count && ng_id_compare(&step->changes[place].after, &change.after) < 0)
        place++;
    const bool has_prop = place < step->count && ng_id_equal(step->changes[place].after.id, change.after.id);
    if (has_prop && !ng_prop_equal(&step->changes[place].after, &change.before))
        return NULL;
    change.before = has_prop ? step->changes[place].before : change.before;
    ng_undo_step *joined = ng_undo_step_create(world, step->count + 1);
    for (size_t i = 0; i <= step->count; i++) {
        if (i == place && !ng_prop_equal(&change.before, &change.after))
            joined->changes[joined->count++] = change;
        if (i < step->count && !(i == place && has_prop))
            joined->changes[joined->count++] = step->changes[i];
    }
    return joined;
}

bool ng_history_join(ng_world *world, uint32_t player, const ng_change *change)
{
    ng_history history = ng_world_history(world, player);
    const uint32_t number = history.steps.end - 1;
    const ng_undo_step *last = ng_world_undo_step(world, player, number);
    const bool is_open = last != NULL && history.steps.done == history.steps.end &&
                         last->count < NG_MOST_JOINED_CHANGES && history.changes < NG_MAX_UNDO_CHANGES;
    ng_undo_step *joined = is_open ? joined_step(world, last, *change) : NULL;
    if (joined == NULL)
        return false;
    ng_last_editors_mention(world, joined, true);
    ng_last_editors_mention(world, last, false);
    history.changes += (uint32_t)joined->count - (uint32_t)last->count;
    if (joined->count == 0) { // all is back as it was
        ng_pool_give(&world->pool, joined);
        joined = NULL;
        history.steps.done = history.steps.end = number;
    }
    ng_world_put_undo_step(world, player, number, joined);
    ng_world_put_history(world, player, history);
    return true;
}

void ng_history_pass(ng_world *world, uint32_t player, ng_edit_cause cause, bool skipped)
{
    uint32_t number = 0;
    const ng_undo_step *step = ng_history_next(world, player, cause, &number);
    if (step == NULL)
        return;
    ng_history history = ng_world_history(world, player);
    history.steps.done = number + (cause == NG_EDIT_REDO);
    if (skipped) {
        ng_last_editors_blame(world, player, step);
        history.changes -= forget_step(world, player, number);
    }
    ng_world_put_history(world, player, history);
}

void ng_history_reset(ng_world *world, uint32_t player, ng_step_numbers numbers)
{
    const ng_step_numbers old = ng_world_history(world, player).steps;
    for (uint32_t number = old.oldest; number != old.end; number++)
        forget_step(world, player, number);
    ng_world_put_history(world, player, (ng_history){.steps = numbers});
}
