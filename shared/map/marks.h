// The two keys by which an exported group of brushes is known again as a prop.
#pragma once

#include "shared/map/entity.h"
#include "shared/map/solids.h"
#include "shared/sim/prop.h"

#define NG_KIND_KEY "_netgizmo_kind"
#define NG_POSE_KEY "_netgizmo_pose"

/// Whether the entity was exported as a prop, whatever has become of it since.
static inline bool ng_is_marked(const ng_map *map, const ng_map_entity *entity)
{
    return ng_map_find_key(map, entity, NG_KIND_KEY) != NULL;
}

/// The kind's name, with %XX for any byte that could trouble a map's reader.
void ng_mark_write_kind(ng_buffer *value, const ng_name *name);

/// Position, quaternion, scale and travel: eleven numbers that read back exactly.
void ng_mark_write_pose(ng_buffer *value, const ng_prop *prop);

/// Whether the entity is marked, and its brushes are still that prop's, though perhaps moved. If it
/// is marked and they are not, it is left as geometry, with a warning. The caller adds the fixture; a stray
/// is added here.
bool ng_mark_read(ng_solids *solids, ng_level *level, const ng_map_entity *entity, ng_fixture *fixture);
