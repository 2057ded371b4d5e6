#include "shared/library/gizmo_checks.h"

#include "shared/base/memory.h"

#define LARGEST_HANDLE 100
#define HIGHEST_LAYER 1000000
#define RULE_WORLD_SIZE "must be from 0 to 65,536 map units"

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

static bool is_world_size(double size, double unit)
{
    return size >= 0 && size <= NG_WORLD_LIMIT * unit;
}

static ng_problem handle_options_problem(const ng_handle_options *options, double unit)
{
    if (!ng_is_within(options->offset, NG_WORLD_LIMIT * unit))
        return ng_out_of_range("desc.handles[].options.offset", "must be within 65,536 map units");
    if (!is_world_size(options->world_size, unit))
        return ng_out_of_range("desc.handles[].options.world_size", RULE_WORLD_SIZE);
    for (size_t i = 0; i < NG_COUNT(options->limits); i++)
        if (!(options->limits[i].least <= options->limits[i].most))
            return ng_out_of_range("desc.handles[].options.limits", "must each have least <= most");
    if ((unsigned)options->reports_as > NG_WIDGET_REPORTS)
        return ng_out_of_range("desc.handles[].options.reports_as", "must be an ng_widget_motion");
    if (!isfinite(options->values[0]) || !isfinite(options->values[1]))
        return ng_out_of_range("desc.handles[].options.values", NG_RULE_FINITE);
    if (!ng_is_zeroed(options->reserved, sizeof(options->reserved)))
        return ng_out_of_range("desc.handles[].options.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

static ng_problem gizmo_options_problem(const ng_gizmo_options *options, double unit)
{
    if (options->targets == NULL && options->target_count > 0)
        return ng_missing("desc.options.targets");
    if (!is_world_size(options->world_size, unit))
        return ng_out_of_range("desc.options.world_size", RULE_WORLD_SIZE);
    if (!ng_is_zeroed(options->reserved, sizeof(options->reserved)))
        return ng_out_of_range("desc.options.reserved", NG_RULE_ZERO);
    ng_problem problem = NG_POSE_PROBLEM(&options->parent, "desc.options.parent");
    for (size_t i = 0; i < options->target_count && !ng_is_problem(problem); i++)
        problem = ng_problem_at(NG_POSE_PROBLEM(&options->targets[i], "desc.options.targets[]"), i);
    return problem;
}

static ng_problem handle_problem(const ng_gizmo_handle *handle, double unit)
{
    if ((unsigned)handle->axis > NG_AXIS_VIEW)
        return ng_out_of_range("desc.handles[].axis", "must be an ng_axis");
    if (!(handle->size >= 0 && handle->size <= LARGEST_HANDLE))
        return ng_out_of_range("desc.handles[].size", "must be from 0 to 100");
    if (!ng_is_zeroed(handle->reserved, sizeof(handle->reserved)))
        return ng_out_of_range("desc.handles[].reserved", NG_RULE_ZERO);
    return handle->options != NULL ? handle_options_problem(handle->options, unit) : NG_NO_PROBLEM;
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
    static const ng_gizmo_options no_options = {.world_size = 0};
    *d = desc != NULL ? *desc : (ng_gizmo_desc){0};
    d->options = d->options != NULL ? d->options : &no_options;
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
    ng_problem problem = gizmo_options_problem(d->options, d->unit);
    for (size_t i = 0; i < d->handle_count && !ng_is_problem(problem); i++)
        problem = ng_problem_at(
            ng_first_problem(kind_problem(d->handles[i].kind), handle_problem(&d->handles[i], d->unit)), i);
    return problem;
}

ng_problem ng_gizmo_resolve(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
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
