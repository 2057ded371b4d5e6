#include "shared/sim/fields/field_drag.h"

#include "shared/widget/delta.h"

const ng_field_widget *ng_field_widget_of(const ng_world *world, ng_id id, uint32_t part)
{
    const ng_prop *prop = ng_part_is_field(part) ? ng_world_prop(world, id) : NULL;
    const ng_kind_fields *kind = prop != NULL ? ng_prop_kind(world->level, prop)->fields : NULL;
    return kind != NULL && ng_part_index(part) < kind->widgets.count
               ? &kind->widgets.items[ng_part_index(part)]
               : NULL;
}

uint32_t ng_field_widget_mask(const ng_field_widget *widget)
{
    uint32_t mask = 0;
    for (size_t i = 0; widget != NULL && i < widget->field_count; i++)
        mask |= 1U << widget->fields[i];
    return mask;
}

/// NULL unless the player drags one of that prop's.
static const ng_field_widget *widget_dragged_on(const ng_world *world, const ng_player *player, ng_id id)
{
    return ng_id_equal(player->control, id) ? ng_field_widget_of(world, id, player->part) : NULL;
}

uint32_t ng_field_holder(const ng_world *world, uint32_t player, ng_id id, uint32_t mask)
{
    uint32_t holder = 0;
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *other = ng_world_player_at(world, i);
        if (other->number != player && (holder == 0 || other->number < holder) &&
            (ng_field_widget_mask(widget_dragged_on(world, other, id)) & mask) != 0)
            holder = other->number;
    }
    return holder;
}

/// What a field gains for each step of a drag that adds to it.
static double gain_per_step(const ng_kind_fields *kind, const ng_field_widget *widget)
{
    const ng_widget_motion motion = widget->handle.kind->motion;
    if (motion == NG_WIDGET_SLIDES)
        return widget->rate * kind->space.unit / NG_STEPS_PER_UNIT;
    return motion == NG_WIDGET_TURNS ? widget->rate / NG_STEPS_PER_DEGREE : widget->rate;
}

double ng_field_widget_steps(const ng_kind_fields *kind, const ng_field_widget *widget,
                             const ng_field_value *values)
{
    return values[widget->fields[0]].number / gain_per_step(kind, widget);
}

static bool slides_in_view(const ng_field_widget *widget)
{
    return widget->field_count == 3;
}

/// How far its fields take a sliding widget along the prop's axes, in map units.
static ng_dvec slide_of(const ng_kind_fields *kind, const ng_field_widget *widget,
                        const ng_field_value *values)
{
    ng_dvec lengths = ng_dv(0, 0, 0);
    const size_t first = widget->field_count == 2; // a plane is its handle's Y and Z
    for (size_t i = 0; i < widget->field_count; i++)
        lengths.axis[first + i] = values[widget->fields[i]].number / widget->rate;
    if (slides_in_view(widget))
        return ng_position_from_host(&kind->space, lengths);
    const ng_basis axes = ng_rotation_basis(widget->axes);
    return ng_scale(ng_to_world(&axes, lengths), 1 / kind->space.unit);
}

ng_gizmo_frame ng_field_widget_frame(const ng_kind_fields *kind, const ng_field_widget *widget, ng_pose pose,
                                     const ng_field_value *values)
{
    const ng_widget_motion motion = widget->handle.kind->motion;
    ng_dvec local =
        ng_stretch(ng_position_from_host(&kind->space, widget->offset), ng_growth_scale(pose.growth));
    ng_rotation axes = widget->axes;
    if (widget->locate != NULL)
        local = ng_position_from_host(&kind->space, widget->locate(values));
    else if (motion == NG_WIDGET_SLIDES)
        local = ng_add(local, slide_of(kind, widget, values));
    if (motion == NG_WIDGET_TURNS) {
        const int32_t turn = ng_heading_from(values[widget->fields[0]].number / widget->rate);
        axes = ng_rotation_then(ng_rotation_turn(NG_NO_ROTATION, ng_vec3(1, 0, 0), turn), axes);
    }
    const ng_basis of_prop = ng_rotation_basis(pose.rotation);
    return (ng_gizmo_frame){
        ng_point_from(ng_add(ng_point_vector(pose.position), ng_to_world(&of_prop, local))),
        ng_rotation_then(axes, pose.rotation)};
}

/// One for each of the widget's fields.
static ng_dvec dragged_steps(const ng_kind_fields *kind, const ng_field_widget *widget, const ng_prop *prop,
                             ng_drag_delta delta)
{
    const ng_dvec steps = ng_delta_vector(delta);
    if (slides_in_view(widget)) {
        const ng_basis of_prop = ng_rotation_basis(prop->pose.rotation);
        return ng_direction_to_host(&kind->space, ng_to_local(&of_prop, steps));
    }
    return widget->field_count == 2 && widget->handle.kind->motion == NG_WIDGET_SLIDES
               ? ng_dv(steps.y, steps.z, 0)
               : steps;
}

static void apply_field_drag(const ng_kind_fields *kind, const ng_field_widget *widget, const ng_prop *prop,
                             ng_drag_delta delta, ng_field_value *values)
{
    const ng_dvec steps = dragged_steps(kind, widget, prop, delta);
    for (size_t i = 0; i < widget->field_count; i++) {
        const ng_kind_field *field = &kind->fields.items[widget->fields[i]];
        double *number = &values[widget->fields[i]].number;
        const double wanted = widget->handle.kind->motion == NG_WIDGET_SCALES
                                  ? *number * (1 + steps.x / NG_FACTOR_ONE)
                                  : *number + steps.axis[i] * gain_per_step(kind, widget);
        *number = ng_field_fit(field, wanted);
    }
}

void ng_prop_field_values(const ng_world *world, const ng_prop *prop, ng_field_value values[NG_MAX_FIELDS])
{
    ng_fields_read(ng_prop_kind(world->level, prop)->fields, ng_blobs_get(&world->blobs, prop->data), values);
}

void ng_field_drag_apply(const ng_world *world, const ng_player *player, ng_drag_delta delta,
                         const ng_prop *prop, ng_field_value values[NG_MAX_FIELDS])
{
    const ng_field_widget *widget = widget_dragged_on(world, player, prop->id);
    if (widget != NULL)
        apply_field_drag(ng_prop_kind(world->level, prop)->fields, widget, prop, delta, values);
}

bool ng_field_drag_patch(const ng_world *world, const ng_player *holder, ng_bytes *patch)
{
    const ng_field_widget *widget = ng_field_widget_of(world, holder->control, holder->part);
    if (widget == NULL)
        return false;
    const ng_prop *prop = ng_world_prop(world, holder->control);
    const ng_kind_fields *kind = ng_prop_kind(world->level, prop)->fields;
    ng_field_value values[NG_MAX_FIELDS];
    ng_prop_field_values(world, prop, values);
    apply_field_drag(kind, widget, prop, holder->hold.delta, values);
    for (size_t i = 0; i < widget->field_count && !ng_delta_is_zero(holder->hold.delta); i++)
        ng_field_patch(&kind->fields.items[widget->fields[i]], values[widget->fields[i]], patch);
    return true;
}

ng_drag ng_drag_within_limits(ng_drag drag)
{
    drag.amount = ng_round(drag.amount, NG_DRAG_LIMIT);
    drag.second_amount = ng_round(drag.second_amount, NG_DRAG_LIMIT);
    return drag;
}
