// An entity's pose, as its keys give it.
#pragma once

#include "shared/math/quant.h"
#include "shared/sim/world/map_keys.h"

#define NG_FARTHEST_MAP_POINT 1e9

/// Whether the yaw is one of the two that mean up and down.
static inline bool ng_is_vertical_yaw(double yaw)
{
    return yaw == -1 || yaw == -2;
}

/// Whether it is a light of the games before Doom 3, whose "angle" is its heading only while nothing else
/// aims it.
bool ng_keys_are_quake_light(ng_game game, ng_keys keys);

/// Whether it is a Quake light that is aimed by other keys, so that its "angle" is the width of its cone.
bool ng_keys_have_cone(ng_game game, ng_keys keys);

/// The name of the key that its rotation is read from, or would be if it had that key.
const char *ng_heading_key(ng_game game, ng_keys keys);

/// Which of the three numbers of its "mangle" is the yaw.
size_t ng_mangle_yaw_index(ng_keys keys);

/// Doom 3's "rotation", whose rows may be scaled; or else the turn that its other keys give.
ng_basis ng_keys_axes(ng_game game, ng_keys keys);
ng_rotation ng_keys_rotation(ng_game game, ng_keys keys);

/// At the world's origin if it has no "origin".
ng_pose ng_keys_pose(ng_game game, ng_keys keys);
