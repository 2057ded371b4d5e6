#include "shared/record/replay.h"

#include "shared/map/level_format.h"
#include "shared/record/format_1.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// In bytes.
#define READ_CHUNK ((size_t)1 << 20)
#define LONGEST_FIELD_LIST 16384

typedef struct reader {
    ng_replay *replay;
    FILE *file;
    const char *path;
    ng_error *error;
    uint64_t offset, block_offset, checksum;
    uint32_t version; // of the file's format
    uint32_t type;
    ng_bytes payload;
    ng_entry_coder *coder;
    ng_step_result result;
    ng_world *rerun_world; // under other rules: where the commands are run, until one differs
} reader;

static bool fail_as_damaged(const reader *r, const char *how)
{
    return ng_fail(r->error, "%s: damaged: the block at byte %" PRIu64 " %s", r->path, r->block_offset, how);
}

static bool read_bytes(reader *r, void *bytes, size_t size)
{
    const size_t count = fread(bytes, 1, size, r->file);
    r->offset += count;
    if (ferror(r->file))
        return ng_fail(r->error, "%s: %s", r->path, strerror(errno));
    r->replay->is_cut_short = count < size;
    return count == size ||
           ng_fail(r->error,
                   "%s: damaged: it ends early, at the block that starts at byte %" PRIu64
                   ". Its server was killed, its disk was full, or that block's size is wrong. The %" PRIu64
                   " commands before it replayed as recorded",
                   r->path, r->block_offset, r->replay->commands);
}

static bool read_number(reader *r, size_t size, uint64_t *number)
{
    uint8_t bytes[sizeof(*number)] = {0};
    const bool is_read = read_bytes(r, bytes, size);
    ng_stream s = ng_stream_reader(bytes, sizeof(bytes));
    ng_stream_wide(&s, number);
    return is_read;
}

static bool read_beginning(reader *r)
{
    char magic[NG_RECORDING_MAGIC_SIZE] = {0};
    uint64_t version = 0;
    if (!read_bytes(r, magic, sizeof(magic)) && ferror(r->file))
        return false;
    if (r->offset == 0 || memcmp(magic, NG_RECORDING_MAGIC, (size_t)r->offset) != 0)
        return ng_fail(r->error, "%s: %s; --record makes one", r->path,
                       r->offset == 0 ? "empty, and so not a recording" : "not a netgizmo recording");
    if (!read_number(r, 4, &version))
        return false;
    r->version = (uint32_t)version;
    return (version >= 1 && version <= NG_RECORDING_VERSION) ||
           ng_fail(r->error,
                   "%s: a recording of format version %" PRIu64
                   ", and this program reads up to version %d; it is damaged, or needs a newer netgizmo",
                   r->path, version, NG_RECORDING_VERSION);
}

/// A damaged size must not cost more memory than the file has bytes.
static bool read_block(reader *r)
{
    uint64_t head = 0;
    uint64_t checksum = 0;
    r->block_offset = r->offset;
    if (!read_number(r, NG_BLOCK_HEAD, &head))
        return false;
    r->type = head & 0xFF;
    const size_t size = (size_t)(head >> 8);
    if (size > NG_LARGEST_LEVEL)
        return fail_as_damaged(r, "has an impossible size");
    for (r->payload.count = 0; r->payload.count < size;) {
        const size_t step = size - r->payload.count < READ_CHUNK ? size - r->payload.count : READ_CHUNK;
        NG_RESERVE(r->payload, r->payload.count + step);
        if (!read_bytes(r, r->payload.items + r->payload.count, step))
            return false;
        r->payload.count += step;
    }
    r->checksum = ng_block_checksum(r->checksum, r->type, r->payload.items, size);
    return read_number(r, NG_BLOCK_TAIL, &checksum) &&
           (checksum == r->checksum || fail_as_damaged(r, "does not match its checksum"));
}

