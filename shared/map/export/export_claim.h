// The identity of an export's only placed prop, and a digest of the brushes that it added, kept in extended
// attributes of the file. They outlast a map editor's deleting those, provided that the editor saves the file
// in place.
#pragma once

#include "shared/map/export/identity.h"
#include "shared/sim/world/world.h"

/// All zero is none.
typedef struct ng_export_claim {
    ng_identity identity;
    ng_point position;
    uint64_t brushes; // the sum of ng_made_brush_digest() over the world's props
} ng_export_claim;

static inline bool ng_export_claim_is_set(ng_export_claim claim)
{
    return ng_id_is_set(claim.identity.id) || claim.brushes != 0;
}

static inline uint64_t ng_made_brush_digest(const ng_level *level, const ng_prop *prop)
{
    return ng_prop_is_brush(prop) && !ng_id_is_of_map(prop->id) ? ng_prop_hash(level, prop) : 0;
}

/// It names no prop for an export with several, since a file that loses them all at once has more likely been
/// replaced by the map from before the export.
void ng_export_claim_write(const ng_world *world, const char *path);

ng_export_claim ng_export_claim_read(const char *path);
