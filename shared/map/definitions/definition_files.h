// Reads a game's entity definitions: Hammer's .fgd, and Radiant's .def and .ent, told apart by content.
#pragma once

#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

/// Adds a kind for each point class of the files and of those that they include. The list ends with NULL.
/// A class may have bases in any of them, and replaces an earlier class of its name.
bool ng_level_add_definitions(ng_level *level, const char *const *paths, ng_warnings *warnings,
                              ng_error *error);

/// The same from one text with plain line ends. It opens no file, and `path` is for messages.
bool ng_level_add_definition_text(ng_level *level, const char *path, ng_text text, ng_warnings *warnings,
                                  ng_error *error);
