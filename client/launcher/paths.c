#include "client/launcher/paths.h"

#include "shared/os/file.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

static size_t index_of(const ng_paths *paths, const char *path)
{
    size_t index = 0;
    while (index < paths->count && strcmp(paths->items[index], path) != 0)
        index++;
    return index;
}

void ng_paths_add(ng_paths *paths, const char *path)
{
    if (index_of(paths, path) == paths->count)
        NG_PUSH(*paths, ng_text_copy(ng_text_of(path)));
}

void ng_paths_remove(ng_paths *paths, const char *path)
{
    const size_t index = index_of(paths, path);
    if (index == paths->count)
        return;
    free(paths->items[index]);
    paths->count--;
    memmove(paths->items + index, paths->items + index + 1, (paths->count - index) * NG_ITEM_SIZE(*paths));
}

void ng_paths_copy(ng_paths *to, const ng_paths *from)
{
    ng_paths_free(to);
    NG_EACH (char *const, path, *from)
        ng_paths_add(to, *path);
}

void ng_paths_free(ng_paths *paths)
{
    NG_EACH (char *, path, *paths)
        free(*path);
    free(paths->items);
    *paths = (ng_paths){0};
}

void ng_string_set(char **owned, const char *text)
{
    char *copy = text != NULL ? ng_text_copy(ng_text_of(text)) : NULL;
    free(*owned);
    *owned = copy;
}

static ng_text without_quotes(ng_text text)
{
    const bool is_quoted = text.length >= 2 && (text.start[0] == '"' || text.start[0] == '\'') &&
                           text.start[text.length - 1] == text.start[0];
    return is_quoted ? (ng_text){text.start + 1, text.length - 2} : text;
}

char *ng_path_from_typed(const char *folder, const char *typed)
{
    char *exact = ng_file_beside(folder, ng_text_of(typed));
    if (ng_file_exists(exact))
        return exact;
    free(exact);
    const ng_text text = without_quotes(ng_text_trim(ng_text_of(typed)));
    const char *home = getenv("HOME");
    if (ng_text_starts_with(text, "file:///"))
        return ng_path_unescape(ng_text_skip(text, strlen("file://")));
    if (home == NULL || !(ng_text_is(text, "~") || ng_text_starts_with(text, "~/")))
        return ng_file_beside(folder, text);
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s%.*s", home, (int)text.length - 1, text.start + 1);
    return path.items;
}

static bool starts_with_escape(ng_text text)
{
    return text.length >= 3 && text.start[0] == '%' && isxdigit((unsigned char)text.start[1]) &&
           isxdigit((unsigned char)text.start[2]) && strncmp(text.start, "%00", 3) != 0;
}

char *ng_path_escape(const char *path)
{
    ng_buffer escaped = {0};
    ng_buffer_add(&escaped, ng_text_of(""));
    for (ng_text rest = ng_text_of(path); rest.length > 0;) {
        const ng_text before = rest;
        const bool is_kept = ng_text_take_codepoint(&rest) != NG_BAD_CODEPOINT && !starts_with_escape(before);
        for (const char *byte = before.start; byte < rest.start; byte++)
            ng_buffer_print(&escaped, is_kept ? "%c" : "%%%02X", (unsigned char)*byte);
    }
    return escaped.items;
}

char *ng_path_unescape(ng_text escaped)
{
    char *path = ng_alloc(escaped.length + 1, 1);
    for (char *next = path; escaped.length > 0; next++) {
        const bool is_escape = starts_with_escape(escaped);
        *next = escaped.start[0];
        if (is_escape)
            *next = (char)strtol((char[]){escaped.start[1], escaped.start[2], '\0'}, NULL, 16);
        escaped = ng_text_skip(escaped, is_escape ? 3 : 1);
    }
    return path;
}

bool ng_path_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool ng_path_is_plain_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool ng_path_is_map(const char *path)
{
    return ng_file_has_ending(path, ".map") || ng_file_has_ending(path, ".vmf");
}

bool ng_path_is_definitions(const char *path)
{
    return ng_file_has_ending(path, ".fgd") || ng_file_has_ending(path, ".def") ||
           ng_file_has_ending(path, ".ent");
}
