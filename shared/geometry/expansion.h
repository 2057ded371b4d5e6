// Moving one convex body against another is the same as moving a point against the first expanded by
// the second. That expanded solid's planes do not depend on the point, and give both depths and sweeps.
#pragma once

#include "shared/geometry/body.h"

/// Takes the planes a few at a time. Return false to stop.
typedef bool ng_planes_visitor(void *context, const ng_plane *planes, size_t count);

/// The first are cheaper, and often show alone that the bodies are apart.
typedef enum ng_faces {
    NG_FACES_OF_SIDES, // a side of one body against a corner of the other
    NG_FACES_OF_EDGES, // an edge against an edge
} ng_faces;

/// Visits faces of the space of offsets by which `mover` would overlap `solid`; some may repeat.
/// Returns false if the visitor stopped it.
bool ng_expand(const ng_body *solid, const ng_body *mover, ng_faces faces, ng_planes_visitor *visit,
               void *context);

/// Both kinds of faces.
bool ng_expand_fully(const ng_body *solid, const ng_body *mover, ng_planes_visitor *visit, void *context);

typedef struct ng_depth_query {
    ng_dvec offset;
    double touching;
    double depth; // starts as HUGE_VAL
} ng_depth_query;

/// A visitor for an ng_depth_query, which stops if the depth is at most `touching`.
bool ng_measure_depth(void *context, const ng_plane *planes, size_t count);

typedef struct ng_sweep_query {
    ng_ray path;
    double touching;
    ng_interval inside; // starts as NG_WHOLE_RAY
    ng_dvec normal;     // where the path enters
} ng_sweep_query;

/// A visitor for an ng_sweep_query, which stops if the path is never `touching` deep.
bool ng_clip_sweep(void *context, const ng_plane *planes, size_t count);

typedef struct ng_contact {
    double distance;
    ng_dvec normal;
} ng_contact;

/// The shortest move that frees `mover`, displaced by `offset`; 0 if that is at most `touching`.
double ng_body_depth(const ng_body *solid, const ng_body *mover, ng_dvec offset, double touching);

/// Displaces `mover` along `path` until it is `touching` deep in `solid`; false if it never is.
bool ng_body_sweep(const ng_body *solid, const ng_body *mover, ng_ray path, double touching,
                   ng_contact *contact);
