// Branch and bound over the triangles of a mesh that lie in a box. A shape on a fine mesh covers thousands,
// but most questions want only the best one, such as the highest.
#pragma once

#include "shared/geometry/body.h"
#include "shared/geometry/mesh.h"

/// The space within an extent along each of three directions of the world, measured from `origin`.
typedef struct ng_slabs {
    ng_dvec origin;
    ng_dvec axes[3];
    ng_extent extents[3];
} ng_slabs;

typedef struct ng_mesh_search {
    const ng_body *body; // whose hull is a mesh
    ng_slabs region;
    /// The most that any triangle with these extents along the region's axes could score. If it is NULL, a
    /// triangle scores at most how far it reaches along `direction`.
    double (*bound)(const void *context, const ng_extent extents[3]);
    ng_dvec direction;
    /// Gets each triangle that might score more than `best`, measured from the region's origin, and returns
    /// the best score so far. HUGE_VAL ends the search.
    double (*visit)(void *context, const ng_triangle *triangle, double best);
    void *context;
    ng_slope slope; // to the region's last axis. Triangles with the other may be skipped
} ng_mesh_search;

/// Starts from `best`, and returns the last that the visitor gave. The order is the same on every machine.
double ng_mesh_search_run(const ng_mesh_search *search, double best);

/// Visits a convex body as it is. Of a mesh it visits the triangles that meet `bounds`, as flat hulls that
/// last only for the visit, and that all have this rank.
void ng_body_visit_convex(const ng_body *body, uint64_t rank, ng_bounds bounds, ng_body_visitor *visit,
                          void *context);
