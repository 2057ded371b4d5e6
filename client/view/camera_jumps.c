#include "client/view/camera_jumps.h"

#include "client/view/vantage.h"

static const char *jump(ng_client *client, ng_vantage to)
{
    if (ng_is_dragging(ng_client_self(client)))
        return "Finish the drag first";
    ng_controls controls = ng_client_controls(client);
    controls.eye = ng_point_from(to.eye);
    controls.input.walk.is_on = false; // a good view is seldom from the ground
    controls.input.view = to.view;
    controls.input.aim = ng_aim_from(ng_view_basis(to.view).axis[0]);
    ng_client_steer(client, &controls);
    ng_client_act(client, NG_ACTION_GOTO);
    return NULL;
}

const char *ng_camera_jump_to_selection(ng_client *client)
{
    const ng_world *world = ng_client_session_filtered(ng_client_session_of(client));
    const ng_widget *widget = ng_world_widget(world, ng_client_self(client)->number);
    if (widget == NULL)
        return "Nothing is selected";
    if (widget->freedom == NG_FIXED)
        return "Worldspawn is the whole map, so there is nothing to frame";
    const ng_controls controls = ng_client_controls(client);
    const ng_vantage now = {ng_point_vector(controls.eye), controls.input.view};
    return jump(client, ng_vantage_of_selection(world, widget, now));
}

const char *ng_camera_jump_to_player(ng_client *client, uint32_t player)
{
    const ng_world *world = ng_client_session_filtered(ng_client_session_of(client));
    ng_avatar avatar;
    if (!ng_scene_avatar(ng_client_scene(client), player, &avatar))
        return "There is no such other player here";
    const ng_status *status = &ng_world_player(world, player)->status;
    return jump(client,
                ng_vantage_behind(world, (ng_vantage){ng_point_vector(status->eye), status->input.view}));
}

const char *ng_camera_jump_along_leak(ng_client *client, ng_leak *leak, int32_t direction)
{
    if (leak == NULL || !ng_leak_is_shown(leak))
        return "No leak is shown. File > Show a leak opens a compiler's .pts or .lin file";
    ng_leak moved = *leak;
    const char *why_not = jump(client, ng_leak_step(&moved, direction));
    leak->stop = why_not == NULL ? moved.stop : leak->stop;
    return why_not;
}

const char *ng_camera_jump_to_ping(ng_client *client, const ng_chat_line *ping)
{
    const ng_client_session *session = ng_client_session_of(client);
    ping = ping != NULL ? ping : ng_chat_last_ping(ng_client_session_chat(session));
    if (ping == NULL)
        return "Nobody has pinged a spot yet";
    return jump(client, ng_vantage_of_spot(ng_client_session_filtered(session), ng_point_vector(ping->spot),
                                           ng_point_vector(ping->eye)));
}
