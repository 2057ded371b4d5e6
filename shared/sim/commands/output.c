// `add-output`, `set-output` and `remove-output`, on the Source entities of the selection.
#include "shared/sim/edit/action.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/outputs.h"

#include <string.h>

// In bytes. The game reads each field into 256.
#define LONGEST_FIELD 255
#define LONGEST_OUTPUT_NUMBER 31
#define LONGEST_WORD 31

/// One command on its way through the selection.
typedef struct output_edit {
    ng_action_type type;
    ng_id id;                                // of the output; or else...
    size_t place;                            // ...where it is in each entity's list, counting from 1
    ng_buffer fields[NG_OUTPUT_FIELD_COUNT]; // in the map's encoding; one that stays has no `items`
    ng_blobs made;
} output_edit;

static ng_key_refusal key_refusal_of(ng_refusal reason)
{
    return (ng_key_refusal){reason, 0};
}

/// Only digits, since the game reads "1e3" as 1.
static bool read_whole_number(ng_text text, uint32_t *number)
{
    uint64_t read = 0;
    for (size_t i = 0; i < text.length; i++) {
        read = read * 10 + (uint8_t)(text.start[i] - '0');
        if (text.start[i] < '0' || text.start[i] > '9' || read > UINT32_MAX)
            return false;
    }
    *number = (uint32_t)read;
    return text.length > 0;
}

/// "2" is a place in the list, and "0:2" an id.
static ng_key_refusal read_which(output_edit *edit, ng_text text)
{
    const char *colon = memchr(text.start, ':', text.length);
    const size_t length = colon != NULL ? (size_t)(colon - text.start) : text.length;
    uint32_t first = 0;
    const bool is_read =
        read_whole_number((ng_text){text.start, length}, &first) &&
        (colon == NULL || read_whole_number(ng_text_skip(text, length + 1), &edit->id.serial));
    edit->id.creator = colon != NULL ? first : 0;
    edit->place = colon != NULL ? 0 : first;
    return key_refusal_of(is_read ? NG_REFUSED_NOTHING : NG_REFUSED_NO_SUCH_OUTPUT);
}

static ng_refusal check_text(const ng_key_index *map, ng_output_field field, ng_text text)
{
    if (field == NG_OUTPUT_NAME)
        return text.length > 0 ? ng_key_text_check(map, (ng_map_key){.name = text}).reason
                               : NG_REFUSED_OUTPUT_UNNAMED;
    const ng_refusal reason = ng_key_text_check(map, (ng_map_key){ng_text_of("output"), text}).reason;
    // A field is never at the end of the value, and only the target is at its start.
    const bool is_harmless =
        reason == NG_REFUSED_KEY_BACKSLASH || (reason == NG_REFUSED_KEY_BRACE && field != NG_OUTPUT_TARGET);
    return is_harmless ? NG_REFUSED_NOTHING : reason;
}

static ng_key_refusal read_field(output_edit *edit, const ng_key_index *map, ng_output_field field,
                                 ng_text typed)
{
    const uint32_t longest_of_value = field >= NG_OUTPUT_DELAY ? LONGEST_OUTPUT_NUMBER : LONGEST_FIELD;
    const uint32_t longest = field == NG_OUTPUT_NAME ? NG_LONGEST_KEY_NAME : longest_of_value;
    if (typed.length > longest)
        return (ng_key_refusal){NG_REFUSED_OUTPUT_TOO_LONG, longest};
    const ng_text text = field == NG_OUTPUT_PARAMETER ? typed : ng_text_trim(typed);
    double delay = 0;
    uint32_t times = 0;
    if (field == NG_OUTPUT_DELAY && !(ng_text_to_number(text, &delay) && delay >= 0))
        return key_refusal_of(NG_REFUSED_OUTPUT_DELAY);
    if (field == NG_OUTPUT_TIMES && !ng_text_is(text, "-1") &&
        !(read_whole_number(text, &times) && times > 0 && times <= INT32_MAX))
        return key_refusal_of(NG_REFUSED_OUTPUT_TIMES);
    ng_key_text_encode(map, text, &edit->fields[field]);
    return key_refusal_of(check_text(map, field, text));
}

static ng_key_refusal read_arguments(output_edit *edit, const ng_key_index *map, const ng_action *action)
{
    ng_key_refusal refusal = {0};
    ng_output_field field = NG_OUTPUT_NAME;
    if (action->type == NG_ACTION_ADD_OUTPUT) {
        for (; field < NG_OUTPUT_FIELD_COUNT && refusal.reason == NG_REFUSED_NOTHING; field++)
            refusal = read_field(edit, map, field, ng_action_text(action, field));
        return refusal;
    }
    refusal = read_which(edit, ng_action_text(action, 0));
    if (action->type == NG_ACTION_REMOVE_OUTPUT || refusal.reason != NG_REFUSED_NOTHING)
        return refusal;
    for (; field < NG_OUTPUT_FIELD_COUNT; field++)
        if (ng_text_is(ng_action_text(action, 1), ng_output_field_names[field]))
            return read_field(edit, map, field, ng_action_text(action, 2));
    return key_refusal_of(NG_REFUSED_OUTPUT_FIELD);
}

static bool find_output(const output_edit *edit, ng_keys source, ng_blob data, ng_output *output)
{
    const ng_output_list list = ng_outputs_of(source, data);
    const ng_output *found =
        edit->place - 1 < list.count ? &list.items[edit->place - 1] : ng_output_find(&list, edit->id);
    if (found != NULL)
        *output = *found;
    ng_free(list.items);
    return found != NULL;
}

