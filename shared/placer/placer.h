// The ghost cursor: where a shape comes to rest when it is aimed at the world.
//
// A placed shape is never lodged, never floats and is never behind a wall. The placer keeps no
// state, allocates nothing, and sees the world only through ng_collision.
#pragma once

#include "shared/geometry/body.h"

/// A surface is level enough to stand on if its normal has this much of `up`: about 45 degrees.
#define NG_FLOOR_NORMAL 0.7

// Tolerances, in map units.
#define NG_PLACER_GRID (1.0 / 64)
/// Overlap this shallow counts as touching while searching...
#define NG_PLACER_EXACT (1.0 / 1024)
/// ...and this shallow in the result, which rounding may have moved by up to 1/90.
#define NG_PLACER_TOUCH (1.0 / 80)

#define NG_VERDICT_COUNT (NG_OUTSIDE_WORLD + 1)

/// What ng_place() does once it has checked the query, and filled in its defaults.
ng_placement ng_place_checked(const ng_collision *collision, const ng_place_query *query);

/// The normal of the first solid within `reach`. False if there is none, or the ray starts inside.
bool ng_surface_normal(const ng_collision *collision, ng_ray ray, double reach, ng_dvec *normal);
