// Reads, decodes and encodes a host's assets on a thread of its own, and keeps the latest. Any thread may ask
// it.
#pragma once

#include "shared/assets/form/asset_request.h"
#include "shared/map/load.h"

typedef struct ng_asset_worker ng_asset_worker;

typedef struct ng_encoded_asset {
    ng_asset_head head; // all zero if there is no such asset
    ng_bytes bytes;
} ng_encoded_asset;

/// The level must outlive it. `files.log`, which may be NULL, is told once of what the map lacks, and of each
/// damaged file. NULL on failure.
ng_asset_worker *ng_asset_worker_start(const ng_level *level, const ng_level_files *files, ng_error *error);

/// Lets go of the last level, and reads each asset anew when it is next asked for. It waits as the next does.
void ng_asset_worker_change_level(ng_asset_worker *worker, const ng_level *level,
                                  const ng_level_files *files);

/// Waits for the asset that is being read. `worker` may be NULL.
void ng_asset_worker_stop(ng_asset_worker *worker);

/// Never waits. NULL until the asset has been read, so ask again. Give the result back when it has been used.
const ng_encoded_asset *ng_asset_worker_get(ng_asset_worker *worker, const ng_asset_name *name);
void ng_asset_worker_give_back(ng_asset_worker *worker, const ng_encoded_asset *asset);
