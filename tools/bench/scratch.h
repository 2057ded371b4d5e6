// A folder for a benchmark's files, which is also its cache folder.
#pragma once

#include "shared/base/error.h"

typedef struct ng_scratch {
    char path[32];
} ng_scratch;

/// Makes it, and goes into it.
bool ng_scratch_enter(ng_scratch *scratch, ng_error *error);

/// With all that is in it. All zero is none.
void ng_scratch_remove(const ng_scratch *scratch);
