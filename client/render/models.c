#include "client/render/models.h"

/// A camera, whose hood widens in the direction of view.
static void add_avatar(ng_mesh *mesh, ng_surface_vertices *vertices)
{
    const ng_bounds parts[] = {{ng_dv(-14, -4, -4.5), ng_dv(-3, 4, 4.5)},
                               {ng_dv(-3, -2.5, -2), ng_dv(2, 2.5, 2)}};
    for (size_t part = 0; part < NG_COUNT(parts); part++) {
        ng_box_hull box;
        ng_box_hull_init(&box, parts[part]);
        for (ng_side *side = box.sides; side < box.sides + NG_COUNT(box.sides); side++) {
            side->colour = part == 0 ? 0xFFFFFF : 0x202020;
            if (part == 1 && side->plane.normal.x == 0)
                side->plane = (ng_plane){ng_normalize(ng_add(side->plane.normal, ng_dv(-0.4, 0, 0))), 3};
        }
        ng_hull *hull = ng_hull_create(box.sides, NG_COUNT(box.sides));
        ng_mesh_add_hull(mesh, vertices, hull);
        free(hull);
    }
}

static void add_kind(ng_models *models, ng_surface_vertices *vertices, const ng_kind *kind)
{
    NG_PUSH(models->first_pieces, models->pieces.count);
    for (size_t hull = 0; hull < kind->hulls.count;) {
        ng_model piece = {0};
        for (const size_t end = ng_kind_piece_end(kind, hull); hull < end; hull++)
            ng_mesh_add_hull(&piece.mesh, vertices, kind->hulls.items[hull]);
        NG_PUSH(models->pieces, piece);
    }
}

static ng_mesh add_matters(ng_surface_vertices *vertices, const ng_kind *shape, ng_matters matters)
{
    ng_mesh mesh = {0};
    for (size_t i = 0; i < shape->matters.count; i++)
        if ((matters >> shape->matters.items[i] & 1) != 0)
            ng_mesh_add_hull(&mesh, vertices, shape->hulls.items[i]);
    return mesh;
}

static void add_shape(ng_models *models, ng_surface_vertices *vertices, const ng_kind *shape)
{
    const ng_matters triggers = 1U << NG_MATTER_TRIGGER;
    ng_shape_meshes meshes = {.solids = add_matters(vertices, shape, NG_SOLIDS)};
    meshes.liquids = add_matters(vertices, shape, 1U << NG_MATTER_LIQUID);
    meshes.clips = add_matters(vertices, shape, ~(NG_SOLIDS_AND_LIQUIDS | triggers));
    meshes.triggers = add_matters(vertices, shape, triggers);
    NG_PUSH(models->shapes, meshes);
}

ng_models ng_models_load(const ng_level *level, const ng_surfaces *surfaces)
{
    ng_models models = {0};
    ng_surface_vertices vertices = {0};
    NG_EACH (const ng_brush, brush, level->brushes) {
        ng_mesh mesh = {0};
        ng_mesh_add_hull(&mesh, &vertices, brush->hull);
        NG_PUSH(models.brushes, mesh);
    }
    NG_EACH (const ng_brush, clip, level->clips) {
        ng_mesh mesh = {0};
        if (ng_is_world_clip(clip))
            ng_mesh_add_hull(&mesh, &vertices, clip->hull);
        NG_PUSH(models.clips, mesh);
    }
    for (uint32_t entity = 1; entity <= level->shapes.count; entity++)
        add_shape(&models, &vertices, ng_level_shape(level, entity));
    add_avatar(&models.avatar.mesh, &vertices);
    NG_EACH (const ng_kind, kind, level->kinds)
        add_kind(&models, &vertices, kind);
    NG_PUSH(models.first_pieces, models.pieces.count);
    ng_surfaces_upload(surfaces, &vertices);
    free(vertices.items);
    return models;
}

void ng_models_free(ng_models *models)
{
    NG_EACH (ng_model, piece, models->pieces)
        free(piece->instances.items);
    free(models->pieces.items);
    free(models->first_pieces.items);
    free(models->avatar.instances.items);
    free(models->brushes.items);
    free(models->clips.items);
    free(models->shapes.items);
    *models = (ng_models){0};
}
