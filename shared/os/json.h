// Helpers for the JSON that the tools print.
#pragma once

#include "shared/math/dvec.h"

#include <jansson.h>

/// Whole numbers have no fraction: 64, not 64.0.
json_t *ng_json_number(double number);
json_t *ng_json_vector(ng_dvec vector);

/// JSON must be UTF-8, and file names need not be: what cannot be printed becomes '?'.
json_t *ng_json_text(const char *text);

/// Prints `value` as one line of standard output, and releases it.
void ng_json_print(json_t *value);
