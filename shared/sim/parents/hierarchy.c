#include "shared/sim/parents/hierarchy.h"

const ng_prop *ng_world_parent(const ng_world *world, const ng_prop *child)
{
    const ng_prop *parent = ng_id_is_set(ng_attached_to(child)) ? ng_world_prop(world, child->parent) : NULL;
    return parent != NULL && ng_prop_exists(parent) ? parent : NULL;
}

uint32_t ng_subtree_holder(const ng_world *world, uint32_t player, ng_id root)
{
    const ng_ids subtree = ng_world_subtree(world, &root);
    for (size_t i = 0; i < subtree.count; i++) {
        const ng_prop *prop = ng_world_prop(world, subtree.items[i]);
        if (prop != NULL && prop->holder != 0 && prop->holder != player)
            return prop->holder;
    }
    return 0;
}

ng_prop ng_world_follow_ancestor(const ng_world *world, const ng_prop *ancestor, const ng_prop *prop)
{
    const ng_prop *line[NG_MOST_ANCESTORS];
    size_t count = 0;
    for (; prop != NULL && !ng_id_equal(prop->id, ancestor->id) && count < NG_COUNT(line);
         prop = ng_world_parent(world, prop))
        line[count++] = prop;
    ng_prop followed = *ancestor;
    while (count > 0)
        followed = ng_follow_parent(world->level, &world->blobs, &followed, *line[--count]);
    return followed;
}

static void follow(ng_world *world, ng_id id, ng_changes *moved)
{
    const ng_prop *child = ng_world_prop(world, id);
    const ng_prop *parent = child != NULL ? ng_world_parent(world, child) : NULL;
    if (parent == NULL)
        return;
    const ng_change change = {*child, ng_follow_parent(world->level, &world->blobs, parent, *child)};
    if (ng_prop_equal(&change.before, &change.after))
        return;
    ng_world_put_prop(world, change.after);
    NG_PUSH(*moved, change);
}

static void follow_children(ng_world *world, ng_id parent, ng_id root, ng_changes *moved)
{
    const ng_ids children = ng_child_index_children(&world->children, parent);
    for (size_t i = 0; i < children.count; i++)
        if (!ng_id_equal(children.items[i], root))
            follow(world, children.items[i], moved);
}

void ng_world_update_children(ng_world *world, const ng_undo_step *edit, ng_changes *moved)
{
    for (size_t i = 0; i < edit->count && world->children.by_parent.count > 0; i++) {
        const ng_id root = edit->changes[i].after.id;
        follow(world, root, moved);
        size_t next = moved->count;
        for (follow_children(world, root, root, moved); next < moved->count; next++)
            follow_children(world, moved->items[next].after.id, root, moved);
    }
}
