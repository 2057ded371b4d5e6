// Checks the shapes of brushes, their entities, and what the world keeps to find them by.
#pragma once

#include "shared/sim/edit/step_result.h"

/// Whether the hull is a closed, convex solid with just these faces. It takes the planes from their points
/// and the rest from the hull's own corners, and so does not trust what built it.
bool ng_audit_solid(const ng_brush_faces *faces, const ng_body *body, ng_error *violation);

/// For every step of the server. It fails if a brush that has changed is no such solid, is outside the world
/// or has no entity, or if anything but an undo, a redo or the host has left an entity with no brushes.
bool ng_audit_brush_step(const ng_step_result *result, ng_error *violation);

/// Whether searches, masks and the lists of entities' brushes agree with the world's rows. It takes as long
/// as the map is large.
bool ng_audit_brush_index(const ng_world *world, ng_error *violation);
