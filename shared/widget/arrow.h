// Handles along an axis: the arrow slides its target, and the stalk stretches it.
#pragma once

#include "shared/widget/widget.h"

// The box that is picked, in widget sizes. It starts clear of the centre, where three would meet.
#define NG_ARROW_START 0.2F
#define NG_ARROW_END 1.5F
#define NG_ARROW_HALF_WIDTH 0.09F
