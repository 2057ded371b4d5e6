// Works out each class's role and body: from its name, its declared size and where the map's own stand.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// For a class whose level was stored without `has_size`.
bool ng_kind_has_unusual_size(const ng_kind *kind);

/// Once the level has its brushes indexed, its initial props, and the freedom of each kind.
void ng_level_fit_entity_bodies(ng_level *level, ng_game game);
