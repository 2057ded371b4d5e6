#include "shared/scenario/grammar.h"

#include "shared/net/channel/faults.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/events/handles.h"

#include <stdio.h>
#include <string.h>

#define LARGEST_COUNT 1e9
#define LARGEST_ANGLE 1e6

/// A verb as the manual writes it: literal words in lower case, then its arguments in capitals.
/// An argument in lower case is a choice of two words, of which the first means on.
typedef struct form {
    const char *usage;
    ng_verb verb;
    uint32_t subject;
} form;

static const form forms[] = {
    {"map FILE", .verb = NG_VERB_MAP},
    {"prop KIND X Y Z", .verb = NG_VERB_PROP},
    {"seed N", .verb = NG_VERB_SEED},
    {"check invariants", NG_VERB_CHECK, NG_CHECK_INVARIANTS},
    {"check sync", NG_VERB_CHECK, NG_CHECK_SYNC},
    {"player NAME", .verb = NG_VERB_PLAYER},
    {"goto X Y Z", .verb = NG_VERB_GOTO},
    {"aim placed [TICKS]", .verb = NG_VERB_AIM_PLACED},
    {"aim X Y Z [TICKS]", .verb = NG_VERB_AIM},
    {"press", .verb = NG_VERB_PRESS},
    {"click", .verb = NG_VERB_CLICK},
    {"wait TICKS", .verb = NG_VERB_WAIT},
    {"repeat N", .verb = NG_VERB_REPEAT},
    {"end", .verb = NG_VERB_END},
    {"tool select", NG_VERB_TOOL, NG_TOOL_SELECT},
    {"tool brush", NG_VERB_TOOL, NG_TOOL_BRUSH},
    {"tool place KIND", .verb = NG_VERB_TOOL_PLACE},
    {"yaw DEGREES", .verb = NG_VERB_YAW},
    {"reach REACH", .verb = NG_VERB_REACH},
    {"grab control", .verb = NG_VERB_GRAB_CONTROL},
    {"grab key KEY [HANDLE]", .verb = NG_VERB_GRAB_KEY},
    {"grab face", NG_VERB_GRAB_PART, NG_HANDLES_FACES},
    {"grab extrude", NG_VERB_GRAB_PART, NG_HANDLES_EXTRUDE},
    {"grab corner", NG_VERB_GRAB_PART, NG_HANDLES_CORNERS},
    {"grab texture HANDLE", .verb = NG_VERB_GRAB_TEXTURE},
    {"draw X Y Z HEIGHT", .verb = NG_VERB_DRAW},
    {"paste FILE", .verb = NG_VERB_PASTE},
    {"grab HANDLE", .verb = NG_VERB_GRAB},
    {"drag DX DY DZ TICKS", .verb = NG_VERB_DRAG},
    {"turn DEGREES TICKS", .verb = NG_VERB_TURN},
    {"type TEXT", .verb = NG_VERB_TYPE},
    {"box X Y Z [TICKS]", .verb = NG_VERB_BOX},
    {"add on|off", NG_VERB_SWITCH, NG_SWITCH_ADD},
    {"fine on|off", NG_VERB_SWITCH, NG_SWITCH_FINE},
    {"tilt on|off", NG_VERB_SWITCH, NG_SWITCH_TILT},
    {"mount on|off", NG_VERB_SWITCH, NG_SWITCH_MOUNT},
    {"mid-air on|off", NG_VERB_SWITCH, NG_SWITCH_MID_AIR},
    {"texture-lock off|on", NG_VERB_SWITCH, NG_SWITCH_UNLOCK},
    {"space local|world", NG_VERB_SWITCH, NG_SWITCH_LOCAL},
    {"mode both", NG_VERB_HANDLES, NG_HANDLES_BOTH},
    {"mode move", NG_VERB_HANDLES, NG_HANDLES_MOVE},
    {"mode rotate", NG_VERB_HANDLES, NG_HANDLES_ROTATE},
    {"mode scale", NG_VERB_HANDLES, NG_HANDLES_SCALE},
    {"snap scale STEP", .verb = NG_VERB_SNAP_SCALE},
    {"snap UNITS ANGLE [absolute|relative]", .verb = NG_VERB_SNAP},
    {"target X Y Z [KEY]", .verb = NG_VERB_TARGET},
    {"attach X Y Z", .verb = NG_VERB_ATTACH},
    {"focus", .verb = NG_VERB_FOCUS},
    {"focus ping", .verb = NG_VERB_FOCUS_PING},
    {"visit PLAYER", .verb = NG_VERB_VISIT},
    {"first-person on|off", .verb = NG_VERB_FIRST_PERSON},
    {"walk on|off", .verb = NG_VERB_WALK},
    {"run DX DY TICKS", .verb = NG_VERB_RUN},
    {"jump", .verb = NG_VERB_JUMP},
    {"link RTT JITTER LOSS", .verb = NG_VERB_LINK},
    {"fault FAULT AMOUNT", .verb = NG_VERB_FAULT},
    {"fps RATE", .verb = NG_VERB_FPS},
    {"drift PERCENT", .verb = NG_VERB_DRIFT},
    {"outage TICKS", .verb = NG_VERB_OUTAGE},
    {"freeze TICKS", .verb = NG_VERB_FREEZE},
    {"restart [TICKS]", .verb = NG_VERB_RESTART},
    {"reload MAP", .verb = NG_VERB_RELOAD},
    {"expect prop X Y Z", .verb = NG_VERB_EXPECT_PROP},
    {"expect props N", .verb = NG_VERB_EXPECT_PROPS},
    {"expect selected N", .verb = NG_VERB_EXPECT_SELECTED},
    {"expect corrections N", .verb = NG_VERB_EXPECT_CORRECTIONS},
    {"origin world", .verb = NG_VERB_ORIGIN_WORLD},
    {"origin start", .verb = NG_VERB_ORIGIN_START},
};

