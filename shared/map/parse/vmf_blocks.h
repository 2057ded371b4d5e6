// Reads the parts of a VMF that its parser passes over.
#pragma once

#include "shared/map/parse/mapfile.h"

typedef void ng_key_visitor(void *context, ng_map_key key);

/// Visits the keys of each block of this name that is directly within `parent`, which is the whole text of
/// a block that has been parsed.
void ng_vmf_visit_keys(ng_text parent, const char *block, ng_key_visitor *visit, void *context);
