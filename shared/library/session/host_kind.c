#include "shared/library/session/host_kind.h"

#include "shared/base/hash.h"
#include "shared/skeleton/quat.h"

#define MOST_KIND_HULLS 4096

/// With their names and numbers, these fit a blob.
#define MOST_FIELD_BYTES 15000

/// Shapes that a host works out may differ in their last bits between machines.
#define SHAPE_DIGEST_STEPS 1024

bool ng_is_host_name(const char *name)
{
    return name != NULL && name[0] != '\0' && strlen(name) < sizeof(ng_name) &&
           ng_text_is_printable(ng_text_of(name));
}

static ng_result refuse_kind(const ng_host_kind *kind, ng_session_error *error, ng_result result,
                             const char *why)
{
    return ng_session_fail(error, result, "the kind '%s' %s", kind->name.text, why);
}

static uint64_t digest_number(uint64_t hash, double number)
{
    uint64_t bits = 0;
    number += 0; // minus zero becomes zero
    memcpy(&bits, &number, sizeof(bits));
    return ng_hash(hash, bits);
}

static uint64_t digest_vector(uint64_t hash, ng_dvec vector)
{
    return digest_number(digest_number(digest_number(hash, vector.x), vector.y), vector.z);
}

static bool add_host_hull(ng_host_kind *kind, const ng_hull *given)
{
    const ng_host_space *space = &kind->fields.space;
    ng_side *sides = ng_alloc(given->side_count, sizeof(*sides));
    for (uint32_t i = 0; i < given->side_count; i++)
        sides[i].plane = (ng_plane){ng_direction_from_host(space, given->sides[i].plane.normal),
                                    given->sides[i].plane.distance / space->unit};
    ng_hull *hull = ng_hull_create(sides, given->side_count);
    ng_free(sides);
    if (hull == NULL)
        return false;
    NG_PUSH(kind->hulls, hull);
    uint64_t hash = ng_hash(kind->digests[NG_ASPECT_SHAPE], hull->side_count);
    hash = digest_vector(hash, ng_whole_units(ng_scale(hull->bounds.low, SHAPE_DIGEST_STEPS)));
    hash = digest_vector(hash, ng_whole_units(ng_scale(hull->bounds.high, SHAPE_DIGEST_STEPS)));
    kind->digests[NG_ASPECT_SHAPE] = (uint32_t)hash;
    return ng_inside_world(hull->bounds.low) && ng_inside_world(hull->bounds.high);
}

static ng_result take_shape(ng_host_kind *kind, const ng_object_kind *given, ng_session_error *error)
{
    kind->freedom = given->is_unscaled ? NG_UNSCALED : NG_FREE;
    kind->freedom = given->is_upright ? NG_UPRIGHT : kind->freedom;
    kind->digests[NG_ASPECT_SHAPE] = kind->freedom;
    if (given->is_server_data)
        return given->hull_count == 0 && given->widget_count == 0 &&
                       ng_is_zeroed(&given->box, sizeof(given->box))
                   ? NG_OK
                   : refuse_kind(kind, error, NG_ERROR_RANGE,
                                 "is server data, and so can have no shape and no widgets");
    if (given->hull_count > MOST_KIND_HULLS)
        return refuse_kind(kind, error, NG_ERROR_RANGE, "has more than 4,096 hulls");
    for (size_t i = 0; i < given->hull_count; i++) {
        if (given->hulls == NULL || given->hulls[i] == NULL)
            return refuse_kind(kind, error, NG_ERROR_MISSING, "has a hull that is NULL");
        if (ng_hull_is_mesh(given->hulls[i]))
            return refuse_kind(kind, error, NG_ERROR_RANGE, "has a mesh for a hull, and needs convex ones");
        if (!add_host_hull(kind, given->hulls[i]))
            return refuse_kind(kind, error, NG_ERROR_RANGE,
                               "has a hull that is too thin or too large for its unit");
    }
    if (given->hull_count > 0)
        return NG_OK;
    ng_box_hull box;
    ng_box_hull_init(&box, given->box);
    if (!ng_is_within(given->box.low, FLT_MAX) || !ng_is_within(given->box.high, FLT_MAX) ||
        !add_host_hull(kind, &box.hull))
        return refuse_kind(kind, error, NG_ERROR_NO_VOLUME,
                           "needs hulls, or a box that has volume and fits the world");
    return NG_OK;
}

