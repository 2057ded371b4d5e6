// Seeded edits of brushes, of every kind.
#pragma once

#include "shared/base/hash.h"
#include "tests/support/editing.h"

#define KINDS_OF_EDIT 20U

/// In order of id. The caller frees the items.
ng_id_array all_brushes(const ng_world *world);

/// On one of the brushes, or its entity. It frees their items. False if it was refused.
bool edit_at_random(editing *e, ng_id_array brushes, size_t kind, ng_random *random);
