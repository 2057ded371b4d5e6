// Shows which way an entity faces when its box does not turn with it.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

/// The pose in which to draw the kind's hulls. An unturned box fills the same space whichever way its entity
/// faces, and has its paler side the nearest to that way.
ng_shown_pose ng_heading_box_pose(const ng_kind *kind, ng_shown_pose pose);

/// An arrow from each such entity that this player places, hovers over or has selected.
void ng_headings_draw(ng_canvas *canvas, const ng_frame *frame);