static const char *fault_of_field(const ng_host_kind *kind, const ng_kind_field *field, size_t room)
{
    if (ng_field_named(&kind->fields, ng_text_of(field->name.text)) < kind->fields.fields.count)
        return "has two fields named";
    if (field->room > room)
        return "has more than 15,000 bytes of fields, with";
    if (!(field->least <= field->most))
        return "needs a most that is no less than least, and may be INFINITY, for its field";
    if (!(field->step >= 0 && isfinite(field->step)))
        return "needs a step that is finite, and not negative, for its field";
    if (field->wraps && !(field->least < field->most && isfinite(field->most - field->least)))
        return "needs a least and a most, which are finite and differ, to wrap its field";
    if (!isfinite(field->initial) || !(field->least <= field->initial && field->initial <= field->most))
        return "needs an initial value that is finite, and from least to most, for its field";
    return NULL;
}

static ng_result take_fields(ng_host_kind *kind, const ng_object_kind *given, ng_session_error *error)
{
    size_t room = MOST_FIELD_BYTES;
    for (size_t i = 0; i < given->field_count; i++) {
        const ng_object_field *own = &given->fields[i];
        if (!ng_is_host_name(own->name) || !ng_is_zeroed(own->reserved, sizeof(own->reserved)))
            return refuse_kind(
                kind, error, own->name == NULL ? NG_ERROR_MISSING : NG_ERROR_RANGE,
                "has a field whose name is not 1 to 63 bytes of UTF-8, or whose reserved is not zero");
        const bool is_free = own->least == 0 && own->most == 0;
        const ng_kind_field field = {ng_name_from(ng_text_of(own->name)),
                                     own->initial,
                                     is_free ? -DBL_MAX : ng_max(-DBL_MAX, own->least),
                                     is_free ? DBL_MAX : ng_min(DBL_MAX, own->most),
                                     own->room,
                                     own->step,
                                     own->wraps};
        const char *fault = fault_of_field(kind, &field, room);
        if (fault != NULL)
            return ng_session_fail(error, NG_ERROR_RANGE, "the kind '%s' %s '%s'", kind->name.text, fault,
                                   own->name);
        room -= field.room;
        NG_PUSH(kind->fields.fields, field);
        kind->digests[NG_ASPECT_FIELDS] += // a sum, since their order is each host's own
            (uint32_t)digest_vector(
                digest_number(ng_hash_text(2 * field.room + field.wraps, own->name), field.step),
                ng_dv(field.initial, field.least, field.most));
    }
    return NG_OK;
}

static size_t fields_dragged_by(const ng_gizmo_handle *handle)
{
    const ng_widget_kind *kind = handle->kind;
    if (!kind->is_planar || kind->motion == NG_WIDGET_TURNS || kind->motion == NG_WIDGET_SCALES)
        return 1;
    return kind->motion == NG_WIDGET_SLIDES && handle->axis == NG_AXIS_VIEW ? 3 : 2;
}

/// The handle's own X, Y and Z are the host's axis and the next two round, as in a gizmo.
static ng_rotation axes_of_widget(const ng_host_space *space, ng_axis axis)
{
    ng_basis axes;
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_direction_from_host(space, ng_unit_axis(((int)axis + i) % 3));
    return ng_quat_to_rotation(ng_quat_from_axes(&axes));
}

static const char *why_not_dragged(const ng_kind_fields *kind, size_t field, uint32_t used)
{
    if (field == kind->fields.count)
        return "which is none of the kind's fields";
    if (kind->fields.items[field].room > 0)
        return "a field that is no number";
    return (used >> field & 1) != 0 ? "and does so twice" : NULL;
}

static ng_result find_widget_fields(const ng_host_kind *kind, const ng_object_widget *given,
                                    ng_field_widget *widget, ng_session_error *fault)
{
    uint32_t used = 0;
    for (size_t i = 0; i < NG_COUNT(given->fields); i++) {
        if ((given->fields[i] != NULL) != (i < widget->field_count))
            return ng_session_fail(
                fault, NG_ERROR_RANGE,
                "needs one field; two if it is planar; or three if it slides facing the view");
        if (given->fields[i] == NULL)
            continue;
        const size_t index = ng_field_named(&kind->fields, ng_text_of(given->fields[i]));
        const char *why = why_not_dragged(&kind->fields, index, used);
        if (why != NULL)
            return ng_session_fail(fault, NG_ERROR_RANGE, "names '%s', %s",
                                   ng_text_excerpt(ng_text_of(given->fields[i])).text, why);
        used |= 1U << index;
        widget->fields[i] = index;
    }
    return NG_OK;
}

