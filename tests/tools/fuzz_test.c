// Every decoder, on a valid input and on seeded damage to it. With NETGIZMO_CORPUS set to a folder, each
// valid input is also written there, for libFuzzer to start from.
#include "shared/map/level_format.h"
#include "shared/map/paste/paste_reader.h"
#include "shared/net/protocol/reliable_messages.h"
#include "shared/os/file.h"
#include "shared/sim/edit/step.h"
#include "tests/support/damage.h"
#include "tests/support/levels.h"
#include "tests/support/parts.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(fuzz, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

typedef struct eavesdropper {
    ng_bytes uploads, downloads, reliable;
    size_t told;
    uint32_t snapshots;
} eavesdropper;

static void write_first_players_history(ng_bytes *reliable)
{
    ng_blobs blobs = {0};
    ng_packer packer = {0};
    const ng_prop deleted = {{1, 1}, .pose.rotation = NG_NO_ROTATION, .data = with_part(&blobs, 0, "a", "1")};
    ng_packer_add(&packer, &blobs, deleted.data, 0);
    const ng_history_change change = {{deleted, {deleted.id, .kind = NG_NO_KIND}}, {1, 0}};
    ng_event_write((ng_event){NG_EVENT_HISTORY, 1, .history = {1, .numbers = {0, 1, 1}}}, reliable);
    ng_event_write((ng_event){NG_EVENT_HISTORY, 1, .history = {1, .changes = &change, 1},
                              .pack = ng_packer_result(&packer)},
                   reliable);
    ng_packer_free(&packer);
    ng_blobs_free(&blobs);
}

/// What the editors send, and what a first player who does nothing would be sent.
static void listen_in(void *context, const ng_step_result *result, ng_time now)
{
    (void)now;
    static ng_message message;
    eavesdropper *e = context;
    NG_EACH (const ng_event, event, result->events)
        ng_event_write(*event, &e->reliable);
    if (result->player == 1 && result->command->action.type == NG_ACTION_JOIN)
        write_first_players_history(&e->reliable);
    for (ng_post_type type = NG_POST_DONE;
         result->command->action.type == NG_ACTION_PING && type < NG_POST_TYPE_COUNT; type++)
        ng_event_write((ng_event){NG_EVENT_POST, 1, .post = {type, 1, {"a"}, ng_text_of("b"), .time = 9}},
                       &e->reliable);
    if (result->player < 2 || result->events.count == 0 || ng_action_is_of_host(result->command->action.type))
        return;
    ng_command command = *result->command;
    message = (ng_message){NG_MESSAGE_UPLOAD, .upload = {.command_count = 1, .commands = &command}};
    add_message(&e->uploads, &message);
    for (size_t size = 0; e->told < e->reliable.count; e->told += size) {
        size = e->reliable.count - e->told < 200 ? e->reliable.count - e->told : 200;
        add_message(&e->downloads,
                    &(ng_message){NG_MESSAGE_SEGMENT,
                                  .segment = {e->told, (uint32_t)size, e->reliable.items + e->told}});
    }
    uint8_t player_update[NG_LONGEST_PLAYER_UPDATE];
    const size_t size = ng_player_update_write(
        (ng_player_update){2, 50, ng_world_player_state(result->world, 2)}, player_update);
    message = (ng_message){NG_MESSAGE_SNAPSHOT, .snapshot = {.number = e->snapshots++,
                                                             .tail.offset = e->told,
                                                             .own = ng_world_player_state(result->world, 1),
                                                             .others = {size, player_update}}};
    add_message(&e->downloads, &message);
}

#define EDITS                                                                                     \
    "player b\nwait 9\ntool place crate\naim 0 0 0\nclick\ntool select\naim placed\nclick\ngrab " \
    "move-x\ndrag 9 0 0 2\nrelease\n"                                                             \
    "grab rotate-z\nturn 9 2\nrelease\nduplicate\ngrab scale\ntype "                              \
    "2\ndrop\nundo\nredo\npick-up\nclick\nselect all\ndelete\nundo\nsay hi there\nping\n"

