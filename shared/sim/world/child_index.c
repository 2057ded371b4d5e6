#include "shared/sim/world/child_index.h"

typedef struct parent_record {
    ng_id_array children;
    ng_id_array subtree; // a cache...
    uint64_t changes;    // ...made when the index had this many
} parent_record;

static void free_record(const parent_record *record)
{
    ng_free(record->children.items);
    ng_free(record->subtree.items);
}

void ng_child_index_free(ng_child_index *index)
{
    for (size_t i = 0; i < index->by_parent.count; i++)
        free_record(ng_table_at(&index->by_parent, i));
    ng_table_free(&index->by_parent);
}

static void remove_child(ng_child_index *index, ng_id child, ng_id parent)
{
    parent_record *record = ng_table_find(&index->by_parent, ng_id_key(parent));
    ng_id_array *children = &record->children;
    size_t place = children->count - 1;
    while (!ng_id_equal(children->items[place], child))
        place--;
    children->items[place] = children->items[--children->count];
    if (children->count == 0) {
        free_record(record);
        ng_table_remove(&index->by_parent, ng_id_key(parent));
    }
}

void ng_child_index_move(ng_child_index *index, ng_id child, ng_id from, ng_id to)
{
    if (ng_id_equal(from, to))
        return;
    index->changes++;
    index->by_parent.record_size = sizeof(parent_record);
    if (ng_id_is_set(from))
        remove_child(index, child, from);
    if (ng_id_is_set(to)) {
        parent_record *record = ng_table_put(&index->by_parent, ng_id_key(to));
        NG_PUSH(record->children, child);
    }
}

ng_ids ng_child_index_children(const ng_child_index *index, ng_id parent)
{
    const parent_record *record = ng_table_find(&index->by_parent, ng_id_key(parent));
    return record != NULL ? (ng_ids){record->children.items, record->children.count} : (ng_ids){0};
}

static void add_children(const ng_child_index *index, ng_id parent, ng_ids skipped, ng_id_array *found)
{
    const ng_ids children = ng_child_index_children(index, parent);
    for (size_t i = 0; i < children.count; i++)
        if (!ng_ids_contain(skipped, children.items[i]))
            NG_PUSH(*found, children.items[i]);
}

uint32_t ng_child_index_descend(const ng_child_index *index, ng_id root, ng_ids skipped, ng_id_array *found)
{
    size_t next = found->count;
    uint32_t generations = 0;
    for (add_children(index, root, skipped, found); next < found->count; generations++)
        for (const size_t end = found->count; next < end; next++)
            add_children(index, found->items[next], skipped, found);
    return generations;
}

ng_ids ng_child_index_subtree(const ng_child_index *index, const ng_id *root)
{
    parent_record *record = ng_table_find(&index->by_parent, ng_id_key(*root));
    if (record == NULL)
        return (ng_ids){root, 1};
    if (record->changes != index->changes) {
        record->changes = index->changes;
        record->subtree.count = 0;
        NG_PUSH(record->subtree, *root);
        ng_child_index_descend(index, *root, (ng_ids){root, 1}, &record->subtree);
        NG_SORT(record->subtree, ng_id_compare);
    }
    return (ng_ids){record->subtree.items, record->subtree.count};
}
