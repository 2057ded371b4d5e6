#include "shared/sim/place/ghost.h"

#include "shared/math/trig.h"
#include "shared/sim/place/place_request.h"
#include "shared/sim/place/surroundings.h"

/// The cosine of about a degree.
#define SAME_NORMAL 0.9998

bool ng_has_ghost(const ng_player *player)
{
    return ng_is_carrying(player) ||
           (player->status.input.tool.mode == NG_TOOL_PLACE && !ng_is_holding(player));
}

ng_prop ng_ghost_prop(const ng_world *world, const ng_player *player, ng_ghost ghost)
{
    ng_prop prop = {.kind = player->status.input.tool.kind};
    if (ng_is_carrying(player))
        prop = *ng_world_prop(world, ng_world_widget(world, player->number)->lead);
    // The placer knows the shape with its control at rest.
    prop.travel = 0;
    prop.holder = 0;
    prop.pose = (ng_pose){ghost.position, ghost.rotation, prop.pose.growth};
    return prop;
}

/// `rotation`, leaned the shortest way until what was +Z is `top`.
static ng_rotation leaning(ng_rotation rotation, ng_dvec top)
{
    const ng_dvec axis = ng_dv(-top.y, top.x, 0);
    const double degrees = ng_atan2_degrees(ng_length(axis), top.z);
    return ng_rotation_turn(rotation, ng_narrow(ng_normalize(axis)),
                            ng_round(degrees * NG_STEPS_PER_DEGREE, NG_FULL_TURN));
}

/// Turns a prop to stand on a slope, hang from a ceiling, or have its back to a wall. False if the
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

static ng_ray placing_ray(const ng_status *status)
{
    const ng_ray ray = ng_status_ray(status);
    return (ng_ray){ng_ray_at(ray, status->input.tool.skip), ray.direction};
}

static ng_ghost ghost_from(ng_placement placement, ng_rotation rotation)
{
    return (ng_ghost){ng_inside_world(placement.position) ? placement.verdict : NG_OUTSIDE_WORLD,
                      ng_point_from(placement.position), rotation};
}

/// The rotation is quantised first, so that the pose which the placer judges is the one stored. With a
/// `normal`, the prop falls against that surface.
static ng_placement place(const ng_collision *collision, const ng_world *world, const ng_status *status,
                          const ng_prop *prop, const ng_dvec *normal)
{
    const ng_tool tool = status->input.tool;
    const ng_level *level = world->level;
    const ng_kind *kind = ng_prop_kind(level, prop);
    ng_place_request request;
    ng_place_request_init(&request, level, &world->blobs, prop);
    ng_place_request_snap(&request, level, &world->blobs, prop,
                          (double)tool.snap.distance / NG_STEPS_PER_UNIT);
    ng_place_query *query = &request.query;
    query->ray = placing_ray(status);
    query->reach = tool.reach;
    query->drop = ng_max(tool.reach, NG_DEFAULT_REACH);
    request.rules.floats = ng_tool_has(tool, NG_SWITCH_MID_AIR);
    if (normal != NULL)
        ng_place_request_mount(&request, kind, *normal);
    else
        request.rules.hover = kind->body.hover;
    return ng_place_request_run(&request, collision);
}

ng_ghost ng_ghost_find(const ng_world *world, const ng_player *player)
{
    if (!ng_has_ghost(player))
        return (ng_ghost){0};
    const ng_status *status = &player->status;
    const ng_tool tool = status->input.tool;
    const ng_prop upright =
        ng_ghost_prop(world, player, (ng_ghost){.rotation = ng_view_rotation((ng_view){.yaw = tool.yaw})});
    const ng_kind *kind = ng_prop_kind(world->level, &upright);
    const ng_surroundings surroundings = {world, kind};
    const ng_collision collision = ng_surroundings_collision(&surroundings);
    ng_prop aligned = upright;
    ng_rotation *rotation = &aligned.pose.rotation;
    ng_dvec normal;
    if (!ng_tool_has(tool, NG_SWITCH_MID_AIR) &&
        (kind->hangs || ng_tool_has(tool, NG_SWITCH_TILT | NG_SWITCH_MOUNT)) &&
        ng_surface_normal(&collision, &(ng_place_rules){.stops_no_rays = NG_RANK_STOPS_NO_RAYS},
                          placing_ray(status), tool.reach, &normal) &&
        align(tool, kind, normal, rotation) &&
        (kind->freedom != NG_UPRIGHT || (rotation->x == 0 && rotation->y == 0))) {
        const ng_placement placement = place(&collision, world, status, &aligned, &normal);
        if (placement.verdict == NG_PLACED && ng_dot(placement.normal, normal) > SAME_NORMAL)
            return ghost_from(placement, *rotation);
    }
    return ghost_from(place(&collision, world, status, &upright, NULL), upright.pose.rotation);
}
