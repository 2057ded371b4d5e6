#include "server/merge/brush_rows.h"

typedef struct builder {
    ng_brush_merge *merge;
    const ng_level *to;
    ng_merge_side side;
    ng_table old, rows; // of ng_prop, by old id and by new id
} builder;

ng_prop ng_brush_rows_get(const ng_table *rows, const ng_level *level, ng_id id)
{
    const ng_prop *row = ng_table_find(rows, ng_id_key(id));
    return row != NULL ? *row : ng_level_original_or_none(level, id);
}

static void put(ng_table *rows, ng_prop prop)
{
    *(ng_prop *)ng_table_put(rows, ng_id_key(prop.id)) = prop;
}

static void translate_row(builder *b, ng_id id)
{
    const ng_level *from = b->merge->maps->from;
    const ng_tracked_brush *tracked = ng_brush_history_find(&b->merge->history, id);
    const bool is_paired = tracked != NULL && tracked->match != 0;
    ng_prop prop = ng_brush_rows_get(&b->old, from, id);
    if (ng_brush_merge_removes(b->merge, tracked, b->side) || (!is_paired && !ng_prop_exists(&prop)))
        return;
    if (ng_brush_rows_get(&b->old, from, prop.parent).kind != NG_BRUSH_ENTITY_KIND) // see world_brushes.h
        prop.parent = (ng_id){0};
    if (!ng_brush_merge_translate(b->merge, &prop, b->side))
        return;
    if (is_paired) // in case it has become a prop of its own
        put(&b->rows, ng_deleted_prop(b->to, ng_brush_merge_find_id(b->merge, id)));
    put(&b->rows, prop);
}

/// One with no row may need one now, if the new map has it as it was at another time.
static void translate_rows(builder *b)
{
    NG_EACH_TRACKED_BRUSH(tracked, &b->merge->history)
    {
        const bool is_untouched = ng_is_untouched(&b->merge->history, tracked);
        if (ng_table_find(&b->old, ng_id_key(tracked->id)) == NULL &&
            (!is_untouched || b->side == NG_SIDE_OURS))
            translate_row(b, tracked->id);
    }
    for (size_t i = 0; i < b->old.count; i++)
        translate_row(b, ng_id_from_key(b->old.keys[i]));
}

/// Those that the new map has in the entity, as the rows have them. The caller frees the items.
static ng_prop_list brushes_in_map(const builder *b, ng_id entity)
{
    const ng_span solids = ng_level_shape(b->to, entity.serial)->solids;
    ng_prop_list brushes = {0};
    for (ng_id id = {NG_BRUSH_CREATOR, solids.first}; id.serial < solids.first + solids.count; id.serial++)
        if (ng_level_original(b->to, id) != NULL)
            NG_PUSH(brushes, ng_brush_rows_get(&b->rows, b->to, id));
    return brushes;
}

static bool has_member(const ng_prop_list *brushes, ng_id entity)
{
    NG_EACH (const ng_prop, brush, *brushes)
        if (ng_id_equal(brush->parent, entity))
            return true;
    return false;
}

static void revive(builder *b, ng_id entity, const ng_prop_list *brushes)
{
    put(&b->rows, *ng_level_original(b->to, entity));
    NG_EACH (ng_prop, brush, *brushes) {
        brush->parent = entity;
        put(&b->rows, ng_prop_exists(brush) ? *brush : *ng_level_original(b->to, brush->id));
    }
}

/// If the new map has changed it or given it a brush, it comes back whole.
static void settle_deleted_entity(builder *b, ng_id entity)
{
    const ng_entity_merge *merge = ng_table_find(&b->merge->entities, entity.serial);
    const ng_prop_list brushes = brushes_in_map(b, entity);
    if (b->side == NG_SIDE_MERGED && (merge->overrides_deletion || has_member(&brushes, entity)))
        revive(b, entity, &brushes);
    NG_EACH (const ng_prop, brush, brushes)
        if (b->side == NG_SIDE_OURS && ng_id_equal(brush->parent, entity))
            put(&b->rows, ng_deleted_prop(b->to, brush->id));
    free(brushes.items);
}

/// A brush that a map editor has added is made of what its entity's keys here say.
static void add_members_of_edited(builder *b, ng_id entity)
{
    const ng_prop_list brushes = brushes_in_map(b, entity);
    NG_EACH (const ng_prop, brush, brushes)
        put(&b->rows, *brush);
    free(brushes.items);
}

