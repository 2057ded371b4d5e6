// The handles on the selected brushes themselves: faces, corners and edges, and a face's texture.
#pragma once

#include "client/render/gizmos/handle_draw.h"

/// Or an edge.
static inline bool ng_is_dragging_corner(const ng_player *player)
{
    const ng_grab_type type = ng_part_grab_type(player->part);
    return type == NG_GRAB_CORNER || type == NG_GRAB_EDGE;
}

/// Those of the tool's handle set, while nothing is held.
void ng_brush_gizmos_draw_handles(ng_canvas *canvas, const ng_frame *frame);

/// The faces that a player is dragging, where they are now.
void ng_brush_gizmos_draw_held_faces(ng_canvas *canvas, const ng_frame *frame, const ng_player *holder);

/// A corner, or the middle of an edge, that is under the cursor or held.
void ng_brush_gizmos_draw_lit_corner(ng_canvas *canvas, const ng_frame *frame, ng_dvec point,
                                     uint32_t colour);
