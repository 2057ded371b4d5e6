// Finds what a camera may see, at a cost that follows the view and not the size of the world.
//
// The map's brushes are drawn, nearest first, into a coarse depth buffer on the CPU (occlusion.h). Brushes,
// props and shadows are then tested against it through their trees; props that are held or being smoothed
// are tested where they are drawn. With much of the world in view, a sweep over all props replaces the tree.
// Only what shows through a slit narrower than a pixel can be missed.
#pragma once

#include "client/render/occlusion.h"
#include "shared/session/predict/scene.h"

typedef NG_ARRAY(const ng_prop *) ng_prop_refs;

typedef struct ng_near_brush {
    size_t index;
    double distance;
} ng_near_brush;

/// All zero is a new one. Each list is in the order of the level or of the world, so that ties in depth
/// go the same way from frame to frame. The props last until the world next changes.
typedef struct ng_culling {
    // For the caller to set.
    NG_ARRAY(bool) has_holes; // by brush, and then it hides nothing; may be empty
    double overhang;          // the farthest that a prop is drawn outside its bounds

    ng_occlusion occlusion;
    NG_ARRAY(ng_near_brush) brushes; // solid ones
    NG_ARRAY(size_t) clips;          // that are drawn, and belong to no entity
    ng_prop_refs brush_entities;
    ng_prop_refs props;
    ng_prop_refs casters; // whose shadows may show, though they themselves may not
} ng_culling;

void ng_culling_free(ng_culling *culling);
void ng_culling_update(ng_culling *culling, const ng_scene *scene, const ng_camera *camera);
