#include "client/render/meshes/level_meshes.h"

#include "shared/brush/alignment.h"
#include "shared/map/face_looks.h"
#include "shared/map/parse/parse.h"

typedef struct builder {
    const ng_level *level;
    ng_loaded_assets *assets;
    ng_level_meshes meshes;
    ng_surface_vertices vertices;
    ng_mesh_faces faces; // of the next mesh
    ng_table indices;    // of the textures, by their assets
} builder;

/// The faces that hulls' tags stand for, and the index of each of their textures.
typedef struct face_source {
    ng_face_looks looks;
    uint32_t first_tag;
    NG_ARRAY(uint32_t) indices; // 0 until one is needed
} face_source;

typedef enum face_choice {
    ALL_FACES,
    VISIBLE_FACES,
    LIQUID_FACES,
    SKY_FACES
} face_choice;

static uint32_t index_of(builder *b, face_source *source, const ng_face_look *look)
{
    while (source->indices.count < look->texture)
        NG_PUSH(source->indices, 0);
    uint32_t *known = &source->indices.items[look->texture - 1];
    if (*known != 0)
        return *known;
    const ng_asset_name name =
        ng_asset_name_make(NG_ASSET_TEXTURE, ng_text_of(source->looks.textures.items[look->texture - 1]));
    const ng_asset_number asset = ng_loaded_assets_want(b->assets, &name);
    uint32_t *index = ng_table_put(&b->indices, asset);
    if (*index == 0) {
        *index = (uint32_t)b->meshes.textures.textures.count;
        NG_PUSH(b->meshes.textures.textures, (ng_face_texture){asset, .is_sky = look->is_sky});
    }
    return *known = *index;
}

/// A mapper takes away a liquid's face with a texture such as "*waterskip".
static bool is_chosen(const face_source *source, const ng_face_look *look, face_choice choice)
{
    if (choice == LIQUID_FACES)
        return look->texture == 0 ||
               !ng_text_ends_with(ng_text_of(source->looks.textures.items[look->texture - 1]), "skip");
    return choice == ALL_FACES || (choice == SKY_FACES ? look->is_sky : look->is_visible);
}

/// `origin` is where the hull's own is in the mesh.
static void add_hull(builder *b, face_source *source, const ng_hull *hull, ng_dvec origin, face_choice choice)
{
    for (uint32_t side = 0; side < hull->side_count; side++) {
        ng_face_look look = ng_face_looks_get(&source->looks, hull->sides[side].tag - source->first_tag);
        if (!is_chosen(source, &look, choice))
            continue;
        if (look.form == NG_ALIGNMENT_UNREADABLE || !ng_alignment_is_sound(&look.alignment)) {
            look.form = NG_ALIGNMENT_IN_TEXELS;
            look.alignment =
                ng_alignment_from_classic((const double[]){0, 0, 0, 1, 1}, hull->sides[side].plane.normal);
        }
        look.texture = look.texture != 0 ? index_of(b, source, &look) : 0;
        NG_PUSH(b->faces, (ng_mesh_face){hull, side, origin, .look = look});
    }
}

static ng_mesh end_mesh(builder *b)
{
    return ng_mesh_make(&b->meshes.textures, &b->vertices, &b->faces);
}

static ng_mesh mesh_of_hull(builder *b, face_source *source, const ng_hull *hull, face_choice choice)
{
    add_hull(b, source, hull, ng_dv(0, 0, 0), choice);
    return end_mesh(b);
}

/// A camera, whose hood widens in the direction of view.
static ng_mesh make_avatar(builder *b)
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
        add_hull(b, &(face_source){0}, hulls[part], ng_dv(0, 0, 0), ALL_FACES);
    }
    const ng_mesh mesh = end_mesh(b);
    for (size_t part = 0; part < NG_COUNT(parts); part++)
        free(hulls[part]);
    return mesh;
}

static void add_kinds(builder *b)
{
    const ng_level *level = b->level;
    face_source source = {{{level->textures.items, .count = level->textures.count},
                           {level->kind_faces.items, .count = level->kind_faces.count}},
                          .first_tag = 1};
    NG_EACH (const ng_kind, kind, level->kinds) {
        NG_PUSH(b->meshes.first_pieces, b->meshes.pieces.count);
        for (size_t hull = 0; hull < kind->hulls.count;) {
            for (const size_t end = ng_kind_piece_end(kind, hull); hull < end; hull++)
                add_hull(b, &source, kind->hulls.items[hull], ng_dv(0, 0, 0), ALL_FACES);
            NG_PUSH(b->meshes.pieces, (ng_instanced_mesh){.mesh = end_mesh(b)});
        }
    }
    NG_PUSH(b->meshes.first_pieces, b->meshes.pieces.count);
    free(source.indices.items);
}

