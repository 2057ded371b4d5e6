#include "shared/session/predict/client_session.h"

#include "shared/session/predict/reloads.h"
#include "shared/session/predict/response_meter.h"
#include "shared/session/predict/sync_test.h"
#include "shared/session/predict/walk_camera.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/move/player_move.h"
#include "shared/sim/move/walking.h"
#include "shared/sim/place/ghost.h"

#include <string.h>

/// Input pauses when the oldest unconfirmed command is this old.
#define LONGEST_BACKLOG (10 * NG_SECOND)

struct ng_client_session {
    ng_level_source levels;
    ng_client_watcher watcher;
    ng_time started_at, now, heard_at;
    bool is_stopped;

    ng_inbox inbox;
    ng_outbox outbox;
    ng_joined_level incoming; // has arrived, and waits for the first snapshot
    bool has_joined;          // false again during a rejoin

    ng_joined_level current; // that the predictor's world is built on
    ng_predictor predictor;
    ng_scene scene;
    ng_command_maker maker;
    ng_walk_camera walk_camera;
    int64_t next_walk_tick;
    bool preview_is_stale;
    ng_filter *filter;
    ng_chat chat;

    uint64_t commands, shown_mispredictions;
    ng_response_meter response;
    ng_rejoin last_rejoin;
    bool may_have_lost_edits;
    uint32_t reloads;
};

ng_client_session *ng_client_session_create(const ng_client_session_desc *desc, ng_time now)
{
    ng_client_session *session = ng_alloc(1, sizeof(*session));
    session->levels = desc->levels;
    session->filter = ng_filter_create();
    session->watcher = desc->watcher;
    session->now = session->heard_at = now;
    session->started_at = now - ng_ticks_to_time(desc->first_tick);
    session->outbox = ng_outbox_make(desc->uplink, &desc->hello, now);
    session->predictor.mode.predicts = !desc->no_predict;
    session->maker.commanded_tick = -1;
    return session;
}

static void free_world(ng_client_session *session)
{
    ng_scene_free(&session->scene);
    ng_predictor_free(&session->predictor);
    ng_level_destroy(session->current.level);
}

void ng_client_session_destroy(ng_client_session *session)
{
    if (session == NULL)
        return;
    free_world(session);
    ng_inbox_free(&session->inbox);
    ng_level_destroy(session->incoming.level);
    ng_free(session->response.unshown.items);
    ng_filter_destroy(session->filter);
    ng_chat_free(&session->chat);
    ng_free(session);
}

// From the server to the world.

bool ng_client_session_take_datagram(ng_client_session *session, const uint8_t *bytes, size_t size,
                                     ng_time now)
{
    if (!ng_inbox_take(&session->inbox, bytes, size, now))
        return false;
    session->outbox.is_answered = true;
    session->heard_at = now;
    return true;
}

static bool reconcile(ng_predictor *predictor, ng_scene *scene, const ng_server_state *received, ng_time now)
{
    scene->now = now;
    const ng_reconcile_watcher watcher = {scene, ng_scene_apply_event, ng_scene_apply_player_update};
    return ng_predictor_reconcile(predictor, received, &watcher);
}

static void take_world(ng_client_session *session, const ng_predictor *fresh, const ng_scene *scene)
{
    free_world(session);
    session->predictor = *fresh;
    session->scene = *scene;
    session->scene.host_changes = 0; // the host's events so far have only built the world
    session->current = session->incoming;
    session->incoming = (ng_joined_level){0};
}

/// Puts the first world of a join in place of whatever was shown.
static void replace_shown_world(ng_client_session *session, const ng_predictor *fresh, const ng_scene *scene)
{
    const bool is_rejoin = session->current.level != NULL;
    if (is_rejoin) {
        const uint32_t number = session->last_rejoin.number + 1;
        session->last_rejoin =
            ng_rejoin_compare(&session->predictor, &session->current, fresh, &session->incoming);
        session->last_rejoin.number = number;
        session->may_have_lost_edits |= session->last_rejoin.may_have_lost_edits;
    }
    take_world(session, fresh, scene);
    session->has_joined = true;
    ng_bulk_channel_start(&session->inbox.bulk, &session->inbox.trip, 0, session->now);
    session->outbox.hello.wanted_number = fresh->player <= UINT16_MAX ? fresh->player : 0;
    session->response.unshown.count = 0;

    // On the same map, the player stays where they were, with the tool that they had.
    const ng_status *status = &ng_client_session_self(session)->status;
    session->maker.commanded = (ng_controls){status->eye, status->input};
    if (!is_rejoin || session->last_rejoin.cause == NG_REJOIN_OTHER_MAP) {
        session->maker.controls = session->maker.commanded;
        ng_filter_clear(session->filter, UINT32_MAX);
    }
}

