#include "shared/map/prop_writer.h"

#include "shared/map/marks.h"

static void edit_marks(const ng_exporter *e, const ng_prop *prop, ng_key_edits *edits)
{
    if (e->scribe.dialect == NG_DOOM_3)
        ng_buffer_add_numbers(ng_key_edits_add(edits, "origin"), ng_point_vector(prop->pose.position).axis, 3,
                              6);
    ng_mark_write_pose(ng_key_edits_add(edits, NG_POSE_KEY), prop);
}

/// In the class whose brushes each game's compiler treats as ordinary geometry.
void ng_write_prop(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *marks)
{
    const ng_dialect dialect = e->scribe.dialect;
    const char *const classes[] = {"func_group", "func_static", "func_detail"};
    ng_key_edits edits = {0};
    ng_key_edits more = {0};
    ng_scribe_identify(&e->scribe, &edits);
    ng_buffer_add(ng_key_edits_add(&edits, "classname"),
                  ng_text_of(classes[dialect < NG_DOOM_3 ? 0 : 1 + (dialect == NG_VMF)]));
    if (dialect == NG_DOOM_3) // which is how it knows that the model is the entity's own brushes
        ng_buffer_add(ng_key_edits_add(&edits, "model"), ng_buffer_text(&edits.values[0]));
    ng_mark_write_kind(ng_key_edits_add(&more, NG_KIND_KEY), &ng_prop_kind(e->world->level, prop)->name);
    edit_marks(e, prop, &more);
    ng_scribe_open(&e->scribe, out);
    ng_exporter_write_keys(e, out, &edits);
    ng_exporter_write_keys(e, out, &more);
    ng_exporter_write_keys(e, out, marks);
    ng_buffer_add(out, ng_text_of(dialect == NG_VMF ? "\t" : ""));
    ng_scribe_brushes(&e->scribe, out, prop);
    ng_buffer_add(out, ng_text_of(e->scribe.line_end));
    ng_scribe_close(&e->scribe, out);
    ng_key_edits_free(&edits);
    ng_key_edits_free(&more);
}

void ng_update_prop(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop)
{
    const ng_text first = e->map.brushes.items[entity->brushes.first].text;
    const ng_text last = e->map.brushes.items[entity->brushes.first + entity->brushes.count - 1].text;
    const ng_text brushes = {first.start, (size_t)(last.start - first.start) + last.length};
    ng_key_edits edits = {0};
    edit_marks(e, prop, &edits);
    ng_scribe_brushes(&e->scribe, ng_splices_add(splices, brushes), prop);
    ng_splices_edit_keys(splices, &e->map, entity, &edits, e->scribe.line_end);
    ng_key_edits_free(&edits);
}
