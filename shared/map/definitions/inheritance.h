// From the definitions of a class and its bases to the one ng_class_def that the level keeps.
#pragma once

#include "shared/map/definitions/definitions.h"

/// Adds a kind for each point class, and a definition for each point or brush class, with what it inherits.
/// `path` is for messages.
bool ng_definitions_add_classes(ng_definitions *all, ng_level *level, const char *path);

/// Only the definitions, marked as built in.
void ng_definitions_add_built_in(ng_definitions *all, ng_class_defs *defs);
