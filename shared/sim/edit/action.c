#include "shared/sim/edit/action.h"

const ng_action_ops *const ng_actions[NG_ACTION_COUNT] = {
#define NG_ACTION(constant, ops, source) &(ops),
#include "shared/sim/commands.def"
#undef NG_ACTION
};

bool ng_action_suits_games(ng_action_type type)
{
    static const bool suits[NG_ACTION_COUNT] = {
        [NG_ACTION_NONE] = true,       [NG_ACTION_PRESS] = true,      [NG_ACTION_RELEASE] = true,
        [NG_ACTION_GOTO] = true,       [NG_ACTION_DESELECT] = true,   [NG_ACTION_CANCEL] = true,
        [NG_ACTION_SELECT_ALL] = true, [NG_ACTION_SELECT_IDS] = true, [NG_ACTION_SELECT_ALSO] = true,
        [NG_ACTION_PICK_UP] = true,    [NG_ACTION_UNDO] = true,       [NG_ACTION_REDO] = true,
        [NG_ACTION_DUPLICATE] = true,  [NG_ACTION_DELETE] = true,     [NG_ACTION_DROP] = true,
        [NG_ACTION_PUT] = true,        [NG_ACTION_PUT_LARGE] = true};
    return suits[type];
}

ng_action_type ng_action_named(ng_text name)
{
    ng_action_type type = 0;
    while (type < NG_ACTION_COUNT && !ng_text_is(name, ng_action_name(type)))
        type++;
    return type;
}

size_t ng_action_parameter_count(ng_action_type type)
{
    size_t count = 0;
    while (count < NG_MAX_ARGUMENTS && ng_actions[type]->parameters[count].name != NULL)
        count++;
    return count;
}

static size_t text_size_before(const ng_action *action, size_t index)
{
    size_t size = 0;
    for (size_t i = 0; i < index; i++)
        if (ng_parameter_has_bytes(&ng_actions[action->type]->parameters[i]))
            size += (size_t)action->arguments.values[i];
    return size;
}

ng_text ng_action_text(const ng_action *action, size_t index)
{
    const size_t length = (size_t)action->arguments.values[index];
    return (ng_text){length > 0 ? action->arguments.text + text_size_before(action, index) : "", length};
}

size_t ng_action_text_size(const ng_action *action)
{
    return text_size_before(action, ng_action_parameter_count(action->type));
}

/// NG_MAX_ARGUMENTS if it has no large parameter.
static size_t large_index(ng_action_type type)
{
    size_t index = 0;
    while (index < NG_MAX_ARGUMENTS && !ng_actions[type]->parameters[index].is_large)
        index++;
    return index;
}

size_t ng_action_large_size(const ng_action *action)
{
    const size_t index = large_index(action->type);
    return index < NG_MAX_ARGUMENTS ? (size_t)action->arguments.values[index] : 0;
}

void ng_action_drop_large(ng_action *action)
{
    const size_t index = large_index(action->type);
    if (index < NG_MAX_ARGUMENTS)
        action->arguments.values[index] = 0;
}

static bool fits_datagram(const ng_action *action)
{
    return ng_action_text_size(action) - ng_action_large_size(action) <= NG_LONGEST_ACTION_TEXT;
}

static bool is_allowed_text(const ng_parameter *parameter, ng_text text)
{
    return parameter->is_checked_by_step || ng_text_is_printable(text);
}

bool ng_action_is_valid(const ng_action *action)
{
    for (size_t i = 0; i < ng_action_parameter_count(action->type); i++) {
        const ng_parameter *parameter = &ng_actions[action->type]->parameters[i];
        const int32_t value = action->arguments.values[i];
        if (value < parameter->least || value > parameter->most ||
            (parameter->is_text && !is_allowed_text(parameter, ng_action_text(action, i))))
            return false;
    }
    return fits_datagram(action);
}

static bool parse_argument(const ng_parameter *parameter, ng_text word, int32_t *value, ng_error *error)
{
    double number = (double)word.length;
    const bool is_read = parameter->is_large || (parameter->is_text ? is_allowed_text(parameter, word)
                                                                    : ng_text_to_number(word, &number));
    const double unit = parameter->is_length ? NG_STEPS_PER_UNIT : 1;
    number = parameter->is_length ? ng_nearest_whole(number * unit) : number;
    if (is_read && number >= parameter->least && number <= parameter->most && number == floor(number)) {
        *value = (int32_t)number;
        return true;
    }
    if (parameter->is_large)
        return ng_fail(error, "%s must be at most %d bytes, not %zu", parameter->name, parameter->most,
                       word.length);
    if (parameter->is_length)
        return ng_fail(error, "%s must be a number from %g to %g, not '%s'", parameter->name,
                       parameter->least / unit, parameter->most / unit, ng_text_excerpt(word).text);
    return ng_fail(error,
                   parameter->is_text ? "%s must be from %d to %d bytes of printable UTF-8, not '%s'"
                                      : "%s must be a whole number from %d to %d, not '%s'",
                   parameter->name, parameter->least, parameter->most, ng_text_excerpt(word).text);
}

bool ng_action_parse(ng_action_type type, const ng_text *words, ng_action *action, ng_error *error)
{
    const ng_parameter *parameters = ng_actions[type]->parameters;
    const size_t count = ng_action_parameter_count(type);
    *action = (ng_action){.type = type};
    for (size_t i = 0; i < count; i++) {
        ng_text word = words[i];
        const double room =
            ng_min(parameters[i].most, NG_LONGEST_ACTION_TEXT - (double)text_size_before(action, i));
        if (parameters[i].is_checked_by_step)
            word.length = (size_t)ng_clamp((double)word.length, 0, ng_max(room, 0));
        if (!parse_argument(&parameters[i], word, &action->arguments.values[i], error))
            return false;
    }
    if (!fits_datagram(action))
        return ng_fail(error, "'%s' takes at most %d bytes of text in all", ng_action_name(type),
                       NG_LONGEST_ACTION_TEXT);
    ng_buffer text = {0};
    for (size_t i = 0; i < count; i++)
        if (ng_parameter_has_bytes(&parameters[i]) && words[i].length > 0)
            ng_buffer_add(&text, (ng_text){words[i].start, (size_t)action->arguments.values[i]});
    action->arguments.text = text.items;
    return true;
}

ng_action ng_action_copy(const ng_action *action)
{
    ng_action copy = *action;
    const size_t size = ng_action_text_size(action);
    if (size > 0)
        copy.arguments.text = ng_text_copy((ng_text){action->arguments.text, size});
    return copy;
}

void ng_action_free(ng_action *action)
{
    if (ng_action_text_size(action) > 0)
        ng_free((void *)action->arguments.text);
    *action = (ng_action){0};
}
