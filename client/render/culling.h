// Finds what a camera may see, at a cost that follows the view and not the size of the world.
//
// Solid brushes at rest are drawn, nearest first, into a coarse depth buffer on the CPU (occlusion.h).
// Brushes, props and shadows are then tested against it through their trees; whatever is held or being
// smoothed is tested where they are drawn. With much of the world in view, a sweep over all props replaces
// the tree. Only what shows through a slit narrower than a pixel can be missed.
#pragma once

#include "client/render/meshes/shown_brushes.h"
#include "client/render/occlusion.h"

typedef NG_ARRAY(const ng_prop *) ng_prop_refs;

/// A solid hull of the level's, where the map has it; or, while the lists are being made, an edited brush.
typedef struct ng_near_wall {
    size_t index; // in the level's `brushes`
    const ng_prop *edited;
    double distance;
} ng_near_wall;

/// Whether what is behind a wall may show through it. All zero finds none.
typedef struct ng_hole_finder {
    bool (*has_holes)(void *context, const ng_world *world, const ng_near_wall *wall);
    void *context;
} ng_hole_finder;

/// All zero is a new one, which then serves one level. Each list is in the order of the level or of the
/// world, so that ties in depth go the same way from frame to frame. They last until the world next changes.
typedef struct ng_culling {
    // For the caller to set.
    ng_hole_finder holes;
    double overhang; // the farthest that a prop is drawn outside its bounds

    bool has_level;
    ng_bvh see_through; // of the map's solids that are no walls; items are their numbers
    ng_occlusion occlusion;
    ng_dragged_brushes dragged;   // whether they show or not
    NG_ARRAY(ng_near_wall) walls; // the level's
    ng_shown_brushes brushes;     // all others; last come those of each drag
    ng_prop_refs props;
    ng_prop_refs casters; // whose shadows may show, though they themselves may not
} ng_culling;

/// Leaves it all zero.
void ng_culling_free(ng_culling *culling);
void ng_culling_update(ng_culling *culling, const ng_scene *scene, const ng_camera *camera);
