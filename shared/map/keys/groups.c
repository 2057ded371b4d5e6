#include "shared/map/keys/groups.h"

#include "shared/base/hash.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/keys/point_entity.h"

#define DEEPEST_GROUP 64 // which also ends a loop of groups that contain each other
#define TRANSFORMATION_DECIMALS 9
#define SAME_PLACE (2.0 / NG_STEPS_PER_UNIT)
#define SAME_AXIS 1e-4

#define GROUP_KEY "_tb_group"
#define LAYER_KEY "_tb_layer"
#define LINK_KEY "_tb_linked_group_id"
#define TRANSFORMATION_KEY "_tb_transformation"

typedef struct group {
    const ng_map_entity *entity;
    struct group *parent;
    struct link_set *link_set; // NULL unless another group is linked to it
    ng_basis axes;             // its transformation
    ng_dvec origin;
    // These count what is in its inner groups too.
    size_t contents; // entities, brushes and patches, with the copies that stay in it
    size_t deleted;
    size_t moved_alike; // the point entities that have made `motion`
    ng_motion motion;
    uint64_t changes; // a sum of hashes, the same for groups that were changed alike; 0 for none
} group;

typedef struct link_set {
    size_t size;
    const group *model; // those that match it stay linked
} link_set;

static group *group_at(const ng_groups *groups, size_t index)
{
    return ng_table_at(&groups->groups, index);
}

static group *parent_of(const ng_groups *groups, const ng_map_entity *entity)
{
    const ng_text id = ng_map_value(groups->map, entity, GROUP_KEY);
    return id.length > 0 ? ng_table_find(&groups->groups, ng_text_hash(id)) : NULL;
}

static bool has_type(const ng_map *map, const ng_map_entity *entity, const char *type)
{
    return ng_text_is(ng_map_value(map, entity, "_tb_type"), type);
}

static group read_group(const ng_map *map, const ng_map_entity *entity)
{
    group g = {entity, .axes = ng_basis_identity()};
    double rows[16];
    if (ng_map_numbers(map, entity, TRANSFORMATION_KEY, rows, NG_COUNT(rows)))
        for (size_t i = 0; i < 12; i++)
            (i % 4 == 3 ? &g.origin : &g.axes.axis[i % 4])->axis[i / 4] =
                ng_clamp(rows[i], -NG_FARTHEST_MAP_POINT, NG_FARTHEST_MAP_POINT);
    return g;
}

static void connect_groups(ng_groups *groups)
{
    for (size_t i = 0; i < groups->groups.count; i++) {
        const ng_text link = ng_map_value(groups->map, group_at(groups, i)->entity, LINK_KEY);
        if (link.length > 0)
            ((link_set *)ng_table_put(&groups->link_sets, ng_text_hash(link)))->size++;
    }
    for (size_t i = 0; i < groups->groups.count; i++) {
        group *g = group_at(groups, i);
        link_set *set =
            ng_table_find(&groups->link_sets, ng_text_hash(ng_map_value(groups->map, g->entity, LINK_KEY)));
        g->link_set = set != NULL && set->size > 1 ? set : NULL;
        g->parent = parent_of(groups, g->entity);
    }
    for (size_t i = 0; i < groups->groups.count; i++) {
        const group *outer = group_at(groups, i);
        for (int depth = 0; outer != NULL && depth < DEEPEST_GROUP; depth++)
            outer = outer->parent;
        if (outer != NULL)
            group_at(groups, i)->parent = NULL;
    }
}

static void read_container(ng_groups *groups, const ng_map_entity *entity, ng_text id)
{
    if (has_type(groups->map, entity, GROUP_KEY)) {
        *(group *)ng_table_put(&groups->groups, ng_text_hash(id)) = read_group(groups->map, entity);
    } else if (has_type(groups->map, entity, LAYER_KEY)) {
        ng_table_put(&groups->layers, ng_text_hash(id));
        if (!entity->is_omitted && groups->layer_for_new.length == 0)
            groups->layer_for_new = id;
    }
}

ng_groups ng_groups_make(const ng_map *map)
{
    ng_groups groups = {map, NG_TABLE_OF(group), NG_TABLE_OF(char), NG_TABLE_OF(link_set), ng_text_of("")};
    bool omits_default_layer = false;
    NG_EACH (const ng_map_entity, entity, map->entities) {
        const ng_text class = ng_map_value(map, entity, "classname");
        if (ng_text_is(class, "worldspawn"))
            omits_default_layer = entity->is_omitted;
        else if (ng_text_is(class, "func_group") && ng_map_value(map, entity, "_tb_id").length > 0)
            read_container(&groups, entity, ng_map_value(map, entity, "_tb_id"));
    }
    groups.layer_for_new.length = omits_default_layer ? groups.layer_for_new.length : 0;
    connect_groups(&groups);
    return groups;
}

void ng_groups_free(ng_groups *groups)
{
    ng_table_free(&groups->groups);
    ng_table_free(&groups->layers);
    ng_table_free(&groups->link_sets);
}

