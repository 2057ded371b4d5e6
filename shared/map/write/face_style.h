// All that a map says of a face besides its plane.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/map/write/alignment.h"

#define NG_MOST_TRAILING_NUMBERS 6
#define NG_USUAL_LIGHTMAP_SCALE 16

typedef struct ng_face_style {
    ng_text texture;
    bool is_quoted;
    ng_alignment_form form;
    ng_alignment alignment;
    size_t trailing_count;
    double trailing[NG_MOST_TRAILING_NUMBERS]; // Quake 2's flags, or Hexen 2's sixth number
    double lightmap_scale, smoothing_groups;   // of a VMF's side
} ng_face_style;

/// `origin` is what a Doom 3 face is relative to.
ng_face_style ng_face_style_read(const ng_map *map, const ng_map_face *face, ng_dvec origin);
