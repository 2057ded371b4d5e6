// Kinds of prop that are glTF models. The level has their hulls, and the model itself is an asset.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/sim/world/kind.h"

/// Moves the middle of its bounds to the origin, as a prop has it. Returns where the file's own origin then
/// is.
ng_point ng_model_prop_centre(ng_asset *model);

/// For a kind with no hulls yet, from a file of the folder.
bool ng_kind_load_model(ng_kind *kind, const char *folder, const char *name, ng_error *error);
