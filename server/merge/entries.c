#include "server/merge/entries.h"

#include "shared/base/hash.h"
#include "shared/map/compile/export_keys.h"
#include "shared/map/compile/source.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/parents/attachment.h"

#include <string.h>

#define SAME_AXIS 2e-4

bool ng_rotation_is_near(ng_rotation a, ng_rotation b)
{
    const ng_basis first = ng_rotation_basis(a);
    const ng_basis second = ng_rotation_basis(b);
    return ng_distance(first.axis[0], second.axis[0]) < SAME_AXIS &&
           ng_distance(first.axis[1], second.axis[1]) < SAME_AXIS;
}

static uint64_t hash_of_value(ng_keys keys, const char *name)
{
    const ng_text value = ng_keys_value(keys, name);
    return value.length > 0 ? ng_hash_text(ng_text_hash(value), name) : 0;
}

static uint64_t label_of(const ng_map *map, const ng_map_entity *entity)
{
    const ng_id id = ng_identity_read(map, entity).id;
    return ng_id_is_set(id) ? ng_hash(0, ng_id_key(id))
                            : hash_of_value(ng_map_keys(map, entity), NG_POSE_KEY);
}

static bool is_trait(ng_text key)
{
    static const char *const of_pose[] = {"origin", "angle",    "angles",       "mangle",        "pitch",
                                          "id",     "rotation", "light_origin", "light_rotation"};
    for (size_t i = 0; i < NG_COUNT(of_pose); i++)
        if (ng_text_is(key, of_pose[i]))
            return false;
    return !ng_text_starts_with(key, "_tb_") && !ng_text_starts_with(key, "_netgizmo_") &&
           !ng_text_starts_with(key, "Basis");
}

static ng_traits traits_of_keys(ng_game game, ng_keys keys, uint64_t label)
{
    ng_traits traits = {label, .name = hash_of_value(keys, "targetname")};
    // Each export numbers what it adds afresh, so the same number may be another entity's in the next map.
    if (game >= NG_GAME_DOOM_3 && label == 0)
        traits.number = hash_of_value(keys, game == NG_GAME_SOURCE ? "id" : "name");
    NG_EACH (const ng_map_key, key, keys) { // a sum, since editors reorder keys
        if (key->value.start != NULL && is_trait(key->name))
            traits.keys += ng_hash_bytes(ng_text_hash(key->name), key->value.start, key->value.length);
    }
    return traits;
}

static ng_traits traits_of(const ng_map *map, const ng_map_entity *entity)
{
    return traits_of_keys(map->game, ng_map_keys(map, entity), label_of(map, entity));
}

ng_traits ng_source_traits(const ng_merge_maps *maps, const ng_prop *prop)
{
    const bool has_entity =
        prop->id.creator == 0 && prop->entity > 0 && prop->entity <= maps->old_traits.count;
    return has_entity ? maps->old_traits.items[prop->entity - 1] : (ng_traits){0};
}

bool ng_have_same_keys(const ng_merge_maps *maps, uint32_t old_entity, uint32_t new_entity)
{
    return maps->old_traits.items[old_entity - 1].keys ==
           traits_of(&maps->new_map, ng_entity_numbered(&maps->new_map, new_entity)).keys;
}

ng_traits ng_old_traits(const ng_merge_maps *maps, const ng_prop *prop)
{
    const ng_traits source = ng_source_traits(maps, prop);
    const bool has_new_class = ng_is_old_initial_prop(maps, prop->id) && prop->id.serial > 0 &&
                               maps->old_props.items[prop->id.serial - 1].kind != prop->kind;
    if (source.keys == 0 || prop->kind == NG_NO_KIND ||
        (!has_new_class && (prop->data == 0 || ng_data_is_pose(maps, prop))))
        return source;
    ng_key_list list = ng_old_keys(maps, prop);
    const ng_traits traits = traits_of_keys(list.game, ng_key_list_view(&list), source.label);
    ng_key_list_free(&list);
    return traits;
}

static ng_text text_for_new_map(const ng_merge_maps *maps, ng_key_list *owner, ng_text text)
{
    if (text.length == 0 || maps->from->keys.is_latin_1 == maps->to->keys.is_latin_1)
        return text;
    ng_buffer decoded = {0};
    ng_buffer encoded = {0};
    ng_key_text_decode(text, &decoded);
    ng_key_text_encode(&maps->to->keys, ng_buffer_text(&decoded), &encoded);
    free(decoded.items);
    return ng_key_list_own(owner, encoded);
}

