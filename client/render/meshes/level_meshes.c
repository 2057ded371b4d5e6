#include "client/render/meshes/level_meshes.h"

#include "shared/sim/move/box_trace.h"

/// Frees them.
static ng_mesh mesh_of_hulls(ng_mesh_maker *maker, ng_hull **hulls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ng_mesh_maker_add_kind_hull(maker, hulls[i]);
    const ng_mesh mesh = ng_mesh_make(&maker->draft);
    for (size_t i = 0; i < count; i++)
        free(hulls[i]);
    return mesh;
}

/// A camera, whose hood widens in the direction of view.
static ng_mesh make_avatar(ng_mesh_maker *maker)
{
    const ng_bounds parts[] = {{ng_dv(-14, -4, -4.5), ng_dv(-3, 4, 4.5)},
                               {ng_dv(-3, -2.5, -2), ng_dv(2, 2.5, 2)}};
    ng_hull *hulls[NG_COUNT(parts)];
    for (size_t part = 0; part < NG_COUNT(parts); part++) {
        ng_box_hull box;
        ng_box_hull_init(&box, parts[part]);
        for (ng_side *side = box.sides; side < box.sides + NG_COUNT(box.sides); side++) {
            side->colour = part == 0 ? 0xFFFFFF : 0x202020;
            if (part == 1 && side->plane.normal.x == 0)
                side->plane = (ng_plane){ng_normalize(ng_add(side->plane.normal, ng_dv(-0.4, 0, 0))), 3};
        }
        hulls[part] = ng_hull_create(box.sides, NG_COUNT(box.sides));
    }
    return mesh_of_hulls(maker, hulls, NG_COUNT(hulls));
}

/// Legs, a trunk, arms and a neck, from the eye. It faces +X, and its arms span a walker's box.
static ng_mesh make_walker(ng_mesh_maker *maker)
{
    const double side = NG_WALKER_WIDTH / 2;
    const ng_bounds parts[] = {
        {ng_dv(-5, -10, 0), ng_dv(5, -1, 19)},      {ng_dv(-5, 1, 0), ng_dv(5, 10, 19)},
        {ng_dv(-7, -10.5, 19), ng_dv(7, 10.5, 39)}, {ng_dv(-4, -side, 20), ng_dv(4, -11, 38)},
        {ng_dv(-4, 11, 20), ng_dv(4, side, 38)},    {ng_dv(-5, -2, 39), ng_dv(-1, 2, 43)}};
    ng_hull *hulls[NG_COUNT(parts)];
    for (size_t part = 0; part < NG_COUNT(parts); part++) {
        ng_box_hull box;
        ng_box_hull_init(&box, ng_bounds_moved(parts[part], ng_dv(0, 0, -NG_WALKER_EYE)));
        for (size_t i = 0; i < NG_COUNT(box.sides); i++)
            box.sides[i].colour = 0xFFFFFF;
        hulls[part] = ng_hull_create(box.sides, NG_COUNT(box.sides));
    }
    return mesh_of_hulls(maker, hulls, NG_COUNT(hulls));
}

static void add_kinds(ng_level_meshes *meshes, const ng_level *level)
{
    NG_EACH (const ng_kind, kind, level->kinds) {
        NG_PUSH(meshes->first_pieces, meshes->pieces.count);
        for (size_t hull = 0; hull < kind->hulls.count;) {
            for (const size_t end = ng_kind_piece_end(kind, hull); hull < end; hull++)
                ng_mesh_maker_add_kind_hull(&meshes->maker, kind->hulls.items[hull]);
            NG_PUSH(meshes->pieces, (ng_instanced_mesh){.mesh = ng_mesh_make(&meshes->maker.draft)});
        }
    }
    NG_PUSH(meshes->first_pieces, meshes->pieces.count);
}

/// The hulls of a patch come one after another, and so do their meshes.
static void add_wall(ng_level_meshes *meshes, const ng_brush *wall)
{
    const ng_mesh mesh = ng_mesh_of_wall(&meshes->maker, wall);
    ng_mesh *whole = &meshes->solids.items[wall->solid - 1].mesh;
    NG_PUSH(meshes->walls, mesh);
    if (whole->vertices.count == 0) {
        *whole = mesh;
    } else {
        whole->vertices.count += mesh.vertices.count;
        whole->run_count += mesh.run_count;
    }
}

static void add_map(ng_level_meshes *meshes, const ng_level *level)
{
    for (uint32_t number = 1; number <= level->map_solid_count; number++) {
        const ng_map_solid *solid = ng_level_solid(level, number);
        NG_PUSH(meshes->solids, solid->matter != NG_MATTER_SOLID ? ng_mesh_of_solid(&meshes->maker, solid)
                                                                 : (ng_brush_mesh){0});
    }
    NG_EACH (const ng_brush, brush, level->brushes)
        if (brush->matter == NG_MATTER_SOLID)
            add_wall(meshes, brush);
        else
            NG_PUSH(meshes->walls, (ng_mesh){0});
}

void ng_level_meshes_load(ng_level_meshes *meshes, const ng_level *level, ng_surfaces *surfaces,
                          ng_loaded_assets *assets)
{
    *meshes = (ng_level_meshes){ng_face_textures_make(), ng_mesh_maker_make(level, assets, &meshes->textures),
                                .edited = {&meshes->maker, .surfaces = surfaces}};
    add_map(meshes, level);
    add_kinds(meshes, level);
    meshes->avatar.mesh = make_avatar(&meshes->maker);
    meshes->walker.mesh = make_walker(&meshes->maker);
    ng_mesh_draft *draft = &meshes->maker.draft;
    ng_surfaces_upload(surfaces, &surfaces->hulls[NG_HULLS_OF_LEVEL], &draft->vertices);
    meshes->textures.runs[NG_HULLS_OF_LEVEL] = draft->runs;
    draft->runs = (ng_textured_runs){0};
    ng_mesh_draft_free(draft);
}

void ng_level_meshes_free(ng_level_meshes *meshes)
{
    NG_EACH (ng_instanced_mesh, piece, meshes->pieces)
        free(piece->instances.items);
    free(meshes->pieces.items);
    free(meshes->first_pieces.items);
    free(meshes->avatar.instances.items);
    free(meshes->walker.instances.items);
    free(meshes->walls.items);
    free(meshes->solids.items);
    ng_edited_meshes_free(&meshes->edited);
    ng_mesh_maker_free(&meshes->maker);
    ng_face_textures_free(&meshes->textures);
    *meshes = (ng_level_meshes){0};
}

ng_brush_mesh ng_level_meshes_brush(ng_level_meshes *meshes, const ng_shown_brush *brush)
{
    const ng_prop *original = ng_level_original(brush->world->level, brush->prop->id);
    const bool is_as_in_map =
        original != NULL && (original == brush->prop || ng_prop_equal(original, brush->prop));
    return is_as_in_map && brush->drag == NULL ? meshes->solids.items[original->entity - 1]
                                               : ng_edited_mesh_of(&meshes->edited, brush);
}
