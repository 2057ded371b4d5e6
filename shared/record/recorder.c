#include "shared/record/recorder.h"

#include "shared/map/level_format.h"
#include "shared/os/file.h"
#include "shared/record/format.h"
#include "shared/sim/edit/action.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FULL_BLOCK 32768

/// So that a server which keeps crashing does not fill the disk.
#define MOST_UNFINISHED 9

struct ng_recorder {
    FILE *file;
    char *path, *set_aside;
    const ng_level *level;
    bool has_begun, is_new;
    int failure; // the first errno
    ng_entry_coder *coder;
    NG_ARRAY(ng_prop) changed;
    uint64_t checksum, world_hash;
    ng_time recorded_until;
    ng_stream commands;
    ng_bytes block; // that `commands` writes into
};

static void write_bytes(ng_recorder *recorder, const void *bytes, size_t size)
{
    if (recorder->failure == 0 && size > 0 && fwrite(bytes, 1, size, recorder->file) != size)
        recorder->failure = errno;
}

static void write_number(ng_recorder *recorder, uint64_t number, size_t size)
{
    uint8_t bytes[sizeof(number)];
    ng_stream s = ng_stream_writer(bytes, sizeof(bytes));
    ng_stream_wide(&s, &number);
    write_bytes(recorder, bytes, size);
}

static void write_block(ng_recorder *recorder, ng_block_type type, const void *payload, size_t size)
{
    recorder->checksum = ng_block_checksum(recorder->checksum, type, payload, size);
    write_number(recorder, (uint64_t)size << 8 | type, NG_BLOCK_HEAD);
    write_bytes(recorder, payload, size);
    write_number(recorder, recorder->checksum, NG_BLOCK_TAIL);
}

static void write_level(ng_recorder *recorder, const ng_level *level)
{
    const ng_bytes bytes = ng_level_write(level);
    write_block(recorder, NG_BLOCK_LEVEL, bytes.items, bytes.count);
    free(bytes.items);
}

/// An older recording stays until now, in case its server never gets as far as starting.
static void begin(ng_recorder *recorder)
{
    if (recorder->has_begun)
        return;
    recorder->has_begun = true;
    if (ftruncate(fileno(recorder->file), 0) != 0 && errno != EINVAL) // as it is for a pipe
        recorder->failure = errno;
    write_bytes(recorder, NG_RECORDING_MAGIC, NG_RECORDING_MAGIC_SIZE);
    write_number(recorder, NG_RECORDING_VERSION, 4);
    const uint32_t rules = ng_little_endian_32(NG_RULES_VERSION);
    write_block(recorder, NG_BLOCK_RULES, &rules, sizeof(rules));
    write_level(recorder, recorder->level);
    ng_buffer names = {0};
    NG_EACH (const ng_field *, field, recorder->coder->fields)
        ng_buffer_print(&names, "%s\n", (*field)->name);
    write_block(recorder, NG_BLOCK_FIELDS, names.items, names.count);
    names.count = 0;
    NG_EACH (const ng_prop_field *, field, recorder->coder->prop_fields)
        ng_buffer_print(&names, "%s\n", (*field)->name);
    write_block(recorder, NG_BLOCK_PROP_FIELDS, names.items, names.count);
    free(names.items);
}

static FILE *open_locked(const char *path, ng_error *error)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    const bool is_taken =
        descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    FILE *file = descriptor >= 0 && !is_taken ? fdopen(descriptor, "wb") : NULL;
    if (file != NULL)
        return file;
    ng_fail(error, "cannot write %s: %s", path, is_taken ? "something else is using it" : strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return NULL;
}

static bool is_finished(const char *path)
{
    static const uint8_t last_head[NG_BLOCK_HEAD] = {NG_BLOCK_END, sizeof(uint64_t)};
    uint8_t last[NG_BLOCK_HEAD + sizeof(uint64_t) + NG_BLOCK_TAIL];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return false;
    const bool is_read =
        fseek(file, -(long)sizeof(last), SEEK_END) == 0 && fread(last, sizeof(last), 1, file) == 1;
    fclose(file);
    return is_read && memcmp(last, last_head, sizeof(last_head)) == 0;
}

/// Renames a recording that a crash left, since it may explain the crash. Returns its new name, or NULL.
static char *set_aside(const char *path, ng_error *error)
{
    ng_buffer name = {0};
    for (int number = 1; number == 1 || (number <= MOST_UNFINISHED && ng_file_exists(name.items)); number++) {
        name.count = 0;
        ng_buffer_print(&name, "%s.unfinished-%d", path, number);
    }
    const int failure = ng_file_rename(path, name.items);
    if (failure == 0)
        return name.items;
    ng_fail(error, "cannot keep the unfinished %s as %s: %s", path, name.items, strerror(failure));
    free(name.items);
    return NULL;
}

static void start_block(ng_recorder *recorder, size_t extra)
{
    NG_RESERVE(recorder->block, FULL_BLOCK + NG_LONGEST_ENTRY + extra);
    recorder->commands = ng_stream_writer(recorder->block.items, recorder->block.capacity);
}

