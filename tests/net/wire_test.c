#include "shared/map/level_codec.h"
#include "shared/map/load.h"
#include "shared/net/protocol/messages.h"
#include "shared/net/protocol/own_states.h"
#include "shared/net/protocol/reliable_messages.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/events/hold.h"
#include "shared/transport/login_messages.h"
#include "tests/support/check.h"

SUITE(wire);

/// Often at an end of the range, where coding goes wrong.
static int32_t random_within(ng_random *random, int32_t least, int32_t most)
{
    if (least == most)
        return (int32_t)ng_random_bits(random);
    const int32_t inside =
        (int32_t)((uint32_t)least + random_below(random, (uint32_t)most - (uint32_t)least));
    return (const int32_t[]){least, most, inside, inside}[random_below(random, 4)];
}

static ng_player_state random_player_state(ng_random *random, bool is_own)
{
    ng_player_state player_state = {0};
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++)
        if (is_own || field->is_public)
            ng_player_state_set(&player_state, field, random_within(random, field->least, field->most));
    return player_state;
}

static ng_action random_player_action(ng_random *random)
{
    static char text[NG_LONGEST_ACTION_TEXT];
    for (size_t i = 0; i < sizeof(text); i++)
        text[i] = (char)('a' + i % 26);
    ng_action action = {.arguments.text = text};
    do {
        action.type = random_below(random, NG_ACTION_COUNT);
        for (size_t i = 0; i < ng_action_parameter_count(action.type); i++) {
            const ng_parameter *parameter = &ng_actions[action.type]->parameters[i];
            const int32_t most = parameter->is_text
                                     ? parameter->least + (parameter->most - parameter->least) / 16
                                     : parameter->most;
            action.arguments.values[i] = random_within(random, parameter->least, most);
        }
    } while (ng_action_is_of_host(action.type) || !ng_action_is_valid(&action));
    return action;
}

