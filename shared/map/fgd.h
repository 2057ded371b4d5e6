// A game's entity definitions, of which only the point classes' names, sizes and colours are used.
#pragma once

#include "shared/map/warnings.h"
#include "shared/sim/level.h"

/// Adds a kind for each point class of the file and those that it includes.
bool ng_level_add_fgd(ng_level *level, const char *path, ng_warnings *warnings, ng_error *error);

/// The same, from terminated text with plain line ends. With no `follows_includes`, it opens no file.
bool ng_level_add_fgd_text(ng_level *level, const char *path, const char *text, bool follows_includes,
                           ng_warnings *warnings, ng_error *error);
