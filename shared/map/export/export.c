#include "shared/map/export/export.h"

#include "shared/map/export/entity_solids.h"
#include "shared/map/export/entity_writer.h"
#include "shared/map/export/identity.h"
#include "shared/map/export/model_writer.h"
#include "shared/map/export/native_copy.h"
#include "shared/map/export/overlays.h"
#include "shared/map/export/parent_writer.h"
#include "shared/map/export/prop_writer.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/point_entity.h"

#include <string.h>

static bool is_entity(const ng_exporter *e, const ng_prop *prop)
{
    return ng_kind_has_keys(ng_prop_kind(e->world->level, prop));
}

static ng_ids view_of(const ng_id_array *ids)
{
    return (ng_ids){ids->items, ids->count};
}

/// With no brushes, a brush entity is as good as absent.
static void write_prop(ng_exporter *e, ng_buffer *out, const ng_prop *prop, ng_ids brushes,
                       const ng_key_edits *export_keys)
{
    if (!is_entity(e, prop))
        ng_write_prop(e, out, prop, export_keys);
    else if (brushes.count > 0 || !ng_prop_is_brush_entity(prop))
        ng_write_entity(e, out, prop, brushes, export_keys);
}

/// Only a whole export identifies them, since a map with a few pasted in says nothing of the others.
static void write_identified(ng_exporter *e, ng_buffer *out, const ng_id_array *ids)
{
    uint32_t digest = 0;
    NG_EACH (const ng_id, id, *ids) // a carry-over matches brush entities apart from the others
        digest += ng_prop_is_of_brushes(ng_world_prop(e->world, *id)) ? 0 : ng_id_digest(*id);
    NG_EACH (const ng_id, id, *ids) {
        const ng_prop *prop = ng_world_prop(e->world, *id);
        const ng_id_array brushes = ng_entity_brushes(e->world, *id);
        ng_key_edits export_keys = {0};
        ng_identity_write(&export_keys, e->world->level, prop, digest);
        ng_add_parent_keys(e, prop, &export_keys);
        write_prop(e, out, prop, view_of(&brushes), &export_keys);
        ng_key_edits_free(&export_keys);
        free(brushes.items);
    }
}

/// A file of its own gets the keys by which a map editor finds the textures.
static void write_worldspawn(ng_exporter *e, ng_buffer *out, ng_ids brushes, ng_keys of_map)
{
    const ng_map_writer *writer = &e->writer;
    const ng_map_key class = {ng_text_of("classname"), ng_text_of("worldspawn")};
    if (writer->dialect == NG_VMF)
        ng_buffer_print(out, "world%s", writer->line_end);
    ng_buffer_print(out, "{%s", writer->line_end);
    ng_map_writer_key(writer, out, class.name, class.value);
    for (size_t i = 0; i < of_map.count; i++)
        if (NG_TEXT_ANY(ng_text_is, of_map.items[i].name, "id", "mapversion", "wad", "_tb_textures",
                        "_tb_mod"))
            ng_map_writer_key(writer, out, of_map.items[i].name, of_map.items[i].value);
    ng_write_solids(e, out, brushes, (ng_keys){&class, 1});
    ng_map_writer_close(writer, out);
}

static void update_initial_props(ng_exporter *e, ng_splices *splices)
{
    const ng_level *level = e->world->level;
    for (size_t i = 0; i < level->initial_props.count; i++) {
        const ng_prop before = level->initial_props.items[i];
        const ng_prop *now = ng_world_prop(e->world, before.id);
        if (before.entity == 0)
            continue;
        const ng_map_entity *entity = &e->map.entities.items[before.entity - 1];
        const bool is_gone = now == NULL || !ng_prop_is_in_map(level, now);
        if (is_gone && is_entity(e, &before))
            ng_splices_remove(splices, e->map.text, entity->text);
        else if (is_gone)
            ng_remove_prop(e, splices, entity);
        else if (is_entity(e, now) &&
                 (!ng_prop_equal(&before, now) || e->visit != NULL || ng_overlay_may_change(e, entity)))
            ng_update_entity(e, splices, entity, now, (ng_ids){0});
        else if (!ng_prop_equal(&before, now))
            ng_update_prop(e, splices, entity, now);
    }
}

/// The brushes that are in no entity, in order of id, by the number of the map's entity whose text is to have
/// them. Number 0 is for a worldspawn that the map lacks. The caller frees each list, and the array.
static ng_id_array *list_loose_brushes(const ng_exporter *e)
{
    const ng_world *world = e->world;
    ng_id_array ids = {0};
    for (size_t i = 0; i < world->props.count; i++)
        if (!ng_id_is_of_map(ng_world_prop_at(world, i)->id))
            NG_PUSH(ids, ng_world_prop_at(world, i)->id);
    NG_SORT(ids, ng_id_compare);
    for (uint32_t number = 1; number <= world->level->map_solid_count; number++)
        NG_PUSH(ids, (ng_id){NG_BRUSH_CREATOR, number});
    ng_id_array *lists = ng_alloc(e->map.entities.count + 1, sizeof(*lists));
    NG_EACH (const ng_id, id, ids) {
        const ng_prop *brush = ng_world_prop(world, *id);
        if (brush == NULL || !ng_prop_is_brush(brush) || ng_world_entity_of(world, brush) != NULL)
            continue;
        const ng_map_entity *home = ng_groups_home_of(&e->groups, world, brush);
        NG_PUSH(lists[home != NULL ? home - e->map.entities.items + 1 : 0], *id);
    }
    free(ids.items);
    return lists;
}

