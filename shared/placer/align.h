// Turning a shape to the surface that it is aimed at: tilting to a slope, or mounting on a wall or a ceiling.
#pragma once

#include "shared/placer/rules.h"

/// Places the shape with this rotation. With a `normal`, it falls against that surface.
typedef ng_placement ng_turned_placer(const void *context, ng_rotation rotation, const ng_dvec *normal);

typedef struct ng_turning {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_ray ray;
    double reach;
    uint32_t flags; // NG_PLACE_ bits
    ng_dvec up;
    ng_rotation upright; // the shape's rotation on level ground
    ng_dvec top, front; // two of the shape's own axes: the first is then up, and the second faces from a wall
    ng_dvec half_size;  // of the shape
    ng_turned_placer *place;
    const void *context;
} ng_turning;

/// Turned to the surface, if the flags ask for that and the shape rests on it so; and otherwise upright. The
/// rotation is quantised first, so that the pose which the placer judges is the one stored.
ng_placement ng_place_aligned(const ng_turning *turning);

/// The way up for a shape that falls against a surface: the nearest of its axes to the normal.
ng_dvec ng_axis_nearest(const ng_basis *basis, ng_dvec normal);
