// A host's assets, by name. Only one thread may use a finder at a time.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/assets/form/asset_request.h"
#include "shared/map/load.h"

typedef struct ng_asset_finder ng_asset_finder;

/// It keeps no pointer to the first two. `warnings` gets one for each file that cannot be used, now or as it
/// is loaded, and must outlive the finder.
ng_asset_finder *ng_asset_finder_create(const ng_level *level, const ng_level_files *files,
                                        ng_warnings *warnings);
void ng_asset_finder_destroy(ng_asset_finder *finder);

/// Whether there is a file for a texture or a model, which may yet be damaged.
bool ng_asset_finder_has(ng_asset_finder *finder, const ng_asset_name *name);

/// False, with the asset empty, if it is missing or damaged.
bool ng_asset_finder_load(ng_asset_finder *finder, const ng_asset_name *name, ng_asset *asset);
