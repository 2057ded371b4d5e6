// Gives hulls' sides their textures and alignments, from the map's text or from a brush's own faces.
#pragma once

#include "client/render/meshes/hull_mesh.h"
#include "client/render/meshes/shown_brushes.h"
#include "shared/map/face_looks.h"
#include "shared/map/parse/materials.h"

/// The faces that hulls' tags stand for.
typedef struct ng_face_source {
    ng_face_looks looks;
    NG_ARRAY(uint32_t) indices; // of its textures among the meshes'; 0 until one is needed
} ng_face_source;

typedef struct ng_mesh_maker {
    const ng_level *level;
    ng_loaded_assets *assets;
    ng_face_textures *textures;
    ng_face_source of_kinds; // borrows the level's
    ng_face_source of_map, of_carried;
    ng_materials materials;
    ng_mesh_draft draft; // that the meshes go into
} ng_mesh_maker;

/// Its mesh has every face, and runs for those that the game would show: a liquid's but for any that a
/// texture such as "*waterskip" takes away, a clip's faces of sky, and a trigger's that look like walls.
typedef struct ng_brush_mesh {
    ng_mesh mesh;
    ng_matter matter;
    bool has_clip_texture;
} ng_brush_mesh;

/// It borrows all three. Each texture is asked for when a mesh first needs it.
ng_mesh_maker ng_mesh_maker_make(const ng_level *level, ng_loaded_assets *assets, ng_face_textures *textures);
void ng_mesh_maker_free(ng_mesh_maker *maker);

/// Adds a hull of the catalogue to the draft's faces.
void ng_mesh_maker_add_kind_hull(ng_mesh_maker *maker, const ng_hull *hull);

/// Of one hull of a solid, where the map has it.
ng_mesh ng_mesh_of_wall(ng_mesh_maker *maker, const ng_brush *wall);

/// Of a whole solid, likewise.
ng_brush_mesh ng_mesh_of_solid(ng_mesh_maker *maker, const ng_map_solid *solid);

/// `shape` is the brush's.
ng_brush_mesh ng_mesh_of_brush(ng_mesh_maker *maker, const ng_shown_brush *brush, ng_shown_shape *shape);
