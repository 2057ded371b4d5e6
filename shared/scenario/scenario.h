// The scenario language, which docs/scenarios.md describes, parsed into timelines.
#pragma once

#include "shared/map/load.h"
#include "shared/scenario/instruction.h"

#define NG_DEEPEST_REPEAT 16

typedef NG_ARRAY(ng_instruction) ng_instructions;

typedef struct ng_timeline {
    ng_name player;
    ng_instructions instructions;
} ng_timeline;

/// A file that the scenario pastes.
typedef struct ng_scenario_file {
    char *path;
    ng_buffer bytes;
} ng_scenario_file;

typedef struct ng_scenario {
    char *path;
    char *map; // NULL for the workshop
    uint32_t map_line;
    uint32_t seed;   // 1 unless it says
    uint32_t checks; // of ng_check
    ng_instructions props;
    NG_ARRAY(ng_scenario_file) files;
    NG_ARRAY(ng_timeline) timelines; // at least one
} ng_scenario;

/// NULL on failure. `path` is for messages, and for finding the map and the files to paste.
ng_scenario *ng_scenario_parse(const char *path, const char *source, ng_error *error);
ng_scenario *ng_scenario_load(const char *path, ng_error *error);
void ng_scenario_destroy(ng_scenario *scenario);

/// Loads the map that `files` names; or else the scenario's, which is then put in `files`; or else the
/// workshop. NULL on failure.
ng_level *ng_scenario_load_level(const ng_scenario *scenario, ng_level_files *files, ng_error *error);

/// Whether the level's catalogue has every kind that the scenario names.
bool ng_scenario_check_kinds(const ng_scenario *scenario, const ng_level *level, ng_error *error);

/// The first line with this verb; 0 if there is none.
uint32_t ng_scenario_first_line(const ng_scenario *scenario, ng_verb verb);

bool ng_instruction_takes_time(const ng_instruction *instruction);

int32_t ng_instruction_kind(const ng_instruction *instruction, const ng_level *level);

/// What a `prop` line asks for.
ng_prop ng_instruction_initial_prop(const ng_instruction *instruction, const ng_level *level);
