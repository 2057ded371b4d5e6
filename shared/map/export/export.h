// A world, back as the text of its map. Only what was changed differs from the source.
#pragma once

#include "shared/sim/world/world.h"

/// Appends the whole file's bytes. The same world always gives the same ones.
void ng_export_map(const ng_world *world, ng_buffer *bytes);

/// Appends these props as entities, in a form that TrenchBroom pastes.
void ng_export_props(const ng_world *world, ng_ids ids, ng_buffer *text);
