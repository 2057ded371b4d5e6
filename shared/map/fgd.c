#include "shared/map/fgd.h"

#include "shared/map/classes.h"
#include "shared/os/file.h"

#include <string.h>

#define DEEPEST_INCLUDE 16
#define DEEPEST_BASE 64
#define MOST_BASE_LISTS 8
#define NAME_ENDS " \t\n,:=()[]{}\"@"

typedef struct definition {
    ng_text name;
    ng_text bases[MOST_BASE_LISTS]; // each has commas between its names
    size_t base_lists;
    ng_class_look look;
    bool is_point, has_inherited;
} definition;

typedef struct library {
    ng_table definitions;   // by name; a later one replaces an earlier
    NG_ARRAY(char *) paths; // of the included files...
    NG_ARRAY(char *) texts; // ...which the definitions point into
    bool follows_includes;
    ng_warnings *warnings;
    ng_error *error;
} library;

typedef struct reader {
    library *library;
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
            return ng_fail_at(r->library->error, r->path, next == '"' ? r->line : line,
                              "the file ends before this %s is closed", next == '"' ? "quote" : "bracket");
        depth += (strchr("([{", next) != NULL) - (strchr(")]}", next) != NULL);
        advance(r, length + (next == '"'));
    } while (depth > 0);
    *inside = r->at - start >= 2 ? (ng_text){start + 1, (size_t)(r->at - start - 2)} : ng_text_of("");
    return true;
}

/// Up to six, with blanks or commas between. Returns how many, or 0 if there is anything else.
static size_t read_numbers(ng_text text, double numbers[6])
{
    char copy[256];
    for (size_t i = 0; i < text.length && i < sizeof(copy); i++)
        copy[i] = (char)(text.start[i] == ',' ? ' ' : text.start[i]);
    for (size_t count = 3; count <= 6 && text.length <= sizeof(copy); count += 3)
        if (ng_text_to_numbers((ng_text){copy, text.length}, numbers, count))
            return count;
    return 0;
}

static void read_size(ng_class_look *look, const double *n, size_t count)
{
    const ng_dvec first = ng_dv(n[0], n[1], n[2]);
    const ng_dvec second = count == 6 ? ng_dv(n[3], n[4], n[5]) : ng_scale(first, -1);
    look->size = ng_bounds_between(first, second);
    look->size = count == 6 ? look->size
                            : ng_bounds_stretched(look->size, ng_dv(0.5, 0.5, 0.5)); // a whole size, centred
    look->has_size = ng_inside_world(first) && ng_inside_world(second);
}

static void read_colour(ng_class_look *look, const double *n)
{
    const double full = ng_max(ng_max(n[0], n[1]), n[2]) <= 1 ? 255 : 1; // some files give fractions
    look->has_colour = true;
    look->colour = 0;
    for (int i = 0; i < 3; i++)
        look->colour = look->colour << 8 | (uint32_t)ng_clamp(round(n[i] * full), 0, 255);
}

static void read_property(const reader *r, definition *d, ng_text name, ng_text arguments)
{
    double numbers[6];
    const size_t count = read_numbers(arguments, numbers);
    if (ng_text_is(name, "base") && d->base_lists < MOST_BASE_LISTS)
        d->bases[d->base_lists++] = arguments;
    else if (ng_text_is(name, "size") && count > 0)
        read_size(&d->look, numbers, count);
    else if (ng_text_is(name, "color") && count == 3)
        read_colour(&d->look, numbers);
    else if (ng_text_is(name, "size") || ng_text_is(name, "color"))
        ng_warn(r->library->warnings, r->path, r->line, "this %s is not numbers, and is left out",
                ng_text_excerpt(name).text);
}

static ng_class_look filled_in(ng_class_look look, ng_class_look base)
{
    return (ng_class_look){look.has_size || base.has_size, look.has_colour || base.has_colour,
                           look.has_size ? look.size : base.size,
                           look.has_colour ? look.colour : base.colour};
}

