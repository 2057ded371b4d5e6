#include "shared/net/commands.h"

#include "shared/sim/presence.h"

#include <string.h>

#define LONGEST_COMMAND 96 // bytes

void ng_stream_id(ng_stream *s, ng_id *id)
{
    ng_stream_count(s, &id->creator);
    ng_stream_count(s, &id->serial);
}

/// A hand moves smoothly, so the best guess is that the last change happens again.
static void stream_moving(ng_stream *s, int32_t *value, int32_t last, int32_t before, int32_t least,
                          int32_t most)
{
    ng_stream_near(s, value, 2 * last - before, least, most);
}

/// Says whether the `size` bytes at `value` differ from `last`, and copies them if not.
static bool stream_changed(ng_stream *s, void *value, const void *last, size_t size)
{
    const bool changed = ng_stream_flag(s, memcmp(value, last, size) != 0);
    if (!changed)
        memcpy(value, last, size);
    return changed;
}

/// The presence's table has its fields and their ranges.
static void stream_tool(ng_stream *s, ng_tool *tool, const ng_tool *last)
{
    ng_presence now = {.status.stance.tool = *tool};
    const ng_presence before = {.status.stance.tool = *last};
    for (const ng_field *field = ng_presence_fields; field->name != NULL; field++) {
        if (field->offset - offsetof(ng_presence, status.stance.tool) >= sizeof(ng_tool))
            continue;
        int32_t value = ng_presence_get(&now, field);
        ng_stream_near(s, &value, ng_presence_get(&before, field), field->least, field->most);
        ng_presence_set(&now, field, value);
    }
    *tool = now.status.stance.tool;
}

static void stream_stance(ng_stream *s, ng_stance *stance, const ng_stance *last, const ng_stance *before)
{
    if (stream_changed(s, &stance->aim, &last->aim, sizeof(ng_aim))) {
        stream_moving(s, &stance->aim.u, last->aim.u, before->aim.u, -NG_AIM_LIMIT, NG_AIM_LIMIT);
        stream_moving(s, &stance->aim.v, last->aim.v, before->aim.v, -NG_AIM_LIMIT, NG_AIM_LIMIT);
    }
    if (stream_changed(s, &stance->view, &last->view, sizeof(ng_view))) {
        stream_moving(s, &stance->view.yaw, last->view.yaw, before->view.yaw, 0, NG_FULL_TURN - 1);
        stream_moving(s, &stance->view.pitch, last->view.pitch, before->view.pitch, -NG_FULL_TURN / 4,
                      NG_FULL_TURN / 4);
    }
    if (stream_changed(s, &stance->widget_scale, &last->widget_scale, sizeof(int32_t)))
        ng_stream_range(s, &stance->widget_scale, NG_LEAST_WIDGET_SCALE, NG_WIDGET_SCALE_ONE);
    if (stream_changed(s, &stance->tool, &last->tool, sizeof(ng_tool)))
        stream_tool(s, &stance->tool, &last->tool);
}

void ng_stream_action(ng_stream *s, ng_action *action)
{
    if (!ng_stream_flag(s, action->type != NG_ACTION_NONE))
        return;
    action->type = ng_stream_choice(s, action->type, NG_ACTION_LAST_OF_PLAYER + 1);
    if (ng_action_has_pick(action->type)) {
        ng_stream_id(s, &action->expected.prop);
        action->expected.handle = ng_stream_choice(s, action->expected.handle, NG_HANDLE_COUNT);
    } else if (ng_action_has_subject(action->type)) {
        ng_stream_bits(s, &action->subject.digest, 32);
        action->subject.count = ng_stream_choice(s, action->subject.count, NG_MAX_SELECTION + 1);
    } else if (action->type == NG_ACTION_GOTO) {
        ng_stream_point(s, &action->destination);
    }
}

static void stream_command(ng_stream *s, ng_command *command, const ng_command *last,
                           const ng_command *before)
{
    int32_t tick = (int32_t)command->tick;
    ng_stream_near(s, &tick, (int32_t)(last->tick + 1), INT32_MIN, INT32_MAX);
    command->tick = (uint32_t)tick;
    stream_stance(s, &command->stance, &last->stance, &before->stance);
    if (stream_changed(s, &command->move, &last->move, sizeof(ng_point))) {
        ng_stream_near(s, &command->move.x, last->move.x, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
        ng_stream_near(s, &command->move.y, last->move.y, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
        ng_stream_near(s, &command->move.z, last->move.z, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    }
    ng_stream_action(s, &command->action);
}

void ng_stream_commands(ng_stream *s, ng_command *commands, size_t *count, size_t most)
{
    static const ng_command blank = {
        .stance = {.widget_scale = NG_LEAST_WIDGET_SCALE, .tool.reach = NG_DEFAULT_REACH}};
    for (size_t i = 0; ng_stream_more(s, i, count, most, LONGEST_COMMAND); i++) {
        const ng_command *last = i > 0 ? &commands[i - 1] : &blank;
        if (s->output == NULL)
            commands[i] = blank;
        stream_command(s, &commands[i], last, i > 1 ? &commands[i - 2] : last);
    }
}