/// Puts the first world after a reload in place of the last, and goes on with all that was under way.
static bool resume_after_reload(ng_client_session *session, ng_predictor *fresh, const ng_scene *scene,
                                const ng_reloads *reloads)
{
    if (!ng_reloads_carry_commands(reloads, &session->predictor, fresh, session->now))
        return false;
    ng_reloads_renumber_filter(reloads, session->filter);
    take_world(session, fresh, scene);
    session->outbox.is_urgent = true;
    session->reloads++;
    return true;
}

/// From a state whose events build a world on the incoming level.
static bool build_world(ng_client_session *session, const ng_server_state *received,
                        const ng_reloads *reloads)
{
    ng_predictor fresh = {ng_world_create(session->incoming.level), session->incoming.welcome.player,
                          session->predictor.mode, .corrections = session->predictor.corrections};
    fresh.world->undo_owner = fresh.player;
    ng_scene scene = ng_scene_make(fresh.world, fresh.player);
    const bool is_built = reconcile(&fresh, &scene, received, session->now);
    if (is_built && !session->has_joined) {
        replace_shown_world(session, &fresh, &scene);
        return true;
    }
    if (is_built && resume_after_reload(session, &fresh, &scene, reloads))
        return true;
    ng_scene_free(&scene);
    ng_predictor_free(&fresh);
    return false;
}

/// The events before the last reload are of worlds that are gone, so they are taken out of `received`.
static bool apply_state(ng_client_session *session, ng_server_state *received, const ng_reloads *reloads)
{
    if (reloads->messages.count > 0) {
        const ng_pack level = reloads->messages.items[reloads->messages.count - 1].level;
        const ng_welcome welcome = (session->has_joined ? session->current : session->incoming).welcome;
        ng_level_destroy(session->incoming.level);
        session->incoming = ng_joined_level_decode(&session->levels, level, welcome);
        received->events = &reloads->later;
    } else if (session->has_joined) {
        return reconcile(&session->predictor, &session->scene, received, session->now);
    }
    return session->incoming.level != NULL && build_world(session, received, reloads);
}

/// A still mouse makes no commands, but someone else may have put a prop where the ghost is.
static bool is_ghost_stale(const ng_client_session *session)
{
    const ng_player *self = ng_client_session_self(session);
    const ng_ghost fresh = ng_ghost_find(session->predictor.world, self);
    return memcmp(&fresh, &self->status.ghost, sizeof(fresh)) != 0;
}

/// Whether a command with this input would change the walker, which is then left in `*after`. Without
/// prediction there is no telling.
static bool moves_walker(ng_client_session *session, ng_walk_input input, ng_walker *after)
{
    ng_predictor_end_preview(&session->predictor);
    session->preview_is_stale = true;
    const ng_walker *walker = &ng_client_session_self(session)->status.walker;
    if (!session->predictor.mode.predicts) {
        *after = session->walk_camera.walker;
        return input.ticks > 0;
    }
    *after = ng_walker_after(session->predictor.world, *walker, input);
    return memcmp(after, walker, sizeof(*after)) != 0;
}

static bool is_walled_in(ng_client_session *session)
{
    ng_walker after;
    return ng_command_maker_walks(&session->maker) && moves_walker(session, (ng_walk_input){0}, &after);
}

/// Call it whenever the walker may have moved.
static void follow_walker(ng_client_session *session)
{
    ng_command_maker *maker = &session->maker;
    const ng_status *status = &ng_client_session_self(session)->status;
    if (!ng_command_maker_walks(maker) || !ng_is_walking(status))
        return;
    ng_walk_camera_correct(&session->walk_camera, status->walker, session->now);
    const ng_point eye = ng_point_add(ng_walker_eye(&status->walker), maker->eye_offset);
    session->preview_is_stale |= !ng_point_equal(eye, maker->controls.eye);
    maker->controls.eye = eye;
}

