// Turns a player's controls, which change with every frame, into commands.
#pragma once

#include "shared/sim/world/command.h"

/// The camera, the cursor and the tool's settings.
typedef struct ng_controls {
    ng_point eye;
    ng_input_state input;
} ng_controls;

typedef struct ng_command_maker {
    ng_controls controls;  // the newest
    ng_controls commanded; // those of the last command
    int64_t commanded_tick;
    bool is_stale; // the world has changed round a still ghost or walker, so a command must place it again
    ng_point eye_offset; // of a walker's camera, from the body's eye
} ng_command_maker;

/// Whether the player was walking at the last command, and still is. The eye then follows the walker.
static inline bool ng_command_maker_walks(const ng_command_maker *maker)
{
    return maker->commanded.input.walk.is_on && maker->controls.input.walk.is_on;
}

/// Returns whether the controls have changed. A walker's eye is left as it is.
bool ng_command_maker_steer(ng_command_maker *maker, const ng_controls *controls);

/// Whether a command without an action would change anything.
bool ng_command_maker_has_moved(const ng_command_maker *maker);

/// A move longer than a command can hold takes a GOTO, which leaves no room for another action. So does the
/// end of a walk, since the server may have the walker elsewhere.
bool ng_command_maker_needs_goto(const ng_command_maker *maker);

/// The command that takes the player from the last one to the controls, and then does `action`. If a GOTO is
/// needed, it takes the action's place.
ng_command ng_command_maker_build(const ng_command_maker *maker, int64_t tick, ng_action action);

/// Notes that the command which was built has been made.
void ng_command_maker_commit(ng_command_maker *maker, int64_t tick);
