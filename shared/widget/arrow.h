// The arrow, which slides its target along an axis.
#pragma once

#include "shared/widget/widget.h"

// The box that is picked, in widget sizes. It starts clear of the centre, where three would meet.
#define NG_ARROW_START 0.2F
#define NG_ARROW_END 1.5F
#define NG_ARROW_HALF_WIDTH 0.09F

/// The sine of 8 degrees. Nearer to end-on, a pixel would fling the target away.
#define NG_ARROW_END_ON 0.139173F

extern const ng_widget_kind ng_arrow;
