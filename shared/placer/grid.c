#include "shared/placer/grid.h"

#include "shared/placer/footing.h"

/// In map units: with a higher step between them, two places are on different ground.
#define SAME_GROUND 0.5

/// In map units. The tip of a sharp corner may be further than one from every free whole position.
#define WIDEST_ROUNDING 3

static ng_dvec cell_corner(const ng_probe *probe, ng_placement placement, int corner)
{
    const double grid = probe->query->grid;
    ng_dvec node = placement.position;
    for (int i = 0; i < 2; i++) {
        const int axis = (probe->up_index + 1 + i) % 3;
        const double anchor = probe->rules->grid_anchor.axis[axis];
        node.axis[axis] = (floor((node.axis[axis] + anchor) / grid) + (corner >> i & 1)) * grid - anchor;
    }
    return ng_slide_across(probe, placement.position, node, placement.normal);
}

/// Snapping may cross a step only if the shape already overhangs one, as on stairs or rubble.
static bool is_on_same_ground(const ng_probe *probe, const ng_landing *from, const ng_landing *to)
{
    const ng_dvec move = ng_sub(to->placement.position, from->placement.position);
    const double rise = ng_dot(move, probe->up);
    const ng_dvec across = ng_along(move, probe->down, rise);
    const ng_dvec halfway =
        ng_along(ng_along(from->placement.position, across, 0.5), probe->up, ng_min(rise, 0));
    const double highest = from->support.step > 0 ? probe->highest_climb : SAME_GROUND * probe->unit;
    return to->support.step <= highest &&
           ng_highest_step(probe, halfway, fabs(rise), ng_length(across) / 2) <= highest;
}

ng_placement ng_snap_landing(const ng_probe *probe, const ng_landing *landing)
{
    const ng_placement placement = landing->placement;
    ng_placement best = placement;
    double nearest = HUGE_VAL;
    for (int corner = 0; corner < 4; corner++) {
        ng_dvec node = cell_corner(probe, placement, corner);
        const double distance = ng_probe_distance_across(probe, node, placement.position);
        if (!(distance < nearest) || !ng_probe_climb(probe, &node, probe->highest_climb) ||
            !ng_probe_line_is_clear(probe, ng_add(placement.position, probe->centre),
                                    ng_add(node, probe->centre)))
            continue;
        const ng_landing snapped = ng_land(probe, node, &(ng_score){.cost = HUGE_VAL});
        if (snapped.placement.verdict == NG_PLACED && is_on_same_ground(probe, landing, &snapped)) {
            best = snapped.placement;
            nearest = distance;
        }
    }
    return best;
}

/// Tries the whole positions in a cube round `position`, which has `width` of them along each edge.
static bool round_within(const ng_probe *probe, int width, ng_dvec *position)
{
    const ng_dvec exact = ng_scale(*position, 1 / probe->unit);
    const ng_dvec nearest =
        ng_dv(ng_nearest_whole(exact.x), ng_nearest_whole(exact.y), ng_nearest_whole(exact.z));
    double least = HUGE_VAL;
    for (int i = 0; i < width * width * width; i++) {
        const int steps[] = {i % width - width / 2, i / width % width - width / 2,
                             i / width / width - width / 2};
        const ng_dvec whole = ng_add(nearest, ng_dv(steps[0], steps[1], steps[2]));
        const double distance = ng_distance(whole, exact);
        if (distance < least &&
            !ng_probe_is_stuck(probe, ng_scale(whole, probe->unit), NG_PLACER_EXACT, NULL) &&
            (probe->rules->hover > 0 || ng_has_footing(probe, ng_scale(whole, probe->unit)))) {
            least = distance;
            *position = ng_scale(whole, probe->unit);
        }
    }
    return least < HUGE_VAL;
}

ng_placement ng_round_placement(const ng_probe *probe, ng_placement placement)
{
    for (int reach = 0; reach <= WIDEST_ROUNDING; reach++)
        if (round_within(probe, 2 * reach + 1, &placement.position))
            return placement;
    placement.verdict = NG_NO_ROOM;
    return placement;
}
