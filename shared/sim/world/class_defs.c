#include "shared/sim/world/class_defs.h"

#include <string.h>

#define BYTES_FOR_EACH 16 // allocation, beyond its own

void ng_class_defs_free(ng_class_defs *defs)
{
    NG_EACH (void *, block, defs->memory)
        ng_free(*block);
    ng_free(defs->memory.items);
    ng_free(defs->classes.items);
    ng_free(defs->members.items);
    ng_table_free(&defs->by_name);
    *defs = (ng_class_defs){0};
}

static void *allocate(ng_class_defs *defs, size_t count, size_t size)
{
    if (count == 0)
        return NULL;
    NG_PUSH(defs->memory, ng_alloc(count, size));
    defs->size += count * size + BYTES_FOR_EACH;
    return defs->memory.items[defs->memory.count - 1];
}

/// Moves the first character of `*text` into `out` as UTF-8, and returns its length. A byte that is not UTF-8
/// is taken for Latin-1, or for one of the quotes and dashes that Windows adds to that.
static size_t take_character(ng_text *text, bool has_lines, char out[4])
{
    const ng_text before = *text;
    const uint8_t first = (uint8_t)before.start[0];
    const bool is_bad = ng_text_take_codepoint(text) == NG_BAD_CODEPOINT && before.length - text->length < 3;
    if (is_bad)
        *text = ng_text_skip(before, 1);
    const ng_text taken = {before.start, before.length - text->length};
    if (is_bad && first >= 0xA0) {
        out[0] = (char)(0xC0 | first >> 6);
        out[1] = (char)(0x80 | (first & 0x3F));
        return 2;
    }
    if (!is_bad && (ng_text_is_printable(taken) || (has_lines && first == '\n'))) {
        memcpy(out, taken.start, taken.length);
        return taken.length;
    }
    out[0] = (char)(!is_bad ? ' ' : first >= 0x91 && first <= 0x97 ? "''\"\"*--"[first - 0x91] : '?');
    return 1;
}

static const char *keep(ng_class_defs *defs, const char *string, size_t longest)
{
    char clean[NG_LONGEST_HELP + 4];
    size_t length = 0;
    // A character that this cuts in two is beyond `longest`.
    ng_text rest = {string, 0};
    while (string != NULL && rest.length < longest + 4 && string[rest.length] != '\0')
        rest.length++;
    while (rest.length > 0) {
        const size_t added = take_character(&rest, longest == NG_LONGEST_HELP, clean + length);
        if (length + added > longest)
            break;
        length += added;
    }
    const ng_text text = ng_text_trim((ng_text){clean, length});
    return text.length > 0 ? memcpy(allocate(defs, text.length + 1, 1), text.start, text.length) : "";
}

static const char *keep_label(ng_class_defs *defs, const char *label, const char *otherwise)
{
    const char *kept = keep(defs, label, NG_LONGEST_LABEL);
    return kept[0] != '\0' ? kept : keep(defs, otherwise, NG_LONGEST_LABEL);
}

const ng_member_def *ng_class_defs_add_member(ng_class_defs *defs, const ng_member_def *member)
{
    if (defs->size > NG_MOST_CLASS_DEF_BYTES)
        return NULL;
    ng_member_def *copy = allocate(defs, 1, sizeof(*copy));
    *copy = *member;
    copy->name = keep(defs, member->name, NG_LONGEST_LABEL);
    copy->label = keep_label(defs, member->label, copy->name);
    copy->help = keep(defs, member->help, NG_LONGEST_HELP);
    copy->value = keep(defs, member->value, NG_LONGEST_LABEL);
    copy->choice_count = member->choice_count < NG_MOST_CHOICES ? member->choice_count : NG_MOST_CHOICES;
    ng_choice_def *choices = allocate(defs, copy->choice_count, sizeof(*choices));
    for (uint32_t i = 0; i < copy->choice_count; i++) {
        choices[i] = member->choices[i];
        choices[i].value = keep(defs, choices[i].value, NG_LONGEST_LABEL);
        choices[i].label = keep_label(defs, choices[i].label, choices[i].value);
        choices[i].help = keep(defs, choices[i].help, NG_LONGEST_HELP);
    }
    copy->choices = choices;
    copy->index = (uint32_t)defs->members.count;
    if (defs->size > NG_MOST_CLASS_DEF_BYTES)
        return NULL;
    NG_PUSH(defs->members, copy);
    return copy;
}

const ng_class_def *ng_class_defs_add(ng_class_defs *defs, const ng_class_def *def)
{
    if (defs->size > NG_MOST_CLASS_DEF_BYTES)
        return NULL;
    ng_class_def *copy = allocate(defs, 1, sizeof(*copy));
    *copy = *def;
    copy->name = keep(defs, def->name, NG_LONGEST_LABEL);
    copy->help = keep(defs, def->help, NG_LONGEST_HELP);
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++) {
        ng_member_list *list = &copy->members[type];
        list->items = allocate(defs, list->count, NG_ITEM_SIZE(*list));
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = def->members[type].items[i];
    }
    if (defs->size > NG_MOST_CLASS_DEF_BYTES)
        return NULL;
    defs->by_name.record_size = sizeof(size_t);
    *(size_t *)ng_table_put(&defs->by_name, ng_text_hash(ng_text_of(copy->name))) = defs->classes.count;
    NG_PUSH(defs->classes, copy);
    return copy;
}

static const ng_class_def *find_exactly(const ng_class_defs *defs, ng_text name)
{
    const size_t *index = ng_table_find(&defs->by_name, ng_text_hash(name));
    return index != NULL ? defs->classes.items[*index] : NULL;
}

/// `copies` has what each member of the class's own definitions has become in `defs`.
static void copy_class(ng_class_defs *defs, ng_class_def def, const ng_member_def **copies)
{
    for (ng_member_list *list = def.members; list < def.members + NG_MEMBER_TYPE_COUNT; list++) {
        const ng_member_list old = *list;
        *list = (ng_member_list){ng_alloc(old.count, NG_ITEM_SIZE(old)), 0};
        NG_EACH (const ng_member_def *const, member, old) {
            const ng_member_def **copy = &copies[(*member)->index];
            *copy = *copy != NULL ? *copy : ng_class_defs_add_member(defs, *member);
            list->items[list->count++] = *copy; // after a NULL there is no room for the class either
        }
    }
    ng_class_defs_add(defs, &def);
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
        ng_free(def.members[type].items);
}

void ng_class_defs_add_missing(ng_class_defs *defs, const ng_class_defs *from)
{
    const ng_member_def **copies = ng_alloc(from->members.count, NG_ITEM_SIZE(from->members));
    NG_EACH (ng_class_def *const, def, from->classes)
        if (!(*def)->is_built_in && find_exactly(defs, ng_text_of((*def)->name)) == NULL)
            copy_class(defs, **def, copies);
    ng_free(copies);
}

const ng_class_def *ng_class_defs_find(const ng_class_defs *defs, ng_text name)
{
    const ng_class_def *def = find_exactly(defs, name);
    if (def != NULL || !ng_text_starts_with(name, "light"))
        return def;
    def = find_exactly(defs, ng_text_of("light"));
    return def != NULL && def->is_built_in ? def : NULL;
}

const ng_member_def *ng_class_def_find(const ng_class_def *def, ng_member_type member, ng_text name)
{
    for (size_t i = 0; def != NULL && i < def->members[member].count; i++)
        if (ng_text_is(name, def->members[member].items[i]->name))
            return def->members[member].items[i];
    return NULL;
}
