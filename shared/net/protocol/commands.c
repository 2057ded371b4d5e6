#include "shared/net/protocol/commands.h"

#include "shared/sim/world/player_state.h"

#include <string.h>

#define LONGEST_COMMAND 96 // bytes, without its arguments
#define LONGEST_CODED_NUMBER 5

/// The earlier commands of an upload, from which the next is predicted.
typedef struct context {
    const ng_command *last, *before;
    unsigned aim_misses[2], view_misses[2];
} context;

/// A mouse moves smoothly, so the best guess is that the last change happens again.
static void stream_extrapolated(ng_stream *s, int32_t *value, int32_t last, int32_t before, int32_t limit,
                                unsigned *miss)
{
    ng_stream_alike(s, value, 2 * last - before, limit, miss);
}

/// Says whether the `size` bytes at `value` differ from `last`, and copies them if not.
static bool stream_changed(ng_stream *s, void *value, const void *last, size_t size)
{
    const bool changed = ng_stream_flag(s, memcmp(value, last, size) != 0);
    if (!changed)
        memcpy(value, last, size);
    return changed;
}

/// The player state's table has its fields and their ranges.
static void stream_tool(ng_stream *s, ng_tool *tool, const ng_tool *last)
{
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++) {
        const size_t offset = field->offset - offsetof(ng_player_state, status.input.tool);
        if (offset >= sizeof(ng_tool))
            continue;
        int32_t values[2];
        memcpy(&values[0], (const char *)tool + offset, sizeof(int32_t));
        memcpy(&values[1], (const char *)last + offset, sizeof(int32_t));
        ng_stream_near(s, &values[0], values[1], field->least, field->most);
        memcpy((char *)tool + offset, &values[0], sizeof(int32_t));
    }
}

static void stream_walk(ng_stream *s, ng_walk_input *walk, const ng_walk_input *last)
{
    walk->is_on = ng_stream_flag(s, walk->is_on);
    walk->runs = ng_stream_flag(s, walk->runs);
    walk->jumps = ng_stream_flag(s, walk->jumps);
    ng_stream_range(s, &walk->ticks, 0, NG_LONGEST_WALK);
    ng_stream_near(s, &walk->heading, last->heading, 0, NG_FULL_TURN - 1);
}

static void stream_aim_and_view(ng_stream *s, ng_input_state *input, context *c)
{
    const ng_input_state *last = &c->last->input;
    const ng_input_state *before = &c->before->input;
    if (stream_changed(s, &input->aim, &last->aim, sizeof(ng_aim))) {
        stream_extrapolated(s, &input->aim.u, last->aim.u, before->aim.u, NG_AIM_LIMIT, &c->aim_misses[0]);
        stream_extrapolated(s, &input->aim.v, last->aim.v, before->aim.v, NG_AIM_LIMIT, &c->aim_misses[1]);
    }
    if (stream_changed(s, &input->view, &last->view, sizeof(ng_view))) {
        ng_view *view = &input->view;
        stream_extrapolated(s, &view->yaw, last->view.yaw, before->view.yaw, NG_FULL_TURN - 1,
                            &c->view_misses[0]);
        stream_extrapolated(s, &view->pitch, last->view.pitch, before->view.pitch, NG_FULL_TURN / 4,
                            &c->view_misses[1]);
        ng_stream_require(s, view->yaw >= 0);
    }
}

void ng_stream_id(ng_stream *s, ng_id *id)
{
    ng_stream_count(s, &id->creator);
    ng_stream_count(s, &id->serial);
}

static size_t inline_text_size(const ng_action *action)
{
    return ng_action_text_size(action) - ng_action_large_size(action);
}

static void stream_arguments(ng_stream *s, ng_action *action)
{
    ng_arguments *arguments = &action->arguments;
    for (size_t i = 0; i < ng_action_parameter_count(action->type); i++) {
        const ng_parameter *parameter = &ng_actions[action->type]->parameters[i];
        ng_stream_near(s, &arguments->values[i], 0, parameter->least, parameter->most);
    }
    const uint8_t *text = (const uint8_t *)arguments->text;
    if (inline_text_size(action) > 0)
        ng_stream_bytes(s, &text, inline_text_size(action));
    arguments->text = (const char *)text;
    if (s->failed || !ng_stream_require(s, ng_action_is_valid(action)))
        *arguments = (ng_arguments){0};
}

