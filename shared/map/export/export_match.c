#include "shared/map/export/export_match.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/map/compile/brush_entities.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/keys/point_entity.h"

/// How many times each hash occurs.
typedef ng_table hash_counts;

static void add_hash(hash_counts *counts, uint64_t hash)
{
    ++*(size_t *)ng_table_put(counts, hash);
}

/// False if none is left.
static bool take_hash(const hash_counts *counts, uint64_t hash)
{
    size_t *count = ng_table_find(counts, hash);
    if (count == NULL || *count == 0)
        return false;
    --*count;
    return true;
}

static bool is_ours(const ng_map *map, const ng_map_entity *entity)
{
    for (uint32_t i = 0; i < entity->keys.count; i++)
        if (ng_text_starts_with(map->keys.items[entity->keys.first + i].name, "_netgizmo_"))
            return true;
    return false;
}

static uint32_t solid_count(const ng_map_entity *entity)
{
    return entity->brushes.count + entity->patches.count;
}

/// Blanks and line ends make no difference.
static uint64_t hash_words(uint64_t hash, ng_text text)
{
    for (ng_text word; (word = ng_text_take_word(&text)).length > 0;)
        hash = ng_hash_bytes(hash, word.start, word.length);
    return hash;
}

/// The entity's brushes are numbered first, and then its patches.
static uint64_t hash_solid(const ng_map *map, const ng_map_entity *entity, uint32_t index)
{
    if (index < entity->brushes.count)
        return hash_words(0, map->brushes.items[entity->brushes.first + index].text);
    const ng_map_patch *patch = &map->patches.items[entity->patches.first + index - entity->brushes.count];
    uint64_t hash = hash_words(0, patch->texture);
    for (uint32_t i = 0; i < patch->rows * patch->columns; i++)
        hash = ng_hash_bytes(hash, map->points.items[patch->first_point + i].axis, 3 * sizeof(double));
    return hash;
}

/// Which keys follow a pose depends on the game, so this takes any that holds an angle, several coordinates,
/// or the sides that an overlay lies on.
static bool may_follow_pose(const ng_map_key *key)
{
    static const char *const words[] = {"angle", "pitch", "yaw", "roll", "dir", "sides"};
    for (size_t i = 0; i < NG_COUNT(words); i++)
        if (ng_text_contains(key->name, words[i]))
            return true;
    ng_text rest = key->value;
    double number = 0;
    return ng_text_to_number(ng_text_take_word(&rest), &number) && ng_text_take_word(&rest).length > 0 &&
           !ng_text_contains(key->name, "color") && !ng_text_is(key->name, "_light");
}

/// The keys of point entities that an export of a world may have changed.
typedef struct set_keys {
    bool is_any;     // the world is not known
    ng_table names;  // by their hashes
    ng_table values; // that they have had in the source or the world, by the hash of name and value
    ng_table edited; // the brush entities and worldspawn that it has edited, by number
    ng_table placed; // the `entity` of each point entity that it has added, by hash_placing()
} set_keys;

static uint64_t hash_key(ng_map_key key)
{
    return hash_words(ng_text_hash(key.name), key.value);
}

static uint64_t hash_placing(ng_text class_name, ng_point position)
{
    return ng_pose_hash(ng_text_hash(class_name), (ng_pose){.position = position});
}

static void add_set_key(set_keys *set, ng_map_key key)
{
    ng_table_put(&set->names, ng_text_hash(key.name));
    if (key.value.start != NULL)
        ng_table_put(&set->values, hash_key(key));
}

static void add_keys_of_prop(set_keys *set, const ng_world *world, const ng_prop *prop)
{
    const ng_level *level = world->level;
    if (prop->kind == NG_NO_KIND)
        return;
    if (!ng_prop_is_in_map(level, prop)) {
        const ng_kind *kind = ng_prop_kind(level, prop);
        if (ng_kind_is_entity(kind))
            *(uint32_t *)ng_table_put(
                &set->placed, hash_placing(ng_text_of(kind->name.text), prop->pose.position)) = prop->entity;
        return;
    }
    if (ng_prop_is_of_brushes(prop))
        ng_table_put(&set->edited, prop->id.serial);
    else if (prop->kind != level->initial_props.items[prop->id.serial - 1].kind)
        add_set_key(set,
                    (ng_map_key){ng_text_of("classname"), ng_text_of(ng_prop_kind(level, prop)->name.text)});
    ng_key_part part;
    for (ng_blob rest = ng_blobs_get(&world->blobs, prop->data); ng_key_part_next(&rest, &part);)
        add_set_key(set, part.key);
    ng_output output;
    for (ng_blob rest = ng_blobs_get(&world->blobs, prop->data); ng_output_part_next(&rest, &output);) {
        const ng_map_key *line =
            ng_output_source(ng_key_index_outputs(&level->keys, prop->entity), output.id);
        if (line != NULL)
            ng_table_put(&set->values, hash_key(*line));
        if (output.line.value.start != NULL)
            ng_table_put(&set->values, hash_key(output.line));
    }
}

