// Gets the assets that a client wants, nearest first: from its cache if the server's hash is there, and
// otherwise over the bulk channel. An editor that hosts takes them straight from its own worker.
#pragma once

#include "shared/assets/asset_worker.h"
#include "shared/assets/form/asset.h"
#include "shared/net/channel/bulk_channel.h"

#define NG_MOST_WANTED_ASSETS 16384

typedef struct ng_asset_fetcher ng_asset_fetcher;

/// Counts from 1, in the order that they were first wanted. 0 is none.
typedef uint32_t ng_asset_number;

typedef struct ng_asset_fetcher_desc {
    ng_asset_worker *worker; // of the host; NULL for a guest
    bool uses_disk;
} ng_asset_fetcher_desc;

typedef struct ng_asset_progress {
    size_t wanted, arrived, missing;
    uint64_t downloaded_bytes;
} ng_asset_progress;

/// It serves one session: make another after a rejoin.
ng_asset_fetcher *ng_asset_fetcher_create(const ng_asset_fetcher_desc *desc);
void ng_asset_fetcher_destroy(ng_asset_fetcher *fetcher);

/// The same name always gets the same number; 0 past the limit.
ng_asset_number ng_asset_fetcher_want(ng_asset_fetcher *fetcher, const ng_asset_name *name);

/// After a reload, when the host may have others. One that has been taken arrives again only if it differs.
void ng_asset_fetcher_ask_again(ng_asset_fetcher *fetcher);

/// The nearest of what is given between two updates counts, from the second of them on.
void ng_asset_fetcher_note_distance(ng_asset_fetcher *fetcher, ng_asset_number number, double distance);

/// Reads the answers that have come, and asks for more. `channel` may be NULL while the session has none.
void ng_asset_fetcher_update(ng_asset_fetcher *fetcher, ng_bulk_channel *channel, ng_time now);

/// Decodes one that has arrived, for the caller to free. 0 if there is none.
ng_asset_number ng_asset_fetcher_take(ng_asset_fetcher *fetcher, ng_asset *asset);

/// Decodes one once more, for the caller to free. A host waits for its worker. A guest has only what it has
/// fetched, and its cache has kept.
bool ng_asset_fetcher_load(const ng_asset_fetcher *fetcher, const ng_asset_name *name, ng_asset *asset);

ng_asset_progress ng_asset_fetcher_progress(const ng_asset_fetcher *fetcher);

/// NULL unless the host lacks it, or sent something else than an asset.
const ng_asset_name *ng_asset_fetcher_missing(const ng_asset_fetcher *fetcher, ng_asset_number number);

static inline bool ng_asset_progress_is_done(ng_asset_progress progress)
{
    return progress.arrived + progress.missing == progress.wanted;
}
