#include "tests/support/hosts.h"

#include "server/store/world_file.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "tests/support/levels.h"

#include <signal.h>

ng_buffer contents_of(const char *path)
{
    ng_error error;
    ng_buffer bytes = {0};
    cr_assert(ng_file_read(path, &bytes, &error), "%s", error.message);
    return bytes;
}

void copy_file(const char *from, const char *to)
{
    const ng_buffer bytes = contents_of(from);
    write_bytes(to, bytes.items, bytes.count);
    free(bytes.items);
}

void assert_same_file(const char *a, const char *b)
{
    const ng_buffer first = contents_of(a);
    const ng_buffer second = contents_of(b);
    cr_assert(first.count == second.count && memcmp(first.items, second.items, first.count) == 0,
              "%s differs from %s", a, b);
    free(first.items);
    free(second.items);
}

static bool has_fixture(const ng_level *level, const ng_prop *wanted)
{
    NG_EACH (const ng_prop, initial_prop, level->initial_props)
        if (initial_prop->kind == wanted->kind && ng_pose_equal(initial_prop->pose, wanted->pose) &&
            initial_prop->travel == wanted->travel)
            return true;
    return false;
}

void assert_same_props(const char *a, const char *b, const char *world)
{
    ng_error error;
    ng_world_file file;
    cr_assert(ng_world_file_read(&file, world, NULL, &error), "%s", error.message);
    ng_level *first = ng_level_reload(file.level, (ng_level_files){.map = a}, &error);
    ng_level *second = ng_level_reload(file.level, (ng_level_files){.map = b}, &error);
    cr_assert(first != NULL && second != NULL, "%s", error.message);
    cr_assert_eq(first->initial_props.count, second->initial_props.count);
    NG_EACH (const ng_prop, initial_prop, first->initial_props)
        cr_assert(has_fixture(second, initial_prop), "a %s differs",
                  first->kinds.items[initial_prop->kind].name.text);
    ng_level_destroy(first);
    ng_level_destroy(second);
    ng_world_file_close(&file);
}

void write_floor_map(const char *path, const char *entities)
{
    ng_map_builder map = floor_map();
    ng_map_builder_finish(&map);
    ng_buffer_add(&map, ng_text_of(entities));
    write_text(path, map.items);
    free(map.items);
}

json_t *bot_play(const server_process *server, const char *scenario, const char *flag, const char *value)
{
    write_text("bot.scn", scenario);
    return run_json(ARGS(BOT_PROGRAM, "--connect", server->address, "bot.scn", "--json", flag, value));
}

void bot_check(const server_process *server, const char *scenario)
{
    json_decref(bot_play(server, scenario, NULL, NULL));
}

int64_t number_in(json_t *answer, const char *key)
{
    const json_t *value = json_object_get(answer, key);
    cr_assert(json_is_integer(value) || json_is_array(value), "there is no number '%s'", key);
    const int64_t number = json_is_array(value) ? (int64_t)json_array_size(value) : json_integer_value(value);
    json_decref(answer);
    return number;
}

uint64_t hash_in(json_t *answer)
{
    const char *digits = json_string_value(json_object_get(answer, "world_hash"));
    const uint64_t hash = digits != NULL ? strtoull(digits, NULL, 16) : 0;
    cr_assert_not_null(digits);
    json_decref(answer);
    return hash;
}

void server_stop(server_process *server)
{
    process_stop(&server->process);
    cr_assert_eq(server->process.status, 0, "%s", server->process.err);
    process_free(&server->process);
}

void server_kill(server_process *server)
{
    kill(server->process.id, SIGKILL);
    process_free(&server->process);
}

void assert_logged(const server_process *server, const char *text)
{
    char *log = process_output(&server->process, 2);
    assert_mentions(log, text);
    free(log);
}

ng_client *client_join(const server_process *server, ng_client_desc desc)
{
    desc.connection.address = server->address;
    ng_client *client = ng_client_create(&desc, ng_clock_now());
    FRAMES_UNTIL(client, ng_client_state_of(client) >= NG_CLIENT_PLAYING);
    CHECK(ng_client_state_of(client) == NG_CLIENT_PLAYING, "%s", ng_client_error(client)->message);
    return client;
}

void client_frame(ng_client *client)
{
    ng_clock_sleep(NG_MILLISECOND);
    ng_client_receive(client, ng_clock_now());
    ng_client_present(client);
}

void client_place(ng_client *client, double x, double y)
{
    ng_controls controls = ng_client_controls(client);
    controls.eye = ng_point_from(ng_dv(x, y, 200));
    controls.input.aim = ng_aim_from(ng_dv(0, 0, -1));
    controls.input.tool.mode = NG_TOOL_PLACE;
    ng_client_steer(client, &controls);
    ng_client_act(client, NG_ACTION_PRESS);
}
