#include "shared/map/export/export_match.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/map/compile/brush_entities.h"
#include "shared/map/compile/export_keys.h"
#include "shared/map/compile/parent_keys.h"
#include "shared/map/export/solid_versions.h"
#include "shared/sim/keys/entity_list.h"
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

/// The map's own entities get these too.
static bool is_of_parents(const ng_map_key *key)
{
    return NG_TEXT_ANY(ng_text_is, key->name, NG_LABEL_KEY, NG_PARENT_KEY);
}

static bool is_ours(const ng_map *map, const ng_map_entity *entity)
{
    NG_EACH (const ng_map_key, key, ng_map_keys(map, entity))
        if (ng_text_starts_with(key->name, "_netgizmo_") && !is_of_parents(key))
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

static uint64_t hash_solid(const ng_map *map, const ng_map_entity *entity, uint32_t index)
{
    return hash_words(0, ng_solid_text(map, entity, index));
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
    const ng_world *world; // NULL if it is not known, and then any key may have been set
    ng_table names;        // by their hashes
    ng_table values;       // that they have had in the source or the world, by the hash of name and value
    ng_table edited;       // the brush entities and worldspawn that it has edited, by number
    ng_table placed;       // the `entity` of each point entity that it has added, by hash_placing()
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

static void add_keys_of_prop(void *context, const ng_prop *prop)
{
    set_keys *set = context;
    const ng_world *world = set->world;
    const ng_level *level = world->level;
    if (prop->kind == NG_NO_KIND || ng_prop_is_brush(prop) || prop->id.creator == NG_BRUSH_CREATOR)
        return;
    if (!ng_prop_is_in_map(level, prop)) {
        const ng_kind *kind = ng_prop_kind(level, prop);
        if (ng_kind_is_entity(kind))
            *(uint32_t *)ng_table_put(&set->placed, hash_placing(ng_prop_class(level, &world->blobs, prop),
                                                                 prop->pose.position)) = prop->entity;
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
    set_keys set = {world, NG_TABLE_OF(char), NG_TABLE_OF(char), NG_TABLE_OF(char), NG_TABLE_OF(uint32_t)};
    if (world != NULL)
        ng_visit_prop_versions(world, add_keys_of_prop, &set);
    for (size_t i = 0; i < source->keys.count && set.names.count > 0; i++)
        if (ng_table_find(&set.names, ng_text_hash(source->keys.items[i].name)) != NULL)
            add_set_key(&set, source->keys.items[i]);
    return set;
}

/// `set` may be NULL.
static bool may_change(const set_keys *set, const ng_map_key *key)
{
    return may_follow_pose(key) ||
           (set != NULL && (set->world == NULL || ng_table_find(&set->values, hash_key(*key)) != NULL));
}

/// Of those that no player has added, changed or removed. With no `set`, it takes none.
static uint64_t hash_outputs(const ng_map *map, const ng_map_entity *entity, const set_keys *set)
{
    const ng_keys lines = ng_map_outputs(map, entity);
    uint64_t hash = 0;
    for (size_t i = 0; i < lines.count && set != NULL && set->world != NULL; i++)
        if (ng_table_find(&set->values, hash_key(lines.items[i])) == NULL)
            hash = ng_hash(hash, hash_key(lines.items[i]));
    return hash;
}

/// Of the keys and the outputs that an export leaves as they are. It may change those of TrenchBroom's
/// groups.
static uint64_t hash_keys(const ng_map *map, const ng_map_entity *entity, const set_keys *set,
                          bool is_editable)
{
    uint64_t hash = hash_outputs(map, entity, set);
    for (uint32_t i = 0; i < entity->keys.count; i++) {
        const ng_map_key *key = &map->keys.items[entity->keys.first + i];
        if (!ng_text_starts_with(key->name, "_tb_") && !is_of_parents(key) &&
            !(is_editable && may_change(set, key)))
            hash = hash_words(hash_words(hash, key->name), key->value);
    }
    return hash;
}

static bool is_point_entity(const ng_map *map, const ng_map_entity *entity)
{
    return solid_count(entity) == 0 &&
           !NG_TEXT_ANY(ng_text_is, ng_map_value(map, entity, "classname"), "worldspawn", "func_group");
}

/// For one that is not known to have been edited, which any point entity may have been.
static uint64_t hash_entity(const ng_map *map, const ng_map_entity *entity, const set_keys *set)
{
    const bool is_point = is_point_entity(map, entity);
    return ng_hash(hash_keys(map, entity, set, is_point), is_point);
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
    if (set->world == NULL)
        return ng_is_brush_entity(source, entity) ||
               ng_text_is(ng_map_value(source, entity, "classname"), "worldspawn");
    return ng_table_find(&set->edited, (uint64_t)(entity - source->entities.items) + 1) != NULL;
}

/// An export adds one to a map that has none, for its new brushes.
static bool is_bare_worldspawn(const ng_map *map, const ng_map_entity *entity)
{
    return entity->keys.count == 1 && ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn");
}

static bool has_only_known_entities(const ng_map *file, const ng_map *source, const set_keys *set)
{
    hash_counts entities = NG_TABLE_OF(size_t);
    hash_counts edited = NG_TABLE_OF(size_t);
    bool has_worldspawn = false;
    NG_EACH (const ng_map_entity, entity, source->entities) {
        has_worldspawn =
            has_worldspawn || ng_text_is(ng_map_value(source, entity, "classname"), "worldspawn");
        if (is_ours(source, entity))
            continue;
        if (may_be_edited(source, entity, set))
            add_hash(&edited, hash_keys(source, entity, set, true));
        else
            add_hash(&entities, hash_entity(source, entity, set));
    }
    bool are_all_known = true;
    NG_EACH (const ng_map_entity, entity, file->entities)
        are_all_known =
            are_all_known && (is_ours(file, entity) || take_hash(&entities, hash_entity(file, entity, set)) ||
                              take_hash(&edited, hash_keys(file, entity, set, true)) ||
                              is_placed_in_world(file, entity, source, set) ||
                              (!has_worldspawn && is_bare_worldspawn(file, entity)));
    ng_table_free(&entities);
    ng_table_free(&edited);
    return are_all_known;
}

/// Of those that are no part of a prop.
static uint32_t own_solid_count(const ng_map *map, const ng_map_entity *entity)
{
    return solid_count(entity) > 0 && ng_has_export_keys(map, entity) ? 0 : solid_count(entity);
}

/// The hash of each of the map's solids together with the keys of its entity, by the solid's number. It is 0
/// for a part of a prop. The caller frees them.
static uint64_t *hash_solids(const ng_map *map, const set_keys *set)
{
    uint64_t *hashes = ng_alloc(map->brushes.count + map->patches.count + 1, sizeof(*hashes));
    NG_EACH (const ng_map_entity, entity, map->entities) {
        const uint32_t count = own_solid_count(map, entity);
        const uint64_t owner =
            count > 0 && set != NULL && !is_ours(map, entity) ? hash_keys(map, entity, set, true) : 0;
        for (uint32_t i = 0; i < count; i++)
            hashes[ng_solid_number(entity, i)] = ng_hash(owner, hash_solid(map, entity, i));
    }
    return hashes;
}

typedef struct solid_tally {
    size_t known, unknown; // of the file's
    size_t missing;        // of the source's, though the world has never changed them
} solid_tally;

/// With no `set`, a solid may be in any entity. `world` may be NULL.
static solid_tally tally_solids(const ng_map *file, const ng_map *source, const ng_world *world,
                                const set_keys *set)
{
    const size_t count = source->brushes.count + source->patches.count;
    uint64_t *own = hash_solids(source, set);
    uint64_t *found = hash_solids(file, set);
    ng_solid_versions versions = world != NULL ? ng_solid_versions_make(world) : (ng_solid_versions){0};
    hash_counts left = NG_TABLE_OF(size_t);
    for (size_t number = 1; number <= count; number++)
        add_hash(&left, own[number]);
    solid_tally tally = {0};
    NG_EACH (const ng_map_entity, entity, file->entities) {
        for (uint32_t i = 0, end = own_solid_count(file, entity); i < end; i++) {
            const bool is_known = take_hash(&left, found[ng_solid_number(entity, i)]) ||
                                  ng_solid_versions_find(&versions, file, entity, i);
            ++*(is_known ? &tally.known : &tally.unknown);
        }
    }
    for (uint32_t number = 1; number <= count; number++)
        if (world != NULL && ng_solid_is_replaced(&versions, number))
            take_hash(&left, own[number]);
    for (size_t number = 1; number <= count; number++)
        tally.missing += own[number] != 0 && take_hash(&left, own[number]);
    ng_table_free(&left);
    ng_solid_versions_free(&versions);
    free(own);
    free(found);
    return tally;
}

bool ng_map_is_export_of(const ng_map *file, const ng_map *source, const ng_world *world)
{
    set_keys set = list_set_keys(source, world);
    const bool has_known_entities = has_only_known_entities(file, source, &set);
    const solid_tally tally =
        has_known_entities && world != NULL ? tally_solids(file, source, world, &set) : (solid_tally){0};
    ng_table_free(&set.edited);
    ng_table_free(&set.placed);
    ng_table_free(&set.names);
    ng_table_free(&set.values);
    return has_known_entities && tally.unknown + tally.missing == 0;
}

static uint64_t hash_whole(const ng_map *map, const ng_map_entity *entity)
{
    uint64_t hash = hash_entity(map, entity, NULL);
    for (uint32_t i = 0; i < solid_count(entity); i++)
        hash = ng_hash(hash, hash_solid(map, entity, i));
    return hash;
}

bool ng_map_has_new_props(const ng_map *map, const ng_map *other)
{
    hash_counts entities = NG_TABLE_OF(size_t);
    NG_EACH (const ng_map_entity, entity, other->entities)
        if (is_ours(other, entity))
            add_hash(&entities, hash_whole(other, entity));
    bool has_new = false;
    NG_EACH (const ng_map_entity, entity, map->entities)
        has_new = has_new || (is_ours(map, entity) && !take_hash(&entities, hash_whole(map, entity)));
    ng_table_free(&entities);
    return has_new;
}

bool ng_map_shares_most_solids(const ng_map *file, const ng_map *source, const ng_world *world)
{
    const solid_tally tally = tally_solids(file, source, world, NULL);
    return tally.known > tally.unknown;
}
