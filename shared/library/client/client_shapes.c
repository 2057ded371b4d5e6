// A session client's handles, as shapes to draw.
#include "shared/library/client/client_state.h"
#include "shared/math/problem.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/fields/field_drag.h"
#include "shared/sim/place/ghost.h"
#include "shared/widget/draw_list.h"

/// In units: past any usual near plane.
#define MARQUEE_DEPTH 64.0

/// In widget sizes.
#define MARQUEE_THICKNESS 0.008

typedef struct shape_maker {
    ng_session_client *client;
    const ng_world *world;
    const ng_player *self;
    ng_controls controls;
    ng_pick hovered;
    bool has_bad_shape;
} shape_maker;

static void add_host_shape(const shape_maker *m, ng_gizmo_shape shape)
{
    const ng_host_space *space = &m->client->game->scenery.space;
    shape.shape.start = ng_position_to_host(space, shape.shape.start);
    shape.shape.end = ng_position_to_host(space, shape.shape.end);
    shape.shape.radius *= space->unit;
    shape.shape.inner_radius *= space->unit;
    for (int i = 0; i < 3; i++)
        shape.axes.axis[i] = ng_direction_to_host(space, shape.axes.axis[i]);
    NG_PUSH(m->client->shapes, shape);
}

static void add_handle_shapes(shape_maker *m, const ng_gizmo_handle *handle, ng_gizmo_frame frame,
                              int32_t label, bool is_active)
{
    const ng_input_state *own = &m->controls.input;
    const ng_input input = {m->controls.eye, own->aim, ng_aim_from(ng_view_basis(own->view).axis[0]),
                            own->widget_scale, .orthographic_size = own->tool.orthographic_size};
    const ng_gizmo gizmo = {.pose = {frame.pivot, .rotation = frame.axes}};
    ng_gizmo_shape shapes[NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    m->has_bad_shape |= ng_is_problem(ng_gizmo_draw_list(&(ng_gizmo_setup){handle, 1, .is_local = true},
                                                         &gizmo, &input, (ng_pose){0}, shapes, &count));
    for (size_t i = 0; i < count; i++) {
        shapes[i].handle = label;
        shapes[i].is_active = is_active;
        add_host_shape(m, shapes[i]);
    }
}

static void add_selection_handle(shape_maker *m, ng_handle id, ng_gizmo_frame frame)
{
    const ng_gizmo_handle handle = ng_handle_widget(id);
    const int32_t label = handle.axis == NG_AXIS_VIEW
                              ? NG_AXIS_VIEW
                              : ng_host_axis(&m->client->game->scenery.space, (int)handle.axis);
    add_handle_shapes(m, &handle, frame, label, m->hovered.handle == id);
}

static void add_selection_handles(shape_maker *m)
{
    const ng_selection_gizmo gizmo = ng_selection_gizmo_of(m->world, m->self, m->controls.input.tool.handles);
    size_t order[NG_HANDLE_COUNT];
    ng_handles_draw_order(gizmo.list.handles, gizmo.list.count, order);
    for (size_t i = 0; i < gizmo.list.count; i++) {
        const ng_handle id = gizmo.list.ids[order[i]];
        add_selection_handle(m, id, ng_handle_gizmo_frame(id, gizmo.frame, &m->controls.input));
    }
}

/// During a drag, only the one that is held.
static void add_field_widgets(shape_maker *m, ng_id id)
{
    const ng_prop *prop = ng_world_prop(m->world, id);
    if (prop == NULL)
        return;
    const ng_kind_fields *kind = ng_prop_kind(m->world->level, prop)->fields;
    ng_object shown;
    ng_session_client_object(m->client, ng_id_key(id), &shown);
    for (size_t i = 0; i < kind->widgets.count; i++) {
        const ng_field_widget *widget = &kind->widgets.items[i];
        const bool is_active = m->hovered.part == ng_field_part_of(i);
        if (is_active || !ng_is_dragging(m->self))
            add_handle_shapes(m, &widget->handle,
                              ng_field_widget_frame(kind, widget, prop->pose, shown.fields),
                              NG_FIRST_WIDGET + (int32_t)i, is_active);
    }
}

static void add_marquee(const shape_maker *m)
{
    const ng_status *status = &m->self->status;

    const ng_basis view = ng_view_basis(status->input.view);
    const ng_bounds box = ng_marquee_box(status);
    const double radius =
        MARQUEE_THICKNESS * MARQUEE_DEPTH * status->input.widget_scale / NG_WIDGET_SCALE_ONE;
    ng_dvec corners[4];
    for (int i = 0; i < 4; i++) {
        const ng_dvec on_screen =
            ng_dv(1, (i == 1 || i == 2 ? box.high : box.low).y, (i >= 2 ? box.high : box.low).z);
        corners[i] = ng_along(ng_point_vector(status->eye), ng_to_world(&view, on_screen), MARQUEE_DEPTH);
    }
    for (int i = 0; i < 4; i++)
        add_host_shape(
            m, (ng_gizmo_shape){{NG_SHAPE_LINE, corners[i], corners[(i + 1) % 4], radius, .opacity = 1},
                                view,
                                .handle = -1});
}

static void add_all_shapes(shape_maker *m)
{
    const ng_player *self = m->self;
    const ng_widget *selection = ng_world_widget(m->world, self->number);
    if (ng_is_dragging_field(self)) {
        add_field_widgets(m, self->control);
    } else if (ng_is_dragging(self)) {
        add_selection_handle(m, self->hold.handle,
                             (ng_gizmo_frame){ng_hold_pivot(self), self->gizmo_frame.axes});
    } else if (selection != NULL && !ng_has_ghost(self)) {
        add_selection_handles(m);
        add_field_widgets(m, selection->lead);
    }
    if (ng_marquee_is_drawn(&self->status))
        add_marquee(m);
}

ng_result ng_session_client_shapes(ng_session_client *client, const ng_gizmo_shape **shapes, size_t *count)
{
    const ng_result result = ng_session_client_enter(client);
    if (result != NG_OK)
        return result;
    if (shapes == NULL || count == NULL)
        return ng_session_report(&client->error, ng_missing(shapes == NULL ? "shapes" : "count"));
    shape_maker m = {client, .world = ng_session_client_world(client)};
    client->shapes.count = 0;
    if (m.world != NULL && client->state == NG_SESSION_PLAYING) {
        client->is_busy = true;
        m.self = ng_client_session_self(client->session);
        m.controls = ng_client_session_controls(client->session);
        m.hovered = ng_client_session_hover(client->session, &m.controls).pick;
        add_all_shapes(&m);
        client->is_busy = false;
    }
    if (m.has_bad_shape)
        return ng_session_fail(&client->error, NG_ERROR_RANGE,
                               "a kind of widget gives more than 8 shapes, or one that cannot be drawn");
    *shapes = NG_RESERVE(client->shapes, 1);
    *count = client->shapes.count;
    return NG_OK;
}
