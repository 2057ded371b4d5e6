// Radiant's .ent files: XML, whose root holds a <point> or a <group> for each class. The children of those
// are keys, each in an element that is named after its type.
#include "shared/map/definitions/definitions.h"

#include <expat.h>
#include <string.h>

#define CLASS_DEPTH 2

typedef struct reader {
    ng_definitions *all;
    const char *path;
    XML_Parser xml;
    uint32_t lines_skipped;
    int depth;
    bool is_in_class;
    ng_definition definition;
} reader;

static uint32_t line_of(const reader *r)
{
    return r->lines_skipped + (uint32_t)XML_GetCurrentLineNumber(r->xml);
}

/// Empty if there is none.
static ng_text attribute(const XML_Char **attributes, const char *name)
{
    for (; attributes[0] != NULL; attributes += 2)
        if (ng_text_is(ng_text_of(attributes[0]), name))
            return ng_text_trim(ng_text_of(attributes[1]));
    return ng_text_of("");
}

static void start_class(reader *r, ng_definition_type role, const XML_Char **attributes)
{
    const ng_text colour = attribute(attributes, "color");
    const ng_text box = attribute(attributes, "box");
    r->definition = ng_definition_start(r->all, role);
    r->definition.name = ng_text_of(ng_definitions_keep(r->all, attribute(attributes, "name")));
    r->is_in_class = r->definition.name.length > 0;
    if (!r->is_in_class)
        ng_warn(r->all->warnings, r->path, line_of(r), "this class has no name, and is left out");
    if (colour.length > 0 && !ng_look_read_colour(&r->definition.look, colour))
        ng_warn(r->all->warnings, r->path, line_of(r), "this color is not numbers, and is left out");
    if (box.length > 0 && !ng_look_read_size(&r->definition.look, box))
        ng_warn(r->all->warnings, r->path, line_of(r), "this box is not numbers, and is left out");
}

static ng_key_type key_type_named(ng_text element)
{
    if (ng_text_is(element, "angle") || ng_text_is(element, "angles") || ng_text_is(element, "direction"))
        return NG_KEY_ANGLES;
    if (ng_text_is(element, "targetname"))
        return NG_KEY_NAME;
    return ng_text_is(element, "target") ? NG_KEY_TARGET : NG_KEY_OTHER;
}

static void XMLCALL start_element(void *context, const XML_Char *name, const XML_Char **attributes)
{
    reader *r = context;
    const ng_text element = ng_text_of(name);
    r->depth++;
    if (r->depth == CLASS_DEPTH && (ng_text_is(element, "point") || ng_text_is(element, "group"))) {
        start_class(r, ng_text_is(element, "point") ? NG_DEFINITION_POINT : NG_DEFINITION_BRUSH, attributes);
    } else if (r->depth == CLASS_DEPTH + 1 && r->is_in_class && !ng_text_is(element, "flag")) {
        const char *key = ng_definitions_keep(r->all, attribute(attributes, "key"));
        NG_PUSH(r->all->keys, (ng_declared_key){ng_text_of(key), key_type_named(element)});
    }
}

static void XMLCALL end_element(void *context, const XML_Char *name)
{
    (void)name;
    reader *r = context;
    if (r->depth-- == CLASS_DEPTH && r->is_in_class) {
        ng_definition_finish(r->all, r->definition);
        r->is_in_class = false;
    }
}

/// The XML declaration is no guide: UTF-16 has been decoded by now, and old help texts are in a Windows code
/// page whatever it says.
static const char *encoding_of(ng_text text)
{
    while (text.length > 0)
        if (ng_text_take_codepoint(&text) == NG_BAD_CODEPOINT)
            return "ISO-8859-1";
    return "UTF-8";
}

bool ng_parse_ent(ng_definitions *all, const char *path, const char *text)
{
    reader r = {all, path, .xml = XML_ParserCreate(encoding_of(ng_text_of(text)))};
    if (r.xml == NULL)
        abort();                       // out of memory, as in ng_alloc()
    for (; ng_is_blank(*text); text++) // XML allows none before its declaration
        r.lines_skipped += *text == '\n';
    XML_SetUserData(r.xml, &r);
    XML_SetElementHandler(r.xml, start_element, end_element);
    const bool is_read = XML_Parse(r.xml, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK ||
                         ng_fail_at(all->error, path, line_of(&r), "this is not the XML of an .ent file: %s",
                                    XML_ErrorString(XML_GetErrorCode(r.xml)));
    XML_ParserFree(r.xml);
    return is_read;
}
