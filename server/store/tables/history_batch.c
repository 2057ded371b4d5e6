#include "server/store/tables/history_batch.h"

#include <string.h>

/// Unused changes are dropped once there are this many, and more than there are used ones.
#define LEAST_COMPACTED 4096

ng_history_batch ng_history_batch_make(size_t room)
{
    ng_history_batch batch = {NG_TABLE_OF(ng_step_numbers), NG_TABLE_OF(ng_pending_step),
                              .last_editors_by_id = NG_TABLE_OF(ng_pending_last_editors)};
    ng_table_reserve(&batch.numbers, room);
    ng_table_reserve(&batch.steps, room);
    ng_table_reserve(&batch.last_editors_by_id, room);
    NG_RESERVE(batch.changes, room);
    return batch;
}

void ng_history_batch_free(ng_history_batch *batch)
{
    ng_table_free(&batch->numbers);
    ng_table_free(&batch->steps);
    ng_table_free(&batch->last_editors_by_id);
    free(batch->changes.items);
}

void ng_history_batch_clear(ng_history_batch *batch)
{
    ng_table_clear(&batch->numbers);
    ng_table_clear(&batch->steps);
    ng_table_clear(&batch->last_editors_by_id);
    batch->changes.count = batch->unused_changes = 0;
}

bool ng_history_batch_has_grown(const ng_history_batch *batch, size_t room)
{
    return batch->numbers.capacity > room || batch->steps.capacity > room ||
           batch->last_editors_by_id.capacity > room || batch->changes.capacity > room;
}

static void compact_if_due(ng_history_batch *batch)
{
    if (batch->unused_changes < LEAST_COMPACTED || 2 * batch->unused_changes <= batch->changes.count)
        return;
    ng_change *used = ng_alloc(batch->changes.capacity, sizeof(*used));
    size_t count = 0;
    for (size_t i = 0; i < batch->steps.count; i++) {
        ng_pending_step *step = ng_table_at(&batch->steps, i);
        memcpy(used + count, batch->changes.items + step->first, step->count * sizeof(*used));
        step->first = count;
        count += step->count;
    }
    free(batch->changes.items);
    batch->changes.items = used;
    batch->changes.count = count;
    batch->unused_changes = 0;
}

/// Here and below, `existed` counts only the first time that the batch gets the key.
static void put_step(ng_history_batch *batch, uint64_t key, bool existed, const ng_change *changes,
                     size_t count)
{
    const ng_pending_step *earlier = ng_table_find(&batch->steps, key);
    const ng_pending_step step = {earlier != NULL ? earlier->is_stored : existed, batch->changes.count,
                                  count};
    batch->unused_changes += earlier != NULL ? earlier->count : 0;
    for (size_t i = 0; i < count; i++)
        NG_PUSH(batch->changes, changes[i]);
    if (step.is_stored || count > 0)
        *(ng_pending_step *)ng_table_put(&batch->steps, key) = step;
    else
        ng_table_remove(&batch->steps, key);
    compact_if_due(batch);
}

static void put_last_editors(ng_history_batch *batch, uint64_t key, bool existed,
                             ng_last_editors last_editors)
{
    const ng_pending_last_editors *earlier = ng_table_find(&batch->last_editors_by_id, key);
    const ng_pending_last_editors pending = {earlier != NULL ? earlier->is_stored : existed, last_editors};
    if (pending.is_stored || last_editors.mentions > 0)
        *(ng_pending_last_editors *)ng_table_put(&batch->last_editors_by_id, key) = pending;
    else
        ng_table_remove(&batch->last_editors_by_id, key);
}

static void add_touch(ng_history_batch *batch, const ng_world *world, ng_history_touch touch, ng_blobs *blobs)
{
    const uint64_t key = touch.key;
    if (touch.type == NG_ENTITY_HISTORY) {
        *(ng_step_numbers *)ng_table_put(&batch->numbers, key) = ng_world_history(world, (uint32_t)key).steps;
    } else if (touch.type == NG_ENTITY_UNDO_STEP) {
        const ng_undo_step *step = ng_world_undo_step(world, ng_step_key_player(key), (uint32_t)key);
        put_step(batch, key, touch.existed, step != NULL ? step->changes : NULL,
                 step != NULL ? step->count : 0);
        for (size_t i = 0; step != NULL && i < step->count; i++)
            ng_blobs_keep_change(blobs, &world->blobs, &step->changes[i]);
    } else {
        const ng_last_editors *last_editors = ng_world_last_editors(world, ng_id_from_key(key));
        put_last_editors(batch, key, touch.existed,
                         last_editors != NULL ? *last_editors : (ng_last_editors){0});
        if (last_editors != NULL)
            ng_blobs_keep(blobs, &world->blobs, last_editors->part_editors);
    }
}

void ng_history_batch_add(ng_history_batch *batch, const ng_step_result *result, ng_blobs *blobs)
{
    NG_EACH (const ng_history_touch, touch, result->history_touches)
        add_touch(batch, result->world, *touch, blobs);
}

static void add_table(ng_history_batch *batch, const ng_world *world, ng_entity_type type,
                      const ng_table *table, ng_blobs *blobs)
{
    for (size_t i = 0; i < table->count; i++)
        add_touch(batch, world, (ng_history_touch){type, true, table->keys[i]}, blobs);
}

void ng_history_batch_add_all(ng_history_batch *batch, const ng_world *world, ng_blobs *blobs)
{
    add_table(batch, world, NG_ENTITY_HISTORY, &world->histories, blobs);
    add_table(batch, world, NG_ENTITY_UNDO_STEP, &world->undo_steps, blobs);
    add_table(batch, world, NG_ENTITY_LAST_EDITORS, &world->last_editors_by_id, blobs);
}

void ng_history_batch_merge(ng_history_batch *batch, const ng_history_batch *later)
{
    for (size_t i = 0; i < later->numbers.count; i++)
        *(ng_step_numbers *)ng_table_put(&batch->numbers, later->numbers.keys[i]) =
            *(const ng_step_numbers *)ng_table_at(&later->numbers, i);
    for (size_t i = 0; i < later->steps.count; i++) {
        const ng_pending_step *step = ng_table_at(&later->steps, i);
        put_step(batch, later->steps.keys[i], step->is_stored, later->changes.items + step->first,
                 step->count);
    }
    for (size_t i = 0; i < later->last_editors_by_id.count; i++) {
        const ng_pending_last_editors *pending = ng_table_at(&later->last_editors_by_id, i);
        put_last_editors(batch, later->last_editors_by_id.keys[i], pending->is_stored, pending->last_editors);
    }
}

void ng_history_batch_keep_blobs(const ng_history_batch *batch, ng_blobs *blobs, const ng_blobs *from)
{
    NG_EACH (const ng_change, change, batch->changes)
        ng_blobs_keep_change(blobs, from, change);
    for (size_t i = 0; i < batch->last_editors_by_id.count; i++) {
        const ng_pending_last_editors *pending = ng_table_at(&batch->last_editors_by_id, i);
        ng_blobs_keep(blobs, from, pending->last_editors.part_editors);
    }
}
