#include "client/view/camera_jumps.h"

#include "client/view/camera.h"

#define SMALLEST_RADIUS 12.0
#define SELECTION_SHARE 0.65 // of the view's height
#define WALL_GAP 4.0
#define LOOKING_DOWN (-45.0)

/// Goes `offset` from `from`, or as far as the first wall, and faces `view`.
static const char *jump(ng_client *client, ng_dvec from, ng_dvec offset, ng_view view)
{
    if (ng_is_dragging(ng_client_self(client)))
        return "Finish the drag first";
    const ng_ray way = {from, ng_normalize(offset)};
    const double room =
        ng_level_trace(ng_client_scene(client)->world->level, way, ng_length(offset) + WALL_GAP, true);
    ng_controls controls = ng_client_controls(client);
    controls.eye = ng_point_from(ng_ray_at(way, ng_max(room - WALL_GAP, room / 2)));
    controls.input.view = view;
    controls.input.aim = ng_aim_from(ng_view_basis(view).axis[0]);
    ng_client_steer(client, &controls);
    ng_client_act(client, NG_ACTION_GOTO);
    return NULL;
}

const char *ng_camera_jump_to_selection(ng_client *client)
{
    const ng_world *world = ng_client_scene(client)->world;
    const ng_widget *widget = ng_world_widget(world, ng_client_self(client)->number);
    if (widget == NULL)
        return "Nothing is selected";
    const ng_controls controls = ng_client_controls(client);
    const ng_dvec centre = ng_bounds_centre(widget->bounds);
    const double radius = ng_max(ng_length(ng_bounds_half(widget->bounds)), SMALLEST_RADIUS);
    const double distance = radius / (NG_CAMERA_SLOPE * SELECTION_SHARE);
    // Where a wall or the floor is in the way, look from above, or else along the line of sight.
    const ng_view views[] = {controls.input.view,
                             ng_view_from(ng_degrees(controls.input.view.yaw), LOOKING_DOWN),
                             ng_view_towards(ng_sub(centre, ng_point_vector(controls.eye)))};
    size_t choice = 0;
    while (choice + 1 < NG_COUNT(views) &&
           ng_level_trace(world->level, (ng_ray){centre, ng_scale(ng_view_basis(views[choice]).axis[0], -1)},
                          distance, true) < distance / 2)
        choice++;
    const ng_view view = views[choice];
    return jump(client, centre, ng_scale(ng_view_basis(view).axis[0], -distance), view);
}

const char *ng_camera_jump_to_player(ng_client *client, uint32_t player)
{
    ng_avatar avatar;
    if (!ng_scene_avatar(ng_client_scene(client), player, &avatar))
        return "There is no such other player here";
    const ng_status *status = &ng_world_player(ng_client_scene(client)->world, player)->status;
    const ng_basis facing = ng_view_basis(status->input.view);
    return jump(client, ng_point_vector(status->eye), ng_to_world(&facing, ng_dv(-88, -52, 12)),
                status->input.view);
}