static group *outermost_linked(group *inner)
{
    group *found = NULL;
    for (group *g = inner; g != NULL; g = g->parent)
        found = g->link_set != NULL ? g : found;
    return found;
}

void ng_groups_place_new(const ng_groups *groups, ng_key_edits *edits)
{
    if (groups->layer_for_new.length > 0)
        ng_buffer_add(ng_key_edits_add(edits, LAYER_KEY), groups->layer_for_new);
}

static void remove_unless_known(ng_key_list *list, const char *name, const ng_table *ids)
{
    const ng_text id = ng_keys_value(ng_key_list_view(list), name);
    if (!ng_key_list_state(list, name).is_set && ng_table_find(ids, ng_text_hash(id)) == NULL)
        ng_key_list_put(list, (ng_map_key){.name = ng_text_of(name)});
}

void ng_groups_place_copy(const ng_groups *groups, const ng_map_entity *original, ng_key_list *list)
{
    const ng_map *map = groups->map;
    if (ng_entity_is_carried(map, original)) {
        remove_unless_known(list, GROUP_KEY, &groups->groups);
        remove_unless_known(list, LAYER_KEY, &groups->layers);
    }
    const group *left = outermost_linked(parent_of(groups, original));
    if (left == NULL || ng_key_list_state(list, GROUP_KEY).is_set)
        return;
    const char *name = left->parent != NULL ? GROUP_KEY : LAYER_KEY;
    const ng_map_key *beside = ng_map_find_key(map, left->entity, name);
    ng_map_key *own = &list->keys.items[ng_key_list_index(list, ng_text_of(GROUP_KEY))];
    *own =
        beside != NULL && !ng_key_list_state(list, name).is_set ? *beside : (ng_map_key){.name = own->name};
}

/// Whether a player has set the prop's group, and if so to which; NULL for none.
static bool is_regrouped(const ng_groups *groups, const ng_world *world, const ng_prop *prop, group **joined)
{
    ng_key_part part;
    if (!ng_key_part_find(ng_blobs_get(&world->blobs, prop->data), ng_text_of(GROUP_KEY), &part))
        return false;
    *joined = ng_table_find(&groups->groups, ng_text_hash(ng_text_trim(part.key.value)));
    return true;
}

static void add_contents(group *inner, size_t count)
{
    for (group *g = inner; g != NULL; g = g->parent)
        g->contents += count;
}

static void count_contents(const ng_groups *groups, const ng_world *world)
{
    NG_EACH (const ng_map_entity, entity, groups->map->entities) {
        group *own =
            ng_table_find(&groups->groups, ng_text_hash(ng_map_value(groups->map, entity, "_tb_id")));
        if (own != NULL && own->entity == entity)
            add_contents(own, (size_t)entity->brushes.count + entity->patches.count);
        else if (!ng_entity_is_carried(groups->map, entity))
            add_contents(parent_of(groups, entity), 1);
    }
    NG_EACH (const ng_mover_link, link, world->level->movers) { // a door's two entities are one prop
        group *inner = parent_of(groups, &groups->map->entities.items[link->mover - 1]);
        const bool is_with_frame = inner == parent_of(groups, &groups->map->entities.items[link->frame - 1]);
        for (group *g = inner; g != NULL && is_with_frame; g = g->parent)
            g->contents--;
    }
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_map_entity *original = ng_entity_numbered(groups->map, prop->entity);
        const bool is_initial_prop =
            (prop->id.creator == 0 && prop->id.serial <= world->level->initial_props.count) ||
            ng_level_original(world->level, prop->id) != NULL;
        group *joined = NULL;
        const bool has_set_group = is_regrouped(groups, world, prop, &joined);
        add_contents(joined, 1);
        for (group *g = joined; g != NULL; g = g->parent)
            g->changes += ng_hash(0, ng_id_key(prop->id));
        if (original == NULL || is_initial_prop || has_set_group)
            continue;
        group *inner = parent_of(groups, original);
        const group *left = outermost_linked(inner);
        add_contents(left != NULL ? left->parent : inner, 1);
    }
}

/// Folds in `vector` as the group's own space has it, rounded to 1 / `steps`.
static uint64_t hash_local(uint64_t hash, const group *g, ng_dvec vector, double steps)
{
    const ng_dvec *axis = g->axes.axis;
    const double volume = ng_dot(axis[0], ng_cross(axis[1], axis[2]));
    for (int i = 0; i < 3; i++) {
        const double local = ng_dot(vector, ng_cross(axis[(i + 1) % 3], axis[(i + 2) % 3])) / volume;
        hash = ng_hash(hash, (uint32_t)ng_round(local * steps, INT32_MAX));
    }
    return hash;
}

