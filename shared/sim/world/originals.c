#include "shared/sim/world/originals.h"

/// Whether an id of the map's is that of the very entity or solid that the prop names.
static bool has_own_source(const ng_prop *prop, uint32_t creator)
{
    return !ng_id_is_of_map(prop->id) ||
           (prop->entity != 0 && ng_id_equal(prop->id, (ng_id){creator, prop->entity}));
}

static bool allows_brush(const ng_level *level, const ng_prop *prop)
{
    return has_own_source(prop, NG_BRUSH_CREATOR) &&
           (!ng_id_is_of_map(prop->id) || ng_level_original(level, prop->id) != NULL) &&
           (prop->entity != 0 ? ng_level_solid(level, prop->entity)->hulls.count > 0 : prop->data != 0) &&
           ng_pose_equal(prop->pose, (ng_pose){prop->pose.position, .rotation = NG_NO_ROTATION});
}

static bool allows_brush_entity(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *shape = ng_prop_kind(level, prop);
    if (shape->original == NULL || !has_own_source(prop, NG_MAP_CREATOR))
        return false;
    return shape->freedom != NG_FIXED ||
           (ng_id_equal(prop->id, shape->original->id) && ng_pose_equal(prop->pose, shape->original->pose));
}

bool ng_level_allows(const ng_level *level, const ng_prop *prop)
{
    if (level->host != NULL &&
        (ng_prop_is_of_brushes(prop) || ng_id_is_set(prop->parent) || prop->entity != 0))
        return false;
    if (ng_prop_is_brush(prop))
        return allows_brush(level, prop);
    if (ng_id_is_set(prop->parent) && (prop->kind == NG_NO_KIND || ng_prop_is_of_brushes(prop)))
        return false;
    if (prop->kind == NG_BRUSH_ENTITY_KIND)
        return allows_brush_entity(level, prop);
    if (prop->kind == NG_DELETED_KIND) {
        const ng_prop *original = ng_level_original(level, prop->id);
        return original != NULL && ng_prop_kind(level, original)->freedom != NG_FIXED && prop->entity == 0 &&
               prop->data == 0;
    }
    return prop->kind == NG_NO_KIND ||
           (prop->kind >= 0 && (size_t)prop->kind < level->kinds.count && !ng_id_is_of_map(prop->id));
}
