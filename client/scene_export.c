#include "client/scene_export.h"

#include "shared/export/glb_file.h"
#include "shared/export/glb_scene.h"

static bool ask_for(void *assets, const ng_asset_name *name, ng_asset *asset)
{
    (void)asset;
    ng_loaded_assets_want(assets, name);
    return false;
}

static bool has_all(const ng_loaded_assets *assets)
{
    return ng_asset_progress_is_done(ng_asset_fetcher_progress(assets->fetcher));
}

bool ng_scene_export_prepare(const ng_client *client, ng_loaded_assets *assets)
{
    if (ng_client_state_of(client) != NG_CLIENT_PLAYING || ng_client_is_paused(client))
        return true;
    if (!has_all(assets))
        return false;
    const ng_glb unused = ng_glb_of_world(ng_client_scene(client)->world, (ng_asset_source){ask_for, assets});
    json_decref(unused.json);
    free(unused.binary.items);
    return has_all(assets);
}

static bool load(void *fetcher, const ng_asset_name *name, ng_asset *asset)
{
    return fetcher != NULL && ng_asset_fetcher_load(fetcher, name, asset);
}

bool ng_scene_export_save(const ng_world *world, ng_export_target target, ng_asset_fetcher *fetcher,
                          ng_error *error)
{
    target.assets = (ng_asset_source){load, fetcher};
    return ng_export_save(world, target, error);
}

ng_sentence ng_scene_export_run(const ng_world *world, ng_export_target target, ng_asset_fetcher *fetcher,
                                char **fresh_path)
{
    ng_error refusal = {""};
    if (*fresh_path != NULL)
        target = (ng_export_target){*fresh_path, target.source, .files = target.files};
    if (!ng_is_glb_path(target.path) || !ng_export_may_save(world, target, &refusal)) {
        free(*fresh_path);
        target.path = *fresh_path = ng_export_fresh_glb_path(world->level, target.source);
    }
    size_t missing = 0;
    target.missing_assets = &missing;
    ng_error error;
    ng_buffer text = {0};
    if (ng_scene_export_save(world, target, fetcher, &error))
        ng_buffer_print(&text, "Exported the scene as %s%s%s", target.path,
                        refusal.message[0] != '\0' ? ", because " : "", refusal.message);
    else
        ng_buffer_print(&text, "Not exported: %s", error.message);
    if (missing > 0)
        ng_buffer_print(&text, ". It lacks %zu of its textures and models", missing);
    ng_sentence message;
    ng_text_printable(ng_buffer_text(&text), message.text, sizeof(message.text));
    free(text.items);
    return message;
}
