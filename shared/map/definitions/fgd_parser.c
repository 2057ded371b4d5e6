// The .fgd files of Hammer and TrenchBroom.
#include "shared/map/definitions/definitions.h"
#include "shared/os/file.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>

#define DEEPEST_INCLUDE 16
#define NAME_ENDS " \t\n,:=()[]{}\"@"

typedef struct reader {
    ng_definitions *all;
    const char *path, *at;
    uint32_t line;
} reader;

static void advance(reader *r, size_t length)
{
    for (; length > 0; length--)
        r->line += *r->at++ == '\n';
}

/// Returns the character after them.
static char skip_blanks(reader *r)
{
    while (ng_is_blank(*r->at) || (r->at[0] == '/' && r->at[1] == '/'))
        advance(r, *r->at == '/' ? strcspn(r->at, "\n") : 1);
    return *r->at;
}

static ng_text take_name(reader *r)
{
    skip_blanks(r);
    const ng_text name = {r->at, strcspn(r->at, NAME_ENDS)};
    r->at += name.length;
    return name;
}

/// Whether a quote before this closes its string, even after a backslash, as in "sound\".
static bool ends_value(const char *after)
{
    return strchr("\n:]+", after[strspn(after, " \t")]) != NULL;
}

/// Takes a string, a bracket with all that it holds, or else one character. `inside` gets what was
/// between the quotes or the brackets.
static bool take_piece(reader *r, ng_text *inside)
{
    const char *start = r->at;
    const uint32_t line = r->line;
    int depth = 0;
    do {
        const char next = skip_blanks(r);
        size_t length = 1;
        if (next == '"')
            for (; r->at[length] != '"' && r->at[length] != '\0'; length++)
                length +=
                    r->at[length] == '\\' && r->at[length + 1] == '"' && !ends_value(r->at + length + 2);
        if (next == '\0' || (next == '"' && r->at[length] == '\0'))
            return ng_fail_at(r->all->error, r->path, next == '"' ? r->line : line,
                              "the file ends before this %s is closed", next == '"' ? "quote" : "bracket");
        depth += (strchr("([{", next) != NULL) - (strchr(")]}", next) != NULL);
        advance(r, length + (next == '"'));
    } while (depth > 0);
    *inside = r->at - start >= 2 ? (ng_text){start + 1, (size_t)(r->at - start - 2)} : ng_text_of("");
    return true;
}

static void add_bases(ng_definitions *all, ng_text list)
{
    while (list.length > 0) {
        const char *comma = memchr(list.start, ',', list.length);
        const size_t length = comma != NULL ? (size_t)(comma - list.start) : list.length;
        NG_PUSH(all->bases, ng_text_trim((ng_text){list.start, length}));
        list = ng_text_skip(list, length + (comma != NULL));
    }
}

static void add_helper(ng_definitions *all, ng_text name, ng_text arguments)
{
    char *words = ng_text_copy(arguments);
    NG_PUSH(all->texts, words);
    for (char *mark = strpbrk(words, ",\"\n"); mark != NULL; mark = strpbrk(mark, ",\"\n"))
        *mark = ' ';
    ng_member_def *helper = &ng_definitions_add_key(all, name, NG_VALUE_VOID)->def;
    helper->member = NG_MEMBER_HELPER;
    helper->value = words;
}

static void read_property(const reader *r, ng_definition *d, ng_text name, ng_text arguments)
{
    if (ng_text_is(name, "base"))
        add_bases(r->all, arguments);
    else if (ng_text_is(name, "model"))
        ng_definitions_add_model(r->all, arguments);
    else if (!NG_TEXT_ANY(ng_text_is, name, "size", "color", ""))
        add_helper(r->all, name, arguments);
    else if ((ng_text_is(name, "size") && !ng_look_read_size(&d->look, arguments)) ||
             (ng_text_is(name, "color") && !ng_look_read_colour(&d->look, arguments)))
        ng_warn(r->all->warnings, r->path, r->line, "this %s is not numbers, and is left out",
                ng_text_excerpt(name).text);
}

static ng_value_type type_named(ng_text name)
{
    static const char *const names[NG_VALUE_TYPE_COUNT][4] = {
        [NG_VALUE_INTEGER] = {"integer", "int"},
        [NG_VALUE_FLOAT] = {"float"},
        [NG_VALUE_BOOLEAN] = {"boolean", "bool"},
        [NG_VALUE_CHOICES] = {"choices"},
        [NG_VALUE_FLAGS] = {"flags"},
        [NG_VALUE_COLOUR_1] = {"color1"},
        [NG_VALUE_COLOUR_255] = {"color255"},
        [NG_VALUE_NAME] = {"target_source"},
        [NG_VALUE_TARGET] = {"target_destination", "filterclass", "target_name_or_class"},
        [NG_VALUE_POINT] = {"origin", "vecline"},
        [NG_VALUE_AXIS] = {"axis"},
        [NG_VALUE_VECTOR] = {"vector"},
        [NG_VALUE_ANGLES] = {"angle"},
        [NG_VALUE_NODE] = {"node_dest"},
        [NG_VALUE_VOID] = {"void"}};
    return ng_value_type_named(name, names);
}

