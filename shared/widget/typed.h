// Text that is typed during a drag.
#pragma once

#include "shared/base/text.h"
#include "shared/widget/handle.h"

#define NG_TYPED_LIMIT (200000 * NG_TYPED_ONE)

/// Reads up to one number for each value that the handle sets. A comma is a decimal point. `unit` is the
/// length of a map unit in the typist's lengths.
ng_typed ng_typed_from_text(ng_text text, const ng_gizmo_handle *handle, double unit);
