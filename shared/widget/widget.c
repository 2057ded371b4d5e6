#include "shared/widget/widget.h"

#include "shared/math/glm.h"
#include "shared/math/problem.h"

#define NEAREST_WIDGET_DEPTH 1.0F
#define SAME_WIDGET_STRAY 0.001F

#define GRAZE_RANK 1

/// In widget sizes: clear of every handle, and near enough for floats.
#define ORTHOGRAPHIC_DEPTH 8

// The boxes are far wider than the arrows, so the nearer box would steal clicks from an arrow that
// is plainly under the cursor.
bool ng_choice_is_better(const ng_widget_choice *a, const ng_widget_choice *b)
{
    if (a->rank != b->rank)
        return a->rank > b->rank;
    return fabsf((float)a->hit.stray - (float)b->hit.stray) > SAME_WIDGET_STRAY
               ? a->hit.stray < b->hit.stray
               : a->hit.distance < b->hit.distance;
}

bool ng_widget_contend(const ng_widget_kind *kind, const ng_gaze *gaze, ng_widget_choice *best)
{
    if (kind == NULL || kind->pick == NULL || gaze == NULL || best == NULL)
        return false;
    ng_widget_choice own = {.rank = ng_round(GRAZE_RANK + 1 + ng_max(kind->layer, 0), INT32_MAX)};
    if (!kind->pick(gaze, &own.hit)) {
        own.rank = GRAZE_RANK;
        if (kind->graze == NULL || !kind->graze(gaze, &own.hit))
            return false;
    }
    if (isnan(own.hit.distance) || isnan(own.hit.stray))
        return false;
    if (!ng_choice_is_better(&own, best))
        return false;
    *best = own;
    return true;
}

static bool is_direction(ng_dvec vector)
{
    return fabs(ng_dot(vector, vector) - 1) < 0.01;
}

static bool is_length(double length)
{
    return length >= 0 && length <= FLT_MAX;
}

/// Where an orthographic ray starts says nothing, so it is given a start that suits the widget.
static ng_viewer with_fixed_depth(ng_viewer viewer)
{
    if (!(viewer.orthographic_size > 0))
        return viewer;
    const double depth = -ng_dot(viewer.eye, viewer.direction);
    viewer.eye =
        ng_along(viewer.eye, viewer.direction, depth - ORTHOGRAPHIC_DEPTH * viewer.orthographic_size);
    viewer.forward = viewer.direction;
    return viewer;
}

static float size_for(const ng_viewer *viewer)
{
    if (viewer->orthographic_size > 0)
        return (float)viewer->orthographic_size;
    const float depth = -glms_vec3_dot(ng_narrow(viewer->eye), ng_narrow(viewer->forward));
    return depth >= NEAREST_WIDGET_DEPTH ? depth * (float)viewer->scale : 0;
}

ng_problem ng_check_viewer(const ng_viewer *viewer, ng_quat orientation)
{
    if (viewer == NULL)
        return ng_missing("viewer");
    const ng_viewer seen = with_fixed_depth(*viewer);
    if (!is_direction(seen.direction))
        return ng_out_of_range("viewer.direction", "must have unit length");
    if (!is_direction(seen.forward))
        return ng_out_of_range("viewer.forward", "must have unit length");
    if (!is_length(seen.scale))
        return ng_out_of_range("viewer.scale", NG_RULE_NOT_NEGATIVE);
    if (!is_length(seen.orthographic_size))
        return ng_out_of_range("viewer.orthographic_size", NG_RULE_NOT_NEGATIVE);
    if (!ng_is_within(seen.eye, FLT_MAX))
        return ng_out_of_range("viewer.eye", NG_RULE_FINITE);
    return ng_quat_is_finite(orientation) ? NG_NO_PROBLEM : ng_out_of_range("orientation", NG_RULE_FINITE);
}

ng_result ng_gaze_make(const ng_viewer *viewer, ng_quat orientation, ng_gaze *gaze)
{
    const ng_result result = gaze != NULL ? ng_check_viewer(viewer, orientation).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    const ng_viewer seen = with_fixed_depth(*viewer);
    const versors inverse = glms_quat_conjugate(ng_narrow_quat(orientation));
    *gaze = (ng_gaze){
        .eye = ng_widen(glms_quat_rotatev(inverse, ng_narrow(seen.eye))),
        .direction = ng_widen(glms_quat_rotatev(inverse, ng_narrow(seen.direction))),
        .forward = ng_widen(glms_quat_rotatev(inverse, ng_narrow(seen.forward))),
        .size = size_for(&seen),
        .is_orthographic = seen.orthographic_size > 0,
    };
    return NG_OK;
}
