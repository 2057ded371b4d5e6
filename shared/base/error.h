#pragma once

#include "shared/base/exact_float.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __MINGW_PRINTF_FORMAT // there, `printf` would mean Microsoft's old formats
#define NG_PRINTF(format_index) __attribute__((format(__MINGW_PRINTF_FORMAT, format_index, format_index + 1)))
#else
#define NG_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#endif

/// A sentence for the user that names what went wrong.
typedef struct ng_error {
    char message[1024];
} ng_error;

/// Sets the message and returns false, for `return ng_fail(...)`.
bool ng_fail(ng_error *error, const char *format, ...) NG_PRINTF(2);

/// The same, with "FILE:LINE: " in front.
bool ng_fail_at(ng_error *error, const char *file, uint32_t line, const char *format, ...) NG_PRINTF(4);
