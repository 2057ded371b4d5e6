#include "shared/map/export.h"

#include "shared/map/marks.h"
#include "shared/map/scribe.h"
#include "shared/map/splice.h"
#include "shared/sim/selection.h"

#include <assert.h>
#include <string.h>

typedef struct exporter {
    const ng_world *world;
    ng_map map;
    ng_scribe scribe;
    bool is_foreign; // it writes another dialect than the map's, so no text can be copied
} exporter;

static const char *line_end_of(ng_text text)
{
    const char *first = text.start + strcspn(text.start, "\r\n");
    if (first[0] != '\r')
        return "\n";
    return first[1] == '\n' ? "\r\n" : "\r";
}

static uint32_t last_made_up_name(const ng_map *map)
{
    double last = 0;
    NG_EACH (const ng_map_key, key, map->keys) {
        double number = 0;
        if (ng_text_starts_with(key->value, NG_MADE_UP_NAME) &&
            ng_text_to_number(ng_text_skip(key->value, strlen(NG_MADE_UP_NAME)), &number))
            last = ng_clamp(number, last, INT32_MAX);
    }
    return (uint32_t)last;
}

static void start(exporter *e, const ng_world *world)
{
    const ng_map *map = &e->map;
    ng_error error;
    const bool is_parsed = ng_map_parse(&e->map, "", ng_buffer_text(&world->level->source), &error);
    assert(is_parsed); // the level was made from it
    (void)is_parsed;
    e->world = world;
    e->is_foreign = false;
    const bool needs_flags = map->has_flags || (map->dialect >= NG_QUAKE_3 && map->faces.count == 0);
    e->scribe = (ng_scribe){world->level,
                            map->dialect,
                            needs_flags,
                            map->has_axes,
                            line_end_of(map->text),
                            ng_usual_texture(map),
                            map->dialect == NG_VMF ? map->highest_id : last_made_up_name(map)};
}

static bool is_entity(const exporter *e, const ng_prop *prop)
{
    return ng_kind_is_entity(ng_prop_kind(e->world->level, prop));
}

/// The point entity whose keys a prop has, or NULL.
static const ng_map_entity *original_of(const exporter *e, const ng_prop *prop)
{
    const ng_map_entity *entity = prop->entity > 0 && prop->entity <= e->map.entities.count
                                      ? &e->map.entities.items[prop->entity - 1]
                                      : NULL;
    return entity != NULL && entity->keys.count > 0 && is_entity(e, prop) ? entity : NULL;
}

static void edit_entity(const exporter *e, const ng_map_entity *entity, const ng_prop *prop,
                        ng_key_edits *edits)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_map_numbers(&e->map, entity, "origin", origin.axis, 3);
    const ng_pose before = {ng_point_from(origin), .rotation = ng_entity_rotation(&e->map, entity)};
    ng_entity_edit_pose(&e->map, entity, before, prop->pose, edits);
}

static void edit_marks(const exporter *e, const ng_prop *prop, ng_key_edits *edits)
{
    if (e->scribe.dialect == NG_DOOM_3)
        ng_buffer_add_numbers(ng_key_edits_add(edits, "origin"), ng_point_vector(prop->pose.position).axis, 3,
                              6);
    ng_mark_write_pose(ng_key_edits_add(edits, NG_POSE_KEY), prop);
}

static void write_edits(const exporter *e, ng_buffer *out, const ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        ng_scribe_key(&e->scribe, out, ng_text_of(edits->names[i]), ng_buffer_text(&edits->values[i]));
}

/// In the class whose brushes each game's compiler treats as ordinary geometry.
static void write_brush_prop(exporter *e, ng_buffer *out, const ng_prop *prop)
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
    write_edits(e, out, &edits);
    write_edits(e, out, &more);
    ng_buffer_add(out, ng_text_of(dialect == NG_VMF ? "\t" : ""));
    ng_scribe_brushes(&e->scribe, out, prop);
    ng_buffer_add(out, ng_text_of(e->scribe.line_end));
    ng_scribe_close(&e->scribe, out);
    ng_key_edits_free(&edits);
    ng_key_edits_free(&more);
}

static bool is_edited(const ng_key_edits *edits, ng_text name)
{
    for (size_t i = 0; i < edits->count; i++)
        if (ng_text_is(name, edits->names[i]))
            return true;
    return false;
}

/// A copy is its original's own text, so that keys and outputs which mean nothing here go with it.
static void write_entity(exporter *e, ng_buffer *out, const ng_prop *prop)
{
    const ng_map_entity *original = original_of(e, prop);
    const ng_map_entity blank = {.line = 0};
    ng_key_edits edits = {0};
    ng_scribe_identify(&e->scribe, &edits);
    if (e->scribe.dialect == NG_VMF && original != NULL &&
        ng_map_find_key(&e->map, original, "nodeid") != NULL)
        ng_buffer_print(ng_key_edits_add(&edits, "nodeid"), "%u", e->scribe.last_id);
    edit_entity(e, original != NULL ? original : &blank, prop, &edits);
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
        write_edits(e, out, &edits);
        ng_scribe_close(&e->scribe, out);
    }
    ng_key_edits_free(&edits);
}

