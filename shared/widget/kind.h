// What our kinds of widget have in common. They work in floats: the caller has subtracted the widget's
// position by then, so a drag at the edge of the world is as exact as one in the middle.
#pragma once

#include "shared/math/glm.h"
#include "shared/widget/widget.h"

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
static inline float ng_widget_opacity(const ng_gazef *g, float sine)
{
    return g->size > 0 ? (float)ng_clamp((sine - NG_TOO_SHALLOW) / (NG_FULLY_SHOWN - NG_TOO_SHALLOW), 0, 1)
                       : 0;
}

/// The amount of a scaling drag that has gone from `anchor` to `cursor`.
static inline int32_t ng_drag_factor(double cursor, int32_t anchor)
{
    // Rounded as the anchor was, so that coming back gives exactly 1.
    return ng_round((round(cursor) / anchor - 1) * NG_FACTOR_ONE, NG_DRAG_LIMIT);
}
