// One line of a scenario, parsed.
#pragma once

#include "shared/sim/edit/action.h"

#define NG_MOST_FRAMES_PER_SECOND 1000
#define NG_LARGEST_DRIFT_PERCENT 10

typedef enum ng_verb {
    NG_VERB_GOTO,
    NG_VERB_AIM,
    NG_VERB_PRESS,
    NG_VERB_CLICK,
    NG_VERB_WAIT,
    NG_VERB_REPEAT,
    NG_VERB_END,
    NG_VERB_TOOL,
    NG_VERB_TOOL_PLACE,
    NG_VERB_YAW,
    NG_VERB_GRAB,
    NG_VERB_DRAG,
    NG_VERB_TURN,
    NG_VERB_ACT,
    NG_VERB_SWITCH,
    NG_VERB_HANDLES,
    NG_VERB_REACH,
    NG_VERB_SNAP,
    NG_VERB_SNAP_SCALE,
    NG_VERB_GRAB_CONTROL,
    NG_VERB_GRAB_KEY,
    NG_VERB_GRAB_PART,
    NG_VERB_GRAB_TEXTURE,
    NG_VERB_DRAW,
    NG_VERB_PASTE,
    NG_VERB_TYPE,
    NG_VERB_BOX,
    NG_VERB_FOCUS,
    NG_VERB_FOCUS_PING,
    NG_VERB_VISIT,
    NG_VERB_FIRST_PERSON,
    NG_VERB_WALK,
    NG_VERB_RUN,
    NG_VERB_JUMP,
    NG_VERB_LINK,
    NG_VERB_FAULT,
    NG_VERB_FPS,
    NG_VERB_DRIFT,
    NG_VERB_OUTAGE,
    NG_VERB_FREEZE,
    NG_VERB_RESTART,
    NG_VERB_RELOAD,
    NG_VERB_EXPECT_PROP,
    NG_VERB_EXPECT_PROPS,
    NG_VERB_EXPECT_SELECTED,
    NG_VERB_EXPECT_CORRECTIONS,
    NG_VERB_ORIGIN_WORLD,
    NG_VERB_ORIGIN_START,
    NG_VERB_AIM_PLACED,
    NG_VERB_TARGET,
    NG_VERB_ATTACH,
    // These set up the run, and are in no player's timeline.
    NG_VERB_MAP,
    NG_VERB_PROP,
    NG_VERB_SEED,
    NG_VERB_CHECK,
    NG_VERB_PLAYER,
} ng_verb;

/// What the simulator can check at every tick.
typedef enum ng_check {
    NG_CHECK_INVARIANTS = 1 << 0,
    NG_CHECK_SYNC = 1 << 1,
} ng_check;

typedef struct ng_instruction {
    ng_verb verb;
    uint32_t line;
    ng_dvec numbers; // a point, an offset, or the verb's numbers in order
    double height;
    uint32_t count;   // of ticks, repeats or props
    uint32_t subject; // the ng_switch, ng_handle, ng_handle_set, ng_tool_mode, fault or file that it is about
    ng_action action; // of NG_VERB_ACT; the scenario owns its text
    bool is_on;
    ng_name kind, text;
    size_t partner; // of a `repeat`, its `end`; of an `end`, its `repeat`
} ng_instruction;
