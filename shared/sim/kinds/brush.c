// One brush, patch or displacement. It is not in the catalogue: world/brush.h says where its shape comes
// from.
#include "shared/sim/world/brush.h"

const ng_kind_ops ng_brush_ops = {"brush", .accepts_part = ng_is_brush_part};
