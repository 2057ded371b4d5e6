#include "shared/sim/world/originals.h"

static bool allows_brush_entity(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *shape = ng_level_shape(level, prop->entity);
    if (shape->original == NULL || (prop->id.creator == NG_MAP_CREATOR && prop->id.serial != prop->entity))
        return false;
    return shape->freedom != NG_FIXED ||
           (ng_id_equal(prop->id, shape->original->id) && ng_pose_equal(prop->pose, shape->original->pose));
}

bool ng_level_allows(const ng_level *level, const ng_prop *prop)
{
    if (prop->kind == NG_BRUSH_KIND)
        return allows_brush_entity(level, prop);
    if (prop->kind == NG_DELETED_KIND) {
        const ng_prop *original = ng_level_original(level, prop->id);
        return original != NULL && ng_prop_kind(level, original)->freedom != NG_FIXED && prop->entity == 0 &&
               prop->data == 0;
    }
    return prop->kind == NG_NO_KIND ||
           (prop->kind >= 0 && (size_t)prop->kind < level->kinds.count && prop->id.creator != NG_MAP_CREATOR);
}