static set_keys list_set_keys(const ng_map *source, const ng_world *world)
{
    set_keys set = {world == NULL, NG_TABLE_OF(char), NG_TABLE_OF(char), NG_TABLE_OF(char),
                    NG_TABLE_OF(uint32_t)};
    for (size_t i = 0; world != NULL && i < world->props.count; i++)
        add_keys_of_prop(&set, world, ng_world_prop_at(world, i));
    for (size_t i = 0; world != NULL && i < world->undo_steps.count; i++) {
        const ng_undo_step *step = *(ng_undo_step *const *)ng_table_at(&world->undo_steps, i);
        for (size_t j = 0; j < step->count; j++) {
            add_keys_of_prop(&set, world, &step->changes[j].before);
            add_keys_of_prop(&set, world, &step->changes[j].after);
        }
    }
    for (size_t i = 0; i < source->keys.count && set.names.count > 0; i++)
        if (ng_table_find(&set.names, ng_text_hash(source->keys.items[i].name)) != NULL)
            add_set_key(&set, source->keys.items[i]);
    return set;
}

/// `set` may be NULL.
static bool may_change(const set_keys *set, const ng_map_key *key)
{
    return may_follow_pose(key) ||
           (set != NULL && (set->is_any || ng_table_find(&set->values, hash_key(*key)) != NULL));
}

/// Of those that no player has added, changed or removed. With no `set`, it takes none.
static uint64_t hash_outputs(const ng_map *map, const ng_map_entity *entity, const set_keys *set)
{
    const ng_keys lines = ng_map_outputs(map, entity);
    uint64_t hash = 0;
    for (size_t i = 0; i < lines.count && set != NULL && !set->is_any; i++)
        if (ng_table_find(&set->values, hash_key(lines.items[i])) == NULL)
            hash = ng_hash(hash, hash_key(lines.items[i]));
    return hash;
}

/// Of all that an export leaves as it is. It may change the keys of TrenchBroom's groups.
static uint64_t hash_entity(const ng_map *map, const ng_map_entity *entity, const set_keys *set)
{
    const bool is_point = solid_count(entity) == 0;
    const bool is_world = ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn");
    uint64_t hash = hash_outputs(map, entity, set);
    for (uint32_t i = 0; i < entity->keys.count; i++) {
        const ng_map_key *key = &map->keys.items[entity->keys.first + i];
        if (!ng_text_starts_with(key->name, "_tb_") && !(is_point && may_change(is_world ? NULL : set, key)))
            hash = hash_words(hash_words(hash, key->name), key->value);
    }
    for (uint32_t i = 0; i < solid_count(entity); i++)
        hash = ng_hash(hash, hash_solid(map, entity, i));
    return hash;
}

/// Of what no edit of a brush entity changes: its textures and its other keys. Worldspawn keeps its brushes.
static uint64_t hash_editable(const ng_map *map, const ng_map_entity *entity, const set_keys *set)
{
    const bool can_move = ng_is_brush_entity(map, entity);
    uint64_t hash = hash_outputs(map, entity, set);
    for (uint32_t i = 0; i < entity->keys.count; i++) {
        const ng_map_key *key = &map->keys.items[entity->keys.first + i];
        if (!ng_text_starts_with(key->name, "_tb_") && !may_change(set, key))
            hash = hash_words(hash_words(hash, key->name), key->value);
    }
    for (uint32_t i = 0; i < solid_count(entity) && !can_move; i++)
        hash = ng_hash(hash, hash_solid(map, entity, i));
    for (uint32_t i = 0; i < entity->brushes.count && can_move; i++) {
        const ng_map_brush *brush = &map->brushes.items[entity->brushes.first + i];
        for (uint32_t j = 0; j < brush->faces.count; j++)
            hash = hash_words(hash, ng_map_faces(map, brush)[j].texture);
    }
    return ng_hash(hash, solid_count(entity));
}

