#include "server/store/tables/batch.h"

/// Enough for what a busy server changes between two commits. An empty batch has exactly this much room, so
/// memory at rest does not depend on how slow the disk once was.
#define RESTING_CAPACITY 256

/// A batch that waits drops its unused blobs whenever they have doubled, and grown by this many bytes.
#define LEAST_BLOB_GROWTH ((size_t)1 << 20)

ng_batch ng_batch_make(void)
{
    ng_batch batch = {.props = NG_TABLE_OF(ng_change),
                      .dropped_edits = NG_TABLE_OF(int64_t),
                      .histories = ng_history_batch_make(RESTING_CAPACITY),
                      .members = NG_TABLE_OF(ng_member)};
    ng_table_reserve(&batch.props, RESTING_CAPACITY);
    ng_table_reserve(&batch.members, RESTING_CAPACITY);
    NG_RESERVE(batch.edits, RESTING_CAPACITY);
    return batch;
}

void ng_batch_free(ng_batch *batch)
{
    ng_table_free(&batch->props);
    ng_table_free(&batch->members);
    ng_table_free(&batch->dropped_edits);
    ng_history_batch_free(&batch->histories);
    free(batch->edits.items);
    free(batch->bans.items);
    free(batch->safety.items);
    ng_blobs_free(&batch->blobs);
}

void ng_batch_shrink(ng_batch *batch)
{
    if (batch->revision != 0 ||
        (batch->props.capacity <= RESTING_CAPACITY && batch->edits.capacity <= RESTING_CAPACITY &&
         batch->members.capacity <= RESTING_CAPACITY &&
         !ng_history_batch_has_grown(&batch->histories, RESTING_CAPACITY)))
        return;
    ng_batch_free(batch);
    *batch = ng_batch_make();
}

/// Takes the props.
static void replace_safety(ng_batch *batch, ng_prop_list *props, int64_t time)
{
    free(batch->safety.items);
    batch->safety = *props;
    batch->safety_time = time;
    *props = (ng_prop_list){0};
}

void ng_batch_clear(ng_batch *batch)
{
    ng_table_clear(&batch->props);
    ng_table_clear(&batch->members);
    ng_table_clear(&batch->dropped_edits);
    ng_history_batch_clear(&batch->histories);
    batch->revision = batch->edits.count = 0;
    batch->has_bans = batch->has_whole_world = false;
    replace_safety(batch, &(ng_prop_list){0}, 0);
    ng_blobs_free(&batch->blobs);
    batch->used_blob_bytes = 0;
}

static void add_change(ng_batch *batch, const ng_change *change)
{
    const uint64_t key = ng_id_key(change->after.id);
    const ng_change *earlier = ng_table_find(&batch->props, key);
    const ng_change whole = {earlier != NULL ? earlier->before : change->before, change->after};
    if (whole.before.kind == NG_NO_KIND && whole.after.kind == NG_NO_KIND)
        ng_table_remove(&batch->props, key);
    else
        *(ng_change *)ng_table_put(&batch->props, key) = whole;
}

static void note_dropped_edit(ng_batch *batch, uint32_t player, int64_t time)
{
    int64_t *latest = ng_table_put(&batch->dropped_edits, player);
    *latest = time > *latest ? time : *latest;
}

static void drop_oldest_edits(ng_batch *batch, size_t count)
{
    for (const ng_edit *edit = batch->edits.items; edit < batch->edits.items + count; edit++)
        if (edit->player != 0) // the host's are never reverted
            note_dropped_edit(batch, edit->player, edit->time);
    NG_DROP_FRONT(batch->edits, count);
}

static void log_edit(ng_batch *batch, const ng_edit *edit)
{
    if (batch->edits.count == NG_MOST_LOGGED_EDITS + NG_MOST_LOGGED_EDITS / 4)
        drop_oldest_edits(batch, NG_MOST_LOGGED_EDITS / 4);
    NG_PUSH(batch->edits, *edit);
}

void ng_batch_add_edit(ng_batch *batch, const ng_edit *edit, const ng_blobs *blobs)
{
    ng_blobs_keep_change(&batch->blobs, blobs, &edit->change);
    add_change(batch, &edit->change);
    if (edit->player != 0)
        log_edit(batch, edit);
}

