#include "shared/scenario/grammar.h"

#include "shared/net/link.h"
#include "shared/sim/entities.h"

#include <string.h>

#define LARGEST_COUNT 1e9
#define LARGEST_ANGLE 1e6

/// A verb as the manual writes it: literal words in lower case, then its arguments in capitals.
typedef struct form {
    const char *usage;
    ng_verb verb;
} form;

static const form forms[] = {
    {"map FILE", NG_VERB_MAP},
    {"prop KIND X Y Z", NG_VERB_PROP},
    {"player NAME", NG_VERB_PLAYER},
    {"goto X Y Z", NG_VERB_GOTO},
    {"aim placed [TICKS]", NG_VERB_AIM_PLACED},
    {"aim X Y Z [TICKS]", NG_VERB_AIM},
    {"press", NG_VERB_PRESS},
    {"release", NG_VERB_RELEASE},
    {"click", NG_VERB_CLICK},
    {"wait TICKS", NG_VERB_WAIT},
    {"repeat N", NG_VERB_REPEAT},
    {"end", NG_VERB_END},
    {"tool select", NG_VERB_TOOL_SELECT},
    {"tool place KIND", NG_VERB_TOOL_PLACE},
    {"yaw DEGREES", NG_VERB_YAW},
    {"grab HANDLE", NG_VERB_GRAB},
    {"drag DX DY DZ TICKS", NG_VERB_DRAG},
    {"turn DEGREES TICKS", NG_VERB_TURN},
    {"deselect", NG_VERB_DESELECT},
    {"cancel", NG_VERB_CANCEL},
    {"link RTT JITTER LOSS", NG_VERB_LINK},
    {"outage TICKS", NG_VERB_OUTAGE},
    {"freeze TICKS", NG_VERB_FREEZE},
    {"expect prop X Y Z", NG_VERB_EXPECT_PROP},
    {"expect props N", NG_VERB_EXPECT_PROPS},
    {"origin world", NG_VERB_ORIGIN_WORLD},
    {"origin start", NG_VERB_ORIGIN_START},
};

typedef struct number_rule {
    const char *name;
    double least, most;
    int slot; // in `numbers`, or -1 for `count`
} number_rule;

static const number_rule number_rules[] = {
    {"X", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 0},
    {"Y", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 1},
    {"Z", -NG_WORLD_LIMIT, NG_WORLD_LIMIT, 2},
    {"DX", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 0},
    {"DY", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 1},
    {"DZ", -2 * NG_WORLD_LIMIT, 2 * NG_WORLD_LIMIT, 2},
    {"DEGREES", -LARGEST_ANGLE, LARGEST_ANGLE, 0},
    {"RTT", 0, NG_LONGEST_DELAY_MS, 0},
    {"JITTER", 0, NG_LONGEST_DELAY_MS, 1},
    {"LOSS", 0, 100, 2},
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
        if (usage->length == 0 || usage->start[0] < 'a')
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
        instruction->numbers.axis[rule->slot] = number;
    return true;
}

static bool read_handle(ng_text word, ng_instruction *instruction, ng_error *error)
{
    NG_EACH_HANDLE (handle)
        if (ng_text_is(word, ng_handle_describe(handle)->name))
            instruction->handle = handle;
    return instruction->handle != NG_HANDLE_NONE ||
           ng_fail(
               error,
               "there is no handle '%s'; there are move-x, move-y, move-z, rotate-x, rotate-y and rotate-z",
               ng_text_excerpt(word).text);
}

static bool read_argument(ng_text word, ng_text name, ng_instruction *instruction, ng_error *error)
{
    for (size_t i = 0; i < NG_COUNT(number_rules); i++)
        if (ng_text_is(name, number_rules[i].name))
            return read_number(word, &number_rules[i], instruction, error);
    if (ng_text_is(name, "HANDLE"))
        return read_handle(word, instruction, error);
    instruction->kind = ng_name_from(word);
    return true;
}

static bool read_arguments(ng_text line, ng_text usage, const form *chosen, ng_instruction *instruction,
                           ng_error *error)
{
    for (ng_text name = ng_text_take_word(&usage); name.length > 0; name = ng_text_take_word(&usage)) {
        const bool optional = name.start[0] == '[';
        if (optional)
            name = (ng_text){name.start + 1, name.length - 2};
        const ng_text word = ng_text_take_word(&line);
        if (word.length == 0)
            return optional ||
                   ng_fail(error, "%s is missing; write '%s'", ng_text_excerpt(name).text, chosen->usage);
        if (!read_argument(word, name, instruction, error))
            return false;
    }
    line = ng_text_trim(line);
    return line.length == 0 ||
           ng_fail(error, "unexpected '%s'; write '%s'", ng_text_excerpt(line).text, chosen->usage);
}

static ng_text unquoted(ng_text text)
{
    const bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? (ng_text){text.start + 1, text.length - 2} : text;
}

static bool fail_to_match(ng_text line, ng_error *error)
{
    const ng_text verb = ng_text_take_word(&line);
    for (size_t i = 0; i + 1 < NG_COUNT(forms); i++) {
        ng_text usage = ng_text_of(forms[i].usage);
        if (is_word(verb, ng_text_take_word(&usage)))
            return ng_fail(error, "write '%s' or '%s'", forms[i].usage, forms[i + 1].usage);
    }
    return ng_fail(error, "there is no verb '%s'", ng_text_excerpt(verb).text);
}

bool ng_grammar_read(ng_text line, ng_instruction *instruction, ng_text *rest, ng_error *error)
{
    for (const form *candidate = forms; candidate < forms + NG_COUNT(forms); candidate++) {
        ng_text arguments = line;
        ng_text usage = ng_text_of(candidate->usage);
        if (!take_literals(&arguments, &usage))
            continue;
        *instruction = (ng_instruction){.verb = candidate->verb, .count = 1};
        if (candidate->verb != NG_VERB_MAP && candidate->verb != NG_VERB_PLAYER)
            return read_arguments(arguments, usage, candidate, instruction, error);
        *rest = unquoted(ng_text_trim(arguments));
        return rest->length > 0 || ng_fail(error, "%s is missing; write '%s'", usage.start, candidate->usage);
    }
    return fail_to_match(line, error);
}