static ng_command random_command(ng_random *random)
{
    const ng_status status = random_player_state(random, true).status;
    ng_command command = {status.tick, status.input, .action = random_player_action(random)};
    command.move.y = random_within(random, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    if (ng_actions[command.action.type]->target == NG_TARGET_PICK)
        command.action.expected = (ng_pick){
            {status.outcome, status.next_serial}, random_below(random, NG_HANDLE_COUNT), status.evictions};
    else if (ng_action_has_subject(command.action.type))
        command.action.subject = (ng_subject){status.outcome, random_below(random, NG_MAX_SELECTION + 1)};
    else if (ng_actions[command.action.type]->target == NG_TARGET_POINT)
        command.action.destination = status.eye;
    return command;
}

static ng_command sent_commands[NG_MAX_UPLOAD_COMMANDS], got_commands[NG_MAX_UPLOAD_COMMANDS];

static void random_upload(ng_random *random, ng_message *message)
{
    *message = (ng_message){NG_MESSAGE_UPLOAD,
                            .upload = {.first_command = (uint32_t)ng_random_bits(random),
                                       .reliable = {1ULL << 40, random_below(random, NG_MAX_ACK_RANGES + 1)},
                                       .command_count = random_below(random, NG_MAX_UPLOAD_COMMANDS),
                                       sent_commands}};
    ng_upload *upload = &message->upload;
    for (uint64_t i = 0; i < upload->reliable.range_count; i++)
        upload->reliable.ranges[i] =
            (ng_byte_range){upload->reliable.whole + 3000 * i + 1, upload->reliable.whole + 3000 * i + 1100};
    for (size_t i = 0; i < upload->command_count; i++)
        upload->commands[i] =
            i > 0 && random_below(random, 2) == 0 ? upload->commands[i - 1] : random_command(random);
}

static NG_ARRAY(ng_player_update) sighted;

static void random_snapshot(ng_random *random, ng_message *message)
{
    static const uint8_t tail[NG_RELIABLE_TAIL] = {1, 2, 3};
    static uint8_t others[NG_MAX_MESSAGE_SIZE];
    ng_snapshot *snapshot = &message->snapshot;
    *message = (ng_message){NG_MESSAGE_SNAPSHOT,
                            .snapshot = {.tail = {77, random_below(random, NG_RELIABLE_TAIL + 1), tail},
                                         .own = random_player_state(random, true),
                                         .others.bytes = others}};
    const size_t room = NG_MAX_MESSAGE_SIZE - NG_LONGEST_BARE_SNAPSHOT - snapshot->tail.size;
    for (sighted.count = 0;
         snapshot->others.size + NG_LONGEST_PLAYER_UPDATE <= room && random_below(random, 40) != 0;) {
        NG_PUSH(sighted, (ng_player_update){(uint32_t)ng_random_bits(random), random_below(random, 12000),
                                            random_player_state(random, false)});
        snapshot->others.size +=
            ng_player_update_write(sighted.items[sighted.count - 1], others + snapshot->others.size);
    }
}

/// An upload has only the size of a large argument.
static size_t carried_text_size(const ng_action *action)
{
    return ng_action_text_size(action) - ng_action_large_size(action);
}

static bool same_arguments(const ng_action *a, const ng_action *b)
{
    const size_t size = carried_text_size(a);
    return memcmp(a->arguments.values, b->arguments.values,
                  ng_action_parameter_count(a->type) * sizeof(int32_t)) == 0 &&
           (size == 0 || memcmp(a->arguments.text, b->arguments.text, size) == 0);
}

static bool same_command(const ng_command *a, const ng_command *b)
{
    return memcmp(&a->input, &b->input, sizeof(a->input)) == 0 && a->tick == b->tick &&
           ng_point_equal(a->move, b->move) && a->action.type == b->action.type &&
           memcmp(&a->action.expected, &b->action.expected, sizeof(ng_pick)) == 0 &&
           same_arguments(&a->action, &b->action);
}

static ng_message sent, got;
static ng_datagram datagram;

static void send_and_receive(void)
{
    static ng_command commands[NG_MAX_UPLOAD_COMMANDS];
    ng_message written = sent;
    if (sent.type == NG_MESSAGE_UPLOAD)
        written.upload.commands =
            memcpy(commands, sent.upload.commands, sent.upload.command_count * sizeof(ng_command));
    ng_message_write(&written, &datagram);
    CHECK(ng_message_read(&got, datagram.bytes, datagram.size, got_commands), "not read back");
}

/// At most, in bytes.
static size_t argument_size(const ng_action *action)
{
    return 5 * ng_action_parameter_count(action->type) + carried_text_size(action);
}

Test(wire, uploads_survive_exactly_and_keep_their_oldest_commands)
{
    ng_random random = {.seed = 15};
    int shortened = 0;
    for (int trial = 0; trial < 500; trial++) {
        random_upload(&random, &sent);
        send_and_receive();
        CHECK(got.upload.first_command == sent.upload.first_command &&
                  memcmp(&got.upload.reliable, &sent.upload.reliable, sizeof(ng_reliable_ack)) == 0,
              "trial %d", trial);
        CHECK(got.upload.command_count == sent.upload.command_count ||
                  datagram.size + argument_size(&sent.upload.commands[got.upload.command_count].action) >
                      1100,
              "trial %d", trial);
        for (size_t i = 0; i < got.upload.command_count; i++)
            CHECK(same_command(&got.upload.commands[i], &sent.upload.commands[i]), "trial %d, command %zu",
                  trial, i);
        shortened += got.upload.command_count < sent.upload.command_count;
    }
    cr_assert(shortened > 50 && shortened < 480, "%d", shortened);
}

Test(wire, snapshots_survive_exactly)
{
    ng_random random = {.seed = 16};
    size_t others = 0;
    for (int trial = 0; trial < 1000; trial++) {
        random_snapshot(&random, &sent);
        send_and_receive();
        CHECK(ng_player_state_difference(&got.snapshot.own, &sent.snapshot.own) == NULL &&
                  ng_snapshot_stream_end(&got.snapshot) == ng_snapshot_stream_end(&sent.snapshot),
              "trial %d", trial);
        ng_player_update other;
        NG_EACH (const ng_player_update, wanted, sighted)
            CHECK(ng_player_updates_next(&got.snapshot.others, &other) &&
                      memcmp(&other, wanted, sizeof(other)) == 0,
                  "trial %d", trial);
        CHECK(got.snapshot.others.size == 0, "trial %d", trial);
        others += sighted.count;
    }
    cr_assert_gt(others, 5000);
}

Test(wire, the_longest_snapshot_and_player_update_are_within_their_limits)
{
    ng_player_state longest = {0};
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++)
        ng_player_state_set(&longest, field, field->least == field->most ? -1 : field->most);
    uint8_t bytes[NG_LONGEST_PLAYER_UPDATE];
    const size_t size = ng_player_update_write((ng_player_update){UINT32_MAX, UINT32_MAX, longest}, bytes);
    sent = (ng_message){NG_MESSAGE_SNAPSHOT, .snapshot = {{0xFFFF, true, 0xFFFF, UINT32_MAX},
                                                          UINT32_MAX,
                                                          UINT32_MAX,
                                                          .tail = {(1ULL << 48) - 1, 1, bytes},
                                                          .own = longest,
                                                          .others = {size, bytes}}};
    send_and_receive();
    const size_t for_longer_sizes = 4;
    cr_assert_leq(datagram.size - 1 - size + for_longer_sizes, NG_LONGEST_BARE_SNAPSHOT);
}

