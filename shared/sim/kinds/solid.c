// Props that are only their hulls: the furniture, and the files of --props.
#include "shared/sim/world/prop.h"

const ng_kind_ops ng_solid_ops = {.name = "solid"};

static ng_limits any_travel(const ng_kind *kind, const ng_prop *prop)
{
    (void)kind;
    (void)prop;
    return (ng_limits){-NG_POINT_LIMIT, NG_POINT_LIMIT};
}

/// For a stored kind whose code this program lacks. Its props show their hulls at rest, and keep their travel
/// and their data.
const ng_kind_ops ng_unknown_kind_ops = {"unknown", .control = &(const ng_control_ops){.limits = any_travel}};
