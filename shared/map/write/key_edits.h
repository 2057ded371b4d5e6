// New values for the keys of an entity.
#pragma once

#include "shared/base/buffer.h"

/// All zero is none.
typedef struct ng_key_edits {
    size_t count, capacity;
    char **names;
    ng_buffer *values;
} ng_key_edits;

/// Returns the value, for the caller to write before adding another.
ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name);
void ng_key_edits_free(ng_key_edits *edits);
