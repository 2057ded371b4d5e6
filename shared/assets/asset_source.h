// Where to get textures and models from, whether that is a host's files or what a guest has fetched.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/assets/form/asset_request.h"

typedef struct ng_asset_source {
    /// False, with the asset left empty, if there is none. Otherwise the caller frees it.
    bool (*load)(void *context, const ng_asset_name *name, ng_asset *asset);
    void *context;
} ng_asset_source;
