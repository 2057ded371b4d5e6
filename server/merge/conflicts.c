#include "server/merge/conflicts.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/keys/key_text.h"

#define DECIMALS 2

static char *printable_copy(ng_text text)
{
    if (text.start == NULL)
        return NULL;
    ng_buffer decoded = {0};
    ng_key_text_decode(text, &decoded);
    char *copy = ng_alloc(decoded.count + 1, 1);
    ng_text_printable(ng_buffer_text(&decoded), copy, decoded.count + 1);
    free(decoded.items);
    return copy;
}

void ng_conflict_add(const ng_conflict_site *site, const char *part, ng_text name, ng_text ours,
                     ng_text theirs)
{
    NG_PUSH(*site->conflicts,
            (ng_conflict){site->id, site->what, site->where, part, printable_copy(name), printable_copy(ours),
                          printable_copy(theirs), .restored = site->restored});
}

void ng_conflict_add_numbers(const ng_conflict_site *site, const char *part, ng_dvec ours, ng_dvec theirs,
                             size_t count)
{
    ng_buffer texts[2] = {{0}};
    ng_buffer_add_numbers(&texts[0], ours.axis, count, DECIMALS);
    ng_buffer_add_numbers(&texts[1], theirs.axis, count, DECIMALS);
    ng_conflict_add(site, part, (ng_text){0}, ng_buffer_text(&texts[0]), ng_buffer_text(&texts[1]));
    free(texts[0].items);
    free(texts[1].items);
}

void ng_conflict_add_removal(const ng_conflict_site *site, bool is_ours)
{
    const ng_text none = {0};
    const ng_text change = ng_text_of("change");
    ng_conflict_add(site, NG_WHOLE_THING, none, is_ours ? none : change, is_ours ? change : none);
}

static void add_value(ng_buffer *text, const ng_conflict *conflict, const char *value)
{
    ng_buffer_print(text, value != NULL && conflict->name != NULL ? "\"%s\"" : "%s",
                    value != NULL ? value : "removal");
}

char *ng_conflict_describe(const ng_conflict *conflict)
{
    ng_buffer text = {0};
    ng_buffer_print(&text, "%s at ", conflict->what.text);
    ng_buffer_add_numbers(&text, ng_point_vector(conflict->where).axis, 3, DECIMALS);
    if (strcmp(conflict->part, NG_WHOLE_THING) != 0)
        ng_buffer_print(&text, ", %s", conflict->part);
    if (conflict->name != NULL)
        ng_buffer_print(&text, " \"%s\"", conflict->name);
    ng_buffer_print(&text, ": the file's ");
    add_value(&text, conflict, conflict->theirs);
    ng_buffer_print(&text, conflict->player != 0 ? " replaces %s's " : " replaces %s ",
                    conflict->player != 0 ? conflict->player_name.text : "our");
    add_value(&text, conflict, conflict->ours);
    return text.items;
}

ng_prop_list ng_conflicts_restore(const ng_conflicts *conflicts, const ng_prop_list *merged)
{
    ng_table by_id = NG_TABLE_OF(ng_prop);
    NG_EACH (const ng_prop, prop, *merged)
        *(ng_prop *)ng_table_put(&by_id, ng_id_key(prop->id)) = *prop;
    NG_EACH (const ng_conflict, conflict, *conflicts)
        if (ng_id_is_set(conflict->restored.id))
            *(ng_prop *)ng_table_put(&by_id, ng_id_key(conflict->restored.id)) = conflict->restored;
    ng_prop_list props = {0};
    for (size_t i = 0; i < by_id.count; i++)
        if (((const ng_prop *)ng_table_at(&by_id, i))->kind != NG_NO_KIND)
            NG_PUSH(props, *(const ng_prop *)ng_table_at(&by_id, i));
    NG_SORT(props, ng_id_compare);
    ng_table_free(&by_id);
    return props;
}

void ng_conflicts_free(ng_conflicts *conflicts)
{
    NG_EACH (ng_conflict, conflict, *conflicts) {
        free(conflict->name);
        free(conflict->ours);
        free(conflict->theirs);
    }
    free(conflicts->items);
    *conflicts = (ng_conflicts){0};
}
