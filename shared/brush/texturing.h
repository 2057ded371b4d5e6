// What becomes of a face's texture when the face is edited. The result is always one that the map's dialect
// can store, so the game shows what the editor does.
#pragma once

#include "shared/brush/affine.h"
#include "shared/brush/faces.h"

typedef enum ng_texture_syntax {
    NG_TEXTURES_CLASSIC, // Quake's five numbers, which cannot express a shear
    NG_TEXTURES_WITH_AXES,
    NG_TEXTURES_WITH_MATRIX,
} ng_texture_syntax;

typedef struct ng_texturing {
    ng_game game;
    ng_texture_syntax syntax;
} ng_texturing;

/// As a map editor gives a new face: aligned to the world, at the game's usual scale. A matrix is relative
/// to `origin`.
void ng_style_align_to_world(ng_texturing rules, ng_face_style *style, ng_dvec normal, ng_dvec origin);

/// Moves the texture, and not the face. Where the dialect cannot store the result, it is exact at `anchor`.
void ng_face_move_texture(ng_texturing rules, ng_brush_face *face, const ng_affine *affine, ng_dvec anchor);

/// For a face that has a new plane, and whose texture stays where it is in the world.
void ng_face_refit_texture(ng_texturing rules, ng_brush_face *face);

/// A new face through the points, which looks like `model` and is none of the map's.
ng_brush_face ng_face_like(ng_texturing rules, const ng_brush_face *model, const ng_dvec points[3]);

/// Makes a face from a map in any dialect one that this map can store. Where that cannot be exact, it is at
/// `anchor`. Between texels and repeats, the texture is taken to have the size that the usual scales imply.
void ng_face_convert(ng_texturing rules, ng_brush_face *face, ng_dvec anchor);