static void add_unescaped(ng_buffer *out, ng_text text, bool has_lines)
{
    for (size_t i = 0; i < text.length; i++) {
        const char next = (char)(text.start[i] == '\\' && i + 1 < text.length ? text.start[i + 1] : '\0');
        const bool is_break = has_lines && next == 'n';
        i += is_break || next == '"';
        NG_PUSH(*out, is_break ? '\n' : text.start[i]);
    }
}

/// Takes strings that are joined by '+', or a bare word. With neither, the value is empty.
static const char *take_value(reader *r, bool has_lines)
{
    const uint32_t line = r->line;
    if (skip_blanks(r) != '"') {
        reader ahead = *r;
        take_name(&ahead);
        // After a colon with no value comes the next key or choice.
        if (ahead.line != line || skip_blanks(&ahead) == '(')
            return "";
        return ng_definitions_keep(r->all, take_name(r));
    }
    ng_buffer joined = {0};
    ng_text piece = ng_text_of("");
    for (reader ahead = *r; skip_blanks(&ahead) == '"' && take_piece(&ahead, &piece); ahead = *r) {
        *r = ahead;
        add_unescaped(&joined, piece, has_lines);
        if (skip_blanks(r) != '+')
            break;
        advance(r, 1);
    }
    NG_PUSH(joined, '\0');
    NG_PUSH(r->all->texts, joined.items);
    return joined.items;
}

/// NULL if no colon comes next.
static const char *take_field(reader *r, bool has_lines)
{
    if (skip_blanks(r) != ':')
        return NULL;
    advance(r, 1);
    return take_value(r, has_lines);
}

/// What is between the square brackets of a key's choices or flags.
static void read_choices(reader in, const char *end, bool are_flags)
{
    for (ng_text unused; skip_blanks(&in) != '\0' && in.at < end;) {
        const char *start = in.at;
        ng_choice_def choice = {.value = take_value(&in, false)};
        if (in.at == start && !take_piece(&in, &unused))
            return;
        choice.label = take_field(&in, false);
        if (choice.label == NULL)
            continue;
        const char *is_on = are_flags ? take_field(&in, false) : NULL;
        double mask = 0;
        if (are_flags && ng_text_to_number(ng_text_of(choice.value), &mask) && mask >= 1 &&
            mask <= UINT32_MAX)
            choice.mask = (uint32_t)mask;
        choice.is_on = is_on != NULL && is_on[0] >= '1' && is_on[0] <= '9';
        choice.help = take_field(&in, true);
        ng_definitions_add_choice(in.all, choice);
    }
}

/// What follows a member's "name(type)".
static bool take_member(reader *r, ng_member_def *def)
{
    for (reader ahead = *r;; *r = ahead) {
        const ng_text word = take_name(&ahead);
        if (!NG_TEXT_ANY(ng_text_is, word, "readonly", "report") || skip_blanks(&ahead) == '(')
            break;
        def->is_read_only = def->is_read_only || ng_text_is(word, "readonly");
    }
    if (def->member == NG_MEMBER_KEY) {
        def->label = take_field(r, false);
        def->value = take_field(r, false);
    }
    def->help = take_field(r, true);
    if (skip_blanks(r) != '=')
        return true;
    advance(r, 1);
    if (skip_blanks(r) != '[')
        return true;
    reader in = *r;
    ng_text list;
    if (!take_piece(r, &list))
        return false;
    advance(&in, 1);
    read_choices(in, r->at - 1, def->type == NG_VALUE_FLAGS);
    return true;
}

/// From a class's opening square bracket to its closing one. Each "name(type)" in it is a key, or one of
/// Source's inputs or outputs.
static bool take_members(reader *r)
{
    reader in = *r;
    ng_text piece;
    if (!take_piece(r, &piece))
        return false;
    advance(&in, 1);
    for (ng_text last = ng_text_of(""); skip_blanks(&in) != '\0' && in.at < r->at - 1;) {
        const ng_text name = take_name(&in);
        const bool has_type = name.length > 0 && skip_blanks(&in) == '(';
        if ((has_type || name.length == 0) && !take_piece(&in, &piece))
            return false;
        if (has_type) {
            ng_member_def *def = &ng_definitions_add_key(r->all, name, type_named(ng_text_trim(piece)))->def;
            def->member = ng_text_is(last, "input")    ? NG_MEMBER_INPUT
                          : ng_text_is(last, "output") ? NG_MEMBER_OUTPUT
                                                       : NG_MEMBER_KEY;
            if (!take_member(&in, def))
                return false;
        }
        last = has_type ? ng_text_of("") : name;
    }
    return true;
}

