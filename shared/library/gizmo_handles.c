#include "shared/library/gizmo_handles.h"

#include "shared/base/memory.h"

#define LARGEST_HANDLE 100
#define HIGHEST_LAYER 1000000

static ng_result check_handle(const ng_gizmo_handle *handle)
{
    const ng_widget_kind *kind = handle->kind;
    if (kind == NULL || kind->pick == NULL || kind->drag == NULL || kind->shapes == NULL)
        return NG_ERROR_MISSING;
    const bool is_valid =
        (unsigned)kind->motion <= NG_WIDGET_REPORTS && kind->layer >= 0 && kind->layer <= HIGHEST_LAYER &&
        ng_is_zeroed(kind->reserved, sizeof(kind->reserved)) && (unsigned)handle->axis <= NG_AXIS_VIEW &&
        handle->size >= 0 && handle->size <= LARGEST_HANDLE &&
        ng_is_zeroed(handle->reserved, sizeof(handle->reserved));
    return is_valid ? NG_OK : NG_ERROR_RANGE;
}

static bool is_snap(double step)
{
    return step >= 0 && isfinite(step);
}

ng_result ng_gizmo_handles_resolve(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                   ng_gizmo_desc *resolved)
{
    static const ng_gizmo_handle usual[] = {{&ng_arrow, .axis = NG_AXIS_X}, {&ng_arrow, .axis = NG_AXIS_Y},
                                            {&ng_arrow, .axis = NG_AXIS_Z}, {&ng_disc, .axis = NG_AXIS_X},
                                            {&ng_disc, .axis = NG_AXIS_Y},  {&ng_disc, .axis = NG_AXIS_Z}};
    ng_gizmo_desc d = desc != NULL ? *desc : (ng_gizmo_desc){0};
    if (gizmo == NULL || input == NULL || (d.handles == NULL && d.handle_count > 0))
        return NG_ERROR_MISSING;
    if (d.handles == NULL) {
        d.handles = usual;
        d.handle_count = NG_COUNT(usual);
    }
    if (d.handle_count > NG_GIZMO_MAX_HANDLES || !ng_unit_resolve(&d.unit) || !is_snap(d.snap_distance) ||
        !is_snap(d.snap_degrees) || !is_snap(d.snap_factor) ||
        !ng_is_zeroed(d.reserved, sizeof(d.reserved)) || !ng_input_is_valid(input) ||
        !ng_gizmo_is_valid(gizmo) || (size_t)gizmo->held > d.handle_count)
        return NG_ERROR_RANGE;
    ng_result result = NG_OK;
    for (size_t i = 0; i < d.handle_count && result == NG_OK; i++)
        result = check_handle(&d.handles[i]);
    *resolved = d;
    return result;
}

ng_rotation ng_gizmo_handles_orientation(const ng_gizmo_desc *desc, const ng_gizmo_handle *handle,
                                         const ng_pose *pose, const ng_input *input)
{
    // The handles that face the viewer are round, so how this rolls does not show, whichever way is up.
    if (handle->axis == NG_AXIS_VIEW)
        return ng_view_rotation(ng_view_towards(ng_scale(ng_aim_direction(input->forward), -1)));
    const ng_rotation along = ng_axis_rotation((int)handle->axis);
    return desc->is_local || handle->kind->motion == NG_WIDGET_SCALES
               ? ng_rotation_then(along, pose->rotation)
               : along;
}

ng_gaze ng_gizmo_handles_gaze(const ng_gizmo_handle *handle, ng_point pivot, ng_rotation orientation,
                              const ng_input *input)
{
    const double size = handle->size > 0 ? handle->size : 1;
    const ng_viewer viewer = {ng_sub(ng_point_vector(input->eye), ng_point_vector(pivot)),
                              ng_aim_direction(input->aim), ng_aim_direction(input->forward),
                              size * input->scale / NG_WIDGET_SCALE_ONE,
                              size * input->orthographic_size / NG_STEPS_PER_UNIT};
    ng_gaze gaze = {.size = 0};
    ng_gaze_make(&viewer, ng_widen_quat(ng_rotation_quaternion(orientation)), &gaze);
    gaze.data = handle->data;
    return gaze;
}
