// Pairs the world's props with the new map's entities.
#pragma once

#include "server/merge/timeline.h"

/// For each of the timeline's props, an index into the entries, or NG_NO_ENTRY. No entry is given twice.
/// The caller frees the array.
uint32_t *ng_match_entries(const ng_merge_maps *maps, const ng_timeline *timeline);