/// Whether a func_group or the like has lost all its solids. Worldspawn and layers stay, and TrenchBroom's
/// groups may have other members.
static bool is_emptied(const ng_exporter *e, const ng_map_entity *entity, ng_ids brushes)
{
    const uint32_t count = entity->brushes.count + entity->patches.count;
    bool is_empty = count > 0 && brushes.count == 0 && ng_map_find_key(&e->map, entity, "_tb_type") == NULL &&
                    !ng_text_is(ng_map_value(&e->map, entity, "classname"), "worldspawn");
    for (uint32_t i = 0; i < count && is_empty; i++)
        is_empty = ng_level_solid(e->world->level, ng_solid_number(entity, i))->hulls.count > 0;
    return is_empty;
}

static void update_solids(ng_exporter *e, ng_splices *splices, uint32_t number, ng_ids loose)
{
    const ng_map_entity *entity = &e->map.entities.items[number - 1];
    const ng_id id = {NG_MAP_CREATOR, number};
    const ng_kind *shape = ng_level_shape(e->world->level, number);
    const bool has_members = shape->original != NULL && shape->freedom != NG_FIXED;
    const ng_id_array members = ng_entity_brushes(e->world, id);
    const ng_ids brushes = has_members ? view_of(&members) : loose;
    const ng_prop *row = ng_table_find(&e->world->props, ng_id_key(id));
    if (has_members ? members.count == 0 || !ng_world_has(e->world, id) : is_emptied(e, entity, loose))
        ng_splices_remove(splices, e->map.text, entity->text);
    else if (row != NULL)
        ng_update_entity(e, splices, entity, row, brushes);
    else
        ng_splice_solids(e, splices, entity,
                         &(ng_entity_solids){brushes, ng_map_keys(&e->map, entity),
                                             .motion = ng_affine_move(ng_dv(0, 0, 0))});
    free(members.items);
}

/// Worldspawn, the groups and the brush entities of the map.
static void update_brushes(ng_exporter *e, ng_splices *splices)
{
    if (e->world->brush_rows == 0)
        return;
    ng_id_array *loose = list_loose_brushes(e);
    if (loose[0].count > 0)
        write_worldspawn(e, ng_splices_add(splices, (ng_text){e->map.entities.items[0].text.start, 0}),
                         view_of(&loose[0]), (ng_keys){0});
    for (uint32_t number = 1; number <= e->world->level->keys.map_entity_count; number++)
        update_solids(e, splices, number, view_of(&loose[number]));
    for (size_t i = 0; i <= e->map.entities.count; i++)
        free(loose[i].items);
    free(loose);
}

/// For the map's own entities, but for one that is written anew since it can no longer be a model.
static void update_parents(const ng_exporter *e, ng_splices *splices)
{
    const ng_level *level = e->world->level;
    NG_EACH (const ng_prop, before, level->initial_props) {
        const ng_prop *now = ng_world_prop(e->world, before->id);
        if (now != NULL && ng_prop_is_in_map(level, now) &&
            (is_entity(e, now) || ng_entity_numbered(&e->map, now->entity)->brushes.count > 0 ||
             ng_writes_as_model(e, now)))
            ng_splice_parent_keys(e, splices, before, now);
    }
    for (ng_id id = {NG_MAP_CREATOR, 1}; id.serial <= level->keys.map_entity_count; id.serial++)
        if (ng_table_find(&e->parent_labels, ng_id_key(id)) != NULL)
            ng_splice_parent_keys(e, splices, ng_world_prop(e->world, id), ng_world_prop(e->world, id));
}

/// On lines of their own, after the last entity.
static void add_new_props(ng_exporter *e, ng_splices *splices)
{
    ng_id_array ids = {0};
    for (size_t i = 0; i < e->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(e->world, i);
        if (!ng_prop_is_brush(prop) && !ng_prop_is_in_map(e->world->level, prop))
            NG_PUSH(ids, prop->id);
    }
    NG_SORT(ids, ng_id_compare);
    const char *end = e->map.entities_end;
    const size_t line_end = strspn(end, " \t\r");
    const bool has_line_end =
        end + line_end < e->map.text.start + e->map.text.length && end[line_end] == '\n';
    end += has_line_end ? line_end + 1 : 0;
    if (ids.count > 0) {
        ng_buffer *added = ng_splices_add(splices, (ng_text){end, 0});
        ng_buffer_add(added, ng_text_of(ng_ends_line(end - 1) ? "" : e->writer.line_end));
        write_identified(e, added, &ids);
    }
    free(ids.items);
}

