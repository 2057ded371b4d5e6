#include "shared/map/compile/parent_keys.h"

#include "shared/base/hash.h"
#include "shared/sim/parents/hierarchy_repair.h"
#include "shared/sim/world/originals.h"

#define OFFSET_DECIMALS 6 // which hold 1/64 exactly

static uint32_t whole_or_zero(double number)
{
    return number > 0 && number <= INT32_MAX && number == floor(number) ? (uint32_t)number : 0;
}

uint32_t ng_label_key_read(const ng_map *map, const ng_map_entity *entity)
{
    double label = 0;
    ng_map_numbers(map, entity, NG_LABEL_KEY, &label, 1);
    return whole_or_zero(label);
}

ng_parent_key ng_parent_key_read(const ng_map *map, const ng_map_entity *entity)
{
    double numbers[5] = {0};
    ng_map_numbers(map, entity, NG_PARENT_KEY, numbers, NG_COUNT(numbers));
    return (ng_parent_key){whole_or_zero(numbers[0]), whole_or_zero(numbers[1]),
                           ng_dv(numbers[2], numbers[3], numbers[4])};
}

void ng_parent_key_write(ng_buffer *value, ng_parent_key key)
{
    const double numbers[] = {key.label, key.hull, key.offset.x, key.offset.y, key.offset.z};
    ng_buffer_add_numbers(value, numbers, key.label != 0 ? NG_COUNT(numbers) : 1, OFFSET_DECIMALS);
}

static uint64_t labelled_place(uint32_t label, ng_point position)
{
    return ng_pose_hash(label, (ng_pose){.position = position});
}

/// Under its label and its place; and, if it is the first with that label, under that alone.
static void add_labelled(ng_table *parents, const ng_map *map, const ng_prop *prop)
{
    const uint32_t label = prop != NULL ? ng_label_key_read(map, &map->entities.items[prop->entity - 1]) : 0;
    if (label == 0)
        return;
    const uint64_t keys[] = {label, labelled_place(label, prop->pose.position)};
    for (size_t i = 0; i < NG_COUNT(keys); i++)
        if (ng_table_find(parents, keys[i]) == NULL)
            *(const ng_prop **)ng_table_put(parents, keys[i]) = prop;
}

static void attach_by_key(ng_level *level, const ng_map *map, const ng_table *parents, ng_prop *child)
{
    const ng_parent_key key = ng_parent_key_read(map, &map->entities.items[child->entity - 1]);
    const ng_point expected = ng_point_from(ng_sub(ng_point_vector(child->pose.position), key.offset));
    const ng_prop *const *parent = ng_table_find(parents, labelled_place(key.label, expected));
    parent = parent != NULL ? parent : ng_table_find(parents, key.label);
    if (parent != NULL)
        ng_attach(level, &level->initial_data, *parent, key.hull, child);
}

void ng_level_attach_initial_props(ng_level *level, const ng_map *map)
{
    ng_prop_list props = {level->initial_props.items, .count = level->initial_props.count};
    ng_table parents = NG_TABLE_OF(const ng_prop *);
    NG_EACH (const ng_prop, prop, props)
        add_labelled(&parents, map, prop->entity != 0 ? prop : NULL);
    for (uint32_t entity = 1; entity <= map->entities.count; entity++)
        add_labelled(&parents, map, ng_level_shape(level, entity)->original);
    NG_EACH (ng_prop, prop, props)
        if (parents.count > 0 && prop->entity != 0)
            attach_by_key(level, map, &parents, prop);
    ng_table_free(&parents);
    ng_detach_invalid(level, &level->initial_data, &props);
}
