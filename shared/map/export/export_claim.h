// The identity of an export's only placed prop, kept in an extended attribute of the file. It outlasts a map
// editor's deleting that prop, provided that the editor saves the file in place.
#pragma once

#include "shared/map/export/identity.h"
#include "shared/sim/world/world.h"

/// All zero is none.
typedef struct ng_export_claim {
    ng_identity identity;
    ng_point position;
} ng_export_claim;

/// Does nothing for an export with several, since a file that loses them all at once has more likely been
/// replaced by the map from before the export.
void ng_export_claim_write(const ng_world *world, const char *path);

ng_export_claim ng_export_claim_read(const char *path);
