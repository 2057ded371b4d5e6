// What a world knows of the brushes that have been edited or made: their hulls, where those are, and whose
// they are. A brush that is held stays solid where it is committed, so that nothing falls through a floor
// while someone drags its edge.
//
// At the first edit the level's trees are copied. From then on a brush of the map that is masked is taken out
// of the copies, and an edited one is put in, so a ray searches one tree however much has changed.
#pragma once

#include "shared/geometry/dynamic_bvh.h"
#include "shared/sim/world/brush.h"
#include "shared/sim/world/child_index.h"

#define NG_RECENT_BRUSH_CHANGES 32

typedef struct ng_indexed_brush {
    ng_brush_shape shape;
    ng_prop prop;        // but for its holder
    uint32_t first_hull; // if it is solid
} ng_indexed_brush;

/// One hull of an edited brush that is solid, with all that a ray needs.
typedef struct ng_indexed_hull {
    const ng_hull *hull;
    ng_dvec origin;
    uint64_t rank;
    uint32_t brush;
    uint32_t next; // of the same brush
    bool is_turned;
} ng_indexed_hull;

/// All zero is empty. Brushes and hulls keep their indices, and those that have gone leave gaps.
typedef struct ng_brush_index {
    NG_ARRAY(ng_indexed_brush) brushes;
    NG_ARRAY(ng_indexed_hull) hulls;
    NG_ARRAY(uint32_t) free_brushes, free_hulls;
    ng_table brush_by_id;   // of indices
    ng_child_index members; // of entities; for every row, edited or only held
    bool has_trees;
    ng_dynamic_bvh solids;     // as the level's, whose items those of `hulls` follow
    ng_dynamic_bvh solid_tree; // as the level's, whose items those of `brushes` follow
    ng_dynamic_bvh edited;     // of `brushes` alone; items are their indices
    size_t clip_count;         // among those
    uint64_t changes;          // how often a brush has come or gone, rollbacks included
    ng_bounds recent_changes[NG_RECENT_BRUSH_CHANGES];
} ng_brush_index;

void ng_brush_index_free(ng_brush_index *index);

/// Follows the row of one id from `old` to `now`. Either may be NULL, or no brush.
void ng_brush_index_update(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *old, const ng_prop *now);

/// Takes one of the map's own solids out of the trees, or puts it back.
void ng_brush_index_mask(ng_brush_index *index, const ng_level *level, uint32_t solid, bool is_masked);

/// Bounds that hold every brush that has come, gone or changed since `changes` had that value. They are
/// infinite if those are too many, or the keys of a brush entity have changed.
ng_bounds ng_brush_index_changed_since(const ng_brush_index *index, uint64_t changes);

/// NULL for one that is just as the level has it.
static inline const ng_indexed_brush *ng_brush_index_find(const ng_brush_index *index, ng_id id)
{
    const uint32_t *found = ng_table_find(&index->brush_by_id, ng_id_key(id));
    return found != NULL ? &index->brushes.items[*found] : NULL;
}

static inline const ng_bvh *ng_brush_index_solids(const ng_brush_index *index, const ng_level *level)
{
    return index->has_trees ? &index->solids.bvh : &level->solids;
}

/// For an item of that tree. NULL if it is one of the level's `brushes`.
static inline const ng_indexed_hull *ng_brush_index_hull(const ng_brush_index *index, const ng_level *level,
                                                         uint64_t item)
{
    return item >= level->brushes.count ? &index->hulls.items[item - level->brushes.count] : NULL;
}

static inline ng_body ng_indexed_hull_body(const ng_brush_index *index, const ng_indexed_hull *hull)
{
    return (ng_body){hull->hull, hull->is_turned ? &index->brushes.items[hull->brush].shape.turn : NULL,
                     .origin = hull->origin};
}

static inline const ng_bvh *ng_brush_index_solid_tree(const ng_brush_index *index, const ng_level *level)
{
    return index->has_trees ? &index->solid_tree.bvh : &level->solid_tree;
}

/// For an item of that tree. NULL if it is the number of one of the map's solids.
static inline const ng_indexed_brush *ng_brush_index_brush(const ng_brush_index *index, const ng_level *level,
                                                           uint64_t item)
{
    return item > level->map_solid_count ? &index->brushes.items[item - level->map_solid_count - 1] : NULL;
}
