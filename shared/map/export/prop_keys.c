#include "shared/map/export/prop_keys.h"

#include "shared/map/compile/export_keys.h"

#include <string.h>

#define POSITION_DECIMALS 6 // which hold 1/64 exactly

static void add_text(ng_key_edits *keys, const char *name, const char *value)
{
    ng_buffer_add(ng_key_edits_add(keys, name), ng_text_of(value));
}

/// In the class that does not split the world. Quake 2 and Quake 3 have none, and flag the faces.
static void add_static_class(ng_key_edits *keys, ng_game game)
{
    if (game == NG_GAME_QUAKE_2 || game == NG_GAME_QUAKE_3)
        add_text(keys, "classname", "func_group");
    else
        add_text(keys, "classname", game == NG_GAME_DOOM_3 ? "func_static" : "func_detail");
    if (game == NG_GAME_HALF_LIFE) // whose compilers take level 0, the default, for structure
        add_text(keys, "zhlt_detaillevel", "1");
}

static void add_identity(ng_map_writer *writer, ng_key_edits *keys)
{
    ng_map_writer_identify(writer, keys);
    if (writer->dialect == NG_DOOM_3) // which is how it knows that the model is the entity's own brushes
        ng_buffer_print(ng_key_edits_add(keys, "model"), NG_MADE_UP_NAME "%u", writer->last_id);
}

static void add_origin(ng_key_edits *keys, const ng_map_writer *writer, const ng_prop_entity *entity)
{
    const bool is_at_pivot = writer->dialect == NG_VMF && entity->part.is_mover;
    const ng_dvec origin =
        is_at_pivot ? entity->mover.pivot : ng_point_vector(entity->part.prop.pose.position);
    ng_buffer_add_numbers(ng_key_edits_add(keys, "origin"), origin.axis, 3, POSITION_DECIMALS);
}

static void add_export_keys(ng_key_edits *keys, const ng_level *level, const ng_prop_part *part)
{
    ng_buffer *value = ng_key_edits_add(keys, part->is_mover ? NG_PART_KEY : NG_KIND_KEY);
    ng_export_key_write_kind(value, &ng_prop_kind(level, &part->prop)->name);
    if (part->is_mover)
        ng_buffer_add(value, ng_text_of(" "));
    else
        value = ng_key_edits_add(keys, NG_POSE_KEY);
    ng_export_key_write_pose(value, &part->prop);
}

void ng_add_bone_keys(const ng_exporter *e, ng_key_edits *keys, const ng_prop *prop)
{
    ng_turn_part part;
    for (ng_blob rest = ng_blobs_get(&e->world->blobs, prop->data); ng_turn_part_next(&rest, &part);)
        ng_export_key_write_turn(ng_key_edits_add(keys, ng_bone_key_name(part.key).text), part.turn);
}

void ng_write_prop_keys(ng_exporter *e, ng_buffer *out, const ng_prop_entity *entity)
{
    const ng_game game = e->writer.game;
    ng_key_edits keys = {0};
    if (e->writer.dialect == NG_VMF) // Hammer has the id first, and Doom 3 the class
        add_identity(&e->writer, &keys);
    if (entity->part.is_mover)
        ng_mover_keys(&entity->mover, game, &keys);
    else
        add_static_class(&keys, game);
    if (e->writer.dialect != NG_VMF)
        add_identity(&e->writer, &keys);
    if (entity->part.is_mover && ng_mover_spawnflags(&entity->mover, game) != 0)
        ng_buffer_print(ng_key_edits_add(&keys, "spawnflags"), "%u",
                        ng_mover_spawnflags(&entity->mover, game));
    if (e->writer.dialect == NG_DOOM_3 || (e->writer.dialect == NG_VMF && entity->part.is_mover))
        add_origin(&keys, &e->writer, entity);
    add_export_keys(&keys, e->world->level, &entity->part);
    ng_add_bone_keys(e, &keys, &entity->part.prop);
    ng_exporter_write_keys(e, out, &keys);
    ng_key_edits_free(&keys);
}

/// Empty if there is no such key.
static const char *value_among(const ng_key_edits *keys, const char *name)
{
    for (size_t i = 0; i < keys->count; i++)
        if (strcmp(keys->names[i], name) == 0)
            return ng_buffer_text(&keys->values[i]).start;
    return "";
}

