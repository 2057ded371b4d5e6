// Placed entities that a map editor has moved a little, in an export that has no ids to know them by.
#pragma once

#include "server/merge/timeline.h"

/// Adds to `matches`, which has an entry or NG_NO_ENTRY for each tracked prop. `is_taken` is for each entry.
void ng_match_nudged(const ng_merge_maps *maps, const ng_timeline *timeline, uint32_t *matches,
                     bool *is_taken);