void ng_export_map(const ng_world *world, ng_buffer *bytes)
{
    ng_exporter e;
    ng_exporter_init(&e, world);
    ng_choose_parent_labels(&e);
    ng_splices splices = {0};
    update_initial_props(&e, &splices);
    update_brushes(&e, &splices);
    update_parents(&e, &splices);
    ng_groups_update(&e.groups, world, e.writer.line_end, &splices);
    add_new_props(&e, &splices);
    ng_buffer text = {0};
    ng_splices_apply(&splices, e.map.text, e.map.encoding == NG_BYTES ? bytes : &text);
    if (e.map.encoding != NG_BYTES)
        ng_encode(ng_buffer_text(&text), e.map.encoding, bytes);
    free(text.items);
    ng_exporter_free(&e);
}

void ng_export_visit_keys(const ng_world *world, ng_entity_visitor *visit, void *context)
{
    bool has_entities = false;
    bool has_added_entities = false;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const bool has_keys = ng_kind_has_keys(ng_prop_kind(world->level, prop));
        has_entities = has_entities || has_keys;
        has_added_entities = has_added_entities || (has_keys && !ng_prop_is_in_map(world->level, prop));
    }
    if (!has_entities)
        return;
    ng_exporter e;
    ng_exporter_init(&e, world);
    e.visit = visit;
    e.visit_context = context;
    ng_splices splices = {0};
    update_initial_props(&e, &splices);
    update_brushes(&e, &splices);
    if (has_added_entities) // whose ids depend on all that is written before them
        add_new_props(&e, &splices);
    ng_splices_free(&splices);
    ng_exporter_free(&e);
}

/// What is to be written of a selection.
typedef struct selection {
    ng_id_array chosen; // in order of id
    ng_id_array loose;  // those that are brushes of no entity
    ng_id_array props;  // those that are no brushes, and the entities of the rest
} selection;

static bool is_chosen(const selection *s, ng_id id)
{
    return bsearch(&id, s->chosen.items, s->chosen.count, sizeof(id), ng_id_compare) != NULL;
}

static selection sort_selection(const ng_world *world, ng_ids ids)
{
    selection s = {0};
    for (size_t i = 0; i < ids.count; i++)
        NG_PUSH(s.chosen, ids.items[i]);
    NG_SORT(s.chosen, ng_id_compare);
    NG_EACH (const ng_id, id, s.chosen) {
        const ng_prop *prop = ng_world_prop(world, *id);
        const ng_prop *whole = ng_prop_is_brush(prop) ? ng_world_entity_of(world, prop) : prop;
        if (whole != NULL)
            NG_PUSH(s.props, whole->id);
        else
            NG_PUSH(s.loose, *id);
    }
    NG_SORT(s.props, ng_id_compare);
    return s;
}

/// As in TrenchBroom, brushes that are chosen without their entity come in one that has only them. It frees
/// `s`.
static void write_selected_props(ng_exporter *e, ng_buffer *out, selection *s)
{
    NG_EACH (const ng_id, id, s->props) {
        if (id > s->props.items && ng_id_equal(id[-1], *id))
            continue;
        ng_id_array brushes = ng_entity_brushes(e->world, *id);
        size_t count = 0;
        NG_EACH (const ng_id, brush, brushes)
            if (is_chosen(s, *id) || is_chosen(s, *brush))
                brushes.items[count++] = *brush;
        write_prop(e, out, ng_world_prop(e->world, *id), (ng_ids){brushes.items, count}, &(ng_key_edits){0});
        free(brushes.items);
    }
    free(s->chosen.items);
    free(s->loose.items);
    free(s->props.items);
}

void ng_export_props(const ng_world *world, ng_ids ids, ng_buffer *text)
{
    ng_exporter e;
    ng_exporter_init_for_clipboard(&e, world);
    selection s = sort_selection(world, ids);
    if (s.loose.count > 0)
        write_worldspawn(&e, text, view_of(&s.loose), (ng_keys){0});
    write_selected_props(&e, text, &s);
    if (e.is_foreign) {
        ng_buffer native = {0};
        ng_export_prefab(world, ids, &native);
        ng_native_copy_add(text, ng_buffer_text(&native));
        free(native.items);
    }
    ng_exporter_free(&e);
}

void ng_export_prefab(const ng_world *world, ng_ids ids, ng_buffer *text)
{
    ng_exporter e;
    ng_exporter_init_for_prefab(&e, world);
    selection s = sort_selection(world, ids);
    if (e.writer.dialect == NG_DOOM_3)
        ng_buffer_print(text, "Version 2%s", e.writer.line_end);
    write_worldspawn(&e, text, view_of(&s.loose), ng_map_keys(&e.map, &e.map.entities.items[0]));
    write_selected_props(&e, text, &s);
    ng_exporter_free(&e);
}
