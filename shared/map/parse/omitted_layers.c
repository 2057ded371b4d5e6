#include "shared/map/parse/omitted_layers.h"

#include "shared/base/table.h"

typedef struct node {
    uint32_t parent; // a layer is its own
    bool is_visited;
} node;

static bool is_world(const ng_map *map, const ng_map_entity *entity)
{
    return ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn");
}

/// Worldspawn stands for the default layer, which holds whatever names no other.
static void find_parents(const ng_map *map, node *nodes)
{
    ng_table by_id = NG_TABLE_OF(uint32_t);
    uint32_t world = UINT32_MAX;
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const ng_text id = ng_map_value(map, &map->entities.items[i], "_tb_id");
        if (id.length > 0)
            *(uint32_t *)ng_table_put(&by_id, ng_text_hash(id)) = i;
        if (world == UINT32_MAX && is_world(map, &map->entities.items[i]))
            world = i;
    }
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const ng_map_entity *entity = &map->entities.items[i];
        const ng_text group = ng_map_value(map, entity, "_tb_group");
        const uint32_t *named = ng_table_find(
            &by_id, ng_text_hash(group.length > 0 ? group : ng_map_value(map, entity, "_tb_layer")));
        if (ng_text_is(ng_map_value(map, entity, "_tb_type"), "_tb_layer") || i == world)
            nodes[i].parent = i;
        else if (named != NULL)
            nodes[i].parent = *named;
        else
            nodes[i].parent = world != UINT32_MAX ? world : i;
    }
    ng_table_free(&by_id);
}

void ng_map_mark_omitted_layers(ng_map *map)
{
    ng_map_entity *entities = map->entities.items;
    bool has_any = false;
    NG_EACH (ng_map_entity, entity, map->entities) {
        entity->is_omitted = ng_text_is(ng_map_value(map, entity, "_tb_layer_omit_from_export"), "1");
        has_any = has_any || entity->is_omitted;
    }
    if (!has_any)
        return;
    node *nodes = ng_alloc(map->entities.count, sizeof(*nodes));
    find_parents(map, nodes);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        // Each entity is climbed through once, so deep nesting is cheap and a cycle ends.
        size_t steps = 0;
        uint32_t top = i;
        for (; !nodes[top].is_visited; top = nodes[top].parent, steps++)
            nodes[top].is_visited = true;
        for (uint32_t at = i; steps > 0; at = nodes[at].parent, steps--)
            entities[at].is_omitted = entities[top].is_omitted;
    }
    free(nodes);
}
