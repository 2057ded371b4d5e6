// How far props fall, straight down and all at once: a stack stays a stack, and books stay in their case.
// They fall through entities.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_fall {
    double distance;        // negative if it is sunk less than halfway into a floor; 0 if it has not landed
    bool has_landed;        // or else nothing is below it
    const ng_prop *carrier; // the one of the others that it lands on, if any
} ng_fall;

/// `props` are copies of the world's, in order of id, and each gets one of `falls`.
void ng_measure_falls(const ng_world *world, const ng_prop *props, size_t count, ng_fall *falls);
