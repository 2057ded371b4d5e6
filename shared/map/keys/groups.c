#include "shared/map/keys/groups.h"

#include "shared/base/hash.h"
#include "shared/brush/face_points.h"
#include "shared/map/write/solid_edit.h"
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
    size_t contents; // entities and solids, with those that have joined it
    size_t deleted;
    size_t moved_alike; // those that have made `motion`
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

/// NULL unless the entity is a group.
static group *group_that_is(const ng_groups *groups, const ng_map_entity *entity)
{
    group *own = ng_table_find(&groups->groups, ng_text_hash(ng_map_value(groups->map, entity, "_tb_id")));
    return own != NULL && own->entity == entity ? own : NULL;
}

/// The innermost one that the entity's solids are in. `entity` may be NULL.
static group *group_holding(const ng_groups *groups, const ng_map_entity *entity)
{
    group *own = entity != NULL ? group_that_is(groups, entity) : NULL;
    return own != NULL || entity == NULL ? own : parent_of(groups, entity);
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
        *(const ng_map_entity **)ng_table_put(&groups->layers, ng_text_hash(id)) = entity;
        if (!entity->is_omitted && groups->layer_for_new.length == 0)
            groups->layer_for_new = id;
    }
}

ng_groups ng_groups_make(const ng_map *map)
{
    ng_groups groups = {map, NG_TABLE_OF(group), NG_TABLE_OF(const ng_map_entity *), NG_TABLE_OF(link_set),
                        .layer_for_new = ng_text_of("")};
    NG_EACH (const ng_map_entity, entity, map->entities) {
        const ng_text class = ng_map_value(map, entity, "classname");
        if (ng_entity_is_carried(map, entity))
            break;
        if (ng_text_is(class, "worldspawn") && groups.worldspawn == NULL)
            groups.worldspawn = entity;
        else if (ng_text_is(class, "func_group") && ng_map_value(map, entity, "_tb_id").length > 0)
            read_container(&groups, entity, ng_map_value(map, entity, "_tb_id"));
    }
    if (groups.worldspawn == NULL || !groups.worldspawn->is_omitted)
        groups.layer_for_new.length = 0;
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

/// With no such layer, it is the one for new things.
static const ng_map_entity *layer_named(const ng_groups *groups, ng_text id)
{
    const ng_map_entity *const *layer = ng_table_find(&groups->layers, ng_text_hash(id));
    if (layer == NULL && groups->layer_for_new.length > 0)
        layer = ng_table_find(&groups->layers, ng_text_hash(groups->layer_for_new));
    return layer != NULL ? *layer : groups->worldspawn;
}

static const ng_map_entity *container_of(const ng_groups *groups, const ng_map_entity *entity)
{
    const group *parent = parent_of(groups, entity);
    return parent != NULL ? parent->entity
                          : layer_named(groups, ng_map_value(groups->map, entity, LAYER_KEY));
}

/// Whether it is a further brush beside a solid that still has its shape, and so no piece of that.
static bool is_copy_of_solid(const ng_world *world, const ng_prop *brush)
{
    const ng_prop *source = ng_world_prop(world, (ng_id){NG_BRUSH_CREATOR, brush->entity});
    return !ng_id_is_of_map(brush->id) && source != NULL && ng_prop_exists(source) && source->data == 0;
}

const ng_map_entity *ng_groups_home_of(const ng_groups *groups, const ng_world *world, const ng_prop *brush)
{
    const ng_map_solid *solid = ng_level_solid(world->level, brush->entity);
    if (solid->entity - 1 >= world->level->keys.map_entity_count)
        return layer_named(groups, groups->layer_for_new);
    const ng_map_entity *from = &groups->map->entities.items[solid->entity - 1];
    const group *left = is_copy_of_solid(world, brush) ? outermost_linked(group_holding(groups, from)) : NULL;
    if (left != NULL)
        return container_of(groups, left->entity);
    return ng_id_is_set(solid->original.parent) ? container_of(groups, from) : from;
}

void ng_groups_place_made(const ng_groups *groups, const ng_world *world, const ng_prop *brush,
                          ng_key_edits *edits)
{
    const ng_map_entity *home = ng_groups_home_of(groups, world, brush);
    const ng_text id = home != NULL ? ng_map_value(groups->map, home, "_tb_id") : ng_text_of("");
    if (id.length > 0)
        ng_buffer_add(ng_key_edits_add(edits, has_type(groups->map, home, GROUP_KEY) ? GROUP_KEY : LAYER_KEY),
                      id);
    else
        ng_groups_place_new(groups, edits);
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

static bool has_brushes(const ng_world *world, const ng_prop *entity)
{
    const ng_id_array brushes = ng_entity_brushes(world, entity->id);
    free(brushes.items);
    return brushes.count > 0;
}

static void count_map_contents(const ng_groups *groups, const ng_level *level)
{
    NG_EACH (const ng_map_entity, entity, groups->map->entities) {
        if (group_that_is(groups, entity) != NULL)
            add_contents(group_that_is(groups, entity),
                         (size_t)entity->brushes.count + entity->patches.count);
        else if (!ng_entity_is_carried(groups->map, entity))
            add_contents(parent_of(groups, entity), 1);
    }
    for (uint32_t number = 1; number <= level->map_solid_count; number++) {
        const ng_map_entity *entity = ng_entity_numbered(groups->map, ng_level_solid(level, number)->entity);
        if (entity != NULL && group_that_is(groups, entity) == NULL)
            add_contents(parent_of(groups, entity), 1);
    }
    NG_EACH (const ng_mover_link, link, level->movers) { // a door's two entities are one prop
        group *inner = parent_of(groups, &groups->map->entities.items[link->mover - 1]);
        const bool is_with_frame = inner == parent_of(groups, &groups->map->entities.items[link->frame - 1]);
        for (group *g = inner; g != NULL && is_with_frame; g = g->parent)
            g->contents--;
    }
}

/// One that makes its groups unlike any other.
static void add_stranger(group *inner, ng_id id)
{
    for (group *g = inner; g != NULL; g = g->parent) {
        g->contents++;
        g->changes += ng_hash(0, ng_id_key(id));
    }
}

static void count_made_entity(const ng_groups *groups, const ng_world *world, const ng_prop *entity)
{
    const ng_id_array brushes = ng_entity_brushes(world, entity->id);
    const ng_map_entity *home = ng_groups_home_of(groups, world, ng_world_prop(world, brushes.items[0]));
    add_stranger(home != NULL ? group_that_is(groups, home) : NULL, entity->id);
    free(brushes.items);
}

static void count_if_joined(const ng_groups *groups, const ng_world *world, const ng_prop *prop)
{
    if (ng_prop_is_brush(prop) || (ng_prop_is_brush_entity(prop) && !has_brushes(world, prop)))
        return;
    const ng_map_entity *original = ng_entity_numbered(groups->map, prop->entity);
    const bool is_initial_prop =
        (prop->id.creator == 0 && prop->id.serial <= world->level->initial_props.count) ||
        ng_level_original(world->level, prop->id) != NULL;
    group *joined = NULL;
    if (is_regrouped(groups, world, prop, &joined)) {
        add_stranger(joined, prop->id);
    } else if (original != NULL && !is_initial_prop) {
        group *inner = parent_of(groups, original);
        const group *left = outermost_linked(inner);
        add_contents(left != NULL ? left->parent : inner, 1);
    } else if (original == NULL && ng_prop_is_brush_entity(prop)) {
        count_made_entity(groups, world, prop);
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

/// With no `motion`, more than the member's place has changed.
static void note_motion(group *g, const ng_motion *motion)
{
    if (motion != NULL && g->moved_alike == 0)
        g->motion = *motion;
    g->moved_alike += motion != NULL && is_same_motion(&g->motion, motion);
}

static void note_change(const ng_groups *groups, const ng_world *world, const ng_prop *before)
{
    group *inner = parent_of(groups, &groups->map->entities.items[before->entity - 1]);
    group *joined = NULL;
    const ng_prop *now = ng_world_prop(world, before->id);
    now = now != NULL && ng_prop_exists(now) && ng_prop_is_in_map(world->level, now) &&
                  (!ng_prop_is_brush_entity(now) || has_brushes(world, now)) &&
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
        note_motion(g, is_only_moved ? &motion : NULL);
    }
}

/// Of its faces and their textures, in the group's own space. A patch goes by its first triangle.
static uint64_t hash_brush(const group *g, const ng_world *world, const ng_prop *brush)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    if (ng_brush_hull_count(&shape) == 0)
        return 0;
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    ng_brush_faces faces = {0};
    ng_brush_read(world->level, &world->blobs, brush, &faces);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < body.hull->side_count; i++) {
        const ng_dvec centre = ng_face_centre(&body, i);
        uint64_t hash = hash_local(0, g, ng_sub(centre, g->origin), NG_STEPS_PER_UNIT);
        for (int axis = 0; axis < 2 && i < faces.count; axis++) {
            const ng_face_style *style = &faces.items[i].style;
            const double coordinate = ng_alignment_coordinate(&style->alignment, axis, centre);
            hash = ng_hash(ng_hash(hash, ng_text_hash(style->texture)),
                           (uint32_t)ng_round(coordinate * NG_STEPS_PER_UNIT, INT32_MAX));
        }
        sum += hash;
    }
    free(faces.items);
    return sum;
}

/// The entity of the map whose text the brush is in. NULL if it is in a new one, or in one whose group is
/// set.
static const ng_map_entity *holder_of(const ng_groups *groups, const ng_world *world, const ng_prop *brush)
{
    const ng_prop *entity = ng_world_entity_of(world, brush);
    group *joined = NULL;
    if (entity == NULL)
        return ng_groups_home_of(groups, world, brush);
    return ng_id_is_of_map(entity->id) && !is_regrouped(groups, world, entity, &joined)
               ? ng_entity_numbered(groups->map, entity->entity)
               : NULL;
}

static void note_joined_brush(const ng_groups *groups, const ng_world *world, const ng_prop *brush)
{
    for (group *g = group_holding(groups, holder_of(groups, world, brush)); g != NULL; g = g->parent) {
        g->contents++;
        g->changes += ng_hash(1, hash_brush(g, world, brush));
    }
}

static void note_edited_brush(const ng_groups *groups, const ng_world *world, group *inner,
                              const ng_prop *now)
{
    ng_solid_edit edit = ng_solid_edit_of(world->level, &world->blobs, groups->map, now);
    ng_motion motion;
    const bool is_rigid = ng_solid_edit_is_rigid(world->level->texturing, &edit, &motion);
    ng_solid_edit_free(&edit);
    if (is_rigid && !motion.is_moved && !motion.is_turned)
        return;
    for (group *g = inner; g != NULL; g = g->parent) {
        g->changes += ng_hash(hash_brush(g, world, ng_level_original(world->level, now->id)),
                              hash_brush(g, world, now));
        note_motion(g, is_rigid ? &motion : NULL);
    }
}

static void note_solid(const ng_groups *groups, const ng_world *world, const ng_map_solid *solid)
{
    const ng_map_entity *from = &groups->map->entities.items[solid->entity - 1];
    const ng_prop *now = ng_world_prop(world, solid->original.id);
    group *inner = group_holding(groups, from);
    if (ng_prop_exists(now) && holder_of(groups, world, now) == from) {
        if (inner != NULL && !ng_prop_equal(now, &solid->original))
            note_edited_brush(groups, world, inner, now);
        return;
    }
    for (group *g = inner; g != NULL; g = g->parent) {
        g->deleted++;
        g->changes += hash_brush(g, world, &solid->original);
    }
    if (ng_prop_exists(now))
        note_joined_brush(groups, world, now);
}

static void note_changes(const ng_groups *groups, const ng_world *world)
{
    const ng_level *level = world->level;
    NG_EACH (const ng_prop, before, level->initial_props)
        if (before->entity > 0)
            note_change(groups, world, before);
    for (uint32_t number = 1; number <= level->keys.map_entity_count; number++) {
        const ng_kind *shape = ng_level_shape(level, number);
        if (shape->original != NULL && shape->freedom != NG_FIXED)
            note_change(groups, world, shape->original);
    }
    for (uint32_t number = 1; number <= level->map_solid_count; number++)
        if (ng_level_solid(level, number)->hulls.count > 0)
            note_solid(groups, world, ng_level_solid(level, number));
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_prop_is_brush(prop) && !ng_id_is_of_map(prop->id))
            note_joined_brush(groups, world, prop);
        count_if_joined(groups, world, prop);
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
    count_map_contents(groups, world->level);
    note_changes(groups, world);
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
