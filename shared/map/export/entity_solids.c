#include "shared/map/export/entity_solids.h"

#include "shared/map/write/entity_space.h"

void ng_write_solids(ng_exporter *e, ng_buffer *out, ng_ids brushes, ng_keys keys)
{
    for (size_t i = 0; i < brushes.count; i++) {
        ng_solid_edit edit = ng_solid_edit_of(e->world->level, &e->world->blobs, &e->map,
                                              ng_world_prop(e->world, brushes.items[i]));
        ng_write_solid(&e->writer, out, &edit, ng_exporter_solid_ids(e, brushes.items[i], &edit), keys);
        ng_solid_edit_free(&edit);
    }
}

/// An entity's text on its way to having other solids.
typedef struct splicer {
    ng_exporter *e;
    ng_splices *splices;
    const ng_map_entity *entity;
    const ng_entity_solids *solids;
    bool keeps_space; // so a solid that has not changed keeps its text
} splicer;

static void splice_brush(const splicer *s, const ng_prop *brush)
{
    if (s->keeps_space && ng_prop_is_original(s->e->world->level, brush))
        return;
    ng_solid_edit edit = ng_solid_edit_of(s->e->world->level, &s->e->world->blobs, &s->e->map, brush);
    ng_splice_solid(&s->e->writer, s->splices, &edit, ng_exporter_solid_ids(s->e, brush->id, &edit),
                    s->solids->keys);
    ng_solid_edit_free(&edit);
}

/// A copy goes without the brushes that have no volume.
static void splice_follower(const splicer *s, uint32_t index)
{
    const ng_entity_solids *solids = s->solids;
    ng_map_writer *writer = &s->e->writer;
    if (s->keeps_space && !solids->is_copy && ng_motion_is_none(&solids->motion))
        return;
    ng_solid_edit edit =
        ng_solid_edit_moved(writer->level->texturing, writer->map, s->entity, index, solids->motion);
    if (solids->is_copy && !ng_can_write_solid(writer, &edit))
        ng_remove_solid(s->splices, writer->map, s->entity, index);
    else
        ng_splice_solid(writer, s->splices, &edit, ng_solid_ids_take(writer, &edit, solids->is_copy),
                        solids->keys);
    ng_solid_edit_free(&edit);
}

static bool has_same_space(const ng_exporter *e, const ng_map_entity *entity, ng_keys keys)
{
    const ng_affine before = ng_entity_space(e->map.dialect, ng_map_keys(&e->map, entity));
    const ng_affine now = ng_entity_space(e->map.dialect, keys);
    bool is_same = ng_is_within(ng_sub(before.to, now.to), 0);
    for (int i = 0; i < 3; i++)
        is_same = is_same && ng_is_within(ng_sub(before.linear.axis[i], now.linear.axis[i]), 0);
    return is_same;
}

void ng_splice_solids(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                      const ng_entity_solids *solids)
{
    const splicer s = {e, splices, entity, solids, has_same_space(e, entity, solids->keys)};
    const uint32_t first = ng_solid_number(entity, 0);
    const uint32_t count = entity->brushes.count + entity->patches.count;
    ng_id *successors = ng_alloc(count + 1, sizeof(*successors)); // the brush that takes each solid's place
    ng_id_array added = {0};
    for (size_t i = 0; i < solids->brushes.count; i++) {
        const ng_id id = solids->brushes.items[i];
        const uint32_t index = ng_world_prop(e->world, id)->entity - first;
        if (index < count && !ng_id_is_set(successors[index]) && (solids->is_copy || ng_id_is_of_map(id)))
            successors[index] = id;
        else
            NG_PUSH(added, id);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (ng_id_is_set(successors[i]))
            splice_brush(&s, ng_world_prop(e->world, successors[i]));
        else if (ng_level_solid(e->world->level, first + i)->hulls.count == 0)
            splice_follower(&s, i);
        else
            ng_remove_solid(splices, &e->map, entity, i);
    }
    if (added.count > 0)
        ng_write_solids(
            e,
            ng_splices_add_lines(splices, entity->text.start + entity->text.length - 1, e->writer.line_end),
            (ng_ids){added.items, added.count}, solids->keys);
    free(added.items);
    free(successors);
}