ng_map_key ng_key_for_new_map(const ng_merge_maps *maps, ng_key_list *owner, ng_map_key key)
{
    key.name = text_for_new_map(maps, owner, key.name);
    key.value = text_for_new_map(maps, owner, key.value);
    return key;
}

ng_key_list ng_old_keys(const ng_merge_maps *maps, const ng_prop *prop)
{
    ng_point_entity entity =
        ng_point_entity_of(ng_prop_is_of_brushes(prop) ? maps->from : maps->to, maps->blobs, prop);
    entity.game = maps->from->keys.game;
    entity.source = ng_key_index_get(&maps->from->keys, prop->entity);
    ng_key_list list = ng_point_entity_keys(&entity);
    NG_EACH (ng_map_key, key, list.keys)
        *key = ng_key_for_new_map(maps, &list, *key);
    return list;
}

/// 0 for an entity that no export added.
static uint64_t export_keys_hash(const ng_map *map, const ng_map_entity *entity)
{
    const uint64_t pose = hash_of_value(ng_map_keys(map, entity), NG_POSE_KEY);
    return pose != 0 ? ng_hash(pose, hash_of_value(ng_map_keys(map, entity), NG_KIND_KEY)) +
                           hash_of_value(ng_map_keys(map, entity), NG_ID_KEY)
                     : 0;
}

bool ng_entity_is_exported(const ng_map *map, uint32_t entity)
{
    return ng_entity_numbered(map, entity) != NULL &&
           export_keys_hash(map, ng_entity_numbered(map, entity)) != 0;
}

static uint64_t kind_key(const ng_kind *kind)
{
    return ng_hash(ng_kind_is_entity(kind), ng_text_hash(ng_text_of(kind->name.text)));
}

static ng_prop initial_prop(const ng_merge_maps *maps, const ng_level *level, uint32_t index)
{
    ng_blobs_copy(maps->blobs, &level->initial_data, level->initial_props.items[index].data);
    return ng_without_attachment(maps->blobs, level->initial_props.items[index]);
}

static void list_old_props(ng_merge_maps *maps)
{
    ng_table kinds = NG_TABLE_OF(int32_t);
    for (size_t i = maps->to->kinds.count; i-- > 0;)
        *(int32_t *)ng_table_put(&kinds, kind_key(&maps->to->kinds.items[i])) = (int32_t)i;
    for (uint32_t i = 0; i < maps->from->initial_props.count; i++) {
        ng_prop prop = initial_prop(maps, maps->from, i);
        const int32_t *kind = ng_table_find(&kinds, kind_key(ng_prop_kind(maps->from, &prop)));
        prop.kind = kind != NULL ? *kind : NG_NO_KIND;
        NG_PUSH(maps->old_props, prop);
    }
    ng_table_free(&kinds);
}

/// `prop` is of NG_NO_KIND if the entity is no initial prop.
static void add_entry(ng_merge_maps *maps, const ng_table *old_export_keys, uint32_t number, ng_prop prop)
{
    const ng_map *map = &maps->new_map;
    const ng_map_entity *entity = ng_entity_numbered(map, number);
    const uint64_t export_keys = export_keys_hash(map, entity);
    ng_merge_entry entry = {prop, traits_of(map, entity), .identity = ng_identity_read(map, entity)};
    entry.exported.kind = prop.kind;
    entry.exported.data = prop.data; // no map editor poses a model
    if (prop.kind == NG_NO_KIND && export_keys != 0)
        entry.exported.kind = ng_export_key_read_kind(map, maps->to, entity);
    const bool is_exported = export_keys != 0 && entry.exported.kind != NG_NO_KIND &&
                             ng_export_key_read_pose(map, maps->to, entity, &entry.exported);
    const bool is_old = ng_table_find(old_export_keys, export_keys) != NULL;
    entry.is_new_export = is_exported && !is_old;
    maps->has_export_keys = maps->has_export_keys || is_exported;
    maps->is_successor = maps->is_successor || is_old;
    if (prop.kind == NG_NO_KIND)
        entry.prop = entry.exported;
    if (prop.kind != NG_NO_KIND || is_exported)
        NG_PUSH(maps->entries, entry);
}

