#include "shared/map/definitions/definitions.h"

#include "shared/base/hash.h"

#include <string.h>

#define DEEPEST_BASE 64
#define MOST_INHERITED (1U << 20) // keys and bases, each counted for every point class that has it

ng_definitions ng_definitions_make(ng_warnings *warnings, ng_error *error)
{
    return (ng_definitions){.by_spelling = NG_TABLE_OF(uint32_t),
                            .by_name = NG_TABLE_OF(uint32_t),
                            .warnings = warnings,
                            .error = error};
}

void ng_definitions_free(ng_definitions *all)
{
    NG_EACH (char *, text, all->texts)
        free(*text);
    free(all->texts.items);
    free(all->paths.items);
    free(all->classes.items);
    free(all->bases.items);
    free(all->keys.items);
    ng_table_free(&all->by_spelling);
    ng_table_free(&all->by_name);
}

const char *ng_definitions_keep(ng_definitions *all, ng_text text)
{
    char *copy = ng_text_copy(text);
    NG_PUSH(all->texts, copy);
    return copy;
}

static uint64_t spelling_of(ng_text name)
{
    return ng_hash_bytes(0, name.start, name.length);
}

/// Counting from 1; or 0. The exact spelling comes first, since a base "Light" and a class "light" are
/// common.
static uint32_t find_class(const ng_definitions *all, ng_text name)
{
    const uint32_t *found = ng_table_find(&all->by_spelling, spelling_of(name));
    found = found != NULL ? found : ng_table_find(&all->by_name, ng_text_hash(name));
    return found != NULL ? *found : 0;
}

ng_definition ng_definition_start(const ng_definitions *all, ng_definition_type role)
{
    return (ng_definition){
        .role = role, .bases.first = (uint32_t)all->bases.count, .keys.first = (uint32_t)all->keys.count};
}

void ng_definition_finish(ng_definitions *all, ng_definition definition)
{
    definition.replaced = find_class(all, definition.name);
    if (definition.role == NG_DEFINITION_EXTENSION && definition.replaced > 0) {
        definition.role = all->classes.items[definition.replaced - 1].role;
        NG_PUSH(all->bases, definition.name);
    }
    definition.bases.count = (uint32_t)all->bases.count - definition.bases.first;
    definition.keys.count = (uint32_t)all->keys.count - definition.keys.first;
    NG_PUSH(all->classes, definition);
    *(uint32_t *)ng_table_put(&all->by_spelling, spelling_of(definition.name)) = (uint32_t)all->classes.count;
    uint32_t *latest = ng_table_put(&all->by_name, ng_text_hash(definition.name));
    if (*latest == 0 || definition.role != NG_DEFINITION_BASE ||
        all->classes.items[*latest - 1].role == NG_DEFINITION_BASE)
        *latest = (uint32_t)all->classes.count;
}

/// Returns 3 or 6 for that many numbers, and 0 for anything else.
static size_t read_numbers(ng_text text, double numbers[6])
{
    char copy[256];
    if (text.length > sizeof(copy))
        return 0;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = (char)(strchr(",()", text.start[i]) != NULL ? ' ' : text.start[i]);
    for (size_t count = 3; count <= 6; count += 3)
        if (ng_text_to_numbers((ng_text){copy, text.length}, numbers, count))
            return count;
    return 0;
}

bool ng_look_read_size(ng_class_look *look, ng_text text)
{
    double n[6];
    const size_t count = read_numbers(text, n);
    if (count == 0)
        return false;
    const ng_dvec first = ng_scale(ng_dv(n[0], n[1], n[2]), count == 6 ? 1 : 0.5);
    const ng_dvec second = count == 6 ? ng_dv(n[3], n[4], n[5]) : ng_scale(first, -1);
    look->size = ng_bounds_between(first, second);
    look->has_size = ng_inside_world(first) && ng_inside_world(second);
    return true;
}