static bool read_rules(reader *r)
{
    r->replay->rules = 1;
    if (r->version == 1)
        return true;
    if (!read_block(r))
        return false;
    ng_stream s = ng_stream_reader(r->payload.items, r->payload.count);
    ng_stream_bits(&s, &r->replay->rules, 32);
    return (r->type == NG_BLOCK_RULES && ng_stream_finish(&s)) ||
           fail_as_damaged(r, "is not a version of the rules");
}

static bool has_other_rules(const reader *r)
{
    return r->replay->rules != NG_RULES_VERSION;
}

static void end_visit(const ng_replay *replay, ng_replayed_player *player)
{
    ng_line_range *last = player->visits.count > 0 ? &player->visits.items[player->visits.count - 1] : NULL;
    if (last != NULL && last->end == SIZE_MAX)
        last->end = replay->chat.count;
}

static void start_world(reader *r)
{
    ng_replay *replay = r->replay;
    ng_world_destroy(replay->world);
    ng_world_destroy(r->rerun_world);
    replay->world = ng_world_create(replay->level);
    r->rerun_world =
        has_other_rules(r) && replay->divergence.command == 0 ? ng_world_create(replay->level) : NULL;
}

static bool take_level(reader *r)
{
    ng_level *old = r->replay->level;
    ng_level *level = r->type == NG_BLOCK_LEVEL ? ng_level_read(r->payload.items, r->payload.count) : NULL;
    if (level == NULL)
        return fail_as_damaged(r, "is not a level");
    r->replay->level = level;
    start_world(r);
    ng_level_destroy(old);
    return true;
}

static bool fail_as_newer(const reader *r, const char *what, ng_text name)
{
    return ng_fail(r->error, "%s: needs a newer netgizmo, which knows the %s '%s'", r->path, what,
                   ng_text_excerpt(name).text);
}

static bool add_player_field(ng_entry_coder *coder, ng_text name)
{
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++) {
        if (ng_text_is(name, field->name)) {
            NG_PUSH(coder->fields, field);
            return true;
        }
    }
    return false;
}

static bool add_prop_field(ng_entry_coder *coder, ng_text name)
{
    for (size_t i = 0; i < NG_PROP_FIELD_COUNT; i++) {
        if (ng_text_is(name, ng_prop_fields[i].name)) {
            NG_PUSH(coder->prop_fields, &ng_prop_fields[i]);
            return true;
        }
    }
    return false;
}

static bool read_fields(reader *r, ng_block_type type, bool (*add_field)(ng_entry_coder *, ng_text))
{
    if (!read_block(r))
        return false;
    if (r->type != type || r->payload.count == 0 || r->payload.count > LONGEST_FIELD_LIST)
        return fail_as_damaged(r, "is not a list of fields");
    ng_text names = {(const char *)r->payload.items, r->payload.count};
    for (ng_text name = ng_text_take_word(&names); name.length > 0; name = ng_text_take_word(&names))
        if (!add_field(r->coder, name))
            return fail_as_newer(r, "field", name);
    return true;
}

static bool has_valid_input(const ng_command *command)
{
    return command->input.widget_scale >= NG_LEAST_WIDGET_SCALE && command->input.tool.reach > 0;
}

/// The preconditions of ng_step().
static bool can_run(const ng_world *world, const ng_entry *entry)
{
    const ng_action *action = &entry->command.action;
    const bool is_present = ng_world_player(world, entry->player) != NULL;
    if (action->type == NG_ACTION_SPAWN)
        return entry->player == 0 && ng_world_can_commit(world, ng_spawned_props(action));
    if (action->type == NG_ACTION_HISTORY)
        return entry->player == 0 && ng_history_part_fits(world, action->history);
    if (action->type == NG_ACTION_JOIN || action->type == NG_ACTION_RESUME)
        return entry->player != 0 && !is_present;
    return is_present && (ng_action_is_of_host(action->type) || has_valid_input(&entry->command));
}

