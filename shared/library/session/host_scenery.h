// A game's collision, in the simulation's space, for an ng_level_host.
#pragma once

#include "shared/sim/fields/host_space.h"

typedef struct ng_host_scenery {
    ng_host_space space;
    ng_collision collision; // all zero if there is none
} ng_host_scenery;

double ng_host_scenery_trace(void *scenery, ng_ray ray, double length, bool look_out);
void ng_host_scenery_overlap(void *scenery, ng_bounds bounds, ng_body_visitor *visit, void *context);
