#include "shared/net/protocol/messages.h"

#include "shared/net/protocol/commands.h"

#include <assert.h>
#include <string.h>

#define LONGEST_RANGE 16 // bytes

static void stream_timestamps(ng_stream *s, ng_timestamps *timestamps)
{
    ng_stream_bits(s, &timestamps->sent, 16);
    timestamps->has_echo = ng_stream_flag(s, timestamps->has_echo);
    if (timestamps->has_echo)
        ng_stream_bits(s, &timestamps->echo, 16);
    ng_stream_count(s, &timestamps->limit);
}

static void stream_segment(ng_stream *s, ng_segment *segment)
{
    ng_stream_offset(s, &segment->offset);
    ng_stream_count(s, &segment->size);
    if (segment->size > 0)
        ng_stream_bytes(s, &segment->bytes, segment->size);
}

/// An offset, as its distance past `from`.
static void stream_past(ng_stream *s, uint64_t *offset, uint64_t from)
{
    uint64_t distance = *offset - from;
    ng_stream_offset(s, &distance);
    *offset = from + distance;
}

static void stream_reliable_ack(ng_stream *s, ng_reliable_ack *ack)
{
    ng_stream_offset(s, &ack->whole);
    for (size_t i = 0; ng_stream_more(s, i, &ack->range_count, NG_MAX_ACK_RANGES, LONGEST_RANGE); i++) {
        stream_past(s, &ack->ranges[i].start, i > 0 ? ack->ranges[i - 1].end : ack->whole);
        stream_past(s, &ack->ranges[i].end, ack->ranges[i].start);
    }
}

static void stream_upload(ng_stream *s, ng_upload *upload)
{
    stream_timestamps(s, &upload->timestamps);
    upload->has_snapshot = ng_stream_flag(s, upload->has_snapshot);
    ng_stream_count(s, &upload->snapshot);
    stream_reliable_ack(s, &upload->reliable);
    ng_stream_count(s, &upload->first_command);
    ng_stream_commands(s, upload->commands, &upload->command_count, NG_MAX_UPLOAD_COMMANDS);
}

static void stream_field(ng_stream *s, const ng_field *field, int32_t *value)
{
    if (field->least == field->most) {
        uint32_t counter = (uint32_t)*value;
        ng_stream_count(s, &counter);
        *value = (int32_t)counter;
        return;
    }
    if (field->most == NG_DRAG_LIMIT) { // which a real drag comes nowhere near
        ng_stream_near(s, value, 0, field->least, field->most);
        return;
    }
    const int32_t usual = field->least > 0 ? field->least : 0;
    if (ng_stream_flag(s, *value != usual))
        ng_stream_range(s, value, field->least, field->most);
    else
        *value = usual;
}

static bool is_of_walking(const ng_field *field)
{
    return field->offset - offsetof(ng_player_state, status.input.walk) < sizeof(ng_walk_input) ||
           field->offset - offsetof(ng_player_state, status.walker) < sizeof(ng_walker);
}

static bool has_walking(const ng_status *status)
{
    return memcmp(&status->input.walk, &(ng_walk_input){0}, sizeof(ng_walk_input)) != 0 ||
           memcmp(&status->walker, &(ng_walker){0}, sizeof(ng_walker)) != 0;
}

/// A reader starts from zeros. One flag stands for all the fields of walking, for a player who flies.
static void stream_player_state(ng_stream *s, ng_player_state *player_state, bool is_own)
{
    const bool skips_walking = is_own && !ng_stream_flag(s, has_walking(&player_state->status));
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++) {
        if ((!is_own && !field->is_public) || (skips_walking && is_of_walking(field)))
            continue;
        int32_t value = ng_player_state_get(player_state, field);
        stream_field(s, field, &value);
        ng_player_state_set(player_state, field, value);
    }
}

/// Related fields are neighbours, and change together. Returns `count` when there are no more.
static uint32_t stream_next_changed(ng_stream *s, const ng_player_state *differences, uint32_t from,
                                    uint32_t count)
{
    uint32_t changed = from;
    while (changed < count && ng_player_state_get(differences, &ng_player_state_fields[changed]) == 0)
        changed++;
    if (from == count || ng_stream_flag(s, changed == from))
        return from;
    return from + 1 + ng_stream_choice(s, changed - from - 1, count - from);
}

/// Those that are not zero. A reader starts from zeros.
static void stream_differences(ng_stream *s, ng_player_state *differences)
{
    const uint32_t count = sizeof(*differences) / sizeof(int32_t);
    for (uint32_t i = 0; (i = stream_next_changed(s, differences, i, count)) < count && !s->failed; i++) {
        const ng_field *field = &ng_player_state_fields[i];
        int32_t difference = ng_player_state_get(differences, field);
        // A player who is busy makes one command at each tick.
        const bool is_tick = field->offset == offsetof(ng_player_state, status.tick);
        ng_stream_near(s, &difference, is_tick ? (int32_t)differences->status.last_command : 0, INT32_MIN,
                       INT32_MAX);
        ng_player_state_set(differences, field, difference);
    }
}