/// All that an action carries besides its type.
static void stream_payload(ng_stream *s, ng_action *action)
{
    const ng_action_target target = ng_actions[action->type]->target;
    if (target == NG_TARGET_PICK) {
        ng_stream_id(s, &action->expected.prop);
        action->expected.handle = ng_stream_choice(s, action->expected.handle, NG_HANDLE_COUNT);
        ng_stream_count(s, &action->expected.part);
    } else if (target == NG_TARGET_POINT) {
        ng_stream_point(s, &action->destination);
    } else if (target != NG_TARGET_NONE) {
        ng_stream_bits(s, &action->subject.digest, 32);
        action->subject.count = ng_stream_choice(s, action->subject.count, NG_MAX_EDIT + 1);
    }
    stream_arguments(s, action);
}

static void stream_action(ng_stream *s, ng_action *action)
{
    if (!ng_stream_flag(s, action->type != NG_ACTION_NONE))
        return;
    action->type = ng_stream_choice(s, action->type, NG_ACTION_COUNT);
    if (ng_stream_require(s, !ng_action_is_of_host(action->type)))
        stream_payload(s, action);
}

/// All that a command has besides where the player looks.
static void stream_rest(ng_stream *s, ng_command *command, const ng_command *last)
{
    int32_t tick = (int32_t)command->tick;
    ng_stream_near(s, &tick, (int32_t)(last->tick + 1), INT32_MIN, INT32_MAX);
    command->tick = (uint32_t)tick;
    ng_input_state *input = &command->input;
    if (stream_changed(s, &input->widget_scale, &last->input.widget_scale, sizeof(int32_t)))
        ng_stream_range(s, &input->widget_scale, NG_LEAST_WIDGET_SCALE, NG_WIDGET_SCALE_ONE);
    if (stream_changed(s, &input->tool, &last->input.tool, sizeof(ng_tool)))
        stream_tool(s, &input->tool, &last->input.tool);
    if (stream_changed(s, &input->walk, &last->input.walk, sizeof(ng_walk_input)))
        stream_walk(s, &input->walk, &last->input.walk);
    if (stream_changed(s, &command->move, &last->move, sizeof(ng_point))) {
        ng_stream_near(s, &command->move.x, last->move.x, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
        ng_stream_near(s, &command->move.y, last->move.y, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
        ng_stream_near(s, &command->move.z, last->move.z, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    }
    stream_action(s, &command->action);
}

static bool changes_only_aim_or_view(const ng_command *command, const ng_command *last)
{
    return command->action.type == NG_ACTION_NONE && command->tick == last->tick + 1 &&
           command->input.widget_scale == last->input.widget_scale &&
           ng_point_equal(command->move, last->move) &&
           memcmp(&command->input.walk, &last->input.walk, sizeof(ng_walk_input)) == 0 &&
           memcmp(&command->input.tool, &last->input.tool, sizeof(ng_tool)) == 0;
}

/// In bytes, for a writer.
static size_t room_for(const ng_stream *s, const ng_command *commands, size_t index, size_t count)
{
    if (s->output == NULL || index >= count || commands[index].action.type == NG_ACTION_NONE)
        return LONGEST_COMMAND;
    const ng_action *action = &commands[index].action;
    return LONGEST_COMMAND + LONGEST_CODED_NUMBER * ng_action_parameter_count(action->type) +
           inline_text_size(action);
}

void ng_stream_commands(ng_stream *s, ng_command *commands, size_t *count, size_t most)
{
    static const ng_command blank = {
        .input = {.widget_scale = NG_LEAST_WIDGET_SCALE, .tool.reach = NG_DEFAULT_REACH}};
    context c = {.last = &blank, .before = &blank};
    for (size_t i = 0; ng_stream_more(s, i, count, most, room_for(s, commands, i, *count)); i++) {
        ng_command *command = &commands[i];
        if (s->output == NULL)
            *command = (ng_command){c.last->tick + 1, c.last->input, .move = c.last->move};
        stream_aim_and_view(s, &command->input, &c);
        if (ng_stream_flag(s, s->output != NULL && !changes_only_aim_or_view(command, c.last)))
            stream_rest(s, command, c.last);
        c.before = i > 0 ? c.last : command;
        c.last = command;
    }
}
