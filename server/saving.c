#include "server/saving.h"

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
    if (batch == NULL)
        return;
    const int64_t now = time(NULL);
    NG_EACH (const ng_change, change, result->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            ng_batch_add_edit(batch, &(ng_edit){now, result->player, *change}, &result->blobs);
}

void ng_saving_log_host_edit(ng_saving *saving, const ng_change *change, const ng_blobs *blobs)
{
    ng_batch *batch = revise(saving);
    if (batch != NULL)
        ng_batch_log_host_edit(batch, &(ng_edit){time(NULL), 0, *change}, blobs);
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
