// The widgets of the selection's keys, and those that other players are dragging.
#pragma once

#include "client/render/gizmos/handle_draw.h"

/// Their outlines, which go under every handle.
void ng_key_gizmos_draw_outlines(ng_canvas *canvas, const ng_frame *frame);

/// The handles of the lead of one's own selection, while nothing is held.
void ng_key_gizmos_draw_handles(ng_canvas *canvas, const ng_frame *frame);

/// The handle that a player holds, and the value that the drag gives its key.
void ng_key_gizmos_draw_held(ng_canvas *canvas, const ng_frame *frame, const ng_player *holder);
