// Which face, corner, edge or texture of the selected brushes a cursor is on.
#pragma once

#include "shared/sim/world/world.h"

/// In widget sizes: how near the cursor must be to a corner, or to an edge.
#define NG_CORNER_REACH 0.13

#define NG_TEXTURE_HANDLES 6

/// A handle on a part of a brush. It is drawn and dragged as the selection's own of that name is.
typedef struct ng_brush_handle {
    ng_pick pick;
    ng_gizmo_frame frame;
} ng_brush_handle;

/// For the handle sets that take a face, a corner or an edge, which are seen through anything. With any other
/// it finds nothing.
ng_brush_handle ng_pick_brush_part(const ng_world *world, const ng_player *player);

/// The handles of the texture that the player's tool names, on the lead of the selection. Returns how many.
size_t ng_texture_handles(const ng_world *world, const ng_player *player,
                          ng_brush_handle handles[NG_TEXTURE_HANDLES]);

/// Where a ray enters a brush from outside.
typedef struct ng_face_hit {
    double distance; // HUGE_VAL if it does not
    uint32_t face;   // of a brush that is not curved
    ng_dvec normal;
} ng_face_hit;

ng_face_hit ng_brush_face_hit(const ng_world *world, const ng_prop *brush, ng_ray ray);
