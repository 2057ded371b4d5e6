// The output and the input that link two of Source's entities, when a player has only clicked on them.
#pragma once

#include "shared/sim/world/world.h"

/// NULL if the entity is not known to have outputs, or if it reads a "target" key. The text lasts as the
/// level does.
const char *ng_usual_output(const ng_world *world, const ng_prop *source);

const char *ng_usual_input(const ng_world *world, const ng_prop *target);
