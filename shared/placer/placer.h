// The ghost cursor: where a shape comes to rest when it is aimed at the world.
//
// A placed shape is never lodged, never floats and is never behind a wall. The placer keeps no
// state, allocates nothing, and sees the world only through ng_collision.
#pragma once

#include "shared/geometry/body.h"

/// A surface is level enough to stand on if its normal has this much of `up`: about 45 degrees.
#define NG_FLOOR_NORMAL 0.7

#define NG_VERDICT_COUNT (NG_OUTSIDE_WORLD + 1)

/// What ng_place() does once it has checked the query, and filled in its defaults.
ng_placement ng_place_checked(const ng_collision *collision, const ng_place_query *query);

/// The normal of the first solid within `reach`. False if there is none, or the ray starts inside.
bool ng_surface_normal(const ng_collision *collision, ng_ray ray, double reach, ng_dvec *normal);
