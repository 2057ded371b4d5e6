#include "shared/widget/widget.h"

#define NEAREST_DEPTH 1.0F
#define SAME_STRAY 0.001F

// The boxes are far wider than the arrows, so the nearer box would steal clicks from an arrow that
// is plainly under the cursor.
bool ng_widget_hit_is_better(const ng_widget_hit *a, const ng_widget_hit *b)
{
    return fabsf(a->stray - b->stray) > SAME_STRAY ? a->stray < b->stray : a->distance < b->distance;
}

ng_gaze ng_gaze_at(const ng_viewer *viewer, versors orientation)
{
    const versors inverse = glms_quat_conjugate(orientation);
    const float unit = viewer->unit > 0 ? viewer->unit : 1;
    const float depth = -glms_vec3_dot(viewer->eye, viewer->forward);
    return (ng_gaze){
        .eye = glms_quat_rotatev(inverse, viewer->eye),
        .direction = glms_quat_rotatev(inverse, viewer->direction),
        .forward = glms_quat_rotatev(inverse, viewer->forward),
        .size = depth >= NEAREST_DEPTH * unit ? depth * viewer->scale : 0,
        .unit = unit,
    };
}

float ng_widget_opacity(const ng_gaze *gaze, float sine)
{
    return gaze->size > 0 ? (float)ng_clamp((sine - NG_TOO_SHALLOW) / (NG_FULLY_SHOWN - NG_TOO_SHALLOW), 0, 1)
                          : 0;
}

int32_t ng_drag_factor(double cursor, int32_t anchor)
{
    // Rounded as the anchor was, so that coming back gives exactly 1.
    return ng_round((round(cursor) / anchor - 1) * NG_FACTOR_ONE, NG_DRAG_LIMIT);
}
