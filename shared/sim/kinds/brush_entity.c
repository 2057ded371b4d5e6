// The map's doors, triggers and other brush entities, and worldspawn. They are not in the catalogue, and
// have no hulls: their brushes are props of their own, whose parent they are.
#include "shared/sim/keys/entity_widgets.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/keys/outputs.h"

/// The class is a key like any other, since it does not choose the shape.
static bool accepts_brush_entity_part(ng_blob_part part)
{
    return ng_is_key_or_class_part(part) || ng_is_output_part(part);
}

const ng_kind_ops ng_brush_entity_ops = {"brush entity", .accepts_part = accepts_brush_entity_part,
                                         .list_widgets = ng_entity_widgets, .has_brushes = true};

/// What is left of one of the map's own when it has been deleted. It keeps the original masked.
const ng_kind_ops ng_deleted_ops = {.name = "deleted"};
