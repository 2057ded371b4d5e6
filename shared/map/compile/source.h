// A level's map as text: parsing it again, and comparing it with another's.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// The map's entities are followed by the level's carried entities, which lie beyond the end of its `text`.
/// Carried entities that cannot be read are left out. The caller frees the map.
void ng_level_parse_source(const ng_level *level, ng_map *map);

/// Moves `map`, which is the level's source as parsed, into the level.
void ng_level_index_keys(ng_level *level, ng_map *map);

/// For a level that has been compiled, and has none yet. It adds those of its prefabs.
void ng_level_set_carried_entities(ng_level *level, ng_text carried_entities);

/// The entity of an exported prop's moving part, in the level's map as parsed; NULL if `frame` has none.
const ng_map_entity *ng_level_find_mover(const ng_level *level, const ng_map *map,
                                         const ng_map_entity *frame);

/// Appends an entity that is in the level's dialect.
void ng_carried_entities_add_text(ng_buffer *carried_entities, ng_text entity);

/// Appends only the keys of an entity of `from`, for a level whose map `to` is in another dialect.
void ng_carried_entities_add_keys(ng_buffer *out, const ng_map *from, const ng_map_entity *entity,
                                  const ng_map *to);

/// Whether two map files differ in no more than their encoding and their line ends.
bool ng_is_same_map(ng_text a, ng_text b);

/// The same for levels, whose carried entities must also agree as far as both go.
bool ng_level_has_same_map(const ng_level *a, const ng_level *b);
