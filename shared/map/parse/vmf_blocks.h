// Finds the parts of a VMF whose places its parser does not keep.
#pragma once

#include "shared/base/text.h"

/// The opening brace of the first block of this name that is directly within `parent`, which is the whole
/// text of a block that has been parsed. NULL if there is none.
const char *ng_vmf_find_block(ng_text parent, const char *block);
