// A compiler's trail from an entity to the void outside the map: a .pts file of dots, or a .lin file of
// corners.
#pragma once

#include "shared/base/buffer.h"
#include "shared/math/dvec.h"

#define NG_MOST_POINTFILE_POINTS 1000000
#define NG_MOST_POINTFILE_CORNERS 10000

typedef NG_ARRAY(ng_dvec) ng_polyline;

/// Gives the trail's corners, from whichever end the file starts at; none if the text is blank. The caller
/// frees them, also on failure. `path` is for messages.
bool ng_pointfile_parse(const char *path, ng_text text, ng_polyline *corners, ng_error *error);

/// Reverses the points from `first` up to, but without, `end`.
void ng_polyline_reverse(ng_polyline *line, size_t first, size_t end);

bool ng_has_pointfile_ending(const char *path);
