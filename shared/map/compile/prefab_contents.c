#include "shared/map/compile/prefab_contents.h"

#include "shared/base/hash.h"
#include "shared/map/compile/classes.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/world/entities.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct lister {
    ng_level *level;
    ng_table numbers; // of the carried entities, from 1, by their text
    ng_table kinds;   // indices of those that are no class, by name
    ng_classes classes;
} lister;

ng_name ng_prefab_solid_name(const ng_name *prefab)
{
    ng_name name = {{0}};
    if (snprintf(name.text, sizeof(name.text), "%s/solid", prefab->text) >= (int)sizeof(name.text))
        snprintf(name.text, sizeof(name.text), "%" PRIx64 "/solid", ng_text_hash(ng_text_of(prefab->text)));
    return name;
}

/// Letter case counts.
static uint64_t hash_of(const ng_map_entity *entity)
{
    return ng_hash_bytes(0, entity->text.start, entity->text.length);
}

/// With no entities if the text is empty or cannot be read.
static ng_map parsed(const ng_buffer *text)
{
    ng_error unused;
    ng_map map = {0};
    if (text->count > 0 && !ng_map_parse(&map, "", ng_buffer_text(text), &unused))
        map.entities.count = 0;
    return map;
}

static ng_table number_entities(const ng_map *map)
{
    ng_table numbers = NG_TABLE_OF(uint32_t);
    for (uint32_t i = 0; i < map->entities.count; i++)
        *(uint32_t *)ng_table_put(&numbers, hash_of(&map->entities.items[i])) = i + 1;
    return numbers;
}

void ng_level_carry_prefab_entities(ng_level *level)
{
    ng_map carried = parsed(&level->carried_entities);
    ng_table known = number_entities(&carried);
    ng_map_free(&carried);
    NG_EACH (const ng_kind, kind, level->kinds) {
        ng_map map = parsed(&kind->prefab.entities);
        NG_EACH (const ng_map_entity, entity, map.entities) {
            if (ng_table_find(&known, hash_of(entity)) != NULL)
                continue;
            ng_table_put(&known, hash_of(entity));
            ng_buffer_add(&level->carried_entities, ng_text_of("\n"));
            ng_buffer_add(&level->carried_entities, entity->text);
        }
        ng_map_free(&map);
    }
    ng_table_free(&known);
}

static void add_solid(const lister *l, ng_kind *kind)
{
    const ng_name name =
        kind->prefab.solid == NG_SOLID_APART ? ng_prefab_solid_name(&kind->name) : kind->name;
    const int32_t *index = ng_table_find(&l->kinds, ng_text_hash(ng_text_of(name.text)));
    if (index == NULL || kind->prefab.solid == NG_SOLID_NONE)
        return;
    const ng_point centre =
        ng_point_from(ng_scale(ng_point_vector(l->level->kinds.items[*index].file_origin), -1));
    NG_PUSH(kind->prefab.contents, (ng_prop){.kind = *index, .pose = {centre, .rotation = NG_NO_ROTATION}});
}

/// Its brushes follow it.
static void add_brush_entity(const ng_level *level, ng_kind *kind, const ng_prop *entity)
{
    const ng_span solids = ng_level_shape(level, entity->entity)->solids;
    NG_PUSH(kind->prefab.contents, *entity);
    for (uint32_t number = solids.first; number < solids.first + solids.count; number++)
        if (ng_level_solid(level, number)->hulls.count > 0)
            NG_PUSH(kind->prefab.contents, ng_level_solid(level, number)->original);
}

static void list_entity(const lister *l, ng_kind *kind, uint32_t number)
{
    const ng_level *level = l->level;
    const ng_prop *of_brushes = ng_level_shape(level, number)->original;
    const ng_keys keys = ng_key_index_get(&level->keys, number);
    const int32_t *class = ng_table_find(&l->classes.kinds, ng_text_hash(ng_keys_value(keys, "classname")));
    if (of_brushes != NULL)
        add_brush_entity(level, kind, of_brushes);
    else if (class != NULL)
        NG_PUSH(kind->prefab.contents,
                (ng_prop){.kind = *class, .pose = ng_keys_pose(level->keys.game, keys), .entity = number});
}

static void list_contents(const lister *l, ng_kind *kind)
{
    ng_map map = parsed(&kind->prefab.entities);
    kind->prefab.contents.count = 0;
    add_solid(l, kind);
    for (size_t i = 0; i < map.entities.count && i < NG_MAX_PREFAB_ENTITIES; i++) {
        const uint32_t *number = ng_table_find(&l->numbers, hash_of(&map.entities.items[i]));
        if (number != NULL)
            list_entity(l, kind, (uint32_t)l->level->keys.map_entity_count + *number);
    }
    ng_map_free(&map);
}

void ng_level_list_prefab_contents(ng_level *level, const ng_map *carried_entities)
{
    lister l = {level, number_entities(carried_entities), NG_TABLE_OF(int32_t), ng_classes_make(level)};
    for (size_t i = 0; i < level->kinds.count; i++)
        if (!ng_kind_is_entity(&level->kinds.items[i]))
            *(int32_t *)ng_table_put(&l.kinds, ng_text_hash(ng_text_of(level->kinds.items[i].name.text))) =
                (int32_t)i;
    NG_EACH (ng_kind, kind, level->kinds)
        if (kind->prefab.entities.count > 0)
            list_contents(&l, kind);
    ng_table_free(&l.numbers);
    ng_table_free(&l.kinds);
    ng_classes_free(&l.classes);
}