/// The line's new value is in `*value`.
static ng_key_refusal change_line(const output_edit *edit, char separator, ng_map_key *line, ng_buffer *value)
{
    ng_text fields[NG_OUTPUT_FIELD_COUNT];
    for (ng_output_field i = 0; i < NG_OUTPUT_FIELD_COUNT; i++) {
        fields[i] =
            edit->fields[i].items != NULL ? ng_buffer_text(&edit->fields[i]) : ng_output_get(*line, i);
        if (i != NG_OUTPUT_NAME && memchr(fields[i].start, separator, fields[i].length) != NULL)
            return key_refusal_of(NG_REFUSED_OUTPUT_COMMA);
    }
    *line = ng_output_with_fields(*line, fields, separator, value);
    return (ng_key_refusal){0};
}

static ng_key_refusal edit_entity_outputs(output_edit *edit, const ng_world *world, ng_prop *prop)
{
    const ng_keys source = ng_key_index_outputs(&world->level->keys, prop->entity);
    ng_blob data = ng_blobs_get(&world->blobs, prop->data);
    ng_output output = {edit->id, {ng_text_of(""), ng_text_of("")}, 0};
    const bool is_new = edit->type == NG_ACTION_ADD_OUTPUT;
    if (!is_new && !find_output(edit, source, data, &output))
        return key_refusal_of(NG_REFUSED_NO_SUCH_OUTPUT);
    const char separator = (char)(is_new ? ng_usual_output_separator(&world->level->keys, source)
                                         : ng_output_separator(output.line));
    ng_buffer value = {0};
    ng_key_refusal refusal = {0};
    if (edit->type == NG_ACTION_REMOVE_OUTPUT)
        output.line = (ng_map_key){0};
    else
        refusal = change_line(edit, separator, &output.line, &value);
    if (edit->type == NG_ACTION_REMOVE_OUTPUT || edit->fields[NG_OUTPUT_TARGET].items != NULL)
        output.batch = prop->batch;
    ng_bytes room = {0};
    data = ng_output_put(data, source, &output, &room);
    prop->data = 0;
    if (data.size > 0 && !ng_blobs_add(&edit->made, data, &prop->data))
        refusal = (ng_key_refusal){NG_REFUSED_TOO_MANY_KEYS, NG_LARGEST_BLOB};
    ng_free(room.items);
    ng_free(value.items);
    return refusal;
}

/// Changes all the entities or none.
static ng_key_refusal edit_all_outputs(output_edit *edit, const ng_step_context *context, ng_prop *props,
                                       size_t count)
{
    bool has_entity = false;
    size_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        ng_prop prop = props[i];
        if (!ng_prop_takes_outputs(context->world->level, &prop))
            continue;
        has_entity = true;
        const ng_key_refusal refusal = edit_entity_outputs(edit, context->world, &prop);
        if (refusal.reason != NG_REFUSED_NOTHING)
            return refusal;
        if (prop.data != props[i].data)
            props[changed++] = prop;
    }
    if (changed > 0)
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, changed, &edit->made});
    return key_refusal_of(has_entity ? NG_REFUSED_NOTHING : NG_REFUSED_NO_OUTPUTS);
}

static void edit_outputs(const ng_step_context *context, const ng_action *action, ng_prop *props,
                         size_t count)
{
    output_edit edit = {action->type, .made.outer = &context->world->blobs};
    ng_key_refusal refusal = read_arguments(&edit, &context->world->level->keys, action);
    if (action->type == NG_ACTION_ADD_OUTPUT) {
        // It is the player's own, so that two who add at once make different parts.
        edit.id = ng_step_take_ids(context, 1);
        refusal = ng_id_is_set(edit.id) ? refusal : key_refusal_of(NG_REFUSED_WORLD_FULL);
    }
    if (refusal.reason == NG_REFUSED_NOTHING)
        refusal = edit_all_outputs(&edit, context, props, count);
    if (refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal.reason, refusal.detail);
    for (size_t i = 0; i < NG_OUTPUT_FIELD_COUNT; i++)
        ng_free(edit.fields[i].items);
    ng_blobs_free(&edit.made);
}

/// The client predicted this id, and its later props must keep theirs.
static void skip_id(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_take_ids(context, 1);
}

const ng_action_ops ng_add_output_action = {
    .name = "add-output",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"OUTPUT", 0, NG_LONGEST_KEY_NAME + 1, true, .is_checked_by_step = true},
                   {"TARGET", 0, LONGEST_FIELD + 1, true, .is_checked_by_step = true},
                   {"INPUT", 0, LONGEST_FIELD + 1, true, .is_checked_by_step = true},
                   {"PARAMETER", 0, LONGEST_FIELD + 1, true, .is_checked_by_step = true},
                   {"DELAY", 0, LONGEST_OUTPUT_NUMBER + 1, true, .is_checked_by_step = true},
                   {"TIMES", 0, LONGEST_OUTPUT_NUMBER + 1, true, .is_checked_by_step = true}},
    .ignores_holders = true,
    .edit = edit_outputs,
    .refused = skip_id,
};

const ng_action_ops ng_set_output_action = {
    .name = "set-output",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"WHICH", 1, LONGEST_WORD, true, .referent = NG_REFERS_TO_OUTPUT},
                   {"FIELD", 1, LONGEST_WORD, .is_text = true},
                   {"VALUE", 0, LONGEST_FIELD + 1, true, .is_checked_by_step = true}},
    .ignores_holders = true,
    .edit = edit_outputs,
};

const ng_action_ops ng_remove_output_action = {
    .name = "remove-output",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"WHICH", 1, LONGEST_WORD, true, .referent = NG_REFERS_TO_OUTPUT}},
    .ignores_holders = true,
    .edit = edit_outputs,
};
