// Answers one client's requests for assets, in order, as fast as its bulk channel takes them.
#pragma once

#include "shared/assets/asset_worker.h"
#include "shared/net/channel/bulk_channel.h"

/// All zero is a new one.
typedef struct ng_asset_answers {
    const ng_encoded_asset *sending; // may be NULL
    size_t sent;                     // of its bytes
} ng_asset_answers;

/// With no `worker`, every asset is missing.
void ng_asset_answers_update(ng_asset_answers *answers, ng_asset_worker *worker, ng_bulk_channel *channel);
void ng_asset_answers_end(ng_asset_answers *answers, ng_asset_worker *worker);
