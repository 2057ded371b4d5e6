#include "shared/map/write/splice.h"

#include "shared/map/parse/vmf_blocks.h"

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

static ng_text indent_of(const ng_map_entity *entity, const ng_map_key *line)
{
    ng_text indent = {line->name.start - 1, 0};
    for (; indent.start > entity->text.start && is_indent(indent.start[-1]); indent.length++)
        indent.start--;
    return indent;
}

/// For lines that are to follow the token that ends at `end`, and any comment on its line. Each must start
/// with a line end.
static ng_buffer *add_after(ng_splices *splices, const char *end)
{
    const char *next = end + strspn(end, " \t");
    if (strchr("\r\n;", *next) != NULL || strncmp(next, "//", 2) == 0)
        end += strcspn(end, "\r\n");
    return ng_splices_add(splices, (ng_text){end, 0});
}

static const char *end_of(const ng_map_key *line)
{
    return line->value.start + line->value.length + 1;
}

static void print_line(ng_buffer *out, const char *line_end, ng_text indent, ng_map_key key)
{
    ng_buffer_print(out, "%s%.*s\"%.*s\" \"%.*s\"", line_end, (int)indent.length, indent.start,
                    (int)key.name.length, key.name.start, (int)key.value.length, key.value.start);
}

static const ng_map_key *last_key(const ng_map *map, const ng_map_entity *entity)
{
    return &map->keys.items[entity->keys.first + entity->keys.count - 1];
}

static void add_key(ng_splices *splices, const ng_map *map, const ng_map_entity *entity, ng_map_key key,
                    const char *line_end)
{
    const ng_map_key *last = last_key(map, entity);
    print_line(add_after(splices, end_of(last)), line_end, indent_of(entity, last), key);
}

void ng_splices_edit_keys(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                          const ng_key_edits *edits, const char *line_end)
{
    for (size_t i = 0; i < edits->count; i++) {
        const ng_map_key *key = ng_map_find_key(map, entity, edits->names[i]);
        const ng_text value = ng_buffer_text(&edits->values[i]);
        if (key != NULL)
            ng_buffer_add(ng_splices_add(splices, key->value), value);
        else
            add_key(splices, map, entity, (ng_map_key){ng_text_of(edits->names[i]), value}, line_end);
    }
}

static void replace_if_changed(ng_splices *splices, ng_text old, ng_text now)
{
    if (!ng_is_same_key_value(old, now))
        ng_buffer_add(ng_splices_add(splices, old), now);
}

void ng_splices_match_keys(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                           const ng_key_list *list, const char *line_end)
{
    const ng_keys old = ng_map_keys(map, entity);
    for (size_t i = 0; i < list->keys.count; i++) {
        const ng_map_key key = list->keys.items[i];
        if (i < old.count && key.value.start == NULL) {
            ng_splices_remove_key(splices, entity, &old.items[i]);
        } else if (i < old.count) {
            replace_if_changed(splices, old.items[i].name, key.name);
            replace_if_changed(splices, old.items[i].value, key.value);
        } else if (key.value.start != NULL) {
            add_key(splices, map, entity, key, line_end);
        }
    }
}

/// For an entity that has none. They are indented twice as far as its keys.
static void add_first_outputs(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                              const ng_output_list *outputs, const char *line_end)
{
    const char *inside = ng_vmf_find_block(entity->text, "connections").value.start;
    const ng_text indent = indent_of(entity, last_key(map, entity));
    ng_buffer start = {0};
    ng_buffer_print(&start, "%s%.*s", line_end, (int)indent.length, indent.start);
    ng_buffer *out = add_after(splices, inside != NULL ? inside : end_of(last_key(map, entity)));
    if (inside == NULL)
        ng_buffer_print(out, "%sconnections%s{", start.items, start.items);
    NG_EACH (const ng_output, output, *outputs)
        print_line(out, start.items, indent, output->line);
    if (inside == NULL)
        ng_buffer_print(out, "%s}", start.items);
    free(start.items);
}

void ng_splices_match_outputs(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                              const ng_output_list *outputs, const char *line_end)
{
    const ng_keys old = ng_map_outputs(map, entity);
    if (old.count == 0) {
        if (outputs->count > 0)
            add_first_outputs(splices, map, entity, outputs, line_end);
        return;
    }
    size_t next = 0;
    for (const ng_map_key *line = old.items; line < old.items + old.count; line++) {
        if (next < outputs->count && ng_output_source(old, outputs->items[next].id) == line) {
            replace_if_changed(splices, line->name, outputs->items[next].line.name);
            replace_if_changed(splices, line->value, outputs->items[next++].line.value);
        } else {
            ng_splices_remove_key(splices, entity, line);
        }
    }
    const ng_map_key *last = &old.items[old.count - 1];
    for (; next < outputs->count; next++)
        print_line(add_after(splices, end_of(last)), line_end, indent_of(entity, last),
                   outputs->items[next].line);
}

void ng_splices_remove_key(ng_splices *splices, const ng_map_entity *entity, const ng_map_key *key)
{
    const char *start = key->name.start - 1;
    const char *end = key->value.start + key->value.length + 1;
    while (start > entity->text.start && *start != '"')
        start--;
    while (is_indent(start[-1]))
        start--;
    const char *after = end + strspn(end, " \t");
    if (*after == '\r' || *after == '\n') {
        end = after;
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

ng_buffer *ng_splices_add_lines(ng_splices *splices, const char *token, const char *line_end)
{
    const char *start = token;
    while (is_indent(start[-1]))
        start--;
    const bool is_first = ng_ends_line(start - 1);
    ng_buffer *out = ng_splices_add(splices, (ng_text){is_first ? start : token, 0});
    ng_buffer_add(out, ng_text_of(is_first ? "" : line_end));
    return out;
}

double ng_rounded_to_decimals(double number, int decimals)
{
    const double one = pow(10, decimals);
    return round(number * one) / one;
}

double ng_splices_set_number(ng_splices *splices, const ng_numbers *old, size_t index, double number,
                             int decimals)
{
    const double rounded = ng_rounded_to_decimals(number, decimals);
    if (fabs(number - old->items[index]) * pow(10, decimals) <= 0.5 || rounded == old->items[index])
        return old->items[index];
    ng_buffer_add_numbers(ng_splices_add(splices, old->words[index]), &rounded, 1, decimals);
    return rounded;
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
    }
    ng_buffer_add(out, (ng_text){copied, (size_t)(text.start + text.length - copied)});
    ng_splices_free(splices);
}

void ng_splices_free(ng_splices *splices)
{
    NG_EACH (ng_splice, splice, *splices)
        free(splice->new.items);
    free(splices->items);
}
