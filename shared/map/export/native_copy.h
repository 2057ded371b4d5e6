// A copy from a map that TrenchBroom cannot read is in Valve 220, which loses what only that map's dialect
// has. So the same things follow in their own dialect, as comments that other editors skip.
#pragma once

#include "shared/base/buffer.h"

/// Appends `native` to the copy, whose lines it must follow.
void ng_native_copy_add(ng_buffer *copy, ng_text native);

/// Appends what was added to that copy. False if nothing was, or if the copy has been edited since.
bool ng_native_copy_find(ng_text copy, ng_buffer *native);
