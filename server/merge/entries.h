// The two maps of a merge, reduced to the facts by which their entities can be recognised. Attachments are
// merged apart, so no prop here or in the timeline has one in its data.
#pragma once

#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/map/export/export_claim.h"
#include "shared/sim/keys/point_entity.h"

/// Hashes of an entity's text. Each is 0 if the entity has no such thing.
typedef struct ng_traits {
    uint64_t label;  // the id or the pose key that an export gave it
    uint64_t number; // a VMF's id or Doom 3's name, if it has no label
    uint64_t keys;   // all but those of its pose and of editors' bookkeeping
    uint64_t name;   // its targetname
} ng_traits;

/// A prop of the new map; or one that was exported, and that a map editor has made plain brushes of.
typedef struct ng_merge_entry {
    ng_prop prop; // its id is not set for plain brushes
    ng_traits traits;
    bool is_new_export; // its "_netgizmo_" keys are not in the old map, so a later export wrote them
    ng_identity identity;
    ng_prop exported; // as those keys give it
} ng_merge_entry;

/// In place of an index into the entries.
#define NG_NO_ENTRY UINT32_MAX

typedef enum ng_merge_mode {
    NG_MERGE_UNEDITED, // nobody has edited the world, so the new map has the last word
    NG_MERGE_CARRY_OVER,
    NG_MERGE_RELOAD, // any change in the map brings back what was deleted here, since a checkpoint undoes
                     // that
} ng_merge_mode;

typedef struct ng_merge_maps {
    const ng_level *from, *to;
    ng_blobs *blobs; // has the data of every prop, old or new
    ng_map old_map, new_map;
    NG_ARRAY(ng_prop) old_props;    // the initial props of `from`, with the kinds of `to`
    NG_ARRAY(ng_traits) old_traits; // of each entity of the old map
    NG_ARRAY(ng_merge_entry) entries;
    NG_ARRAY(ng_id) former_ids; // of each of `old_props`; see ng_id_in_new_map
    bool *is_known_solid;       // by number: the new map's solid is a brush that this world has had
    size_t old_export_count;    // of the old map's exported props
    ng_export_claim claim;      // of the new map's file
    ng_merge_mode mode;
    bool has_export_keys; // the new map has some
    bool is_successor;    // the new map looks like an edited copy of the old one
} ng_merge_maps;

/// `to` must have every kind of `from`, and no carried entities yet.
void ng_merge_maps_init(ng_merge_maps *maps, const ng_level *from, const ng_level *to, ng_blobs *blobs);
void ng_merge_maps_free(ng_merge_maps *maps);

/// Of the old map's entity, as its text has it. None for a player's copy, which has the entity of its
/// original.
ng_traits ng_source_traits(const ng_merge_maps *maps, const ng_prop *prop);

/// Whether an entity of the old map and one of the new have the same keys, by their traits. They count
/// from 1.
bool ng_have_same_keys(const ng_merge_maps *maps, uint32_t old_entity, uint32_t new_entity);

/// As ng_source_traits(), with the keys and the class that players have set.
ng_traits ng_old_traits(const ng_merge_maps *maps, const ng_prop *prop);

/// The keys of a point entity of the old level, in the new map's encoding. The caller frees the list.
ng_key_list ng_old_keys(const ng_merge_maps *maps, const ng_prop *prop);

/// A key of the old map in the new map's encoding. `owner` gets any new text.
ng_map_key ng_key_for_new_map(const ng_merge_maps *maps, ng_key_list *owner, ng_map_key key);

/// A carry-over gives an export's props new ids. If the new map is another export from before that, it has
/// their former ones.
ng_id ng_id_in_new_map(const ng_merge_maps *maps, ng_id id);

/// Whether the new map is one from before the exports that the old one has, given how many entities it
/// lacks that those added with no "_netgizmo_" keys.
bool ng_new_map_predates_exports(const ng_merge_maps *maps, size_t without_keys);

/// `entity` counts from 1, and may be any number.
bool ng_entity_is_exported(const ng_map *map, uint32_t entity);

static inline bool ng_is_old_initial_prop(const ng_merge_maps *maps, ng_id id)
{
    return id.creator == 0 && id.serial <= maps->old_props.count;
}

/// For a prop that the new map lacks. The new level's initial props take the host's first serials.
static inline ng_id ng_id_past_initial_props(const ng_merge_maps *maps, ng_id id)
{
    return (ng_id){id.creator, id.serial + (id.creator == 0 ? (uint32_t)maps->to->initial_props.count : 0)};
}

/// A map for Quake 3 is the same dialect with and without patches, though only those show that it is.
static inline bool ng_keeps_dialect(const ng_merge_maps *maps)
{
    const ng_texturing rules[] = {maps->from->texturing, maps->to->texturing};
    return maps->old_map.dialect == maps->new_map.dialect ||
           (rules[0].game == NG_GAME_QUAKE_3 && rules[1].game == NG_GAME_QUAKE_3 &&
            rules[0].syntax == rules[1].syntax);
}

/// A map keeps an entity's angles rounded, so this allows about a hundredth of a degree.
bool ng_rotation_is_near(ng_rotation a, ng_rotation b);

static inline uint64_t ng_hash_point(uint64_t hash, ng_point point)
{
    return ng_pose_hash(ng_hash(0, hash), (ng_pose){.position = point});
}

/// Whether its data can be only the pose of a model's bones, which merges as a whole, and not keys.
static inline bool ng_data_is_pose(const ng_merge_maps *maps, const ng_prop *prop)
{
    return ng_prop_exists(prop) && !ng_prop_is_of_brushes(prop) &&
           !ng_kind_has_keys(ng_prop_kind(maps->to, prop));
}
