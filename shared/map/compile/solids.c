#include "shared/map/compile/solids.h"

#include "shared/map/parse/curves.h"

typedef struct delivery {
    ng_solids *solids;
    ng_substance substance;
} delivery;

ng_matter ng_matter_of(ng_substance substance)
{
    static const ng_matter matters[] = {[NG_SUBSTANCE_SOLID] = NG_MATTER_SOLID,
                                        [NG_SUBSTANCE_LIQUID] = NG_MATTER_LIQUID,
                                        [NG_SUBSTANCE_CLIP] = NG_MATTER_CLIP,
                                        [NG_SUBSTANCE_PLAYER_CLIP] = NG_MATTER_PLAYER_CLIP,
                                        [NG_SUBSTANCE_MONSTER_CLIP] = NG_MATTER_MONSTER_CLIP,
                                        [NG_SUBSTANCE_NOTHING] = NG_MATTER_TRIGGER};
    return matters[substance];
}

static void deliver(void *context, ng_hull *hull)
{
    const delivery *d = context;
    if (d->substance == NG_SUBSTANCE_NOTHING && (!d->solids->takes_triggers || d->solids->entity->is_omitted))
        free(hull);
    else
        d->solids->take(d->solids->context, hull, ng_matter_of(d->substance));
}

static delivery delivery_of(ng_solids *solids, ng_substance of_entity, const ng_map_face *faces, size_t count)
{
    return (delivery){solids,
                      ng_substance_within(of_entity, ng_faces_substance(&solids->materials, faces, count))};
}

static delivery delivery_of_patch(ng_solids *solids, ng_substance of_entity, const ng_map_patch *patch)
{
    return delivery_of(solids, of_entity, &(ng_map_face){.texture = patch->texture}, 1);
}

ng_hull *ng_solids_brush_hull(ng_solids *solids, const ng_map_brush *brush)
{
    const ng_map_face *faces = ng_map_faces(solids->map, brush);
    ng_side sides[NG_HULL_MAX_SIDES];
    size_t used = 0;
    for (uint32_t i = 0; i < brush->faces.count; i++)
        if (ng_dot(faces[i].plane.normal, faces[i].plane.normal) > 0)
            sides[used++] = (ng_side){faces[i].plane, ng_texture_colour(&solids->materials, faces[i].texture),
                                      brush->faces.first + i};
    return used > 0 ? ng_hull_create(sides, used) : NULL;
}

static void add_displacements(ng_solids *solids, const ng_map_brush *brush, const ng_hull *hull,
                              ng_substance of_entity)
{
    const ng_map *map = solids->map;
    for (uint32_t i = 0; i < brush->displacements.count; i++) {
        const ng_map_displacement *displacement = &map->displacements.items[brush->displacements.first + i];
        uint32_t side = 0;
        while (side < hull->side_count && hull->sides[side].tag != brush->faces.first + displacement->face)
            side++;
        delivery d = {solids, of_entity}; // terrain is solid, whatever it is painted with
        if (side == hull->side_count || !ng_displacement_to_hulls(map, displacement, hull, side, deliver, &d))
            ng_warn(solids->warnings, map->path, brush->line,
                    "a displaced face of this brush does not have four corners, and is not shown");
    }
}

static void add_brush(ng_solids *solids, const ng_map_brush *brush, ng_substance of_entity)
{
    const ng_map *map = solids->map;
    ng_hull *hull = ng_solids_brush_hull(solids, brush);
    if (hull == NULL) {
        solids->degenerate++;
        ng_warn(solids->warnings, map->path, brush->line, "this brush encloses no volume, and is not shown");
        return;
    }
    if (!ng_inside_world(hull->bounds.low) || !ng_inside_world(hull->bounds.high))
        ng_warn(solids->warnings, map->path, brush->line,
                "this brush reaches past 65536 units, where nothing can be placed");
    solids->bounds = ng_bounds_union(solids->bounds, hull->bounds);
    if (brush->is_hidden) {
        free(hull);
    } else if (brush->displacements.count > 0 && of_entity != NG_SUBSTANCE_NOTHING) {
        add_displacements(solids, brush, hull, of_entity);
        free(hull);
    } else {
        delivery d = delivery_of(solids, of_entity, ng_map_faces(map, brush), brush->faces.count);
        deliver(&d, hull);
    }
}

void ng_solids_add_entity(ng_solids *solids, const ng_map_entity *entity)
{
    const ng_map *map = solids->map;
    const ng_substance of_entity = ng_entity_substance(map, entity);
    solids->entity = entity;
    for (solids->index = 0; solids->index < entity->brushes.count; solids->index++)
        add_brush(solids, &map->brushes.items[entity->brushes.first + solids->index], of_entity);
    for (uint32_t i = entity->patches.first; i < entity->patches.first + entity->patches.count;
         i++, solids->index++) {
        const ng_map_patch *patch = &map->patches.items[i];
        delivery d = delivery_of_patch(solids, of_entity, patch);
        const ng_side look = {.colour = ng_texture_colour(&solids->materials, patch->texture),
                              .tag = (uint32_t)map->faces.count + patch->first_triangle};
        if (d.substance != NG_SUBSTANCE_NOTHING)
            ng_patch_to_hulls(map, patch, look, !solids->is_for_prop, deliver, &d);
    }
}

size_t ng_solids_count(ng_solids *solids, const ng_map_entity *entity)
{
    const ng_map *map = solids->map;
    if (entity->brushes.count + entity->patches.count == 0)
        return 0;
    const ng_substance of_entity = ng_entity_substance(map, entity);
    size_t count = 0;
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_map_brush *brush = &map->brushes.items[entity->brushes.first + i];
        const bool is_displaced =
            brush->displacements.count > 0 && !brush->is_hidden && of_entity != NG_SUBSTANCE_NOTHING;
        count += !is_displaced;
        for (uint32_t j = 0; j < brush->displacements.count && is_displaced; j++)
            count +=
                ng_displacement_triangle_count(&map->displacements.items[brush->displacements.first + j]);
    }
    for (uint32_t i = 0; i < entity->patches.count; i++) {
        const ng_map_patch *patch = &map->patches.items[entity->patches.first + i];
        if (delivery_of_patch(solids, of_entity, patch).substance != NG_SUBSTANCE_NOTHING)
            count += ng_patch_triangle_count(map, patch);
    }
    return count;
}
