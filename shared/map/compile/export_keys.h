// The keys by which exported brushes are known again as a prop.
#pragma once

#include "shared/map/compile/prop_part.h"

#define NG_KIND_KEY "_netgizmo_kind"
#define NG_POSE_KEY "_netgizmo_pose"

/// On the entity that a prop's control moves, in place of those two: both their values.
#define NG_PART_KEY "_netgizmo_part"

/// A key for each turned joint starts so, and ends in the joint's key as eight hexadecimal digits. Its value
/// is the turn as a quaternion.
#define NG_BONE_KEY_PREFIX "_netgizmo_bone_"

/// Whether the entity was exported as a prop or as a part of one, whatever has become of it since.
bool ng_has_export_keys(const ng_map *map, const ng_map_entity *entity);
bool ng_is_exported_mover(const ng_map *map, const ng_map_entity *entity);

/// The kind's name, with %XX for any byte that could trouble a map's reader.
void ng_export_key_write_kind(ng_buffer *value, const ng_name *name);

/// Position, quaternion, scale and travel: eleven numbers that read back exactly.
void ng_export_key_write_pose(ng_buffer *value, const ng_prop *prop);

/// The name of the kind that the entity is, or is a part of, as it was written; empty if it has none.
ng_text ng_export_key_kind_name(const ng_map *map, const ng_map_entity *entity);

/// NG_NO_KIND if the level has no such kind.
int32_t ng_export_key_read_kind(const ng_map *map, const ng_level *level, const ng_map_entity *entity);

/// Sets the pose and the travel that were exported, for a prop whose kind is set. False if there are none.
bool ng_export_key_read_pose(const ng_map *map, const ng_level *level, const ng_map_entity *entity,
                             ng_prop *prop);

ng_name ng_bone_key_name(uint32_t joint_key);
void ng_export_key_write_turn(ng_buffer *value, ng_rotation turn);

/// Gives a prop whose kind is set the turns that were exported, in data that is added to `blobs`. Keys that
/// are damaged, or of joints that it no longer has, are passed over.
void ng_export_key_read_turns(const ng_map *map, const ng_level *level, const ng_map_entity *entity,
                              ng_blobs *blobs, ng_prop *prop);
