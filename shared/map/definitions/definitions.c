#include "shared/map/definitions/definitions.h"

#include "shared/base/hash.h"

#include <string.h>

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
    free(all->members.items);
    free(all->choices.items);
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

uint32_t ng_definitions_find_base(const ng_definitions *all, uint32_t heir, ng_text name)
{
    const ng_definition *from = &all->classes.items[heir - 1];
    const uint32_t base = find_class(all, name);
    return spelling_of(name) == spelling_of(from->name) || base == heir ? from->replaced : base;
}

ng_declared_member *ng_definitions_add_key(ng_definitions *all, ng_text name, ng_value_type type)
{
    const ng_member_def def = {NG_MEMBER_KEY, ng_definitions_keep(all, name), .type = type};
    NG_PUSH(all->members, (ng_declared_member){def, .choices.first = (uint32_t)all->choices.count});
    return &all->members.items[all->members.count - 1];
}

void ng_definitions_add_model(ng_definitions *all, ng_text expression)
{
    ng_member_def *helper = &ng_definitions_add_key(all, ng_text_of("model"), NG_VALUE_VOID)->def;
    helper->member = NG_MEMBER_HELPER;
    helper->value = helper->help = ng_definitions_keep(all, expression);
}

void ng_definitions_add_model_path(ng_definitions *all, ng_text path)
{
    ng_buffer quoted = {0};
    ng_buffer_print(&quoted, "\"%.*s\"", (int)path.length, path.start);
    if (path.length > 0)
        ng_definitions_add_model(all, ng_buffer_text(&quoted));
    free(quoted.items);
}

void ng_definitions_add_choice(ng_definitions *all, ng_choice_def choice)
{
    NG_PUSH(all->choices, choice);
    all->members.items[all->members.count - 1].choices.count++;
}

void ng_definitions_add_spawnflag(ng_definitions *all, uint32_t bit, ng_choice_def flag)
{
    if (bit >= 32)
        return;
    ng_buffer value = {0};
    flag.mask = 1U << bit;
    ng_buffer_print(&value, "%u", flag.mask);
    flag.value = value.items;
    NG_PUSH(all->texts, value.items);
    ng_definitions_add_key(all, ng_text_of("spawnflags"), NG_VALUE_FLAGS)->is_implied = true;
    ng_definitions_add_choice(all, flag);
}

ng_definition ng_definition_start(const ng_definitions *all, ng_definition_type role)
{
    return (ng_definition){.role = role,
                           .bases.first = (uint32_t)all->bases.count,
                           .members.first = (uint32_t)all->members.count};
}

void ng_definition_finish(ng_definitions *all, ng_definition definition)
{
    definition.replaced = find_class(all, definition.name);
    if (definition.role == NG_DEFINITION_EXTENSION && definition.replaced > 0) {
        definition.role = all->classes.items[definition.replaced - 1].role;
        NG_PUSH(all->bases, definition.name);
    }
    definition.bases.count = (uint32_t)all->bases.count - definition.bases.first;
    definition.members.count = (uint32_t)all->members.count - definition.members.first;
    NG_PUSH(all->classes, definition);
    *(uint32_t *)ng_table_put(&all->by_spelling, spelling_of(definition.name)) = (uint32_t)all->classes.count;
    uint32_t *latest = ng_table_put(&all->by_name, ng_text_hash(definition.name));
    if (*latest == 0 || definition.role != NG_DEFINITION_BASE ||
        all->classes.items[*latest - 1].role == NG_DEFINITION_BASE)
        *latest = (uint32_t)all->classes.count;
}

ng_value_type ng_value_type_named(ng_text name, const char *const names[NG_VALUE_TYPE_COUNT][4])
{
    for (ng_value_type type = 0; type < NG_VALUE_TYPE_COUNT; type++)
        if (ng_text_any(ng_text_is, name, names[type]))
            return type;
    return NG_VALUE_STRING;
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
