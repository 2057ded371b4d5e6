// Exports the editor's scene as a .glb. A guest first has to fetch the textures and models that it lacks.
#pragma once

#include "client/net/client.h"
#include "client/render/meshes/loaded_assets.h"
#include "shared/base/sentence.h"
#include "shared/export/export_file.h"

/// Asks for what the scene needs, and returns whether all has come that is going to.
bool ng_scene_export_prepare(const ng_client *client, ng_loaded_assets *assets);

/// Gets the assets from the fetcher, which may be NULL.
bool ng_scene_export_save(const ng_world *world, ng_export_target target, ng_asset_fetcher *fetcher,
                          ng_error *error);

/// For the menu. It takes a free name unless the target is a .glb that may be written. `*fresh_path` keeps
/// that name for the next time, and is the caller's to free. Returns what to tell the user.
ng_sentence ng_scene_export_run(const ng_world *world, ng_export_target target, ng_asset_fetcher *fetcher,
                                char **fresh_path);
