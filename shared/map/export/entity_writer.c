#include "shared/map/export/entity_writer.h"

#include "shared/map/keys/overlays.h"

static void follow_pose(const ng_exporter *e, const ng_map_entity *entity, const ng_prop *prop,
                        ng_splices *splices, ng_key_edits *edits)
{
    const ng_typed_entity typed = {&e->map, entity, ng_prop_kind(e->world->level, prop)};
    const ng_motion motion = ng_entity_motion(&e->map, entity, prop->pose);
    ng_entity_follow(typed, &motion, splices, edits);
    ng_overlay_follow(e->world->level, typed, &motion, edits);
}

static void add_marks(ng_key_edits *edits, const ng_key_edits *marks)
{
    for (size_t i = 0; i < marks->count; i++)
        ng_buffer_add(ng_key_edits_add(edits, marks->names[i]), ng_buffer_text(&marks->values[i]));
}

static void write_new(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks)
{
    ng_key_edits keys = {0};
    ng_buffer_add(ng_key_edits_add(&keys, "classname"),
                  ng_text_of(ng_prop_kind(e->world->level, prop)->name.text));
    ng_map_writer_identify(&e->writer, &keys);
    follow_pose(e, &(ng_map_entity){0}, prop, NULL, &keys);
    add_marks(&keys, marks);
    ng_groups_place_new(&e->groups, &keys);
    ng_map_writer_open(&e->writer, out);
    ng_exporter_write_keys(e, out, &keys);
    ng_map_writer_close(&e->writer, out);
    ng_key_edits_free(&keys);
}

/// Writes the keys of `text`, which is one entity in the map's dialect, in the map writer's.
static void translate(const ng_exporter *e, ng_buffer *out, ng_text text)
{
    ng_map copy;
    ng_error error;
    const bool is_parsed = ng_map_parse(&copy, "", text, &error);
    ng_map_writer_open(&e->writer, out);
    for (size_t i = 0; i < copy.keys.count && is_parsed; i++)
        ng_map_writer_key(&e->writer, out, copy.keys.items[i].name, copy.keys.items[i].value);
    ng_map_writer_close(&e->writer, out);
    ng_map_free(&copy);
}

/// A copy is its original's own text, so that keys and outputs which mean nothing here go with it.
static void write_copy(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks)
{
    const ng_map_entity *original = ng_entity_numbered(&e->map, prop->entity);
    ng_splices splices = {0};
    ng_key_edits edits = {0};
    if (!e->is_foreign)
        ng_links_rewrite(&e->links, prop, original, &splices, &edits);
    follow_pose(e, original, prop, &splices, &edits);
    add_marks(&edits, marks);
    ng_groups_place_copy(&e->groups, original, &splices);
    ng_splices_edit_keys(&splices, &e->map, original, &edits, e->writer.line_end);
    ng_buffer text = {0};
    ng_splices_apply(&splices, original->text, &text);
    if (e->is_foreign)
        translate(e, out, ng_buffer_text(&text));
    else
        ng_buffer_print(out, "%s%s", text.items, e->writer.line_end);
    free(text.items);
    ng_key_edits_free(&edits);
}

void ng_write_entity(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks)
{
    (ng_entity_numbered(&e->map, prop->entity) != NULL ? write_copy : write_new)(e, out, prop, marks);
}

void ng_update_entity(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop)
{
    ng_key_edits edits = {0};
    follow_pose(e, entity, prop, splices, &edits);
    ng_splices_edit_keys(splices, &e->map, entity, &edits, e->writer.line_end);
    ng_key_edits_free(&edits);
}
