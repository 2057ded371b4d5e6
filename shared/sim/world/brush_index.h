// What a world knows of the brushes that it has rows for: their hulls, where those are, whose they are, and
// which of the map's own they have replaced. A brush that is held stays solid where it is committed, so that
// nothing falls through a floor while someone drags its edge.
#pragma once

#include "shared/sim/world/brush.h"

typedef NG_ARRAY(ng_id) ng_id_array;

typedef struct ng_indexed_brush {
    ng_brush_shape shape;
    ng_tree_ref leaf; // 0 for one that is just as the level has it, in the static trees
} ng_indexed_brush;

/// All zero is empty.
typedef struct ng_brush_index {
    ng_table brushes; // of ng_indexed_brush, by id
    ng_table members; // of ng_id_array, by the id of their parent
    ng_tree tree;     // items are the keys of ids
} ng_brush_index;

void ng_brush_index_free(ng_brush_index *index);

/// Follows the row of one id from `old` to `now`. Either may be NULL, or no brush.
void ng_brush_index_update(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *old, const ng_prop *now);

static inline const ng_indexed_brush *ng_brush_index_find(const ng_brush_index *index, ng_id id)
{
    return ng_table_find(&index->brushes, ng_id_key(id));
}