static void change_some_fields(ng_random *random, ng_player_state *state)
{
    const ng_player_state other = random_player_state(random, true);
    const uint32_t one_in = 1 + random_below(random, 80);
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++)
        if (random_below(random, one_in) == 0)
            ng_player_state_set(state, field, ng_player_state_get(&other, field));
}

Test(wire, own_states_survive_as_differences_through_loss_and_late_acknowledgements)
{
    ng_random random = {.seed = 19};
    ng_own_states server = {0};
    ng_own_states client = {0};
    ng_player_state state = random_player_state(&random, true);
    const uint32_t first = UINT32_MAX - 1000;
    uint32_t applied = first - 1;
    uint32_t acknowledged = applied;
    int with_base = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        change_some_fields(&random, &state);
        sent =
            (ng_message){NG_MESSAGE_SNAPSHOT,
                         .snapshot = {.number = first + i, .world_hash = i / 20 * 0x9E3779B9U, .own = state}};
        ng_own_states_subtract(&server, &sent.snapshot, &acknowledged);
        with_base += sent.snapshot.base_age > 0;
        if (random_below(&random, 4) == 0)
            continue;
        send_and_receive();
        CHECK(datagram.size <= NG_LONGEST_BARE_SNAPSHOT, "snapshot %u takes %zu bytes", i, datagram.size);
        CHECK(ng_own_states_add(&client, &got.snapshot) && got.snapshot.world_hash == i / 20 * 0x9E3779B9U &&
                  memcmp(&got.snapshot.own, &state, sizeof(state)) == 0,
              "snapshot %u", i);
        applied = first + i;
        acknowledged = random_below(&random, 12) == 0 ? applied : acknowledged;
    }
    cr_assert(with_base > 1000 && with_base < 2900, "%d", with_base);
    ng_own_states_free(&server);
    ng_own_states_free(&client);
}

Test(wire, differences_need_their_base_and_must_stay_in_range)
{
    ng_own_states client = {0};
    cr_assert_not(ng_own_states_add(&client, &(ng_snapshot){.number = 8, .base_age = 1}));
    ng_random random = {.seed = 20};
    cr_assert(
        ng_own_states_add(&client, &(ng_snapshot){.number = 7, .own = random_player_state(&random, true)}));
    cr_assert_not(ng_own_states_add(&client, &(ng_snapshot){.number = 9, .base_age = 1}));
    cr_assert_not(
        ng_own_states_add(&client, &(ng_snapshot){.number = 9, .base_age = 2, .own.status.is_viewer = 2}));
    cr_assert(ng_own_states_add(&client, &(ng_snapshot){.number = 9, .base_age = 2}));
    ng_own_states_free(&client);
}

