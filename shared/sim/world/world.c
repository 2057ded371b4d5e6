#include "shared/sim/world/world.h"

#include <assert.h>
#include <string.h>

typedef struct stored_prop {
    ng_prop prop;
    ng_tree_ref leaf, control_leaf;
} stored_prop;

ng_world *ng_world_create(const ng_level *level)
{
    ng_world *world = ng_alloc(1, sizeof(*world));
    *world = (ng_world){.level = level,
                        .props = NG_TABLE_OF(stored_prop),
                        .players = NG_TABLE_OF(ng_player),
                        .last_editors_by_id = NG_TABLE_OF(ng_last_editors),
                        .histories = NG_TABLE_OF(ng_history),
                        .widgets = NG_TABLE_OF(void *),
                        .undo_steps = NG_TABLE_OF(void *),
                        .drag_verdicts = ng_alloc(1, sizeof(ng_table)),
                        .door_shapes = ng_alloc(1, sizeof(ng_table)),
                        .place_scratch = ng_alloc_unset(1, NG_PLACE_SCRATCH_SIZE)};
    return world;
}

static bool is_allocated(ng_entity_type type)
{
    return type >= NG_ENTITY_WIDGET;
}

static ng_table *table_of(ng_world *world, ng_entity_type type)
{
    return (ng_table *[]){&world->props,     &world->players, &world->last_editors_by_id,
                          &world->histories, &world->widgets, &world->undo_steps}[type];
}

void ng_world_destroy(ng_world *world)
{
    if (world == NULL)
        return;
    ng_world_forget(world, ng_world_mark(world));
    for (ng_entity_type type = NG_ENTITY_PROP; type <= NG_ENTITY_UNDO_STEP; type++) {
        ng_table *table = table_of(world, type);
        for (size_t i = 0; is_allocated(type) && i < table->count; i++)
            ng_pool_give(&world->pool, *(void **)ng_table_at(table, i));
        ng_table_free(table);
    }
    ng_blobs_free(&world->blobs);
    ng_pool_free(&world->pool);
    ng_tree_free(&world->control_tree);
    ng_tree_free(&world->prop_tree);
    ng_tree_free(&world->held_tree);
    ng_brush_index_free(&world->brushes);
    ng_child_index_free(&world->children);
    ng_table_free(world->drag_verdicts);
    ng_free(world->drag_verdicts);
    ng_table_free(world->door_shapes);
    ng_free(world->door_shapes);
    ng_free(world->place_scratch);
    ng_free(world->is_masked);
    ng_free(world->journal.items);
    ng_free(world);
}

static void *find_allocation(const ng_table *table, uint64_t key)
{
    void *const *found = ng_table_find(table, key);
    return found != NULL ? *found : NULL;
}

const ng_prop *ng_world_prop(const ng_world *world, ng_id id)
{
    const ng_prop *row = ng_table_find(&world->props, ng_id_key(id));
    return row != NULL ? row : ng_level_original(world->level, id);
}

const ng_player *ng_world_player(const ng_world *world, uint32_t number)
{
    return ng_table_find(&world->players, number);
}

const ng_last_editors *ng_world_last_editors(const ng_world *world, ng_id id)
{
    return ng_table_find(&world->last_editors_by_id, ng_id_key(id));
}

const ng_widget *ng_world_widget(const ng_world *world, uint32_t owner)
{
    return find_allocation(&world->widgets, owner);
}

const ng_undo_step *ng_world_undo_step(const ng_world *world, uint32_t player, uint32_t number)
{
    return find_allocation(&world->undo_steps, ng_step_key(player, number));
}

const ng_prop *ng_world_prop_at(const ng_world *world, size_t index)
{
    return ng_table_at(&world->props, index);
}

const ng_player *ng_world_player_at(const ng_world *world, size_t index)
{
    return ng_table_at(&world->players, index);
}

const ng_player *ng_world_player_named(const ng_world *world, const char *name)
{
    for (size_t i = 0; i < world->players.count; i++)
        if (strcmp(ng_world_player_at(world, i)->name.text, name) == 0)
            return ng_world_player_at(world, i);
    return NULL;
}

ng_prop ng_world_prop_or_none(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    return prop != NULL ? *prop : (ng_prop){.id = id, .kind = NG_NO_KIND};
}

ng_history ng_world_history(const ng_world *world, uint32_t player)
{
    const ng_history *history = ng_table_find(&world->histories, player);
    return history != NULL ? *history : (ng_history){0};
}

