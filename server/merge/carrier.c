#include "server/merge/carrier.h"

#include "shared/map/compile/source.h"

/// Numbers in the new level.
typedef struct ng_carried_entity {
    uint32_t number, first_solid;
} ng_carried_entity;

ng_carrier ng_carrier_make(const ng_merge_maps *maps)
{
    return (ng_carrier){maps, .entities = NG_TABLE_OF(ng_carried_entity), .solids = NG_TABLE_OF(uint32_t)};
}

void ng_carrier_free(ng_carrier *carrier)
{
    free(carrier->text.items);
    ng_table_free(&carrier->entities);
    ng_table_free(&carrier->solids);
}

void ng_carrier_substitute(ng_carrier *carrier, uint32_t old_entity, uint32_t new_entity)
{
    ((ng_carried_entity *)ng_table_put(&carrier->entities, old_entity))->number = new_entity;
}

static ng_carried_entity take_numbers(ng_carrier *carrier, uint32_t solids)
{
    const ng_level *to = carrier->maps->to;
    const ng_carried_entity taken = {(uint32_t)to->keys.map_entity_count + ++carrier->entity_count,
                                     to->map_solid_count + carrier->solid_count + 1};
    carrier->solid_count += solids;
    return taken;
}

static ng_carried_entity add_entity(ng_carrier *carrier, const ng_map_entity *entity)
{
    const ng_merge_maps *maps = carrier->maps;
    if (!ng_keeps_dialect(maps)) {
        ng_carried_entities_add_keys(&carrier->text, &maps->old_map, entity, &maps->new_map);
        return take_numbers(carrier, 0);
    }
    ng_carried_entities_add_text(&carrier->text, entity->text);
    return take_numbers(carrier, entity->brushes.count + entity->patches.count);
}

static ng_carried_entity carry(ng_carrier *carrier, uint32_t old_entity)
{
    const ng_merge_maps *maps = carrier->maps;
    const ng_map_entity *entity = &maps->old_map.entities.items[old_entity - 1];
    ng_carried_entity *carried = ng_table_put(&carrier->entities, old_entity);
    if (carried->number != 0)
        return *carried;
    *carried = add_entity(carrier, entity);
    const ng_map_entity *mover = ng_level_find_mover(maps->from, &maps->old_map, entity);
    if (mover != NULL)
        add_entity(carrier, mover);
    return *carried;
}

uint32_t ng_carry_entity(ng_carrier *carrier, uint32_t old_entity)
{
    return old_entity - 1 < carrier->maps->old_map.entities.count ? carry(carrier, old_entity).number : 0;
}

/// In a group of its own.
static uint32_t add_solid(ng_carrier *carrier, ng_text solid)
{
    ng_buffer group = {0};
    ng_buffer_print(&group, "%s{\n\"classname\" \"func_group\"\n%.*s\n}",
                    carrier->maps->old_map.dialect == NG_VMF ? "entity\n" : "", (int)solid.length,
                    solid.start);
    ng_carried_entities_add_text(&carrier->text, ng_buffer_text(&group));
    free(group.items);
    return take_numbers(carrier, 1).first_solid;
}

/// An entity's solid comes with the whole entity, since Doom 3 places it by the keys.
uint32_t ng_carry_solid(ng_carrier *carrier, uint32_t old_solid)
{
    const ng_merge_maps *maps = carrier->maps;
    const uint32_t number = ng_level_solid(maps->from, old_solid)->entity;
    if (!ng_keeps_dialect(maps) || number - 1 >= maps->old_map.entities.count)
        return 0;
    const ng_map_entity *entity = &maps->old_map.entities.items[number - 1];
    const uint32_t index = old_solid - ng_solid_number(entity, 0);
    if (!ng_text_is(ng_map_value(&maps->old_map, entity, "classname"), "worldspawn"))
        return carry(carrier, number).first_solid + index;
    uint32_t *alone = ng_table_put(&carrier->solids, old_solid);
    *alone = *alone != 0 ? *alone : add_solid(carrier, ng_solid_text(&maps->old_map, entity, index));
    return *alone;
}