ng_recorder *ng_recorder_create(const char *path, const ng_level *level, ng_error *error)
{
    const ng_occupant occupant = ng_file_occupant(path, NG_RECORDING_MAGIC);
    if (occupant == NG_OCCUPANT_OTHER) {
        ng_fail(error, "%s exists and is not a recording, so it is left as it is; record to another name",
                path);
        return NULL;
    }
    const bool is_new = !ng_file_exists(path);
    FILE *file = open_locked(path, error);
    char *kept = NULL;
    if (file != NULL && occupant == NG_OCCUPANT_MARKED && !is_finished(path)) {
        kept = set_aside(path, error);
        fclose(file);
        file = kept != NULL ? open_locked(path, error) : NULL;
    }
    if (file == NULL) {
        free(kept);
        return NULL;
    }
    ng_recorder *recorder = ng_alloc(1, sizeof(*recorder));
    recorder->file = file;
    recorder->path = ng_text_copy(ng_text_of(path));
    recorder->level = level;
    recorder->set_aside = kept;
    recorder->is_new = is_new || kept != NULL;
    recorder->coder = ng_entry_coder_create();
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++)
        NG_PUSH(recorder->coder->fields, field);
    for (size_t i = 0; i < NG_PROP_FIELD_COUNT; i++)
        NG_PUSH(recorder->coder->prop_fields, &ng_prop_fields[i]);
    start_block(recorder, 0);
    return recorder;
}

const char *ng_recorder_set_aside(const ng_recorder *recorder)
{
    return recorder->set_aside;
}

static void end_commands(ng_recorder *recorder)
{
    begin(recorder);
    if (recorder->commands.position == 0)
        return;
    ng_stream_flag(&recorder->commands, false);
    write_block(recorder, NG_BLOCK_COMMANDS, recorder->block.items, ng_stream_size(&recorder->commands));
    start_block(recorder, 0);
}

/// Time is counted from the first player's arrival.
static uint32_t take_elapsed_ms(ng_recorder *recorder, uint32_t player, ng_time now)
{
    if (recorder->recorded_until == 0 || now < recorder->recorded_until) {
        recorder->recorded_until = player != 0 ? now : recorder->recorded_until;
        return 0;
    }
    const ng_time elapsed = (now - recorder->recorded_until) / NG_MILLISECOND;
    recorder->recorded_until += elapsed * NG_MILLISECOND;
    return elapsed < UINT32_MAX ? (uint32_t)elapsed : UINT32_MAX;
}

/// For a reader who has the props as they were before the step.
static void pack_blobs(const ng_step_result *result, ng_packer *packer)
{
    const ng_action *action = &result->command->action;
    if (action->type == NG_ACTION_HISTORY)
        ng_event_packed(result->world, (ng_event){NG_EVENT_HISTORY, .history = *action->history}, packer);
    NG_EACH (const ng_change, change, result->changes)
        ng_packer_add(packer, &result->blobs, change->after.data, change->before.data);
}

void ng_recorder_add(void *context, const ng_step_result *result, ng_time now)
{
    ng_recorder *recorder = context;
    recorder->changed.count = 0;
    NG_EACH (const ng_change, change, result->changes)
        NG_PUSH(recorder->changed, change->after);
    ng_entry entry = {result->player, take_elapsed_ms(recorder, result->player, now), *result->command,
                      .props = {recorder->changed.items, .count = recorder->changed.count}};
    if (ng_entry_has_player_state(&entry))
        entry.player_state = ng_world_player_state(result->world, result->player);
    ng_packer packer = {0};
    pack_blobs(result, &packer);
    entry.pack = ng_packer_result(&packer);
    const size_t extra = entry.pack.size + ng_action_large_size(&entry.command.action);
    if (FULL_BLOCK + NG_LONGEST_ENTRY + extra > recorder->block.capacity) {
        end_commands(recorder);
        start_block(recorder, extra + FULL_BLOCK);
    }
    ng_stream_flag(&recorder->commands, true);
    ng_stream_entry(&recorder->commands, recorder->coder, &entry);
    ng_packer_free(&packer);
    recorder->world_hash = result->world->hash;
    if (ng_stream_size(&recorder->commands) >= FULL_BLOCK)
        end_commands(recorder);
}

void ng_recorder_restart(ng_recorder *recorder)
{
    end_commands(recorder);
    write_block(recorder, NG_BLOCK_RESTART, NULL, 0);
    recorder->world_hash = 0;
}

void ng_recorder_reload(void *context, const ng_level *level)
{
    ng_recorder *recorder = context;
    end_commands(recorder);
    write_level(recorder, level);
    recorder->world_hash = 0;
}

static bool check_writes(const ng_recorder *recorder, ng_error *error)
{
    return recorder->failure == 0 ||
           ng_fail(error, "cannot write %s: %s", recorder->path, strerror(recorder->failure));
}

bool ng_recorder_flush(ng_recorder *recorder, ng_error *error)
{
    end_commands(recorder);
    if (recorder->failure == 0 && fflush(recorder->file) != 0)
        recorder->failure = errno;
    return check_writes(recorder, error);
}

bool ng_recorder_close(ng_recorder *recorder, ng_error *error)
{
    if (recorder == NULL)
        return true;
    if (recorder->has_begun) {
        end_commands(recorder);
        ng_stream_wide(&recorder->commands, &recorder->world_hash);
        write_block(recorder, NG_BLOCK_END, recorder->block.items, ng_stream_size(&recorder->commands));
    } else if (recorder->is_new) {
        unlink(recorder->path);
    }
    if (fclose(recorder->file) != 0 && recorder->failure == 0)
        recorder->failure = errno;
    const bool is_whole = check_writes(recorder, error);
    ng_entry_coder_destroy(recorder->coder);
    free(recorder->changed.items);
    free(recorder->block.items);
    free(recorder->path);
    free(recorder->set_aside);
    free(recorder);
    return is_whole;
}
