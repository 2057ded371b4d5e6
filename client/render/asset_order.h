// Asks for every model that the world has, and tells the fetcher how near each asset is to the camera.
#pragma once

#include "client/editor/frame.h"
#include "client/render/culling.h"
#include "client/render/meshes/level_meshes.h"
#include "client/render/meshes/prop_models.h"

/// What `culling` shows counts as much nearer than the rest.
void ng_order_assets(const ng_level_meshes *meshes, ng_prop_models *models, const ng_culling *culling,
                     const ng_frame *frame);