/// Release 0.1.0 gave the point entities that it added no keys of netgizmo's. So one is known by its class
/// and its origin, and by having nothing that the world's own lacks.
static bool is_placed_in_world(const ng_map *file, const ng_map_entity *entity, const ng_map *source,
                               const set_keys *set)
{
    const ng_keys keys = ng_map_keys(file, entity);
    const uint32_t *number =
        ng_table_find(&set->placed, hash_placing(ng_keys_value(keys, "classname"),
                                                 ng_keys_pose(file->game, keys).position));
    if (number == NULL || solid_count(entity) > 0)
        return false;
    const ng_map_entity *original = ng_entity_numbered(source, *number);
    for (const ng_map_key *key = keys.items; key < keys.items + keys.count; key++) {
        const ng_map_key *copied =
            original != NULL ? ng_keys_find(ng_map_keys(source, original), key->name) : NULL;
        if (!may_follow_pose(key) &&
            !NG_TEXT_ANY(ng_text_is, key->name, "classname", "id", ng_unique_key(file->game)) &&
            (copied == NULL || !ng_is_same_key_value(copied->value, key->value)))
            return false;
    }
    return hash_outputs(file, entity, set) == (original != NULL ? hash_outputs(source, original, set) : 0);
}

static bool may_be_edited(const ng_map *source, const ng_map_entity *entity, const set_keys *set)
{
    if (set->is_any)
        return ng_is_brush_entity(source, entity) ||
               ng_text_is(ng_map_value(source, entity, "classname"), "worldspawn");
    return ng_table_find(&set->edited, (uint64_t)(entity - source->entities.items) + 1) != NULL;
}

/// The solids that every export has.
static size_t lasting_solids(const ng_map *map, const ng_map_entity *entity, bool is_edited)
{
    return is_edited && ng_is_brush_entity(map, entity) ? 0 : solid_count(entity);
}

bool ng_map_is_export_of(const ng_map *file, const ng_map *source, const ng_world *world)
{
    set_keys set = list_set_keys(source, world);
    hash_counts entities = NG_TABLE_OF(size_t);
    hash_counts loose = NG_TABLE_OF(size_t);
    size_t missing_solids = 0;
    NG_EACH (const ng_map_entity, entity, source->entities) {
        if (is_ours(source, entity))
            continue;
        const bool is_edited = may_be_edited(source, entity, &set);
        add_hash(is_edited ? &loose : &entities,
                 (is_edited ? hash_editable : hash_entity)(source, entity, &set));
        missing_solids += lasting_solids(source, entity, is_edited);
    }
    bool are_all_known = true;
    NG_EACH (const ng_map_entity, entity, file->entities) {
        if (is_ours(file, entity))
            continue;
        const bool is_edited = !take_hash(&entities, hash_entity(file, entity, &set));
        are_all_known =
            are_all_known && (!is_edited || take_hash(&loose, hash_editable(file, entity, &set)) ||
                              is_placed_in_world(file, entity, source, &set));
        missing_solids -= lasting_solids(file, entity, is_edited);
    }
    ng_table_free(&entities);
    ng_table_free(&loose);
    ng_table_free(&set.edited);
    ng_table_free(&set.placed);
    ng_table_free(&set.names);
    ng_table_free(&set.values);
    return are_all_known && missing_solids == 0;
}

bool ng_map_has_new_props(const ng_map *map, const ng_map *other)
{
    hash_counts entities = NG_TABLE_OF(size_t);
    NG_EACH (const ng_map_entity, entity, other->entities)
        if (is_ours(other, entity))
            add_hash(&entities, hash_entity(other, entity, NULL));
    bool has_new = false;
    NG_EACH (const ng_map_entity, entity, map->entities)
        has_new = has_new || (is_ours(map, entity) && !take_hash(&entities, hash_entity(map, entity, NULL)));
    ng_table_free(&entities);
    return has_new;
}

bool ng_map_shares_most_solids(const ng_map *file, const ng_map *source)
{
    hash_counts solids = NG_TABLE_OF(size_t);
    NG_EACH (const ng_map_entity, entity, source->entities)
        for (uint32_t i = 0; i < solid_count(entity); i++)
            add_hash(&solids, hash_solid(source, entity, i));
    size_t total = 0;
    size_t shared = 0;
    NG_EACH (const ng_map_entity, entity, file->entities) {
        const uint32_t count = is_ours(file, entity) ? 0 : solid_count(entity);
        for (uint32_t i = 0; i < count; i++)
            shared += take_hash(&solids, hash_solid(file, entity, i));
        total += count;
    }
    ng_table_free(&solids);
    return 2 * shared > total;
}
