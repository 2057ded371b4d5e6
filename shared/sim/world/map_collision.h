// Rays and shapes against the map as it now is: its static brushes but for those that are masked, and the
// brushes that have been edited or made.
#pragma once

#include "shared/sim/world/world.h"

/// As ng_level_trace().
double ng_world_trace_map(const ng_world *world, ng_ray ray, double length, bool look_out);

/// Visits the solids that may meet `bounds`.
void ng_world_overlap_map(const ng_world *world, ng_bounds bounds, ng_body_visitor *visit, void *context);

/// The same for the clips that have been edited or made. `matters` says which kinds of clip.
void ng_world_overlap_edited_clips(const ng_world *world, ng_bounds bounds, ng_matters matters,
                                   ng_body_visitor *visit, void *context);
