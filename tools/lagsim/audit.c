#include "tools/lagsim/audit.h"

#include "shared/sim/events/hold.h"
#include "tools/lagsim/bone_audit.h"
#include "tools/lagsim/brush_audit.h"
#include "tools/lagsim/lodging.h"
#include "tools/lagsim/parent_audit.h"
#include "tools/lagsim/walk/walk_audit.h"

#include <stdarg.h>

/// The placer lets things touch, and rounds to 1/64 unit.
#define DEEPEST_TOUCH (1.0 / 32)

/// In ticks. The index is compared with every brush, which is too slow for each.
#define INDEX_PERIOD ((uint64_t)5 * NG_TICKS_PER_SECOND)

typedef NG_ARRAY(uint64_t) digests;

ng_audit ng_audit_make(uint32_t checks)
{
    return (ng_audit){checks, .owed = NG_TABLE_OF(digests), .left_histories = NG_TABLE_OF(uint64_t),
                      .keys = ng_key_audit_make()};
}

void ng_audit_free(ng_audit *audit)
{
    for (size_t i = 0; i < audit->owed.count; i++)
        free(((digests *)ng_table_at(&audit->owed, i))->items);
    ng_table_free(&audit->owed);
    ng_table_free(&audit->left_histories);
    ng_key_audit_free(&audit->keys);
}

static void violate(ng_audit *audit, const char *format, ...) NG_PRINTF(2);

static void violate(ng_audit *audit, const char *format, ...)
{
    if (audit->has_failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(audit->violation.message, sizeof(audit->violation.message), format, arguments);
    va_end(arguments);
    audit->has_failed = true;
}

static uint64_t digest(const ng_command *command)
{
    const uint64_t hash = ng_hash_bytes(command->tick, &command->input, sizeof(command->input));
    return ng_hash(ng_hash_bytes(hash, &command->move, sizeof(command->move)), command->action.type);
}

void ng_audit_make_command(void *context, uint32_t player, const ng_command *command)
{
    ng_audit *audit = context;
    digests *owed = ng_table_put(&audit->owed, player);
    NG_PUSH(*owed, digest(command));
}

/// This goes by what the commands hold, so it does not trust their numbers.
static void check_order(ng_audit *audit, const ng_step_result *result)
{
    digests *owed = ng_table_put(&audit->owed, result->player);
    const ng_action_type type = result->command->action.type;
    if (type == NG_ACTION_JOIN) // whatever an earlier session left was discarded
        owed->count = 0;
    if (ng_action_is_of_host(type))
        return;
    if (owed->count > 0 && owed->items[0] == digest(result->command))
        NG_DROP_FRONT(*owed, 1);
    else
        violate(audit, "a command of %s (%s) ran twice or out of turn",
                ng_world_player(result->world, result->player)->name.text, ng_action_name(type));
}

/// Only as it is placed, since a later edit of a brush may put a wall through it.
static void check_placement(ng_audit *audit, const ng_world *world, const ng_prop *prop)
{
    const double depth = ng_lodging_depth(world, prop);
    audit->placements++;
    if (depth > DEEPEST_TOUCH)
        violate(audit, "prop %u:%u (%s) was placed %.3f units deep in something", prop->id.creator,
                prop->id.serial, ng_prop_kind(world->level, prop)->name.text, depth);
}

uint64_t ng_history_digest(const ng_world *world, uint32_t player)
{
    const ng_history history = ng_world_history(world, player);
    uint64_t hash = ng_hash_bytes(0, &history, sizeof(history));
    for (uint32_t number = history.steps.oldest; number != history.steps.end; number++) {
        const ng_undo_step *step = ng_world_undo_step(world, player, number);
        if (step != NULL)
            hash = ng_hash_bytes(ng_hash(hash, number), step->changes, step->count * sizeof(ng_change));
    }
    return hash;
}

/// A scenario's histories are far below the limit for players who are away, so none may be forgotten.
static void check_history_is_kept(ng_audit *audit, const ng_step_result *result)
{
    const ng_action_type type = result->command->action.type;
    const uint64_t *left = ng_table_find(&audit->left_histories, result->player);
    if (type == NG_ACTION_JOIN && left != NULL && *left != ng_history_digest(result->world, result->player))
        violate(audit, "the undo history of %s changed while they were away",
                result->command->action.join.name->text);
    if (type != NG_ACTION_LEAVE)
        return;
    if (result->history_touches.count > 0)
        violate(audit, "leaving changed the undo history of player %u", result->player);
    *(uint64_t *)ng_table_put(&audit->left_histories, result->player) =
        ng_history_digest(result->world, result->player);
}

void ng_audit_note_restart(ng_audit *audit)
{
    ng_table_clear(&audit->left_histories);
}

static bool edits_brushes(const ng_step_result *result)
{
    NG_EACH (const ng_change, change, result->changes)
        if ((ng_prop_is_brush(&change->before) || ng_prop_is_brush(&change->after)) &&
            !ng_prop_equal(&change->before, &change->after))
            return true;
    return false;
}

void ng_audit_run_command(void *context, const ng_step_result *result, ng_time now)
{
    (void)now;
    ng_audit *audit = context;
    check_order(audit, result);
    check_history_is_kept(audit, result);
    ng_error cause;
    if (!ng_key_audit_step(&audit->keys, result, &cause) || !ng_audit_brush_step(result, &cause) ||
        !ng_audit_parent_step(result, &cause))
        violate(audit, "%s", cause.message);
    if (!ng_action_is_of_host(result->command->action.type) &&
        !ng_audit_walker(result->world, ng_world_player(result->world, result->player), &cause))
        violate(audit, "%s", cause.message);
    if (!ng_audit_bone_step(result, &audit->poses, &cause))
        violate(audit, "%s", cause.message);
    audit->brush_edits += edits_brushes(result);
    NG_EACH (const ng_event, event, result->events) {
        audit->grabs += event->type == NG_EVENT_GRAB;
        if (event->type == NG_EVENT_EDIT && result->command->action.type == NG_ACTION_PRESS)
            check_placement(audit, result->world, event->props.items);
    }
}

bool ng_audit_holds(const ng_world *world, ng_error *violation)
{
    size_t claimed = 0;
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const ng_ids held = ng_held_by(world, player);
        for (const ng_id *id = held.items; id != NULL && id < held.items + held.count; id++, claimed++)
            if (ng_world_prop_or_none(world, *id).holder != player->number)
                return ng_fail(violation, "%s holds prop %u:%u, whose holder is player %u", player->name.text,
                               id->creator, id->serial, ng_world_prop_or_none(world, *id).holder);
    }
    size_t marked = 0;
    for (size_t i = 0; i < world->props.count; i++)
        marked += ng_world_prop_at(world, i)->holder != 0;
    return marked == claimed ||
           ng_fail(violation, "%zu props are marked as held, but the players hold %zu", marked, claimed);
}

