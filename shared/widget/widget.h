// The steps and limits of a drag with our kinds of widget.
#pragma once

#include "shared/math/quant.h"

/// An anchor is this much finer than an amount, so that its rounding does not show in the result.
#define NG_ANCHOR_STEPS 16
#define NG_ANCHORS_PER_UNIT (NG_STEPS_PER_UNIT * NG_ANCHOR_STEPS)
#define NG_DRAG_LIMIT (1 << 30)

/// An input's scale is stored times the first.
#define NG_WIDGET_SCALE_ONE 65536
#define NG_LEAST_WIDGET_SCALE 256

/// The sines of 8 and 15 degrees. An axis or a plane seen at a shallower angle fades, and below the
/// first it cannot be grabbed, since a pixel would fling the target away.
#define NG_TOO_SHALLOW 0.139173F
#define NG_FULLY_SHOWN 0.26F

/// The tangent of one degree: how near the cursor may take a drag to its vanishing point.
#define NG_VANISHING_SLOPE 0.017455F

typedef enum ng_grip {
    NG_GRIP_DIRECT,  // the grabbed point follows the cursor
    NG_GRIP_TANGENT, // a disc seen edge-on, which rolls under the cursor
} ng_grip;

/// Whether the user means `a` rather than `b`.
bool ng_choice_is_better(const ng_widget_choice *a, const ng_widget_choice *b);
