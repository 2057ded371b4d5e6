// Hulls placed in the world, and the questions that two of them raise.
//
// Moving one convex body against another is the same as moving a point against the first expanded
// by the second. That expanded solid's planes face along either body's sides, or along the cross
// product of an edge of each, and they answer every question here.
#pragma once

#include "shared/geometry/hull.h"

typedef struct ng_body {
    const ng_hull *hull;
    const ng_basis *basis; // NULL: not turned
    ng_dvec origin;
    ng_dvec growth; // its scale along its own axes, less one
} ng_body;

/// `rank` decides ties between bodies, so it must be distinct and the same on every machine.
typedef void ng_body_visitor(void *context, const ng_body *body, uint64_t rank);

/// Return false to stop.
typedef bool ng_plane_visitor(void *context, ng_plane plane);

typedef struct ng_contact {
    double distance;
    ng_dvec normal;
} ng_contact;

/// A point of its hull, and one of its sides, where they are in the world.
ng_dvec ng_body_point(const ng_body *body, ng_dvec local);
ng_plane ng_body_plane(const ng_body *body, uint32_t side);

/// How far its highest corner is above the plane.
double ng_body_height(const ng_body *body, ng_plane plane);

/// How far along `ray` the body begins: negative if the ray starts inside, HUGE_VAL if it misses.
double ng_body_trace(const ng_body *body, ng_ray ray);

/// The normal of the side by which `ray`, which must hit the body, enters it.
ng_dvec ng_body_entry_normal(const ng_body *body, ng_ray ray);

/// Holds the body, though perhaps not tightly.
ng_bounds ng_body_bounds(const ng_body *body);

/// Visits planes that together enclose the offsets by which `mover` would overlap `solid`. Some
/// repeat or only graze that space. Returns false if the visitor stopped it.
bool ng_body_expand(const ng_body *solid, const ng_body *mover, ng_plane_visitor *visit, void *context);

/// Whether the expanded solid has a whole face with this normal, not just an edge or a corner.
bool ng_body_has_facet(const ng_body *solid, const ng_body *mover, ng_dvec normal);

/// The shortest move that frees `mover`, displaced by `offset`; 0 if that is at most `touching`.
double ng_body_depth(const ng_body *solid, const ng_body *mover, ng_dvec offset, double touching);

/// Displaces `mover` along `path` until it is `touching` deep in `solid`; false if it never is.
bool ng_body_sweep(const ng_body *solid, const ng_body *mover, ng_ray path, double touching,
                   ng_contact *contact);