/// From the command, so that a recording under other rules has its chat too.
static void note_chat(ng_replay *replay, ng_replayed_player *player, const ng_action *action)
{
    if (action->type == NG_ACTION_JOIN || action->type == NG_ACTION_LEAVE)
        end_visit(replay, player);
    if (action->type == NG_ACTION_JOIN)
        NG_PUSH(player->visits, (ng_line_range){replay->chat.count, SIZE_MAX});
    const ng_text said = action->type == NG_ACTION_SAY ? ng_action_text(action, 0) : (ng_text){0};
    if (said.length > 0 && said.length <= NG_LONGEST_POST)
        NG_PUSH(replay->chat,
                (ng_replayed_line){player->name, ng_text_copy(ng_text_of(ng_post_text_from(said).text))});
}

static void count_entry(ng_replay *replay, const ng_entry *entry)
{
    const ng_action_type type = entry->command.action.type;
    replay->commands++;
    replay->elapsed_ms += entry->elapsed_ms;
    if (entry->player == 0)
        return;
    ng_replayed_player *player = ng_table_put(&replay->players, entry->player);
    player->name = type == NG_ACTION_JOIN ? entry->name : player->name;
    player->commands += !ng_action_is_of_host(type);
    note_chat(replay, player, &entry->command.action);
}

static void note_divergence(ng_replay *replay, const ng_entry *entry, ng_difference found)
{
    const ng_replayed_player *player = ng_table_find(&replay->players, entry->player);
    const char *name = player != NULL ? player->name.text : "the host";
    ng_divergence *divergence = &replay->divergence;
    *divergence = (ng_divergence){found, .command = replay->commands};
    if (found.is_of_prop)
        snprintf(divergence->entity, sizeof(divergence->entity), "prop %u:%u", found.prop.creator,
                 found.prop.serial);
    else
        snprintf(divergence->entity, sizeof(divergence->entity), "player %s", name);
    ng_fail(&divergence->description,
            "command %" PRIu64 " (%s, by %s, at %.3f s) differs: %s has %s %d, where %d was recorded",
            replay->commands, ng_action_name(entry->command.action.type), name,
            (double)replay->elapsed_ms / 1000, divergence->entity, found.field, found.replayed,
            found.recorded);
}

/// Whether the command gives its recorded result in `world`.
static bool run_command(reader *r, ng_world *world, const ng_entry *entry)
{
    ng_step_with_result(world, entry->player, &entry->command, &r->result);
    const ng_difference found = ng_difference_find(r->coder, entry, &r->result);
    if (found.field != NULL)
        note_divergence(r->replay, entry, found);
    return found.field == NULL;
}

static bool fail_as_impossible(const reader *r)
{
    return fail_as_damaged(r, "holds an impossible command");
}

static bool play_by_command(reader *r, const ng_entry *entry)
{
    ng_replay *replay = r->replay;
    if (!can_run(replay->world, entry))
        return fail_as_impossible(r);
    count_entry(replay, entry);
    return run_command(r, replay->world, entry) ||
           ng_fail(r->error, "%s: %s", r->path, replay->divergence.description.message);
}

/// This world has no players, so nobody holds its props.
static bool play_by_result(reader *r, const ng_entry *entry)
{
    ng_world *world = r->replay->world;
    if (!ng_world_can_commit(world, entry->props) || world->props.count > NG_MAX_PROPS ||
        (r->rerun_world != NULL && !can_run(r->rerun_world, entry)))
        return fail_as_impossible(r);
    count_entry(r->replay, entry);
    if (r->rerun_world != NULL && !run_command(r, r->rerun_world, entry)) {
        ng_world_destroy(r->rerun_world);
        r->rerun_world = NULL;
    }
    for (size_t i = 0; i < entry->props.count; i++) {
        ng_prop prop = entry->props.items[i];
        prop.holder = 0;
        ng_world_put_prop_from(world, prop, entry->props.blobs);
    }
    return true;
}

/// Gathers all the blobs that the entry refers to, since the world may drop one in the middle of it.
static bool unpack(const ng_world *world, ng_entry *entry, ng_blobs *blobs)
{
    entry->props.blobs = entry->history.blobs = blobs;
    if (entry->command.action.type == NG_ACTION_SPAWN)
        entry->command.action.spawn.blobs = blobs;
    if (!ng_world_unpack(world, entry->pack, blobs))
        return false;
    for (size_t i = 0; i < entry->props.count; i++)
        if (!ng_blobs_copy(blobs, blobs, entry->props.items[i].data))
            return false;
    return true;
}

