// A cursor for a test in the lag lab: it finds handles, and drags.
#include "shared/library/lab/lab_state.h"
#include "shared/math/problem.h"

#define SWEEP_FRAMES (NG_TICKS_PER_SECOND / 2)

/// Gives the input, with its ray through the point, and runs a frame.
static ng_result point_lab_cursor(ng_lab *lab, ng_session_client *client, ng_session_input input,
                                  ng_dvec point, uint32_t buttons)
{
    const ng_dvec sight = ng_sub(point, input.ray.origin);
    const ng_dvec forward = ng_normalize(input.forward);
    input.ray = input.orthographic_size > 0
                    ? (ng_ray){ng_along(point, forward, -ng_dot(sight, forward)), forward}
                    : (ng_ray){input.ray.origin, sight};
    input.buttons = buttons;
    const ng_result result = ng_session_client_input(client, &input);
    if (result == NG_OK)
        ng_lab_run_frames(lab, 1);
    return result;
}

static ng_result enter_lab_with(const ng_lab *lab, ng_session_client *client, const ng_session_input *input)
{
    const ng_result result = client != NULL && input != NULL ? ng_lab_enter(lab, NULL) : NG_ERROR_MISSING;
    if (result != NG_OK || ng_lab_player_of(lab, client) == NULL)
        return result != NG_OK ? result : NG_ERROR_NOT_FOUND;
    return client->state == NG_SESSION_PLAYING
               ? NG_OK
               : ng_session_fail(&client->error, NG_ERROR_NOT_NOW, "the client is not playing");
}

/// A camera that faces no way is turned to the point.
static ng_session_input with_forward(ng_session_input input, ng_dvec point)
{
    if (ng_is_within(input.forward, 0))
        input.forward =
            ng_is_within(input.ray.direction, 0) ? ng_sub(point, input.ray.origin) : input.ray.direction;
    return input;
}

/// NULL if there is none.
static const ng_prop *selected_last(const ng_session_client *client)
{
    const ng_world *world = ng_session_client_world(client);
    const ng_widget *selection =
        world != NULL ? ng_world_widget(world, ng_client_session_self(client->session)->number) : NULL;
    return selection != NULL ? ng_world_prop(world, selection->lead) : NULL;
}

ng_result ng_lab_drag(ng_lab *lab, ng_session_client *client, const ng_session_input *input, ng_dvec from,
                      ng_dvec to)
{
    ng_result result = enter_lab_with(lab, client, input);
    if (result != NG_OK)
        return result;
    if (!ng_is_within(from, FLT_MAX) || !ng_is_within(to, FLT_MAX))
        return ng_session_report(&client->error, ng_out_of_range("from and to", NG_RULE_FINITE));
    const ng_session_input still = with_forward(*input, from);
    const int frames = ng_is_within(ng_sub(to, from), 0) ? 1 : SWEEP_FRAMES;
    result = point_lab_cursor(lab, client, still, from, 0);
    const bool aims_at_nothing = frames > 1 && !ng_session_client_status(client).is_over_handle;
    for (int i = 0; i <= frames && result == NG_OK; i++)
        result = point_lab_cursor(lab, client, still, ng_lerp(from, to, (double)i / frames), NG_BUTTON_GRAB);
    result = result == NG_OK ? point_lab_cursor(lab, client, still, to, 0) : result;
    if (result == NG_OK && aims_at_nothing && input->placing == NULL && selected_last(client) == NULL)
        return ng_session_fail(&client->error, NG_ERROR_NOT_FOUND,
                               "the drag began on no handle, and its box selected nothing");
    return result;
}

static bool is_handle_active(ng_session_client *client, int32_t handle)
{
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    ng_session_client_shapes(client, &shapes, &count);
    while (count > 0 && !(shapes[count - 1].is_active && shapes[count - 1].handle == handle))
        count--;
    return count > 0;
}

/// Another handle may cover a part of it, so this tries the middle of each of its lines.
static bool find_point_on_shape(ng_lab *lab, ng_session_client *client, const ng_session_input *input,
                                const ng_gizmo_shape *shape, ng_dvec *point)
{
    ng_dvec ends[2 * NG_SHAPE_MAX_LINES];
    size_t count = 0;
    ng_gizmo_shape_lines(shape, ends, &count);
    for (size_t i = 0; i <= count; i++) {
        const ng_dvec tried = i < count ? ng_lerp(ends[2 * i], ends[2 * i + 1], 0.5) : shape->shape.start;
        if (point_lab_cursor(lab, client, with_forward(*input, tried), tried, 0) == NG_OK &&
            is_handle_active(client, shape->handle)) {
            *point = tried;
            return true;
        }
    }
    return false;
}

ng_result ng_lab_find_handle(ng_lab *lab, ng_session_client *client, const ng_session_input *input,
                             int32_t handle, ng_dvec *point)
{
    ng_result result = point != NULL ? enter_lab_with(lab, client, input) : NG_ERROR_MISSING;
    const ng_gizmo_shape *shown = NULL;
    size_t count = 0;
    if (result == NG_OK && selected_last(client) != NULL) { // the shapes are of the last input's eye
        const ng_dvec middle = ng_position_to_host(&client->game->scenery.space,
                                                   ng_point_vector(selected_last(client)->pose.position));
        result = point_lab_cursor(lab, client, with_forward(*input, middle), middle, 0);
    }
    result = result == NG_OK ? ng_session_client_shapes(client, &shown, &count) : result;
    if (result != NG_OK)
        return result;
    ng_gizmo_shape *shapes = memcpy(ng_alloc(count + 1, sizeof(*shapes)), shown, count * sizeof(*shapes));
    while (count > 0 && !(shapes[count - 1].handle == handle &&
                          find_point_on_shape(lab, client, input, &shapes[count - 1], point)))
        count--;
    ng_free(shapes);
    return count > 0
               ? NG_OK
               : ng_session_fail(&client->error, NG_ERROR_NOT_FOUND,
                                 "no such handle can be grabbed from that eye; is its object selected?");
}
