// Rays and shapes against the map and the props. Held props are passed through, so that no result
// depends on another player's drag.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_prop_trace {
    const ng_world *world;
    ng_ray ray;
    bool look_out; // of a prop that the ray starts in
    double distance;
    ng_id nearest;
    ng_matters matters;  // of the brushes that count; 0 in a trace of props
    bool finds_entities; // only the brushes of entities count, and each stands for its entity
} ng_prop_trace;

/// Brushes are left out.
ng_prop_trace ng_world_trace_props(const ng_world *world, ng_ray ray, double length, bool look_out);

/// For brushes alone, edited or not. These pass through any hull that the ray starts in.
ng_prop_trace ng_world_trace_brushes(const ng_world *world, ng_ray ray, double length, ng_matters matters);
ng_prop_trace ng_world_trace_brush_entities(const ng_world *world, ng_ray ray, double length,
                                            ng_matters matters);

/// Takes one more prop into account, held or not.
void ng_prop_trace_add(ng_prop_trace *trace, const ng_prop *prop);

/// The distance to the first brush, or prop that is not an entity; or `length`.
double ng_world_trace_solids(const ng_world *world, ng_ray ray, double length);

/// Those same solids, for ng_place().
ng_collision ng_world_collision(const ng_world *world);
