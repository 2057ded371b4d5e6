// Handles that are dragged in the plane square to their axis. The pad is a square that slides its
// target. The other two face the viewer: the dot slides it, and the halo scales it evenly.
#pragma once

#include "shared/widget/widget.h"

// In widget sizes.
#define NG_PAD_MIDDLE 0.45F
#define NG_PAD_HALF 0.14F
#define NG_DOT_RADIUS 0.13F
#define NG_HALO_HALF_WIDTH 0.08F

/// The pad sits in the quarter of its plane that is nearest the viewer, where nothing hides it.
vec3s ng_pad_middle(const ng_gaze *gaze);
