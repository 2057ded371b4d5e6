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

ng_pose ng_widget_apply(const ng_widget_kind *kind, versors orientation, int32_t amount, ng_pose pose)
{
    const vec3s axis = glms_quat_rotatev(orientation, ng_vec3(1, 0, 0));
    if (kind->motion == NG_WIDGET_TURNS) {
        pose.rotation = ng_rotation_turn(pose.rotation, axis, amount);
    } else {
        const double distance = (double)amount / NG_STEPS_PER_UNIT;
        pose.position = ng_point_from(ng_along(ng_point_vector(pose.position), ng_widen(axis), distance));
    }
    return pose;
}
