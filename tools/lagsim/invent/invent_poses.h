#pragma once

#include "tools/lagsim/invent/inventor.h"

/// A few lines that select a figure, which may be the room's own, and pose it.
void ng_invent_poses(ng_inventor *inventor, int32_t room);