static ng_definition_type role_named(ng_text word)
{
    if (ng_text_is(word, "OverrideClass") || ng_text_is(word, "ExtendClass"))
        return NG_DEFINITION_EXTENSION;
    if (ng_text_is(word, "BaseClass"))
        return NG_DEFINITION_BASE;
    return ng_text_is(word, "SolidClass") ? NG_DEFINITION_BRUSH : NG_DEFINITION_POINT;
}

static bool take_class(reader *r, ng_text word)
{
    ng_definition d = ng_definition_start(r->all, role_named(word));
    const uint32_t line = r->line;
    while (skip_blanks(r) != '=') {
        const ng_text name = take_name(r);
        ng_text arguments = ng_text_of("");
        if (name.length == 0 && (*r->at == '\0' || *r->at == '@'))
            return ng_fail_at(r->all->error, r->path, line, "this class has no '= name'");
        if ((name.length == 0 || skip_blanks(r) == '(') && !take_piece(r, &arguments))
            return false;
        read_property(r, &d, name, arguments);
    }
    advance(r, 1);
    d.name = take_name(r);
    if (d.name.length == 0)
        return ng_fail_at(r->all->error, r->path, line, "this class has no name after its '='");
    d.help = take_field(r, true);
    for (ng_text description; strchr("[@", skip_blanks(r)) == NULL;)
        if (!take_piece(r, &description))
            return false;
    if (*r->at == '[' && !take_members(r))
        return false;
    ng_definition_finish(r->all, d);
    return true;
}

/// Matches `path` with either case of each letter from `first_free` on.
static ng_buffer pattern_for(const char *path, size_t first_free)
{
    ng_buffer pattern = {0};
    for (size_t i = 0; path[i] != '\0'; i++) {
        const unsigned char c = (unsigned char)path[i];
        if (i >= first_free && c < 0x80 && isalpha(c))
            ng_buffer_print(&pattern, "[%c%c]", c | 0x20, c & ~0x20);
        else
            ng_buffer_print(&pattern, strchr("*?[\\", c) != NULL ? "\\%c" : "%c", c);
    }
    return pattern;
}

/// The file that Windows would open: '\' parts folders, and letter case makes no difference.
static const char *find_included(const reader *r, ng_text name)
{
    char *path = ng_file_beside(r->path, name);
    const size_t folder_length = strlen(path) - name.length;
    for (char *slash = strchr(path + folder_length, '\\'); slash != NULL; slash = strchr(slash, '\\'))
        *slash = '/';
    ng_buffer pattern = pattern_for(path, folder_length);
    glob_t matches = {0};
    const bool has_other_case =
        !ng_file_exists(path) && glob(ng_buffer_text(&pattern).start, 0, NULL, &matches) == 0;
    const char *found = ng_definitions_keep(r->all, ng_text_of(has_other_case ? matches.gl_pathv[0] : path));
    globfree(&matches);
    free(pattern.items);
    free(path);
    return found;
}

static bool has_read(const ng_definitions *all, const char *path)
{
    NG_EACH (const char *const, earlier, all->paths)
        if (ng_file_is_same(*earlier, path))
            return true;
    return false;
}

static bool read_file(reader r, int depth);

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_INCLUDE
static bool take_include(reader *r, int depth)
{
    ng_definitions *all = r->all;
    ng_text name = ng_text_of("");
    if (skip_blanks(r) != '"')
        name = take_name(r);
    else if (!take_piece(r, &name))
        return false;
    if (depth == DEEPEST_INCLUDE)
        return ng_fail_at(all->error, r->path, r->line, "includes are nested deeper than the limit of %d",
                          DEEPEST_INCLUDE);
    const char *path = all->follows_includes ? find_included(r, name) : NULL;
    if (path == NULL || has_read(all, path))
        return true;
    ng_error cause;
    char *text = ng_file_read_text(path, &cause);
    if (text == NULL) {
        ng_warn(all->warnings, r->path, r->line, "cannot read the included file: %s", cause.message);
        return true;
    }
    NG_PUSH(all->paths, path);
    NG_PUSH(all->texts, text);
    return read_file((reader){all, path, text, 1}, depth + 1);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_file(reader r, int depth)
{
    if (skip_blanks(&r) != '@' && *r.at != '\0')
        return ng_fail_at(r.all->error, r.path, r.line,
                          "expected the '@' that starts a class of an .fgd file, but found '%s'",
                          ng_text_excerpt((ng_text){r.at, strcspn(r.at, "\n")}).text);
    for (ng_text unused; skip_blanks(&r) != '\0';) {
        const bool is_directive = *r.at == '@';
        if (!take_piece(&r, &unused))
            return false;
        const ng_text word = is_directive ? take_name(&r) : ng_text_of("");
        if ((ng_text_is(word, "include") && !take_include(&r, depth)) ||
            (ng_text_contains(word, "class") && !take_class(&r, word)))
            return false;
    }
    return true;
}

bool ng_parse_fgd(ng_definitions *all, const char *path, const char *text)
{
    return read_file((reader){all, path, text, 1}, 0);
}