Test(wire, a_damaged_message_is_refused_or_in_range)
{
    ng_random random = {.seed = 17};
    int accepted = 0;
    for (int trial = 0; trial < 3000; trial++) {
        (trial % 2 == 0 ? random_upload : random_snapshot)(&random, &sent);
        ng_message_write(&sent, &datagram);
        CHECK(!ng_message_read(&got, datagram.bytes, random_below(&random, datagram.size), got_commands),
              "a short one was read");
        datagram.bytes[random_below(&random, datagram.size)] ^= (uint8_t)(1 << trial % 8);
        if (!ng_message_read(&got, datagram.bytes, datagram.size, got_commands))
            continue;
        accepted++;
        for (size_t i = 0; got.type == NG_MESSAGE_UPLOAD && i < got.upload.command_count; i++) {
            const ng_command *command = &got.upload.commands[i];
            CHECK(!ng_action_is_of_host(command->action.type) && abs(command->input.aim.u) <= NG_AIM_LIMIT &&
                      command->input.tool.reach <= NG_FARTHEST_REACH &&
                      abs(command->move.y) <= NG_LONGEST_MOVE,
                  "trial %d", trial);
        }
    }
    cr_assert(accepted > 100 && accepted < 2900, "%d", accepted);
}

Test(wire, a_name_with_a_control_code_is_refused)
{
    ng_login_message message = {NG_LOGIN_MESSAGE_JOIN, .join.hello = {{"Zoë %s"}, 7}};
    datagram = ng_login_message_write(message);
    cr_assert(ng_login_message_read(&message, &datagram));
    cr_assert_str_eq(message.join.hello.name.text, "Zoë %s");
    datagram.bytes[datagram.size - 1] = 0x1B;
    cr_assert_not(ng_login_message_read(&message, &datagram));
}

Test(wire, noise_in_the_reliable_stream_never_breaks_a_world)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){0}, NULL, &error);
    ng_world *world = ng_world_create(level);
    ng_random random = {.seed = 18};
    int applied = 0;
    for (int trial = 0; trial < 300000; trial++) {
        uint64_t noise[4];
        for (size_t i = 0; i < NG_COUNT(noise); i++) {
            noise[i] = ng_random_bits(&random);
            noise[i] &= ng_random_bits(&random); // sparse, so that numbers are small and often match
        }
        ng_events events = {0};
        applied += ng_event_read(&events, (const uint8_t *)noise, sizeof(noise)) > 0 &&
                   ng_world_apply(world, events.items);
        ng_events_free(&events);
    }
    cr_assert_gt(applied, 1000);
    for (size_t i = 0; i < world->props.count; i++)
        CHECK(
            ng_inside_world(ng_point_vector(ng_world_live(world, ng_world_prop_at(world, i)).pose.position)),
            "prop %zu", i);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

static bool same_hull(const ng_hull *a, const ng_hull *b)
{
    for (uint32_t i = 0; i < a->vertex_count && a->vertex_count == b->vertex_count; i++)
        if (ng_distance(a->vertices[i], b->vertices[i]) != 0)
            return false;
    return a->vertex_count == b->vertex_count && a->side_count == b->side_count &&
           a->sides[0].colour == b->sides[0].colour;
}

Test(wire, a_level_arrives_with_the_same_hulls)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){0}, NULL, &error);
    ng_bytes bytes = ng_level_encode(level);
    ng_level *copy = ng_level_decode(bytes.items, bytes.count);
    cr_assert(copy->brushes.count == level->brushes.count && copy->kinds.count == level->kinds.count);
    cr_assert(ng_point_equal(copy->start_eye, level->start_eye) && strcmp(copy->title.text, "workshop") == 0);
    for (size_t i = 0; i < level->brushes.count; i++)
        CHECK(same_hull(level->brushes.items[i].hull, copy->brushes.items[i].hull), "brush %zu", i);
    for (size_t i = 0; i < level->kinds.count; i++)
        CHECK(same_hull(level->kinds.items[i].hulls.items[0], copy->kinds.items[i].hulls.items[0]) &&
                  level->kinds.items[i].hangs == copy->kinds.items[i].hangs &&
                  memcmp(&level->kinds.items[i].control, &copy->kinds.items[i].control, sizeof(ng_control)) ==
                      0,
              "kind %zu", i);
    cr_assert_null(ng_level_decode(bytes.items, bytes.count - 1));
    cr_assert_null(ng_level_decode(bytes.items, 2));
    free(bytes.items);
    ng_level_destroy(copy);
    ng_level_destroy(level);
}

