// Walks at random, with no network, and checks every tick: the walker is in no solid, has passed through
// none, and is not wedged.
#pragma once

#include "shared/map/load.h"
#include "shared/sim/world/world.h"

typedef struct ng_wander_totals {
    int64_t ticks, starts, starts_in_solids, jumps, steps_up, void_falls;
    double distance; // in units
} ng_wander_totals;

typedef struct ng_wander_desc {
    uint64_t seed;
    int64_t ticks;
    int64_t ticks_per_start; // each is by an entity or on top of a brush
} ng_wander_desc;

/// Joins the world as player 1. It fails at the first violation.
bool ng_wander(ng_world *world, ng_wander_desc desc, ng_wander_totals *totals, ng_error *violation);

/// On a map, with a summary on standard output.
bool ng_wander_and_report(ng_level_files files, uint64_t seed, double hours, bool json, ng_error *error);
