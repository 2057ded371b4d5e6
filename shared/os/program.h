// What every program's command line has in common: flags from a table, --help, --version, and the
// exit statuses.
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define NG_MAX_OPERANDS 2

typedef enum ng_exit_status {
    NG_EXIT_DONE,
    NG_EXIT_FAILED,
    NG_EXIT_USAGE,
} ng_exit_status;

/// Exactly one of the five pointers is set; it receives the value. A table ends with a zeroed flag.
typedef struct ng_flag {
    const char *name;  // with its dashes
    const char *value; // what --help calls the value; NULL for a switch
    const char *help;
    bool *on;
    const char **text;
    double *number;
    int64_t *integer;
    const char **texts; // for a flag that may be given up to `most` times; NULL follows the last
    double least, most;
} ng_flag;

typedef struct ng_program {
    const char *name;
    const char *usage; // what follows the name
    const char *about;
    const ng_flag *flags[2];
    size_t most_operands;
} ng_program;

typedef struct ng_operands {
    const char *items[NG_MAX_OPERANDS];
    size_t count;
    uint64_t given; // a bit for each flag that the command line has, in the order of the tables
} ng_operands;

/// Fills in the flags' values. Exits after --help, --version or wrong usage.
ng_operands ng_program_parse(const ng_program *program, int argc, char **argv);

/// For a flag that takes a value. Exits if it cannot take this one.
void ng_flag_set(const ng_program *program, const ng_flag *flag, const char *value);

/// Says what is wrong with the command line, and exits.
_Noreturn void ng_program_misused(const ng_program *program, const char *format, ...) NG_PRINTF(2);

/// The status for main() to return. Prints `error` unless the job is `done`, and fails a job whose
/// standard output could not be written.
ng_exit_status ng_program_finish(const ng_program *program, bool done, const ng_error *error);
