// Recordings hold blobs, and name their fields and commands.
#include "shared/os/file.h"
#include "shared/record/recorder.h"
#include "shared/record/replay.h"
#include "shared/sim/edit/step.h"
#include "tests/fuzz/targets.h"
#include "tests/support/levels.h"
#include "tests/support/parts.h"
#include "tests/support/process.h"

TestSuite(recorded_data, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/// The host makes props and loads a step, with values of that size, which a player then undoes.
static uint64_t record(ng_buffer *file, size_t value_size)
{
    char filler[NG_LARGEST_BLOB] = {0};
    memset(filler, 'x', value_size);
    ng_error error;
    ng_level *level = floor_level();
    ng_world *world = ng_world_create(level);
    ng_recorder *recorder = ng_recorder_create("r.ngr", level, &error);
    ng_blobs blobs = {0};
    ng_step_result result = {0};
    ng_history_change changes[40];
    for (uint32_t i = 0; i < NG_COUNT(changes); i++) {
        ng_prop after = {{0, i + 1}, .pose.rotation = NG_NO_ROTATION, .data = with_part(&blobs, 0, "a", "1")};
        ng_prop before = after;
        filler[i] = 'y';
        before.data = with_part(&blobs, 0, "a", filler);
        changes[i] = (ng_history_change){{before, after}, {1}, with_part(&blobs, 0, "a", "12345678")};
        ng_step_with_result(world, 0, &(ng_command){.action = ng_spawn_action_from(&after, &blobs)}, &result);
        ng_recorder_add(recorder, &result, 0);
    }
    const ng_history_part parts[] = {{1, .numbers = {0, 1, 1}},
                                     {1, .changes = changes, NG_COUNT(changes), &blobs}};
    const ng_command commands[] = {
        {.action = {NG_ACTION_HISTORY, .history = &parts[0]}},
        {.action = {NG_ACTION_HISTORY, .history = &parts[1]}},
        {.action = {NG_ACTION_JOIN, .join = {&(ng_name){"ana"}, 1}}},
        {1, {.widget_scale = 4096, .tool.reach = 256}, .action.type = NG_ACTION_UNDO}};
    for (size_t i = 0; i < NG_COUNT(commands); i++) {
        ng_step_with_result(world, i >= 2, &commands[i], &result);
        ng_recorder_add(recorder, &result, 0);
    }
    cr_assert_eq(ng_world_prop(world, (ng_id){0, 1})->data, changes[0].change.before.data);
    cr_assert(ng_recorder_flush(recorder, &error) && ng_recorder_close(recorder, &error) &&
              ng_file_read("r.ngr", file, &error));
    const uint64_t hash = world->hash;
    ng_step_result_free(&result);
    ng_blobs_free(&blobs);
    ng_world_destroy(world);
    ng_level_destroy(level);
    return hash;
}

/// Replaces the last such bytes, as another release would have written them.
static void rewrite(ng_buffer *file, const char *old, const char *new)
{
    size_t at = file->count - strlen(old);
    while (memcmp(file->items + at, old, strlen(old)) != 0)
        CHECK(at-- > 0, "the file lacks '%s'", old);
    memcpy(file->items + at, new, strlen(old));
    fuzz_mend_checksums((uint8_t *)file->items, file->count);
}

static const char *replay_of(const ng_buffer *file, uint64_t hash)
{
    static ng_error error;
    ng_replay replay;
    FILE *stream = fmemopen(file->items, file->count, "rb");
    const bool is_read = ng_replay_read(&replay, stream, "r", &error);
    cr_assert(!is_read || (replay.world->hash == hash && has_exactly_its_blobs(replay.world) &&
                           replay.divergence.command == 0));
    ng_replay_free(&replay);
    fclose(stream);
    return is_read ? "" : error.message;
}

Test(recorded_data, blobs_replay_by_commands_and_under_other_rules_by_results)
{
    ng_buffer file = {0};
    const uint64_t hash = record(&file, 16000);
    cr_assert_str_eq(replay_of(&file, hash), "");
    file.items[NG_RECORDING_MAGIC_SIZE + 4 + NG_BLOCK_HEAD] = NG_RULES_VERSION + 1;
    fuzz_mend_checksums((uint8_t *)file.items, file.count);
    cr_assert_str_eq(replay_of(&file, hash), "");
    free(file.items);
}

Test(recorded_data, a_command_or_a_field_of_a_later_release_is_named)
{
    ng_buffer file = {0};
    const uint64_t hash = record(&file, 40);
    rewrite(&file, "undo", "weld");
    cr_assert_str_eq(replay_of(&file, hash), "r: needs a newer netgizmo, which knows the command 'weld'");
    rewrite(&file, "\ntravel\n", "\nparent\n");
    cr_assert_str_eq(replay_of(&file, hash), "r: needs a newer netgizmo, which knows the field 'parent'");
    free(file.items);
}

static void damage_commands(ng_buffer file, size_t span)
{
    ng_random random = {.seed = 1};
    const size_t read = fuzz_inputs_read;
    for (int i = 0; i < 150; i++) {
        char *byte = &file.items[file.count - 30 - random_below(&random, span)];
        *byte = (char)(*byte ^ 1 << i % 8);
        fuzz_recording((const uint8_t *)file.items, file.count);
        *byte = (char)(*byte ^ 1 << i % 8);
    }
    cr_assert_gt(fuzz_inputs_read, read);
    free(file.items);
}

Test(recorded_data, damaged_commands_of_either_format_are_safe_to_read)
{
    ng_error error;
    ng_buffer files[2] = {0};
    record(&files[0], 40);
    cr_assert(ng_file_read(RECORDINGS "/patches-v1.ngr", &files[1], &error));
    damage_commands(files[0], 4500);
    damage_commands(files[1], 1000);
}