static ng_mesh mesh_of_matters(builder *b, face_source *source, const ng_kind *shape, ng_matters matters,
                               face_choice choice)
{
    for (size_t i = 0; i < shape->hulls.count; i++)
        if (matters != 0)
            add_hull(b, source, shape->hulls.items[i], ng_point_vector(shape->original->pose.position),
                     choice);
    return end_mesh(b);
}

static void add_shape(builder *b, face_source *source, const ng_kind *shape)
{
    const ng_matters triggers = 1U << NG_MATTER_TRIGGER;
    ng_shape_meshes meshes = {.solids = mesh_of_matters(b, source, shape, NG_SOLIDS, ALL_FACES)};
    meshes.liquids = mesh_of_matters(b, source, shape, 1U << NG_MATTER_LIQUID, LIQUID_FACES);
    meshes.clips =
        mesh_of_matters(b, &(face_source){0}, shape, ~(NG_SOLIDS_AND_LIQUIDS | triggers), ALL_FACES);
    meshes.triggers = mesh_of_matters(b, &(face_source){0}, shape, triggers, ALL_FACES);
    if (ng_text_contains(ng_text_of(shape->name.text), "illusionary"))
        meshes.illusions = mesh_of_matters(b, source, shape, triggers, VISIBLE_FACES);
    NG_PUSH(b->meshes.shapes, meshes);
}

/// The text has been parsed before, as the level was made.
static face_source read_faces(const ng_buffer *text)
{
    face_source source = {0};
    ng_map map = {0};
    ng_error unused;
    if (text->count > 0 && ng_map_parse(&map, "", ng_buffer_text(text), &unused))
        source.looks = ng_face_looks_make(&map);
    ng_map_free(&map);
    return source;
}

static void add_map(builder *b)
{
    const ng_level *level = b->level;
    face_source sources[] = {read_faces(&level->source), read_faces(&level->carried_entities)};
    NG_EACH (const ng_brush, brush, level->brushes)
        NG_PUSH(b->meshes.brushes,
                mesh_of_hull(b, sources, brush->hull,
                             brush->matter == NG_MATTER_LIQUID ? LIQUID_FACES : ALL_FACES));
    NG_EACH (const ng_brush, clip, level->clips)
        NG_PUSH(b->meshes.clips, clip->is_tool_brush
                                     ? mesh_of_hull(b, &(face_source){0}, clip->hull, ALL_FACES)
                                     : (ng_mesh){0});
    NG_EACH (const ng_brush, clip, level->clips)
        NG_PUSH(b->meshes.skies, clip->matter == NG_MATTER_CLIP
                                     ? mesh_of_hull(b, sources, clip->hull, SKY_FACES)
                                     : (ng_mesh){0});
    for (uint32_t entity = 1; entity <= level->shapes.count; entity++)
        add_shape(b, &sources[entity > level->keys.map_entity_count], ng_level_shape(level, entity));
    for (size_t i = 0; i < NG_COUNT(sources); i++) {
        ng_face_looks_free(&sources[i].looks);
        free(sources[i].indices.items);
    }
}

ng_level_meshes ng_level_meshes_load(const ng_level *level, ng_surfaces *surfaces, ng_loaded_assets *assets)
{
    builder b = {level, assets, .indices = NG_TABLE_OF(uint32_t)};
    NG_PUSH(b.meshes.textures.textures, (ng_face_texture){0});
    add_map(&b);
    add_kinds(&b);
    b.meshes.avatar.mesh = make_avatar(&b);
    ng_surfaces_upload(surfaces, &surfaces->level, &b.vertices);
    free(b.vertices.items);
    free(b.faces.items);
    ng_table_free(&b.indices);
    return b.meshes;
}

void ng_level_meshes_free(ng_level_meshes *meshes)
{
    NG_EACH (ng_instanced_mesh, piece, meshes->pieces)
        free(piece->instances.items);
    free(meshes->pieces.items);
    free(meshes->first_pieces.items);
    free(meshes->avatar.instances.items);
    free(meshes->brushes.items);
    free(meshes->clips.items);
    free(meshes->skies.items);
    free(meshes->shapes.items);
    ng_face_textures_free(&meshes->textures);
    *meshes = (ng_level_meshes){0};
}
