#include "client/render/meshes/mesh_maker.h"

#include "shared/map/compile/map_reader.h"
#include "shared/map/parse/face_style.h"

ng_mesh_maker ng_mesh_maker_make(const ng_level *level, ng_loaded_assets *assets, ng_face_textures *textures)
{
    const ng_face_looks of_kinds = {{level->textures.items, .count = level->textures.count},
                                    {level->kind_faces.items, .count = level->kind_faces.count}};
    ng_map map = *ng_level_kept_map(level, false);
    map.keys = level->keys.keys;
    return (ng_mesh_maker){level,
                           assets,
                           textures,
                           {.looks = of_kinds},
                           {.looks = ng_face_looks_make(&map)},
                           {.looks = ng_face_looks_make(ng_level_kept_map(level, true))},
                           .materials = ng_materials_make(ng_level_kept_map(level, false))};
}

void ng_mesh_maker_free(ng_mesh_maker *maker)
{
    ng_face_looks_free(&maker->of_map.looks);
    ng_face_looks_free(&maker->of_carried.looks);
    free(maker->of_kinds.indices.items);
    free(maker->of_map.indices.items);
    free(maker->of_carried.indices.items);
    ng_materials_free(&maker->materials);
    ng_mesh_draft_free(&maker->draft);
}

static bool game_shows(ng_matter matter, const ng_face_look *look, ng_text texture)
{
    if (matter == NG_MATTER_LIQUID)
        return !ng_text_ends_with(texture, "skip");
    if (matter == NG_MATTER_TRIGGER)
        return look->is_visible;
    return matter == NG_MATTER_SOLID || (matter == NG_MATTER_CLIP && look->is_sky);
}

static uint32_t index_of(const ng_mesh_maker *maker, ng_face_source *source, const ng_face_look *look,
                         ng_text texture)
{
    while (source->indices.count < look->texture)
        NG_PUSH(source->indices, 0);
    uint32_t *known = &source->indices.items[look->texture - 1];
    if (*known == 0)
        *known = ng_face_textures_want(maker->textures, maker->assets, texture, look->is_sky);
    return *known;
}

/// `face` has its hull, its side and its place. `index` is that of its look in the source.
static void add_tagged_face(ng_mesh_maker *maker, ng_face_source *source, ng_matter matter, ng_mesh_face face,
                            uint32_t index)
{
    const ng_side *side = &face.hull->sides[face.side];
    ng_face_look *look = &face.look;
    *look = ng_face_looks_get(&source->looks, index);
    const ng_text texture =
        ng_text_of(look->texture != 0 ? source->looks.textures.items[look->texture - 1] : "");
    if (look->form == NG_ALIGNMENT_UNREADABLE || !ng_alignment_is_sound(&look->alignment)) {
        look->form = NG_ALIGNMENT_IN_TEXELS;
        look->alignment = ng_alignment_from_classic((const double[]){0, 0, 0, 1, 1}, side->plane.normal);
    }
    face.colour = side->colour;
    face.is_unseen = !game_shows(matter, look, texture);
    look->texture = look->texture != 0 && !face.is_unseen ? index_of(maker, source, look, texture) : 0;
    NG_PUSH(maker->draft.faces, face);
}

void ng_mesh_maker_add_kind_hull(ng_mesh_maker *maker, const ng_hull *hull)
{
    for (uint32_t side = 0; side < hull->side_count; side++)
        add_tagged_face(maker, &maker->of_kinds, NG_MATTER_SOLID, (ng_mesh_face){hull, .side = side},
                        hull->sides[side].tag - 1);
}

ng_mesh ng_mesh_of_wall(ng_mesh_maker *maker, const ng_brush *wall)
{
    for (uint32_t side = 0; side < wall->hull->side_count; side++)
        add_tagged_face(maker, &maker->of_map, wall->matter, (ng_mesh_face){wall->hull, .side = side},
                        wall->hull->sides[side].tag);
    return ng_mesh_make(&maker->draft);
}

/// `place` may be NULL.
static ng_brush_mesh mesh_of_placed_solid(ng_mesh_maker *maker, const ng_map_solid *solid, ng_matter matter,
                                          const ng_affine *place)
{
    const bool is_carried = solid->entity > maker->level->keys.map_entity_count;
    const ng_map *map = ng_level_kept_map(maker->level, is_carried);
    ng_brush_mesh made = {.matter = matter};
    for (uint32_t i = 0; i < solid->hulls.count; i++) {
        const ng_hull *hull = maker->level->solid_hulls.items[solid->hulls.first + i];
        for (uint32_t side = 0; side < hull->side_count; side++) {
            const uint32_t tag = hull->sides[side].tag;
            add_tagged_face(maker, is_carried ? &maker->of_carried : &maker->of_map, matter,
                            (ng_mesh_face){hull, side, .place = place}, tag);
            made.has_clip_texture |=
                tag < map->faces.count && ng_face_is_clip(&maker->materials, &map->faces.items[tag]);
        }
    }
    made.mesh = ng_mesh_make(&maker->draft);
    return made;
}

ng_brush_mesh ng_mesh_of_solid(ng_mesh_maker *maker, const ng_map_solid *solid)
{
    return mesh_of_placed_solid(maker, solid, solid->matter, NULL);
}

/// For points of the hull, which `place` takes to the world.
static ng_alignment in_hull(ng_alignment alignment, const ng_affine *place)
{
    alignment = ng_alignment_about(alignment, ng_affine_point(place, ng_dv(0, 0, 0)));
    for (int i = 0; i < 2; i++)
        alignment.axes[i] = ng_to_local(&place->linear, alignment.axes[i]);
    return alignment;
}

static ng_brush_mesh mesh_of_faces(ng_mesh_maker *maker, const ng_shown_shape *shape)
{
    ng_brush_mesh made = {.matter = shape->hulls.matter};
    for (uint32_t side = 0; side < shape->faces.count; side++) {
        const ng_face_style *style = &shape->faces.items[side].style;
        const ng_map_face written = ng_face_of_style(style);
        ng_mesh_face face = {ng_shown_hull(maker->level, shape, 0),
                             side,
                             &shape->place,
                             {0, style->form, in_hull(style->alignment, &shape->place),
                              ng_face_is_visible(&maker->materials, &written),
                              ng_face_is_sky(&maker->materials, &written)},
                             .colour = ng_texture_colour(&maker->materials, style->texture)};
        face.is_unseen = !game_shows(made.matter, &face.look, style->texture);
        if (!face.is_unseen)
            face.look.texture =
                ng_face_textures_want(maker->textures, maker->assets, style->texture, face.look.is_sky);
        made.has_clip_texture |= ng_face_is_clip(&maker->materials, &written);
        NG_PUSH(maker->draft.faces, face);
    }
    made.mesh = ng_mesh_make(&maker->draft);
    return made;
}

ng_brush_mesh ng_mesh_of_brush(ng_mesh_maker *maker, const ng_shown_brush *brush, ng_shown_shape *shape)
{
    ng_shown_shape_read_faces(shape, brush);
    if (shape->faces.count > 0 || shape->hulls.hulls.count == 0)
        return mesh_of_faces(maker, shape);
    return mesh_of_placed_solid(maker, ng_level_solid(maker->level, brush->prop->entity), shape->hulls.matter,
                                &shape->place);
}
