// Which model an entity is drawn as.
#pragma once

#include "shared/assets/form/asset_request.h"
#include "shared/sim/world/level.h"

typedef struct ng_entity_model {
    ng_asset_name name; // its text is empty if the entity has no model
    ng_dvec scale;
} ng_entity_model;

/// By its class's definition, or else by its own "model".
ng_entity_model ng_entity_model_of(const ng_level *level, ng_keys keys);
