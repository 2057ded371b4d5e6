// The definitions of entity classes, as the last part of a level's bytes.
#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/world/class_defs.h"

/// It takes at most `defs->size` bytes and 8 more.
void ng_class_defs_write(ng_stream *s, const ng_class_defs *defs);
void ng_class_defs_read(ng_stream *s, ng_class_defs *defs);
