#include "shared/record/format.h"

#include "shared/base/hash.h"
#include "shared/sim/edit/action.h"

// The actions that format 1 had, by their stored numbers. These lists never change: in each, the number after
// the last says that an action's name follows.
static const ng_action_type player_actions[] = {
    NG_ACTION_NONE,   NG_ACTION_PRESS,      NG_ACTION_RELEASE, NG_ACTION_GOTO,   NG_ACTION_DESELECT,
    NG_ACTION_CANCEL, NG_ACTION_SELECT_ALL, NG_ACTION_PICK_UP, NG_ACTION_DELETE, NG_ACTION_DUPLICATE,
    NG_ACTION_DROP,   NG_ACTION_UNDO,       NG_ACTION_REDO};
static const ng_action_type host_actions[] = {NG_ACTION_JOIN, NG_ACTION_LEAVE, NG_ACTION_EVICT,
                                              NG_ACTION_SPAWN, NG_ACTION_HISTORY};

ng_entry_coder *ng_entry_coder_create(void)
{
    ng_entry_coder *coder = ng_alloc(1, sizeof(*coder));
    coder->version = NG_RECORDING_VERSION;
    coder->player_states = NG_TABLE_OF(ng_player_state);
    return coder;
}

void ng_entry_coder_destroy(ng_entry_coder *coder)
{
    free(coder->fields.items);
    free(coder->history_room.items);
    ng_table_free(&coder->player_states);
    free(coder);
}

uint64_t ng_block_checksum(uint64_t last, uint32_t type, const uint8_t *payload, size_t size)
{
    return ng_hash_bytes(ng_hash(last, type), payload, size);
}

/// Makes `*known` equal to `*wanted` when writing, and applies what was written when reading.
static void stream_changes(ng_stream *s, const ng_entry_coder *coder, ng_player_state *known,
                           const ng_player_state *wanted)
{
    const ng_field *const *fields = coder->fields.items;
    const size_t count = coder->fields.count;
    for (size_t next = 0; !s->failed; next++) {
        size_t changed = next;
        while (s->output != NULL && changed < count &&
               ng_player_state_get(known, fields[changed]) == ng_player_state_get(wanted, fields[changed]))
            changed++;
        uint32_t distance = changed < count ? (uint32_t)(changed - next + 1) : 0;
        ng_stream_count(s, &distance);
        if (distance == 0 || !ng_stream_require(s, distance <= count - next))
            return;
        next += distance - 1;
        const ng_field *field = fields[next];
        const bool is_counter = field->least == field->most;
        int32_t value = ng_player_state_get(wanted, field);
        ng_stream_near(s, &value, ng_player_state_get(known, field), is_counter ? INT32_MIN : field->least,
                       is_counter ? INT32_MAX : field->most);
        ng_player_state_set(known, field, value);
    }
}

static ng_action_type stream_action_type(ng_stream *s, ng_action_type type, bool is_of_host)
{
    const ng_action_type *numbered = is_of_host ? host_actions : player_actions;
    const uint32_t count = is_of_host ? NG_COUNT(host_actions) : NG_COUNT(player_actions);
    uint32_t number = 0;
    while (number < count && numbered[number] != type)
        number++;
    if (is_of_host)
        ng_stream_count(s, &number);
    else
        ng_stream_bits(s, &number, 4);
    if (number < count || !ng_stream_require(s, number == count))
        return numbered[number < count ? number : 0];
    ng_name name = ng_name_from(ng_text_of(ng_action_name(type)));
    ng_stream_name(s, &name);
    type = ng_action_named(ng_text_of(name.text));
    return ng_stream_require(s, type < NG_ACTION_COUNT && ng_action_is_of_host(type) == is_of_host)
               ? type
               : NG_ACTION_NONE;
}

static void stream_input(ng_stream *s, const ng_entry_coder *coder, ng_player_state *known,
                         ng_command *command)
{
    ng_player_state wanted = *known;
    wanted.status.tick = command->tick;
    wanted.status.input = command->input;
    stream_changes(s, coder, known, &wanted);
    command->tick = known->status.tick;
    command->input = known->status.input;
    ng_stream_near(s, &command->move.x, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    ng_stream_near(s, &command->move.y, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    ng_stream_near(s, &command->move.z, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    if (!ng_stream_flag(s, command->action.type != NG_ACTION_NONE))
        return;
    command->action.type = stream_action_type(s, command->action.type, false);
    ng_stream_action_payload(s, &command->action);
}

static void stream_props(ng_stream *s, ng_entry_coder *coder, ng_props *props)
{
    ng_stream_props(s, props, coder->room);
    if (coder->version >= 2)
        ng_stream_batches(s, coder->room, props->count);
}

static void stream_spawn(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_props props = {entry->command.action.spawn.prop, .count = s->output != NULL};
    stream_props(s, coder, &props);
    ng_stream_require(s, props.count == 1);
    entry->spawned = coder->room[0];
    entry->command.action = ng_spawn_action(&entry->spawned);
}

static void stream_host_action(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_action *action = &entry->command.action;
    action->type = stream_action_type(s, action->type, true);
    if (action->type == NG_ACTION_SPAWN) {
        stream_spawn(s, coder, entry);
    } else if (action->type == NG_ACTION_HISTORY) {
        entry->history = s->output != NULL ? *action->history : entry->history;
        action->history = &entry->history;
        ng_stream_history_part(s, &entry->history, &coder->history_room);
    } else if (action->type == NG_ACTION_JOIN) {
        entry->name = s->output != NULL ? *action->join.name : entry->name;
        action->join.name = &entry->name;
        ng_stream_name(s, &entry->name);
        ng_stream_count(s, &action->join.next_serial);
        ng_stream_count(s, &action->join.last_command);
        action->join.is_viewer = ng_stream_flag(s, action->join.is_viewer);
    } else {
        ng_stream_action_payload(s, action);
    }
}

static void stream_changed_props(ng_stream *s, ng_entry_coder *coder, ng_props *props)
{
    stream_props(s, coder, props);
    for (size_t i = 0; i < props->count; i++)
        ng_stream_count(s, &coder->room[i].holder);
}

void ng_stream_entry(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_stream_count(s, &entry->player);
    ng_stream_count(s, &entry->elapsed_ms);
    ng_player_state *known = ng_table_put(&coder->player_states, entry->player);
    if (ng_stream_flag(s, !ng_action_is_of_host(entry->command.action.type)))
        stream_input(s, coder, known, &entry->command);
    else
        stream_host_action(s, coder, entry);
    if (ng_entry_has_player_state(entry)) {
        stream_changes(s, coder, known, &entry->player_state);
        entry->player_state = *known;
    } else {
        ng_table_remove(&coder->player_states, entry->player);
    }
    stream_changed_props(s, coder, &entry->props);
}
