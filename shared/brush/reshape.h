// The edits of one brush's shape. Each returns false if the result is no sound solid, and then leaves the
// faces in no state to be used.
#pragma once

#include "shared/brush/texturing.h"

/// Corners nearer than this are one corner, in units.
#define NG_SAME_CORNER 1e-3

/// With `locks`, the textures go with the faces.
bool ng_faces_transform(ng_texturing rules, ng_brush_faces *faces, const ng_affine *affine, bool locks);

/// Its two steps for one face. `middle` is that of the face once it has been transformed.
void ng_face_transform_plane(ng_brush_face *face, const ng_affine *affine);
void ng_face_transform_texture(ng_texturing rules, ng_brush_face *face, const ng_affine *affine, bool locks,
                               ng_dvec middle);

/// What moves a face `distance` along its normal. `on_grid`, a slanted face goes to the nearest plane that
/// is whole units away along an axis.
ng_dvec ng_face_shift(ng_dvec normal, double distance, bool on_grid);

/// The other faces grow or shrink to meet it. It is false too if the face would vanish, or the brush be
/// pressed thinner than a unit.
bool ng_faces_move_face(ng_brush_faces *faces, size_t face, ng_dvec shift);

/// Moves those of the points that are corners, and wraps new faces round all the corners. It is false too if
/// a moved one would be swallowed, or the brush has more than NG_HULL_MAX_POINTS.
bool ng_faces_move_corners(ng_texturing rules, ng_brush_faces *faces, const ng_dvec *points, size_t count,
                           ng_dvec shift);

/// Replaces the faces by those of the convex hull of up to NG_HULL_MAX_POINTS points. A face whose plane
/// stays is kept as it is, and a new one looks like the old one that is nearest it. There must be an old one.
bool ng_faces_wrap(ng_texturing rules, ng_brush_faces *faces, const ng_dvec *points, size_t count);

/// The face that points most nearly that way. There must be one.
const ng_brush_face *ng_faces_nearest(const ng_brush_faces *faces, ng_dvec normal);
