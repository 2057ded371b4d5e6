// What a drag does to the brushes that are held. Until the release their new shapes exist only as a function
// of the drag, so it costs the wire what a prop's does.
#pragma once

#include "shared/brush/csg.h"
#include "shared/sim/world/world_brushes.h"

typedef struct ng_brush_drag {
    ng_grab_type type;
    bool is_still; // it changes nothing
    bool locks;    // the textures
    /// Of whole brushes, or of a texture. For a face, a corner or an edge it is a move.
    ng_affine affine;
    ng_plane plane; // of the faces that move
    ng_dvec corners[2];
    size_t corner_count;
    uint32_t face; // whose texture moves
} ng_brush_drag;

/// `holder` may be a copy with another delta.
ng_brush_drag ng_brush_drag_of(const ng_world *world, const ng_player *holder);

/// Whether it changes that brush, which must be one that is held. It is quick.
bool ng_brush_drag_touches(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush);

/// Replaces the faces by those of a brush that it touches, as it leaves them. An extrusion is shown as a move
/// of the face. False if there are none, or they are no valid brush.
bool ng_brush_drag_faces(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush,
                         ng_brush_faces *faces);

/// For a drag of a face.
static inline bool ng_brush_drag_is_outward(const ng_brush_drag *drag)
{
    return ng_dot(drag->affine.to, drag->plane.normal) > 0;
}

/// Appends what an extrusion leaves of a brush that it touches, and then the new piece. That lies between the
/// two planes, within the neighbouring faces. False, with nothing appended, unless both are sound.
bool ng_brush_drag_extrude(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush,
                           ng_brush_pieces *pieces);

/// Applies it to a copy of any brush that is held. The new data goes in `blobs`, whose outer table is the
/// world's.
ng_refusal ng_brush_drag_apply(const ng_world *world, const ng_brush_drag *drag, ng_blobs *blobs,
                               ng_prop *brush);

/// The side of a brush's hull that moves; or -1.
int32_t ng_brush_drag_side(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush);

/// Where a face's texture has its widget: at the face's middle, with X along the texture's rows and Z out of
/// the face. False if the brush has no such face.
bool ng_texture_frame(const ng_world *world, const ng_prop *brush, uint32_t face, ng_dvec *middle,
                      ng_basis *axes);
