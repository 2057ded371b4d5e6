// Occlusion culling: a coarse depth buffer on the CPU, which errs towards showing.
//
// A tile knows how far off its farthest pixel can be. Few faces cover a whole tile, so it also gathers the
// pixels of those that cover a part, and counts them once together they cover it all. Coverage is thus as
// fine as the window's units: two brushes that touch leave no crack, and a slit between two stays open.
#pragma once

#include "client/view/camera.h"
#include "shared/base/memory.h"
#include "shared/geometry/hull.h"

/// Nearness is the inverse of depth, which changes evenly across a face on the screen. 0 is the horizon.
typedef struct ng_tile {
    float nearness;         // that all of its pixels have, at least
    float partial_nearness; // likewise for those...
    uint64_t partial_mask;  // ...whose bits are set here
} ng_tile;

/// The pixels of one row that a face covers: from `left` up to `right`.
typedef struct ng_row_span {
    int left, right;
} ng_row_span;

/// All zero is a new one.
typedef struct ng_occlusion {
    ng_dvec eye;
    ng_basis
        projection;    // from the eye's offset to x and y on the screen, each times the depth; and the depth
    ng_basis rays;     // its inverse
    bool is_ortho;     // then nothing occludes...
    ng_bounds box;     // ...and this is what shows
    int columns, rows; // of tiles
    NG_ARRAY(ng_tile) tiles;
    NG_ARRAY(float) blocks;      // the least nearness in each square of tiles, as of their last update
    NG_ARRAY(ng_row_span) spans; // of the face that is being added
} ng_occlusion;

void ng_occlusion_free(ng_occlusion *occlusion);

/// Starts again with no occluders.
void ng_occlusion_begin(ng_occlusion *occlusion, const ng_camera *camera);

/// Hulls hide the most if the nearest come first. One that the eye is inside hides nothing. `origin` is
/// where the hull's own is.
void ng_occlusion_add(ng_occlusion *occlusion, const ng_hull *hull, ng_dvec origin);

/// Call it after adding hulls. It changes no result, but speeds up the tests of large hidden boxes.
void ng_occlusion_update_blocks(ng_occlusion *occlusion);

/// False only if all of the box is off the screen.
bool ng_occlusion_has_in_view(const ng_occlusion *occlusion, ng_bounds bounds);

/// False only if all of the box is off the screen or behind what has been added.
bool ng_occlusion_shows(const ng_occlusion *occlusion, ng_bounds bounds);
