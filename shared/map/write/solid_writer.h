// An edited solid as text. What it still has of the solid that it has come from keeps its bytes.
#pragma once

#include "shared/map/write/map_writer.h"
#include "shared/map/write/solid_edit.h"
#include "shared/map/write/splice.h"

/// Which ids a VMF's solid and its sides get.
typedef struct ng_solid_ids {
    bool is_copy;   // so it keeps none of those that its text has
    uint32_t first; // of the fresh ones that are set aside for it: its own, and then one for each face
} ng_solid_ids;

/// Sets ids aside, if it needs any.
ng_solid_ids ng_solid_ids_take(ng_map_writer *writer, const ng_solid_edit *edit, bool is_copy);

/// That of the edit's face with this index.
uint32_t ng_side_id(const ng_map *map, const ng_solid_edit *edit, ng_solid_ids ids, size_t index);

/// Changes the text of the solid that it has come from. `keys` are those of the entity that it is to be in.
void ng_splice_solid(const ng_map_writer *writer, ng_splices *splices, const ng_solid_edit *edit,
                     ng_solid_ids ids, ng_keys keys);

/// Whether the writer's dialect can hold it. Only the map's own holds a displacement, which is otherwise
/// written flat, and Quake 3's patches are all alike.
bool ng_can_write_solid(const ng_map_writer *writer, const ng_solid_edit *edit);

/// Appends it as whole lines, if it can.
void ng_write_solid(const ng_map_writer *writer, ng_buffer *out, const ng_solid_edit *edit, ng_solid_ids ids,
                    ng_keys keys);

/// Takes the entity's solid with that index out, with the comment that numbers it.
void ng_remove_solid(ng_splices *splices, const ng_map *map, const ng_map_entity *entity, uint32_t index);
