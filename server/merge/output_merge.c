#include "server/merge/output_merge.h"

#include "shared/sim/keys/outputs.h"

#include <string.h>

typedef struct pairing {
    uint32_t line;   // of the new map's entity, counting from 1; or 0
    bool is_changed; // that line is not one that the output has had here
    bool is_added;   // the old map's entity lacks it
    bool was_removed;
} pairing;

/// The outputs that a prop of the old level has, in the new map's encoding.
typedef struct old_outputs {
    ng_keys source;
    ng_blob data;
    uint32_t batch;
    ng_output_list list;
    ng_key_list texts;
} old_outputs;

static old_outputs old_outputs_of(const ng_merge_maps *maps, const ng_prop *state)
{
    old_outputs old = {ng_key_index_outputs(&maps->from->keys, state->entity),
                       ng_blobs_get(maps->blobs, state->data), .batch = state->batch};
    old.list = ng_outputs_of(old.source, old.data);
    NG_EACH (ng_output, output, old.list)
        output->line = ng_key_for_new_map(maps, &old.texts, output->line);
    return old;
}

static void old_outputs_free(old_outputs *old)
{
    free(old->list.items);
    ng_key_list_free(&old->texts);
}

static bool has_output_parts(const ng_merge_maps *maps, const ng_prop *state)
{
    ng_blob rest = ng_blobs_get(maps->blobs, state->data);
    return ng_output_part_next(&rest, &(ng_output){0});
}

static bool has_part(ng_blob rest, ng_id id)
{
    for (ng_output part; ng_output_part_next(&rest, &part);)
        if (ng_id_equal(part.id, id))
            return true;
    return false;
}

/// An export writes a copy's "door" as "door_2".
static bool is_name_of_copy(ng_text name, ng_text made)
{
    double number = 0;
    return made.length > name.length && memcmp(made.start, name.start, name.length) == 0 &&
           made.start[name.length] == '_' && ng_text_to_number(ng_text_skip(made, name.length + 1), &number);
}

/// Hammer writes the numbers anew at each save.
static bool is_same_field(const old_outputs *old, const ng_output *ours, ng_map_key line,
                          ng_output_field field)
{
    const ng_text a = ng_output_get(ours->line, field);
    const ng_text b = ng_output_get(line, field);
    double numbers[2];
    if (ng_is_same_key_value(a, b))
        return true;
    if (field >= NG_OUTPUT_DELAY)
        return ng_text_to_number(a, &numbers[0]) && ng_text_to_number(b, &numbers[1]) &&
               numbers[0] == numbers[1];
    return (field == NG_OUTPUT_TARGET || field == NG_OUTPUT_PARAMETER) && old->batch != ours->batch &&
           is_name_of_copy(a, b);
}

static bool agrees_up_to(const old_outputs *old, const ng_output *ours, ng_map_key line, ng_output_field last)
{
    for (ng_output_field field = NG_OUTPUT_NAME; field <= last; field++)
        if (!is_same_field(old, ours, line, field))
            return false;
    return true;
}

typedef struct matcher {
    ng_output_merge merge;
    ng_keys lines; // of the new map's entity
    bool *is_taken;
} matcher;

static void pair_output(matcher *m, const old_outputs *old, const ng_output *ours, ng_output_field last)
{
    pairing *p = ng_table_put(&m->merge.pairings, ng_id_key(ours->id));
    p->is_added = ng_output_source(old->source, ours->id) == NULL;
    for (uint32_t i = 0; i < m->lines.count && p->line == 0; i++) {
        if (m->is_taken[i] || !agrees_up_to(old, ours, m->lines.items[i], last))
            continue;
        m->is_taken[i] = true;
        p->line = i + 1;
        p->is_changed = last != NG_OUTPUT_TIMES;
        m->merge.is_from_export =
            m->merge.is_from_export || (!p->is_changed && has_part(old->data, ours->id));
    }
}

static void pair_state(matcher *m, const ng_merge_maps *maps, const ng_prop *state, ng_output_field last)
{
    old_outputs old = old_outputs_of(maps, state);
    NG_EACH (const ng_output, ours, old.list)
        pair_output(m, &old, ours, last);
    for (ng_output part; ng_output_part_next(&old.data, &part);)
        if (part.line.value.start == NULL)
            ((pairing *)ng_table_put(&m->merge.pairings, ng_id_key(part.id)))->was_removed = true;
    old_outputs_free(&old);
}

/// The newest states go first, and the old map's own lines last.
static ng_output_merge pair_all(const ng_merge_maps *maps, ng_props states, const ng_prop *mapped)
{
    matcher m = {{NG_TABLE_OF(pairing), false},
                 .lines = ng_key_index_outputs(&maps->to->keys, mapped->entity)};
    m.is_taken = ng_alloc(m.lines.count, sizeof(bool));
    ng_prop unedited = states.items[0];
    unedited.data = 0;
    const ng_output_field passes[] = {NG_OUTPUT_TIMES, NG_OUTPUT_INPUT};
    for (size_t pass = 0; pass < NG_COUNT(passes); pass++) {
        for (size_t i = 0; i < states.count; i++)
            if (i == 0 || states.items[i].data != states.items[i - 1].data)
                pair_state(&m, maps, &states.items[i], passes[pass]);
        pair_state(&m, maps, &unedited, passes[pass]);
    }
    for (size_t i = 0; i < m.merge.pairings.count; i++) {
        const pairing *p = ng_table_at(&m.merge.pairings, i);
        m.merge.is_from_export = m.merge.is_from_export || (p->was_removed && p->line == 0);
    }
    free(m.is_taken);
    return m.merge;
}

