// A brush of a map to edit in a benchmark, and a small map to compare that with.
#pragma once

#include "shared/base/error.h"
#include "shared/sim/world/level.h"

/// A box whose top is in sight of the eye, with room above it for a crate.
typedef struct ng_edit_site {
    ng_id brush;
    ng_dvec top; // the middle of that face
    ng_dvec eye;
} ng_edit_site;

bool ng_edit_site_find(const ng_level *level, ng_edit_site *site, ng_error *error);

/// A room of ten brushes.
ng_level *ng_bench_small_level(ng_error *error);
