// The map's point entities, such as lights and monsters. Each class is an entry of the catalogue.
#include "shared/sim/keys/entity_widgets.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/keys/outputs.h"

static bool accepts_entity_part(ng_blob_part part)
{
    return ng_is_key_part(part) || ng_is_output_part(part);
}

static bool accepts_part_or_class(ng_blob_part part)
{
    return ng_is_key_or_class_part(part) || ng_is_output_part(part);
}

/// The placer needs a hull that outlasts the call, so the box that is drawn is stretched to fit the body.
static void obstacle(const ng_kind *kind, double clearance, ng_body *solid)
{
    const ng_hull *hull = kind->hulls.items[0];
    const ng_bounds box = ng_box_with_clearance(kind->body.box, clearance);
    const ng_dvec scale = ng_unstretch(ng_bounds_half(box), ng_bounds_half(hull->bounds));
    const ng_dvec shift = ng_sub(ng_bounds_centre(box), ng_stretch(ng_bounds_centre(hull->bounds), scale));
    solid->hull = hull;
    solid->origin = ng_add(solid->origin, ng_to_world(solid->basis, shift));
    solid->growth = ng_sub(scale, ng_dv(1, 1, 1));
}

const ng_kind_ops ng_entity_ops = {"entity", .obstacle = obstacle, .accepts_part = accepts_entity_part,
                                   .list_widgets = ng_entity_widgets, .is_entity = true};

const ng_kind_ops ng_other_entity_ops = {NG_OTHER_CLASS, .obstacle = obstacle,
                                         .accepts_part = accepts_part_or_class,
                                         .list_widgets = ng_entity_widgets, .is_entity = true};
