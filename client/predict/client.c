#include "client/predict/client.h"

#include "client/predict/rejoin.h"
#include "client/predict/sync_test.h"
#include "client/predict/upload.h"
#include "shared/sim/ghost.h"
#include "shared/sim/step.h"

#include <string.h>

#define LONGEST_BACKLOG (10 * NG_SECOND)
#define HELLO_INTERVAL (NG_SECOND / 10)

// With nothing else to say. A holder must be heard well within the two seconds that keep a hold.
#define HOLDING_INTERVAL (NG_SECOND / 10)
#define IDLE_INTERVAL (NG_SECOND / 2)

struct ng_client {
    ng_hello hello;
    ng_connection connection;
    ng_inbox inbox;
    ng_client_watcher watcher;
    ng_arrival arrival; // of this session, until it has joined...
    ng_arrival home;    // ...and of the session that the predictor's world comes from
    bool has_joined;
    uint32_t rejoins;
    ng_sentence last_rejoin;
    ng_predictor predictor;
    ng_scene scene;
    ng_time started_at, now, sent_at;

    ng_controls controls, commanded; // the newest, and those of the last command
    int64_t commanded_tick;
    bool ghost_is_stale, preview_is_stale, has_urgent_command;
    uint32_t last_made;
    NG_ARRAY(int64_t) unseen_ticks; // of the commands that no frame has shown yet, oldest first
    uint64_t commands, shown_mispredictions;
    int64_t response_ticks;
};

