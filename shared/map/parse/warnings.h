// Faults of a file that do not stop it from being read.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"

typedef NG_ARRAY(char *) ng_warnings;

/// Adds one that starts with "FILE:LINE: ".
void ng_warn(ng_warnings *warnings, const char *file, uint32_t line, const char *format, ...) NG_PRINTF(4);

void ng_warnings_free(ng_warnings *warnings);