static void remove_key(ng_splices *splices, const ng_map *map, const ng_map_entity *entity, const char *name)
{
    const ng_map_key *key = ng_map_find_key(map, entity, name);
    if (key != NULL)
        ng_splices_remove_key(splices, entity, key);
}

void ng_remove_old_bone_keys(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                             const ng_key_edits *edits)
{
    NG_EACH (const ng_map_key, key, ng_map_keys(&e->map, entity))
        if (ng_text_starts_with(key->name, NG_BONE_KEY_PREFIX) &&
            *value_among(edits, ng_name_from(key->name).text) == '\0')
            ng_splices_remove_key(splices, entity, key);
}

static void edit_motion(const ng_exporter *e, ng_splices *splices, const ng_map_entity *original,
                        const ng_mover *before, const ng_mover *now, ng_key_edits *edits)
{
    const ng_game game = e->writer.game;
    ng_key_edits old = {0};
    ng_key_edits new = {0};
    ng_mover_keys(before, game, &old);
    ng_mover_keys(now, game, &new);
    for (size_t i = 0; i < old.count; i++)
        if (*value_among(&new, old.names[i]) == '\0')
            remove_key(splices, &e->map, original, old.names[i]);
    for (size_t i = 0; i < new.count; i++)
        if (strcmp(value_among(&old, new.names[i]), new.values[i].items) != 0)
            add_text(edits, new.names[i], new.values[i].items);
    ng_key_edits_free(&old);
    ng_key_edits_free(&new);
    double flags = 0;
    ng_map_numbers(&e->map, original, "spawnflags", &flags, 1);
    if (ng_mover_spawnflags(before, game) != ng_mover_spawnflags(now, game))
        ng_buffer_print(ng_key_edits_add(edits, "spawnflags"), "%u",
                        ((uint32_t)ng_clamp(flags, 0, UINT32_MAX) & ~ng_mover_spawnflags(before, game)) |
                            ng_mover_spawnflags(now, game));
}

static bool is_group(const ng_map *map, const ng_map_entity *entity)
{
    return ng_text_is(ng_map_value(map, entity, "classname"), "func_group");
}

void ng_splice_copy_keys(ng_exporter *e, ng_splices *splices, const ng_map_entity *original,
                         const ng_prop *copy)
{
    ng_key_list list =
        ng_key_list_make(e->map.game, ng_prop_kind(e->world->level, copy), ng_map_keys(&e->map, original));
    ng_output_list outputs = ng_links_outputs(&e->links, copy, original);
    ng_links_rewrite(&e->links, copy, original, &list, &outputs);
    ng_groups_place_copy(&e->groups, original, &list);
    ng_splices_match_keys(splices, &e->map, original, &list, e->writer.line_end);
    if (e->writer.dialect == NG_VMF)
        ng_splices_match_outputs(splices, &e->map, original, &outputs, e->writer.line_end);
    free(outputs.items);
    ng_key_list_free(&list);
}

void ng_splice_prop_keys(ng_exporter *e, ng_splices *splices, const ng_map_entity *original,
                         const ng_prop_entity *before, const ng_prop_entity *now, bool is_copy)
{
    const ng_map *map = &e->map;
    ng_key_edits edits = {0};
    if (is_copy)
        ng_splice_copy_keys(e, splices, original, &now->part.prop);
    if (now->part.is_mover)
        edit_motion(e, splices, original, &before->mover, &now->mover, &edits);
    else if (is_group(map, original) && ng_map_find_key(map, original, "_tb_type") == NULL)
        add_static_class(&edits, e->writer.game);
    if (map->dialect == NG_DOOM_3 ||
        (map->dialect == NG_VMF && ng_map_find_key(map, original, "origin") != NULL))
        add_origin(&edits, &e->writer, now);
    if (map->dialect == NG_DOOM_3) { // these would turn the planes that are written
        remove_key(splices, map, original, "rotation");
        remove_key(splices, map, original, "angle");
    }
    add_export_keys(&edits, e->world->level, &now->part);
    ng_add_bone_keys(e, &edits, &now->part.prop);
    ng_remove_old_bone_keys(e, splices, original, &edits);
    ng_splices_edit_keys(splices, map, original, &edits, e->writer.line_end);
    ng_key_edits_free(&edits);
}

bool ng_prop_entity_is_detail(const ng_map *map, const ng_prop_entity *entity, const ng_map_entity *original)
{
    return !entity->part.is_mover && (original == NULL || is_group(map, original));
}