typedef struct number_rule {
    const char *name;
    double least, most;
    int slot; // in `numbers`; or -1 for `count`, or 3 for `height`
} number_rule;

static const number_rule number_rules[] = {
    {"X", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 0},
    {"Y", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 1},
    {"Z", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 2},
    {"DX", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 0},
    {"DY", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 1},
    {"DZ", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 2},
    {"HEIGHT", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 3},
    {"DEGREES", -LARGEST_ANGLE, LARGEST_ANGLE, 0},
    {"REACH", 1, NG_LONGEST_REACH, 0},
    {"UNITS", 0, NG_LARGEST_SNAP, 0},
    {"ANGLE", 0, 360, 1},
    {"STEP", 0, 10, 0},
    {"RTT", 0, NG_LONGEST_DELAY_MS, 0},
    {"JITTER", 0, NG_LONGEST_DELAY_MS, 1},
    {"LOSS", 0, 100, 2},
    {"RATE", 1, NG_MOST_FRAMES_PER_SECOND, 0},
    {"PERCENT", -NG_LARGEST_DRIFT_PERCENT, NG_LARGEST_DRIFT_PERCENT, 0},
    {"TICKS", 0, LARGEST_COUNT, -1},
    {"N", 0, LARGEST_COUNT, -1},
};

static bool is_word(ng_text word, ng_text wanted)
{
    return ng_text_is(word, ng_text_excerpt(wanted).text);
}

/// If the line starts with the form's literal words, takes them off both.
static bool take_literals(ng_text *line, ng_text *usage)
{
    for (;;) {
        *usage = ng_text_trim(*usage);
        ng_text rest = *usage;
        if (usage->length == 0 || usage->start[0] < 'a' || ng_text_contains(ng_text_take_word(&rest), "|"))
            return true;
        if (!is_word(ng_text_take_word(line), ng_text_take_word(usage)))
            return false;
    }
}

static bool read_number(ng_text word, const number_rule *rule, ng_instruction *instruction, ng_error *error)
{
    double number = 0;
    if (!ng_text_to_number(word, &number) || number < rule->least || number > rule->most ||
        (rule->slot < 0 && number != floor(number)))
        return ng_fail(error, "%s must be a %snumber from %.0f to %.0f, not '%s'", rule->name,
                       rule->slot < 0 ? "whole " : "", rule->least, rule->most, ng_text_excerpt(word).text);
    if (rule->slot < 0)
        instruction->count = (uint32_t)number;
    else
        *(rule->slot < 3 ? &instruction->numbers.axis[rule->slot] : &instruction->height) = number;
    return true;
}

/// Adds to a list in a message.
static void append(char *list, size_t size, const char *before, const char *item)
{
    const size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used > 0 ? before : "", item);
}

static bool read_handle(ng_text word, ng_instruction *instruction, ng_error *error)
{
    char known[256] = "";
    NG_EACH_HANDLE (handle) {
        instruction->subject = handle;
        if (ng_text_is(word, ng_handle_describe(handle)->name))
            return true;
        append(known, sizeof(known), ", ", ng_handle_describe(handle)->name);
    }
    return ng_fail(error, "there is no handle '%s'; there are %s and control", ng_text_excerpt(word).text,
                   known);
}

