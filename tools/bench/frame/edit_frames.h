// What an edit of one brush adds to the frames of the editor and its server, in a map and among ten brushes.
#pragma once

#include "client/editor/window.h"
#include "shared/sim/world/level.h"

bool ng_bench_edit_frames(const ng_level *level, ng_window_desc window, ng_error *error);
