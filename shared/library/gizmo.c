// The gizmo's public calls.
#include "shared/base/memory.h"
#include "shared/library/checks.h"
#include "shared/widget/draw_list.h"
#include "shared/widget/typed.h"
#include "shared/widget/wireframe.h"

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

/// Checks the desc and the gizmo, and gives the desc with its defaults filled in.
static ng_result resolve(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, ng_gizmo_desc *resolved)
{
    static const ng_gizmo_handle defaults[] = {{&ng_arrow, .axis = NG_AXIS_X}, {&ng_arrow, .axis = NG_AXIS_Y},
                                               {&ng_arrow, .axis = NG_AXIS_Z}, {&ng_disc, .axis = NG_AXIS_X},
                                               {&ng_disc, .axis = NG_AXIS_Y},  {&ng_disc, .axis = NG_AXIS_Z}};
    ng_gizmo_desc d = desc != NULL ? *desc : (ng_gizmo_desc){0};
    if (gizmo == NULL || (d.handles == NULL && d.handle_count > 0))
        return NG_ERROR_MISSING;
    if (d.handles == NULL) {
        d.handles = defaults;
        d.handle_count = NG_COUNT(defaults);
    }
    if (d.handle_count > NG_GIZMO_MAX_HANDLES || !ng_unit_resolve(&d.unit) || !is_snap(d.snap_distance) ||
        !is_snap(d.snap_degrees) || !is_snap(d.snap_factor) ||
        !ng_is_zeroed(d.reserved, sizeof(d.reserved)) || !ng_gizmo_is_valid(gizmo) ||
        (size_t)gizmo->held > d.handle_count)
        return NG_ERROR_RANGE;
    ng_result result = NG_OK;
    for (size_t i = 0; i < d.handle_count && result == NG_OK; i++)
        result = check_handle(&d.handles[i]);
    *resolved = d;
    return result;
}

static ng_result resolve_with_input(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                    ng_gizmo_desc *resolved)
{
    const ng_result result = input != NULL ? resolve(desc, gizmo, resolved) : NG_ERROR_MISSING;
    return result == NG_OK && !ng_input_is_valid(input) ? NG_ERROR_RANGE : result;
}

/// Less than one step is no snapping.
static double snap_in_steps(double steps)
{
    return steps >= 1 ? steps : 0;
}

static ng_gizmo_setup setup_of(const ng_gizmo_desc *desc, ng_rounding rounding)
{
    return (ng_gizmo_setup){
        desc->handles, desc->handle_count, desc->is_local, rounding,
        .rules.snap = {[NG_WIDGET_SLIDES] =
                           snap_in_steps(desc->snap_distance / desc->unit * NG_STEPS_PER_UNIT),
                       [NG_WIDGET_TURNS] = snap_in_steps(desc->snap_degrees * NG_STEPS_PER_DEGREE),
                       [NG_WIDGET_SCALES] = snap_in_steps(desc->snap_factor * NG_FACTOR_ONE)}};
}

static ng_result step(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                      ng_modifiers modifiers, ng_rounding rounding, ng_gizmo *next, ng_drag_delta *delta)
{
    ng_gizmo_desc resolved;
    const ng_result result =
        next != NULL ? resolve_with_input(desc, gizmo, input, &resolved) : NG_ERROR_MISSING;
    if (result != NG_OK || !ng_modifiers_are_valid(&modifiers))
        return result != NG_OK ? result : NG_ERROR_RANGE;
    const ng_gizmo_setup setup = setup_of(&resolved, rounding);
    ng_gizmo state = *gizmo;
    const ng_gizmo_result found = ng_gizmo_advance(
        &setup, &(ng_gizmo_input){ng_pointer_from(input), input->buttons, modifiers}, &state);
    *next = state;
    if (delta != NULL)
        *delta = found.delta;
    return NG_OK;
}

ng_result ng_gizmo_step(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                        ng_gizmo *next)
{
    return step(desc, gizmo, input, (ng_modifiers){0}, NG_ROUND_POSE, next, NULL);
}

ng_result ng_gizmo_step_with(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                             const ng_modifiers *modifiers, ng_gizmo *next, ng_drag_delta *delta)
{
    return step(desc, gizmo, input, modifiers != NULL ? *modifiers : (ng_modifiers){0}, NG_ROUND_DELTA, next,
                delta);
}

ng_result ng_typed_parse(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const char *text, ng_typed *typed)
{
    ng_gizmo_desc resolved;
    const ng_result result =
        text != NULL && typed != NULL ? resolve(desc, gizmo, &resolved) : NG_ERROR_MISSING;
    if (result == NG_OK)
        *typed = gizmo->held != 0
                     ? ng_typed_from_text(ng_text_of(text), &resolved.handles[gizmo->held - 1], resolved.unit)
                     : (ng_typed){0};
    return result;
}

ng_result ng_gizmo_shapes(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                          ng_gizmo_shape *shapes, size_t room, size_t *count)
{
    ng_gizmo_desc resolved;
    const ng_result result = shapes != NULL && count != NULL
                                 ? resolve_with_input(desc, gizmo, input, &resolved)
                                 : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    const ng_gizmo_setup setup = setup_of(&resolved, NG_ROUND_POSE);
    const ng_pointer pointer = ng_pointer_from(input);
    size_t needed = 0;
    if (!ng_gizmo_draw_list(&setup, gizmo, &pointer, resolved.unit, NULL, &needed))
        return NG_ERROR_RANGE;
    if (needed > room)
        return NG_ERROR_NO_ROOM;
    ng_gizmo_draw_list(&setup, gizmo, &pointer, resolved.unit, shapes, count);
    return NG_OK;
}

ng_result ng_gizmo_shape_lines(const ng_gizmo_shape *shape, ng_dvec ends[2 * NG_SHAPE_MAX_LINES],
                               size_t *line_count)
{
    if (shape == NULL || ends == NULL || line_count == NULL)
        return NG_ERROR_MISSING;
    const size_t count = ng_wireframe(shape, ends);
    if (count == 0)
        return NG_ERROR_RANGE;
    *line_count = count;
    return NG_OK;
}
