// Places a prefab that has entities: one edit makes them all, with names of their own, and selects them.
#pragma once

#include "shared/sim/edit/step_context.h"

/// `whole` is a prop of the prefab's kind, whose id is the first of as many as the kind has contents.
void ng_step_place_prefab(const ng_step_context *context, const ng_prop *whole);
