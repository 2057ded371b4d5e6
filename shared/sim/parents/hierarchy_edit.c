#include "shared/sim/parents/hierarchy_edit.h"

/// A world as an edit would leave it.
typedef struct edited_world {
    const ng_world *world;
    ng_props props;
} edited_world;

/// NULL if it would not exist.
static const ng_prop *prop_after(const edited_world *e, ng_id id)
{
    const ng_prop *prop = ng_props_find(e->props, id);
    prop = prop != NULL ? prop : ng_world_prop(e->world, id);
    return prop != NULL && ng_prop_exists(prop) ? prop : NULL;
}

static const ng_prop *parent_after(const edited_world *e, const ng_prop *child)
{
    return ng_id_is_set(ng_attached_to(child)) ? prop_after(e, child->parent) : NULL;
}

static ng_id parent_before(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    return prop != NULL ? ng_attached_to(prop) : (ng_id){0};
}

static ng_ids children_before(const ng_world *world, ng_id id)
{
    return ng_child_index_children(&world->children, id);
}

bool ng_edit_touches_hierarchy(const ng_world *world, ng_props props)
{
    const bool has_any = world->children.by_parent.count > 0;
    for (size_t i = 0; i < props.count; i++) {
        const ng_id id = props.items[i].id;
        if (ng_id_is_set(ng_attached_to(&props.items[i])) ||
            (has_any && (ng_id_is_set(parent_before(world, id)) || children_before(world, id).count > 0)))
            return true;
    }
    return false;
}

/// Whether the edit says where the prop is to be. Otherwise that is for its parent to say.
static bool is_placed_by_edit(const ng_world *world, const ng_prop *prop)
{
    const ng_prop *now = ng_world_prop(world, prop->id);
    return now == NULL || (ng_prop_changed_parts(now, prop) & NG_PART_POSE) != 0;
}

/// The prop, once the edit is made and the children have followed their parents.
static ng_prop followed_after(const edited_world *e, const ng_prop *prop)
{
    const ng_prop *line[NG_MOST_ANCESTORS];
    size_t count = 0;
    for (; count < NG_COUNT(line) && !is_placed_by_edit(e->world, prop) && parent_after(e, prop) != NULL;
         prop = parent_after(e, prop))
        line[count++] = prop;
    ng_prop followed = *prop;
    while (count > 0)
        followed = ng_follow_parent(e->world->level, e->props.blobs, &followed, *line[--count]);
    return followed;
}

static bool detach_orphans(const edited_world *e, ng_id parent, ng_blobs *blobs, ng_prop_list *orphans)
{
    const ng_ids children = children_before(e->world, parent);
    for (size_t i = 0; i < children.count; i++) {
        ng_prop child = *ng_world_prop(e->world, children.items[i]);
        if (ng_props_find(e->props, child.id) != NULL)
            continue;
        if (!ng_detach(blobs, &child))
            return false;
        NG_PUSH(*orphans, child);
    }
    return true;
}

static bool update_child(const edited_world *e, ng_blobs *blobs, ng_prop *child)
{
    const ng_prop *parent = parent_after(e, child);
    if (parent == NULL)
        return ng_detach(blobs, child);
    const ng_prop moved_parent = followed_after(e, parent);
    if (is_placed_by_edit(e->world, child))
        return ng_attachment_update(e->world->level, blobs, &moved_parent, child);
    *child = ng_follow_parent(e->world->level, blobs, &moved_parent, *child);
    return true;
}

bool ng_edit_update_attachments(const ng_world *world, ng_prop_list *props, ng_blobs *blobs)
{
    const edited_world e = {world, {props->items, props->count, blobs}};
    ng_prop_list orphans = {0};
    bool fits = true;
    NG_EACH (ng_prop, prop, *props) {
        if (!ng_prop_exists(prop))
            fits = fits && detach_orphans(&e, prop->id, blobs, &orphans);
        else if (ng_id_is_set(ng_attached_to(prop)))
            fits = fits && update_child(&e, blobs, prop);
    }
    NG_EACH (const ng_prop, orphan, orphans)
        NG_PUSH(*props, *orphan);
    if (orphans.count > 0)
        NG_SORT(*props, ng_id_compare);
    ng_free(orphans.items);
    return fits;
}

