// What comes over the network, decoded and then acted on as the server and a client would.
#include "shared/map/level_format.h"
#include "shared/map/load.h"
#include "shared/session/predict/chat.h"
#include "shared/session/predict/predictor.h"
#include "shared/session/predict/scene.h"
#include "shared/sim/edit/step.h"
#include "shared/transport/login_messages.h"
#include "shared/transport/secure_channel.h"
#include "tests/fuzz/targets.h"
#include "tools/lagsim/audit.h"

#include <string.h>

const ng_level *fuzz_workshop(void)
{
    static ng_level *level;
    ng_error error;
    if (level == NULL)
        level = ng_level_load((ng_level_files){0}, NULL, &error);
    return level;
}

bool fuzz_take_datagram(const uint8_t **bytes, size_t *size, ng_datagram *datagram)
{
    if (*size == 0)
        return false;
    const size_t claimed = **bytes == 255 ? NG_MAX_MESSAGE_SIZE : **bytes;
    datagram->size = claimed < *size - 1 ? claimed : *size - 1;
    memcpy(datagram->bytes, *bytes + 1, datagram->size);
    *bytes += 1 + datagram->size;
    *size -= 1 + datagram->size;
    return true;
}

ng_world *fuzz_world(void)
{
    ng_world *world = ng_world_create(fuzz_workshop());
    for (uint32_t i = 0; i < 3; i++) {
        const ng_prop prop = world->level->initial_props.items[i];
        ng_step(world, 0, &(ng_command){.action = ng_spawn_action(&prop)}, NULL);
        ng_step(world, i + 1,
                &(ng_command){.action = {NG_ACTION_JOIN, .join = {&(ng_name){"p"}, 1, .is_viewer = i == 2}}},
                NULL);
    }
    return world;
}

/// Whatever the server can be made to say must be fit to send.
static void run_command(ng_world *world, uint32_t player, const ng_command *command)
{
    const uint64_t before = world->hash;
    ng_events events = {0};
    ng_step(world, player, command, &events);
    fuzz_require(player != 3 || world->hash == before, "a viewer changed the world");
    ng_bytes reliable = {0};
    NG_EACH (const ng_event, event, events)
        ng_event_write(*event, &reliable);
    fuzz_require(ng_events_read(&events, reliable.items, reliable.count), "an event cannot be read back");
    ng_events_free(&events);
    free(reliable.items);
    static ng_message told;
    ng_datagram datagram;
    told.type = NG_MESSAGE_SNAPSHOT;
    told.snapshot = (ng_snapshot){.own = ng_world_player_state(world, player)};
    ng_message_write(&told, &datagram);
    ng_error violation;
    fuzz_require(ng_audit_holds(world, &violation), violation.message);
}

/// The rest of the input stands for the stream of large arguments.
static const ng_command *with_large_argument(ng_command *command, const uint8_t *rest, size_t size)
{
    if (ng_action_large_size(&command->action) > size)
        ng_action_drop_large(&command->action);
    if (ng_action_large_size(&command->action) > 0)
        command->action.arguments.text = (const char *)rest;
    return command;
}

int fuzz_upload(const uint8_t *bytes, size_t size)
{
    static ng_command room[NG_MAX_UPLOAD_COMMANDS];
    ng_message message;
    ng_world *world = fuzz_world();
    size_t budget = 64; // so that an input stays quick
    for (ng_datagram datagram; fuzz_take_datagram(&bytes, &size, &datagram);) {
        fuzz_inputs_read += ng_login_message_read(&(ng_login_message){0}, &datagram);
        if (!ng_message_read(&message, datagram.bytes, datagram.size, room))
            continue;
        fuzz_inputs_read++;
        for (size_t i = 0;
             message.type == NG_MESSAGE_UPLOAD && i < message.upload.command_count && budget > 0;
             i++, budget--)
            run_command(world, message.upload.first_command % 3 + 1,
                        with_large_argument(&message.upload.commands[i], bytes, size));
    }
    ng_world_destroy(world);
    return 0;
}