Test(wire, the_reliable_stream_arrives_whole_under_loss_and_resends_only_gaps)
{
    enum {
        SIZE = 1000000
    };
    static uint8_t source[SIZE];
    ng_random random = {.seed = 19};
    for (size_t i = 0; i < SIZE; i++)
        source[i] = (uint8_t)ng_random_bits(&random);
    ng_reliable_sender sender = {0};
    ng_reliable_receiver receiver = {0};
    const ng_round_trip trip = {
        .measured = true, .smooth = 20 * NG_MILLISECOND, .spread = 10 * NG_MILLISECOND};
    uint64_t bytes_sent = 0;
    for (ng_time now = 0; sender.acknowledged < SIZE; now += 10 * NG_MILLISECOND) {
        for (ng_byte_range range; ng_reliable_next(&sender, SIZE, &trip, now, &range);
             bytes_sent += range.end - range.start)
            if (random_below(&random, 4) != 0)
                ng_reliable_receive(&receiver, (ng_segment){range.start, (uint32_t)(range.end - range.start),
                                                            source + range.start});
        const ng_reliable_ack ack = ng_reliable_describe(&receiver);
        if (random_below(&random, 4) != 0)
            ng_reliable_acknowledge(&sender, &ack, &trip, now);
    }
    cr_assert(receiver.whole == SIZE && memcmp(receiver.buffer.items, source, SIZE) == 0);
    cr_assert_lt(bytes_sent, SIZE * 1.45, "%llu bytes; 4/3 is the least", (unsigned long long)bytes_sent);
    ng_reliable_sender_free(&sender);
    ng_reliable_receiver_free(&receiver);
}

Test(wire, a_reliable_stream_that_is_never_acknowledged_dwindles_to_a_trickle)
{
    ng_reliable_sender sender = {0};
    const ng_round_trip trip = {.measured = true, .smooth = 50 * NG_MILLISECOND};
    uint64_t end = 0;
    int late_datagrams = 0;
    for (ng_time now = 0; now < 60 * NG_SECOND; now += NG_SEND_INTERVAL) {
        ng_reliable_note_piggyback(&sender, (ng_byte_range){end, end + 20}, now);
        end += 20;
        for (ng_byte_range range; ng_reliable_next(&sender, end, &trip, now, &range);)
            late_datagrams += now >= 10 * NG_SECOND;
        ng_reliable_acknowledge(&sender, &(ng_reliable_ack){0}, &trip, now);
    }
    cr_assert(late_datagrams > 100 && late_datagrams < 510, "%d in 50 seconds", late_datagrams);
    cr_assert_lt(sender.flights.count, 100);
    ng_reliable_sender_free(&sender);
}

Test(wire, a_command_with_the_most_text_fits_an_upload)
{
    static char text[NG_LONGEST_ACTION_TEXT];
    memset(text, 'x', sizeof(text));
    ng_random random = {.seed = 16};
    size_t longest = 0;
    for (ng_action_type type = 0; type < NG_ACTION_COUNT; type++) {
        if (ng_action_is_of_host(type))
            continue;
        ng_action action = {type, .arguments.text = text};
        for (size_t i = 0; i < ng_action_parameter_count(type); i++) {
            const ng_parameter *parameter = &ng_actions[type]->parameters[i];
            const int32_t room = NG_LONGEST_ACTION_TEXT - (int32_t)ng_action_text_size(&action);
            action.arguments.values[i] =
                parameter->is_text && parameter->most > room ? room : parameter->most;
        }
        sent = (ng_message){NG_MESSAGE_UPLOAD, .upload = {{.has_echo = true, .limit = UINT32_MAX},
                                                          true,
                                                          UINT32_MAX,
                                                          {1ULL << 47},
                                                          .first_command = UINT32_MAX,
                                                          .command_count = 1,
                                                          sent_commands}};
        sent.upload.commands[0] = random_command(&random);
        sent.upload.commands[0].action = action;
        send_and_receive();
        CHECK(got.upload.command_count == 1 &&
                  same_command(&got.upload.commands[0], &sent.upload.commands[0]),
              "%s", ng_action_name(type));
        longest = carried_text_size(&action) > longest ? carried_text_size(&action) : longest;
    }
    cr_assert_eq(longest, NG_LONGEST_ACTION_TEXT);
}
