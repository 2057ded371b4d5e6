// The keys of the entities that hold a prop's brushes.
#pragma once

#include "shared/map/export/exporter.h"
#include "shared/map/export/mover.h"

typedef struct ng_prop_entity {
    ng_prop_part part;
    ng_mover mover; // if the part is one
} ng_prop_entity;

/// Appends the lines of a new entity's keys.
void ng_write_prop_keys(ng_exporter *e, ng_buffer *out, const ng_prop_entity *entity);

/// Changes only those of `original`'s keys that should differ between `before` and `now`, so that what a
/// mapper has set stays. A copy also gets an id or a name of its own.
void ng_splice_prop_keys(ng_exporter *e, ng_splices *splices, const ng_map_entity *original,
                         const ng_prop_entity *before, const ng_prop_entity *now, bool is_copy);

/// Only what a copy must have of its own.
void ng_splice_copy_keys(ng_exporter *e, ng_splices *splices, const ng_map_entity *original,
                         const ng_prop *copy);

/// Whether its brushes join the world's, where they should be detail. `original` may be NULL.
bool ng_prop_entity_is_detail(const ng_map *map, const ng_prop_entity *entity, const ng_map_entity *original);

/// Those of a model's turned joints.
void ng_add_bone_keys(const ng_exporter *e, ng_key_edits *keys, const ng_prop *prop);

/// Takes the keys of joints out of `entity`, but for those that `edits` gives a value.
void ng_remove_old_bone_keys(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                             const ng_key_edits *edits);