bool ng_client_session_update(ng_client_session *session, ng_time now)
{
    session->now = now;
    if (!session->has_joined && session->incoming.level == NULL)
        session->incoming = ng_inbox_take_level(&session->inbox, &session->levels);
    const bool has_level = session->has_joined || session->incoming.level != NULL;
    ng_server_state received;
    if (!has_level || !ng_inbox_take_state(&session->inbox, &received))
        return !session->inbox.corrupt;
    const bool is_join = !session->has_joined;
    const ng_events *events = received.events;
    ng_reloads reloads;
    const bool is_applied = ng_reloads_read(&reloads, events) && apply_state(session, &received, &reloads);
    ng_reloads_free(&reloads);
    if (!is_applied)
        return false;
    ng_chat_take(&session->chat, events, session->predictor.player, is_join, now);
    session->preview_is_stale = true;
    if (events->count > 0)
        session->maker.is_stale = is_ghost_stale(session) || is_walled_in(session);
    follow_walker(session);
    return true;
}

void ng_client_session_rejoin(ng_client_session *session, uint64_t secret)
{
    session->has_joined = false;
    ng_inbox_free(&session->inbox);
    session->inbox = (ng_inbox){0};
    ng_level_destroy(session->incoming.level);
    session->incoming = (ng_joined_level){0};
    session->outbox.hello.session = secret;
    ng_outbox_repeat_hello(&session->outbox);
}

// From the controls to the server.

void ng_client_session_stop(ng_client_session *session)
{
    session->is_stopped = true;
}

bool ng_client_session_is_paused(const ng_client_session *session)
{
    const ng_command_queue *queue = &session->predictor.queue;
    return !session->has_joined || session->is_stopped ||
           (queue->pending.count > 0 && session->now - queue->pending.items[0].made_at > LONGEST_BACKLOG);
}

void ng_client_session_steer(ng_client_session *session, const ng_controls *controls)
{
    if (!ng_client_session_is_paused(session) && ng_command_maker_steer(&session->maker, controls))
        session->preview_is_stale = true;
}

ng_filter *ng_client_session_filter(const ng_client_session *session)
{
    return session->filter;
}

const ng_world *ng_client_session_filtered(const ng_client_session *session)
{
    return ng_filter_apply(session->filter, session->predictor.world);
}

static ng_player self_with(const ng_client_session *session, const ng_controls *controls)
{
    ng_player self = *ng_client_session_self(session);
    self.status.eye = controls->eye;
    self.status.input = controls->input;
    return self;
}

ng_cursor_hit ng_client_session_hover(const ng_client_session *session, const ng_controls *controls)
{
    const ng_player self = self_with(session, controls);
    return ng_cursor_hover(ng_client_session_filtered(session), &self, ng_tool_matters(controls->input.tool));
}

static int64_t current_tick(const ng_client_session *session)
{
    return ng_time_to_ticks(session->now - session->started_at);
}

/// `walk` has the keys and the ticks, if any pass.
static void make_walking_command(ng_client_session *session, ng_action action, ng_walk_input walk)
{
    const int64_t tick = current_tick(session);
    ng_command command = ng_command_maker_build(&session->maker, tick, action);
    command.input.walk = walk;
    if (command.action.type == NG_ACTION_GOTO || !ng_command_maker_walks(&session->maker)) {
        session->walk_camera = ng_walk_camera_make(ng_walker_at(session->maker.controls.eye), session->now);
        session->maker.eye_offset = (ng_point){0};
        session->next_walk_tick = tick;
    }
    // The server knows nothing of the filter, nor of the models that are picked in place of boxes.
    if (ng_filter_is_active(session->filter) ||
        (session->filter->picker.pick != NULL && ng_id_is_set(action.expected.prop) &&
         (action.type == NG_ACTION_PRESS || action.type == NG_ACTION_PICK_UP)))
        command.input.tool = ng_tool_with(command.input.tool, NG_SWITCH_NAMED, true);
    ng_command_maker_commit(&session->maker, tick);
    ng_predictor_run(&session->predictor, &command, session->now);
    if (session->watcher.made != NULL)
        session->watcher.made(session->watcher.context, session->predictor.player, &command);
    session->outbox.is_urgent |= command.action.type != NG_ACTION_NONE;
    session->commands++;
    NG_PUSH(session->response.unshown, tick);
    follow_walker(session);
}

static void make_command(ng_client_session *session, ng_action action)
{
    make_walking_command(session, action, session->maker.controls.input.walk);
}