static void set_mask(ng_world *world, uint32_t solid, bool is_masked)
{
    if (is_masked == ng_world_masks(world, solid))
        return;
    if (world->is_masked == NULL)
        world->is_masked = ng_alloc(world->level->map_solids.count + 1, sizeof(bool));
    world->is_masked[solid] = is_masked;
    ng_brush_index_mask(&world->brushes, world->level, solid, is_masked);
}

/// For the row of one id. Either of them may be NULL.
static void follow_brushes(ng_world *world, const ng_prop *old, const ng_prop *now)
{
    const ng_id id = (now != NULL ? now : old)->id;
    world->brush_rows +=
        (size_t)(now != NULL && ng_prop_is_of_brushes(now)) - (old != NULL && ng_prop_is_of_brushes(old));
    const bool is_in_map = id.creator == NG_BRUSH_CREATOR && ng_level_original(world->level, id) != NULL;
    const bool is_masked = is_in_map && now != NULL && !ng_prop_is_original(world->level, now);
    // What goes out does so first, and leaves its place in the trees to what comes in.
    if (is_masked)
        set_mask(world, id.serial, true);
    ng_brush_index_update(&world->brushes, world->level, &world->blobs, old, now);
    if (is_in_map && !is_masked)
        set_mask(world, id.serial, false);
}

static stored_prop add_to_trees(ng_world *world, const ng_prop *prop)
{
    stored_prop stored = {*prop, 0, 0};
    if (ng_prop_is_of_brushes(prop) || ng_kind_is_server_data(ng_prop_kind(world->level, prop)))
        return stored;
    const uint64_t key = ng_id_key(prop->id);
    if (prop->holder != 0) {
        stored.leaf =
            ng_tree_insert(&world->held_tree, ng_prop_extent(world->level, &world->blobs, prop), key);
        return stored;
    }
    // A selection searches the tree for origins, and that of a turned lift lies outside its hulls' bounds.
    const ng_dvec origin = ng_point_vector(prop->pose.position);
    stored.leaf =
        ng_tree_insert(&world->prop_tree,
                       ng_bounds_including(ng_prop_extent(world->level, &world->blobs, prop), origin), key);
    if (ng_control_handle(world->level, prop) != NG_HANDLE_NONE) {
        const ng_dvec pivot = ng_point_vector(ng_control_gizmo_frame(world->level, prop).pivot);
        const ng_dvec part = ng_point_vector(ng_control_pose(world->level, prop).position);
        stored.control_leaf = ng_tree_insert(&world->control_tree, ng_bounds_between(pivot, part), key);
    }
    return stored;
}

static void remove_from_trees(ng_world *world, const stored_prop *stored)
{
    if (stored->leaf != 0)
        ng_tree_remove(stored->prop.holder != 0 ? &world->held_tree : &world->prop_tree, stored->leaf);
    if (stored->control_leaf != 0)
        ng_tree_remove(&world->control_tree, stored->control_leaf);
}

/// The world's hash is a sum over its props, so it needs no order and follows each change cheaply.
static void write_prop(ng_world *world, uint64_t key, const ng_prop *prop)
{
    const stored_prop *old = ng_table_find(&world->props, key);
    if ((old != NULL && ng_prop_is_of_brushes(&old->prop)) || (prop != NULL && ng_prop_is_of_brushes(prop)))
        follow_brushes(world, old != NULL ? &old->prop : NULL, prop);
    ng_child_index_move(&world->children, ng_id_from_key(key),
                        old != NULL ? ng_attached_to(&old->prop) : (ng_id){0},
                        prop != NULL ? ng_attached_to(prop) : (ng_id){0});
    if (old != NULL) {
        world->hash -= ng_prop_hash(world->level, &old->prop);
        remove_from_trees(world, old);
    }
    if (prop == NULL) {
        ng_table_remove(&world->props, key);
        return;
    }
    assert(prop->data == 0 || ng_blobs_has(&world->blobs, prop->data));
    world->hash += ng_prop_hash(world->level, prop);
    const stored_prop stored = add_to_trees(world, prop);
    *(stored_prop *)ng_table_put(&world->props, key) = stored;
}

/// A NULL `entity` removes it.
static void write_entity(ng_world *world, ng_entity_type type, uint64_t key, const void *entity)
{
    ng_table *table = table_of(world, type);
    if (type == NG_ENTITY_PROP)
        write_prop(world, key, entity);
    else if (entity == NULL)
        ng_table_remove(table, key);
    else
        memcpy(ng_table_put(table, key), entity, table->record_size);
}

