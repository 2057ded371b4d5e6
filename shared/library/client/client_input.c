// A host's input and commands, as the controls and actions of a session client.
#include "shared/library/client/client_news.h"
#include "shared/library/session/objects.h"
#include "shared/math/problem.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/fields/field_drag.h"

static ng_problem session_input_problem(const ng_session_input *input, double unit)
{
    if (input == NULL)
        return ng_missing("input");
    if ((input->modifiers & ~(NG_MODIFIER_FINE | NG_MODIFIER_ABSOLUTE)) != 0)
        return ng_out_of_range("input.modifiers", "must be NG_MODIFIER_ bits");
    if ((unsigned)input->handles > NG_NO_HANDLES)
        return ng_out_of_range("input.handles", "must be an ng_session_handles");
    if (!(input->snap_distance >= 0 && input->snap_distance <= NG_LARGEST_SNAP * unit))
        return ng_out_of_range("input.snap_distance", "must be from 0 to 4,096 map units");
    if (!(input->snap_degrees >= 0 && input->snap_degrees <= 360))
        return ng_out_of_range("input.snap_degrees", "must be from 0 to 360");
    if (!(input->snap_factor >= 0 && input->snap_factor <= 10))
        return ng_out_of_range("input.snap_factor", "must be from 0 to 10");
    if (!isfinite(input->yaw))
        return ng_out_of_range("input.yaw", NG_RULE_FINITE);
    if (!(input->reach >= 0 && isfinite(input->reach)))
        return ng_out_of_range("input.reach", NG_RULE_NOT_NEGATIVE);
    if (!ng_is_zeroed(input->reserved, sizeof(input->reserved)))
        return ng_out_of_range("input.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

static ng_result take_camera(ng_session_client *client, const ng_session_input *input, ng_controls *controls)
{
    const ng_host_space *space = &client->game->scenery.space;
    const ng_input_desc desc = {{ng_direction_from_host(space, input->ray.origin),
                                 ng_direction_from_host(space, input->ray.direction)},
                                ng_direction_from_host(space, input->forward),
                                input->scale,
                                .unit = space->unit,
                                .orthographic_size = input->orthographic_size};
    ng_input made;
    if (ng_input_make(&desc, &made) != NG_OK) {
        const ng_problem problem = ng_check_input_desc(&desc);
        const char *member = strchr(problem.argument, '.');
        return ng_session_fail(&client->error, problem.result, "input%s %s", member != NULL ? member : "",
                               problem.rule);
    }
    controls->eye = made.eye;
    controls->input.view = ng_view_towards(ng_aim_direction(made.forward));
    controls->input.aim = made.aim;
    controls->input.widget_scale = made.scale;
    controls->input.tool.orthographic_size = made.orthographic_size;
    return NG_OK;
}

/// A user types a pad's numbers in the order of the host's axes.
static ng_typed in_our_order(const ng_host_space *space, const ng_placed_handle *held, ng_typed typed)
{
    ng_typed ordered = typed;
    for (int axis = 0, used = 0; axis < 3; axis++) {
        int place = 0;
        for (int other = 0; other < 3; other++)
            place += ng_placed_sets(held, other) && ng_host_axis(space, other) < ng_host_axis(space, axis);
        if (ng_placed_sets(held, axis))
            ordered.numbers[used++] = typed.numbers[place];
    }
    return ordered;
}

static ng_typed read_typed(const ng_session_client *client, const ng_player *self, const char *text)
{
    if (text == NULL || !ng_is_dragging(self))
        return (ng_typed){0};
    const ng_host_space *space = &client->game->scenery.space;
    const ng_field_widget *widget =
        ng_field_widget_of(ng_session_client_world(client), self->control, self->part);
    ng_placed_handle held = ng_handle_placed(self->hold.handle, self->gizmo_frame);
    held.handle = widget != NULL ? widget->handle : held.handle;
    const ng_typed typed = ng_typed_from_text(ng_text_of(text), &held.handle, space->unit);
    return widget == NULL || ng_placed_is_world_slide(&held) ? in_our_order(space, &held, typed) : typed;
}

static void take_tool(const ng_session_client *client, const ng_session_input *input, ng_tool *tool)
{
    // With no brushes to put them on, the handles of faces are none.
    static const ng_handle_set sets[] = {NG_HANDLES_BOTH, NG_HANDLES_MOVE, NG_HANDLES_ROTATE,
                                         NG_HANDLES_SCALE, NG_HANDLES_FACES};
    const ng_player *self = ng_client_session_self(client->session);
    const double unit = client->game->scenery.space.unit;
    tool->mode = input->placing != NULL ? NG_TOOL_PLACE : NG_TOOL_SELECT;
    tool->yaw = (client->yaw + (ng_is_carrying(self) ? client->carried_yaw : 0)) % NG_FULL_TURN;
    tool->reach =
        input->reach > 0 ? ng_round(ng_max(input->reach / unit, 1), NG_FARTHEST_REACH) : NG_LONGEST_REACH;
    tool->handles = sets[input->handles];
    tool->snap = (ng_snap){
        ng_round(input->snap_distance / unit * NG_STEPS_PER_UNIT, NG_LARGEST_SNAP * NG_STEPS_PER_UNIT),
        ng_round(input->snap_degrees * NG_STEPS_PER_DEGREE, NG_FULL_TURN),
        ng_round(input->snap_factor * NG_SCALE_ONE, 10 * NG_SCALE_ONE)};
    tool->typed = read_typed(client, self, input->typed);
    *tool = ng_tool_with(*tool, NG_SWITCH_FINE, (input->modifiers & NG_MODIFIER_FINE) != 0);
    *tool = ng_tool_with(*tool, NG_SWITCH_ABSOLUTE, (input->modifiers & NG_MODIFIER_ABSOLUTE) != 0);
    *tool = ng_tool_with(*tool, NG_SWITCH_ADD, input->adds);
    *tool = ng_tool_with(*tool, NG_SWITCH_LOCAL, input->is_local);
    *tool = ng_tool_with(*tool, NG_SWITCH_TILT, input->tilts);
    *tool = ng_tool_with(*tool, NG_SWITCH_MOUNT, input->mounts);
}

/// Brings what the host reads up to the commands that were just made, and ends the client's being busy.
static ng_result finish_commands(ng_session_client *client)
{
    ng_client_session_present(client->session);
    ng_client_news_note(client);
    client->is_busy = false;
    return NG_OK;
}

static void take_buttons(ng_session_client *client, uint32_t before)
{
    const uint32_t pressed = client->buttons & ~before;
    if ((pressed & NG_BUTTON_CANCEL) != 0)
        ng_client_session_act(client->session, NG_ACTION_CANCEL);
    if ((pressed & NG_BUTTON_GRAB) != 0 && (client->buttons & NG_BUTTON_CANCEL) == 0)
        ng_client_session_act(client->session, NG_ACTION_PRESS);
    if ((before & ~client->buttons & NG_BUTTON_GRAB) != 0)
        ng_client_session_act(client->session, NG_ACTION_RELEASE);
}

ng_result ng_session_client_input(ng_session_client *client, const ng_session_input *input)
{
    ng_controls controls = {0};
    ng_result result = ng_session_client_enter(client);
    if (result != NG_OK)
        return result;
    result =
        ng_session_report(&client->error, session_input_problem(input, client->game->scenery.space.unit));
    result = result == NG_OK ? take_camera(client, input, &controls) : result;
    if (result == NG_OK && input->placing != NULL)
        result =
            ng_host_game_take_kind(client->game, input->placing, &controls.input.tool.kind, &client->error);
    if (result == NG_OK && input->placing != NULL &&
        client->game->kinds.items[controls.input.tool.kind].hulls.count == 0)
        result = ng_session_report(&client->error,
                                   ng_out_of_range("input.placing", "must be a kind that has a shape"));
    if (result != NG_OK)
        return result;
    const uint32_t before = client->buttons;
    client->buttons = input->buttons;
    client->yaw = ng_heading_from(input->yaw);
    if (client->state != NG_SESSION_PLAYING)
        return NG_OK;
    client->is_busy = true;
    take_tool(client, input, &controls.input.tool);
    ng_client_session_steer(client->session, &controls);
    take_buttons(client, before);
    return finish_commands(client);
}

static ng_result enter_to_command(ng_session_client *client)
{
    const ng_result result = ng_session_client_enter(client);
    if (result != NG_OK)
        return result;
    if (client->state != NG_SESSION_PLAYING)
        return ng_session_fail(&client->error, NG_ERROR_NOT_NOW, "the client is not playing");
    if (ng_client_session_is_paused(client->session))
        return ng_session_fail(&client->error, NG_ERROR_NOT_NOW,
                               "the server has confirmed nothing for 10 seconds");
    return NG_OK;
}

ng_result ng_session_client_command(ng_session_client *client, ng_session_command command)
{
    static const ng_action_type actions[] = {[NG_COMMAND_UNDO] = NG_ACTION_UNDO,
                                             [NG_COMMAND_REDO] = NG_ACTION_REDO,
                                             [NG_COMMAND_DELETE] = NG_ACTION_DELETE,
                                             [NG_COMMAND_DUPLICATE] = NG_ACTION_DUPLICATE,
                                             [NG_COMMAND_DROP] = NG_ACTION_DROP,
                                             [NG_COMMAND_PICK_UP] = NG_ACTION_PICK_UP,
                                             [NG_COMMAND_SELECT_ALL] = NG_ACTION_SELECT_ALL,
                                             [NG_COMMAND_DESELECT] = NG_ACTION_DESELECT};
    const ng_result result = enter_to_command(client);
    if (result != NG_OK)
        return result;
    if ((size_t)command >= NG_COUNT(actions))
        return ng_session_report(&client->error, ng_out_of_range("command", "must be an ng_session_command"));
    client->is_busy = true;
    if (command == NG_COMMAND_PICK_UP) {
        ng_client_session_pick_up(client->session, true);
        client->carried_yaw =
            ng_client_session_controls(client->session).input.tool.yaw + NG_FULL_TURN - client->yaw;
    } else {
        ng_client_session_act(client->session, actions[command]);
    }
    return finish_commands(client);
}

ng_result ng_session_client_select(ng_session_client *client, const ng_object_id *ids, size_t count)
{
    const ng_result result = enter_to_command(client);
    if (result != NG_OK)
        return result;
    if (ids == NULL && count > 0)
        return ng_session_report(&client->error, ng_missing("ids"));
    if (count > NG_MAX_SELECTION)
        return ng_session_report(&client->error, ng_out_of_range("count", "must be at most 1,000"));
    for (size_t i = 0; i < count; i++)
        if (ng_find_object(ng_session_client_world(client), ids[i], &client->error) == NULL)
            return NG_ERROR_NOT_FOUND;
    ng_found_props *found = ng_alloc(1, sizeof(*found));
    for (; found->count < count; found->count++)
        found->ids[found->count] = ng_id_from_key(ids[found->count]);
    client->is_busy = true;
    ng_client_session_select(client->session, NG_CHOICE_REPLACE, found);
    ng_free(found);
    return finish_commands(client);
}

/// Frees the request.
static ng_result put_on_client(ng_session_client *client, ng_put_request request, ng_object_id *id)
{
    if (request.result != NG_OK)
        return request.result;
    const ng_player *self = ng_client_session_self(client->session);
    if (id != NULL)
        *id = ng_id_key((ng_id){self->number, self->status.next_serial});
    request.put.is_grouped = client->is_grouping;
    request.put.steps_before = client->steps_before_group;
    const ng_bytes bytes = ng_put_write(request.put);
    client->is_busy = true;
    ng_client_session_submit(
        client->session,
        (ng_action){bytes.count > NG_LONGEST_ACTION_TEXT ? NG_ACTION_PUT_LARGE : NG_ACTION_PUT,
                    .arguments = {{(int32_t)bytes.count}, (const char *)bytes.items}});
    ng_free(bytes.items);
    ng_free(request.patch.items);
    return finish_commands(client);
}

ng_result ng_session_client_add(ng_session_client *client, const char *kind, const ng_transform *transform,
                                const ng_field_value *fields, ng_object_id *id)
{
    const ng_result result = enter_to_command(client);
    if (result != NG_OK)
        return result;
    const ng_world *world = ng_session_client_world(client);
    return put_on_client(client, ng_request_add(client->game, world, kind, transform, fields, &client->error),
                         id);
}

ng_result ng_session_client_group(ng_session_client *client, bool is_on)
{
    const ng_result result = is_on ? enter_to_command(client) : ng_session_client_enter(client);
    if (result != NG_OK)
        return result;
    if (is_on && !client->is_grouping)
        client->steps_before_group =
            ng_world_history(ng_session_client_world(client), ng_client_session_self(client->session)->number)
                .steps.done;
    client->is_grouping = is_on;
    return NG_OK;
}

ng_result ng_session_client_move(ng_session_client *client, ng_object_id id, const ng_transform *transform)
{
    const ng_result result = enter_to_command(client);
    if (result != NG_OK)
        return result;
    return put_on_client(
        client, ng_request_move(ng_session_client_world(client), id, transform, &client->error), NULL);
}

ng_result ng_session_client_set(ng_session_client *client, ng_object_id id, const char *field,
                                const ng_field_value *value)
{
    const ng_result result = enter_to_command(client);
    if (result != NG_OK)
        return result;
    return put_on_client(
        client, ng_request_set(ng_session_client_world(client), id, field, value, &client->error), NULL);
}