static void act(ng_client_session *session, ng_action action)
{
    const ng_action_type type = action.type;
    const ng_predictor *predictor = &session->predictor;
    const bool ends_drag = session->has_joined && (type == NG_ACTION_RELEASE || type == NG_ACTION_CANCEL);
    if ((ng_client_session_is_paused(session) && !ends_drag) ||
        (type == NG_ACTION_NONE && !ng_command_maker_has_moved(&session->maker)))
        return;
    if (type != NG_ACTION_NONE && type != NG_ACTION_GOTO && ng_command_maker_needs_goto(&session->maker))
        make_command(session, (ng_action){.type = NG_ACTION_GOTO});
    // Without prediction the world is a round trip behind, and says nothing of what was meant.
    if (ng_action_has_subject(type) && predictor->mode.predicts)
        action.subject = ng_step_subject(predictor->world, predictor->player, type);
    if (ng_actions[type]->posts) {
        const ng_player self = self_with(session, &session->maker.controls);
        if (type == NG_ACTION_PING)
            action.destination = ng_cursor_spot(ng_client_session_filtered(session), &self.status);
        if (!ng_chat_submit(&session->chat, &self, ng_command_queue_last(&predictor->queue) + 1, &action,
                            session->now))
            return;
    }
    make_command(session, action);
}

void ng_client_session_go_to(ng_client_session *session, ng_point eye)
{
    if (ng_client_session_is_paused(session))
        return;
    session->maker.controls.eye = eye;
    make_command(session, (ng_action){.type = NG_ACTION_GOTO});
}

/// Whether time can pass for a walker. The first makes the command that starts the walk.
static bool start_walking(ng_client_session *session)
{
    if (!session->maker.controls.input.walk.is_on || ng_client_session_is_paused(session))
        return false;
    if (!ng_command_maker_walks(&session->maker))
        make_command(session, (ng_action){0});
    return true;
}

bool ng_client_session_walk_tick(ng_client_session *session, ng_walk_input keys)
{
    keys.is_on = keys.ticks = 1;
    ng_walker after;
    if (!start_walking(session) || !moves_walker(session, keys, &after))
        return false;
    make_walking_command(session, (ng_action){0}, keys);
    return true;
}

/// Up to the tick `end`. After a stall, all but the last few are left out.
static void walk_until(ng_client_session *session, ng_walk_input keys, int64_t end)
{
    keys.is_on = true;
    keys.ticks = (int32_t)ng_min((double)(end - session->next_walk_tick), NG_LONGEST_WALK);
    session->next_walk_tick = end;
    ng_walker after;
    if (!moves_walker(session, keys, &after))
        return;
    const ng_time until = session->started_at + ng_ticks_to_time(end);
    ng_walk_camera_advance(&session->walk_camera, after,
                           session->started_at + ng_ticks_to_time(end - keys.ticks), until);
    session->maker.eye_offset = ng_walk_camera_offset(&session->walk_camera, until); // as others will see it
    make_walking_command(session, (ng_action){0}, keys);
}

bool ng_client_session_walk(ng_client_session *session, ng_walk_input keys)
{
    const int64_t tick = current_tick(session);
    if (ng_client_session_is_paused(session))
        session->next_walk_tick = tick;
    const bool walks = start_walking(session);
    const bool is_due = tick >= session->next_walk_tick;
    if (walks && is_due)
        walk_until(session, keys, tick + 1 + session->inbox.overload);
    session->maker.eye_offset = ng_walk_camera_offset(&session->walk_camera, session->now);
    follow_walker(session);
    return is_due;
}

void ng_client_session_select(ng_client_session *session, ng_choice choice, ng_found_props *found)
{
    static const ng_action_type types[] = {NG_ACTION_SELECT_IDS, NG_ACTION_SELECT_ALSO,
                                           NG_ACTION_DESELECT_IDS};
    ng_ids rest = {found->ids, found->count};
    ng_buffer text = {0};
    qsort(found->ids, found->count, sizeof(ng_id), ng_id_compare);
    do {
        ng_id_list_write(&rest, found->is_cut_short, &text);
        act(session, (ng_action){types[choice], .arguments = {{(int32_t)text.count}, text.items}});
        choice = choice == NG_CHOICE_REPLACE ? NG_CHOICE_ADD : choice;
    } while (rest.count > 0);
    ng_free(text.items);
}

