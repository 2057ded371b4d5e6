#include "shared/session/replicate/replicator.h"

#include "shared/session/replicate/command_budget.h"
#include "shared/session/replicate/resume.h"
#include "shared/sim/edit/step.h"

#include <assert.h>
#include <string.h>

struct ng_remote_client {
    uint32_t player;
    uint64_t last_revision; // that its commands made
    ng_command_budget budget;
    ng_downlink downlink;
};

struct ng_replicator {
    ng_replicator_desc desc;
    ng_world *world;
    ng_step_result result; // of the last command
    ng_stream_source source;
    ng_interest interest;
    NG_ARRAY(ng_remote_client *) clients;
    ng_bucket bulk_budget;
    size_t bulk_turn; // the client that has the first use of it
    ng_tick tick;
    bool has_stopped;
    ng_replicator_stats stats;
    ng_command *uploaded; // room for the commands of one upload
};

ng_replicator *ng_replicator_create(const ng_replicator_desc *desc)
{
    ng_replicator *replicator = ng_alloc(1, sizeof(*replicator));
    ng_world *world = ng_world_create(desc->level);
    *replicator = (ng_replicator){.desc = *desc,
                                  .world = world,
                                  .result.leaves_ghost = !desc->steps_ghosts,
                                  .source = {.world = world, .level = &replicator->desc.level_bytes},
                                  .tick.slowdown = 1,
                                  .uploaded = ng_alloc(NG_MAX_UPLOAD_COMMANDS, sizeof(ng_command))};
    return replicator;
}

static void free_client(ng_remote_client *client)
{
    ng_downlink_close(&client->downlink);
    ng_free(client);
}

void ng_replicator_destroy(ng_replicator *replicator)
{
    NG_EACH (ng_remote_client *, client, replicator->clients)
        free_client(*client);
    ng_free(replicator->clients.items);
    ng_free(replicator->uploaded);
    ng_free(replicator->source.log.bytes.items);
    ng_interest_free(&replicator->interest);
    ng_step_result_free(&replicator->result);
    ng_world_destroy(replicator->world);
    ng_free(replicator);
}

const ng_world *ng_replicator_world(const ng_replicator *replicator)
{
    return replicator->world;
}

ng_replicator_stats ng_replicator_statistics(const ng_replicator *replicator)
{
    ng_replicator_stats stats = replicator->stats;
    stats.log_bytes = replicator->source.log.bytes.count;
    return stats;
}

const ng_downlink *ng_remote_client_downlink(const ng_remote_client *client)
{
    return &client->downlink;
}

ng_bulk_channel *ng_remote_client_bulk(ng_remote_client *client)
{
    return &client->downlink.bulk;
}

void ng_replicator_begin(ng_replicator *replicator, ng_tick tick)
{
    assert(tick.slowdown >= 1 && tick.slowdown <= NG_MOST_SLOWDOWN);
    replicator->tick = tick;
}

void ng_replicator_stop_commands(ng_replicator *replicator)
{
    replicator->has_stopped = true;
}

/// Every change to the world passes through here. Returns the host's revision for it, or 0.
static uint64_t run(ng_replicator *replicator, uint32_t player, const ng_command *command)
{
    const ng_replicator_desc *desc = &replicator->desc;
    ng_step_with_result(replicator->world, player, command, &replicator->result);
    NG_EACH (const ng_event, event, replicator->result.events)
        ng_event_write(*event, &replicator->source.log.bytes);
    ng_baseline_follow(replicator->source.newest_baseline, &replicator->result);
    return desc->stepped != NULL ? desc->stepped(desc->context, &replicator->result) : 0;
}

void ng_replicator_act(ng_replicator *replicator, ng_action action)
{
    run(replicator, 0, &(ng_command){.action = action});
}

void ng_replicator_post(ng_replicator *replicator, uint32_t player, const ng_post *post)
{
    ng_event_write((ng_event){NG_EVENT_POST, player, .post = *post}, &replicator->source.log.bytes);
}

/// The player must be present.
static size_t index_of(const ng_replicator *replicator, uint32_t player)
{
    size_t index = 0;
    while (replicator->clients.items[index]->player != player)
        index++;
    return index;
}

ng_remote_client *ng_replicator_join(ng_replicator *replicator, const ng_join_desc *desc)
{
    const ng_replicator_desc *own = &replicator->desc;
    assert(desc->player != 0 && ng_world_player(replicator->world, desc->player) == NULL);
    const ng_action join = {NG_ACTION_JOIN,
                            .join = {&desc->name, desc->next_serial, own->first_count, desc->is_viewer}};
    run(replicator, desc->player, &(ng_command){.action = join});

    ng_downlink_desc downlink = {.source = &replicator->source,
                                 .interest = &replicator->interest,
                                 .welcome = {desc->player, (uint32_t)own->level_bytes.count, .run = own->run},
                                 .first_snapshot = own->first_count,
                                 .send = own->send,
                                 .context = desc->context};
    memcpy(downlink.welcome.level_digest, own->level_digest, NG_DIGEST_SIZE);
    ng_remote_client *client = ng_alloc(1, sizeof(*client));
    client->player = desc->player;
    ng_downlink_open(&client->downlink, &downlink, desc->timestamps, replicator->tick.now);
    NG_PUSH(replicator->clients, client);
    return client;
}

