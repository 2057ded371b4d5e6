#include "shared/map/paste/paste_reader.h"

#include "shared/brush/faces_codec.h"
#include "shared/map/compile/exported_props.h"
#include "shared/map/compile/map_reader.h"
#include "shared/map/export/native_copy.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/brushes/paste_item.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"

#include <stdlib.h>

/// What an entity's data has for each key or output besides its value and twice its name, at most, in bytes.
#define PART_OVERHEAD 36

/// A brush's faces are stored from its middle, which may take more bytes than from the world's origin.
#define LARGEST_BRUSH (NG_LARGEST_BLOB * 7 / 8)

typedef struct reader {
    ng_paste *paste;
    const ng_level *level;
    const ng_map *map;
    ng_solids solids;
    ng_prop *props;         // what each entity is, if it was exported as a prop; NG_DELETED_KIND for a mover
    ng_blobs poses;         // of those that are models
    NG_ARRAY(char *) texts; // that the items borrow
    ng_error *error;
} reader;

static ng_text keep(reader *r, char *bytes, size_t size)
{
    NG_PUSH(r->texts, bytes);
    return (ng_text){size > 0 ? bytes : "", size};
}

static ng_text in_maps_encoding(reader *r, ng_text text)
{
    ng_buffer utf_8 = {0};
    ng_buffer encoded = {0};
    ng_key_text_decode(text, &utf_8);
    ng_key_text_encode(&r->level->keys, ng_buffer_text(&utf_8), &encoded);
    free(utf_8.items);
    return keep(r, encoded.items, encoded.count);
}

static void drop_hull(void *context, ng_hull *hull, ng_matter matter)
{
    (void)context;
    (void)matter;
    free(hull);
}

static void warn_of_links(const reader *r, const ng_map_entity *entity)
{
    if (entity->outputs.count > 0 || ng_map_value(r->map, entity, "targetname").length > 0 ||
        ng_map_value(r->map, entity, "target").length > 0)
        ng_warn(&r->paste->losses, r->map->path, entity->line,
                "this is pasted as a prop, which has no keys, so it loses its name and its targets");
}

/// As when the text is opened as a map.
static void find_props(reader *r)
{
    ng_level level = *r->level; // which is told of the movers and the poses
    level.initial_data = (ng_blobs){0};
    level.movers.items = NULL;
    level.movers.count = level.movers.capacity = 0;
    ng_exported_props marked = ng_exported_props_make(&r->solids, &level);
    for (uint32_t i = 0; i < r->map->entities.count; i++) {
        const ng_map_entity *entity = &r->map->entities.items[i];
        r->props[i] = (ng_prop){.kind = NG_NO_KIND, .entity = i + 1};
        if ((entity->brushes.count > 0 ? ng_exported_props_read
                                       : ng_exported_props_read_model)(&marked, entity, &r->props[i]))
            warn_of_links(r, entity);
    }
    NG_EACH (const ng_mover_link, link, level.movers) {
        r->props[link->mover - 1].kind = NG_DELETED_KIND;
        warn_of_links(r, &r->map->entities.items[link->mover - 1]);
    }
    ng_exported_props_finish(&marked);
    free(level.movers.items);
    r->poses = level.initial_data;
}

/// Groups and layers are only parts of the world.
static bool is_of_world(const ng_map *map, const ng_map_entity *entity)
{
    return entity->keys.count == 0 ||
           NG_TEXT_ANY(ng_text_is, ng_map_value(map, entity, "classname"), "worldspawn", "func_group");
}

/// Until its props are known, that is the least that it can be.
static size_t count_objects(const reader *r)
{
    size_t count = 0;
    for (size_t i = 0; i < r->map->entities.count; i++) {
        const ng_map_entity *entity = &r->map->entities.items[i];
        if (r->props != NULL ? r->props[i].kind != NG_NO_KIND : ng_has_export_keys(r->map, entity))
            count += !ng_is_exported_mover(r->map, entity);
        else
            count += entity->brushes.count + !is_of_world(r->map, entity);
    }
    return count;
}

static bool check_count(const reader *r)
{
    const size_t count = count_objects(r);
    return count <= NG_MAX_SELECTION ||
           ng_fail(r->error, "%s has %zu brushes and entities, and one paste takes at most 1,000",
                   r->map->path, count);
}

static bool convert_textures(reader *r, const ng_map_brush *brush, ng_brush_faces *faces)
{
    NG_EACH (ng_brush_face, face, *faces) {
        face->style.texture = in_maps_encoding(r, face->style.texture);
        if (!ng_is_writable_texture(face->style.texture))
            return ng_fail_at(r->error, r->map->path, brush->line,
                              "a map cannot hold '%s' as a texture's name",
                              ng_text_excerpt(face->style.texture).text);
    }
    return true;
}

