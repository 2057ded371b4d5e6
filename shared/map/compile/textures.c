#include "shared/map/compile/textures.h"

#include "shared/map/compile/export_keys.h"
#include "shared/map/parse/materials.h"

#include <string.h>

bool ng_is_placeholder_texture(ng_text name)
{
    return NG_TEXT_ANY(ng_text_is, name, "__TB_empty", "_default", "_emptyname", "notex", "radiant/notex",
                       "notexture");
}

typedef struct uses {
    uint32_t count;
    uint32_t rank; // 0 until it is known
} uses;

typedef struct tally {
    ng_materials materials;
    ng_table textures;
    uses best;
    ng_usual_texture usual;
} tally;

/// A texture wins over all of a lower rank, however common they are.
static uint32_t texture_rank(ng_text name)
{
    if (ng_is_placeholder_texture(name))
        return 1;
    const bool is_see_through_or_lit =
        NG_TEXT_ANY(ng_text_contains, name, "{", "glass", "window", "light", "decal");
    return is_see_through_or_lit ? 2 : 3;
}

static void count_face(tally *t, const ng_map_face *face, const ng_map_face *example)
{
    if (!ng_face_is_visible(&t->materials, face) || !ng_is_writable_texture(face->texture))
        return;
    uses *u = ng_table_put(&t->textures, ng_text_hash(face->texture));
    if (u->count++ == 0)
        u->rank = texture_rank(face->texture);
    if (u->rank > t->best.rank || (u->rank == t->best.rank && u->count > t->best.count)) {
        t->best = *u;
        t->usual = (ng_usual_texture){face->texture, example};
    }
}

static void count_entity(tally *t, const ng_map *map, const ng_map_entity *entity)
{
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_map_brush *brush = &map->brushes.items[entity->brushes.first + i];
        const ng_map_face *faces = ng_map_faces(map, brush);
        if (brush->is_hidden ||
            ng_faces_substance(&t->materials, faces, brush->faces.count) != NG_SUBSTANCE_SOLID)
            continue;
        for (uint32_t j = 0; j < brush->faces.count; j++)
            count_face(t, &faces[j], &faces[j]);
    }
}

ng_usual_texture ng_find_usual_texture(const ng_map *map)
{
    tally t = {ng_materials_make(map), NG_TABLE_OF(uses), .usual.example = map->faces.items};
    t.usual.name = ng_text_of(map->dialect == NG_VMF      ? "DEV/DEV_MEASUREGENERIC01B"
                              : map->dialect == NG_DOOM_3 ? "_default"
                                                          : "__TB_empty");
    // Exported props count only if the map has no other faces, so that an export does not change the
    // answer.
    for (int are_props = 0; are_props < 2 && t.best.count == 0; are_props++)
        NG_EACH (const ng_map_entity, entity, map->entities)
            if (entity->brushes.count > 0 && !ng_entity_is_carried(map, entity) &&
                ng_has_export_keys(map, entity) == are_props &&
                ng_entity_substance(map, entity) == NG_SUBSTANCE_SOLID)
                count_entity(&t, map, entity);
    const bool has_visible_face = t.best.count > 0;
    for (size_t i = 0; i < map->patches.count && !has_visible_face; i++)
        count_face(&t, &(ng_map_face){.texture = map->patches.items[i].texture}, t.usual.example);
    ng_table_free(&t.textures);
    ng_materials_free(&t.materials);
    return t.usual;
}