void ng_client_session_deselect_filtered(ng_client_session *session)
{
    const ng_ids selection = ng_selection_of(session->predictor.world, session->predictor.player);
    const ng_world *filtered = ng_client_session_filtered(session);
    ng_found_props found = {0};
    for (size_t i = 0; i < selection.count; i++)
        if (ng_world_filter_flags(filtered, selection.items[i]) != 0)
            found.ids[found.count++] = selection.items[i];
    if (found.count > 0)
        ng_client_session_select(session, NG_CHOICE_REMOVE, &found);
}

/// The server would select what is hidden or locked too, so the client searches, and sends what it finds.
static NG_LARGE_FRAME void act_filtered(ng_client_session *session, ng_action action)
{
    const ng_player self = self_with(session, &session->maker.controls);
    const ng_world *world = ng_client_session_filtered(session);
    const bool is_search = !ng_is_holding(&self) &&
                           (action.type == NG_ACTION_SELECT_ALL || action.type == NG_ACTION_SELECT_CLASS);
    const bool adds = ng_tool_has(self.status.input.tool, NG_SWITCH_ADD);
    ng_found_props found = {0};
    if (action.type == NG_ACTION_RELEASE && ng_marquee_is_drawn(&self.status))
        ng_find_in_marquee(world, &self, &found);
    else if (is_search && action.type == NG_ACTION_SELECT_ALL)
        ng_find_all(world, &self, &found);
    else if (is_search)
        ng_find_by_class(world, &self, ng_action_text(&action, 0), &found);
    if (!is_search)
        act(session, action);
    if (is_search || found.count > 0 || found.is_cut_short)
        ng_client_session_select(session, adds ? NG_CHOICE_ADD : NG_CHOICE_REPLACE, &found);
    const ng_action_target target = ng_actions[action.type]->target;
    if (target == NG_TARGET_UNDO_STEP || target == NG_TARGET_REDO_STEP) // they select what they change
        ng_client_session_deselect_filtered(session);
}

bool ng_client_session_submit(ng_client_session *session, ng_action action)
{
    if (ng_action_is_of_host(action.type) || !ng_action_is_valid(&action))
        return false;
    if (ng_client_session_self(session)->status.is_viewer) // who is refused, whatever it holds
        ng_action_drop_large(&action);
    if (ng_actions[action.type]->target == NG_TARGET_PICK)
        action.expected = ng_client_session_hover(session, &session->maker.controls).pick;
    (ng_filter_is_active(session->filter) ? act_filtered : act)(session, action);
    return true;
}

void ng_client_session_act(ng_client_session *session, ng_action_type action)
{
    ng_client_session_submit(session, (ng_action){.type = action});
}

void ng_client_session_take_steps(ng_client_session *session, ng_edit_cause cause, size_t count)
{
    const ng_action_type first = cause == NG_EDIT_UNDO ? NG_ACTION_UNDO : NG_ACTION_REDO;
    const ng_action_type rest = cause == NG_EDIT_UNDO ? NG_ACTION_UNDO_STRICTLY : NG_ACTION_REDO_STRICTLY;
    for (size_t i = 0; i < count; i++) {
        const uint32_t notices = ng_client_session_self(session)->status.notice.count;
        ng_client_session_act(session, i == 0 ? first : rest);
        const ng_notice notice = ng_client_session_self(session)->status.notice;
        if (notice.count != notices && notice.reason != NG_REFUSED_STEP_SKIPPED)
            return;
    }
}

void ng_client_session_pick_up(ng_client_session *session, bool cursor_counts)
{
    const ng_world *world = ng_client_session_filtered(session);
    const ng_ids selection = ng_selection_of(world, session->predictor.player);
    ng_controls controls = session->maker.controls;
    const ng_status looking = {.eye = controls.eye, .input = controls.input};
    ng_id id = cursor_counts ? ng_cursor_prop(world, &looking, NG_SIGHT_ALL) : (ng_id){0};
    if (!ng_id_is_set(id) && selection.count == 1)
        id = selection.items[0];
    if (ng_id_is_set(id) && !ng_is_holding(ng_client_session_self(session))) {
        const ng_dvec angles = ng_rotation_angles(ng_world_prop(world, id)->pose.rotation);
        controls.input.tool.yaw = ng_heading_from(angles.z);
        ng_client_session_steer(session, &controls);
    }
    act(session, (ng_action){NG_ACTION_PICK_UP, .expected = {.prop = id}});
}

