// The gizmo's public calls.
#include "shared/base/memory.h"
#include "shared/library/checks.h"
#include "shared/widget/draw_list.h"
#include "shared/widget/typed.h"
#include "shared/widget/wireframe.h"

#define LARGEST_HANDLE 100
#define HIGHEST_LAYER 1000000

static ng_problem kind_problem(const ng_widget_kind *kind)
{
    if (kind == NULL)
        return ng_missing("desc.handles[].kind");
    if (kind->pick == NULL)
        return ng_missing("desc.handles[].kind.pick");
    if (kind->drag == NULL)
        return ng_missing("desc.handles[].kind.drag");
    if (kind->shapes == NULL)
        return ng_missing("desc.handles[].kind.shapes");
    if ((unsigned)kind->motion > NG_WIDGET_REPORTS)
        return ng_out_of_range("desc.handles[].kind.motion", "must be an ng_widget_motion");
    if (kind->layer < 0 || kind->layer > HIGHEST_LAYER)
        return ng_out_of_range("desc.handles[].kind.layer", "must be from 0 to 1,000,000");
    if (!ng_is_zeroed(kind->reserved, sizeof(kind->reserved)))
        return ng_out_of_range("desc.handles[].kind.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

static ng_problem handle_problem(const ng_gizmo_handle *handle)
{
    if ((unsigned)handle->axis > NG_AXIS_VIEW)
        return ng_out_of_range("desc.handles[].axis", "must be an ng_axis");
    if (!(handle->size >= 0 && handle->size <= LARGEST_HANDLE))
        return ng_out_of_range("desc.handles[].size", "must be from 0 to 100");
    if (!ng_is_zeroed(handle->reserved, sizeof(handle->reserved)))
        return ng_out_of_range("desc.handles[].reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

static bool is_snap(double step)
{
    return step >= 0 && isfinite(step);
}

/// Checks it, and gives it in `d` with its defaults filled in.
static ng_problem resolve_gizmo_desc(const ng_gizmo_desc *desc, ng_gizmo_desc *d)
{
    static const ng_gizmo_handle defaults[] = {{&ng_arrow, .axis = NG_AXIS_X}, {&ng_arrow, .axis = NG_AXIS_Y},
                                               {&ng_arrow, .axis = NG_AXIS_Z}, {&ng_disc, .axis = NG_AXIS_X},
                                               {&ng_disc, .axis = NG_AXIS_Y},  {&ng_disc, .axis = NG_AXIS_Z}};
    *d = desc != NULL ? *desc : (ng_gizmo_desc){0};
    if (d->handles == NULL && d->handle_count > 0)
        return ng_missing("desc.handles");
    if (d->handles == NULL) {
        d->handles = defaults;
        d->handle_count = NG_COUNT(defaults);
    }
    if (d->handle_count > NG_GIZMO_MAX_HANDLES)
        return ng_out_of_range("desc.handle_count", "must be at most 64");
    if (!ng_unit_resolve(&d->unit))
        return ng_out_of_range("desc.unit", NG_RULE_UNIT);
    if (!is_snap(d->snap_distance))
        return ng_out_of_range("desc.snap_distance", NG_RULE_NOT_NEGATIVE);
    if (!is_snap(d->snap_degrees))
        return ng_out_of_range("desc.snap_degrees", NG_RULE_NOT_NEGATIVE);
    if (!is_snap(d->snap_factor))
        return ng_out_of_range("desc.snap_factor", NG_RULE_NOT_NEGATIVE);
    if (!ng_is_zeroed(d->reserved, sizeof(d->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    ng_problem problem = NG_NO_PROBLEM;
    for (size_t i = 0; i < d->handle_count && !ng_is_problem(problem); i++)
        problem = ng_problem_at(
            ng_first_problem(kind_problem(d->handles[i].kind), handle_problem(&d->handles[i])), i);
    return problem;
}

/// `input` and `modifiers` may be NULL.
static ng_problem resolve_gizmo(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                const ng_modifiers *modifiers, ng_gizmo_desc *resolved)
{
    ng_problem problem = resolve_gizmo_desc(desc, resolved);
    if (gizmo == NULL)
        return ng_missing("gizmo");
    problem = ng_first_problem(problem, ng_gizmo_problem(gizmo));
    if (!ng_is_problem(problem) && (size_t)gizmo->held > resolved->handle_count)
        return ng_out_of_range("gizmo.held", "must be from 0 to the number of handles");
    problem = ng_first_problem(problem, input != NULL ? ng_input_problem(input) : NG_NO_PROBLEM);
    return ng_first_problem(problem, modifiers != NULL ? ng_modifiers_problem(modifiers) : NG_NO_PROBLEM);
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
    const ng_result result = input != NULL && next != NULL
                                 ? resolve_gizmo(desc, gizmo, input, &modifiers, &resolved).result
                                 : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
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
    const ng_result result = text != NULL && typed != NULL
                                 ? resolve_gizmo(desc, gizmo, NULL, NULL, &resolved).result
                                 : NG_ERROR_MISSING;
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
    const ng_result result = input != NULL && shapes != NULL && count != NULL
                                 ? resolve_gizmo(desc, gizmo, input, NULL, &resolved).result
                                 : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    const ng_gizmo_setup setup = setup_of(&resolved, NG_ROUND_POSE);
    const ng_pointer pointer = ng_pointer_from(input);
    size_t needed = 0;
    if (ng_is_problem(ng_gizmo_draw_list(&setup, gizmo, &pointer, resolved.unit, NULL, &needed)))
        return NG_ERROR_RANGE;
    if (needed > room)
        return NG_ERROR_NO_ROOM;
    ng_gizmo_draw_list(&setup, gizmo, &pointer, resolved.unit, shapes, count);
    return NG_OK;
}

ng_problem ng_check_gizmo(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                          const ng_modifiers *modifiers)
{
    ng_gizmo_desc resolved;
    const ng_problem problem = resolve_gizmo(desc, gizmo, input, modifiers, &resolved);
    if (ng_is_problem(problem) || input == NULL)
        return problem;
    const ng_gizmo_setup setup = setup_of(&resolved, NG_ROUND_POSE);
    const ng_pointer pointer = ng_pointer_from(input);
    size_t count = 0;
    return ng_gizmo_draw_list(&setup, gizmo, &pointer, resolved.unit, NULL, &count);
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