static void settle_entities_in_map(builder *b)
{
    for (size_t i = 0; i < b->merge->entities.count; i++) {
        const ng_id id = {NG_MAP_CREATOR, (uint32_t)b->merge->entities.keys[i]};
        const ng_prop entity = ng_brush_rows_get(&b->rows, b->to, id);
        if (!ng_prop_exists(&entity))
            settle_deleted_entity(b, id);
        else if (entity.data != 0)
            add_members_of_edited(b, id);
    }
}

static void delete_if_empty(builder *b, const ng_table *parents, ng_id entity)
{
    if (ng_table_find(parents, ng_id_key(entity)) == NULL)
        put(&b->rows, ng_deleted_prop(b->to, entity));
}

static void delete_empty_entities(builder *b)
{
    ng_table parents = NG_TABLE_OF(char);
    for (ng_id id = {NG_BRUSH_CREATOR, 1}; id.serial <= b->to->map_solid_count; id.serial++)
        ng_table_put(&parents, ng_id_key(ng_brush_rows_get(&b->rows, b->to, id).parent));
    for (size_t i = 0; i < b->rows.count; i++)
        ng_table_put(&parents, ng_id_key(((const ng_prop *)ng_table_at(&b->rows, i))->parent));
    for (size_t i = 0; i < b->rows.count; i++) {
        const ng_prop *row = ng_table_at(&b->rows, i);
        if (ng_prop_is_brush_entity(row) && !ng_id_is_of_map(row->id))
            delete_if_empty(b, &parents, row->id);
    }
    for (ng_id id = {NG_MAP_CREATOR, 1}; id.serial <= b->to->keys.map_entity_count; id.serial++)
        if (ng_level_shape(b->to, id.serial)->freedom != NG_FIXED)
            delete_if_empty(b, &parents, id);
    ng_table_free(&parents);
}

/// One side may have changed its textures, and the other its entity. The new level cannot yet tell for a
/// brush whose source or entity is carried, and no level can by a curved one's textures.
static bool needs_new_matter(const builder *b, const ng_prop *brush)
{
    const ng_map_solid *source = ng_level_solid(b->to, brush->entity);
    return (ng_id_is_of_map(brush->parent) || !ng_id_is_set(brush->parent)) &&
           brush->entity <= b->to->map_solid_count &&
           !(source->is_curved && ng_id_equal(brush->parent, source->original.parent));
}

static void settle_brush(const builder *b, ng_prop *brush)
{
    ng_blobs *blobs = b->merge->maps->blobs;
    const ng_prop parent = ng_brush_rows_get(&b->rows, b->to, brush->parent);
    brush->parent = ng_prop_exists(&parent) ? brush->parent : (ng_id){0};
    if (!needs_new_matter(b, brush))
        return;
    ng_key_list keys = {0};
    if (ng_prop_exists(&parent)) {
        const ng_point_entity entity = ng_point_entity_of(b->to, blobs, &parent);
        keys = ng_point_entity_keys(&entity);
    }
    ng_brush_update_matter(b->to, blobs, brush, ng_key_list_view(&keys));
    ng_key_list_free(&keys);
}

/// It also drops the rows that say nothing.
static void settle_brushes(builder *b)
{
    for (size_t i = b->rows.count; i-- > 0;) {
        ng_prop *row = ng_table_at(&b->rows, i);
        const bool is_as_in_map =
            ng_prop_is_original(b->to, row) && ng_brush_rows_get(&b->rows, b->to, row->parent).data == 0;
        if (ng_prop_is_brush(row) && !is_as_in_map)
            settle_brush(b, row);
        if (row->kind == NG_NO_KIND || ng_prop_is_original(b->to, row))
            ng_table_remove(&b->rows, ng_id_key(row->id));
    }
}

ng_table ng_brush_rows_merge(ng_brush_merge *merge, ng_props props, ng_merge_side side)
{
    builder b = {merge, merge->maps->to, side, NG_TABLE_OF(ng_prop), NG_TABLE_OF(ng_prop)};
    NG_EACH (const ng_prop, prop, props)
        if (ng_is_brush_state(prop))
            put(&b.old, *prop);
    translate_rows(&b);
    settle_entities_in_map(&b);
    delete_empty_entities(&b);
    settle_brushes(&b);
    ng_table_free(&b.old);
    return b.rows;
}
