#include "shared/map/export/entity_writer.h"

#include "shared/map/export/entity_solids.h"
#include "shared/map/export/overlays.h"
#include "shared/sim/keys/point_entity.h"

#define POSITION_DECIMALS 6 // which hold 1/64 exactly

/// `original` may be NULL.
static ng_key_list keys_of(ng_exporter *e, const ng_prop *prop, const ng_map_entity *original)
{
    ng_point_entity entity = ng_point_entity_of(e->world->level, &e->world->blobs, prop);
    entity.source = original != NULL ? ng_map_keys(&e->map, original) : (ng_keys){0};
    ng_key_list list = ng_point_entity_keys(&entity);
    if (!ng_prop_is_brush_entity(prop))
        ng_overlay_follow(e, &list, prop->pose);
    return list;
}

/// Leaves those that a player has set.
static void put_keys(ng_key_list *list, const ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        if (!ng_key_list_state(list, edits->names[i]).is_set)
            ng_key_list_put(list,
                            (ng_map_key){ng_text_of(edits->names[i]), ng_buffer_text(&edits->values[i])});
}

static void write_outputs(const ng_map_writer *writer, ng_buffer *out, const ng_output_list *outputs)
{
    ng_buffer_print(out, "\tconnections%s\t{%s", writer->line_end, writer->line_end);
    NG_EACH (const ng_output, output, *outputs) {
        ng_buffer_print(out, "\t");
        ng_map_writer_key(writer, out, output->line.name, output->line.value);
    }
    ng_buffer_print(out, "\t}%s", writer->line_end);
}

static void write_new_entity(ng_exporter *e, ng_buffer *out, const ng_key_list *list,
                             const ng_output_list *outputs, ng_ids brushes)
{
    ng_map_writer_open(&e->writer, out);
    NG_EACH (const ng_map_key, key, list->keys)
        if (key->value.start != NULL)
            ng_map_writer_key(&e->writer, out, key->name, key->value);
    if (outputs->count > 0)
        write_outputs(&e->writer, out, outputs);
    ng_write_solids(e, out, brushes, ng_key_list_view(list));
    ng_map_writer_close(&e->writer, out);
}

static void splice_entity(ng_exporter *e, ng_splices *splices, const ng_prop *prop, const ng_key_list *list,
                          const ng_output_list *outputs, ng_entity_solids solids)
{
    const ng_map_entity *entity = &e->map.entities.items[prop->entity - 1];
    ng_splices_match_keys(splices, &e->map, entity, list, e->writer.line_end);
    ng_splices_match_outputs(splices, &e->map, entity, outputs, e->writer.line_end);
    if (!ng_prop_is_brush_entity(prop))
        return;
    solids.keys = ng_key_list_view(list);
    solids.motion = ng_entity_motion(e->world->level, prop);
    ng_splice_solids(e, splices, entity, &solids);
}

/// Doom 3 moves and turns an entity's brushes about its origin, so a new one needs that at its middle.
static void add_origin(ng_key_list *list, const ng_prop *prop)
{
    ng_buffer origin = {0};
    if (list->game != NG_GAME_DOOM_3 || ng_key_list_state(list, "origin").is_set)
        return;
    ng_buffer_add_numbers(&origin, ng_point_vector(prop->pose.position).axis, 3, POSITION_DECIMALS);
    ng_key_list_put_owned(list, "origin", origin);
}

/// In another dialect its brushes are where they are in the world, and these keys would move them from there.
static void remove_placing_keys(ng_key_list *list)
{
    NG_EACH (ng_map_key, key, list->keys)
        if (list->game >= NG_GAME_DOOM_3 && NG_TEXT_ANY(ng_text_is, key->name, "origin", "rotation", "model"))
            key->value = (ng_text){0};
}

static void choose_group(const ng_exporter *e, const ng_map_entity *original, ng_ids brushes,
                         ng_key_list *list, ng_key_edits *added)
{
    const bool is_set = ng_key_list_state(list, "_tb_group").is_set;
    if (original != NULL)
        ng_groups_place_copy(&e->groups, original, list);
    else if (!is_set && brushes.count > 0 && e->is_whole_map && !ng_key_list_state(list, "_tb_layer").is_set)
        ng_groups_place_made(&e->groups, e->world, ng_world_prop(e->world, brushes.items[0]), added);
    else if (!is_set)
        ng_groups_place_new(&e->groups, added);
}

void ng_write_entity(ng_exporter *e, ng_buffer *out, const ng_prop *prop, ng_ids brushes,
                     const ng_key_edits *export_keys)
{
    const ng_map_entity *original = ng_entity_numbered(&e->map, prop->entity);
    ng_key_list list = keys_of(e, prop, original);
    ng_output_list outputs = ng_links_outputs(&e->links, prop, original);
    ng_key_edits layer = {0};
    if (!e->is_foreign)
        ng_links_rewrite(&e->links, prop, original, &list, &outputs);
    if (brushes.count > 0 && e->is_foreign)
        remove_placing_keys(&list);
    else if (brushes.count > 0 && original == NULL)
        add_origin(&list, prop);
    choose_group(e, original, brushes, &list, &layer);
    put_keys(&list, export_keys);
    put_keys(&list, &layer);
    if (e->visit != NULL)
        e->visit(e->visit_context, prop, ng_key_list_view(&list), &outputs);
    if (original != NULL && !e->is_foreign) {
        // A copy is its original's own text, so that its editor's blocks go with it.
        ng_splices splices = {0};
        splice_entity(e, &splices, prop, &list, &outputs, (ng_entity_solids){brushes, .is_copy = true});
        ng_splices_apply(&splices, original->text, out);
        ng_buffer_add(out, ng_text_of(e->writer.line_end));
    } else {
        write_new_entity(e, out, &list, &outputs, brushes);
    }
    free(outputs.items);
    ng_key_edits_free(&layer);
    ng_key_list_free(&list);
}

void ng_update_entity(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop,
                      ng_ids brushes)
{
    ng_key_list list = keys_of(e, prop, entity);
    const ng_output_list outputs = ng_links_outputs(&e->links, prop, entity);
    ng_links_keep_unique(&e->links, prop, entity, &list);
    if (e->visit != NULL)
        e->visit(e->visit_context, prop, ng_key_list_view(&list), &outputs);
    splice_entity(e, splices, prop, &list, &outputs, (ng_entity_solids){.brushes = brushes});
    free(outputs.items);
    ng_key_list_free(&list);
}
