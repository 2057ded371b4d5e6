// Inside the placer: what the eye can see. Whatever hides one point tends to hide the next, so it is
// tried before the whole world is.
#pragma once

#include "shared/placer/collision_cache.h"

typedef struct ng_sightlines {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_dvec eye;
    bool was_blocked, has_screen;
    ng_solid screen;
} ng_sightlines;

void ng_sightlines_init(ng_sightlines *sight, const ng_collision *collision, const ng_place_rules *rules,
                        ng_dvec eye);
bool ng_sightlines_reach(ng_sightlines *sight, ng_dvec point);
