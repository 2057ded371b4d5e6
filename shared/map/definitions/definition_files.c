#include "shared/map/definitions/definition_files.h"

#include "shared/map/definitions/inheritance.h"
#include "shared/os/file.h"

#include <string.h>

typedef bool definition_parser(ng_definitions *all, const char *path, const char *text);

/// A file that looks like none of them goes by its ending, to be told what is wrong in that format's terms.
static definition_parser *parser_for(const char *path, const char *text)
{
    const char *first = text;
    while (ng_is_blank(*first) || (first[0] == '/' && first[1] == '/'))
        first += *first == '/' ? strcspn(first, "\n") : 1;
    if (*first == '@')
        return ng_parse_fgd;
    if (*first == '<')
        return ng_parse_ent;
    if (strstr(text, "/*QUAKED") != NULL || ng_file_has_ending(path, ".def"))
        return ng_parse_def;
    return ng_file_has_ending(path, ".ent") ? ng_parse_ent : ng_parse_fgd;
}

static bool parse(ng_definitions *all, const char *path, const char *text)
{
    const size_t count = all->classes.count;
    NG_PUSH(all->paths, path);
    // A file may do nothing but include ones that have been read already.
    return parser_for(path, text)(all, path, text) &&
           (all->classes.count > count || (count > 0 && ng_text_contains(ng_text_of(text), "@include")) ||
            ng_fail_at(all->error, path, 1, "it defines no classes"));
}

bool ng_level_add_definitions(ng_level *level, const char *const *paths, ng_warnings *warnings,
                              ng_error *error)
{
    ng_definitions all = ng_definitions_make(warnings, error);
    all.follows_includes = true;
    bool is_read = true;
    size_t count = 0;
    for (; is_read && paths[count] != NULL; count++) {
        char *text = ng_file_read_text(paths[count], error);
        NG_PUSH(all.texts, text);
        is_read = text != NULL && parse(&all, paths[count], text);
    }
    is_read = is_read && (count == 0 || ng_definitions_add_classes(&all, level, paths[count - 1]));
    ng_definitions_free(&all);
    return is_read;
}

bool ng_level_add_definition_text(ng_level *level, const char *path, ng_text text, ng_warnings *warnings,
                                  ng_error *error)
{
    ng_definitions all = ng_definitions_make(warnings, error);
    const bool is_read =
        parse(&all, path, ng_definitions_keep(&all, text)) && ng_definitions_add_classes(&all, level, path);
    ng_definitions_free(&all);
    return is_read;
}
