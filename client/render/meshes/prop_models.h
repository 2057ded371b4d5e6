// Which model each prop is drawn as, where it then is, and which of them a ray meets.
#pragma once

#include "client/render/meshes/loaded_assets.h"
#include "shared/session/playback/track.h"
#include "shared/sim/world/filter.h"

typedef struct ng_model_choice {
    ng_asset_number asset; // 0 if it has none
    ng_dvec scale;
} ng_model_choice;

typedef struct ng_prop_models {
    ng_loaded_assets *assets;
    NG_ARRAY(ng_model_choice) choices;
    ng_table numbers;  // of the choices, from 1, by all that they depend on
    double overhang;   // the farthest that an entity's model reaches from its origin
    uint32_t arrivals; // that it allows for
} ng_prop_models;

/// A model that has arrived, in the world.
typedef struct ng_placed_model {
    ng_asset_number number;
    const ng_loaded_asset *asset; // NULL if the prop is drawn as its hulls
    ng_shown_pose pose;
} ng_placed_model;

ng_prop_models ng_prop_models_make(ng_loaded_assets *assets);
void ng_prop_models_free(ng_prop_models *models);

/// Asks for the model, if nobody has yet.
ng_model_choice ng_prop_models_choose(ng_prop_models *models, const ng_world *world, const ng_prop *prop);

/// A sprite is turned to `eye`. An entity that the eye is in, as it is in a player start, has no model.
ng_placed_model ng_prop_models_place(ng_prop_models *models, const ng_world *world, const ng_prop *prop,
                                     ng_shown_pose pose, ng_dvec eye);

/// Brings `overhang` up to what has arrived.
void ng_prop_models_update(ng_prop_models *models);

ng_bounds ng_placed_model_bounds(const ng_placed_model *model);

/// It keeps the pointer.
ng_model_picker ng_prop_models_picker(ng_prop_models *models);
