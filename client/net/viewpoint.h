// Jumps of the camera. Each returns NULL, or a sentence on why it did nothing.
#pragma once

#include "client/net/client.h"

/// Keeps the way of looking, and moves until the selection fills the view.
const char *ng_viewpoint_focus(ng_client *client);

/// Looks over another player's shoulder.
const char *ng_viewpoint_visit(ng_client *client, uint32_t player);
