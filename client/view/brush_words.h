// Words for the undo steps that edit brushes. A step records only its result, so they are read from that.
#pragma once

#include "shared/sim/world/world.h"

/// Such as "Made func_door". False, with nothing added, unless the step gives brushes another entity.
bool ng_add_regrouping_words(ng_buffer *out, const ng_world *world, const ng_undo_step *step);

/// Such as "Reshaped a brush". False, with nothing added, unless all that it changes are brushes.
bool ng_add_brush_words(ng_buffer *out, const ng_world *world, const ng_undo_step *step);
