#include "client/view/vantage.h"

#include "client/view/camera.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"

#define SMALLEST_RADIUS 24.0
#define SELECTION_SHARE 0.65 // of the view's height
#define WALL_GAP 4.0
#define LOOKING_DOWN (-45.0)
#define SPOT_DISTANCE 192.0
#define HEADINGS 8
#define DIRECTIONS 14

/// A way out of a wall is looked for at this many distances, each twice the last.
#define WAY_OUT_STEPS 10

static double room_along(const ng_world *world, ng_dvec from, ng_dvec direction, double length)
{
    return ng_world_trace_map(world, (ng_ray){from, direction}, length, false);
}

/// The axes both ways, and then the diagonals.
static ng_dvec direction_at(int index)
{
    if (index < 6)
        return ng_scale(ng_unit_axis(index / 2), index % 2 == 0 ? 1 : -1);
    return ng_normalize(ng_bounds_corner(ng_bounds_around(ng_dv(0, 0, 0), ng_dv(1, 1, 1)), index - 6));
}

static int count_blocked(const ng_world *world, ng_dvec point, double length)
{
    int count = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        count += room_along(world, point, direction_at(i), length) < length;
    return count;
}

bool ng_is_in_wall(const ng_world *world, ng_dvec point)
{
    return room_along(world, point, ng_unit_axis(2), 1) <= 0;
}

/// `point`, or an open place near it if it is in a wall. A wall's inner side is the one from which more rays
/// meet the map; between equals, the side that is nearer to `viewer` wins.
static ng_dvec out_of_walls(const ng_world *world, ng_dvec point, ng_dvec viewer)
{
    ng_dvec best = point;
    double best_score = ng_is_in_wall(world, point) ? -HUGE_VAL : HUGE_VAL;
    for (int step = 0; step < WAY_OUT_STEPS && best_score < DIRECTIONS - step; step++)
        for (int i = 0; i < DIRECTIONS; i++) {
            const ng_dvec place = ng_along(point, direction_at(i), ldexp(WALL_GAP, step));
            if (count_blocked(world, place, WALL_GAP / 2) > 0)
                continue;
            const double score = count_blocked(world, place, NG_WORLD_LIMIT) - step +
                                 ng_dot(direction_at(i), ng_normalize(ng_sub(viewer, point))) / 4;
            best = score > best_score ? place : best;
            best_score = ng_max(score, best_score);
        }
    return best;
}

/// How far an eye can go from an open point and still be clear of the walls, also of one that it grazes.
static double clear_length(const ng_world *world, ng_dvec from, ng_dvec direction, double length)
{
    const double room = room_along(world, from, direction, length + WALL_GAP);
    double clear = ng_max(room - WALL_GAP, room / 2);
    while (clear > WALL_GAP && count_blocked(world, ng_along(from, direction, clear), WALL_GAP / 4) > 0)
        clear -= ng_max(WALL_GAP, clear / 8);
    return clear;
}

/// The first of these views that has half the distance behind it, or else the one with the most: the present
/// one, from above, along the line of sight, and from all round.
static ng_vantage back_away(const ng_world *world, ng_dvec from, double distance, ng_vantage now)
{
    const double yaw = ng_degrees(now.view.yaw);
    ng_view views[3 + 3 * HEADINGS] = {now.view, ng_view_from(yaw, LOOKING_DOWN),
                                       ng_view_towards(ng_sub(from, now.eye))};
    for (int i = 0; i < HEADINGS; i++)
        for (int k = 0; k < 3; k++)
            views[3 + 3 * i + k] = ng_view_from(yaw + i * 360.0 / HEADINGS, (const double[]){-20, 0, 30}[k]);
    ng_vantage best = {from, now.view};
    double most = 0;
    for (size_t i = 0; i < NG_COUNT(views) && most < distance / 2; i++) {
        const ng_dvec back = ng_scale(ng_view_basis(views[i]).axis[0], -1);
        const double length = clear_length(world, from, back, distance);
        best = length > most ? (ng_vantage){ng_along(from, back, length), views[i]} : best;
        most = ng_max(most, length);
    }
    return best;
}

static bool sees(const ng_world *world, ng_dvec from, ng_dvec to)
{
    const double length = ng_distance(from, to);
    return length == 0 || room_along(world, from, ng_normalize(ng_sub(to, from)), length) >= length;
}

ng_vantage ng_vantage_of_selection(const ng_world *world, const ng_widget *selection, ng_vantage now)
{
    const ng_dvec lead = ng_bounds_centre(ng_world_prop_bounds(world, ng_world_prop(world, selection->lead)));
    const ng_dvec beside_lead = out_of_walls(world, lead, now.eye);
    const ng_dvec centre = ng_bounds_centre(selection->bounds);
    const ng_dvec from = sees(world, beside_lead, centre) ? centre : beside_lead;
    const double radius = ng_max(ng_length(ng_bounds_half(selection->bounds)), SMALLEST_RADIUS);
    ng_vantage vantage = back_away(world, from, radius / (NG_CAMERA_SLOPE * SELECTION_SHARE), now);
    if (ng_is_in_wall(world, lead) && ng_distance(from, beside_lead) == 0)
        vantage.view = ng_view_towards(ng_sub(lead, vantage.eye));
    return vantage;
}

ng_vantage ng_vantage_of_spot(const ng_world *world, ng_dvec spot, ng_dvec seen_from)
{
    const ng_dvec sight = ng_distance(spot, seen_from) > 0 ? ng_sub(spot, seen_from) : ng_unit_axis(0);
    const ng_dvec from = out_of_walls(world, ng_along(spot, ng_normalize(sight), -WALL_GAP), seen_from);
    ng_vantage vantage =
        back_away(world, from, SPOT_DISTANCE, (ng_vantage){seen_from, ng_view_towards(sight)});
    if (ng_distance(spot, vantage.eye) > 0)
        vantage.view = ng_view_towards(ng_sub(spot, vantage.eye));
    return vantage;
}

ng_vantage ng_vantage_behind(const ng_world *world, ng_vantage other)
{
    const ng_basis facing = ng_view_basis(other.view);
    const ng_dvec offset = ng_to_world(&facing, ng_dv(-88, -52, 12));
    const ng_dvec from = out_of_walls(world, other.eye, ng_add(other.eye, facing.axis[0]));
    const ng_dvec back = ng_normalize(offset);
    return (ng_vantage){ng_along(from, back, clear_length(world, from, back, ng_length(offset))), other.view};
}
