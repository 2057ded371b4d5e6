// Runs the real programs, in a scratch folder of the test's own.
#pragma once

#include "shared/base/time.h"

#include <jansson.h>
#include <sys/types.h>

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct process {
    pid_t id;
    int number;
    int status;      // once it has ended; 128 plus the signal if one killed it
    char *out, *err; // likewise
} process;

/// A suite's .init and .fini. The folder also stands for the user's data and runtime folders.
void enter_scratch_folder(void);
void leave_scratch_folder(void);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/// Its standard input is the file "stdin", if there is one. It dies with the test.
process process_start(const char *const *arguments);
bool process_has_ended(process *p);
void process_wait(process *p);
void process_stop(process *p);
void process_free(process *p);
process process_run(const char *const *arguments);

/// Waits for a first line of standard output. The caller frees it.
char *process_first_line(process *p);

/// Asserts that the program succeeded, and printed JSON and nothing else. Frees the process.
json_t *process_json(process *p);

json_t *run_json(const char *const *arguments);

/// What it has written so far to descriptor 1 or 2. The caller frees it.
char *process_output(const process *p, int stream);

/// Asserts that the program exits with 0, and says `said` on standard output.
void assert_succeeds(const char *const *arguments, const char *said);

/// Asserts that the program exits with this status, and says `cause` on standard error.
void assert_fails(const char *const *arguments, int status, const char *cause);

/// Starts Xvfb, on which the programs that follow open their windows.
process display_start(void);

typedef struct server_process {
    process process;
    char address[32], port[8];
} server_process;

/// On a port that the system chooses, unless the options name one.
server_process server_start_with(const char *const *options);

#define server_start(...) server_start_with(ARGS(__VA_ARGS__))