static void list_entries(ng_merge_maps *maps, const ng_table *old_export_keys)
{
    uint32_t serial = 1;
    for (uint32_t number = 1; number <= maps->new_map.entities.count; number++) {
        const bool is_initial_prop = serial <= maps->to->initial_props.count &&
                                     maps->to->initial_props.items[serial - 1].entity == number;
        add_entry(maps, old_export_keys, number,
                  is_initial_prop ? initial_prop(maps, maps->to, serial - 1) : (ng_prop){.kind = NG_NO_KIND});
        serial += is_initial_prop;
    }
}

static ng_identity old_identity(const ng_merge_maps *maps, const ng_prop *prop)
{
    const ng_map_entity *entity = ng_entity_numbered(&maps->old_map, prop->entity);
    return entity != NULL ? ng_identity_read(&maps->old_map, entity) : (ng_identity){{0}, 0};
}

/// An export leaves the ids in its map as they are. So if an id has another digest in the new map, that was
/// exported while the prop, and all that were exported with it, still had their former ids.
static void list_former_ids(ng_merge_maps *maps)
{
    ng_table new_digests = NG_TABLE_OF(uint32_t);
    ng_table earlier_exports = NG_TABLE_OF(char);
    NG_EACH (const ng_merge_entry, entry, maps->entries)
        if (entry->identity.id.creator != 0)
            *(uint32_t *)ng_table_put(&new_digests, ng_id_key(entry->identity.id)) =
                entry->identity.export_digest;
    NG_EACH (const ng_prop, prop, maps->old_props) {
        const ng_identity old = old_identity(maps, prop);
        const uint32_t *digest = ng_table_find(&new_digests, ng_id_key(old.id));
        if (digest != NULL && *digest != old.export_digest)
            ng_table_put(&earlier_exports, old.export_digest);
    }
    NG_EACH (const ng_prop, prop, maps->old_props) {
        const ng_identity old = old_identity(maps, prop);
        const bool is_earlier =
            old.id.creator != 0 && ng_table_find(&earlier_exports, old.export_digest) != NULL;
        NG_PUSH(maps->former_ids, is_earlier ? old.id : prop->id);
    }
    ng_table_free(&new_digests);
    ng_table_free(&earlier_exports);
}

ng_id ng_id_in_new_map(const ng_merge_maps *maps, ng_id id)
{
    return ng_is_old_initial_prop(maps, id) ? maps->former_ids.items[id.serial - 1] : id;
}

static bool has_same_name(const ng_merge_maps *maps)
{
    return strcmp(maps->from->title.text, maps->to->title.text) == 0;
}

bool ng_new_map_predates_exports(const ng_merge_maps *maps, size_t without_keys)
{
    // A file that has lost its only export was more likely edited than put back.
    return !maps->has_export_keys && maps->old_export_count + without_keys > (has_same_name(maps) ? 1 : 0);
}

void ng_merge_maps_init(ng_merge_maps *maps, const ng_level *from, const ng_level *to, ng_blobs *blobs)
{
    *maps = (ng_merge_maps){.from = from, .to = to, .blobs = blobs};
    maps->is_known_solid = ng_alloc(to->map_solid_count + 1, sizeof(bool));
    ng_level_parse_source(from, &maps->old_map);
    ng_level_parse_source(to, &maps->new_map);
    list_old_props(maps);
    ng_table old_export_keys = NG_TABLE_OF(char);
    NG_EACH (const ng_map_entity, entity, maps->old_map.entities) {
        NG_PUSH(maps->old_traits, traits_of(&maps->old_map, entity));
        if (!ng_entity_is_carried(&maps->old_map, entity) && export_keys_hash(&maps->old_map, entity) != 0)
            ng_table_put(&old_export_keys, export_keys_hash(&maps->old_map, entity));
    }
    maps->old_export_count = old_export_keys.count;
    list_entries(maps, &old_export_keys);
    list_former_ids(maps);
    maps->is_successor = !ng_new_map_predates_exports(maps, 0) && (maps->is_successor || has_same_name(maps));
    ng_table_free(&old_export_keys);
}

void ng_merge_maps_free(ng_merge_maps *maps)
{
    ng_map_free(&maps->old_map);
    ng_map_free(&maps->new_map);
    free(maps->old_props.items);
    free(maps->old_traits.items);
    free(maps->entries.items);
    free(maps->former_ids.items);
    free(maps->is_known_solid);
}