static bool take_class(reader *r, ng_text type)
{
    definition d = {.is_point = !ng_text_is(type, "BaseClass") && !ng_text_is(type, "SolidClass")};
    const uint32_t line = r->line;
    while (skip_blanks(r) != '=') {
        const ng_text name = take_name(r);
        ng_text arguments = ng_text_of("");
        if (name.length == 0 && (*r->at == '\0' || *r->at == '@'))
            return ng_fail_at(r->library->error, r->path, line, "this class has no '= name'");
        if ((name.length == 0 || skip_blanks(r) == '(') && !take_piece(r, &arguments))
            return false;
        read_property(r, &d, name, arguments);
    }
    advance(r, 1);
    d.name = take_name(r);
    definition *known = ng_table_put(&r->library->definitions, ng_text_hash(d.name));
    if (known->name.length > 0 && (ng_text_is(type, "OverrideClass") || ng_text_is(type, "ExtendClass")))
        known->look = filled_in(d.look, known->look);
    else
        *known = d;
    return d.name.length > 0 ||
           ng_fail_at(r->library->error, r->path, line, "this class has no name after its '='");
}

static bool read_file(library *l, const char *path, const char *text, int depth);

static bool has_read(const library *l, const char *path)
{
    NG_EACH (char *const, earlier, l->paths)
        if (ng_file_is_same(*earlier, path))
            return true;
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_INCLUDE
static bool take_include(reader *r, int depth)
{
    library *l = r->library;
    ng_text name = ng_text_of("");
    if (skip_blanks(r) != '"')
        name = take_name(r);
    else if (!take_piece(r, &name))
        return false;
    if (depth == DEEPEST_INCLUDE)
        return ng_fail_at(l->error, r->path, r->line, "includes are nested deeper than the limit of %d",
                          DEEPEST_INCLUDE);
    char *path = ng_file_beside(r->path, name);
    for (char *slash = strchr(path + strlen(path) - name.length, '\\'); slash != NULL;
         slash = strchr(slash, '\\'))
        *slash = '/'; // it was written on Windows
    const bool is_new = l->follows_includes && !has_read(l, path);
    NG_PUSH(l->paths, path);
    ng_error cause;
    char *text = is_new ? ng_file_read_text(path, &cause) : NULL;
    NG_PUSH(l->texts, text);
    if (is_new && text == NULL)
        ng_warn(l->warnings, r->path, r->line, "cannot read the included file: %s", cause.message);
    return text == NULL || read_file(l, path, text, depth + 1);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_file(library *l, const char *path, const char *text, int depth)
{
    reader r = {l, path, text, 1};
    if (skip_blanks(&r) != '@' && *r.at != '\0')
        return ng_fail_at(l->error, path, r.line,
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

/// From its first base that has each.
// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_BASE
static void inherit(const library *l, definition *d, int depth)
{
    if (d->has_inherited || depth == DEEPEST_BASE)
        return;
    d->has_inherited = true;
    for (size_t list = 0; list < d->base_lists; list++) {
        for (ng_text rest = d->bases[list]; rest.length > 0;) {
            const char *comma = memchr(rest.start, ',', rest.length);
            const size_t length = comma != NULL ? (size_t)(comma - rest.start) : rest.length;
            definition *base =
                ng_table_find(&l->definitions, ng_text_hash(ng_text_trim((ng_text){rest.start, length})));
            rest = ng_text_skip(rest, length + (comma != NULL));
            if (base != NULL) {
                inherit(l, base, depth + 1);
                d->look = filled_in(d->look, base->look);
            }
        }
    }
}

bool ng_level_add_fgd_text(ng_level *level, const char *path, const char *text, bool follows_includes,
                           ng_warnings *warnings, ng_error *error)
{
    library l = {NG_TABLE_OF(definition), .follows_includes = follows_includes, .warnings = warnings,
                 .error = error};
    NG_PUSH(l.paths, ng_text_copy(ng_text_of(path)));
    const bool is_read = read_file(&l, path, text, 0) &&
                         (l.definitions.count > 0 || ng_fail_at(error, path, 1, "it defines no classes"));
    ng_classes classes = ng_classes_make(level);
    for (size_t i = 0; is_read && i < l.definitions.count;
         i++) { // nothing is removed, so they are in the file's order
        definition *d = ng_table_at(&l.definitions, i);
        inherit(&l, d, 0);
        if (d->is_point)
            ng_classes_get(&classes, d->name, d->look);
    }
    ng_classes_free(&classes);
    NG_EACH (char *, included, l.paths)
        free(*included);
    NG_EACH (char *, included, l.texts)
        free(*included);
    free(l.paths.items);
    free(l.texts.items);
    ng_table_free(&l.definitions);
    return is_read;
}

bool ng_level_add_fgd(ng_level *level, const char *path, ng_warnings *warnings, ng_error *error)
{
    char *text = ng_file_read_text(path, error);
    const bool is_read = text != NULL && ng_level_add_fgd_text(level, path, text, true, warnings, error);
    free(text);
    return is_read;
}
