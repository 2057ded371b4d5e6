// The gizmo's public calls.
#include "shared/library/gizmo_checks.h"
#include "shared/widget/apply.h"
#include "shared/widget/draw_list.h"
#include "shared/widget/triangles.h"
#include "shared/widget/typed.h"
#include "shared/widget/wireframe.h"

/// Less than one step is no snapping.
static double snap_in_steps(double steps)
{
    return steps >= 1 ? steps : 0;
}

static ng_gizmo_setup setup_of(const ng_gizmo_desc *desc, ng_rounding rounding)
{
    return (ng_gizmo_setup){
        desc->handles,
        desc->handle_count,
        desc->is_local,
        rounding,
        .rules.snap = {[NG_WIDGET_SLIDES] =
                           snap_in_steps(desc->snap_distance / desc->unit * NG_STEPS_PER_UNIT),
                       [NG_WIDGET_TURNS] = snap_in_steps(desc->snap_degrees * NG_STEPS_PER_DEGREE),
                       [NG_WIDGET_SCALES] = snap_in_steps(desc->snap_factor * NG_FACTOR_ONE)},
        .unit = desc->unit,
        .world_size = desc->options->world_size};
}

/// `desc` is resolved.
static ng_gizmo_result advance_gizmo(const ng_gizmo_desc *desc, const ng_input *input,
                                     const ng_modifiers *modifiers, ng_rounding rounding, ng_gizmo *gizmo)
{
    const ng_gizmo_options *options = desc->options;
    const ng_drag_group group = ng_drag_group_of(&gizmo->start, options->targets, options->target_count);
    ng_gizmo_setup setup = setup_of(desc, rounding);
    setup.rules.group = &group;
    const ng_gizmo_input given = {ng_pointer_from(input, options->parent), input->buttons,
                                  modifiers != NULL ? *modifiers : (ng_modifiers){0}};
    return ng_gizmo_advance(&setup, &given, gizmo);
}

static ng_result step_gizmo(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                            const ng_modifiers *modifiers, ng_rounding rounding, ng_gizmo *next,
                            ng_drag_delta *delta)
{
    if (gizmo == NULL || input == NULL || next == NULL)
        return NG_ERROR_MISSING;
    ng_gizmo_desc resolved;
    const ng_result result = ng_gizmo_resolve(desc, gizmo, input, modifiers, &resolved).result;
    if (result != NG_OK)
        return result;
    ng_gizmo state = *gizmo;
    const ng_gizmo_result found = advance_gizmo(&resolved, input, modifiers, rounding, &state);
    *next = state;
    if (delta != NULL)
        *delta = found.delta;
    return NG_OK;
}

ng_result ng_gizmo_step(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                        ng_gizmo *next)
{
    return step_gizmo(desc, gizmo, input, NULL, NG_ROUND_POSE, next, NULL);
}

ng_result ng_gizmo_step_with(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                             const ng_modifiers *modifiers, ng_gizmo *next, ng_drag_delta *delta)
{
    return step_gizmo(desc, gizmo, input, modifiers, NG_ROUND_DELTA, next, delta);
}

/// Checks them all, and finds the first that is held, or else the one that is hit best, or else gives
/// `count`.
static ng_result choose_gizmo(const ng_gizmo_entry *entries, size_t count, const ng_input *input,
                              const ng_modifiers *modifiers, size_t *chosen)
{
    ng_widget_choice best = {.rank = 0};
    size_t held = count;
    *chosen = count;
    for (size_t i = 0; i < count; i++) {
        ng_gizmo_desc resolved;
        const ng_result result =
            ng_gizmo_resolve(entries[i].desc, entries[i].gizmo, input, modifiers, &resolved).result;
        if (result != NG_OK)
            return result;
        ng_gizmo trial = *entries[i].gizmo;
        held = held == count && trial.held != 0 ? i : held;
        if (held != count)
            continue;
        ng_gizmo_result found = advance_gizmo(&resolved, input, modifiers, NG_ROUND_DELTA, &trial);
        found.choice.hit.distance = found.distance;
        if (trial.hovered != 0 && ng_choice_is_better(&found.choice, &best)) {
            best = found.choice;
            *chosen = i;
        }
    }
    *chosen = held != count ? held : *chosen;
    return NG_OK;
}