static bool add_brush(reader *r, const ng_map_entity *entity, const ng_map_brush *brush, ng_paste_item *item)
{
    ng_hull *hull = ng_solids_brush_hull(&r->solids, brush);
    if (!ng_hull_is_sound(hull)) {
        free(hull);
        return ng_fail_at(r->error, r->map->path, brush->line,
                          "this brush encloses no volume: it is flat, open or inside out");
    }
    ng_brush_faces faces = {0};
    ng_bytes bytes = {0};
    ng_map_read_faces(r->level->texturing, r->map, hull, ng_map_keys(r->map, entity), &faces);
    r->paste->bounds = ng_bounds_union(r->paste->bounds, hull->bounds);
    const bool is_writable = convert_textures(r, brush, &faces);
    ng_faces_encode(&faces, ng_dv(0, 0, 0), &bytes);
    NG_PUSH(item->brushes, keep(r, (char *)bytes.items, bytes.count));
    free(faces.items);
    free(hull);
    return is_writable && (bytes.count <= LARGEST_BRUSH ||
                           ng_fail_at(r->error, r->map->path, brush->line,
                                      "this brush has too many faces to be edited: %u", brush->faces.count));
}

static bool add_brushes(reader *r, const ng_map_entity *entity, ng_paste_item *item)
{
    uint32_t curves = entity->patches.count;
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_map_brush *brush = &r->map->brushes.items[entity->brushes.first + i];
        curves += brush->displacements.count > 0;
        if (brush->displacements.count == 0 && !add_brush(r, entity, brush, item))
            return false;
    }
    if (curves > 0)
        ng_warn(&r->paste->losses, r->map->path, entity->line,
                "patches and displacements cannot be pasted, so %u %s left out", curves,
                curves == 1 ? "is" : "are");
    return true;
}

/// The brushes are pasted where they are in the world, so the keys go that would move them from there.
static bool is_left_behind(const reader *r, const ng_map_entity *entity, ng_text name)
{
    const bool has_brushes = entity->brushes.count > 0;
    const ng_game game = r->level->keys.game;
    return name.length == 0 || ng_paste_key_is_reserved(game, has_brushes, name) ||
           ng_paste_key_is_reserved(r->map->game, has_brushes, name) ||
           (has_brushes && ng_text_is(name, "origin") && r->map->game >= NG_GAME_DOOM_3 &&
            game < NG_GAME_DOOM_3);
}

static bool add_line(reader *r, const ng_map_entity *entity, ng_map_key line, ng_map_key_array *lines)
{
    const ng_text value = ng_text_is(line.name, "classname") ? ng_text_trim(line.value) : line.value;
    const ng_map_key key = {in_maps_encoding(r, line.name), in_maps_encoding(r, value)};
    const char *fault = ng_paste_key_fault(&r->level->keys, key);
    NG_PUSH(*lines, key);
    return fault == NULL || ng_fail_at(r->error, r->map->path, entity->line, "this entity's '%s' %s",
                                       ng_text_excerpt(line.name).text, fault);
}

static size_t stored_size(const ng_map_key_array *lines)
{
    size_t size = 0;
    NG_EACH (const ng_map_key, line, *lines)
        size += PART_OVERHEAD + 2 * line->name.length + line->value.length;
    return size;
}

static bool add_keys(reader *r, const ng_map_entity *entity, ng_paste_item *item)
{
    const ng_keys keys = ng_map_keys(r->map, entity);
    const ng_keys outputs = ng_map_outputs(r->map, entity);
    const bool takes_outputs = r->level->keys.game == NG_GAME_SOURCE;
    if (ng_map_value(r->map, entity, "classname").length == 0)
        return ng_fail_at(r->error, r->map->path, entity->line, "this entity has no classname");
    for (size_t i = 0; i < keys.count; i++)
        if (!is_left_behind(r, entity, keys.items[i].name) &&
            !add_line(r, entity, keys.items[i], &item->keys))
            return false;
    for (size_t i = 0; i < outputs.count && takes_outputs; i++)
        if (!add_line(r, entity, outputs.items[i], &item->outputs))
            return false;
    if (outputs.count > 0 && !takes_outputs)
        ng_warn(&r->paste->losses, r->map->path, entity->line,
                "only a Source map has outputs, so this entity loses its %zu", outputs.count);
    return stored_size(&item->keys) + stored_size(&item->outputs) <= NG_LARGEST_BLOB ||
           ng_fail_at(r->error, r->map->path, entity->line, "this entity has too many keys to be edited: %zu",
                      keys.count + outputs.count);
}

