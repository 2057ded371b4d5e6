// A world as a glTF scene, with a node for each prop and entity.
#pragma once

#include "shared/assets/asset_source.h"
#include "shared/export/glb_document.h"
#include "shared/sim/world/world.h"

/// The same world and assets always give the same result. The caller releases both its members.
ng_glb ng_glb_of_world(const ng_world *world, ng_asset_source assets);
