// Radiant's .def files, where each class is a comment:
//
//     /*QUAKED name (r g b) (x y z) (x y z) FLAG1 FLAG2
//     help text
//     */
//
// A brush class has '?' in place of the box. TrenchBroom adds base classes, which have no colour.
#include "shared/map/definitions/definitions.h"

#include <string.h>

#define OPENING "/*QUAKED"

/// Removes the text up to the first of `ends`, and returns it.
static ng_text take_until(ng_text *text, const char *ends)
{
    ng_text taken = {text->start, 0};
    while (taken.length < text->length && strchr(ends, text->start[taken.length]) == NULL)
        taken.length++;
    *text = ng_text_skip(*text, taken.length);
    return taken;
}

/// Removes `prefix` and the blanks before it, if the text starts so.
static bool take_prefix(ng_text *text, const char *prefix)
{
    const ng_text trimmed = ng_text_trim(*text);
    const bool is_there = ng_text_starts_with(trimmed, prefix);
    *text = is_there ? ng_text_skip(trimmed, strlen(prefix)) : *text;
    return is_there;
}

/// Removes up to `count` round brackets with what they hold, and returns them.
static ng_text take_brackets(ng_text *text, int count)
{
    const char *start = text->start;
    for (; count > 0 && take_prefix(text, "("); count--) {
        take_until(text, ")");
        take_prefix(text, ")");
    }
    return (ng_text){start, (size_t)(text->start - start)};
}

/// By custom, help says "(default 100)", "default: 100" or "(100 default)". NULL if it does not.
static const char *default_in(ng_definitions *all, ng_text help)
{
    ng_text before = ng_text_of("");
    for (double number; help.length > 0; help = ng_text_skip(help, help.length > 0)) {
        const ng_text word = take_until(&help, " \t(),:;=\"");
        const ng_text digits = {word.start,
                                word.length - (word.length > 1 && word.start[word.length - 1] == '.')};
        if (NG_TEXT_ANY(ng_text_is, before, "default", "defaults") && ng_text_to_number(digits, &number))
            return ng_definitions_keep(all, digits);
        if (ng_text_is(word, "default") && ng_text_starts_with(help, ")") &&
            ng_text_to_number(before, &number))
            return ng_definitions_keep(all, before);
        before = word.length > 0 && !NG_TEXT_ANY(ng_text_is, word, "is", "to") ? word : before;
    }
    return NULL;
}

/// TrenchBroom's choice "style" ( (0,"normal") (1,"flicker") ), from after its first quote.
static void take_choices(ng_definitions *all, ng_text *text)
{
    ng_definitions_add_key(all, take_until(text, "\""), NG_VALUE_CHOICES);
    take_prefix(text, "\"");
    take_prefix(text, "(");
    while (take_prefix(text, "(")) {
        const char *value = ng_definitions_keep(all, take_until(text, ",)"));
        if (take_prefix(text, ",") && take_prefix(text, "\""))
            ng_definitions_add_choice(
                all, (ng_choice_def){value, .label = ng_definitions_keep(all, take_until(text, "\""))});
        take_until(text, ")");
        take_prefix(text, ")");
    }
}

/// TrenchBroom's model(...), from after its opening bracket. It ends with ");".
static void take_model(ng_definitions *all, ng_text *text)
{
    ng_text expression = ng_text_trim(take_until(text, ";"));
    expression.length -= expression.length > 0;
    ng_definitions_add_model(all, expression);
}

