#pragma once

#include "tools/bench/edit_site.h"

/// Prints the bytes, each way, of dragging the site's top up and down, and of a crate that stands on it.
bool ng_bench_drag_bytes(const ng_level *level, ng_edit_site site, ng_error *error);
