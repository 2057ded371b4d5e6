// A prop's shape and rules, as the placer takes them.
#pragma once

#include "shared/sim/world/prop.h"

/// It points into itself, and so cannot be copied.
typedef struct ng_place_request {
    ng_place_query query; // the caller adds the ray, its lengths and the grid
    ng_place_rules rules;
    ng_box_hull box;
    const ng_hull *box_hull;
    NG_ARRAY(ng_hull *) posed; // the hulls of a model whose bones are turned
} ng_place_request;

/// For the prop with its control at rest, falling along -Z. Its position is ignored.
void ng_place_request_init(ng_place_request *request, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *prop);

/// Puts `box`, which is along the world's axes, in place of the shape.
void ng_place_request_use_box(ng_place_request *request, ng_bounds box);

/// Makes the prop fall against a surface with this normal, along the nearest of its axes.
void ng_place_request_mount(ng_place_request *request, const ng_kind *kind, ng_dvec normal);

/// Snaps the lowest faces of the prop's bounds to a grid of this size.
void ng_place_request_snap(ng_place_request *request, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *prop, double grid);

/// It also frees what the request holds.
ng_placement ng_place_request_run(ng_place_request *request, const ng_collision *collision);