ng_result ng_gizmo_step_all(const ng_gizmo_entry *entries, size_t count, const ng_input *input,
                            const ng_modifiers *modifiers, size_t *active, ng_drag_delta *delta)
{
    if ((entries == NULL && count > 0) || input == NULL)
        return NG_ERROR_MISSING;
    size_t chosen = count;
    const ng_result result = choose_gizmo(entries, count, input, modifiers, &chosen);
    if (result != NG_OK)
        return result;
    ng_drag_delta found = {{0}};
    for (size_t i = 0; i < count; i++) {
        ng_gizmo *gizmo = entries[i].gizmo;
        if (i == chosen || gizmo->held != 0)
            ng_gizmo_step_with(entries[i].desc, gizmo, input, modifiers, gizmo, i == chosen ? &found : NULL);
        else
            ng_gizmo_pass_over(input->buttons, gizmo);
    }
    if (active != NULL)
        *active = chosen;
    if (delta != NULL)
        *delta = found;
    return NG_OK;
}

ng_result ng_gizmo_apply(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_drag_delta *delta,
                         ng_pose *moved)
{
    if (gizmo == NULL || delta == NULL || moved == NULL)
        return NG_ERROR_MISSING;
    ng_gizmo dragging = *gizmo;
    if (gizmo->held == 0 && gizmo->event == NG_GIZMO_RELEASED)
        dragging.held = gizmo->hovered;
    ng_gizmo_desc resolved;
    const ng_result result = ng_gizmo_resolve(desc, &dragging, NULL, NULL, &resolved).result;
    if (result != NG_OK)
        return result;
    const ng_gizmo_setup setup = setup_of(&resolved, NG_ROUND_DELTA);
    const ng_placed_handle held =
        dragging.held != 0 ? ng_gizmo_held_handle(&setup, &dragging) : (ng_placed_handle){0};
    const ng_pose *targets = resolved.options->targets;
    for (size_t i = 0; i < resolved.options->target_count; i++)
        moved[i] =
            dragging.held != 0 ? ng_apply_to_target(&held, ng_delta_vector(*delta), targets[i]) : targets[i];
    return NG_OK;
}

ng_result ng_typed_parse(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const char *text, ng_typed *typed)
{
    if (gizmo == NULL || text == NULL || typed == NULL)
        return NG_ERROR_MISSING;
    ng_gizmo_desc resolved;
    const ng_result result = ng_gizmo_resolve(desc, gizmo, NULL, NULL, &resolved).result;
    if (result == NG_OK)
        *typed = gizmo->held != 0
                     ? ng_typed_from_text(ng_text_of(text), &resolved.handles[gizmo->held - 1], resolved.unit)
                     : (ng_typed){0};
    return result;
}

/// Checks the arguments, and writes the shapes unless `shapes` is NULL. With no `input` there are none.
static ng_problem list_gizmo_shapes(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                    const ng_modifiers *modifiers, ng_gizmo_shape *shapes, size_t *count)
{
    ng_gizmo_desc resolved;
    const ng_problem problem = ng_gizmo_resolve(desc, gizmo, input, modifiers, &resolved);
    if (ng_is_problem(problem) || input == NULL)
        return problem;
    const ng_gizmo_setup setup = setup_of(&resolved, NG_ROUND_POSE);
    return ng_gizmo_draw_list(&setup, gizmo, input, resolved.options->parent, shapes, count);
}

ng_result ng_gizmo_shapes(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                          ng_gizmo_shape *shapes, size_t room, size_t *count)
{
    if (input == NULL || shapes == NULL || count == NULL)
        return NG_ERROR_MISSING;
    size_t needed = 0;
    const ng_result result = list_gizmo_shapes(desc, gizmo, input, NULL, NULL, &needed).result;
    if (result != NG_OK)
        return result;
    return needed <= room ? list_gizmo_shapes(desc, gizmo, input, NULL, shapes, count).result
                          : NG_ERROR_NO_ROOM;
}

ng_problem ng_check_gizmo(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                          const ng_modifiers *modifiers)
{
    size_t count = 0;
    return list_gizmo_shapes(desc, gizmo, input, modifiers, NULL, &count);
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

ng_result ng_gizmo_shape_triangles(const ng_gizmo_shape *shape, ng_dvec corners[3 * NG_SHAPE_MAX_TRIANGLES],
                                   size_t *triangle_count)
{
    if (shape == NULL || corners == NULL || triangle_count == NULL)
        return NG_ERROR_MISSING;
    const size_t count = ng_shape_triangles(shape, corners);
    if (count == 0)
        return NG_ERROR_RANGE;
    *triangle_count = count;
    return NG_OK;
}