bool ng_look_read_colour(ng_class_look *look, ng_text text)
{
    double n[6];
    if (read_numbers(text, n) != 3)
        return false;
    const double full = ng_max(ng_max(n[0], n[1]), n[2]) <= 1 ? 255 : 1;
    look->has_colour = true;
    look->colour = 0;
    for (int i = 0; i < 3; i++)
        look->colour = look->colour << 8 | (uint32_t)ng_clamp(round(n[i] * full), 0, 255);
    return true;
}

/// What one point class has gathered from itself and its bases. The first to give a thing wins.
typedef struct inheritance {
    ng_definitions *all;
    uint32_t heir;
    ng_class_look look;
    ng_table keys; // of ng_declared_key, by name, in the order that they were found
    size_t work;   // for all the classes so far
} inheritance;

static void inherit_look(ng_class_look *look, ng_class_look base)
{
    look->size = look->has_size ? look->size : base.size;
    look->colour = look->has_colour ? look->colour : base.colour;
    look->has_size = look->has_size || base.has_size;
    look->has_colour = look->has_colour || base.has_colour;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_BASE
static void inherit(inheritance *in, uint32_t number, int depth)
{
    ng_definition *from = number > 0 ? &in->all->classes.items[number - 1] : NULL;
    if (from == NULL || from->visitor == in->heir || depth > DEEPEST_BASE || in->work > MOST_INHERITED)
        return;
    from->visitor = in->heir;
    in->work += (size_t)from->keys.count + from->bases.count;
    inherit_look(&in->look, from->look);
    for (uint32_t i = 0; i < from->keys.count; i++) {
        const ng_declared_key key = in->all->keys.items[from->keys.first + i];
        if (ng_is_plain_name(key.name) && ng_table_find(&in->keys, ng_text_hash(key.name)) == NULL)
            *(ng_declared_key *)ng_table_put(&in->keys, ng_text_hash(key.name)) = key;
    }
    for (uint32_t i = 0; i < from->bases.count; i++) {
        const ng_text name = in->all->bases.items[from->bases.first + i];
        const bool is_own_name = spelling_of(name) == spelling_of(from->name);
        const uint32_t base = find_class(in->all, name);
        inherit(in, is_own_name || base == number ? from->replaced : base, depth + 1);
    }
}

/// False if the catalogue is full.
static bool add_kind(inheritance *in, ng_classes *classes, uint32_t number)
{
    *in = (inheritance){in->all, number, .keys = NG_TABLE_OF(ng_declared_key), .work = in->work};
    inherit(in, number, 0);
    const ng_text name = in->all->classes.items[number - 1].name;
    const int32_t index = ng_classes_get(classes, name, in->look);
    for (size_t i = 0; index != NG_NO_KIND && i < in->keys.count; i++) {
        const ng_declared_key *key = ng_table_at(&in->keys, i);
        NG_PUSH(classes->level->kinds.items[index].keys, (ng_class_key){ng_name_from(key->name), key->type});
    }
    ng_table_free(&in->keys);
    return index != NG_NO_KIND || !ng_is_plain_name(name);
}

bool ng_definitions_add_kinds(ng_definitions *all, ng_level *level, const char *path)
{
    ng_classes classes = ng_classes_make(level);
    inheritance in = {.all = all};
    bool fits = true;
    // Nothing is removed from the table, so this is the order of the files.
    for (size_t i = 0; i < all->by_name.count && fits && in.work <= MOST_INHERITED; i++) {
        const uint32_t number = *(const uint32_t *)ng_table_at(&all->by_name, i);
        if (all->classes.items[number - 1].role >= NG_DEFINITION_POINT)
            fits = add_kind(&in, &classes, number);
    }
    ng_classes_free(&classes);
    if (!fits)
        return ng_fail_at(all->error, path, 1, "its classes take the catalogue past the limit of %d kinds",
                          NG_MAX_KINDS);
    return in.work <= MOST_INHERITED ||
           ng_fail_at(all->error, path, 1,
                      "the point classes have more than the limit of %u keys and bases between them",
                      MOST_INHERITED);
}