/// The client goes on playing, in whatever state it has been told that it is in.
static void play_on(ng_predictor *predictor, ng_scene *scene, size_t turn)
{
    const ng_status status = ng_world_player(predictor->world, predictor->player)->status;
    ng_action action = {turn % NG_ACTION_COUNT};
    if (ng_action_is_of_host(action.type) || !ng_action_is_valid(&action))
        action.type = NG_ACTION_NONE;
    ng_predictor_run(predictor, &(ng_command){status.tick + 1, status.input, .action = action}, scene->now);
    scene->now += NG_SEND_INTERVAL;
    ng_scene_update(scene, turn % 2 == 0);
    for (size_t i = 0; i < scene->world->props.count; i++)
        ng_scene_prop_pose(scene, ng_world_prop_at(scene->world, i));
    for (size_t i = 0; i < scene->world->players.count; i++) {
        ng_scene_avatar(scene, ng_world_player_at(scene->world, i)->number, &(ng_avatar){0});
        ng_scene_brush_drag(scene, ng_world_player_at(scene->world, i)->number);
    }
}

int fuzz_download(const uint8_t *bytes, size_t size)
{
    static ng_server_state received;
    ng_inbox inbox = {0};
    ng_chat chat = {0};
    ng_predictor predictor = {ng_world_create(fuzz_workshop()), 1, {true, size % 2 == 0}};
    predictor.world->undo_owner = 1;
    ng_scene scene = ng_scene_make(predictor.world, 1);
    const ng_reconcile_watcher watcher = {&scene, ng_scene_apply_event, ng_scene_apply_player_update};
    for (ng_datagram datagram; !inbox.corrupt && fuzz_take_datagram(&bytes, &size, &datagram);) {
        if (!ng_inbox_take(&inbox, datagram.bytes, datagram.size, scene.now) ||
            !ng_inbox_take_state(&inbox, &received))
            continue;
        if (!ng_predictor_reconcile(&predictor, &received, &watcher))
            break;
        fuzz_inputs_read++;
        ng_chat_take(&chat, received.events, 1, scene.now == 0, scene.now);
        play_on(&predictor, &scene, size);
    }
    NG_EACH (const ng_chat_line, line, chat.lines)
        fuzz_require(ng_text_is_printable(ng_text_of(line->text)), "a line of chat cannot be printed");
    ng_chat_free(&chat);
    ng_scene_free(&scene);
    ng_predictor_free(&predictor);
    ng_inbox_free(&inbox);
    return 0;
}

int fuzz_level(const uint8_t *bytes, size_t size)
{
    ng_level *level = ng_level_read(bytes, size);
    if (level == NULL)
        return 0;
    fuzz_inputs_read++;
    fuzz_edit_and_export(level);
    ng_level_destroy(level);
    return 0;
}

int fuzz_secure_channel(const uint8_t *bytes, size_t size)
{
    static ng_secure_channel ready[2];
    static ng_key_pair keys;
    ng_packet handshake;
    ng_packet answer;
    ng_key key;
    if (!ready[0].is_ready) {
        keys = ng_key_pair_from(&(ng_key){{1}});
        ng_secure_channel_request(&ready[0], &handshake);
        ng_secure_channel_answer(&ready[1], &keys, handshake.bytes, handshake.size, &answer);
        ng_secure_channel_accept(&ready[0], answer.bytes, answer.size, &key);
    }
    ng_secure_channel secure_channels[] = {ready[0], ready[1], {.ephemeral = keys}, {0}};
    for (ng_datagram datagram, opened; fuzz_take_datagram(&bytes, &size, &datagram);) {
        fuzz_require(!ng_secure_channel_accept(&secure_channels[2], datagram.bytes, datagram.size, &key) &&
                         ng_secure_channel_decrypt(&secure_channels[1], datagram.bytes, datagram.size,
                                                   &opened) == NG_FORGED,
                     "a forgery was taken");
        fuzz_inputs_read +=
            ng_secure_channel_answer(&secure_channels[3], &keys, datagram.bytes, datagram.size, &answer);
        secure_channels[0].sent +=
            datagram.size > 1 ? (uint64_t)datagram.bytes[1] * datagram.bytes[0] : 0; // as if those were lost
        ng_secure_channel_encrypt(&secure_channels[0], &datagram, &handshake);
        const ng_decryption first =
            ng_secure_channel_decrypt(&secure_channels[1], handshake.bytes, handshake.size, &opened);
        fuzz_require(first == NG_DECRYPTED && opened.size == datagram.size &&
                         memcmp(opened.bytes, datagram.bytes, opened.size) == 0 &&
                         ng_secure_channel_decrypt(&secure_channels[1], handshake.bytes, handshake.size,
                                                   &opened) == NG_REPLAYED,
                     "a datagram did not decrypt just once");
    }
    return 0;
}
