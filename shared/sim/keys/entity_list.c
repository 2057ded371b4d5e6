#include "shared/sim/keys/entity_list.h"

#include "shared/sim/keys/point_entity.h"

void ng_world_visit_brush_entities(const ng_world *world, ng_prop_visitor *visit, void *context)
{
    const ng_level *level = world->level;
    for (uint32_t entity = 1; entity <= level->keys.map_entity_count; entity++) {
        const ng_prop *original = ng_level_shape(level, entity)->original;
        const ng_prop *prop = original != NULL ? ng_world_prop(world, original->id) : NULL;
        if (prop != NULL && ng_prop_is_brush_entity(prop))
            visit(context, prop);
    }
    for (size_t i = 0; i < world->props.count && world->brush_rows > 0; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_prop_is_brush_entity(prop) && ng_level_original(level, prop->id) == NULL)
            visit(context, prop);
    }
}

void ng_world_visit_entities(const ng_world *world, ng_prop_visitor *visit, void *context)
{
    ng_world_visit_brush_entities(world, visit, context);
    for (size_t i = 0; i < world->props.count; i++)
        if (ng_kind_is_entity(ng_prop_kind(world->level, ng_world_prop_at(world, i))))
            visit(context, ng_world_prop_at(world, i));
}

bool ng_level_has_class(const ng_level *level, ng_text name)
{
    NG_EACH (ng_kind *const, shape, level->shapes)
        if (*shape != NULL && ng_text_is(name, (*shape)->name.text))
            return true;
    return ng_level_find_class(level, name) != NULL;
}

ng_text ng_prop_class(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    ng_key_part part;
    if ((ng_prop_is_brush_entity(prop) || ng_prop_kind(level, prop)->ops == &ng_other_entity_ops) &&
        ng_key_part_find(ng_blobs_get(blobs, prop->data), ng_text_of("classname"), &part))
        return ng_text_trim(part.key.value);
    return ng_text_of(ng_prop_kind(level, prop)->name.text);
}
