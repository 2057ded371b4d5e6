// The brushes and brush entities of a whole world, on the new map. No brush is left without its entity, and
// no entity without a brush.
#pragma once

#include "server/merge/brush_merge.h"

/// Returns a table of ng_prop, by new id, which the caller frees. It has what differs from the new level.
ng_table ng_brush_rows_merge(ng_brush_merge *merge, ng_props props, ng_merge_side side);

/// The row, or else the original; or one of NG_NO_KIND.
ng_prop ng_brush_rows_get(const ng_table *rows, const ng_level *level, ng_id id);
