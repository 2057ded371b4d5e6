// A few boxes that together enclose a mesh and its inside.
//
// A grid is cut at the mesh's largest flat faces. Its cells that the mesh meets or encloses are joined into
// boxes, and the boxes that add least empty space are then merged.
#pragma once

#include "shared/assets/form/asset.h"

#define NG_MOST_POLYGON_CORNERS 12

typedef struct ng_polygon {
    size_t count;
    ng_dvec corners[NG_MOST_POLYGON_CORNERS];
} ng_polygon;

typedef NG_ARRAY(ng_bounds) ng_boxes;

/// The caller frees the items of both.
typedef struct ng_mesh_boxes {
    ng_boxes boxes;
    ng_boxes inside; // the cells that it encloses and does not meet
    double volume;   // of the cells that it meets or encloses
} ng_mesh_boxes;

ng_mesh_boxes ng_mesh_boxes_make(const ng_asset *mesh, size_t most);

/// The part of a triangle that is in the box.
ng_polygon ng_mesh_triangle_in(const ng_asset *mesh, size_t triangle, ng_bounds box);

/// Its length is twice the area.
ng_dvec ng_polygon_area(const ng_polygon *polygon);