static bool leaves_orphan(const edited_world *e, const ng_prop *deleted)
{
    const ng_ids children = children_before(e->world, deleted->id);
    for (size_t i = 0; i < children.count; i++) {
        const ng_prop *child = prop_after(e, children.items[i]);
        if (child != NULL && ng_id_equal(child->parent, deleted->id))
            return true;
    }
    return false;
}

typedef struct checker {
    edited_world e;
    ng_id_array edited; // the ids of its props
    ng_id_array moved;  // their descendants, but for those that are in the edit too
    ng_table gains;     // of size_t, by the id of a root: how many props join its tree
} checker;

/// For a child that has a new parent, and takes along `count` descendants in so many generations.
static ng_refusal check_link(checker *c, const ng_prop *child, size_t count, uint32_t generations)
{
    const ng_prop *root = parent_after(&c->e, child);
    if (root == NULL || !ng_prop_can_be_parent(c->e.world->level, root))
        return NG_REFUSED_NO_PARENT;
    uint32_t ancestors = 1;
    for (; root != child && ancestors <= NG_MOST_ANCESTORS && parent_after(&c->e, root) != NULL; ancestors++)
        root = parent_after(&c->e, root);
    if (root == child)
        return NG_REFUSED_CYCLE;
    if (ancestors + generations > NG_MOST_ANCESTORS)
        return NG_REFUSED_TOO_DEEP;
    const ng_ids tree = ng_world_subtree(c->e.world, &root->id);
    size_t *gain = ng_table_put(&c->gains, ng_id_key(root->id));
    *gain += ng_ids_contain(tree, child->id) ? 0 : 1 + count;
    return tree.count + *gain <= NG_MAX_EDIT ? NG_REFUSED_NOTHING : NG_REFUSED_TOO_MANY_CHILDREN;
}

static ng_refusal check_prop(checker *c, const ng_prop *prop)
{
    const ng_world *world = c->e.world;
    const ng_prop *now = ng_world_prop(world, prop->id);
    if (!ng_prop_exists(prop))
        return leaves_orphan(&c->e, prop) ? NG_REFUSED_NO_PARENT : NG_REFUSED_NOTHING;
    const size_t known = c->moved.count;
    const uint32_t generations = ng_child_index_descend(
        &world->children, prop->id, (ng_ids){c->edited.items, c->edited.count}, &c->moved);
    if (c->edited.count + c->moved.count > NG_MAX_EDIT)
        return NG_REFUSED_TOO_MANY_CHILDREN;
    const bool keeps_parent = now != NULL && ng_id_equal(now->parent, prop->parent);
    return ng_id_is_set(ng_attached_to(prop)) && !keeps_parent
               ? check_link(c, prop, c->moved.count - known, generations)
               : NG_REFUSED_NOTHING;
}

ng_refusal ng_edit_check_hierarchy(const ng_world *world, ng_props props)
{
    checker c = {{world, props}, .gains = NG_TABLE_OF(size_t)};
    for (size_t i = 0; i < props.count; i++)
        NG_PUSH(c.edited, props.items[i].id);
    ng_refusal refusal = NG_REFUSED_NOTHING;
    for (size_t i = 0; i < props.count && refusal == NG_REFUSED_NOTHING; i++)
        refusal = check_prop(&c, &props.items[i]);
    ng_free(c.edited.items);
    ng_free(c.moved.items);
    ng_table_free(&c.gains);
    return refusal;
}

uint32_t ng_edit_hierarchy_holder(const ng_world *world, ng_props props)
{
    uint32_t holder = 0;
    for (const ng_prop *prop = props.items; prop < props.items + props.count && holder == 0; prop++) {
        const ng_prop now = ng_world_prop_or_none(world, prop->id);
        if (ng_changes_only_data(&now, prop))
            continue;
        holder = ng_subtree_holder(world, 0, prop->id);
        holder = holder != 0 ? holder : ng_world_prop_or_none(world, prop->parent).holder;
    }
    return holder;
}
