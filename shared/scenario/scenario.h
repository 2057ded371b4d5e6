// The scenario language, which docs/scenarios.md describes, parsed into timelines.
#pragma once

#include "shared/map/load.h"
#include "shared/sim/edit/action.h"

#define NG_DEEPEST_REPEAT 16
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
    NG_VERB_TOOL_SELECT,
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
    NG_VERB_TYPE,
    NG_VERB_BOX,
    NG_VERB_FOCUS,
    NG_VERB_VISIT,
    NG_VERB_FIRST_PERSON,
    NG_VERB_LINK,
    NG_VERB_FAULT,
    NG_VERB_FPS,
    NG_VERB_DRIFT,
    NG_VERB_OUTAGE,
    NG_VERB_FREEZE,
    NG_VERB_RESTART,
    NG_VERB_EXPECT_PROP,
    NG_VERB_EXPECT_PROPS,
    NG_VERB_EXPECT_SELECTED,
    NG_VERB_EXPECT_CORRECTIONS,
    NG_VERB_ORIGIN_WORLD,
    NG_VERB_ORIGIN_START,
    NG_VERB_AIM_PLACED,
    // These set the scene, and are in no timeline.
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
    ng_dvec numbers;  // a point, an offset, or the verb's figures in order
    uint32_t count;   // of ticks, repeats or props
    uint32_t subject; // the ng_switch, ng_handle, ng_handle_set or fault that the verb is about
    ng_action action; // of NG_VERB_ACT; the scenario owns its text
    bool is_on;
    ng_name kind, text;
    size_t partner; // of a `repeat`, its `end`; of an `end`, its `repeat`
} ng_instruction;

typedef NG_ARRAY(ng_instruction) ng_instructions;

typedef struct ng_timeline {
    ng_name player;
    ng_instructions instructions;
} ng_timeline;

typedef struct ng_scenario {
    char *path;
    char *map; // NULL for the workshop
    uint32_t map_line;
    uint32_t seed;   // 1 unless it says
    uint32_t checks; // of ng_check
    ng_instructions props;
    NG_ARRAY(ng_timeline) timelines; // at least one
} ng_scenario;

/// NULL on failure. `path` is for messages, and for finding the map.
ng_scenario *ng_scenario_parse(const char *path, const char *source, ng_error *error);
ng_scenario *ng_scenario_load(const char *path, ng_error *error);
void ng_scenario_destroy(ng_scenario *scenario);

/// Of the map that `files` names, or else the scenario's, which it then names; or else the workshop.
/// NULL on failure.
ng_level *ng_scenario_load_level(const ng_scenario *scenario, ng_level_files *files, ng_error *error);

/// Whether the level's catalogue has every kind that the scenario names.
bool ng_scenario_check_kinds(const ng_scenario *scenario, const ng_level *level, ng_error *error);

/// The first line with this verb; 0 if there is none.
uint32_t ng_scenario_first_line(const ng_scenario *scenario, ng_verb verb);

bool ng_instruction_takes_time(const ng_instruction *instruction);

int32_t ng_instruction_kind(const ng_instruction *instruction, const ng_level *level);

/// What a `prop` line asks for.
ng_initial_prop ng_instruction_initial_prop(const ng_instruction *instruction, const ng_level *level);
