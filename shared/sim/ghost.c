#include "shared/sim/ghost.h"

#include "shared/math/trig.h"
#include "shared/sim/collision.h"

/// The cosine of about a degree.
#define SAME_NORMAL 0.9998

bool ng_has_ghost(const ng_player *player)
{
    return ng_is_carrying(player) ||
           (player->status.stance.tool.mode == NG_TOOL_PLACE && !ng_is_holding(player));
}

ng_prop ng_ghost_prop(const ng_world *world, const ng_player *player, ng_ghost ghost)
{
    ng_prop prop = {.kind = player->status.stance.tool.kind};
    if (ng_is_carrying(player))
        prop = *ng_world_prop(world, ng_world_widget(world, player->number)->lead);
    // The placer knows the shape with its control at rest.
    return (ng_prop){prop.id, prop.kind, .pose = {ghost.position, ghost.rotation, prop.pose.growth},
                     .entity = prop.entity};
}

/// `rotation`, leaned the shortest way until what was +Z is `top`.
static ng_rotation leaning(ng_rotation rotation, ng_dvec top)
{
    const ng_dvec axis = ng_dv(-top.y, top.x, 0);
    const double degrees = ng_atan2_degrees(ng_length(axis), top.z);
    return ng_rotation_turn(rotation, ng_narrow(ng_normalize(axis)),
                            ng_round(degrees * NG_STEPS_PER_DEGREE, NG_FULL_TURN));
}

/// On a slope a prop stands, from a ceiling it hangs, and to a wall it turns its back. False if the
/// tool leaves it upright on this surface.
static bool align(ng_tool tool, const ng_kind *kind, ng_dvec normal, ng_rotation *rotation)
{
    if (normal.z >= NG_FLOOR_NORMAL) {
        *rotation = leaning(*rotation, normal);
        return ng_tool_has(tool, NG_SWITCH_TILT) && normal.z < 1;
    }
    *rotation = normal.z <= -NG_FLOOR_NORMAL ? leaning(*rotation, ng_scale(normal, -1))
                                             : ng_view_rotation(ng_view_towards(normal));
    return ng_tool_has(tool, NG_SWITCH_MOUNT) || kind->hangs;
}

static ng_ghost ghost_from(ng_placement placement, ng_rotation rotation)
{
    return (ng_ghost){ng_inside_world(placement.position) ? placement.verdict : NG_OUTSIDE_WORLD,
                      ng_point_from(placement.position), rotation};
}

/// A server's catalogue may hold a kind that the library refuses.
static ng_placement place(const ng_collision *collision, const ng_place_query *query)
{
    ng_placement placement = {NG_NO_ROOM, .position = query->ray.origin};
    ng_place(collision, query, &placement);
    return placement;
}

/// The rotation is quantised first, so that the pose which the placer judges is the one stored.
static bool place_aligned(const ng_collision *collision, ng_place_query query, ng_dvec normal,
                          ng_rotation rotation, ng_ghost *ghost)
{
    query.basis = ng_rotation_basis(rotation);
    const ng_dvec local = ng_to_local(&query.basis, normal);
    const int axis = ng_major_axis(local);
    query.up = ng_scale(query.basis.axis[axis], local.axis[axis] < 0 ? -1 : 1);
    const ng_placement placement = place(collision, &query);
    *ghost = ghost_from(placement, rotation);
    return placement.verdict == NG_PLACED && ng_dot(placement.normal, normal) > SAME_NORMAL;
}

ng_ghost ng_ghost_find(const ng_world *world, const ng_player *player)
{
    if (!ng_has_ghost(player))
        return (ng_ghost){0};
    const ng_tool tool = player->status.stance.tool;
    const ng_prop prop = ng_ghost_prop(world, player, (ng_ghost){0});
    const ng_kind *kind = ng_prop_kind(world->level, &prop);
    const ng_rotation upright = ng_view_rotation((ng_view){.yaw = tool.yaw});
    const ng_collision collision = ng_world_collision(world);
    const ng_place_query query = {
        .ray = ng_status_ray(&player->status),
        .reach = tool.reach,
        .drop = ng_max(tool.reach, NG_DEFAULT_REACH),
        .hulls = (const ng_hull *const *)kind->hulls.items,
        .hull_count = kind->hulls.count,
        .basis = ng_rotation_basis(upright),
        .growth = ng_growth_vector(prop.pose.growth),
        .grid = (double)tool.snap.distance / NG_STEPS_PER_UNIT,
    };
    ng_dvec normal;
    ng_rotation rotation = upright;
    ng_ghost ghost;
    if ((kind->hangs || ng_tool_has(tool, NG_SWITCH_TILT | NG_SWITCH_MOUNT)) &&
        ng_surface_normal(&collision, &(ng_place_rules){0}, query.ray, query.reach, &normal) &&
        align(tool, kind, normal, &rotation) &&
        (kind->freedom != NG_UPRIGHT || (rotation.x == 0 && rotation.y == 0)) &&
        place_aligned(&collision, query, normal, rotation, &ghost))
        return ghost;
    return ghost_from(place(&collision, &query), upright);
}