void ng_client_session_present(ng_client_session *session)
{
    ng_predictor *predictor = &session->predictor;
    const int64_t tick = current_tick(session);
    if (!predictor->has_state)
        return;
    // An overloaded server gets fewer commands, and the preview keeps up with the mouse between them.
    if (tick > session->maker.commanded_tick + session->inbox.overload)
        ng_client_session_act(session, NG_ACTION_NONE);
    if (!ng_command_maker_has_moved(&session->maker)) {
        ng_predictor_end_preview(predictor);
    } else if (session->preview_is_stale) {
        const ng_command command = ng_command_maker_build(&session->maker, tick, (ng_action){0});
        ng_predictor_preview(predictor, &command);
    }
    session->preview_is_stale = false;
    ng_response_meter_update(&session->response, ng_command_queue_last(&predictor->queue),
                             ng_client_session_self(session)->status.last_command, tick);
    session->scene.now = session->now;
    ng_scene_update(&session->scene, session->shown_mispredictions != predictor->corrections.count);
    session->shown_mispredictions = predictor->corrections.count;
}

void ng_client_session_send(ng_client_session *session)
{
    ng_predictor *predictor = &session->predictor;
    ng_outbox_send(&session->outbox, &session->inbox, session->has_joined ? &predictor->queue : NULL,
                   predictor->confirmed_player_state.hold.handle != NG_HANDLE_NONE, session->now);
    ng_outbox_send_bulk(&session->outbox, &session->inbox, session->now);
}

ng_bulk_channel *ng_client_session_bulk(ng_client_session *session)
{
    return session->has_joined ? &session->inbox.bulk : NULL;
}

void ng_client_session_repeat_hello(ng_client_session *session)
{
    ng_outbox_repeat_hello(&session->outbox);
}

// Queries and settings.

ng_client_stats ng_client_session_statistics(const ng_client_session *session)
{
    const ng_predictor *predictor = &session->predictor;
    return (ng_client_stats){
        .commands = session->commands,
        .mispredictions = predictor->corrections.count,
        .unprovoked = predictor->corrections.unprovoked,
        .last_misprediction = predictor->corrections.last,
        .response_ticks = session->response.longest_ticks,
        .snapshots = session->inbox.snapshots,
        .unconfirmed = predictor->queue.pending.count,
        .unconfirmed_actions = ng_command_queue_actions(&predictor->queue),
        .confirmed_hash = predictor->confirmed_hash,
        .in_sync = predictor->in_sync,
        .round_trip = session->inbox.trip.smooth,
        .silence = session->now - session->heard_at,
        .progress = ng_inbox_progress(&session->inbox),
        .save_state = ng_predictor_save_state(predictor),
        .slowdown = session->inbox.overload + 1,
        .is_rejoining = predictor->has_state && !session->has_joined,
        .rejoins = session->last_rejoin.number,
        .may_have_lost_edits = session->may_have_lost_edits,
        .reloads = session->reloads,
        .server_run = session->current.welcome.run,
        .level_digest = session->current.level_digest,
    };
}

const ng_rejoin *ng_client_session_last_rejoin(const ng_client_session *session)
{
    return &session->last_rejoin;
}

const ng_chat *ng_client_session_chat(const ng_client_session *session)
{
    return &session->chat;
}

ng_time ng_client_session_epoch(const ng_client_session *session)
{
    return session->started_at;
}

bool ng_client_session_has_world(const ng_client_session *session)
{
    return session->predictor.has_state;
}

const ng_scene *ng_client_session_scene(const ng_client_session *session)
{
    return &session->scene;
}

const ng_player *ng_client_session_self(const ng_client_session *session)
{
    return ng_world_player(session->predictor.world, session->predictor.player);
}

ng_controls ng_client_session_controls(const ng_client_session *session)
{
    return session->maker.controls;
}

ng_prediction_mode ng_client_session_mode(const ng_client_session *session)
{
    return session->predictor.mode;
}

void ng_client_session_set_mode(ng_client_session *session, ng_prediction_mode mode)
{
    ng_predictor_set_mode(&session->predictor, mode);
    session->preview_is_stale = true;
}

const ng_server_view *ng_client_session_server_view(const ng_client_session *session)
{
    return &session->predictor.server_view;
}

const char *ng_client_session_test_sync(ng_client_session *session)
{
    session->preview_is_stale = true;
    return ng_sync_test(&session->predictor);
}
