// Takes the flags that the command line does not give from the environment, and then from a JSON file.
#pragma once

#include "shared/base/memory.h"
#include "shared/os/program.h"

/// All zero but for `program`, `prefix` and `given` is a new one. It reads the first of the program's tables.
typedef struct ng_flag_sources {
    const ng_program *program;
    const char *prefix; // of the variables: with "A_", --max-players is A_MAX_PLAYERS
    uint64_t given;     // as in ng_operands; an earlier source replaces a flag's whole value in a later one
    NG_ARRAY(char *) texts; // that the flags now point to
} ng_flag_sources;

/// These two exit, as for wrong usage, on a name that is no flag's or a value that it cannot take.
void ng_flag_sources_read_environment(ng_flag_sources *sources);

/// An object, whose keys are the flags without their dashes. Paths in it are relative to the file.
void ng_flag_sources_read_file(ng_flag_sources *sources, const char *path);

void ng_flag_sources_free(ng_flag_sources *sources);
