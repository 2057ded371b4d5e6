// Splitting brushes, and carving one out of another. Every new face lies in a plane that was given, through
// the very same points, so pieces meet with no crack.
#pragma once

#include "shared/brush/texturing.h"

/// Owns the faces of each.
typedef NG_ARRAY(ng_brush_faces) ng_brush_pieces;

void ng_brush_pieces_free(ng_brush_pieces *pieces);

/// Appends the part that is behind the face `knife`, and then the part in front. False, with nothing
/// appended, unless both are sound.
bool ng_faces_split(const ng_brush_faces *faces, const ng_brush_face *knife, ng_brush_pieces *pieces);

/// Replaces each of the pieces that the cutter overlaps by what is left of it. A new face looks like the
/// cutter's if it `lends_textures`, and otherwise like the piece's own. Returns whether any was carved.
bool ng_pieces_subtract(ng_texturing rules, ng_brush_pieces *pieces, const ng_brush_faces *cutter,
                        bool lends_textures);

/// Appends walls of that thickness, which stand inside the brush's faces. False if they would leave no room.
bool ng_faces_hollow(ng_texturing rules, const ng_brush_faces *faces, double thickness,
                     ng_brush_pieces *walls);
