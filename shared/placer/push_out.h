// Inside the placer: the search for the nearest place round a target that may be stuck.
#pragma once

#include "shared/placer/landing.h"

#define NG_PUSH_OUT_MAX_VISITS 32

typedef struct ng_target {
    ng_dvec position; // of the shape, standing where the downward trace ended
    ng_dvec on_ray;   // where that trace began
    double height;    // how far it went
    bool is_in_wall;  // `on_ray` is inside a solid, so the shape may leave by any side
} ng_target;

/// The best landing that beats `to_beat`, among at most NG_PUSH_OUT_MAX_VISITS positions; with one visit,
/// only the target itself is tried.
ng_landing ng_push_out(const ng_probe *probe, ng_target target, size_t visits, ng_score to_beat);