static void count_blobs(ng_world *world, ng_entity_type type, const void *entity,
                        void (*count)(ng_blobs *, ng_blob_id))
{
    if (type == NG_ENTITY_PROP) {
        count(&world->blobs, ((const ng_prop *)entity)->data);
    } else if (type == NG_ENTITY_LAST_EDITORS) {
        count(&world->blobs, ((const ng_last_editors *)entity)->part_editors);
    } else if (type == NG_ENTITY_UNDO_STEP) {
        const ng_undo_step *step = *(const ng_undo_step *const *)entity;
        for (size_t i = 0; i < step->count; i++) {
            count(&world->blobs, step->changes[i].before.data);
            count(&world->blobs, step->changes[i].after.data);
        }
    }
}

/// Gives up what an entity owns: its allocation, and its references to blobs. These pass to the journal when
/// the entity does, and come back with it.
static inline void release_entity(ng_world *world, ng_entity_type type, const void *entity)
{
    if (world->blobs.size > 0)
        count_blobs(world, type, entity, ng_blobs_release);
    if (is_allocated(type))
        ng_pool_give(&world->pool, *(void *const *)entity);
}

static inline void free_current(ng_world *world, ng_entity_type type, uint64_t key)
{
    if (!is_allocated(type) && world->blobs.size == 0)
        return;
    const void *entity = ng_table_find(table_of(world, type), key);
    if (entity != NULL)
        release_entity(world, type, entity);
}

static void change(ng_world *world, ng_entity_type type, uint64_t key, const void *entity)
{
    if (entity != NULL && world->blobs.size > 0)
        count_blobs(world, type, entity, ng_blobs_retain);
    if (world->recording) {
        const ng_table *table = table_of(world, type);
        const void *old = ng_table_find(table, key);
        ng_journal_entry entry = {.type = type, .existed = old != NULL, .key = key};
        if (old != NULL)
            memcpy(&entry.player, old, type == NG_ENTITY_PROP ? sizeof(ng_prop) : table->record_size);
        NG_PUSH(world->journal, entry);
    } else {
        free_current(world, type, key);
    }
    write_entity(world, type, key, entity);
}

void ng_world_put_prop(ng_world *world, ng_prop prop)
{
    const bool needs_row =
        prop.kind != NG_NO_KIND && (prop.holder != 0 || !ng_prop_is_original(world->level, &prop));
    change(world, NG_ENTITY_PROP, ng_id_key(prop.id), needs_row ? &prop : NULL);
}

bool ng_world_put_prop_from(ng_world *world, ng_prop prop, const ng_blobs *blobs)
{
    if (!ng_blobs_copy(&world->blobs, blobs, prop.data))
        return false;
    ng_world_put_prop(world, prop);
    ng_blobs_release(&world->blobs, prop.data);
    return true;
}

void ng_world_put_last_editors(ng_world *world, ng_id id, ng_last_editors last_editors)
{
    change(world, NG_ENTITY_LAST_EDITORS, ng_id_key(id), last_editors.mentions > 0 ? &last_editors : NULL);
}

void ng_world_put_history(ng_world *world, uint32_t player, ng_history history)
{
    change(world, NG_ENTITY_HISTORY, player, ng_step_numbers_are_set(history.steps) ? &history : NULL);
}

void ng_world_put_widget(ng_world *world, uint32_t owner, ng_widget *widget)
{
    change(world, NG_ENTITY_WIDGET, owner, widget != NULL ? &widget : NULL);
}

void ng_world_put_undo_step(ng_world *world, uint32_t player, uint32_t number, ng_undo_step *step)
{
    change(world, NG_ENTITY_UNDO_STEP, ng_step_key(player, number), step != NULL ? &step : NULL);
}

void ng_world_put_player(ng_world *world, const ng_player *player)
{
    change(world, NG_ENTITY_PLAYER, player->number, player);
}

void ng_world_remove_player(ng_world *world, uint32_t number)
{
    change(world, NG_ENTITY_PLAYER, number, NULL);
}

ng_mark ng_world_mark(const ng_world *world)
{
    return world->journal_start + world->journal.count;
}

void ng_world_roll_back(ng_world *world, ng_mark mark)
{
    assert(mark >= world->journal_start);
    while (ng_world_mark(world) > mark) {
        const ng_journal_entry *entry = &world->journal.items[--world->journal.count];
        free_current(world, entry->type, entry->key);
        write_entity(world, entry->type, entry->key, entry->existed ? &entry->player : NULL);
    }
}

void ng_world_forget(ng_world *world, ng_mark mark)
{
    const size_t count = (size_t)(mark - world->journal_start);
    for (size_t i = 0; i < count; i++)
        if (world->journal.items[i].existed)
            release_entity(world, world->journal.items[i].type, &world->journal.items[i].player);
    NG_DROP_FRONT(world->journal, count);
    world->journal_start = mark;
}