static void check_client(ng_audit *audit, const ng_actor *actor, bool is_over)
{
    const char *name = actor->scripted_player.timeline->player.text;
    const ng_client_stats stats = ng_client_statistics(actor->client);
    const digests *owed = ng_table_find(&audit->owed, ng_client_self(actor->client)->number);
    ng_error cause;
    if (!ng_audit_holds(ng_client_scene(actor->client)->world, &cause))
        violate(audit, "in the world of %s, %s", name, cause.message);
    if (stats.unprovoked > 0)
        violate(audit, "%s was corrected in '%s', though nobody else had done anything", name,
                stats.last_misprediction);
    if (!stats.in_sync)
        violate(audit, "the world that %s has confirmed is not the server's", name);
    if (is_over && owed != NULL && owed->count > 0)
        violate(audit, "%zu commands of %s never ran", owed->count, name);
}

static void compare_histories(ng_audit *audit, const ng_actor *actor, const ng_server *server)
{
    const uint32_t player = ng_client_self(actor->client)->number;
    if (ng_history_digest(ng_client_scene(actor->client)->world, player) !=
        ng_history_digest(ng_server_world(server), player))
        violate(audit, "the undo history that %s has is not the server's",
                actor->scripted_player.timeline->player.text);
}

static void test_sync(ng_audit *audit, const ng_actor *actor)
{
    const char *difference = ng_client_session_test_sync(ng_client_session_of(actor->client));
    audit->sync_tests++;
    if (difference != NULL)
        violate(audit, "a rollback and a replay changed '%s' for %s", difference,
                actor->scripted_player.timeline->player.text);
}

static void check_indices(ng_audit *audit, const ng_scenario_runner *runner, const ng_server *server)
{
    ng_error cause;
    if (server != NULL && !ng_audit_brush_index(ng_server_world(server), &cause))
        violate(audit, "on the server, %s", cause.message);
    NG_EACH (const ng_actor, actor, runner->actors)
        if (!ng_audit_brush_index(ng_client_scene(actor->client)->world, &cause))
            violate(audit, "in the world of %s, %s", actor->scripted_player.timeline->player.text,
                    cause.message);
}

void ng_audit_tick(ng_audit *audit, ng_scenario_runner *runner, const ng_server *server, ng_time now)
{
    if (runner->phase == NG_RUNNER_JOINING || runner->phase == NG_RUNNER_FAILED)
        return;
    const bool checks_invariants = audit->checks & NG_CHECK_INVARIANTS;
    ng_error cause;
    if (checks_invariants && server != NULL && !ng_audit_holds(ng_server_world(server), &cause))
        violate(audit, "on the server, %s", cause.message);
    NG_EACH (const ng_actor, actor, runner->actors) {
        if (checks_invariants)
            check_client(audit, actor, runner->phase == NG_RUNNER_DONE);
        if (checks_invariants && server != NULL && runner->phase == NG_RUNNER_DONE)
            compare_histories(audit, actor, server);
        if (audit->checks & NG_CHECK_SYNC)
            test_sync(audit, actor);
    }
    if (checks_invariants && (++audit->ticks % INDEX_PERIOD == 0 || runner->phase == NG_RUNNER_DONE))
        check_indices(audit, runner, server);
    if (!audit->has_failed)
        return;
    ng_fail(&runner->error, "at %.3f s, %s", ng_time_to_seconds(now - runner->started_at),
            audit->violation.message);
    runner->phase = NG_RUNNER_FAILED;
}
