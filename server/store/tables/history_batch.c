#include "server/store/tables/history_batch.h"

#include <string.h>

/// Unused changes are dropped once there are this many, and more than there are used ones.
#define LEAST_COMPACTED 4096

ng_history_batch ng_history_batch_make(size_t room)
{
    ng_history_batch batch = {NG_TABLE_OF(ng_step_numbers), NG_TABLE_OF(ng_pending_step),
                              .footprints = NG_TABLE_OF(ng_pending_footprint)};
    ng_table_reserve(&batch.numbers, room);
    ng_table_reserve(&batch.steps, room);
    ng_table_reserve(&batch.footprints, room);
    NG_RESERVE(batch.changes, room);
    return batch;
}

void ng_history_batch_free(ng_history_batch *batch)
{
    ng_table_free(&batch->numbers);
    ng_table_free(&batch->steps);
    ng_table_free(&batch->footprints);
    free(batch->changes.items);
}

void ng_history_batch_clear(ng_history_batch *batch)
{
    ng_table_clear(&batch->numbers);
    ng_table_clear(&batch->steps);
    ng_table_clear(&batch->footprints);
    batch->changes.count = batch->unused_changes = 0;
}

bool ng_history_batch_has_grown(const ng_history_batch *batch, size_t room)
{
    return batch->numbers.capacity > room || batch->steps.capacity > room ||
           batch->footprints.capacity > room || batch->changes.capacity > room;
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

/// Here and below, `existed` counts only the first time that the batch hears of the key.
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

static void put_footprint(ng_history_batch *batch, uint64_t key, bool existed, ng_footprint footprint)
{
    const ng_pending_footprint *earlier = ng_table_find(&batch->footprints, key);
    const ng_pending_footprint pending = {earlier != NULL ? earlier->is_stored : existed, footprint};
    if (pending.is_stored || footprint.mentions > 0)
        *(ng_pending_footprint *)ng_table_put(&batch->footprints, key) = pending;
    else
        ng_table_remove(&batch->footprints, key);
}

void ng_history_batch_add(ng_history_batch *batch, const ng_trace *trace)
{
    const ng_world *world = trace->world;
    NG_EACH (const ng_history_touch, touch, trace->history_touches) {
        const uint64_t key = touch->key;
        if (touch->type == NG_ENTITY_HISTORY) {
            *(ng_step_numbers *)ng_table_put(&batch->numbers, key) =
                ng_world_history(world, (uint32_t)key).steps;
        } else if (touch->type == NG_ENTITY_UNDO_STEP) {
            const ng_undo_step *step = ng_world_undo_step(world, ng_step_key_player(key), (uint32_t)key);
            put_step(batch, key, touch->existed, step != NULL ? step->changes : NULL,
                     step != NULL ? step->count : 0);
        } else {
            const ng_footprint *footprint = ng_world_footprint(world, ng_id_from_key(key));
            put_footprint(batch, key, touch->existed, footprint != NULL ? *footprint : (ng_footprint){0});
        }
    }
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
    for (size_t i = 0; i < later->footprints.count; i++) {
        const ng_pending_footprint *pending = ng_table_at(&later->footprints, i);
        put_footprint(batch, later->footprints.keys[i], pending->is_stored, pending->footprint);
    }
}
