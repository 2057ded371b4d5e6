#include "shared/sim/edit/step_result.h"

#include "shared/sim/edit/step.h"

static int compare_touches(const void *a, const void *b)
{
    const int by_id = ng_id_compare(a, b);
    return by_id != 0 ? by_id : (((const ng_touch *)a)->order > ((const ng_touch *)b)->order ? 1 : -1);
}

/// A step may write a prop several times; the journal's first entry has what it was.
static void list_changes(const ng_world *world, ng_step_result *result)
{
    result->touches.count = 0;
    NG_EACH (const ng_journal_entry, entry, world->journal) {
        const ng_prop none = ng_level_original_or_none(world->level, ng_id_from_key(entry->key));
        if (entry->type == NG_ENTITY_PROP)
            NG_PUSH(result->touches, (ng_touch){entry->existed ? entry->prop : none, result->touches.count});
    }
    NG_SORT(result->touches, compare_touches);
    NG_EACH (const ng_touch, next, result->touches) {
        const ng_change change = {next->before, ng_world_prop_or_none(world, next->before.id)};
        const bool is_first =
            next == result->touches.items || !ng_id_equal(next[-1].before.id, next->before.id);
        if (is_first &&
            (!ng_prop_equal(&change.before, &change.after) || change.before.holder != change.after.holder))
            NG_PUSH(result->changes, change);
        if (is_first && change.before.data != change.after.data) // the journal may have its last reference
            ng_blobs_copy(&result->blobs, &world->blobs, change.before.data);
    }
}

static void list_history_touches(const ng_world *world, ng_step_result *result)
{
    result->history_touches.count = 0;
    NG_EACH (const ng_journal_entry, entry, world->journal)
        if (entry->type == NG_ENTITY_HISTORY || entry->type == NG_ENTITY_UNDO_STEP ||
            entry->type == NG_ENTITY_LAST_EDITORS)
            NG_PUSH(result->history_touches, (ng_history_touch){entry->type, entry->existed, entry->key});
}

void ng_step_with_result(ng_world *world, uint32_t player, const ng_command *command, ng_step_result *result)
{
    ng_events_clear(&result->events);
    result->changes.count = 0;
    if (result->blobs.size > 0)
        ng_blobs_free(&result->blobs);
    result->blobs.outer = &world->blobs;
    result->world = world;
    result->player = player;
    result->command = command;
    world->recording = true;
    (result->leaves_ghost ? ng_step_but_ghost : ng_step)(world, player, command, &result->events);
    list_changes(world, result);
    list_history_touches(world, result);
    ng_world_forget(world, ng_world_mark(world));
    world->recording = false;
}

void ng_step_result_free(ng_step_result *result)
{
    ng_events_free(&result->events);
    ng_blobs_free(&result->blobs);
    ng_free(result->changes.items);
    ng_free(result->history_touches.items);
    ng_free(result->touches.items);
}
