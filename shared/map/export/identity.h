// The key by which an entity that an export added is known again, when work is carried over to that export.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/map/write/key_edits.h"
#include "shared/sim/world/prop.h"

#define NG_ID_KEY "_netgizmo_id"

typedef struct ng_identity {
    ng_id id;
    uint32_t export_digest; // the sum of ng_id_digest() over all that the export added
} ng_identity;

/// The host's props count for nothing, since each carry-over numbers them anew.
uint32_t ng_id_digest(ng_id id);

/// Adds the key. For a point entity it adds the pose's key too, which a prop of brushes has already.
void ng_identity_write(ng_key_edits *edits, const ng_level *level, const ng_prop *prop,
                       uint32_t export_digest);

/// From the creator, the serial and the digest. All zero if one is out of range.
ng_identity ng_identity_from(const double numbers[3]);

/// All zero if the entity has no such key, or a damaged one.
ng_identity ng_identity_read(const ng_map *map, const ng_map_entity *entity);
