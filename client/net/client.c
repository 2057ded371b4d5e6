#include "client/net/state.h"
#include "shared/session/predict/sync_test.h"
#include "shared/sim/edit/step.h"

#include <string.h>

#define LONGEST_BACKLOG (10 * NG_SECOND)

ng_client *ng_client_create(const ng_client_desc *desc, ng_time now)
{
    ng_client *client = ng_alloc(1, sizeof(*client));
    client->hello = desc->hello;
    client->hello.session = ng_secret_number();
    client->map_cache.uses_disk = desc->connection.caches_maps;
    client->watcher = desc->watcher;
    client->predictor.mode.predicts = !desc->no_predict;
    client->now = now;
    client->started_at = now - ng_ticks_to_time(desc->first_tick);
    client->sent_at = now - NG_SECOND;
    client->commanded_tick = -1;
    ng_connection_open(&client->connection, &desc->connection, now);
    return client;
}

void ng_client_destroy(ng_client *client)
{
    if (client == NULL)
        return;
    ng_connection_close(&client->connection);
    ng_inbox_free(&client->inbox);
    ng_map_cache_free(&client->map_cache);
    ng_scene_free(&client->scene);
    ng_predictor_free(&client->predictor);
    ng_level_destroy(client->arrival.level);
    ng_level_destroy(client->home.level);
    free(client->unseen_ticks.items);
    free(client);
}

ng_client_state ng_client_state_of(const ng_client *client)
{
    switch (client->connection.state) {
    case NG_CONNECTION_CALLING:
        return NG_CLIENT_CONNECTING;
    case NG_CONNECTION_OPEN:
        return client->predictor.has_state ? NG_CLIENT_PLAYING : NG_CLIENT_LOADING;
    case NG_CONNECTION_CLOSING:
        return NG_CLIENT_LEAVING;
    case NG_CONNECTION_CLOSED:
        return NG_CLIENT_LEFT;
    default:
        return NG_CLIENT_FAILED;
    }
}

const ng_error *ng_client_error(const ng_client *client)
{
    return &client->connection.error;
}

/// What the server said is true of the world that it has confirmed; what is drawn may be ahead of that.
static ng_save_state shown_save_state(const ng_client *client)
{
    const ng_predictor *predictor = &client->predictor;
    const ng_save_state told = predictor->save_state;
    const bool is_ahead = predictor->has_state && (predictor->world->hash != predictor->confirmed_hash ||
                                                   ng_predictor_pending_actions(predictor) > 0);
    return is_ahead && (told == NG_SAVE_DONE || told == NG_SAVE_OWN_DONE) ? NG_SAVE_UNDER_WAY : told;
}

ng_client_stats ng_client_statistics(const ng_client *client)
{
    const ng_predictor *predictor = &client->predictor;
    return (ng_client_stats){
        .commands = client->commands,
        .mispredictions = predictor->corrections.count,
        .unprovoked = predictor->corrections.unprovoked,
        .last_misprediction = predictor->corrections.last,
        .response_ticks = client->response_ticks,
        .bytes_up = client->connection.link.up.bytes,
        .bytes_down = client->connection.link.down.bytes,
        .longest_queue = client->connection.link.longest_wait,
        .malformed = client->connection.endpoint.malformed,
        .snapshots = client->inbox.snapshots,
        .unconfirmed = predictor->pending.count,
        .unconfirmed_actions = ng_predictor_pending_actions(predictor),
        .confirmed_hash = predictor->confirmed_hash,
        .in_sync = predictor->in_sync,
        .round_trip = client->inbox.trip.smooth,
        .silence = client->now - client->connection.heard_at,
        .progress = ng_inbox_progress(&client->inbox),
        .save_state = shown_save_state(client),
        .slowdown = client->inbox.overload + 1,
        .is_rejoining = predictor->has_state && !client->has_joined,
        .is_turned_away = client->connection.is_turned_away,
        .rejoins = client->rejoins,
        .may_have_lost_edits = client->may_have_lost_edits,
        .last_rejoin = client->rejoins > 0 ? client->last_rejoin.text : NULL,
        .server_run = client->home.welcome.run,
        .level_digest = client->home.level_digest,
    };
}

