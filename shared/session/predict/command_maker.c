#include "shared/session/predict/command_maker.h"

#include <stdlib.h>
#include <string.h>

static bool same_controls(const ng_controls *a, const ng_controls *b)
{
    return memcmp(a, b, sizeof(*a)) == 0;
}

bool ng_command_maker_steer(ng_command_maker *maker, const ng_controls *controls)
{
    const ng_controls old = maker->controls;
    maker->controls = *controls;
    if (ng_command_maker_walks(maker))
        maker->controls.eye = old.eye;
    return !same_controls(&old, &maker->controls);
}

bool ng_command_maker_has_moved(const ng_command_maker *maker)
{
    return maker->is_stale || !same_controls(&maker->controls, &maker->commanded);
}

static ng_point eye_move(const ng_command_maker *maker)
{
    const ng_point from = maker->commanded.eye;
    const ng_point to = maker->controls.eye;
    return (ng_point){to.x - from.x, to.y - from.y, to.z - from.z};
}

bool ng_command_maker_needs_goto(const ng_command_maker *maker)
{
    if (maker->commanded.input.walk.is_on)
        return !maker->controls.input.walk.is_on;
    const ng_point move = eye_move(maker);
    return abs(move.x) > NG_LONGEST_MOVE || abs(move.y) > NG_LONGEST_MOVE || abs(move.z) > NG_LONGEST_MOVE;
}

ng_command ng_command_maker_build(const ng_command_maker *maker, int64_t tick, ng_action action)
{
    ng_command command = {.tick = (uint32_t)tick, .input = maker->controls.input, .action = action};
    if (action.type == NG_ACTION_GOTO || ng_command_maker_needs_goto(maker))
        command.action = (ng_action){NG_ACTION_GOTO, .destination = maker->controls.eye};
    else
        command.move = ng_command_maker_walks(maker) ? maker->eye_offset : eye_move(maker);
    return command;
}

void ng_command_maker_commit(ng_command_maker *maker, int64_t tick)
{
    maker->commanded = maker->controls;
    maker->commanded_tick = tick;
    maker->is_stale = false;
}
