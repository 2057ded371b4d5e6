#include "shared/placer/grid.h"

/// In map units: further from the surface's plane than this, the shape has fallen off or climbed.
#define SAME_SURFACE 0.5

static ng_dvec cell_corner(const ng_probe *probe, ng_placement placement, int corner)
{
    const double grid = probe->query->grid;
    ng_dvec node = placement.position;
    for (int i = 0; i < 2; i++) {
        double *coordinate = &node.axis[(probe->up_index + 1 + i) % 3];
        *coordinate = (floor(*coordinate / grid) + (corner >> i & 1)) * grid;
    }
    return ng_slide_across(probe, placement.position, node, placement.normal);
}

ng_placement ng_snap_placement(const ng_probe *probe, ng_placement placement)
{
    ng_placement best = placement;
    double nearest = HUGE_VAL;
    for (int corner = 0; corner < 4; corner++) {
        const ng_dvec node = cell_corner(probe, placement, corner);
        const double distance = ng_distance(node, placement.position);
        if (!(distance < nearest) || !ng_probe_line_is_clear(probe, ng_add(placement.position, probe->centre),
                                                             ng_add(node, probe->centre)))
            continue;
        const ng_landing landing = ng_land(probe, node, &(ng_rival){.cost = HUGE_VAL});
        if (landing.placement.verdict == NG_PLACED && landing.penalty == 0 &&
            ng_distance(landing.placement.position, node) < SAME_SURFACE * probe->unit) {
            best = landing.placement;
            nearest = distance;
        }
    }
    return best;
}
