// A brush as it is edited: its faces, in the world's coordinates. Each plane is given by three points, as in
// a map, so what moves whole numbers to whole numbers is exact however often it is repeated.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/brush/alignment.h"
#include "shared/geometry/hull.h"

#define NG_MOST_TRAILING_NUMBERS 6
#define NG_USUAL_LIGHTMAP_SCALE 16

/// All that a map says of a face besides its plane.
typedef struct ng_face_style {
    ng_text texture; // borrowed
    bool is_quoted;
    ng_alignment_form form;
    ng_alignment alignment;
    size_t trailing_count;
    double trailing[NG_MOST_TRAILING_NUMBERS]; // Quake 2's flags, or Hexen 2's sixth number
    double lightmap_scale, smoothing_groups;   // of a VMF's side
} ng_face_style;

typedef struct ng_brush_face {
    ng_dvec points[3]; // clockwise, seen from outside
    ng_face_style style;
    uint32_t source; // the face of the map's brush that it has come from, counting from 1; or 0
} ng_brush_face;

typedef NG_ARRAY(ng_brush_face) ng_brush_faces;

/// Whether every dialect can hold the name, if need be in quotes.
bool ng_is_writable_texture(ng_text name);
bool ng_texture_needs_quotes(ng_text name);

/// The normal is zero if they are in line.
ng_plane ng_plane_through(const ng_dvec points[3]);

/// The same plane, facing the other way.
ng_brush_face ng_face_flipped(ng_brush_face face);

/// Whether they are one plane, facing one way, but for rounding.
bool ng_planes_agree(ng_plane a, ng_plane b);

/// Takes the noise of rounding out of a number that is all but a whole number of steps.
double ng_tidy(double value);
ng_dvec ng_tidy_point(ng_dvec point);

/// The caller frees the items.
ng_brush_faces ng_faces_copy(const ng_brush_faces *faces);

/// Each side's tag is the index of its face. NULL if they enclose no volume.
ng_hull *ng_faces_hull(const ng_brush_faces *faces);

/// The same, but it also removes the faces that do not touch the hull, so that the two are in step.
ng_hull *ng_faces_trim(ng_brush_faces *faces);

/// The radius of a ball that fits inside, round the mean of its corners.
double ng_hull_room(const ng_hull *hull);
double ng_hull_volume(const ng_hull *hull);

/// Whether it is closed, and thick enough for a map's readers to take it for a solid. `hull` may be NULL.
bool ng_hull_is_sound(const ng_hull *hull);

/// Trims them, and says whether what they enclose is sound.
bool ng_faces_make_solid(ng_brush_faces *faces);
