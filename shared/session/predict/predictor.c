#include "shared/session/predict/predictor.h"

#include "shared/sim/edit/step.h"

void ng_predictor_free(ng_predictor *predictor)
{
    ng_world_destroy(predictor->world);
    ng_command_queue_free(&predictor->queue);
    ng_server_view_clear(&predictor->server_view);
}

ng_save_state ng_predictor_save_state(const ng_predictor *predictor)
{
    const ng_save_state reported = predictor->save_state;
    const bool is_ahead = predictor->has_state && (predictor->world->hash != predictor->confirmed_hash ||
                                                   ng_command_queue_actions(&predictor->queue) > 0);
    return is_ahead && (reported == NG_SAVE_DONE || reported == NG_SAVE_OWN_DONE) ? NG_SAVE_UNDER_WAY
                                                                                  : reported;
}

void ng_predictor_end_preview(ng_predictor *predictor)
{
    ng_world_roll_back(predictor->world, predictor->head);
}

void ng_predictor_preview(ng_predictor *predictor, const ng_command *command)
{
    ng_predictor_end_preview(predictor);
    if (predictor->mode.predicts)
        ng_step(predictor->world, predictor->player, command, NULL);
}

static void predict(ng_predictor *predictor, ng_pending *pending)
{
    if (!predictor->mode.predicts)
        return;
    ng_step(predictor->world, predictor->player, &pending->command, NULL);
    pending->predicted = ng_world_player_state(predictor->world, predictor->player);
    pending->hash = predictor->world->hash;
    pending->mark = predictor->head = ng_world_mark(predictor->world);
}

void ng_predictor_run(ng_predictor *predictor, const ng_command *command, ng_time now)
{
    ng_predictor_end_preview(predictor);
    predict(predictor, ng_command_queue_push(&predictor->queue, command, now));
}

void ng_predictor_roll_back(ng_predictor *predictor)
{
    predictor->head = predictor->world->journal_start;
    ng_world_roll_back(predictor->world, predictor->head);
}

static bool take_player_updates(const ng_predictor *predictor, const ng_snapshot *snapshot,
                                const ng_reconcile_watcher *watcher)
{
    ng_player_updates others = snapshot->others;
    for (ng_player_update other; ng_player_updates_next(&others, &other);) {
        if (other.player == predictor->player ||
            !ng_world_put_player_state(predictor->world, other.player, &other.player_state))
            return false;
        watcher->player_update(watcher->context, ng_world_player(predictor->world, other.player),
                               other.ping_ms);
    }
    return others.size == 0;
}

static bool rebuild_confirmed(ng_predictor *predictor, const ng_server_state *received,
                              const ng_reconcile_watcher *watcher)
{
    ng_world *world = predictor->world;
    ng_predictor_roll_back(predictor);
    NG_EACH (const ng_event, event, *received->events) {
        if (!ng_world_apply(world, event) || world->props.count > NG_MAX_PROPS ||
            world->players.count > NG_MOST_PLAYERS)
            return false;
        watcher->event(watcher->context, event);
    }
    predictor->confirmed_hash = world->hash;
    return ng_world_put_player_state(world, predictor->player, &received->message.snapshot.own);
}

const char *ng_predictor_replay(ng_predictor *predictor)
{
    if (predictor->mode.keeps_server_view)
        ng_server_view_take(&predictor->server_view, predictor->world, predictor->player);
    const char *difference = NULL;
    NG_EACH (ng_pending, pending, predictor->queue.pending) {
        const ng_player_state before = pending->predicted;
        predict(predictor, pending);
        if (difference == NULL)
            difference = ng_player_state_difference(&before, &pending->predicted);
    }
    return difference;
}

void ng_predictor_set_mode(ng_predictor *predictor, ng_prediction_mode mode)
{
    predictor->mode = mode;
    ng_server_view_clear(&predictor->server_view);
    ng_predictor_roll_back(predictor);
    ng_predictor_replay(predictor);
}

static bool has_others_events(const ng_predictor *predictor, const ng_server_state *received)
{
    NG_EACH (const ng_event, event, *received->events)
        if (event->player != predictor->player)
            return true;
    return false;
}

static void count_correction(ng_predictor *predictor, const ng_server_state *received, const char *difference)
{
    if (difference == NULL || !predictor->mode.predicts || !predictor->has_state)
        return;
    // Someone who wanted what this player held may have been refused for another reason, with no event.
    const ng_status *now = &received->message.snapshot.own.status;
    const ng_status *before = &predictor->confirmed_player_state.status;
    const bool was_evicted = now->evictions != before->evictions;
    const bool is_of_veto = now->vetoes != before->vetoes || strcmp(difference, "vetoes") == 0;
    predictor->corrections.count++;
    predictor->corrections.unprovoked +=
        !was_evicted && !is_of_veto && !has_others_events(predictor, received);
    predictor->corrections.last = difference;
}

/// Whether all the events came from this player's commands. The player state has a digest of those.
static bool were_predicted(const ng_predictor *predictor, const ng_server_state *received,
                           const ng_pending *last_done)
{
    return received->events->count == 0 ||
           (!has_others_events(predictor, received) && last_done != NULL &&
            (uint32_t)last_done->hash == received->message.snapshot.world_hash);
}

bool ng_predictor_reconcile(ng_predictor *predictor, const ng_server_state *received,
                            const ng_reconcile_watcher *watcher)
{
    const ng_snapshot *snapshot = &received->message.snapshot;
    ng_world *world = predictor->world;
    if (!predictor->has_state)
        predictor->queue.confirmed = snapshot->own.status.last_command;
    const size_t done = snapshot->own.status.last_command - predictor->queue.confirmed;
    if (done > predictor->queue.pending.count)
        return false;
    const ng_pending *last_done = done > 0 ? &predictor->queue.pending.items[done - 1] : NULL;
    const char *difference = ng_player_state_difference(
        last_done != NULL ? &last_done->predicted : &predictor->confirmed_player_state, &snapshot->own);

    // If nothing happened but what was predicted, a replay would end where the world already is.
    const bool needs_replay = !predictor->mode.predicts || predictor->mode.keeps_server_view ||
                              difference != NULL || !were_predicted(predictor, received, last_done);
    if (!needs_replay && last_done != NULL) {
        ng_world_forget(world, last_done->mark);
        predictor->confirmed_hash = last_done->hash;
    }
    ng_command_queue_confirm(&predictor->queue, done);
    world->recording = false;
    if ((needs_replay && !rebuild_confirmed(predictor, received, watcher)) ||
        !take_player_updates(predictor, snapshot, watcher))
        return false;
    world->recording = true;
    const char *later_difference = needs_replay ? ng_predictor_replay(predictor) : NULL;
    count_correction(predictor, received, difference != NULL ? difference : later_difference);

    predictor->has_state = true;
    predictor->save_state = snapshot->save_state;
    predictor->confirmed_player_state = snapshot->own;
    predictor->in_sync = (uint32_t)predictor->confirmed_hash == snapshot->world_hash;
    return true;
}
