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

/// By custom, a line about a key starts with its name, in quotes or before a colon.
static void read_help_line(ng_definitions *all, ng_text line)
{
    take_prefix(&line, "{");
    if (take_prefix(&line, "base(\"")) {
        NG_PUSH(all->bases, take_until(&line, "\""));
        return;
    }
    line = ng_text_trim(line);
    const bool is_quoted = take_prefix(&line, "\"");
    const ng_text word = take_until(&line, " \t\":=");
    if (take_prefix(&line, is_quoted ? "\"" : ":"))
        NG_PUSH(all->keys, (ng_declared_key){word, NG_KEY_OTHER});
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
    while (body.length > 0) {
        body = ng_text_skip(body, 1);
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
