// Reads the rest of a face from its text: the parser keeps only its plane and its texture.
#pragma once

#include "shared/brush/texturing.h"
#include "shared/map/parse/mapfile.h"

/// `origin` is what a Doom 3 face is relative to.
ng_face_style ng_face_style_read(const ng_map *map, const ng_map_face *face, ng_dvec origin);

/// The same in the world's coordinates, for a face of an entity with these keys. Doom 3 writes an entity's
/// faces in a space of its own.
ng_face_style ng_face_style_in_world(const ng_map *map, const ng_map_face *face, ng_keys keys);

/// With only its texture and its flags, which is all that materials.h judges it by.
ng_map_face ng_face_of_style(const ng_face_style *style);

/// False if the text does not give the face's plane by three points of the world.
bool ng_face_points_read(const ng_map *map, const ng_map_face *face, ng_dvec points[3]);

ng_texture_syntax ng_texture_syntax_of(ng_dialect dialect, bool has_axes);
