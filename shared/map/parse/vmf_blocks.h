// Finds the keys and the blocks in a VMF's text that has been parsed already.
#pragma once

#include "shared/base/text.h"

/// A key or a block. All zero is none.
typedef struct ng_vmf_item {
    ng_text name;
    ng_text value; // of a block, what is between its braces
    ng_text text;  // all of it, with its quotes and braces
    bool is_block;
} ng_vmf_item;

/// Removes the first from `*rest`; false if there is none.
bool ng_vmf_take_item(ng_text *rest, ng_vmf_item *item);

/// The last of that name that is directly inside `parent`, which is the whole text of a block.
ng_vmf_item ng_vmf_find_key(ng_text parent, const char *name);
ng_vmf_item ng_vmf_find_block(ng_text parent, const char *name);
