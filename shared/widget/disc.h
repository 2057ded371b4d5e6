// The disc, which turns its target round an axis.
#pragma once

#include "shared/widget/widget.h"

// In widget sizes: the band from here to 1 is picked.
#define NG_DISC_INNER 0.9F
#define NG_DISC_MIDDLE 0.95F

/// The sine of 20 degrees. Tilted less than this the band is too thin to hit, so a ray that passes
/// within NG_DISC_RIM_REACH of its middle, as it looks on screen, hits it too.
#define NG_DISC_EDGE_ON 0.342020F
#define NG_DISC_RIM_REACH 0.08F

/// A point, in the disc's space, to send the ray through for the drag to read `degrees`.
vec3s ng_disc_point(const ng_gaze *gaze, ng_drag state, double degrees);
