// Asks for every model that the world has, and tells the fetcher how near each asset is to the camera.
#pragma once

#include "client/editor/frame.h"
#include "client/render/world_renderer.h"

/// What the last frame showed counts as much nearer than the rest.
void ng_order_assets(ng_world_renderer *renderer, const ng_frame *frame);
