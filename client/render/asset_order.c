#include "client/render/asset_order.h"

/// Is added to the distance of what is out of sight.
#define UNSEEN 1e6

typedef struct ordering {
    const ng_level_meshes *meshes;
    ng_prop_models *models;
    const ng_occlusion *occlusion;
    const ng_world *world;
} ordering;

static double distance_of(const ordering *o, ng_bounds bounds)
{
    return ng_bounds_distances(bounds, o->occlusion->eye).enter +
           (ng_occlusion_shows(o->occlusion, bounds) ? 0 : UNSEEN);
}

static void note_mesh(const ordering *o, ng_mesh mesh, ng_bounds bounds)
{
    if (mesh.run_count > 0)
        ng_mesh_note_distance(&o->meshes->textures, mesh, o->models->assets->fetcher, distance_of(o, bounds));
}

static void note_prop(const ordering *o, const ng_prop *prop)
{
    const ng_bounds bounds = ng_prop_bounds(o->world->level, &o->world->blobs, prop);
    const ng_asset_number model = ng_prop_models_choose(o->models, o->world, prop).asset;
    const size_t *first = &o->meshes->first_pieces.items[prop->kind];
    if (model != 0)
        ng_asset_fetcher_note_distance(o->models->assets->fetcher, model, distance_of(o, bounds));
    for (size_t i = first[0]; i < first[1] && model == 0; i++)
        note_mesh(o, o->meshes->pieces.items[i].mesh, bounds);
}

static void note_map(const ordering *o)
{
    const ng_level *level = o->world->level;
    for (uint32_t number = 1; number <= o->meshes->solids.count; number++) {
        const ng_brush_shape shape = {.hulls = ng_level_solid(level, number)->hulls};
        note_mesh(o, o->meshes->solids.items[number - 1].mesh, ng_brush_shape_bounds(level, &shape));
    }
    for (size_t i = 0; i < o->meshes->edited.meshes.count; i++) {
        const ng_edited_mesh *edited = ng_table_at(&o->meshes->edited.meshes, i);
        note_mesh(o, edited->made.mesh, edited->bounds);
    }
}

void ng_order_assets(const ng_level_meshes *meshes, ng_prop_models *models, const ng_culling *culling,
                     const ng_frame *frame)
{
    const ordering o = {meshes, models, &culling->occlusion, frame->world};
    note_map(&o);
    for (size_t i = 0; i < frame->world->props.count; i++)
        if (!ng_prop_is_of_brushes(ng_world_prop_at(frame->world, i)))
            note_prop(&o, ng_world_prop_at(frame->world, i));
}
