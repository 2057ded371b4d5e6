// What a real map costs with its game's textures and models, beside the same map without.
#pragma once

#include "client/editor/window.h"
#include "shared/map/load.h"

bool ng_bench_real_map(ng_level_files files, ng_window_desc window, ng_error *error);