static bool add_point_bounds(reader *r, const ng_map_entity *entity)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    if (ng_map_find_key(r->map, entity, "origin") != NULL &&
        !(ng_map_numbers(r->map, entity, "origin", origin.axis, 3) && ng_inside_world(origin)))
        return ng_fail_at(r->error, r->map->path, entity->line,
                          "this entity's origin is not three numbers within 65536");
    const ng_kind *kind = ng_level_find_class(r->level, ng_map_value(r->map, entity, "classname"));
    const ng_bounds box = kind != NULL ? kind->body.box : ng_bounds_grown((ng_bounds){0}, NG_USUAL_HALF_SIZE);
    r->paste->bounds = ng_bounds_union(r->paste->bounds, ng_bounds_moved(box, origin));
    return true;
}

/// The item is left empty if there is nothing to paste.
static bool fill_item(reader *r, const ng_map_entity *entity, const ng_prop *prop, ng_paste_item *item)
{
    if (prop->kind != NG_NO_KIND) {
        *item = (ng_paste_item){ng_prop_exists(prop), .prop = *prop,
                                .turns = ng_blobs_get(&r->poses, prop->data)};
        if (item->is_prop)
            r->paste->bounds = ng_bounds_union(r->paste->bounds, ng_prop_bounds(r->level, &r->poses, prop));
        return true;
    }
    const bool is_point = entity->brushes.count + entity->patches.count == 0;
    if (!add_brushes(r, entity, item))
        return false;
    if (is_of_world(r->map, entity) || (!is_point && item->brushes.count == 0))
        return true;
    return add_keys(r, entity, item) && (!is_point || add_point_bounds(r, entity));
}

static bool add_items(reader *r)
{
    bool is_read = true;
    for (size_t i = 0; i < r->map->entities.count && is_read; i++) {
        ng_paste_item item = {0};
        is_read = fill_item(r, &r->map->entities.items[i], &r->props[i], &item);
        const size_t count = item.brushes.count + (item.is_prop || item.keys.count > 0);
        if (is_read && count > 0)
            ng_paste_item_write(&item, &r->paste->items);
        r->paste->count += count;
        ng_paste_item_free(&item);
    }
    return is_read;
}

static bool check_result(const reader *r)
{
    const ng_paste *paste = r->paste;
    if (paste->count == 0 && paste->losses.count > 0)
        return ng_fail(r->error, "%s", paste->losses.items[0]);
    if (paste->count == 0)
        return ng_fail(r->error, "%s has no brushes and no entities", r->map->path);
    return paste->items.count <= NG_LARGEST_ARGUMENT ||
           ng_fail(r->error, "%s has more faces and keys than fit the %d MiB of one paste", r->map->path,
                   NG_LARGEST_ARGUMENT >> 20);
}

static bool read_map(ng_paste *paste, const ng_level *level, const ng_map *map, ng_error *error)
{
    reader r = {
        paste, level, map, {map, ng_materials_make(map), &paste->losses, .take = drop_hull}, .error = error};
    bool is_read = check_count(&r);
    if (is_read) {
        r.props = ng_alloc(map->entities.count + 1, sizeof(*r.props));
        find_props(&r);
        is_read = check_count(&r) && add_items(&r) && check_result(&r);
    }
    NG_EACH (char *, text, r.texts)
        free(*text);
    free(r.texts.items);
    free(r.props);
    ng_blobs_free(&r.poses);
    ng_materials_free(&r.solids.materials);
    return is_read;
}

bool ng_paste_read(ng_paste *paste, const ng_level *level, const char *path, ng_text text, ng_error *error)
{
    *paste = (ng_paste){.bounds = ng_bounds_empty()};
    ng_map map;
    ng_buffer native = {0};
    text = ng_native_copy_find(text, &native) ? ng_buffer_text(&native) : text;
    const bool is_parsed = ng_map_parse_fragment(&map, path, text, error);
    // A few brushes show little of which game they are for.
    if (map.game < NG_GAME_DOOM_3 && level->keys.game < NG_GAME_DOOM_3)
        map.game = level->keys.game;
    const bool is_read = is_parsed && read_map(paste, level, &map, error);
    ng_map_free(&map);
    free(native.items);
    return is_read;
}

void ng_paste_free(ng_paste *paste)
{
    free(paste->items.items);
    ng_warnings_free(&paste->losses);
    *paste = (ng_paste){0};
}

ng_action ng_paste_make_action(const ng_paste *paste, ng_dvec shift)
{
    ng_action action = {NG_ACTION_PASTE, .arguments = {{0, 0, 0, (int32_t)paste->items.count},
                                                       (const char *)paste->items.items}};
    for (int i = 0; i < 3; i++)
        action.arguments.values[i] = ng_round(shift.axis[i] * NG_STEPS_PER_UNIT, 2 * NG_POINT_LIMIT);
    return action;
}
