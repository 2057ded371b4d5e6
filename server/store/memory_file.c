#include "server/store/memory_file.h"

#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/world_rows.h"

void ng_memory_file_free(ng_memory_file *memory)
{
    ng_database_close(&memory->file.db);
    free(memory->edits.items);
    ng_blobs_free(&memory->blobs);
}

static void drop_oldest(ng_memory_file *memory, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ng_blobs_release(&memory->blobs, memory->edits.items[i].change.before.data);
        ng_blobs_release(&memory->blobs, memory->edits.items[i].change.after.data);
    }
    NG_DROP_FRONT(memory->edits, count);
}

void ng_memory_file_log(ng_memory_file *memory, const ng_edit *edit, const ng_blobs *blobs)
{
    if (memory->edits.count == NG_MOST_EDITS_IN_MEMORY)
        drop_oldest(memory, NG_MOST_EDITS_IN_MEMORY / 2);
    if (!ng_blobs_copy(&memory->blobs, blobs, edit->change.before.data))
        return;
    if (ng_blobs_copy(&memory->blobs, blobs, edit->change.after.data))
        NG_PUSH(memory->edits, *edit);
    else
        ng_blobs_release(&memory->blobs, edit->change.before.data);
}

static bool open_database(ng_memory_file *memory, const ng_level *level)
{
    ng_database *db = &memory->file.db;
    ng_database_close(db);
    if (ng_database_open(db, NULL, "the unsaved world") && ng_world_rows_create(db, level, &(ng_contents){0}))
        memory->file.level = (ng_level *)level;
    return ng_memory_file_is_open(memory);
}

bool ng_memory_file_write(ng_memory_file *memory, const ng_level *level, ng_batch *batch)
{
    ng_database *db = &memory->file.db;
    if (!ng_memory_file_is_open(memory) && !open_database(memory, level))
        return false;
    NG_EACH (const ng_edit, edit, memory->edits)
        ng_batch_log_host_edit(batch, edit, &memory->blobs);
    drop_oldest(memory, memory->edits.count);
    const ng_prop_rows rows = {db, level, &batch->blobs};
    ng_world_rows_begin(db);
    ng_prop_rows_replace(rows, NG_LIVE_PROPS, &(ng_prop_list){0});
    ng_history_rows_replace(rows, &(ng_saved_histories){0});
    ng_world_rows_write_batch(db, level, batch);
    return ng_world_rows_end(db);
}

void ng_memory_file_set_safety(ng_memory_file *memory, const ng_world *world, int64_t time)
{
    if (!ng_memory_file_is_open(memory))
        return;
    ng_database *db = &memory->file.db;
    ng_batch batch = ng_batch_make();
    ng_batch_set_safety(&batch, world, time);
    ng_world_rows_begin(db);
    ng_checkpoints_make_safety((ng_prop_rows){db, world->level, &batch.blobs}, &batch.safety, time);
    ng_world_rows_end(db);
    ng_batch_free(&batch);
}
