#include "shared/map/compile/map_reader.h"

#include "shared/brush/face_points.h"
#include "shared/map/compile/solids.h"
#include "shared/map/compile/textures.h"
#include "shared/map/parse/face_style.h"

#include <stdlib.h>

#define NORMAL_ROUNDING 1e-5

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

/// For a plane that the map gives by its equation. They are whole numbers if it is only its rounding that
/// keeps it from those, and never if a small face would have to be tilted to reach them.
static void choose_points(const ng_hull *hull, uint32_t side, ng_dvec points[3])
{
    const ng_plane plane = hull->sides[side].plane;
    const ng_face_points chosen = ng_choose_face_points(&(ng_body){.hull = hull}, side);
    const bool is_tilted =
        ng_distance(ng_plane_through(chosen.points).normal, plane.normal) > NORMAL_ROUNDING;
    for (int i = 0; i < 3; i++)
        points[i] = ng_along(chosen.points[i], plane.normal,
                             is_tilted ? -ng_plane_height(plane, chosen.points[i]) : 0);
}

void ng_map_read_faces(ng_texturing rules, const ng_map *map, const ng_hull *hull, ng_keys entity,
                       ng_brush_faces *faces)
{
    for (uint32_t i = 0; i < hull->side_count; i++) {
        const ng_map_face *written = &map->faces.items[hull->sides[i].tag];
        ng_brush_face face = {.style = ng_face_style_in_world(map, written, entity)};
        if (face.style.form == NG_ALIGNMENT_UNREADABLE || !ng_alignment_is_sound(&face.style.alignment))
            ng_style_align_to_world(rules, &face.style, written->plane.normal, ng_dv(0, 0, 0));
        if (!ng_face_points_read(map, written, face.points))
            choose_points(hull, i, face.points);
        NG_PUSH(*faces, face);
    }
}

static void read_faces(const ng_level *level, uint32_t number, ng_brush_faces *faces)
{
    const ng_map_solid *solid = ng_level_solid(level, number);
    const ng_map *map = ng_level_kept_map(level, solid->entity > level->keys.map_entity_count);
    const ng_hull *hull = level->solid_hulls.items[solid->hulls.first];
    const size_t first = faces->count;
    ng_map_read_faces(level->texturing, map, hull, ng_key_index_get(&level->keys, solid->entity), faces);
    for (uint32_t i = 0; i < hull->side_count; i++)
        faces->items[first + i].source = hull->sides[i].tag - solid->first_face + 1;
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

void ng_level_keep_map(ng_level *level, ng_map *map)
{
    kept_maps *maps = ng_alloc(1, sizeof(*maps));
    *maps = (kept_maps){{read_faces, matter_of, usual_texture, destroy}, .source = *map};
    level->reader = &maps->reader;
    level->texturing = (ng_texturing){map->game, ng_texture_syntax_of(map->dialect, map->has_axes)};
    *map = (ng_map){0};
}

void ng_level_keep_carried_map(ng_level *level, ng_map *map)
{
    kept_maps *maps = (kept_maps *)level->reader;
    ng_map_free(&maps->carried);
    maps->carried = *map;
    *map = (ng_map){0};
}
