#include "shared/record/format.h"

#include "shared/base/hash.h"
#include "shared/sim/edit/action.h"

#define NAME_LENGTH_BITS 6

ng_entry_coder *ng_entry_coder_create(void)
{
    ng_entry_coder *coder = ng_alloc(1, sizeof(*coder));
    coder->player_states = NG_TABLE_OF(ng_player_state);
    return coder;
}

void ng_entry_coder_destroy(ng_entry_coder *coder)
{
    free(coder->fields.items);
    free(coder->prop_fields.items);
    free(coder->actions.items);
    free(coder->history_buffer.items);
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

void ng_stream_entry_input(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_command *command = &entry->command;
    ng_player_state *known = ng_table_put(&coder->player_states, entry->player);
    ng_player_state wanted = *known;
    wanted.status.tick = command->tick;
    wanted.status.input = command->input;
    stream_changes(s, coder, known, &wanted);
    command->tick = known->status.tick;
    command->input = known->status.input;
    ng_stream_near(s, &command->move.x, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    ng_stream_near(s, &command->move.y, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
    ng_stream_near(s, &command->move.z, 0, -NG_LONGEST_MOVE, NG_LONGEST_MOVE);
}

void ng_stream_entry_player_state(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    if (!ng_entry_has_player_state(entry)) {
        ng_table_remove(&coder->player_states, entry->player);
        return;
    }
    ng_player_state *known = ng_table_put(&coder->player_states, entry->player);
    stream_changes(s, coder, known, &entry->player_state);
    entry->player_state = *known;
}

static void stream_name(ng_stream *s, ng_name *name)
{
    _Static_assert(sizeof(name->text) <= 1 << NAME_LENGTH_BITS, "longer names need a new format");
    uint32_t length = (uint32_t)strlen(name->text);
    ng_stream_bits(s, &length, NAME_LENGTH_BITS);
    ng_stream_array(s, (uint8_t *)name->text, length);
    ng_stream_require(s, ng_text_is_printable((ng_text){name->text, length}));
}

void ng_stream_entry_join(ng_stream *s, ng_entry *entry)
{
    ng_action *action = &entry->command.action;
    entry->name = s->output != NULL ? *action->join.name : entry->name;
    action->join.name = &entry->name;
    stream_name(s, &entry->name);
    ng_stream_count(s, &action->join.next_serial);
    ng_stream_count(s, &action->join.last_command);
    action->join.is_viewer = ng_stream_flag(s, action->join.is_viewer);
}

static uint32_t stream_word(ng_stream *s, uint32_t word, uint32_t guess)
{
    int32_t value = (int32_t)word;
    ng_stream_near(s, &value, (int32_t)guess, INT32_MIN, INT32_MAX);
    return (uint32_t)value;
}

static uint64_t stream_two_words(ng_stream *s, uint64_t words, uint64_t guess)
{
    const uint32_t low = stream_word(s, (uint32_t)words, (uint32_t)guess);
    return (uint64_t)stream_word(s, (uint32_t)(words >> 32), (uint32_t)(guess >> 32)) << 32 | low;
}

void ng_stream_entry_id(ng_stream *s, ng_id *id, ng_id last)
{
    id->creator = stream_word(s, id->creator, last.creator);
    id->serial = stream_word(s, id->serial, last.serial + 1);
}

static size_t stream_size(ng_stream *s, size_t size, size_t most)
{
    uint32_t value = (uint32_t)size;
    ng_stream_count(s, &value);
    return ng_stream_require(s, value <= most) ? value : 0;
}

/// An action is named where it first appears, and numbered in that order.
static ng_action_type stream_action_type(ng_stream *s, ng_entry_coder *coder, ng_action_type type)
{
    size_t number = 0;
    while (number < coder->actions.count && coder->actions.items[number] != type)
        number++;
    number = stream_size(s, number, coder->actions.count);
    if (number < coder->actions.count)
        return coder->actions.items[number];
    ng_name name = ng_name_from(ng_text_of(s->output != NULL ? ng_action_name(type) : ""));
    stream_name(s, &name);
    type = ng_action_named(ng_text_of(name.text));
    if (!s->failed && type == NG_ACTION_COUNT)
        coder->unknown_action = name;
    if (!ng_stream_require(s, type < NG_ACTION_COUNT && number < NG_ACTION_COUNT))
        return NG_ACTION_NONE;
    NG_PUSH(coder->actions, type);
    return type;
}

/// A list of 32-bit numbers, which a later release may lengthen. Those that the file lacks stay 0.
static void stream_numbers(ng_stream *s, void *numbers, size_t size)
{
    uint32_t *words = numbers;
    size_t count = size / sizeof(*words);
    while (s->output != NULL && count > 0 && words[count - 1] == 0)
        count--;
    count = stream_size(s, count, size / sizeof(*words));
    for (size_t i = 0; i < count; i++)
        words[i] = stream_word(s, words[i], 0);
}

static void stream_point(ng_stream *s, ng_point *point)
{
    stream_numbers(s, point, sizeof(*point));
    ng_stream_require(s, ng_point_equal(*point, ng_point_from(ng_point_vector(*point))));
}

// The members of an action's target are stored in their order, so a new one goes last.
_Static_assert(offsetof(ng_pick, handle) == 8 && offsetof(ng_subject, count) == 4, "these are stored");

static void stream_target(ng_stream *s, ng_action *action)
{
    const ng_action_target target = ng_actions[action->type]->target;
    if (target == NG_TARGET_PICK) {
        stream_numbers(s, &action->expected, sizeof(action->expected));
        ng_stream_require(s, (uint32_t)action->expected.handle < NG_HANDLE_COUNT);
    } else if (target == NG_TARGET_POINT) {
        stream_point(s, &action->destination);
    } else if (target != NG_TARGET_NONE) {
        stream_numbers(s, &action->subject, sizeof(action->subject));
        ng_stream_require(s, action->subject.count <= NG_MAX_EDIT);
    }
}

static void stream_arguments(ng_stream *s, ng_action *action)
{
    ng_arguments *arguments = &action->arguments;
    stream_numbers(s, arguments->values, ng_action_parameter_count(action->type) * sizeof(int32_t));
    for (size_t i = 0; i < NG_MAX_ARGUMENTS; i++) // before they are summed
        ng_stream_require(s, !ng_parameter_has_bytes(&ng_actions[action->type]->parameters[i]) ||
                                 arguments->values[i] >= 0);
    const uint8_t *text = (const uint8_t *)arguments->text;
    if (ng_action_text_size(action) > 0)
        ng_stream_bytes(s, &text, ng_action_text_size(action));
    arguments->text = (const char *)text;
    ng_stream_require(s, !s->failed && ng_action_is_valid(action));
}

/// All but its id.
static void stream_prop(ng_stream *s, const ng_entry_coder *coder, ng_prop *prop, const ng_prop *guess)
{
    NG_EACH (const ng_prop_field *const, each, coder->prop_fields) {
        const ng_prop_field *field = *each;
        const int64_t value = ng_prop_get(prop, field);
        const int64_t guessed = ng_prop_get(guess, field);
        if (field->type == NG_FIELD_BLOB) {
            ng_prop_set(prop, field, (int64_t)stream_two_words(s, (uint64_t)value, (uint64_t)guessed));
        } else {
            int32_t number = (int32_t)value;
            ng_stream_near(s, &number, (int32_t)guessed, field->least, field->most);
            ng_prop_set(prop, field, number);
        }
    }
    if (prop->kind == NG_NO_KIND)
        *prop = (ng_prop){prop->id, .kind = NG_NO_KIND};
}

static const ng_prop first_guess = {.pose.rotation.w = NG_ROTATION_ONE};

/// Leaves `props` pointing into `buffer`.
static void stream_props(ng_stream *s, const ng_entry_coder *coder, ng_props *props, ng_prop *buffer,
                         size_t most)
{
    const size_t count = stream_size(s, props->count, most);
    for (size_t i = 0; i < count; i++) {
        const ng_prop *last = i > 0 ? &buffer[i - 1] : &first_guess;
        buffer[i] = s->output != NULL ? props->items[i] : (ng_prop){0};
        ng_stream_entry_id(s, &buffer[i].id, last->id);
        stream_prop(s, coder, &buffer[i], last);
    }
    *props = (ng_props){buffer, .count = count};
}

static void stream_history(ng_stream *s, ng_entry_coder *coder, ng_history_part *part)
{
    ng_stream_count(s, &part->player);
    ng_stream_count(s, &part->step);
    stream_numbers(s, &part->numbers, sizeof(part->numbers));
    part->count = stream_size(s, part->count, NG_MAX_EDIT);
    ng_history_change *buffer = NG_RESERVE(coder->history_buffer, part->count);
    for (size_t i = 0; i < part->count; i++) {
        const ng_history_change last =
            i > 0 ? buffer[i - 1] : (ng_history_change){.change.before = first_guess};
        ng_history_change *item = &buffer[i];
        *item = s->output != NULL ? part->changes[i] : (ng_history_change){0};
        ng_stream_entry_id(s, &item->change.before.id, last.change.before.id);
        item->change.after.id = item->change.before.id;
        stream_prop(s, coder, &item->change.before, &last.change.before);
        stream_prop(s, coder, &item->change.after, &item->change.before);
        item->editors[0] = stream_word(s, item->editors[0], last.editors[0]);
        item->editors[1] = stream_word(s, item->editors[1], last.editors[1]);
        item->part_editors = stream_two_words(s, item->part_editors, last.part_editors);
    }
    part->changes = buffer;
}

static void stream_gizmo_frame(ng_stream *s, ng_gizmo_frame *frame)
{
    int32_t *parts[] = {&frame->axes.x, &frame->axes.y, &frame->axes.z, &frame->axes.w};
    stream_point(s, &frame->pivot);
    for (size_t i = 0; i < NG_COUNT(parts); i++)
        ng_stream_near(s, parts[i], 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
}

static void stream_resumed_player(ng_stream *s, ng_entry_coder *coder, ng_resumed_player *resumed)
{
    ng_player_state known = {0};
    stream_name(s, &resumed->name);
    stream_changes(s, coder, &known, &resumed->player_state);
    resumed->player_state = known;
    const size_t count = stream_size(s, resumed->selection.count, NG_MAX_SELECTION);
    for (size_t i = 0; i < count; i++) {
        coder->selection[i] = s->output != NULL ? resumed->selection.items[i] : (ng_id){0};
        ng_stream_entry_id(s, &coder->selection[i], i > 0 ? coder->selection[i - 1] : (ng_id){0});
    }
    resumed->selection = (ng_ids){coder->selection, count};
    ng_stream_entry_id(s, &resumed->lead, (ng_id){0});
    resumed->keeps_pivot = ng_stream_flag(s, resumed->keeps_pivot);
    stream_point(s, &resumed->pivot);
    stream_gizmo_frame(s, &resumed->gizmo_frame);
    ng_stream_entry_id(s, &resumed->control, (ng_id){0});
    ng_stream_count(s, &resumed->part);
}

static void stream_action(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_action *action = &entry->command.action;
    action->type = stream_action_type(s, coder, action->type);
    if (action->type == NG_ACTION_JOIN) {
        ng_stream_entry_join(s, entry);
    } else if (action->type == NG_ACTION_SPAWN) {
        ng_props props = ng_spawned_props(action);
        stream_props(s, coder, &props, &entry->spawned, 1);
        ng_stream_require(s, props.count == 1);
        *action = ng_spawn_action(&entry->spawned);
    } else if (action->type == NG_ACTION_HISTORY) {
        entry->history = s->output != NULL ? *action->history : entry->history;
        action->history = &entry->history;
        stream_history(s, coder, &entry->history);
    } else if (action->type == NG_ACTION_RESUME) {
        entry->resumed = s->output != NULL ? *action->resumed : entry->resumed;
        action->resumed = &entry->resumed;
        stream_resumed_player(s, coder, &entry->resumed);
    } else {
        stream_target(s, action);
        stream_arguments(s, action);
    }
}

void ng_stream_entry(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_stream_count(s, &entry->player);
    ng_stream_count(s, &entry->elapsed_ms);
    if (ng_stream_flag(s, entry->command.action.type != NG_ACTION_NONE))
        stream_action(s, coder, entry);
    if (!ng_action_is_of_host(entry->command.action.type))
        ng_stream_entry_input(s, coder, entry);
    ng_stream_entry_player_state(s, coder, entry);
    stream_props(s, coder, &entry->props, coder->buffer, NG_COUNT(coder->buffer));
    if (entry->props.count > 0 || entry->history.count > 0)
        ng_stream_pack(s, &entry->pack);
}