static bool read_fault(ng_text word, ng_instruction *instruction, ng_error *error)
{
    char known[256] = "";
    for (instruction->subject = 0; instruction->subject < NG_FAULT_COUNT; instruction->subject++) {
        if (ng_text_is(word, ng_fault_name(&ng_faults[instruction->subject])))
            return true;
        append(known, sizeof(known), ", ", ng_fault_name(&ng_faults[instruction->subject]));
    }
    return ng_fail(error, "there is no fault '%s'; there are %s", ng_text_excerpt(word).text, known);
}

static bool read_choice(ng_text word, ng_text choices, ng_instruction *instruction, ng_error *error)
{
    const ng_text first = {choices.start, strcspn(choices.start, "|")};
    const ng_text second = ng_text_skip(choices, first.length + 1);
    instruction->is_on = is_word(word, first);
    return instruction->is_on || is_word(word, second) ||
           ng_fail(error, "write '%s' or '%s', not '%s'", ng_text_excerpt(first).text,
                   ng_text_excerpt(second).text, ng_text_excerpt(word).text);
}

static bool read_argument(ng_text word, ng_text name, ng_instruction *instruction, ng_error *error)
{
    for (size_t i = 0; i < NG_COUNT(number_rules); i++)
        if (ng_text_is(name, number_rules[i].name))
            return read_number(word, &number_rules[i], instruction, error);
    if (ng_text_is(name, "HANDLE"))
        return read_handle(word, instruction, error);
    if (ng_text_is(name, "FAULT"))
        return read_fault(word, instruction, error);
    if (ng_text_is(name, "AMOUNT"))
        return read_number(word, &(number_rule){"AMOUNT", 0, ng_faults[instruction->subject].most, 0},
                           instruction, error);
    if (ng_text_contains(name, "|"))
        return read_choice(word, name, instruction, error);
    if (ng_text_is(name, "MAP") && word.length >= sizeof(instruction->text))
        return ng_fail(error, "MAP must be at most %zu bytes long", sizeof(instruction->text) - 1);
    *(NG_TEXT_ANY(ng_text_is, name, "KEY", "MAP") ? &instruction->text : &instruction->kind) =
        ng_name_from(word);
    return true;
}

/// A kind is named after a file, so it may have blanks in it, and then goes in quotes.
static ng_text take_argument(ng_text *line)
{
    *line = ng_text_trim(*line);
    const char *close =
        ng_text_starts_with(*line, "\"") ? memchr(line->start + 1, '"', line->length - 1) : NULL;
    if (close == NULL)
        return ng_text_take_word(line);
    const ng_text word = {line->start + 1, (size_t)(close - line->start - 1)};
    *line = ng_text_skip(*line, word.length + 2);
    return word;
}

static bool check_ended(ng_text line, const char *usage, ng_error *error)
{
    line = ng_text_trim(line);
    return line.length == 0 ||
           ng_fail(error, "unexpected '%s'; write '%s'", ng_text_excerpt(line).text, usage);
}

static bool read_arguments(ng_text line, ng_text usage, const form *chosen, ng_instruction *instruction,
                           ng_error *error)
{
    for (ng_text name = ng_text_take_word(&usage); name.length > 0; name = ng_text_take_word(&usage)) {
        const bool optional = name.start[0] == '[';
        if (optional)
            name = (ng_text){name.start + 1, name.length - 2};
        const ng_text word = take_argument(&line);
        if (word.length == 0)
            return optional ||
                   ng_fail(error, "%s is missing; write '%s'", ng_text_excerpt(name).text, chosen->usage);
        if (!read_argument(word, name, instruction, error))
            return false;
    }
    return check_ended(line, chosen->usage, error);
}

static ng_text unquoted(ng_text text)
{
    const bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? (ng_text){text.start + 1, text.length - 2} : text;
}

/// Press and goto have forms of their own, since a script has to aim them, and paste since it reads a file.
static bool is_verb(ng_action_type type)
{
    return type != NG_ACTION_NONE && type != NG_ACTION_PRESS && type != NG_ACTION_GOTO &&
           type != NG_ACTION_PASTE && !ng_action_is_of_host(type) && !ng_action_is_put(type);
}

typedef struct usage_text {
    char text[128];
} usage_text;

static usage_text usage_of(ng_action_type type)
{
    usage_text usage = {""};
    append(usage.text, sizeof(usage.text), "", ng_action_name(type));
    for (size_t i = 0; i < ng_action_parameter_count(type); i++)
        append(usage.text, sizeof(usage.text), " ", ng_actions[type]->parameters[i].name);
    return usage;
}