static uint32_t digest_field_widget(uint64_t hash, const ng_object_widget *given,
                                    const ng_field_widget *widget)
{
    const ng_widget_kind *kind = given->handle.kind;
    for (size_t i = 0; i < widget->field_count; i++)
        hash = ng_hash(ng_hash_text(hash, given->fields[i]), 0);
    hash = digest_vector(hash, ng_dv(kind->motion, kind->layer, given->handle.axis));
    hash = digest_vector(hash, ng_dv(given->handle.size, widget->rate, given->locate != NULL));
    hash = digest_vector(hash, ng_dv(widget->options.world_size, widget->options.reports_as, 0));
    return (uint32_t)digest_vector(hash, given->offset);
}

static ng_result take_widget(ng_host_kind *kind, const ng_object_widget *given, size_t index,
                             ng_session_error *error)
{
    const ng_problem problem =
        ng_check_gizmo(&(ng_gizmo_desc){&given->handle, 1, .unit = kind->fields.space.unit},
                       &(ng_gizmo){.held = 0}, NULL, NULL);
    if (problem.result != NG_OK) {
        const char *member = strchr(problem.argument, ']');
        return ng_session_fail(error, problem.result, "the kind '%s': widgets[%u].handle%s %s",
                               kind->name.text, (unsigned)index, member != NULL ? member + 1 : "",
                               problem.rule);
    }
    ng_field_widget widget = {given->handle,
                              .axes = axes_of_widget(&kind->fields.space, given->handle.axis),
                              fields_dragged_by(&given->handle),
                              .offset = given->offset,
                              .rate = given->rate != 0 ? given->rate : 1,
                              .locate = given->locate};
    widget.handle.axis = given->handle.axis == NG_AXIS_VIEW ? NG_AXIS_VIEW : NG_AXIS_X;
    ng_session_error of_fields;
    const char *fault = find_widget_fields(kind, given, &widget, &of_fields) != NG_OK ? of_fields.text : NULL;
    if (!ng_is_within(given->offset, FLT_MAX) || !isfinite(given->rate) ||
        !ng_is_zeroed(given->reserved, sizeof(given->reserved)))
        fault = "needs a finite offset and rate, and zero in reserved";
    if (given->handle.options != NULL)
        widget.options = *given->handle.options;
    if (!ng_is_within(widget.options.offset, 0) ||
        !ng_is_zeroed(widget.options.limits, sizeof(widget.options.limits)))
        fault = "has an offset and limits of its own, so its handle's options must have none";
    widget.options = (ng_handle_options){.world_size = widget.options.world_size / kind->fields.space.unit,
                                         .reports_as = widget.options.reports_as};
    if (fault != NULL)
        return ng_session_fail(error, NG_ERROR_RANGE, "the kind '%s': widgets[%u] %s", kind->name.text,
                               (unsigned)index, fault);
    NG_PUSH(kind->fields.widgets, widget);
    kind->fields.widgets.items[index].handle.options = &kind->fields.widgets.items[index].options;
    kind->digests[NG_ASPECT_WIDGETS] = digest_field_widget(kind->digests[NG_ASPECT_WIDGETS], given, &widget);
    return NG_OK;
}

ng_result ng_host_kind_init(ng_host_kind *kind, const ng_object_kind *given, ng_session_error *error)
{
    if (!ng_is_host_name(given->name))
        return ng_session_fail(error, given->name == NULL ? NG_ERROR_MISSING : NG_ERROR_RANGE,
                               "game.kinds[%u].name must be 1 to 63 bytes of UTF-8", (unsigned)kind->index);
    kind->name = ng_name_from(ng_text_of(given->name));
    if ((given->fields == NULL && given->field_count > 0) ||
        (given->widgets == NULL && given->widget_count > 0))
        return refuse_kind(kind, error, NG_ERROR_MISSING, "counts fields or widgets that are NULL");
    if (given->field_count > NG_MAX_FIELDS || given->widget_count > NG_MAX_WIDGETS)
        return refuse_kind(kind, error, NG_ERROR_RANGE, "has more than 16 fields or widgets");

    if (!ng_is_zeroed(given->reserved, sizeof(given->reserved)))
        return refuse_kind(kind, error, NG_ERROR_RANGE, "must have zero in reserved");
    ng_result result = take_shape(kind, given, error);
    result = result == NG_OK ? take_fields(kind, given, error) : result;
    if (given->widget_count > 0) // each points into itself, so they must not move
        NG_RESERVE(kind->fields.widgets, given->widget_count);
    for (size_t i = 0; i < given->widget_count && result == NG_OK; i++)
        result = take_widget(kind, &given->widgets[i], i, error);
    return result;
}

void ng_host_kind_free(ng_host_kind *kind)
{
    NG_EACH (ng_hull *, hull, kind->hulls)
        ng_free(*hull);
    ng_free(kind->hulls.items);
    ng_free(kind->fields.fields.items);
    ng_free(kind->fields.widgets.items);
}
