#include "shared/sim/history.h"

#include <string.h>

ng_undo_step *ng_undo_step_create(ng_world *world, size_t count)
{
    return ng_pool_take(&world->pool, sizeof(ng_undo_step) + count * sizeof(ng_change));
}

bool ng_history_is_kept(const ng_world *world, uint32_t player)
{
    return player != 0 && (world->historian == 0 || world->historian == player);
}

const ng_undo_step *ng_history_next(const ng_world *world, uint32_t player, ng_edit_cause cause,
                                    uint32_t *number)
{
    const ng_history history = ng_world_player(world, player)->history;
    const uint32_t left = cause == NG_EDIT_UNDO ? history.done - history.oldest : history.end - history.done;
    for (uint32_t i = 0; i < left; i++) { // skipped steps leave gaps
        *number = cause == NG_EDIT_UNDO ? history.done - 1 - i : history.done + i;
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
            const uint32_t *editors = ng_world_footprint(world, now.id)->editors;
            *editor = editors[editors[0] == player];
            return true;
        }
    }
    return false;
}

static void count_mentions(ng_world *world, const ng_undo_step *step, bool adds)
{
    for (size_t i = 0; i < step->count; i++) {
        const ng_id id = step->changes[i].after.id;
        const ng_footprint *known = ng_world_footprint(world, id);
        ng_footprint footprint = known != NULL ? *known : (ng_footprint){0};
        footprint.mentions = adds ? footprint.mentions + 1 : footprint.mentions - 1;
        ng_world_put_footprint(world, id, footprint);
    }
}

static void forget_step(ng_world *world, ng_player *player, uint32_t number)
{
    const ng_undo_step *step = ng_world_undo_step(world, player->number, number);
    if (step == NULL)
        return;
    count_mentions(world, step, false);
    player->history.changes -= (uint32_t)step->count;
    ng_world_put_undo_step(world, player->number, number, NULL);
}

void ng_history_record(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    ng_player author = *ng_world_player(world, player);
    ng_history *history = &author.history;
    while (history->end != history->done)
        forget_step(world, &author, --history->end);
    while (history->end - history->oldest >= NG_MAX_UNDO_STEPS ||
           history->changes + step->count > NG_MAX_UNDO_CHANGES)
        forget_step(world, &author, history->oldest++);
    ng_undo_step *copy = ng_undo_step_create(world, step->count);
    copy->count = step->count;
    memcpy(copy->changes, step->changes, step->count * sizeof(ng_change));
    count_mentions(world, copy, true);
    ng_world_put_undo_step(world, player, history->end, copy);
    history->done = ++history->end;
    history->changes += (uint32_t)step->count;
    ng_world_put_player(world, &author);
}

/// Its changes stay, so it is what stands in the way of the player's other steps on those props.
static void take_blame(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    for (size_t i = 0; i < step->count; i++) {
        const ng_id id = step->changes[i].after.id;
        const ng_footprint old = *ng_world_footprint(world, id);
        if (old.editors[0] == player)
            ng_world_put_footprint(world, id, (ng_footprint){old.mentions, {player, player}});
    }
}

void ng_history_pass(ng_world *world, uint32_t player, ng_edit_cause cause, bool skipped)
{
    uint32_t number = 0;
    const ng_undo_step *step = ng_history_next(world, player, cause, &number);
    if (step == NULL)
        return;
    ng_player author = *ng_world_player(world, player);
    author.history.done = number + (cause == NG_EDIT_REDO);
    if (skipped) {
        take_blame(world, player, step);
        forget_step(world, &author, number);
    }
    ng_world_put_player(world, &author);
}

void ng_history_sign(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    for (size_t i = 0; i < step->count; i++) {
        const ng_id id = step->changes[i].after.id;
        const ng_footprint *old = ng_world_footprint(world, id);
        if (old != NULL && old->editors[0] != player)
            ng_world_put_footprint(world, id, (ng_footprint){old->mentions, {player, old->editors[0]}});
    }
}

void ng_history_clear(ng_world *world, uint32_t player)
{
    ng_player author = *ng_world_player(world, player);
    while (author.history.oldest != author.history.end)
        forget_step(world, &author, author.history.oldest++);
    author.history.done = author.history.end;
    ng_world_put_player(world, &author);
}
