// The ghost cursor: where a shape comes to rest when it is aimed at the world.
//
// A placed shape is never lodged, never floats and is never behind a wall. The placer keeps no
// state, allocates nothing, and sees the world only through ng_collision.
#pragma once

#include "shared/placer/rules.h"

/// The search itself, for a query that has been checked and has its defaults filled in.
ng_placement ng_place_checked(const ng_collision *collision, const ng_place_query *query,
                              const ng_place_rules *rules);