void ng_batch_log_host_edit(ng_batch *batch, const ng_edit *edit, const ng_blobs *blobs)
{
    ng_blobs_keep_change(&batch->blobs, blobs, &edit->change);
    log_edit(batch, edit);
}

void ng_batch_set_bans(ng_batch *batch, const ng_bans *bans)
{
    batch->has_bans = true;
    ng_bans_copy(&batch->bans, bans);
}

static void add_members(ng_batch *batch, const ng_table *members)
{
    for (size_t i = 0; i < members->count; i++)
        *(ng_member *)ng_table_put(&batch->members, members->keys[i]) = *(ng_member *)ng_table_at(members, i);
}

void ng_batch_add_whole_world(ng_batch *batch, const ng_world *world, const ng_table *members,
                              const ng_bans *bans)
{
    batch->has_whole_world = true;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        add_change(batch, &(ng_change){*prop, *prop});
        ng_blobs_keep_prop(&batch->blobs, &world->blobs, prop);
    }
    ng_history_batch_add_all(&batch->histories, world, &batch->blobs);
    add_members(batch, members);
    ng_batch_set_bans(batch, bans);
}

void ng_batch_set_safety(ng_batch *batch, const ng_world *world, int64_t time)
{
    ng_prop_list props = {0};
    NG_RESERVE(props, world->props.count);
    for (size_t i = 0; i < world->props.count; i++) {
        NG_PUSH(props, *ng_world_prop_at(world, i));
        ng_blobs_keep_prop(&batch->blobs, &world->blobs, &props.items[i]);
    }
    replace_safety(batch, &props, time);
}

static void drop_unused_blobs_if_due(ng_batch *batch)
{
    if (batch->blobs.size < 2 * batch->used_blob_bytes + LEAST_BLOB_GROWTH)
        return;
    if (batch->blobs.size > 2 * NG_MOST_BLOB_BYTES) // more than the world and the safety checkpoint can have
        drop_oldest_edits(batch, batch->edits.count / 4 * 3);
    ng_blobs used = {0};
    for (size_t i = 0; i < batch->props.count; i++)
        ng_blobs_keep_prop(&used, &batch->blobs, &((const ng_change *)ng_table_at(&batch->props, i))->after);
    NG_EACH (const ng_edit, edit, batch->edits)
        ng_blobs_keep_change(&used, &batch->blobs, &edit->change);
    NG_EACH (const ng_prop, prop, batch->safety)
        ng_blobs_keep_prop(&used, &batch->blobs, prop);
    ng_history_batch_keep_blobs(&batch->histories, &used, &batch->blobs);
    ng_blobs_free(&batch->blobs);
    batch->blobs = used;
    batch->used_blob_bytes = used.size;
}

void ng_batch_merge(ng_batch *batch, ng_batch *later)
{
    if (later->revision == 0)
        return;
    if (batch->revision == 0) {
        const ng_batch empty = *batch;
        *batch = *later;
        *later = empty;
        return;
    }
    for (size_t i = 0; i < later->props.count; i++)
        add_change(batch, ng_table_at(&later->props, i));
    NG_EACH (const ng_edit, edit, later->edits)
        log_edit(batch, edit);
    for (size_t i = 0; i < later->dropped_edits.count; i++)
        note_dropped_edit(batch, (uint32_t)later->dropped_edits.keys[i],
                          *(const int64_t *)ng_table_at(&later->dropped_edits, i));
    ng_history_batch_merge(&batch->histories, &later->histories);
    add_members(batch, &later->members);
    if (later->has_bans)
        ng_batch_set_bans(batch, &later->bans);
    if (later->safety_time != 0)
        replace_safety(batch, &later->safety, later->safety_time);
    for (size_t i = 0; i < later->blobs.records.count; i++)
        ng_blobs_keep(&batch->blobs, &later->blobs, later->blobs.records.keys[i]);
    drop_unused_blobs_if_due(batch);
    batch->counters = later->counters;
    batch->world_hash = later->world_hash;
    batch->has_whole_world = batch->has_whole_world || later->has_whole_world;
    batch->revision = later->revision;
    ng_batch_clear(later);
}
