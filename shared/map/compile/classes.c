#include "shared/map/compile/classes.h"

#include "shared/base/hash.h"

ng_classes ng_classes_make(ng_level *level)
{
    ng_classes classes = {level, NG_TABLE_OF(int32_t)};
    for (size_t i = 0; i < level->kinds.count; i++)
        if (ng_kind_is_entity(&level->kinds.items[i]))
            *(int32_t *)ng_table_put(&classes.kinds,
                                     ng_text_hash(ng_text_of(level->kinds.items[i].name.text))) = (int32_t)i;
    return classes;
}

void ng_classes_free(ng_classes *classes)
{
    ng_table_free(&classes->kinds);
}

static uint32_t usual_colour(ng_text name)
{
    static const struct {
        const char *word;
        uint32_t colour;
    } hints[] = {{"light", 0xF2DE7A}, {"player", 0x5FD07A}, {"spawn", 0x5FD07A}, {"monster", 0xD9534F},
                 {"npc", 0xD9534F},   {"weapon", 0x4F8FE0}, {"item", 0x4FC3D9},  {"ammo", 0x4FC3D9},
                 {"prop", 0xB89A78},  {"static", 0xB89A78}, {"model", 0xB89A78}};
    for (size_t i = 0; i < NG_COUNT(hints); i++)
        if (ng_text_contains(name, hints[i].word))
            return hints[i].colour;
    return 0x808080U | ((uint32_t)ng_hash(0, ng_text_hash(name)) & 0x5F5F5FU);
}

/// Its front is paler, which shows the way that it faces.
static ng_hull *create_box(ng_bounds size, uint32_t colour)
{
    ng_box_hull box;
    ng_box_hull_init(&box, size);
    for (ng_side *side = box.sides; side < box.sides + NG_COUNT(box.sides); side++)
        side->colour = side->plane.normal.x > 0 ? (colour >> 1 & 0x7F7F7FU) + 0x808080U : colour;
    return ng_hull_create(box.sides, NG_COUNT(box.sides));
}

int32_t ng_classes_get(ng_classes *classes, ng_text name, ng_class_look look)
{
    const int32_t *known = ng_table_find(&classes->kinds, ng_text_hash(name));
    const size_t count = classes->level->kinds.count;
    if (known != NULL || count == NG_MAX_KINDS || !ng_is_plain_name(name))
        return known != NULL ? *known : NG_NO_KIND;
    const uint32_t colour = look.has_colour ? look.colour : usual_colour(name);
    ng_hull *hull = look.has_size ? create_box(look.size, colour) : NULL;
    const bool has_size = hull != NULL;
    if (!has_size)
        hull = create_box(ng_bounds_around(ng_dv(0, 0, 0), ng_scale(ng_dv(1, 1, 1), NG_USUAL_HALF_SIZE)),
                          colour);
    ng_kind *kind = ng_level_add_kind(classes->level, ng_name_from(name));
    kind->freedom = NG_UPRIGHT; // until the map's dialect is known
    kind->ops = ng_kind_usual_ops(kind);
    kind->has_size = has_size;
    ng_kind_add_hull(kind, hull);
    return *(int32_t *)ng_table_put(&classes->kinds, ng_text_hash(name)) = (int32_t)count;
}
