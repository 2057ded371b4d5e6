// Checks of the arguments to a gizmo's calls.
#pragma once

#include "shared/library/checks.h"

/// Gives the desc with its defaults filled in, its `options` too. `desc`, `input` and `modifiers` may be
/// NULL.
ng_problem ng_gizmo_resolve(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                            const ng_modifiers *modifiers, ng_gizmo_desc *resolved);
