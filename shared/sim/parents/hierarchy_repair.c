#include "shared/sim/parents/hierarchy_repair.h"

#include "shared/sim/parents/hierarchy.h"

typedef struct listed_props {
    const ng_level *level;
    ng_table by_id; // of pointers into the list; empty if none is attached
} listed_props;

bool ng_has_children(ng_props props)
{
    for (size_t i = 0; i < props.count; i++)
        if (ng_id_is_set(ng_attached_to(&props.items[i])))
            return true;
    return false;
}

static listed_props index_props(const ng_level *level, const ng_prop_list *props)
{
    listed_props listed = {level, NG_TABLE_OF(const ng_prop *)};
    const bool has_children = ng_has_children((ng_props){props->items, .count = props->count});
    for (size_t i = 0; has_children && i < props->count; i++)
        *(const ng_prop **)ng_table_put(&listed.by_id, ng_id_key(props->items[i].id)) = &props->items[i];
    return listed;
}

/// NULL if it has none that can be one.
static const ng_prop *parent_of(const listed_props *listed, const ng_prop *child)
{
    if (!ng_id_is_set(ng_attached_to(child)))
        return NULL;
    const ng_prop *const *found = ng_table_find(&listed->by_id, ng_id_key(child->parent));
    const ng_prop *parent = found != NULL ? *found : ng_level_original(listed->level, child->parent);
    return parent != NULL && ng_prop_can_be_parent(listed->level, parent) ? parent : NULL;
}

/// NULL if it has no parent, or too many ancestors, as in a cycle.
static const ng_prop *root_above(const listed_props *listed, const ng_prop *child)
{
    const ng_prop *root = parent_of(listed, child);
    for (int i = 1; root != NULL && parent_of(listed, root) != NULL; i++)
        root = i < NG_MOST_ANCESTORS ? parent_of(listed, root) : NULL;
    return root;
}

static void detach_invalid(const listed_props *listed, ng_blobs *blobs, ng_prop_list *props)
{
    ng_table descendants = NG_TABLE_OF(size_t); // by root
    NG_EACH (ng_prop, prop, *props) {
        if (!ng_id_is_set(ng_attached_to(prop)))
            continue;
        const ng_prop *root = ng_has_attachment(blobs, prop) ? root_above(listed, prop) : NULL;
        if (root == NULL || ++*(size_t *)ng_table_put(&descendants, ng_id_key(root->id)) >= NG_MAX_EDIT)
            ng_detach(blobs, prop);
    }
    ng_table_free(&descendants);
}

void ng_detach_invalid(const ng_level *level, ng_blobs *blobs, ng_prop_list *props)
{
    listed_props listed = index_props(level, props);
    detach_invalid(&listed, blobs, props);
    ng_table_free(&listed.by_id);
}

void ng_attach_in_place(const ng_level *level, ng_blobs *blobs, ng_prop_list *props)
{
    listed_props listed = index_props(level, props);
    detach_invalid(&listed, blobs, props);
    NG_EACH (ng_prop, prop, *props)
        if (parent_of(&listed, prop) != NULL &&
            !ng_attachment_update(level, blobs, parent_of(&listed, prop), prop))
            ng_detach(blobs, prop);
    ng_table_free(&listed.by_id);
}
