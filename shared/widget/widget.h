// What our kinds of widget have in common. They work in floats: the caller has subtracted the widget's
// position by then, so a drag at the edge of the world is as exact as one in the middle.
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

/// A gaze in floats.
typedef struct ng_gazef {
    vec3s eye, direction, forward;
    float size;
    bool is_orthographic;
} ng_gazef;

/// Converts a gaze. The result lasts until the end of the block.
#define NG_GAZEF(gaze)                                                                                   \
    (&(const ng_gazef){ng_narrow((gaze)->eye), ng_narrow((gaze)->direction), ng_narrow((gaze)->forward), \
                       (float)(gaze)->size, (gaze)->is_orthographic})

/// From the widget towards the camera. Unlike an orthographic camera's eye, it does not follow the cursor.
static inline vec3s ng_gazef_view_vector(const ng_gazef *g)
{
    return g->is_orthographic ? glms_vec3_negate(g->forward) : g->eye;
}

/// How strongly to draw something that is seen at an angle with this sine; 0 if it cannot be grabbed.
float ng_widget_opacity(const ng_gazef *g, float sine);

/// The amount of a scaling drag that has gone from `anchor` to `cursor`.
int32_t ng_drag_factor(double cursor, int32_t anchor);
