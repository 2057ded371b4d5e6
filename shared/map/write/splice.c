#include "shared/map/write/splice.h"

#include <string.h>

ng_buffer *ng_splices_add(ng_splices *splices, ng_text old)
{
    NG_PUSH(*splices, (ng_splice){old, .order = splices->count});
    return &splices->items[splices->count - 1].new;
}

static bool is_indent(char c)
{
    return c == ' ' || c == '\t';
}

void ng_splices_edit_keys(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                          const ng_key_edits *edits, const char *line_end)
{
    const ng_map_key *last = &map->keys.items[entity->keys.first + entity->keys.count - 1];
    ng_text indent = {last->name.start - 1, 0};
    for (; indent.start > entity->text.start && is_indent(indent.start[-1]); indent.length++)
        indent.start--;
    for (size_t i = 0; i < edits->count; i++) {
        const ng_map_key *key = ng_map_find_key(map, entity, edits->names[i]);
        const ng_text value = ng_buffer_text(&edits->values[i]);
        if (key != NULL)
            ng_buffer_add(ng_splices_add(splices, key->value), value);
        else
            ng_buffer_print(ng_splices_add(splices, (ng_text){last->value.start + last->value.length + 1, 0}),
                            "%s%.*s\"%s\" \"%s\"", line_end, (int)indent.length, indent.start,
                            edits->names[i], value.start);
    }
}

void ng_splices_remove_key(ng_splices *splices, const ng_map_entity *entity, const ng_map_key *key)
{
    const char *start = key->name.start - 1;
    const char *end = key->value.start + key->value.length + 1;
    while (start > entity->text.start && *start != '"')
        start--;
    while (is_indent(start[-1]))
        start--;
    const char after = end[strspn(end, " \t")];
    if (after == '\r' || after == '\n') {
        start -= start[-1] == '\n';
        start -= start[-1] == '\r';
    }
    ng_splices_add(splices, (ng_text){start, (size_t)(end - start)});
}

void ng_splices_remove(ng_splices *splices, ng_text text, ng_text part)
{
    const char *start = part.start;
    const char *end = part.start + part.length;
    while (start > text.start && is_indent(start[-1]))
        start--;
    while (is_indent(*end) || (end[0] == '\r' && end[1] == '\n'))
        end++;
    const bool is_alone = (start == text.start || ng_ends_line(start - 1)) && ng_ends_line(end);
    ng_splices_add(splices, is_alone ? (ng_text){start, (size_t)(end + 1 - start)} : part);
}

static int compare_places(const void *a, const void *b)
{
    const ng_splice *first = a;
    const ng_splice *second = b;
    if (first->old.start != second->old.start)
        return first->old.start < second->old.start ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

void ng_splices_apply(ng_splices *splices, ng_text text, ng_buffer *out)
{
    NG_SORT(*splices, compare_places);
    const char *copied = text.start;
    NG_EACH (ng_splice, splice, *splices) {
        if (splice->old.start > copied)
            ng_buffer_add(out, (ng_text){copied, (size_t)(splice->old.start - copied)});
        ng_buffer_add(out, ng_buffer_text(&splice->new));
        // What is added just after a removed entity's brace starts inside the removed line end.
        copied =
            splice->old.start + splice->old.length > copied ? splice->old.start + splice->old.length : copied;
        free(splice->new.items);
    }
    ng_buffer_add(out, (ng_text){copied, (size_t)(text.start + text.length - copied)});
    free(splices->items);
}