ng_client *ng_client_create(const ng_client_desc *desc, ng_time now)
{
    ng_client *client = ng_alloc(1, sizeof(*client));
    client->hello = desc->hello;
    client->hello.session = ng_secret_number();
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
        .is_rejoining = predictor->has_state && !client->has_joined,
        .is_turned_away = client->connection.is_turned_away,
        .rejoins = client->rejoins,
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

static void drop_lost_session(ng_client *client)
{
    if (!client->connection.lost_session)
        return;
    client->connection.lost_session = client->has_joined = false;
    ng_inbox_free(&client->inbox);
    client->inbox = (ng_inbox){0};
    ng_level_destroy(client->arrival.level);
    client->arrival = (ng_arrival){0};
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

static bool reconcile(ng_predictor *predictor, ng_scene *scene, const ng_news *news, ng_time now)
{
    scene->now = now;
    const ng_news_watcher watcher = {scene, ng_scene_hear_event, ng_scene_hear_sighting};
    return ng_predictor_reconcile(predictor, news, &watcher);
}

/// On the same map, the player stays where they were, with the tool that they had.
static void take_up_controls(ng_client *client, bool stays)
{
    const ng_status *status = &ng_client_self(client)->status;
    client->commanded = (ng_controls){status->eye, status->stance};
    client->controls = stays ? client->controls : client->commanded;
    client->last_made = status->last_command;
    client->unseen_ticks.count = 0;
}

/// Puts the session's first world in place of whatever was shown.
static void move_in(ng_client *client, const ng_predictor *fresh, const ng_scene *scene)
{
    const ng_arrival *arrival = &client->arrival;
    const bool is_same_map = client->home.level != NULL && arrival->level_digest == client->home.level_digest;
    if (client->home.level != NULL) {
        const ng_rejoin_cause cause =
            arrival->welcome.run == client->home.welcome.run ? NG_REJOIN_DROPPED : NG_REJOIN_RESTARTED;
        client->last_rejoin =
            ng_rejoin_describe(is_same_map ? cause : NG_REJOIN_OTHER_MAP, &client->predictor, fresh->world);
        client->rejoins++;
    }
    ng_scene_free(&client->scene);
    ng_predictor_free(&client->predictor);
    ng_level_destroy(client->home.level);
    client->predictor = *fresh;
    client->scene = *scene;
    client->home = *arrival;
    client->arrival = (ng_arrival){0};
    client->has_joined = true;
    client->hello.wanted_number = fresh->player <= UINT16_MAX ? fresh->player : 0;
    take_up_controls(client, is_same_map);
}

static bool take_first_news(ng_client *client, const ng_news *news)
{
    ng_predictor fresh = {ng_world_create(client->arrival.level), client->arrival.welcome.player,
                          client->predictor.mode, .corrections = client->predictor.corrections};
    fresh.world->historian = fresh.player;
    ng_scene scene = ng_scene_make(fresh.world, fresh.player);
    if (reconcile(&fresh, &scene, news, client->now)) {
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
        client->arrival = ng_inbox_take_level(&client->inbox);
    ng_news news;
    if ((!client->has_joined && client->arrival.level == NULL) || !ng_inbox_take_news(&client->inbox, &news))
        return true;
    if (client->has_joined ? !reconcile(&client->predictor, &client->scene, &news, client->now)
                           : !take_first_news(client, &news))
        return false;
    client->preview_is_stale = true;
    if (news.events->count > 0)
        client->ghost_is_stale = is_ghost_stale(client);
    return true;
}

void ng_client_receive(ng_client *client, ng_time now)
{
    client->now = now;
    ng_connection_receive(&client->connection, now, read_packet, client);
    if (client->connection.state != NG_CONNECTION_OPEN)
        return;
    if (!take_news(client) || client->inbox.corrupt)
        ng_connection_fail(&client->connection, "sent a world that makes no sense");
    drop_lost_session(client);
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
    self.status.stance = controls->stance;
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
    ng_command command = {.tick = (uint32_t)current_tick(client), .stance = client->controls.stance};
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
        command = (ng_command){command.tick, command.stance,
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
    const ng_status looking = {.eye = controls.eye, .stance = controls.stance};
    ng_id id = cursor_counts ? ng_cursor_prop(world, &looking, NG_SIGHT_ALL) : (ng_id){0};
    if (!ng_id_is_set(id) && selection.count == 1)
        id = selection.items[0];
    if (ng_id_is_set(id) && !ng_is_holding(ng_client_self(client))) {
        const ng_dvec angles = ng_rotation_angles(ng_world_prop(world, id)->pose.rotation);
        controls.stance.tool.yaw = ng_heading_from(angles.z);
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
    if (current_tick(client) > client->commanded_tick)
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

static ng_time send_interval(const ng_client *client)
{
    if (!client->connection.has_heard)
        return client->connection.has_spoken ? HELLO_INTERVAL : 0;
    if (client->has_urgent_command || client->inbox.has_revived)
        return 0;
    if ((client->has_joined && client->predictor.pending.count > 0) || client->inbox.needs_answer)
        return NG_SEND_INTERVAL;
    if (!client->has_joined)
        return HELLO_INTERVAL;
    return ng_is_holding(ng_client_self(client)) ? HOLDING_INTERVAL : IDLE_INTERVAL;
}

static void send_hello(ng_client *client)
{
    const ng_credentials *credentials = &client->connection.desc.credentials;
    const ng_key *server_key = &client->connection.server_key;
    ng_message message = {NG_MESSAGE_HELLO, .hello = client->hello};
    message.hello.resumes = client->inbox.has_heard;
    message.hello.stamps = ng_round_trip_stamp(&client->inbox.trip, client->now);
    message.hello.token = ng_credentials_token(credentials, server_key, client->hello.name.text);
    message.hello.password_proof = ng_password_proof(&credentials->password, server_key);
    message.hello.only_views = credentials->only_views;
    ng_connection_send(&client->connection, &message, client->now);
}

static void send_upload(ng_client *client)
{
    ng_message message;
    message.type = NG_MESSAGE_UPLOAD;
    ng_upload_fill(&message.upload, &client->inbox, client->has_joined ? &client->predictor : NULL,
                   client->now);
    ng_flow_spend(&client->inbox.trip.valve, ng_connection_send(&client->connection, &message, client->now),
                  client->now);
    ng_upload_note_sent(&message.upload, &client->predictor, client->now);
    client->inbox.needs_answer = client->inbox.has_revived = client->has_urgent_command = false;
}

void ng_client_present(ng_client *client)
{
    if (client->connection.state != NG_CONNECTION_OPEN)
        return;
    if (client->predictor.has_state)
        update_scene(client);
    const ng_time interval = send_interval(client);
    const ng_time waited = client->now - client->sent_at;
    if (!client->connection.seal.is_ready || waited < interval ||
        !ng_flow_may_send(&client->inbox.trip.valve, client->now))
        return;
    (client->connection.has_heard ? send_upload : send_hello)(client);
    // Keeping to the grid gives a true 30 a second, whatever the frame rate.
    client->sent_at = waited < 2 * interval ? client->sent_at + interval : client->now;
}

void ng_client_leave(ng_client *client)
{
    ng_connection_leave(&client->connection, client->now);
}