/// Its quotes may have more quotes between them.
static ng_text take_last_argument(ng_text *line)
{
    *line = ng_text_trim(*line);
    const ng_text word = unquoted(*line);
    if (word.length == line->length)
        return take_argument(line);
    line->length = 0;
    return word;
}

static ng_text take_rest(ng_text *line)
{
    const ng_text rest = unquoted(ng_text_trim(*line));
    line->length = 0;
    return rest;
}

static bool read_action(ng_text line, ng_action_type type, ng_instruction *instruction, ng_error *error)
{
    ng_text words[NG_MAX_ARGUMENTS];
    for (size_t i = 0; i < ng_action_parameter_count(type); i++) {
        if (ng_text_trim(line).length == 0 && !ng_actions[type]->parameters[i].is_optional)
            return ng_fail(error, "%s is missing; write '%s'", ng_actions[type]->parameters[i].name,
                           usage_of(type).text);
        if (i + 1 < ng_action_parameter_count(type))
            words[i] = take_argument(&line);
        else
            words[i] = ng_actions[type]->posts ? take_rest(&line) : take_last_argument(&line);
    }
    *instruction = (ng_instruction){.verb = NG_VERB_ACT, .count = 1};
    return check_ended(line, usage_of(type).text, error) &&
           ng_action_parse(type, words, &instruction->action, error);
}

static bool fail_to_match(ng_text line, ng_error *error)
{
    const ng_text verb = ng_text_take_word(&line);
    char usages[256] = "";
    for (size_t i = 0; i < NG_COUNT(forms); i++) {
        ng_text usage = ng_text_of(forms[i].usage);
        if (is_word(verb, ng_text_take_word(&usage)))
            append(usages, sizeof(usages), "' or '", forms[i].usage);
    }
    for (ng_action_type type = 0; type < NG_ACTION_COUNT; type++) {
        ng_text name = ng_text_of(ng_action_name(type));
        if (is_verb(type) && is_word(verb, ng_text_take_word(&name)))
            append(usages, sizeof(usages), "' or '", usage_of(type).text);
    }
    return usages[0] != '\0' ? ng_fail(error, "write '%s'", usages)
                             : ng_fail(error, "there is no verb '%s'", ng_text_excerpt(verb).text);
}

static bool takes_rest_of_line(ng_verb verb)
{
    return verb == NG_VERB_MAP || verb == NG_VERB_PASTE || verb == NG_VERB_PLAYER || verb == NG_VERB_VISIT ||
           verb == NG_VERB_TYPE;
}

static bool read_form(ng_text line, const form *chosen, ng_instruction *instruction, ng_text *rest,
                      ng_error *error)
{
    ng_text usage = ng_text_of(chosen->usage);
    take_literals(&line, &usage);
    *instruction = (ng_instruction){.verb = chosen->verb, .count = 1, .subject = chosen->subject};
    if (!takes_rest_of_line(chosen->verb))
        return read_arguments(line, usage, chosen, instruction, error);
    *rest = unquoted(ng_text_trim(line));
    instruction->text = ng_name_from(*rest);
    return rest->length > 0 || ng_fail(error, "%s is missing; write '%s'", usage.start, chosen->usage);
}

/// Whether the line starts with the usage's literal words, and they leave less of it than `*arguments`. If
/// so, that becomes what they leave.
static bool matches_more(ng_text line, const char *usage, ng_text *arguments)
{
    ng_text words = ng_text_of(usage);
    if (!take_literals(&line, &words) || line.length >= arguments->length)
        return false;
    *arguments = line;
    return true;
}

bool ng_grammar_read(ng_text line, ng_instruction *instruction, ng_text *rest, ng_error *error)
{
    ng_text arguments = line;
    const form *chosen = NULL;
    for (const form *candidate = forms; candidate < forms + NG_COUNT(forms); candidate++)
        if (matches_more(line, candidate->usage, &arguments))
            chosen = candidate;
    ng_action_type action = NG_ACTION_NONE;
    for (ng_action_type type = 0; type < NG_ACTION_COUNT; type++)
        if (is_verb(type) && matches_more(line, ng_action_name(type), &arguments))
            action = type;
    if (action != NG_ACTION_NONE)
        return read_action(arguments, action, instruction, error);
    return chosen != NULL ? read_form(line, chosen, instruction, rest, error) : fail_to_match(line, error);
}
