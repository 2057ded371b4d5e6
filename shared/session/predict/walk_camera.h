// Where a walker's own camera is. The walker moves in whole ticks, which are run a little ahead of the clock,
// and the camera follows it in between. A step up or down, a push out of a solid and a correction are eased
// in.
#pragma once

#include "shared/base/time.h"
#include "shared/sim/world/entities.h"

typedef struct ng_walk_camera {
    ng_walker walker; // as last seen
    ng_dvec stride;   // how far its last ticks took it, between these two times
    ng_time from, until;
    ng_dvec error; // what is still to be eased out, as of `eased_at`
    ng_time eased_at;
} ng_walk_camera;

ng_walk_camera ng_walk_camera_make(ng_walker walker, ng_time now);

/// For a change that took no time.
void ng_walk_camera_correct(ng_walk_camera *camera, ng_walker walker, ng_time now);

/// For the ticks between two times.
void ng_walk_camera_advance(ng_walk_camera *camera, ng_walker walker, ng_time from, ng_time until);

/// From the walker's eye to the camera. It is within NG_LONGEST_MOVE.
ng_point ng_walk_camera_offset(const ng_walk_camera *camera, ng_time now);
