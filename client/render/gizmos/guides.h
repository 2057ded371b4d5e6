#pragma once

#include "client/render/gizmos/handle_draw.h"

/// What goes with this player's drag: guide lines, the grid or ticks, the swept arc and the number.
/// `held` is the handle where it is now.
void ng_guides_draw(const ng_handle_draw *held, const ng_frame *frame);
