#include "server/saving.h"

#include "shared/os/clock.h"

#include <time.h>

ng_saving ng_saving_make(const ng_saving_desc *desc)
{
    return (ng_saving){.desc = *desc, .unsent = ng_batch_make()};
}

static void hand_over(ng_saving *saving)
{
    if (saving->desc.store == NULL || saving->unsent.revision == 0)
        return;
    saving->unsent.counters = saving->desc.roster->counters;
    saving->unsent.world_hash = saving->desc.world->hash;
    ng_store_submit(saving->desc.store, &saving->unsent);
}

/// NULL if nothing is being saved.
static ng_batch *revise(ng_saving *saving)
{
    if (saving->desc.store == NULL)
        return NULL;
    saving->unsent.revision = ++saving->revision;
    return &saving->unsent;
}

void ng_saving_note_edit(ng_saving *saving, const ng_step_result *result)
{
    ng_batch *batch = revise(saving);
    if (batch == NULL && (!saving->desc.logs_in_memory || result->player == 0))
        return;
    const int64_t now = time(NULL);
    bool continues = false;
    NG_EACH (const ng_change, change, result->changes) {
        if (ng_prop_equal(&change->before, &change->after))
            continue;
        const ng_edit edit = {now, result->player, *change, continues};
        continues = true;
        if (batch != NULL)
            ng_batch_add_edit(batch, &edit, &result->blobs);
        else
            ng_memory_file_log(&saving->memory, &edit, &result->blobs);
    }
}

void ng_saving_log_host_edit(ng_saving *saving, const ng_change *change, bool continues,
                             const ng_blobs *blobs)
{
    const ng_edit edit = {time(NULL), 0, *change, continues};
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        ng_batch_log_host_edit(batch, &edit, blobs);
    else
        ng_memory_file_log(&saving->memory, &edit, blobs);
}

void ng_saving_note_histories(ng_saving *saving, const ng_step_result *result)
{
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        ng_history_batch_add(&batch->histories, result, &batch->blobs);
}

void ng_saving_note_member(ng_saving *saving, const ng_member *member)
{
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        *(ng_member *)ng_table_put(&batch->members, member->number) = *member;
}

void ng_saving_note_bans(ng_saving *saving)
{
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        ng_batch_set_bans(batch, saving->desc.bans);
}

void ng_saving_note_safety(ng_saving *saving)
{
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        ng_batch_set_safety(batch, saving->desc.world, time(NULL));
    else
        ng_memory_file_set_safety(&saving->memory, saving->desc.world, time(NULL));
}

static void hand_over_whole_world(ng_saving *saving)
{
    ng_batch_add_whole_world(revise(saving), saving->desc.world, &saving->desc.roster->members,
                             saving->desc.bans);
    hand_over(saving);
}

void ng_saving_finish(ng_saving *saving)
{
    hand_over(saving);
    if (saving->desc.store != NULL && !ng_store_finish(saving->desc.store))
        hand_over_whole_world(saving);
    ng_batch_free(&saving->unsent);
    ng_memory_file_free(&saving->memory);
}

void ng_saving_update(ng_saving *saving)
{
    if (saving->desc.store == NULL)
        return;
    hand_over(saving);
    saving->progress = ng_store_progress(saving->desc.store);
    if (saving->progress.needs_world)
        hand_over_whole_world(saving);
    ng_batch_shrink(&saving->unsent);
}

ng_save_status ng_saving_status(const ng_saving *saving)
{
    const ng_save_progress *progress = &saving->progress;
    if (saving->desc.store == NULL || progress->trouble != NG_SAVE_OFF)
        return (ng_save_status){progress->trouble, progress->revision};
    return (ng_save_status){progress->revision == saving->revision ? NG_SAVE_DONE : NG_SAVE_UNDER_WAY,
                            progress->revision};
}

void ng_saving_start_job(ng_saving *saving, ng_job *job)
{
    ng_saving_update(saving);
    if (saving->desc.store != NULL)
        ng_store_start_job(saving->desc.store, job);
    else
        job->has_succeeded = job->run(job, &saving->memory.file);
}

bool ng_saving_has_done(const ng_saving *saving, const ng_job *job)
{
    return saving->desc.store == NULL || ng_store_has_done(saving->desc.store, job);
}

static bool write_to_memory(ng_saving *saving, ng_error *error)
{
    const ng_saving_desc *desc = &saving->desc;
    ng_batch batch = ng_batch_make();
    ng_batch_add_whole_world(&batch, desc->world, &desc->roster->members, desc->bans);
    batch.counters = desc->roster->counters;
    const bool is_written = ng_memory_file_write(&saving->memory, desc->world->level, &batch);
    ng_batch_free(&batch);
    return is_written || ng_fail(error, "%s", saving->memory.file.db.error.message);
}

bool ng_saving_run_job(ng_saving *saving, ng_job *job)
{
    if (saving->desc.store == NULL && !write_to_memory(saving, &job->error))
        return false;
    ng_saving_start_job(saving, job);
    while (!ng_saving_has_done(saving, job))
        ng_clock_sleep(NG_MILLISECOND);
    return job->has_succeeded;
}

bool ng_saving_check_no_reload(const ng_saving *saving, uint32_t reloads, ng_error *error)
{
    return saving->reloads == reloads ||
           ng_fail(error, "the map was reloaded at the same moment, so nothing was changed; try again");
}