static void write_props(exporter *e, ng_buffer *out, ng_ids ids)
{
    for (size_t i = 0; i < ids.count; i++) {
        const ng_prop *prop = ng_world_prop(e->world, ids.items[i]);
        (is_entity(e, prop) ? write_entity : write_brush_prop)(e, out, prop);
    }
}

static void update_in_place(exporter *e, ng_splices *splices, const ng_map_entity *entity,
                            const ng_prop *prop)
{
    ng_key_edits edits = {0};
    if (is_entity(e, prop)) {
        edit_entity(e, entity, prop, &edits);
    } else {
        const ng_text first = e->map.brushes.items[entity->brushes.first].text;
        const ng_text last = e->map.brushes.items[entity->brushes.first + entity->brushes.count - 1].text;
        edit_marks(e, prop, &edits);
        ng_scribe_brushes(
            &e->scribe,
            ng_splices_add(splices, (ng_text){first.start, (size_t)(last.start - first.start) + last.length}),
            prop);
    }
    ng_splices_edit_keys(splices, &e->map, entity, &edits, e->scribe.line_end);
    ng_key_edits_free(&edits);
}

/// Whether the prop is one that the map's own text made.
static bool is_in_map(const ng_level *level, const ng_prop *prop)
{
    const size_t index = (size_t)prop->id.serial - 1;
    return prop->id.creator == 0 && index < level->fixtures.count && prop->entity != 0 &&
           level->fixtures.items[index].entity == prop->entity &&
           level->fixtures.items[index].kind == prop->kind;
}

static void update_fixtures(exporter *e, ng_splices *splices)
{
    const ng_level *level = e->world->level;
    for (size_t i = 0; i < level->fixtures.count; i++) {
        const ng_prop before = ng_fixture_prop(level->fixtures.items[i], (ng_id){0, (uint32_t)i + 1});
        const ng_prop *now = ng_world_prop(e->world, before.id);
        if (before.entity == 0)
            continue;
        const ng_map_entity *entity = &e->map.entities.items[before.entity - 1];
        if (now == NULL || !is_in_map(level, now))
            ng_splices_remove(splices, e->map.text, entity->text);
        else if (!ng_prop_equal(&before, now))
            update_in_place(e, splices, entity, now);
    }
}

/// On lines of their own, after the last entity.
static void add_new_props(exporter *e, ng_splices *splices)
{
    ng_id *ids = ng_alloc(e->world->props.count, sizeof(*ids));
    size_t count = 0;
    for (size_t i = 0; i < e->world->props.count; i++)
        if (!is_in_map(e->world->level, ng_world_prop_at(e->world, i)))
            ids[count++] = ng_world_prop_at(e->world, i)->id;
    qsort(ids, count, sizeof(*ids), ng_id_compare);
    const char *end = e->map.entities_end;
    const size_t line_end = strspn(end, " \t\r");
    end += end[line_end] == '\n' ? line_end + 1 : 0;
    if (count > 0) {
        ng_buffer *added = ng_splices_add(splices, (ng_text){end, 0});
        ng_buffer_add(added, ng_text_of(ng_ends_line(end - 1) ? "" : e->scribe.line_end));
        write_props(e, added, (ng_ids){ids, count});
    }
    free(ids);
}

void ng_export_map(const ng_world *world, ng_buffer *bytes)
{
    exporter e;
    start(&e, world);
    ng_splices splices = {0};
    update_fixtures(&e, &splices);
    add_new_props(&e, &splices);
    ng_buffer text = {0};
    ng_splices_apply(&splices, e.map.text, e.map.encoding == NG_BYTES ? bytes : &text);
    if (e.map.encoding != NG_BYTES)
        ng_encode(ng_buffer_text(&text), e.map.encoding, bytes);
    free(text.items);
    ng_map_free(&e.map);
}

void ng_export_props(const ng_world *world, ng_ids ids, ng_buffer *text)
{
    exporter e;
    start(&e, world);
    e.scribe.line_end = "\n";
    e.is_foreign = e.map.dialect >= NG_QUAKE_3_BRUSHDEF;
    if (e.is_foreign) // TrenchBroom reads none of those
        e.scribe = (ng_scribe){world->level, NG_VALVE_220, .has_axes = true, .line_end = "\n",
                               .texture = e.scribe.texture};
    write_props(&e, text, ids);
    ng_map_free(&e.map);
}
