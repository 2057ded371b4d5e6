// Inside the placer: ways out of a mesh.
#pragma once

#include "shared/placer/mesh_contact.h"

typedef struct ng_mesh_escape {
    const ng_triangle *blocker;
    ng_dvec eye, free_point; // in the world. They tell which side of a surface the user means
    double farthest;         // longer ways out are of no use
} ng_mesh_escape;

/// Visits planes that the shape's position could be in front of, to take the part out of the obstacle that
/// the blocker belongs to.
void ng_mesh_exits(const ng_mesh_pair *pair, const ng_mesh_escape *escape, ng_planes_visitor *visit,
                   void *context);