/// By custom, a line about a key starts with its name, in quotes or before a colon.
static void read_help_line(ng_definitions *all, ng_text line)
{
    take_prefix(&line, "{");
    if (take_prefix(&line, "base(\"")) {
        NG_PUSH(all->bases, take_until(&line, "\""));
        return;
    }
    if (take_prefix(&line, "model=\"") || take_prefix(&line, "modeldisabled=\"")) {
        ng_definitions_add_model_path(all, take_until(&line, "\""));
        return;
    }
    line = ng_text_trim(line);
    const bool is_quoted = take_prefix(&line, "\"");
    const ng_text word = take_until(&line, " \t\":=");
    if (!take_prefix(&line, is_quoted ? "\"" : ":"))
        return;
    take_prefix(&line, ":");
    ng_member_def *key = &ng_definitions_add_key(all, word, NG_VALUE_STRING)->def;
    key->help = ng_definitions_keep(all, line);
    key->value = default_in(all, line);
    key->type = key->value != NULL ? NG_VALUE_FLOAT : NG_VALUE_STRING;
}

static void read_flags(ng_definitions *all, ng_text names)
{
    take_prefix(&names, "?");
    ng_text name = ng_text_take_word(&names);
    for (uint32_t bit = 0; name.length > 0; bit++, name = ng_text_take_word(&names))
        if (!NG_TEXT_ANY(ng_text_is, name, "x", "-", "?"))
            ng_definitions_add_spawnflag(all, bit, (ng_choice_def){.label = ng_definitions_keep(all, name)});
}

/// Without TrenchBroom's block of properties, which ends with a brace at the end of a line.
static ng_text help_in(ng_text body)
{
    if (!take_prefix(&body, "{"))
        return body;
    for (ng_text rest = body; rest.length > 0; rest = ng_text_skip(rest, rest.length > 0)) {
        const ng_text line = ng_text_trim(take_until(&rest, "\n"));
        if (line.length > 0 && line.start[line.length - 1] == '}')
            return rest;
    }
    return body;
}

static bool read_class(ng_definitions *all, const char *path, uint32_t line, ng_text body)
{
    ng_definition d = ng_definition_start(all, NG_DEFINITION_POINT);
    ng_text heading = ng_text_trim(take_until(&body, "\n"));
    d.name = take_until(&heading, " \t(");
    if (d.name.length == 0)
        return ng_fail_at(all->error, path, line, "this class has no name after its 'QUAKED'");
    const ng_text colour = take_brackets(&heading, 1);
    const ng_text box = take_brackets(&heading, 2);
    if (box.length == 0)
        d.role = colour.length > 0 ? NG_DEFINITION_BRUSH : NG_DEFINITION_BASE;
    if (colour.length > 0 && !ng_look_read_colour(&d.look, colour))
        ng_warn(all->warnings, path, line, "this colour is not numbers, and is left out");
    if (box.length > 0 && !ng_look_read_size(&d.look, box))
        ng_warn(all->warnings, path, line, "this box is not numbers, and is left out");
    read_flags(all, heading);
    d.help = ng_definitions_keep(all, ng_text_trim(help_in(body)));
    while (ng_text_trim(body).length > 0) {
        body = ng_text_trim(body);
        take_prefix(&body, "{");
        if (take_prefix(&body, "choice \""))
            take_choices(all, &body);
        if (take_prefix(&body, "model("))
            take_model(all, &body);
        read_help_line(all, take_until(&body, "\n"));
    }
    ng_definition_finish(all, d);
    return true;
}

bool ng_parse_def(ng_definitions *all, const char *path, const char *text)
{
    const char *next = strstr(text, OPENING);
    if (next == NULL)
        return ng_fail_at(all->error, path, 1, "it defines no classes: each starts with '" OPENING "'");
    for (uint32_t line = 1; next != NULL;) {
        for (; text < next; text++)
            line += *text == '\n';
        const char *body = next + strlen(OPENING);
        next = strstr(body, OPENING);
        const char *end = body; // a class that is not closed ends where the next starts
        while (*end != '\0' && end != next && (end[0] != '*' || end[1] != '/'))
            end++;
        if (*end == '\0')
            return ng_fail_at(all->error, path, line, "the file ends before this class is closed with '*/'");
        if (!read_class(all, path, line, (ng_text){body, (size_t)(end - body)}))
            return false;
    }
    return true;
}