ng_time ng_client_epoch(const ng_client *client)
{
    return client->started_at;
}

ng_link *ng_client_link(ng_client *client)
{
    return &client->connection.link;
}

const ng_scene *ng_client_scene(const ng_client *client)
{
    return &client->scene;
}

const ng_player *ng_client_self(const ng_client *client)
{
    return ng_world_player(client->predictor.world, client->predictor.player);
}

const char *ng_client_test_sync(ng_client *client)
{
    client->preview_is_stale = true;
    return ng_sync_test(&client->predictor);
}

ng_prediction_mode ng_client_mode(const ng_client *client)
{
    return client->predictor.mode;
}

void ng_client_set_mode(ng_client *client, ng_prediction_mode mode)
{
    ng_predictor_set_mode(&client->predictor, mode);
    client->preview_is_stale = true;
}

const ng_server_view *ng_client_server_view(const ng_client *client)
{
    return &client->predictor.server_view;
}

ng_controls ng_client_controls(const ng_client *client)
{
    return client->controls;
}

bool ng_client_is_paused(const ng_client *client)
{
    const ng_predictor *predictor = &client->predictor;
    return !client->has_joined || client->connection.state == NG_CONNECTION_FAILED ||
           (predictor->pending.count > 0 &&
            client->now - predictor->pending.items[0].made_at > LONGEST_BACKLOG);
}

static bool same_controls(const ng_controls *a, const ng_controls *b)
{
    return memcmp(a, b, sizeof(*a)) == 0;
}

void ng_client_steer(ng_client *client, const ng_controls *controls)
{
    if (ng_client_is_paused(client) || same_controls(controls, &client->controls))
        return;
    client->controls = *controls;
    client->preview_is_stale = true;
}

ng_cursor_hit ng_client_hover(const ng_client *client, const ng_controls *controls)
{
    ng_player self = *ng_client_self(client);
    self.status.eye = controls->eye;
    self.status.input = controls->input;
    return ng_cursor_hover(client->predictor.world, &self);
}

static int64_t current_tick(const ng_client *client)
{
    return ng_time_to_ticks(client->now - client->started_at);
}

static bool has_moved(const ng_client *client)
{
    return client->ghost_is_stale || !same_controls(&client->controls, &client->commanded);
}

/// What takes the player from the last command to the controls; a GOTO if that is too far to move.
static ng_command motion_command(const ng_client *client)
{
    const ng_point from = client->commanded.eye;
    const ng_point to = client->controls.eye;
    const ng_point move = {to.x - from.x, to.y - from.y, to.z - from.z};
    ng_command command = {.tick = (uint32_t)current_tick(client), .input = client->controls.input};
    if (abs(move.x) > NG_LONGEST_MOVE || abs(move.y) > NG_LONGEST_MOVE || abs(move.z) > NG_LONGEST_MOVE)
        command.action = (ng_action){NG_ACTION_GOTO, .destination = to};
    else
        command.move = move;
    return command;
}

static void commit(ng_client *client, const ng_command *command)
{
    ng_predictor_run(&client->predictor, command, client->now);
    if (client->watcher.made != NULL)
        client->watcher.made(client->watcher.context, client->predictor.player, command);
    client->commanded = client->controls;
    client->commanded_tick = current_tick(client);
    client->ghost_is_stale = false;
    client->has_urgent_command = client->has_urgent_command || command->action.type != NG_ACTION_NONE;
    client->last_made++;
    client->commands++;
    NG_PUSH(client->unseen_ticks, client->commanded_tick);
}

