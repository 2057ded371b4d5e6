#include "shared/sim/place/ghost.h"

#include "shared/placer/align.h"
#include "shared/sim/place/place_request.h"
#include "shared/sim/place/surroundings.h"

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

static ng_ray placing_ray(const ng_status *status)
{
    const ng_ray ray = ng_status_ray(status);
    return (ng_ray){ng_ray_at(ray, status->input.tool.skip), ray.direction};
}

typedef struct ghost_search {
    const ng_collision *collision;
    const ng_world *world;
    const ng_status *status;
    ng_prop upright;
} ghost_search;

static ng_placement place_shape(const void *context, ng_rotation rotation, const ng_dvec *normal)
{
    const ghost_search *search = context;
    const ng_world *world = search->world;
    const ng_tool tool = search->status->input.tool;
    const ng_level *level = world->level;
    const ng_kind *kind = ng_prop_kind(level, &search->upright);
    if (normal != NULL && kind->freedom == NG_UPRIGHT && (rotation.x != 0 || rotation.y != 0))
        return (ng_placement){.verdict = NG_TOO_STEEP};
    ng_prop prop = search->upright;
    prop.pose.rotation = rotation;
    ng_place_request request;
    ng_place_request_init(&request, level, &world->blobs, &prop);
    ng_place_request_snap(&request, level, &world->blobs, &prop,
                          (double)tool.snap.distance / NG_STEPS_PER_UNIT);
    ng_place_query *query = &request.query;
    query->ray = placing_ray(search->status);
    query->reach = tool.reach;
    query->drop = ng_max(tool.reach, NG_DEFAULT_REACH);
    request.rules.floats = ng_tool_has(tool, NG_SWITCH_MID_AIR);
    if (normal != NULL)
        ng_place_request_mount(&request, kind, *normal);
    else
        request.rules.hover = kind->body.hover;
    query->scratch = world->place_scratch;
    return ng_place_request_run(&request, search->collision);
}

static uint32_t placing_flags(ng_tool tool, const ng_kind *kind)
{
    if (ng_tool_has(tool, NG_SWITCH_MID_AIR))
        return 0;
    return (ng_tool_has(tool, NG_SWITCH_TILT) ? NG_PLACE_TILT : 0) |
           (ng_tool_has(tool, NG_SWITCH_MOUNT) || kind->hangs ? NG_PLACE_MOUNT : 0);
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
    if (ng_kind_is_server_data(kind))
        return (ng_ghost){NG_NO_ROOM, .rotation = NG_NO_ROTATION};
    const ng_surroundings surroundings = {world, kind};
    const ng_collision collision = ng_surroundings_collision(&surroundings);
    const ng_turning turning = {
        .collision = &collision,
        .rules = &(ng_place_rules){.stops_no_rays = NG_RANK_STOPS_NO_RAYS},
        .ray = placing_ray(status),
        .reach = tool.reach,
        .flags = placing_flags(tool, kind),
        .up = ng_unit_axis(2),
        .upright = upright.pose.rotation,
        .top = ng_unit_axis(2),
        .front = ng_unit_axis(0),
        .half_size = ng_stretch(ng_bounds_half(kind->bounds), ng_growth_scale(upright.pose.growth)),
        .place = place_shape,
        .context = &(ghost_search){&collision, world, status, upright},
    };
    const ng_placement placement = ng_place_aligned(&turning);
    return (ng_ghost){ng_inside_world(placement.position) ? placement.verdict : NG_OUTSIDE_WORLD,
                      ng_point_from(placement.position), placement.rotation};
}
