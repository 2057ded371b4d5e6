#include "shared/map/export/parent_writer.h"

#include "shared/map/compile/parent_keys.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/parents/hierarchy.h"

/// Past every label that the map's text has or refers to.
static uint32_t first_free_label(const ng_map *map)
{
    uint32_t last = 0;
    NG_EACH (const ng_map_entity, entity, map->entities)
        last = (uint32_t)ng_max(
            last, ng_max(ng_label_key_read(map, entity), ng_parent_key_read(map, entity).label));
    return last + 1;
}

static uint32_t label_in_map(const ng_exporter *e, const ng_prop *prop)
{
    return ng_prop_is_in_map(e->world->level, prop)
               ? ng_label_key_read(&e->map, ng_entity_numbered(&e->map, prop->entity))
               : 0;
}

void ng_choose_parent_labels(ng_exporter *e)
{
    const ng_table *by_parent = &e->world->children.by_parent;
    ng_id_array parents = {0};
    for (size_t i = 0; i < by_parent->count; i++)
        if (ng_world_has(e->world, ng_id_from_key(by_parent->keys[i])))
            NG_PUSH(parents, ng_id_from_key(by_parent->keys[i]));
    NG_SORT(parents, ng_id_compare);
    uint32_t next = parents.count > 0 ? first_free_label(&e->map) : 0;
    NG_EACH (const ng_id, id, parents) {
        const uint32_t kept = label_in_map(e, ng_world_prop(e->world, *id));
        *(uint32_t *)ng_table_put(&e->parent_labels, ng_id_key(*id)) = kept != 0 ? kept : next++;
    }
    free(parents.items);
}

static uint32_t label_of(const ng_exporter *e, ng_id id)
{
    const uint32_t *label = ng_table_find(&e->parent_labels, ng_id_key(id));
    return label != NULL ? *label : 0;
}

static void add_label(const ng_exporter *e, const ng_prop *prop, ng_key_edits *keys)
{
    if (label_of(e, prop->id) != 0)
        ng_buffer_print(ng_key_edits_add(keys, NG_LABEL_KEY), "%u", label_of(e, prop->id));
}

static void add_parent(const ng_exporter *e, const ng_prop *prop, ng_key_edits *keys)
{
    const ng_prop *parent = ng_world_parent(e->world, prop);
    const ng_map_entity *source = ng_entity_numbered(&e->map, prop->entity);
    ng_parent_key key = {0};
    if (parent != NULL)
        key = (ng_parent_key){
            label_of(e, parent->id), ng_attachment_hull(&e->world->blobs, prop),
            ng_sub(ng_point_vector(prop->pose.position), ng_point_vector(parent->pose.position))};
    if (key.label != 0 || (source != NULL && ng_parent_key_read(&e->map, source).label != 0))
        ng_parent_key_write(ng_key_edits_add(keys, NG_PARENT_KEY), key);
}

void ng_add_parent_keys(const ng_exporter *e, const ng_prop *prop, ng_key_edits *keys)
{
    add_label(e, prop, keys);
    add_parent(e, prop, keys);
}

void ng_splice_parent_keys(const ng_exporter *e, ng_splices *splices, const ng_prop *before,
                           const ng_prop *now)
{
    ng_key_edits keys = {0};
    if (label_of(e, now->id) != 0 && label_in_map(e, now) == 0)
        add_label(e, now, &keys);
    if (!ng_prop_equal(before, now))
        add_parent(e, now, &keys);
    ng_splices_edit_keys(splices, &e->map, ng_entity_numbered(&e->map, now->entity), &keys,
                         e->writer.line_end);
    ng_key_edits_free(&keys);
}