static void stream_snapshot(ng_stream *s, ng_snapshot *snapshot)
{
    stream_timestamps(s, &snapshot->timestamps);
    ng_stream_count(s, &snapshot->number);
    if (ng_stream_flag(s, snapshot->world_hash != 0))
        ng_stream_bits(s, &snapshot->world_hash, 32);
    snapshot->save_state = ng_stream_choice(s, snapshot->save_state, NG_SAVE_STATE_COUNT);
    snapshot->overload = ng_stream_choice(s, snapshot->overload, NG_MOST_SLOWDOWN);
    stream_segment(s, &snapshot->tail);
    snapshot->base_age = ng_stream_choice(s, snapshot->base_age, NG_BASE_AGES);
    if (snapshot->base_age > 0)
        stream_differences(s, &snapshot->own);
    else
        stream_player_state(s, &snapshot->own, true);
    ng_stream_count(s, &snapshot->others.size);
    if (snapshot->others.size > 0)
        ng_stream_bytes(s, &snapshot->others.bytes, snapshot->others.size);
}

static void stream_player_update(ng_stream *s, ng_player_update *player_update)
{
    ng_stream_count(s, &player_update->player);
    ng_stream_count(s, &player_update->ping_ms);
    stream_player_state(s, &player_update->player_state, false);
}

size_t ng_player_update_write(ng_player_update player_update, uint8_t bytes[NG_LONGEST_PLAYER_UPDATE])
{
    ng_stream s = ng_stream_writer(bytes, NG_LONGEST_PLAYER_UPDATE);
    stream_player_update(&s, &player_update);
    assert(!s.failed);
    return ng_stream_size(&s);
}

bool ng_player_updates_next(ng_player_updates *player_updates, ng_player_update *player_update)
{
    if (player_updates->size == 0)
        return false;
    ng_stream s = ng_stream_reader(player_updates->bytes, player_updates->size);
    *player_update = (ng_player_update){0};
    stream_player_update(&s, player_update);
    if (!s.failed)
        *player_updates = (ng_player_updates){player_updates->size - (uint32_t)ng_stream_size(&s),
                                              player_updates->bytes + ng_stream_size(&s)};
    return !s.failed;
}

void ng_stream_hello(ng_stream *s, ng_hello *hello)
{
    ng_stream_bits(s, &hello->wanted_number, 16);
    stream_timestamps(s, &hello->timestamps);
    ng_stream_wide(s, &hello->session);
    hello->resumes = ng_stream_flag(s, hello->resumes);
    ng_stream_name(s, &hello->name);
}

static bool stream_message(ng_stream *s, ng_message *message)
{
    // A whole byte, most of whose values are invalid, so that noise seldom gets further.
    message->type = ng_stream_choice(s, message->type, 256);
    switch (message->type) {
    case NG_MESSAGE_UPLOAD:
        stream_upload(s, &message->upload);
        break;
    case NG_MESSAGE_SNAPSHOT:
        stream_snapshot(s, &message->snapshot);
        break;
    case NG_MESSAGE_SEGMENT:
        stream_segment(s, &message->segment);
        break;
    case NG_MESSAGE_BULK:
    case NG_MESSAGE_ARGUMENTS:
        stream_timestamps(s, &message->bulk.timestamps);
        stream_segment(s, &message->bulk.segment);
        stream_reliable_ack(s, &message->bulk.ack);
        break;
    default:
        return false;
    }
    return ng_stream_finish(s);
}

void ng_message_write(ng_message *message, ng_datagram *datagram)
{
    ng_stream s = ng_stream_writer(datagram->bytes, sizeof(datagram->bytes));
    const bool written = stream_message(&s, message);
    assert(written);
    datagram->size = written ? ng_stream_size(&s) : 0;
}

bool ng_message_read(ng_message *message, const uint8_t *bytes, size_t size,
                     ng_command room[NG_MAX_UPLOAD_COMMANDS])
{
    memset(message, 0, sizeof(*message)); // the whole of its union
    const bool is_upload = size > 0 && bytes[0] == NG_MESSAGE_UPLOAD;
    if (is_upload)
        message->upload.commands = room;
    ng_stream s = ng_stream_reader(bytes, size);
    return size <= NG_MAX_MESSAGE_SIZE && (!is_upload || room != NULL) && stream_message(&s, message);
}