ng_output_merge ng_output_merge_make(const ng_merge_maps *maps, ng_props states, const ng_prop *mapped)
{
    for (size_t i = 0; i < states.count; i++)
        if (has_output_parts(maps, &states.items[i]))
            return pair_all(maps, states, mapped);
    return (ng_output_merge){0};
}

void ng_output_merge_free(ng_output_merge *merge)
{
    ng_table_free(&merge->pairings);
}

static bool is_changed_in_map(const pairing *p)
{
    return p->line != 0 ? p->is_changed : !p->is_added && !p->was_removed;
}

static void add_conflict(const ng_conflict_site *site, const ng_output *ours, ng_keys lines, const pairing *p)
{
    const ng_map_key theirs = p != NULL && p->line != 0 ? lines.items[p->line - 1] : (ng_map_key){0};
    ng_conflict_add(site, "output", theirs.name.start != NULL ? theirs.name : ours->line.name,
                    ours->line.value, theirs.value);
}

bool ng_output_merge_conflicts(const ng_output_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                               const ng_prop *mapped, const ng_conflict_site *site)
{
    bool has_any = false;
    ng_blob rest = ng_blobs_get(maps->blobs, state->data);
    for (ng_output part; ng_output_part_next(&rest, &part);) {
        const pairing *p = ng_table_find(&merge->pairings, ng_id_key(part.id));
        const bool conflicts = maps->to->keys.game != NG_GAME_SOURCE || (p != NULL && is_changed_in_map(p));
        if (conflicts && site != NULL)
            add_conflict(site, &part, ng_key_index_outputs(&maps->to->keys, mapped->entity), p);
        has_any = has_any || conflicts;
    }
    return has_any;
}

/// Writes the outputs of one state as parts of the new map's entity.
typedef struct translator {
    old_outputs old;
    ng_keys lines;
    char usual_separator;
    ng_bytes *data;
} translator;

/// It keeps the text of `line`, which may be NULL, where that says the same.
static ng_map_key line_for_new_map(const translator *t, const ng_output *ours, const ng_map_key *line,
                                   ng_buffer *value)
{
    ng_text fields[NG_OUTPUT_FIELD_COUNT];
    char separator = (char)(line != NULL ? ng_output_separator(*line) : t->usual_separator);
    for (ng_output_field i = 0; i < NG_OUTPUT_FIELD_COUNT; i++) {
        fields[i] =
            ng_output_get(line != NULL && is_same_field(&t->old, ours, *line, i) ? *line : ours->line, i);
        if (i != NG_OUTPUT_NAME && memchr(fields[i].start, ',', fields[i].length) != NULL)
            separator = NG_OUTPUT_ESCAPE;
    }
    return ng_output_with_fields(line != NULL ? *line : ours->line, fields, separator, value);
}

/// `line` counts from 1, and is 0 if the new map lacks the output.
static void translate_output(const translator *t, ng_id id, uint32_t line)
{
    const ng_output *ours = ng_output_find(&t->old.list, id);
    ng_output output = {.id = {0, line}};
    if (line == 0) // it must not take the id of one of the new lines
        output.id = (ng_id){id.creator, id.serial + (id.creator == 0 ? (uint32_t)t->lines.count : 0)};
    ng_buffer value = {0};
    if (ours != NULL)
        output.line = line_for_new_map(t, ours, ng_output_source(t->lines, output.id), &value);
    ng_output_put(ng_blob_of(t->data), t->lines, &output, t->data);
    free(value.items);
}

void ng_output_merge_data(const ng_output_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                          const ng_prop *translated, ng_key_winner winner, ng_bytes *data)
{
    const bool is_paired = merge->pairings.count > 0;
    if (maps->to->keys.game != NG_GAME_SOURCE || (!is_paired && !has_output_parts(maps, state)))
        return;
    // Only a checkpoint or an old undo step may have edited them.
    ng_output_merge own =
        is_paired ? (ng_output_merge){0} : pair_all(maps, (ng_props){state, .count = 1}, translated);
    const ng_table *pairings = is_paired ? &merge->pairings : &own.pairings;
    const ng_keys lines = ng_key_index_outputs(&maps->to->keys, translated->entity);
    translator t = {old_outputs_of(maps, state), lines, ng_usual_output_separator(&maps->to->keys, lines),
                    data};
    for (size_t i = 0; i < pairings->count; i++) {
        const pairing *p = ng_table_at(pairings, i);
        const ng_id id = ng_id_from_key(pairings->keys[i]);
        if (!is_changed_in_map(p) || (winner == NG_KEEP_OURS && has_part(t.old.data, id)))
            translate_output(&t, id, p->line);
    }
    NG_EACH (const ng_output, ours, t.old.list)
        if (ng_table_find(pairings, ng_id_key(ours->id)) == NULL)
            translate_output(&t, ours->id, 0);
    old_outputs_free(&t.old);
    ng_output_merge_free(&own);
}

bool ng_have_same_outputs(const ng_merge_maps *maps, uint32_t old_entity, uint32_t new_entity)
{
    const ng_keys old = ng_key_index_outputs(&maps->from->keys, old_entity);
    const ng_keys now = ng_key_index_outputs(&maps->to->keys, new_entity);
    for (size_t i = 0; i < old.count && i < now.count; i++)
        if (!ng_is_same_key_value(old.items[i].name, now.items[i].name) ||
            !ng_is_same_key_value(old.items[i].value, now.items[i].value))
            return false;
    return old.count == now.count;
}
