#include "shared/sim/events/history_part.h"

static bool are_in_order(ng_step_numbers numbers)
{
    const uint32_t count = numbers.end - numbers.oldest;
    return count <= NG_MAX_UNDO_STEPS && numbers.done - numbers.oldest <= count;
}

static bool is_prop_known(const ng_world *world, const ng_prop *prop, const ng_blobs *blobs)
{
    if (prop->kind == NG_NO_KIND)
        return prop->data == 0;
    return ng_level_allows(world->level, prop) &&
           (prop->data == 0 || ng_blobs_can_copy(&world->blobs, blobs, prop->data));
}

static bool has_valid_changes(const ng_world *world, const ng_history_part *part)
{
    const ng_blobs *blobs = ng_world_blobs_or(world, part->blobs);
    uint64_t last_key = 0;
    for (size_t i = 0; i < part->count; i++) {
        const ng_change *change = &part->changes[i].change;
        if (ng_id_key(change->after.id) <= last_key || !ng_id_equal(change->before.id, change->after.id) ||
            !is_prop_known(world, &change->before, blobs) || !is_prop_known(world, &change->after, blobs) ||
            !ng_blobs_can_copy(&world->blobs, blobs, part->changes[i].part_editors))
            return false;
        last_key = ng_id_key(change->after.id);
    }
    return true;
}

bool ng_history_part_fits(const ng_world *world, const ng_history_part *part)
{
    if (!ng_history_is_kept(world, part->player))
        return false;
    if (part->count == 0)
        return are_in_order(part->numbers);
    const ng_history history = ng_world_history(world, part->player);
    return part->step - history.steps.oldest < history.steps.end - history.steps.oldest &&
           ng_world_undo_step(world, part->player, part->step) == NULL && part->count <= NG_MAX_EDIT &&
           history.changes + part->count <= NG_MAX_UNDO_CHANGES && has_valid_changes(world, part);
}

/// Takes or gives back a reference to each of the part's blobs.
static void borrow_blobs(ng_world *world, const ng_history_part *part, bool takes)
{
    for (const ng_history_change *next = part->changes; next < part->changes + part->count; next++) {
        const ng_blob_id ids[] = {next->change.before.data, next->change.after.data, next->part_editors};
        for (size_t i = 0; i < NG_COUNT(ids); i++) {
            if (ids[i] != 0 && takes)
                ng_blobs_copy(&world->blobs, ng_world_blobs_or(world, part->blobs), ids[i]);
            else if (ids[i] != 0)
                ng_blobs_release(&world->blobs, ids[i]);
        }
    }
}

static void add_step(ng_world *world, const ng_history_part *part)
{
    borrow_blobs(world, part, true);
    ng_undo_step *step = ng_undo_step_create(world, part->count);
    for (const ng_history_change *next = part->changes; next < part->changes + part->count; next++) {
        const ng_id id = next->change.after.id;
        const ng_last_editors *known = ng_world_last_editors(world, id);
        const uint32_t mentions = known != NULL ? known->mentions + 1 : 1;
        ng_world_put_last_editors(
            world, id, (ng_last_editors){mentions, {next->editors[0], next->editors[1]}, next->part_editors});
        step->changes[step->count++] = next->change;
    }
    ng_world_put_undo_step(world, part->player, part->step, step);
    borrow_blobs(world, part, false);
    ng_history history = ng_world_history(world, part->player);
    history.changes += (uint32_t)part->count;
    ng_world_put_history(world, part->player, history);
}

void ng_history_part_apply(ng_world *world, const ng_history_part *part)
{
    if (part->count > 0)
        add_step(world, part);
    else
        ng_history_reset(world, part->player, part->numbers);
}

ng_history_part ng_history_part_of_step(const ng_world *world, uint32_t player, uint32_t number,
                                        ng_history_changes *buffer)
{
    const ng_undo_step *step = ng_world_undo_step(world, player, number);
    buffer->count = 0;
    for (size_t i = 0; step != NULL && i < step->count; i++) {
        const ng_last_editors *last = ng_world_last_editors(world, step->changes[i].after.id);
        NG_PUSH(*buffer, (ng_history_change){
                             step->changes[i], {last->editors[0], last->editors[1]}, last->part_editors});
    }
    return (ng_history_part){player, .step = number, .changes = buffer->items, .count = buffer->count};
}
