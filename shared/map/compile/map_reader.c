#include "shared/map/compile/map_reader.h"

#include "shared/brush/face_points.h"
#include "shared/map/compile/solids.h"
#include "shared/map/compile/textures.h"
#include "shared/map/parse/face_style.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_maps {
    ng_map_reader reader; // first, since the level points to this
    ng_map source, carried;
} kept_maps;

static const kept_maps *maps_of(const ng_level *level)
{
    return (const kept_maps *)level->reader;
}

const ng_map *ng_level_kept_map(const ng_level *level, bool of_carried_entities)
{
    return of_carried_entities ? &maps_of(level)->carried : &maps_of(level)->source;
}

static void destroy(ng_map_reader *reader)
{
    kept_maps *maps = (kept_maps *)reader;
    ng_map_free(&maps->source);
    ng_map_free(&maps->carried);
    free(maps);
}

static ng_brush_face read_face(const ng_level *level, const ng_map *map, const ng_map_face *written,
                               ng_keys keys)
{
    ng_brush_face face = {.style = ng_face_style_in_world(map, written, keys)};
    if (face.style.form == NG_ALIGNMENT_UNREADABLE || !ng_alignment_is_sound(&face.style.alignment))
        ng_style_align_to_world(level->texturing, &face.style, written->plane.normal, ng_dv(0, 0, 0));
    return face;
}

static void read_faces(const ng_level *level, uint32_t number, ng_brush_faces *faces)
{
    const ng_map_solid *solid = ng_level_solid(level, number);
    const ng_map *map = ng_level_kept_map(level, solid->entity > level->keys.map_entity_count);
    const ng_hull *hull = level->solid_hulls.items[solid->hulls.first];
    for (uint32_t i = 0; i < hull->side_count; i++) {
        const ng_map_face *written = &map->faces.items[hull->sides[i].tag];
        ng_brush_face face = read_face(level, map, written, ng_key_index_get(&level->keys, solid->entity));
        face.source = hull->sides[i].tag - solid->first_face + 1;
        if (!ng_face_points_read(map, written, face.points))
            memcpy(face.points, ng_choose_face_points(&(ng_body){.hull = hull}, i).points,
                   sizeof(face.points));
        NG_PUSH(*faces, face);
    }
}

static ng_matter matter_of(const ng_level *level, ng_keys entity, const ng_brush_faces *faces)
{
    const ng_map *source = &maps_of(level)->source;
    const ng_map map = {.dialect = source->dialect,
                        .game = source->game,
                        .keys = {(ng_map_key *)entity.items, .count = entity.count}};
    ng_map_face *written = ng_alloc(faces->count + 1, sizeof(*written));
    for (size_t i = 0; i < faces->count; i++)
        written[i] = ng_face_of_style(&faces->items[i].style);
    ng_materials materials = ng_materials_make(&map);
    const ng_substance substance =
        ng_substance_within(ng_entity_substance(&map, &(ng_map_entity){.keys.count = (uint32_t)entity.count}),
                            ng_faces_substance(&materials, written, faces->count));
    ng_materials_free(&materials);
    free(written);
    return ng_matter_of(substance);
}

static ng_text usual_texture(const ng_level *level)
{
    ng_map map = maps_of(level)->source;
    map.keys = level->keys.keys;
    return ng_find_usual_texture(&map).name;
}

static ng_texture_syntax syntax_of(const ng_map *map)
{
    if (map->dialect == NG_QUAKE_3_BRUSHDEF || map->dialect == NG_DOOM_3)
        return NG_TEXTURES_WITH_MATRIX;
    return map->has_axes || map->dialect == NG_VMF ? NG_TEXTURES_WITH_AXES : NG_TEXTURES_CLASSIC;
}

void ng_level_keep_map(ng_level *level, ng_map *map)
{
    kept_maps *maps = ng_alloc(1, sizeof(*maps));
    *maps = (kept_maps){{read_faces, matter_of, usual_texture, destroy}, .source = *map};
    level->reader = &maps->reader;
    level->texturing = (ng_texturing){map->game, syntax_of(map)};
    *map = (ng_map){0};
}

void ng_level_keep_carried_map(ng_level *level, ng_map *map)
{
    kept_maps *maps = (kept_maps *)level->reader;
    ng_map_free(&maps->carried);
    maps->carried = *map;
    *map = (ng_map){0};
}
