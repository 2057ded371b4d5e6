// A glTF prop as the model entity of its game: Quake 3's misc_model, Doom 3's func_static or Source's
// prop_static.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/prop.h"

/// Where the model's file goes, in the axes and the units that the game reads it in.
typedef struct ng_model_placement {
    ng_dvec origin;
    ng_basis axes;
    ng_dvec scale;
} ng_model_placement;

/// Otherwise it is exported as brushes.
bool ng_is_model_entity(ng_game game, const ng_kind *kind, ng_pose pose);

ng_model_placement ng_model_placement_of(ng_game game, const ng_kind *kind, ng_pose pose);

/// The pose that was `exported`, unless a map editor has since moved, turned or scaled the entity.
ng_pose ng_model_entity_pose(ng_game game, const ng_kind *kind, ng_keys keys, ng_pose exported);