static bool play(reader *r, ng_entry *entry)
{
    ng_blobs blobs = {0};
    const bool is_played = unpack(r->replay->world, entry, &blobs)
                               ? (has_other_rules(r) ? play_by_result : play_by_command)(r, entry)
                               : fail_as_impossible(r);
    ng_blobs_free(&blobs);
    return is_played;
}

static bool run_commands(reader *r)
{
    ng_stream s = ng_stream_reader(r->payload.items, r->payload.count);
    while (ng_stream_flag(&s, false)) {
        ng_entry entry = {0};
        (r->version == 1 ? ng_read_entry_1 : ng_stream_entry)(&s, r->coder, &entry);
        if (!s.failed && !play(r, &entry))
            return false;
    }
    if (r->coder->unknown_action.text[0] != '\0')
        return fail_as_newer(r, "command", ng_text_of(r->coder->unknown_action.text));
    return ng_stream_finish(&s) || fail_as_impossible(r);
}

static bool read_end(reader *r)
{
    uint64_t hash = 0;
    ng_stream s = ng_stream_reader(r->payload.items, r->payload.count);
    ng_stream_wide(&s, &hash);
    if (!ng_stream_finish(&s) || fgetc(r->file) != EOF)
        return fail_as_damaged(r, "ends the recording, but more follows");
    return hash == r->replay->world->hash ||
           ng_fail(r->error,
                   "%s: every command replayed as recorded, but the world's hash is %016" PRIx64
                   ", where %016" PRIx64 " was recorded",
                   r->path, r->replay->world->hash, hash);
}

static bool run_block(reader *r)
{
    if (r->type == NG_BLOCK_COMMANDS)
        return run_commands(r);
    if (r->type == NG_BLOCK_END)
        return read_end(r);
    if (r->type == NG_BLOCK_LEVEL)
        return take_level(r);
    if (r->type != NG_BLOCK_RESTART)
        return fail_as_damaged(r, "is of no known type");
    for (size_t i = 0; i < r->replay->players.count; i++)
        end_visit(r->replay, ng_table_at(&r->replay->players, i));
    start_world(r);
    return true;
}

bool ng_replay_read(ng_replay *replay, FILE *file, const char *path, ng_error *error)
{
    *replay = (ng_replay){.players = NG_TABLE_OF(ng_replayed_player)};
    reader r = {replay, file, path, error, .coder = ng_entry_coder_create()};
    bool is_good = read_beginning(&r) && read_rules(&r) && read_block(&r) && take_level(&r) &&
                   read_fields(&r, NG_BLOCK_FIELDS, add_player_field) &&
                   (r.version == 1 || read_fields(&r, NG_BLOCK_PROP_FIELDS, add_prop_field));
    while (is_good && r.type != NG_BLOCK_END)
        is_good = read_block(&r) && run_block(&r);
    ng_step_result_free(&r.result);
    ng_world_destroy(r.rerun_world);
    ng_entry_coder_destroy(r.coder);
    free(r.payload.items);
    return is_good;
}

bool ng_replay_load(ng_replay *replay, const char *path, ng_error *error)
{
    *replay = (ng_replay){0};
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return ng_fail(error, "%s: %s", path, strerror(errno));
    const bool is_good = ng_replay_read(replay, file, path, error);
    fclose(file);
    return is_good;
}

void ng_replay_free(ng_replay *replay)
{
    ng_world_destroy(replay->world);
    ng_level_destroy(replay->level);
    for (size_t i = 0; i < replay->players.count; i++)
        free(((ng_replayed_player *)ng_table_at(&replay->players, i))->visits.items);
    ng_table_free(&replay->players);
    NG_EACH (ng_replayed_line, line, replay->chat)
        free(line->text);
    free(replay->chat.items);
}
