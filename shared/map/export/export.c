#include "shared/map/export/export.h"

#include "shared/map/export/entity_writer.h"
#include "shared/map/export/identity.h"
#include "shared/map/export/prop_writer.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/point_entity.h"

#include <string.h>

static bool is_entity(const ng_exporter *e, const ng_prop *prop)
{
    return ng_kind_has_keys(ng_prop_kind(e->world->level, prop));
}

/// A brush entity is written from its own text. Worldspawn is not copied.
static bool can_write(const ng_exporter *e, const ng_prop *prop)
{
    return !ng_prop_is_brush_entity(prop) ||
           (!e->is_foreign && ng_entity_numbered(&e->map, prop->entity) != NULL &&
            ng_prop_kind(e->world->level, prop)->freedom != NG_FIXED);
}

/// Only a whole export identifies them, since a map with a few pasted in says nothing of the others.
static void write_props(ng_exporter *e, ng_buffer *out, ng_ids ids, bool identifies)
{
    uint32_t digest = 0;
    for (size_t i = 0; i < ids.count; i++) // a carry-over matches brush entities apart from the others
        digest +=
            ng_prop_is_brush_entity(ng_world_prop(e->world, ids.items[i])) ? 0 : ng_id_digest(ids.items[i]);
    for (size_t i = 0; i < ids.count; i++) {
        const ng_prop *prop = ng_world_prop(e->world, ids.items[i]);
        if (!can_write(e, prop))
            continue;
        ng_key_edits export_keys = {0};
        if (identifies)
            ng_identity_write(&export_keys, e->world->level, prop, digest);
        (is_entity(e, prop) ? ng_write_entity : ng_write_prop)(e, out, prop, &export_keys);
        ng_key_edits_free(&export_keys);
    }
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
        else if (!ng_prop_equal(&before, now) || (e->visit != NULL && is_entity(e, now)))
            (is_entity(e, now) ? ng_update_entity : ng_update_prop)(e, splices, entity, now);
    }
}

static void update_brush_entities(ng_exporter *e, ng_splices *splices)
{
    for (size_t i = 0; i < e->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(e->world, i);
        if (ng_level_original(e->world->level, prop->id) == NULL)
            continue;
        const ng_map_entity *entity = &e->map.entities.items[prop->id.serial - 1];
        if (ng_prop_exists(prop))
            ng_update_entity(e, splices, entity, prop);
        else
            ng_splices_remove(splices, e->map.text, entity->text);
    }
}

/// On lines of their own, after the last entity.
static void add_new_props(ng_exporter *e, ng_splices *splices)
{
    ng_id *ids = ng_alloc(e->world->props.count, sizeof(*ids));
    size_t count = 0;
    for (size_t i = 0; i < e->world->props.count; i++)
        if (!ng_prop_is_in_map(e->world->level, ng_world_prop_at(e->world, i)))
            ids[count++] = ng_world_prop_at(e->world, i)->id;
    qsort(ids, count, sizeof(*ids), ng_id_compare);
    const char *end = e->map.entities_end;
    const size_t line_end = strspn(end, " \t\r");
    const bool has_line_end =
        end + line_end < e->map.text.start + e->map.text.length && end[line_end] == '\n';
    end += has_line_end ? line_end + 1 : 0;
    if (count > 0) {
        ng_buffer *added = ng_splices_add(splices, (ng_text){end, 0});
        ng_buffer_add(added, ng_text_of(ng_ends_line(end - 1) ? "" : e->writer.line_end));
        write_props(e, added, (ng_ids){ids, count}, true);
    }
    free(ids);
}

void ng_export_map(const ng_world *world, ng_buffer *bytes)
{
    ng_exporter e;
    ng_exporter_init(&e, world);
    ng_splices splices = {0};
    update_initial_props(&e, &splices);
    update_brush_entities(&e, &splices);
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
    update_brush_entities(&e, &splices);
    if (has_added_entities) // whose ids depend on all that is written before them
        add_new_props(&e, &splices);
    ng_splices_free(&splices);
    ng_exporter_free(&e);
}

void ng_export_props(const ng_world *world, ng_ids ids, ng_buffer *text)
{
    ng_exporter e;
    ng_exporter_init_for_clipboard(&e, world);
    write_props(&e, text, ids, false);
    ng_exporter_free(&e);
}

/// With the keys by which a map editor finds the textures.
static void write_empty_world(ng_exporter *e, ng_buffer *out)
{
    const ng_map_writer *writer = &e->writer;
    if (writer->dialect == NG_DOOM_3)
        ng_buffer_print(out, "Version 2%s", writer->line_end);
    if (writer->dialect == NG_VMF)
        ng_buffer_print(out, "world%s", writer->line_end);
    ng_buffer_print(out, "{%s", writer->line_end);
    ng_map_writer_key(writer, out, ng_text_of("classname"), ng_text_of("worldspawn"));
    const ng_keys keys = ng_map_keys(&e->map, &e->map.entities.items[0]);
    for (size_t i = 0; i < keys.count; i++)
        if (NG_TEXT_ANY(ng_text_is, keys.items[i].name, "id", "mapversion", "wad", "_tb_textures", "_tb_mod"))
            ng_map_writer_key(writer, out, keys.items[i].name, keys.items[i].value);
    ng_map_writer_close(writer, out);
}

void ng_export_prefab(const ng_world *world, ng_ids ids, ng_buffer *text)
{
    ng_exporter e;
    ng_exporter_init_for_prefab(&e, world);
    write_empty_world(&e, text);
    write_props(&e, text, ids, false);
    ng_exporter_free(&e);
}
