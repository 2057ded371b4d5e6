// What a brush or a patch is made of, judged by its entity and its textures' names.
#pragma once

#include "shared/base/table.h"
#include "shared/map/parse/mapfile.h"

// Two of the content flags of Quake 2 and Quake 3.
#define NG_CONTENTS_ORIGIN 0x1000000U
#define NG_CONTENTS_DETAIL 0x8000000U

typedef enum ng_substance {
    NG_SUBSTANCE_SOLID,
    NG_SUBSTANCE_LIQUID,
    NG_SUBSTANCE_CLIP, // or sky
    NG_SUBSTANCE_PLAYER_CLIP,
    NG_SUBSTANCE_MONSTER_CLIP,
    NG_SUBSTANCE_NOTHING, // triggers, hints: neither drawn nor collided with
} ng_substance;

/// What has been worked out about each of a map's textures, which are far fewer than its faces.
typedef struct ng_materials {
    const ng_map *map;
    ng_table known;
} ng_materials;

ng_materials ng_materials_make(const ng_map *map);
void ng_materials_free(ng_materials *materials);

/// What the entity makes of all that it holds; solid leaves it to the textures.
ng_substance ng_entity_substance(const ng_map *map, const ng_map_entity *entity);
ng_substance ng_faces_substance(ng_materials *materials, const ng_map_face *faces, size_t count);

/// What a brush or a patch is, given both.
ng_substance ng_substance_within(ng_substance of_entity, ng_substance of_faces);

/// Whether the game draws it as a wall: it is no sky, liquid or tool.
bool ng_face_is_visible(ng_materials *materials, const ng_map_face *face);

bool ng_face_is_sky(ng_materials *materials, const ng_map_face *face);
bool ng_face_is_clip(ng_materials *materials, const ng_map_face *face);

/// 0xRRGGBB. It stands in for a missing image: each name gets a tint of its own, near the colour of any
/// material that it mentions.
uint32_t ng_texture_colour(ng_materials *materials, ng_text texture);
