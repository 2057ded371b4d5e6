// A pillar whose core slides up out of its sleeve.
#include "shared/sim/kinds/mechanism.h"

static void build(ng_kind *kind)
{
    ng_kind_add_box(kind, ng_dv(-12, -12, -32), ng_dv(12, 12, 24), 0xC4C9D1); // hull 0
    ng_kind_add_box(kind, ng_dv(-8, -8, -24), ng_dv(8, 8, 32), 0x59626E);     // hull 1
    kind->control =
        (ng_control){.axis = 2, .origin = ng_point_from(ng_dv(0, 0, 32)), .most = 48 * NG_STEPS_PER_UNIT};
}

static ng_pose hull_pose(const ng_kind *kind, const ng_prop *prop, size_t hull)
{
    return hull == 0 ? prop->pose : ng_slider_pose(kind, prop);
}

const ng_kind_ops ng_pillar_ops = {"pillar", .build = build, .hull_pose = hull_pose, .control = &ng_slider};