Test(fuzz, datagrams_to_the_server_and_to_a_client)
{
    ng_error error;
    eavesdropper e = {{0}};
    ng_server *server =
        ng_server_create(&(ng_server_desc){fuzz_workshop(), .watchers = {{&e, listen_in}}}, &error);
    ng_scenario *scenario = ng_scenario_parse("s", "player a\n" EDITS, &error);
    const ng_address_text address = ng_address_format(ng_server_address(server));
    ng_scenario_runner *runner = ng_scenario_runner_create(
        &(ng_scenario_runner_desc){scenario, .connection = {address.text, .retries_first_connect = true}}, 0);
    for (ng_time now = 0; runner->phase < NG_RUNNER_DONE; now += NG_MILLISECOND) {
        ng_scenario_runner_update(runner, now);
        ng_server_update(server, now);
    }
    ng_scenario_runner_destroy(runner);
    ng_scenario_destroy(scenario);
    ng_server_destroy(server);
    const ng_datagram join =
        ng_login_message_write((ng_login_message){NG_LOGIN_MESSAGE_JOIN, .join.hello.name = {"ana"}});
    add_datagram(&e.uploads, join.bytes, join.size);
    fuzz(fuzz_upload, "upload", e.uploads, SIZE_MAX, 300);
    fuzz(fuzz_download, "download", e.downloads, SIZE_MAX, 1000);
    free(e.reliable.items);
}

Test(fuzz, handshakes_and_encrypted_datagrams)
{
    ng_packet handshake;
    ng_secure_channel_request(&(ng_secure_channel){0}, &handshake);
    ng_bytes input = {0};
    add_datagram(&input, handshake.bytes, handshake.size);
    add_datagram(&input, (const uint8_t *)"\3 some bytes, as if encrypted", 29);
    fuzz(fuzz_secure_channel, "secure_channel", input, SIZE_MAX, 500);
}

/// With a small catalogue, so that little of the damage lands in its planes.
static ng_level *small_level(void)
{
    ng_level *level = floor_level();
    for (; level->kinds.count > 1; level->kinds.count--)
        ng_kind_clear(&level->kinds.items[level->kinds.count - 1]);
    return level;
}

Test(fuzz, levels_and_recordings)
{
    ng_error error;
    ng_level *level = small_level();
    fuzz(fuzz_level, "level", ng_level_write(level), SIZE_MAX, 1000);
    ng_recorder *recorder = ng_recorder_create("r.ngr", level, &error);
    cr_assert(ng_recorder_flush(recorder, &error));
    rig r = rig_start((rig_desc){ONE_CRATE EDITS, .level = level, .recorder = recorder});
    rig_hush(&r);
    rig_finish(&r);
    rig_free(&r);
    cr_assert(ng_recorder_close(recorder, &error));
    fuzz(fuzz_recording, "recording", file_bytes("r.ngr"), SIZE_MAX, 300);
}

Test(fuzz, brushes_and_pastes)
{
    fuzz(fuzz_paste, "paste", file_bytes(RECORDINGS "/brushes.txt"), SIZE_MAX, 300);
    ng_error error;
    ng_paste paste;
    char *text = ng_file_read_text(RECORDINGS "/brushes.txt", &error);
    cr_assert(ng_paste_read(&paste, fuzz_workshop(), "", ng_text_of(text), &error));
    fuzz(fuzz_paste, "paste_items", paste.items, SIZE_MAX, 300);
    free(text);

    rig r = rig_play("player a\nadd-brush 2 2 5 0 0 0 64 40 32 rock\ngrab rotate-x\ntype 9\ntexture clip\n");
    const ng_blob data = ng_blobs_get(&rig_server_world(&r)->blobs, rig_server_prop(&r, FIRST_PLACED).data);
    ng_bytes bytes = {0};
    ng_bytes_append(&bytes, data.bytes, data.size);
    rig_free(&r);
    fuzz(fuzz_brush, "brush", bytes, SIZE_MAX, 300);
}

Test(fuzz, world_files)
{
    fuzz(fuzz_world_file, "world_file", file_bytes(WORLDS "/version-1.db"), SIZE_MAX, 150);
}

Test(fuzz, requests_scenarios_pins_and_leaks)
{
    fuzz(fuzz_request, "request",
         bytes_of("{\"command\": \"ban\", \"argument\": \"1.2.3.4\", \"minutes\": 5}"), SIZE_MAX, 1000);
    fuzz(fuzz_text, "text", bytes_of("host:1 AQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyA\n"), SIZE_MAX, 300);
    fuzz(fuzz_text, "leak", bytes_of("0 0 0\n2 0 0\n4 0 0 - 4 64.5 -8\n"), SIZE_MAX, 300);
    fuzz(fuzz_text, "scenario", file_bytes(SCENARIOS "/everything.scn"), SIZE_MAX, 1000);
}