static void act_on(ng_client *client, ng_action_type action, ng_pick expected)
{
    const bool lets_go = client->has_joined && (action == NG_ACTION_RELEASE || action == NG_ACTION_CANCEL);
    if ((ng_client_is_paused(client) && !lets_go) || (action == NG_ACTION_NONE && !has_moved(client)))
        return;
    ng_command command = motion_command(client);
    if (command.action.type == NG_ACTION_GOTO && action != NG_ACTION_NONE && action != NG_ACTION_GOTO) {
        commit(client, &command); // a command has room for one action
        command = motion_command(client);
    }
    if (action == NG_ACTION_GOTO)
        command = (ng_command){command.tick, command.input,
                               .action = {action, .destination = client->controls.eye}};
    else if (action != NG_ACTION_NONE)
        command.action = (ng_action){action, .expected = expected};
    // Without prediction the world is a round trip behind, and says nothing of what was meant.
    if (ng_action_has_subject(action) && client->predictor.mode.predicts)
        command.action.subject = ng_step_subject(client->predictor.world, client->predictor.player, action);
    commit(client, &command);
}

void ng_client_act(ng_client *client, ng_action_type action)
{
    act_on(client, action,
           action == NG_ACTION_PRESS ? ng_client_hover(client, &client->controls).pick : (ng_pick){0});
}

void ng_client_pick_up(ng_client *client, bool cursor_counts)
{
    const ng_world *world = client->predictor.world;
    const ng_ids selection = ng_selection_of(world, client->predictor.player);
    ng_controls controls = client->controls;
    const ng_status looking = {.eye = controls.eye, .input = controls.input};
    ng_id id = cursor_counts ? ng_cursor_prop(world, &looking, NG_SIGHT_ALL) : (ng_id){0};
    if (!ng_id_is_set(id) && selection.count == 1)
        id = selection.items[0];
    if (ng_id_is_set(id) && !ng_is_holding(ng_client_self(client))) {
        const ng_dvec angles = ng_rotation_angles(ng_world_prop(world, id)->pose.rotation);
        controls.input.tool.yaw = ng_heading_from(angles.z);
        ng_client_steer(client, &controls);
    }
    act_on(client, NG_ACTION_PICK_UP, (ng_pick){.prop = id});
}

/// Read off the world that is about to be drawn, so it holds with prediction and without.
static void measure_response(ng_client *client)
{
    const uint32_t shown = ng_client_self(client)->status.last_command;
    const size_t still_unseen = ng_counter_after(client->last_made, shown) ? client->last_made - shown : 0;
    if (client->unseen_ticks.count <= still_unseen)
        return;
    const int64_t waited = current_tick(client) - client->unseen_ticks.items[0];
    if (waited > client->response_ticks)
        client->response_ticks = waited;
    NG_DROP_FRONT(client->unseen_ticks, client->unseen_ticks.count - still_unseen);
}

static void update_scene(ng_client *client)
{
    // An overloaded server gets fewer commands, and the preview keeps up with the mouse between them.
    if (current_tick(client) > client->commanded_tick + client->inbox.overload)
        ng_client_act(client, NG_ACTION_NONE);
    if (!has_moved(client)) {
        ng_predictor_end_preview(&client->predictor);
    } else if (client->preview_is_stale) {
        const ng_command command = motion_command(client);
        ng_predictor_preview(&client->predictor, &command);
    }
    client->preview_is_stale = false;
    measure_response(client);
    client->scene.now = client->now;
    ng_scene_update(&client->scene, client->shown_mispredictions != client->predictor.corrections.count);
    client->shown_mispredictions = client->predictor.corrections.count;
}

void ng_client_present(ng_client *client)
{
    if (client->connection.state != NG_CONNECTION_OPEN)
        return;
    if (client->predictor.has_state)
        update_scene(client);
    ng_client_send_if_due(client);
}

void ng_client_leave(ng_client *client)
{
    ng_connection_leave(&client->connection, client->now);
}
