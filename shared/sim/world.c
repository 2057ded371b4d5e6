#include "shared/sim/world.h"

#include "shared/base/hash.h"

#include <assert.h>
#include <string.h>

typedef struct stored_prop {
    ng_prop prop;
    ng_tree_ref leaf;
} stored_prop;

ng_world *ng_world_create(const ng_level *level)
{
    ng_world *world = ng_alloc(1, sizeof(*world));
    *world = (ng_world){.level = level,
                        .props = NG_TABLE_OF(stored_prop),
                        .players = NG_TABLE_OF(ng_player),
                        .widgets = NG_TABLE_OF(ng_widget)};
    return world;
}

void ng_world_destroy(ng_world *world)
{
    if (world == NULL)
        return;
    ng_table_free(&world->props);
    ng_table_free(&world->players);
    ng_table_free(&world->widgets);
    ng_tree_free(&world->prop_tree);
    free(world->journal.items);
    free(world);
}

static uint64_t widget_key(uint32_t owner, ng_handle handle)
{
    return (uint64_t)owner << 32 | handle;
}

const ng_prop *ng_world_prop(const ng_world *world, ng_id id)
{
    return ng_table_find(&world->props, ng_id_key(id));
}

const ng_player *ng_world_player(const ng_world *world, uint32_t number)
{
    return ng_table_find(&world->players, number);
}

const ng_widget *ng_world_widget(const ng_world *world, uint32_t owner, ng_handle handle)
{
    return ng_table_find(&world->widgets, widget_key(owner, handle));
}

const ng_prop *ng_world_prop_at(const ng_world *world, size_t index)
{
    return ng_table_at(&world->props, index);
}

const ng_player *ng_world_player_at(const ng_world *world, size_t index)
{
    return ng_table_at(&world->players, index);
}

ng_pose ng_world_live_pose(const ng_world *world, const ng_prop *prop)
{
    if (prop->holder == 0)
        return prop->pose;
    const ng_widget *widget =
        ng_world_widget(world, prop->holder, ng_world_player(world, prop->holder)->held);
    return ng_handle_apply(widget->handle, widget->drag.amount, prop->pose);
}

/// The world's hash is the sum of these, so it needs no order and follows each change cheaply.
static uint64_t hash_prop(const ng_world *world, const ng_prop *prop)
{
    return ng_hash_text(ng_pose_hash(ng_id_key(prop->id), prop->pose),
                        world->level->kinds.items[prop->kind].name.text);
}

static ng_bounds prop_bounds(const ng_world *world, const ng_prop *prop)
{
    const ng_basis basis = ng_rotation_basis(prop->pose.rotation);
    return ng_bounds_moved(ng_bounds_turned(world->level->kinds.items[prop->kind].bounds, &basis),
                           ng_point_vector(prop->pose.position));
}

static void write_prop(ng_world *world, uint64_t key, const ng_prop *prop)
{
    const stored_prop *old = ng_table_find(&world->props, key);
    if (old != NULL)
        world->hash -= hash_prop(world, &old->prop);
    if (old != NULL && old->leaf != 0)
        ng_tree_remove(&world->prop_tree, old->leaf);
    if (prop == NULL) {
        ng_table_remove(&world->props, key);
        return;
    }
    world->hash += hash_prop(world, prop);
    const ng_tree_ref leaf =
        prop->holder == 0 ? ng_tree_insert(&world->prop_tree, prop_bounds(world, prop), key) : 0;
    *(stored_prop *)ng_table_put(&world->props, key) = (stored_prop){*prop, leaf};
}

static ng_table *table_of(ng_world *world, ng_entity_type type)
{
    if (type == NG_ENTITY_PROP)
        return &world->props;
    return type == NG_ENTITY_PLAYER ? &world->players : &world->widgets;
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

static void change(ng_world *world, ng_entity_type type, uint64_t key, const void *entity)
{
    if (world->recording) {
        const ng_table *table = table_of(world, type);
        const void *old = ng_table_find(table, key);
        ng_journal_entry entry = {.type = type, .existed = old != NULL, .key = key};
        if (old != NULL)
            memcpy(&entry.player, old, type == NG_ENTITY_PROP ? sizeof(ng_prop) : table->record_size);
        NG_PUSH(world->journal, entry);
    }
    write_entity(world, type, key, entity);
}

void ng_world_put_prop(ng_world *world, ng_prop prop)
{
    change(world, NG_ENTITY_PROP, ng_id_key(prop.id), &prop);
}

void ng_world_put_player(ng_world *world, const ng_player *player)
{
    change(world, NG_ENTITY_PLAYER, player->number, player);
}

void ng_world_put_widget(ng_world *world, ng_widget widget)
{
    change(world, NG_ENTITY_WIDGET, widget_key(widget.owner, widget.handle), &widget);
}

void ng_world_remove_player(ng_world *world, uint32_t number)
{
    change(world, NG_ENTITY_PLAYER, number, NULL);
}

void ng_world_remove_widget(ng_world *world, uint32_t owner, ng_handle handle)
{
    change(world, NG_ENTITY_WIDGET, widget_key(owner, handle), NULL);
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
        write_entity(world, entry->type, entry->key, entry->existed ? &entry->player : NULL);
    }
}

void ng_world_forget(ng_world *world, ng_mark mark)
{
    NG_DROP_FRONT(world->journal, (size_t)(mark - world->journal_start));
    world->journal_start = mark;
}