/// With no `now`, the member was deleted.
static uint64_t hash_change(const group *g, const ng_prop *before, const ng_prop *now,
                            const ng_motion *motion)
{
    uint64_t hash = hash_local((uint32_t)before->kind, g, ng_sub(motion->from, g->origin), 8);
    if (now == NULL)
        return hash;
    hash = hash_local(hash, g, ng_sub(motion->to, motion->from), NG_STEPS_PER_UNIT);
    for (int i = 0; i < 3; i++)
        hash = hash_local(hash, g, ng_motion_direction(motion, g->axes.axis[i]), 1 / SAME_AXIS);
    const ng_pose size = {.growth = now->pose.growth};
    return ng_pose_hash(
        ng_hash(ng_hash(ng_hash(hash, now->data), (uint32_t)now->kind), (uint32_t)now->travel), size);
}

static bool is_same_motion(const ng_motion *a, const ng_motion *b)
{
    return ng_distance(ng_motion_point(a, b->from), b->to) <= SAME_PLACE &&
           ng_distance(a->turn.axis[0], b->turn.axis[0]) <= SAME_AXIS &&
           ng_distance(a->turn.axis[1], b->turn.axis[1]) <= SAME_AXIS;
}

static void note_change(const ng_groups *groups, const ng_world *world, const ng_prop *before)
{
    group *inner = parent_of(groups, &groups->map->entities.items[before->entity - 1]);
    group *joined = NULL;
    const ng_prop *now = ng_world_prop(world, before->id);
    now = now != NULL && ng_prop_exists(now) && ng_prop_is_in_map(world->level, now) &&
                  !is_regrouped(groups, world, now, &joined)
              ? now
              : NULL;
    const ng_motion motion = ng_motion_between(before->pose, now != NULL ? now->pose : before->pose);
    // An entity with all its keys as they were.
    const bool is_only_moved = now != NULL && ng_kind_has_keys(ng_prop_kind(world->level, before)) &&
                               now->kind == before->kind && now->data == 0;
    if (now != NULL && (is_only_moved ? !motion.is_moved && !motion.is_turned : ng_prop_equal(before, now)))
        return;
    for (group *g = inner; g != NULL; g = g->parent) {
        g->changes += hash_change(g, before, now, &motion);
        g->deleted += now == NULL;
        if (is_only_moved && g->moved_alike == 0)
            g->motion = motion;
        g->moved_alike += is_only_moved && is_same_motion(&g->motion, &motion);
    }
}

static bool is_emptied(const group *g)
{
    return g->deleted > 0 && g->deleted == g->contents;
}

static bool is_moved_whole(const group *g)
{
    return g->moved_alike > 0 && g->moved_alike == g->contents;
}

static uint64_t changes_within(const group *g)
{
    return is_moved_whole(g) ? 0 : g->changes;
}

static void move_transformation(const ng_map *map, const group *g, const char *line_end, ng_splices *splices)
{
    const ng_basis axes = ng_motion_axes(&g->motion, g->axes);
    const ng_dvec origin = ng_motion_point(&g->motion, g->origin);
    double rows[16] = {[15] = 1};
    for (size_t i = 0; i < 12; i++)
        rows[i] = (i % 4 == 3 ? origin : axes.axis[i % 4]).axis[i / 4];
    ng_key_edits edits = {0};
    ng_buffer_add_numbers(ng_key_edits_add(&edits, TRANSFORMATION_KEY), rows, NG_COUNT(rows),
                          TRANSFORMATION_DECIMALS);
    ng_splices_edit_keys(splices, map, g->entity, &edits, line_end);
    ng_key_edits_free(&edits);
}

static void drop_link(const ng_map *map, const group *g, ng_splices *splices)
{
    for (uint32_t i = 0; i < g->entity->keys.count; i++) {
        const ng_map_key *key = &map->keys.items[g->entity->keys.first + i];
        if (ng_matches_any(key->name, LINK_KEY " " TRANSFORMATION_KEY))
            ng_splices_remove_key(splices, g->entity, key);
    }
}

/// The model of a set is a group that is unchanged, or else its first.
static void choose_models(const ng_groups *groups)
{
    for (size_t i = 0; i < groups->groups.count; i++) {
        const group *g = group_at(groups, i);
        if (g->link_set != NULL && !is_emptied(g) && (g->link_set->model == NULL || changes_within(g) == 0))
            g->link_set->model = g;
    }
}

void ng_groups_update(ng_groups *groups, const ng_world *world, const char *line_end, ng_splices *splices)
{
    const ng_map *map = groups->map;
    if (groups->groups.count == 0)
        return;
    count_contents(groups, world);
    for (uint32_t i = 0; i < world->level->initial_props.count; i++) {
        const ng_prop before = world->level->initial_props.items[i];
        if (before.entity > 0)
            note_change(groups, world, &before);
    }
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *original = ng_level_original(world->level, ng_world_prop_at(world, i)->id);
        if (original != NULL)
            note_change(groups, world, original);
    }
    choose_models(groups);
    for (size_t i = 0; i < groups->groups.count; i++) {
        const group *g = group_at(groups, i);
        if (is_emptied(g))
            ng_splices_remove(splices, map->text, g->entity->text);
        else if (g->link_set != NULL && changes_within(g) != changes_within(g->link_set->model))
            drop_link(map, g, splices);
        else if (g->link_set != NULL && is_moved_whole(g))
            move_transformation(map, g, line_end, splices);
    }
}
