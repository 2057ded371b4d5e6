// Jumps of the camera. Each returns NULL, or a sentence on why it did nothing.
#pragma once

#include "client/net/client.h"
#include "client/view/leak.h"

/// Keeps the view's direction, and moves until the selection fills the view.
const char *ng_camera_jump_to_selection(ng_client *client);

/// Looks over another player's shoulder.
const char *ng_camera_jump_to_player(ng_client *client, uint32_t player);

/// A step forwards or back along the way to a leak, which may be NULL.
const char *ng_camera_jump_along_leak(ng_client *client, ng_leak *leak, int32_t direction);

/// Looks at a ping of the chat from nearby; at the last, if `ping` is NULL.
const char *ng_camera_jump_to_ping(ng_client *client, const ng_chat_line *ping);
