#include "shared/sim/world/brush_index.h"

#include "shared/sim/world/originals.h"

#include <stdlib.h>

void ng_brush_index_free(ng_brush_index *index)
{
    for (size_t i = 0; i < index->brushes.count; i++)
        free(((ng_indexed_brush *)ng_table_at(&index->brushes, i))->shape.own);
    for (size_t i = 0; i < index->members.count; i++)
        free(((ng_id_array *)ng_table_at(&index->members, i))->items);
    ng_table_free(&index->brushes);
    ng_table_free(&index->members);
    ng_tree_free(&index->tree);
}

static void leave_parent(ng_brush_index *index, const ng_prop *brush)
{
    ng_id_array *members = ng_table_find(&index->members, ng_id_key(brush->parent));
    size_t place = members->count - 1;
    while (!ng_id_equal(members->items[place], brush->id))
        place--;
    members->items[place] = members->items[--members->count];
    if (members->count == 0) {
        free(members->items);
        ng_table_remove(&index->members, ng_id_key(brush->parent));
    }
}

static void join_parent(ng_brush_index *index, const ng_prop *brush)
{
    index->members.record_size = sizeof(ng_id_array);
    ng_id_array *members = ng_table_put(&index->members, ng_id_key(brush->parent));
    NG_PUSH(*members, brush->id);
}

static void remove_shape(ng_brush_index *index, ng_id id)
{
    const ng_indexed_brush *known = ng_brush_index_find(index, id);
    if (known->leaf != 0)
        ng_tree_remove(&index->tree, known->leaf);
    free(known->shape.own);
    ng_table_remove(&index->brushes, ng_id_key(id));
}

static void add_shape(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                      const ng_prop *brush)
{
    ng_indexed_brush added = {.shape = ng_brush_shape_make(level, blobs, brush)};
    if (!ng_prop_is_original(level, brush))
        added.leaf =
            ng_tree_insert(&index->tree, ng_brush_shape_bounds(level, &added.shape), ng_id_key(brush->id));
    index->brushes.record_size = sizeof(added);
    *(ng_indexed_brush *)ng_table_put(&index->brushes, ng_id_key(brush->id)) = added;
}

void ng_brush_index_update(ng_brush_index *index, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *old, const ng_prop *now)
{
    old = old != NULL && ng_prop_is_brush(old) ? old : NULL;
    now = now != NULL && ng_prop_is_brush(now) ? now : NULL;
    if (old != NULL && now != NULL && ng_prop_equal(old, now)) // only its holder has changed
        return;
    const bool keeps_parent = old != NULL && now != NULL && ng_id_equal(old->parent, now->parent);
    if (old != NULL)
        remove_shape(index, old->id);
    if (old != NULL && !keeps_parent && ng_id_is_set(old->parent))
        leave_parent(index, old);
    if (now != NULL)
        add_shape(index, level, blobs, now);
    if (now != NULL && !keeps_parent && ng_id_is_set(now->parent))
        join_parent(index, now);
}
