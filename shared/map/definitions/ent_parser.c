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
    ng_table lists;    // of ng_span: the choices of each <list>, by its name
    ng_span *list;     // that is being read, or NULL
    ng_buffer help[2]; // of the class, and of its child
    bool is_in_flag, is_in_key;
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
    ng_definitions_add_model_path(r->all, attribute(attributes, "model"));
    if (!r->is_in_class)
        ng_warn(r->all->warnings, r->path, line_of(r), "this class has no name, and is left out");
    if (colour.length > 0 && !ng_look_read_colour(&r->definition.look, colour))
        ng_warn(r->all->warnings, r->path, line_of(r), "this color is not numbers, and is left out");
    if (box.length > 0 && !ng_look_read_size(&r->definition.look, box))
        ng_warn(r->all->warnings, r->path, line_of(r), "this box is not numbers, and is left out");
}

static const char *keep_attribute(reader *r, const XML_Char **attributes, const char *name)
{
    return ng_definitions_keep(r->all, attribute(attributes, name));
}

static ng_value_type type_named(ng_text element)
{
    static const char *const names[NG_VALUE_TYPE_COUNT][4] = {
        [NG_VALUE_INTEGER] = {"integer"},          [NG_VALUE_FLOAT] = {"real"},
        [NG_VALUE_BOOLEAN] = {"boolean"},          [NG_VALUE_COLOUR_1] = {"color"},
        [NG_VALUE_NAME] = {"targetname"},          [NG_VALUE_TARGET] = {"target"},
        [NG_VALUE_VECTOR] = {"real3", "integer3"}, [NG_VALUE_ANGLES] = {"angle", "angles", "direction"}};
    return ng_value_type_named(element, names);
}

static void start_key(reader *r, ng_text element, const XML_Char **attributes)
{
    ng_declared_member *key =
        ng_definitions_add_key(r->all, attribute(attributes, "key"), type_named(element));
    const ng_span *list = ng_table_find(&r->lists, ng_text_hash(element));
    if (list != NULL && key->def.type == NG_VALUE_STRING) {
        key->def.type = NG_VALUE_CHOICES;
        key->choices = *list;
    }
    key->def.label = keep_attribute(r, attributes, "name");
    key->def.value = keep_attribute(r, attributes, "value");
    r->is_in_key = true;
}

static void start_flag(reader *r, const XML_Char **attributes)
{
    double bit;
    r->is_in_flag = ng_text_to_number(attribute(attributes, "bit"), &bit) && bit >= 0 && bit < 32;
    const char *label =
        keep_attribute(r, attributes, attribute(attributes, "name").length > 0 ? "name" : "key");
    if (r->is_in_flag)
        ng_definitions_add_spawnflag(r->all, (uint32_t)bit, (ng_choice_def){.label = label});
}

static void XMLCALL start_element(void *context, const XML_Char *name, const XML_Char **attributes)
{
    reader *r = context;
    const ng_text element = ng_text_of(name);
    r->depth++;
    if (r->depth == CLASS_DEPTH && (ng_text_is(element, "point") || ng_text_is(element, "group"))) {
        start_class(r, ng_text_is(element, "point") ? NG_DEFINITION_POINT : NG_DEFINITION_BRUSH, attributes);
    } else if (r->depth == CLASS_DEPTH && ng_text_is(element, "list")) {
        r->list = ng_table_put(&r->lists, ng_text_hash(attribute(attributes, "name")));
        *r->list = (ng_span){(uint32_t)r->all->choices.count, 0};
    } else if (r->depth == CLASS_DEPTH + 1 && r->list != NULL) {
        NG_PUSH(r->all->choices, (ng_choice_def){keep_attribute(r, attributes, "value"),
                                                 .label = keep_attribute(r, attributes, "name")});
        r->list->count++;
    } else if (r->depth == CLASS_DEPTH + 1 && r->is_in_class && ng_text_is(element, "flag")) {
        start_flag(r, attributes);
    } else if (r->depth == CLASS_DEPTH + 1 && r->is_in_class) {
        start_key(r, element, attributes);
    }
}

static void XMLCALL add_text(void *context, const XML_Char *text, int length)
{
    reader *r = context;
    ng_buffer *help = &r->help[r->depth > CLASS_DEPTH];
    // Each child leaves an empty line in its class's text.
    const bool is_third_break = length == 1 && text[0] == '\n' && help->count >= 2 &&
                                memcmp(help->items + help->count - 2, "\n\n", 2) == 0;
    if (r->is_in_class && !is_third_break)
        ng_buffer_add(help, (ng_text){text, (size_t)length});
}

static const char *take_help(reader *r, ng_buffer *help)
{
    const char *kept = ng_definitions_keep(r->all, ng_text_trim(ng_buffer_text(help)));
    help->count = 0;
    return kept;
}

static void XMLCALL end_element(void *context, const XML_Char *name)
{
    (void)name;
    reader *r = context;
    ng_definitions *all = r->all;
    if (r->depth == CLASS_DEPTH + 1) {
        const char *help = take_help(r, &r->help[1]);
        if (r->is_in_flag)
            all->choices.items[all->choices.count - 1].help = help;
        if (r->is_in_key)
            all->members.items[all->members.count - 1].def.help = help;
        r->is_in_flag = r->is_in_key = false;
    } else if (r->depth == CLASS_DEPTH) {
        r->definition.help = take_help(r, &r->help[0]);
        if (r->is_in_class)
            ng_definition_finish(all, r->definition);
        r->is_in_class = false;
        r->list = NULL;
    }
    r->depth--;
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
    reader r = {all, path, XML_ParserCreate(encoding_of(ng_text_of(text))), .lists = NG_TABLE_OF(ng_span)};
    if (r.xml == NULL)
        abort();                       // out of memory, as in ng_alloc()
    for (; ng_is_blank(*text); text++) // XML allows none before its declaration
        r.lines_skipped += *text == '\n';
    XML_SetUserData(r.xml, &r);
    XML_SetElementHandler(r.xml, start_element, end_element);
    XML_SetCharacterDataHandler(r.xml, add_text);
    const bool is_read = XML_Parse(r.xml, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK ||
                         ng_fail_at(all->error, path, line_of(&r), "this is not the XML of an .ent file: %s",
                                    XML_ErrorString(XML_GetErrorCode(r.xml)));
    XML_ParserFree(r.xml);
    ng_table_free(&r.lists);
    free(r.help[0].items);
    free(r.help[1].items);
    return is_read;
}