void ng_replicator_leave(ng_replicator *replicator, ng_remote_client *client)
{
    run(replicator, client->player, &(ng_command){.action.type = NG_ACTION_LEAVE});
    const size_t index = index_of(replicator, client->player);
    replicator->clients.items[index] = replicator->clients.items[--replicator->clients.count];
    free_client(client);
}

static void replace_true_world(ng_replicator *replicator, const ng_replicator_reload_desc *desc)
{
    ng_world *old = replicator->world;
    replicator->desc.level = desc->level;
    replicator->desc.level_bytes = desc->level_bytes;
    memcpy(replicator->desc.level_digest, desc->level_digest, NG_DIGEST_SIZE);
    replicator->source.world = replicator->world = ng_world_create(desc->level);
    desc->fill(desc->context);
    NG_EACH (ng_remote_client *, client, replicator->clients) {
        ng_id selection[NG_MAX_SELECTION];
        const ng_resumed_player resumed =
            ng_resume_player(old, replicator->world, desc->renumbering, (*client)->player, selection);
        run(replicator, (*client)->player, &(ng_command){.action = {NG_ACTION_RESUME, .resumed = &resumed}});
    }
    ng_world_destroy(old);
}

void ng_replicator_reload(ng_replicator *replicator, const ng_replicator_reload_desc *desc)
{
    NG_EACH (ng_remote_client *, client, replicator->clients)
        ng_downlink_end_level(&(*client)->downlink);
    replace_true_world(replicator, desc);
    ng_bytes event = {0};
    const ng_pack level = {.bytes = desc->level_bytes.items, .size = desc->level_bytes.count};
    ng_reload_message_write((ng_reload_message){*desc->renumbering, level}, &event);
    NG_EACH (ng_remote_client *, client, replicator->clients)
        ng_downlink_begin_level(&(*client)->downlink, &event, replicator->tick.now);
    ng_free(event.items);
}

void ng_replicator_hear_hello(ng_replicator *replicator, ng_remote_client *client, bool is_resuming)
{
    client->downlink.heard_at = replicator->tick.now;
    client->downlink.has_changed = client->downlink.has_changed || is_resuming;
}

static void evict_holder(ng_replicator *replicator, ng_remote_client *holder)
{
    run(replicator, holder->player, &(ng_command){.action.type = NG_ACTION_EVICT});
    ng_downlink_note_player_change(&holder->downlink, false, replicator->tick.now);
}

void ng_replicator_evict(ng_replicator *replicator, uint32_t player)
{
    evict_holder(replicator, replicator->clients.items[index_of(replicator, player)]);
}

static bool is_viewer(const ng_replicator *replicator, uint32_t player)
{
    return ng_world_player(replicator->world, player)->status.is_viewer;
}

static void evict_silent_holders(ng_replicator *replicator, uint32_t player, const ng_action *action)
{
    if (is_viewer(replicator, player))
        return;
    for (uint32_t blocker; (blocker = ng_step_blocker(replicator->world, player, action)) != 0;) {
        ng_remote_client *holder = replicator->clients.items[index_of(replicator, blocker)];
        if (replicator->tick.now - holder->downlink.heard_at < NG_CLIENT_SILENCE)
            return;
        evict_holder(replicator, holder);
    }
}

static void run_for_client(ng_replicator *replicator, ng_remote_client *client, const ng_command *command)
{
    const uint64_t logged = ng_event_log_end(&replicator->source.log);
    if (command->action.type != NG_ACTION_NONE)
        evict_silent_holders(replicator, client->player, &command->action);
    const uint64_t revision = run(replicator, client->player, command);
    if (revision != 0)
        client->last_revision = revision;
    ng_command_budget_charge_output(&client->budget, ng_event_log_end(&replicator->source.log) - logged,
                                    replicator->result.changes.count, replicator->tick.now);
    replicator->stats.commands++;
}

static ng_time read_work_clock(const ng_replicator *replicator)
{
    return replicator->desc.work_clock != NULL ? replicator->desc.work_clock() : 0;
}

/// For the time since `*since`, which moves on.
static void charge_work(ng_replicator *replicator, ng_remote_client *client, ng_time *since)
{
    const ng_time work = read_work_clock(replicator) - *since;
    *since += work;
    replicator->stats.work += work;
    ng_command_budget_charge_work(&client->budget, work, replicator->tick.now);
}

typedef enum command_outcome {
    COMMAND_RAN,
    COMMAND_WAITS,
    COMMAND_MALFORMED,
} command_outcome;

