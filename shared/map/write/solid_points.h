// The points that a solid's text has besides its faces' planes. Only the numbers that change are replaced.
#pragma once

#include "shared/map/write/solid_edit.h"
#include "shared/map/write/splice.h"

/// `space` is that of the entity that it is to be in.
void ng_splice_patch(ng_splices *splices, const ng_map *map, const ng_solid_edit *edit,
                     const ng_affine *space);

/// Moves and turns a VMF side's displacement, if it has one.
void ng_splice_displacement(ng_splices *splices, const ng_map_face *side, const ng_affine *motion);

/// Hammer++ and Strata list a side's corners. They become those of the edit's face with that index, or go if
/// that has another number of them.
void ng_splice_corners(ng_splices *splices, const ng_map_face *side, const ng_brush_face *before,
                       const ng_solid_edit *edit, uint32_t index);
