// The props that a map editor has made plain brushes of, and that have lost their keys.
#pragma once

#include "server/merge/timeline.h"

/// Returns a flag for each tracked prop, which the caller frees. `matches` is from ng_match_entries.
bool *ng_find_plain_brushes(const ng_merge_maps *maps, const ng_timeline *timeline, const uint32_t *matches);
