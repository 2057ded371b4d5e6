// A log of one line an entry: the time in UTC, the level, and the text.
#pragma once

#include "shared/base/error.h"

#include <stdio.h>
#include <time.h>

typedef enum ng_severity {
    NG_INFO,
    NG_WARNING,
    NG_ERROR,
} ng_severity;

/// Does nothing if `log` is NULL. Whatever cannot be printed, a line break included, becomes '?'.
void ng_log_line(FILE *log, ng_severity severity, const char *format, ...) NG_PRINTF(3);

typedef struct ng_time_text {
    char text[32];
} ng_time_text;

/// As 2026-01-31T12:00:00Z.
ng_time_text ng_utc_text(time_t time);

typedef struct ng_quoted {
    char text[132];
} ng_quoted;

/// In double quotes, with a backslash before each quote and backslash, so that a name cannot pass for
/// the text around it. That is also how Prometheus writes a label.
ng_quoted ng_quote(const char *name);