/// Runs it with its large argument, if it has one, once that has arrived and the budget allows.
static command_outcome try_command(ng_replicator *replicator, ng_remote_client *client, ng_command command)
{
    const size_t size = ng_action_large_size(&command.action);
    ng_text packed = {0};
    const ng_argument_state state =
        size > 0 ? ng_large_argument_find(ng_bulk_channel_unread(&client->downlink.arguments), size, &packed)
                 : NG_ARGUMENT_WHOLE;
    if (state == NG_ARGUMENT_MALFORMED)
        return COMMAND_MALFORMED;
    if (state == NG_ARGUMENT_AWAITED ||
        !ng_command_budget_take(&client->budget, &command, replicator->tick.slowdown, replicator->tick.now))
        return COMMAND_WAITS;
    char *argument = NULL;
    if (size > 0) {
        argument = ng_large_argument_unpack(packed, size, replicator->desc.expand);
        if (argument == NULL)
            return COMMAND_MALFORMED;
        ng_downlink_consume_arguments(&client->downlink, NG_ARGUMENT_HEAD + packed.length);
        command.action.arguments.text = argument;
    }
    run_for_client(replicator, client, &command);
    ng_free(argument);
    return COMMAND_RAN;
}

/// False if an argument is malformed.
static bool run_upload(ng_replicator *replicator, ng_remote_client *client, const ng_upload *upload)
{
    const uint32_t wanted = ng_world_player(replicator->world, client->player)->status.last_command + 1;
    const size_t first = (uint32_t)(wanted - upload->first_command);
    ng_time since = read_work_clock(replicator);
    size_t next = first;
    command_outcome outcome = COMMAND_RAN;
    while (next < upload->command_count &&
           (outcome = try_command(replicator, client, upload->commands[next])) == COMMAND_RAN) {
        charge_work(replicator, client, &since);
        next++;
    }
    if (next != first && replicator->result.leaves_ghost) {
        ng_step_ghost(replicator->world, client->player);
        charge_work(replicator, client, &since);
    }
    if (next != first)
        ng_downlink_note_player_change(&client->downlink, true, replicator->tick.now);
    return outcome != COMMAND_MALFORMED;
}

bool ng_replicator_receive(ng_replicator *replicator, ng_remote_client *client, const uint8_t *bytes,
                           size_t size)
{
    ng_message message;
    if (!ng_message_read(&message, bytes, size, replicator->uploaded) ||
        message.type == NG_MESSAGE_SNAPSHOT || message.type == NG_MESSAGE_SEGMENT)
        return false;
    ng_flow_count(&client->downlink.trip.estimator, size);
    if (message.type == NG_MESSAGE_BULK)
        return ng_downlink_hear_bulk(&client->downlink, &message.bulk, replicator->tick.now);
    if (message.type == NG_MESSAGE_ARGUMENTS)
        return !is_viewer(replicator, client->player) &&
               ng_downlink_hear_arguments(&client->downlink, &message.bulk, replicator->tick.now);
    return ng_downlink_acknowledge(&client->downlink, &message.upload, replicator->tick.now) &&
           (replicator->has_stopped || !ng_downlink_is_current(&client->downlink, &message.upload) ||
            run_upload(replicator, client, &message.upload));
}

static ng_save_state save_state_for(const ng_remote_client *client, ng_save_status saving)
{
    const bool is_own_saved = client->last_revision <= saving.saved_revision;
    return saving.state == NG_SAVE_UNDER_WAY && is_own_saved ? NG_SAVE_OWN_DONE : saving.state;
}

/// An overloaded server has no time for it.
static void send_bulk(ng_replicator *replicator)
{
    const size_t count = replicator->clients.count;
    replicator->bulk_turn++;
    for (size_t i = 0; i < count && replicator->tick.slowdown == 1; i++)
        ng_downlink_send_bulk(&replicator->clients.items[(replicator->bulk_turn + i) % count]->downlink,
                              &replicator->bulk_budget, replicator->tick.now);
}

void ng_replicator_send(ng_replicator *replicator, ng_save_status saving)
{
    ng_stream_source *source = &replicator->source;
    ng_baseline_advance(source->newest_baseline, replicator->world, ng_event_log_end(&source->log));
    size_t history_budget = NG_HISTORY_SLICE;
    uint64_t longest_lag = 0;
    NG_EACH (ng_remote_client *, client, replicator->clients) {
        ng_downlink *downlink = &(*client)->downlink;
        ng_downlink_send(downlink, replicator->tick, save_state_for(*client, saving), &history_budget);
        const uint64_t lag = ng_downlink_lag(downlink);
        longest_lag = lag > longest_lag ? lag : longest_lag;
    }
    ng_event_log_trim(&source->log, (size_t)longest_lag);
    send_bulk(replicator);
}

bool ng_replicator_is_busy(const ng_replicator *replicator, ng_save_status saving)
{
    NG_EACH (ng_remote_client *const, client, replicator->clients)
        if (ng_downlink_is_busy(&(*client)->downlink, replicator->tick, save_state_for(*client, saving)))
            return true;
    return false;
}
