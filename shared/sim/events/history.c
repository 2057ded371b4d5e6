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

bool ng_history_conflicts(const ng_world *world, uint32_t player, const ng_undo_step *step,
                          ng_edit_cause cause, uint32_t *editor)
{
    for (const ng_change *change = step->changes; change < step->changes + step->count; change++) {
        const ng_prop now = ng_world_prop_or_none(world, change->after.id);
        if (!ng_prop_equal(&now, cause == NG_EDIT_UNDO ? &change->after : &change->before)) {
            const uint32_t *editors = ng_world_last_editors(world, now.id)->editors;
            *editor = editors[editors[0] == player];
            return true;
        }
    }
    return false;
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
