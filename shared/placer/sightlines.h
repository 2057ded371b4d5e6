// Inside the placer: line-of-sight tests from the eye. The solid that hid one point tends to hide the next,
// so it is tested before the world is traced.
#pragma once

#include "shared/placer/collision_cache.h"

typedef struct ng_sightlines {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_dvec eye;
    bool was_blocked, has_occluder;
    ng_solid occluder;
} ng_sightlines;

void ng_sightlines_init(ng_sightlines *sight, const ng_collision *collision, const ng_place_rules *rules,
                        ng_dvec eye);
bool ng_sightlines_can_see(ng_sightlines *sight, ng_dvec point);
