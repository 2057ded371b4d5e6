// What a session client's host draws and shows: objects, players and the status.
#include "shared/library/client/client_state.h"
#include "shared/library/session/objects.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/fields/field_drag.h"

/// Unless it is being smoothed, it has the very bits that the server's would.
static ng_pose pose_as_shown(const ng_scene *scene, const ng_prop *prop)
{
    const ng_prop live = ng_world_live(scene->world, prop);
    if (!ng_scene_is_smoothing(scene, prop->id))
        return live.pose;
    const ng_pose shown = ng_shown_as_prop(ng_scene_prop_pose(scene, prop), live).pose;
    return ng_pose_equal(shown, ng_shown_as_prop(ng_shown_from_prop(live), live).pose) ? live.pose : shown;
}

static bool read_client_object(const ng_session_client *client, const ng_prop *prop, ng_object *object)
{
    if (prop == NULL || object == NULL)
        return false;
    const ng_scene *scene = ng_client_session_scene(client->session);
    ng_prop shown = *prop;
    shown.pose = pose_as_shown(scene, prop);
    ng_object_from(client->game, scene->world, &scene->world->blobs, &shown, object);
    for (size_t i = 0; object->holder != 0 && i < scene->world->players.count; i++) {
        const ng_player *player = ng_world_player_at(scene->world, i);
        ng_field_drag_apply(scene->world, player, ng_scene_field_drag(scene, player), prop, object->fields);
    }
    object->is_selected = ng_is_selected(scene->world, scene->player, prop->id);
    return true;
}

bool ng_session_client_object(const ng_session_client *client, ng_object_id id, ng_object *object)
{
    const ng_world *world = ng_session_client_world(client);
    return world != NULL && read_client_object(client, ng_world_prop(world, ng_id_from_key(id)), object);
}

bool ng_session_client_object_at(const ng_session_client *client, size_t index, ng_object *object)
{
    const ng_world *world = ng_session_client_world(client);
    return world != NULL && index < world->props.count &&
           read_client_object(client, ng_world_prop_at(world, index), object);
}

static void smooth_player(const ng_session_client *client, ng_session_player *player)
{
    const ng_host_space *space = &client->game->scenery.space;
    ng_avatar avatar;
    if (!ng_scene_avatar(ng_client_session_scene(client->session), player->number, &avatar))
        return;
    const ng_pose head = ng_shown_as_prop(avatar.head, (ng_prop){0}).pose;
    player->eye = ng_position_to_host(space, avatar.head.position);
    player->forward = ng_direction_to_host(space, ng_rotation_basis(head.rotation).axis[0]);
    if (avatar.has_ghost)
        player->ghost = ng_transform_to_host(space, ng_shown_as_prop(avatar.ghost, (ng_prop){0}).pose);
}

bool ng_session_client_player_at(const ng_session_client *client, size_t index, ng_session_player *player)
{
    const ng_world *world = ng_session_client_world(client);
    if (world == NULL || player == NULL || index >= world->players.count)
        return false;
    // This player and the first change places.
    const ng_player *self = ng_client_session_self(client->session);
    const ng_player *there = ng_world_player_at(world, index);
    there = there == self ? ng_world_player_at(world, 0) : there;
    *player = ng_session_player_from(client->game, world, index == 0 ? self : there);
    smooth_player(client, player);
    return true;
}

ng_session_status ng_session_client_status(const ng_session_client *client)
{
    if (client == NULL)
        return (ng_session_status){NG_SESSION_CLOSED, "client must not be NULL", .cause = ""};
    ng_session_status status = {client->state, client->reason.text, .cause = client->news.cause.text};
    const ng_world *world = ng_session_client_world(client);
    if (world == NULL)
        return status;
    const ng_client_stats stats = ng_client_session_statistics(client->session);
    const ng_controls controls = ng_client_session_controls(client->session);
    const ng_pick pick = ng_client_session_hover(client->session, &controls).pick;
    const ng_player *self = ng_client_session_self(client->session);
    status.player = self->number;
    status.hovered = ng_id_key(pick.prop);
    status.is_over_handle = pick.handle != NG_HANDLE_NONE && pick.handle != NG_HANDLE_CARRY;
    status.is_dragging = ng_is_dragging(self);
    status.round_trip = ng_time_to_seconds(stats.round_trip);
    status.unconfirmed = stats.unconfirmed;
    status.hash = world->hash;
    status.corrections = stats.mispredictions;
    status.unprovoked = stats.unprovoked;
    return status;
}
