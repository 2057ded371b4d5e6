// Inside the client: from the server's news to its world, in a first session or a later one.
#include "client/net/rejoin.h"
#include "client/net/state.h"
#include "shared/sim/place/ghost.h"

#include <string.h>

static void drop_lost_session(ng_client *client)
{
    if (!client->connection.lost_session)
        return;
    client->connection.lost_session = client->has_joined = false;
    ng_inbox_free(&client->inbox);
    client->inbox = (ng_inbox){0};
    ng_level_destroy(client->arrival.level);
    client->arrival = (ng_joined_level){0};
    client->hello.session = ng_secret_number();
}

static bool read_packet(void *context, const uint8_t *bytes, size_t size)
{
    ng_client *client = context;
    return ng_inbox_take(&client->inbox, bytes, size, client->now);
}

/// A still mouse makes no commands, but someone else may have put a prop where the ghost is.
static bool is_ghost_stale(const ng_client *client)
{
    const ng_ghost fresh = ng_ghost_find(client->predictor.world, ng_client_self(client));
    return memcmp(&fresh, &ng_client_self(client)->status.ghost, sizeof(fresh)) != 0;
}

static bool reconcile(ng_predictor *predictor, ng_scene *scene, const ng_server_state *received, ng_time now)
{
    scene->now = now;
    const ng_reconcile_watcher watcher = {scene, ng_scene_apply_event, ng_scene_apply_player_update};
    return ng_predictor_reconcile(predictor, received, &watcher);
}

/// On the same map, the player stays where they were, with the tool that they had.
static void take_up_controls(ng_client *client, bool stays)
{
    const ng_status *status = &ng_client_self(client)->status;
    client->commanded = (ng_controls){status->eye, status->input};
    client->controls = stays ? client->controls : client->commanded;
    client->last_made = status->last_command;
    client->unseen_ticks.count = 0;
}

/// Puts the session's first world in place of whatever was shown.
static void move_in(ng_client *client, const ng_predictor *fresh, const ng_scene *scene)
{
    const ng_joined_level *arrival = &client->arrival;
    const bool is_same_map = client->home.level != NULL && arrival->level_digest == client->home.level_digest;
    if (client->home.level != NULL) {
        const ng_rejoin_cause cause =
            arrival->welcome.run == client->home.welcome.run ? NG_REJOIN_DROPPED : NG_REJOIN_RESTARTED;
        client->last_rejoin =
            ng_rejoin_describe(is_same_map ? cause : NG_REJOIN_OTHER_MAP, &client->predictor, fresh);
        client->rejoins++;
        client->may_have_lost_edits =
            client->may_have_lost_edits || ng_predictor_pending_actions(&client->predictor) > 0 ||
            (cause == NG_REJOIN_RESTARTED && client->predictor.save_state >= NG_SAVE_UNDER_WAY);
    }
    ng_scene_free(&client->scene);
    ng_predictor_free(&client->predictor);
    ng_level_destroy(client->home.level);
    client->predictor = *fresh;
    client->scene = *scene;
    client->scene.host_changes = 0; // so far they have only built the world
    client->home = *arrival;
    client->arrival = (ng_joined_level){0};
    client->has_joined = true;
    client->hello.wanted_number = fresh->player <= UINT16_MAX ? fresh->player : 0;
    take_up_controls(client, is_same_map);
}

static bool take_first_news(ng_client *client, const ng_server_state *received)
{
    ng_predictor fresh = {ng_world_create(client->arrival.level), client->arrival.welcome.player,
                          client->predictor.mode, .corrections = client->predictor.corrections};
    fresh.world->undo_owner = fresh.player;
    ng_scene scene = ng_scene_make(fresh.world, fresh.player);
    if (reconcile(&fresh, &scene, received, client->now)) {
        move_in(client, &fresh, &scene);
        return true;
    }
    ng_scene_free(&scene);
    ng_predictor_free(&fresh);
    return false;
}

static bool take_news(ng_client *client)
{
    if (!client->has_joined && client->arrival.level == NULL)
        client->arrival = ng_inbox_take_level(&client->inbox, &client->map_cache);
    ng_server_state received;
    if ((!client->has_joined && client->arrival.level == NULL) ||
        !ng_inbox_take_state(&client->inbox, &received))
        return true;
    if (client->has_joined ? !reconcile(&client->predictor, &client->scene, &received, client->now)
                           : !take_first_news(client, &received))
        return false;
    client->preview_is_stale = true;
    if (received.events->count > 0)
        client->ghost_is_stale = is_ghost_stale(client);
    return true;
}

void ng_client_read_wire(ng_client *client, ng_time now)
{
    client->now = now;
    ng_connection_receive(&client->connection, now, read_packet, client);
}

void ng_client_receive(ng_client *client, ng_time now)
{
    ng_client_read_wire(client, now);
    if (client->connection.state != NG_CONNECTION_OPEN)
        return;
    if (!take_news(client) || client->inbox.corrupt)
        ng_connection_fail(&client->connection, "sent a world that makes no sense");
    drop_lost_session(client);
}
