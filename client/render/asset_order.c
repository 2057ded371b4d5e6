#include "client/render/asset_order.h"

/// Is added to the distance of what is out of sight.
#define UNSEEN 1e6

static void note_mesh(const ng_world_renderer *renderer, ng_mesh mesh, double distance)
{
    ng_mesh_note_distance(&renderer->meshes.textures, mesh, renderer->assets.fetcher, distance);
}

static double distance_of(const ng_world_renderer *renderer, ng_bounds bounds, ng_dvec eye)
{
    return ng_bounds_distances(bounds, eye).enter +
           (ng_occlusion_shows(&renderer->culling.occlusion, bounds) ? 0 : UNSEEN);
}

static void note_prop(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop)
{
    const ng_level_meshes *meshes = &renderer->meshes;
    const double distance = distance_of(renderer, ng_prop_bounds(renderer->level, prop), frame->camera.eye);
    ng_asset_fetcher_note_distance(renderer->assets.fetcher,
                                   ng_prop_models_choose(&renderer->models, frame->world, prop).asset,
                                   distance);
    for (size_t i = meshes->first_pieces.items[prop->kind]; i < meshes->first_pieces.items[prop->kind + 1];
         i++)
        note_mesh(renderer, meshes->pieces.items[i].mesh, distance);
}

void ng_order_assets(ng_world_renderer *renderer, const ng_frame *frame)
{
    const ng_level *level = renderer->level;
    const ng_level_meshes *meshes = &renderer->meshes;
    const ng_dvec eye = frame->camera.eye;
    for (size_t i = 0; i < level->brushes.count; i++)
        note_mesh(renderer, meshes->brushes.items[i],
                  distance_of(renderer, level->brushes.items[i].hull->bounds, eye));
    for (size_t i = 0; i < level->clips.count; i++)
        note_mesh(renderer, meshes->skies.items[i],
                  distance_of(renderer, level->clips.items[i].hull->bounds, eye));
    NG_EACH (const ng_prop *const, prop, renderer->culling.brush_entities)
        note_mesh(renderer, meshes->shapes.items[(*prop)->entity - 1].illusions,
                  distance_of(renderer, ng_prop_bounds(level, *prop), eye));
    for (size_t i = 0; i < frame->world->props.count; i++)
        if (!ng_prop_is_of_brushes(ng_world_prop_at(frame->world, i)))
            note_prop(renderer, frame, ng_world_prop_at(frame->world, i));
}
