#include "shared/sim/world/brush_index.h"

#include "shared/sim/world/originals.h"

#include <stdlib.h>

#define NO_HULL UINT32_MAX

void ng_brush_index_free(ng_brush_index *index)
{
    NG_EACH (ng_indexed_brush, brush, index->brushes)
        ng_free(brush->shape.own);
    ng_free(index->brushes.items);
    ng_free(index->hulls.items);
    ng_free(index->free_brushes.items);
    ng_free(index->free_hulls.items);
    ng_table_free(&index->brush_by_id);
    ng_child_index_free(&index->members);
    ng_dynamic_bvh_free(&index->solids);
    ng_dynamic_bvh_free(&index->solid_tree);
    ng_dynamic_bvh_free(&index->edited);
}

static ng_bounds everywhere(void)
{
    return ng_bounds_grown((ng_bounds){0}, HUGE_VAL);
}

static void note_change(ng_brush_index *index, ng_bounds bounds)
{
    index->recent_changes[index->changes++ % NG_RECENT_BRUSH_CHANGES] = bounds;
}

ng_bounds ng_brush_index_changed_since(const ng_brush_index *index, uint64_t changes)
{
    if (index->changes - changes > NG_RECENT_BRUSH_CHANGES)
        return everywhere();
    ng_bounds bounds = ng_bounds_empty();
    for (uint64_t i = changes; i < index->changes; i++)
        bounds = ng_bounds_union(bounds, index->recent_changes[i % NG_RECENT_BRUSH_CHANGES]);
    return bounds;
}

static void copy_trees(ng_brush_index *index, const ng_level *level)
{
    if (index->has_trees)
        return;
    index->solids = ng_dynamic_bvh_from(&level->solids);
    index->solid_tree = ng_dynamic_bvh_from(&level->solid_tree);
    index->has_trees = true;
}

void ng_brush_index_mask(ng_brush_index *index, const ng_level *level, uint32_t solid, bool is_masked)
{
    copy_trees(index, level);
    const ng_map_solid *own = ng_level_solid(level, solid);
    const ng_bounds bounds = ng_level_solid_bounds(level, own);
    note_change(index, bounds);
    if (is_masked)
        ng_dynamic_bvh_remove(&index->solid_tree, solid);
    else
        ng_dynamic_bvh_insert(&index->solid_tree, bounds, solid);
    for (uint32_t i = own->brushes.first; i < own->brushes.first + own->brushes.count; i++) {
        const ng_brush *brush = &level->brushes.items[i];
        if (brush->matter != NG_MATTER_SOLID)
            continue;
        if (is_masked)
            ng_dynamic_bvh_remove(&index->solids, i);
        else
            ng_dynamic_bvh_insert(&index->solids, brush->hull->bounds, i);
    }
}

static bool is_clip(ng_matter matter)
{
    return matter >= NG_MATTER_CLIP && matter <= NG_MATTER_MONSTER_CLIP;
}

static uint32_t take_brush_index(ng_brush_index *index)
{
    if (index->free_brushes.count > 0)
        return index->free_brushes.items[--index->free_brushes.count];
    NG_PUSH(index->brushes, (ng_indexed_brush){0});
    return (uint32_t)index->brushes.count - 1;
}

static uint32_t take_hull_index(ng_brush_index *index)
{
    if (index->free_hulls.count > 0)
        return index->free_hulls.items[--index->free_hulls.count];
    NG_PUSH(index->hulls, (ng_indexed_hull){0});
    return (uint32_t)index->hulls.count - 1;
}

static void add_hulls(ng_brush_index *index, const ng_level *level, uint32_t of_brush)
{
    ng_indexed_brush *brush = &index->brushes.items[of_brush];
    for (uint32_t i = 0; i < ng_brush_hull_count(&brush->shape); i++) {
        const ng_body body = ng_brush_body(level, &brush->shape, i);
        const uint32_t added = take_hull_index(index);
        index->hulls.items[added] =
            (ng_indexed_hull){body.hull, body.origin,       ng_hull_rank(brush->prop.id, i),
                              of_brush,  brush->first_hull, body.basis != NULL};
        brush->first_hull = added;
        ng_dynamic_bvh_insert(&index->solids, ng_body_bounds(&body), (uint32_t)level->brushes.count + added);
    }
}

static void index_brush(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                        const ng_prop *brush)
{
    copy_trees(index, level);
    const ng_brush_shape shape = ng_brush_shape_make(level, blobs, brush);
    const ng_bounds bounds = ng_brush_shape_bounds(level, &shape);
    note_change(index, bounds);
    const uint32_t added = take_brush_index(index);
    index->brushes.items[added] = (ng_indexed_brush){shape, *brush, NO_HULL};
    index->brush_by_id.record_size = sizeof(added);
    *(uint32_t *)ng_table_put(&index->brush_by_id, ng_id_key(brush->id)) = added;
    ng_dynamic_bvh_insert(&index->solid_tree, bounds, level->map_solid_count + 1 + added);
    ng_dynamic_bvh_insert(&index->edited, bounds, added);
    index->clip_count += is_clip(shape.matter);
    if (shape.matter == NG_MATTER_SOLID)
        add_hulls(index, level, added);
}

static void remove_brush(ng_brush_index *index, const ng_level *level, ng_id id)
{
    const uint32_t removed = *(const uint32_t *)ng_table_find(&index->brush_by_id, ng_id_key(id));
    ng_indexed_brush *brush = &index->brushes.items[removed];
    note_change(index, ng_brush_shape_bounds(level, &brush->shape));
    for (uint32_t hull = brush->first_hull; hull != NO_HULL; hull = index->hulls.items[hull].next) {
        ng_dynamic_bvh_remove(&index->solids, (uint32_t)level->brushes.count + hull);
        NG_PUSH(index->free_hulls, hull);
    }
    index->clip_count -= is_clip(brush->shape.matter);
    ng_dynamic_bvh_remove(&index->edited, removed);
    ng_dynamic_bvh_remove(&index->solid_tree, level->map_solid_count + 1 + removed);
    ng_free(brush->shape.own);
    brush->shape.own = NULL;
    NG_PUSH(index->free_brushes, removed);
    ng_table_remove(&index->brush_by_id, ng_id_key(id));
}

static ng_blob_id row_keys(const ng_prop *row)
{
    return row != NULL && ng_prop_is_brush_entity(row) ? row->data : 0;
}

void ng_brush_index_update(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *old, const ng_prop *now)
{
    if (row_keys(old) != row_keys(now)) // its class says what its brushes are
        note_change(index, everywhere());
    old = old != NULL && ng_prop_is_brush(old) ? old : NULL;
    now = now != NULL && ng_prop_is_brush(now) ? now : NULL;
    if (old != NULL && now != NULL && ng_prop_equal(old, now)) // only its holder has changed
        return;
    if (old != NULL || now != NULL)
        ng_child_index_move(&index->members, (old != NULL ? old : now)->id,
                            old != NULL ? old->parent : (ng_id){0}, now != NULL ? now->parent : (ng_id){0});
    if (old != NULL && !ng_prop_is_original(level, old))
        remove_brush(index, level, old->id);
    if (now != NULL && !ng_prop_is_original(level, now))
        index_brush(index, level, blobs, now);
}
