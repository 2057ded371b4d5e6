#include "shared/map/entity_writer.h"

/// The point entity whose keys a prop has, or NULL.
static const ng_map_entity *original_of(const ng_exporter *e, const ng_prop *prop)
{
    const ng_map_entity *entity = prop->entity > 0 && prop->entity <= e->map.entities.count
                                      ? &e->map.entities.items[prop->entity - 1]
                                      : NULL;
    return entity != NULL && entity->keys.count > 0 ? entity : NULL;
}

static void edit_entity(const ng_exporter *e, const ng_map_entity *entity, const ng_prop *prop,
                        ng_key_edits *edits)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_map_numbers(&e->map, entity, "origin", origin.axis, 3);
    const ng_pose before = {ng_point_from(origin), .rotation = ng_entity_rotation(&e->map, entity)};
    ng_entity_edit_pose(&e->map, entity, before, prop->pose, edits);
}

static bool is_edited(const ng_key_edits *edits, ng_text name)
{
    for (size_t i = 0; i < edits->count; i++)
        if (ng_text_is(name, edits->names[i]))
            return true;
    return false;
}

/// A copy is its original's own text, so that keys and outputs which mean nothing here go with it.
void ng_write_entity(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks)
{
    const ng_map_entity *original = original_of(e, prop);
    const ng_map_entity blank = {.line = 0};
    ng_key_edits edits = {0};
    ng_scribe_identify(&e->scribe, &edits);
    if (e->scribe.dialect == NG_VMF && original != NULL &&
        ng_map_find_key(&e->map, original, "nodeid") != NULL)
        ng_buffer_print(ng_key_edits_add(&edits, "nodeid"), "%u", e->scribe.last_id);
    edit_entity(e, original != NULL ? original : &blank, prop, &edits);
    for (size_t i = 0; i < marks->count; i++)
        ng_buffer_add(ng_key_edits_add(&edits, marks->names[i]), ng_buffer_text(&marks->values[i]));
    if (original != NULL && !e->is_foreign) {
        ng_splices splices = {0};
        ng_splices_edit_keys(&splices, &e->map, original, &edits, e->scribe.line_end);
        ng_splices_apply(&splices, original->text, out);
        ng_buffer_add(out, ng_text_of(e->scribe.line_end));
    } else {
        ng_scribe_open(&e->scribe, out);
        if (original == NULL)
            ng_scribe_key(&e->scribe, out, ng_text_of("classname"),
                          ng_text_of(ng_prop_kind(e->world->level, prop)->name.text));
        for (uint32_t i = 0; original != NULL && i < original->keys.count; i++) {
            const ng_map_key *key = &e->map.keys.items[original->keys.first + i];
            if (!is_edited(&edits, key->name))
                ng_scribe_key(&e->scribe, out, key->name, key->value);
        }
        ng_exporter_write_keys(e, out, &edits);
        ng_scribe_close(&e->scribe, out);
    }
    ng_key_edits_free(&edits);
}

void ng_update_entity(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop)
{
    ng_key_edits edits = {0};
    edit_entity(e, entity, prop, &edits);
    ng_splices_edit_keys(splices, &e->map, entity, &edits, e->scribe.line_end);
    ng_key_edits_free(&edits);
}
