// TrenchBroom's layers and groups. Each is a func_group with a "_tb_id", which its members name in their
// "_tb_layer" or "_tb_group". Groups with the same "_tb_linked_group_id" must have the same contents, each
// under its "_tb_transformation".
#pragma once

#include "shared/map/write/splice.h"
#include "shared/sim/world/world.h"

typedef struct ng_groups {
    const ng_map *map;
    ng_table groups;                 // by id, in the map's order
    ng_table layers;                 // their entities, by id
    ng_table link_sets;              // by linked group id
    ng_text layer_for_new;           // empty for the default layer
    const ng_map_entity *worldspawn; // NULL if the map has none
} ng_groups;

ng_groups ng_groups_make(const ng_map *map);
void ng_groups_free(ng_groups *groups);

/// Mends the groups whose members `world` has changed. One that was moved whole gets a new transformation,
/// one that no longer matches the others loses its link, and one that was emptied goes. Call it only once.
void ng_groups_update(ng_groups *groups, const ng_world *world, const char *line_end, ng_splices *splices);

/// Adds the key that a new entity needs to be in a layer that TrenchBroom exports, if it needs one.
void ng_groups_place_new(const ng_groups *groups, ng_key_edits *edits);

/// Changes the keys of a copy of `original` to take it out of any linked group, which the copy would make
/// unlike the others. It stays in a group or a layer that a player has set.
void ng_groups_place_copy(const ng_groups *groups, const ng_map_entity *original, ng_key_list *list);

/// The worldspawn, layer or func_group whose text holds the brush while it is in no entity: the one that it
/// has come from, if any. NULL stands for the worldspawn of a map that has none.
const ng_map_entity *ng_groups_home_of(const ng_groups *groups, const ng_world *world, const ng_prop *brush);

/// Adds the key that puts an entity that was made of this brush in the brush's group or layer, if it needs
/// one.
void ng_groups_place_made(const ng_groups *groups, const ng_world *world, const ng_prop *brush,
                          ng_key_edits *edits);
