#include "server/assets/asset_answers.h"

#define MOST_ANSWERS_IN_UPDATE 64

void ng_asset_answers_end(ng_asset_answers *answers, ng_asset_worker *worker)
{
    if (answers->sending != NULL)
        ng_asset_worker_give_back(worker, answers->sending);
    *answers = (ng_asset_answers){0};
}

/// False if there is no whole request, or its asset has not been read yet. Since only the first is asked for,
/// clients take turns with the worker.
static bool start_answer(ng_asset_answers *answers, ng_asset_worker *worker, ng_bulk_channel *channel)
{
    ng_asset_request request;
    const size_t size = ng_asset_request_read(ng_bulk_channel_unread(channel), &request);
    const ng_encoded_asset *asset =
        size > 0 && worker != NULL ? ng_asset_worker_get(worker, &request.name) : NULL;
    if (size == 0 || (worker != NULL && asset == NULL))
        return false;
    ng_reliable_consume(&channel->receiver, size);
    ng_asset_head_write(asset != NULL ? asset->head : (ng_asset_head){0}, &channel->outgoing);
    answers->sending = asset;
    if (!request.wants_bytes || asset == NULL || asset->head.size == 0)
        ng_asset_answers_end(answers, worker);
    return true;
}

static void go_on_sending(ng_asset_answers *answers, ng_asset_worker *worker, ng_bulk_channel *channel)
{
    const ng_bytes *bytes = &answers->sending->bytes;
    const size_t left = bytes->count - answers->sent;
    const size_t size = left < ng_bulk_channel_room(channel) ? left : ng_bulk_channel_room(channel);
    ng_bytes_append(&channel->outgoing, bytes->items + answers->sent, size);
    answers->sent += size;
    if (size == left)
        ng_asset_answers_end(answers, worker);
}

void ng_asset_answers_update(ng_asset_answers *answers, ng_asset_worker *worker, ng_bulk_channel *channel)
{
    for (int i = 0; i < MOST_ANSWERS_IN_UPDATE && ng_bulk_channel_room(channel) > 0; i++) {
        if (answers->sending != NULL)
            go_on_sending(answers, worker, channel);
        else if (!start_answer(answers, worker, channel))
            return;
    }
}
