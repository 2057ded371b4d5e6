#include "client/view/step_words.h"

#include "client/view/brush_words.h"
#include "shared/base/buffer.h"
#include "shared/base/hash.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/links/name_index.h"

#include <string.h>

/// What the changes of a step have in common.
typedef struct summary {
    size_t made, deleted, reclassed, attached, detached;
    bool moves, turns, scales, travels, poses;
    ng_buffer keys[2]; // the first two that it changes
    bool has_more_keys;
    ng_buffer value; // that the first of those has afterwards
    size_t with_value, without_value;
    bool has_other_values;
} summary;

static bool is_same(ng_text a, ng_text b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

static void note_value(summary *s, const ng_map_key *key)
{
    if (key == NULL)
        s->without_value++;
    else if (s->with_value++ == 0)
        ng_buffer_add(&s->value, key->value);
    else
        s->has_other_values |= !is_same(ng_buffer_text(&s->value), key->value);
}

/// `key` is NULL if the step removes it.
static void note_key(summary *s, ng_text name, const ng_map_key *key)
{
    for (size_t i = 0; i < NG_COUNT(s->keys); i++) {
        if (s->keys[i].count == 0)
            ng_buffer_add(&s->keys[i], name);
        if (s->keys[i].count > 0 && !ng_text_is(name, s->keys[i].items))
            continue;
        if (i == 0)
            note_value(s, key);
        return;
    }
    s->has_more_keys = true;
}

static ng_key_list keys_of(const ng_world *world, const ng_prop *prop)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    return ng_point_entity_keys(&entity);
}

/// The origin is left to the words for a move.
static void note_keys(summary *s, const ng_world *world, const ng_change *change)
{
    ng_key_list lists[] = {keys_of(world, &change->before), keys_of(world, &change->after)};
    const ng_keys before = ng_key_list_view(&lists[0]);
    const ng_keys after = ng_key_list_view(&lists[1]);
    for (size_t i = 0; i < after.count; i++) {
        const ng_map_key *key = &after.items[i];
        size_t old = 0;
        while (old < before.count &&
               !(is_same(before.items[old].name, key->name) && is_same(before.items[old].value, key->value)))
            old++;
        if (old == before.count && key->value.start != NULL && !ng_text_is(key->name, "origin"))
            note_key(s, key->name, key);
    }
    for (size_t i = 0; i < before.count; i++)
        if (before.items[i].value.start != NULL && ng_keys_find(after, before.items[i].name) == NULL)
            note_key(s, before.items[i].name, NULL);
    ng_key_list_free(&lists[0]);
    ng_key_list_free(&lists[1]);
}

static void note_change(summary *s, const ng_world *world, const ng_change *change)
{
    const ng_prop *before = &change->before;
    const ng_prop *after = &change->after;
    s->made += !ng_prop_exists(before);
    s->deleted += !ng_prop_exists(after);
    if (!ng_prop_exists(before) || !ng_prop_exists(after))
        return;
    s->reclassed += before->kind != after->kind;
    if (!ng_id_equal(ng_attached_to(before), ng_attached_to(after)))
        ++*(ng_id_is_set(after->parent) ? &s->attached : &s->detached);
    s->moves |= !ng_point_equal(before->pose.position, after->pose.position);
    s->turns |= memcmp(&before->pose.rotation, &after->pose.rotation, sizeof(ng_rotation)) != 0;
    s->scales |= memcmp(&before->pose.growth, &after->pose.growth, sizeof(after->pose.growth)) != 0;
    s->travels |= before->travel != after->travel;
    s->poses |= before->data != after->data && ng_prop_kind(world->level, after)->skeleton != NULL;
    if (before->data != after->data && ng_kind_has_keys(ng_prop_kind(world->level, before)) &&
        ng_kind_has_keys(ng_prop_kind(world->level, after)))
        note_keys(s, world, change);
}

static const ng_prop *subject_of(const ng_change *change)
{
    return ng_prop_exists(&change->before) ? &change->before : &change->after;
}

/// "func_door", "3 lights", or "5 entities".
static void add_subjects(ng_buffer *out, const ng_world *world, const ng_change *changes, size_t count)
{
    const ng_text first = ng_prop_class(world->level, &world->blobs, subject_of(&changes[0]));
    bool is_one_class = true;
    bool are_entities = true;
    bool has_brush = false;
    for (size_t i = 0; i < count; i++) {
        const ng_prop *prop = subject_of(&changes[i]);
        is_one_class = is_one_class && is_same(first, ng_prop_class(world->level, &world->blobs, prop));
        has_brush = has_brush || ng_prop_is_brush(prop);
        are_entities = are_entities && ng_kind_has_keys(ng_prop_kind(world->level, prop));
    }
    if (count > 1)
        ng_buffer_print(out, "%zu ", count);
    if (!is_one_class) {
        ng_buffer_print(out, are_entities ? "entities" : has_brush ? "things" : "props");
        return;
    }
    ng_key_text_decode(first, out);
    const ng_text ending = ng_text_skip(first, first.length > 2 ? first.length - 2 : 0);
    const bool needs_e = NG_TEXT_ANY(ng_text_is, ending, "ch", "sh", "ss", "ox");
    const bool is_plural = first.length > 0 && first.start[first.length - 1] == 's';
    if (count > 1 && (needs_e || !is_plural))
        ng_buffer_print(out, needs_e ? "es" : "s");
}

static void add_key_verb(ng_buffer *out, const summary *s)
{
    const bool is_alone = s->keys[1].count == 0;
    const bool removes = is_alone && s->with_value == 0;
    const bool sets = is_alone && s->without_value == 0 && !s->has_other_values;
    ng_buffer_print(out, removes ? "Removed " : sets ? "Set " : "Changed ");
    ng_key_text_decode(ng_buffer_text(&s->keys[0]), out);
    if (!is_alone) {
        ng_buffer_print(out, s->has_more_keys ? ", " : " and ");
        ng_key_text_decode(ng_buffer_text(&s->keys[1]), out);
        ng_buffer_print(out, "%s", s->has_more_keys ? " and more" : "");
    } else if (sets) {
        ng_buffer value = {0};
        ng_key_text_decode(s->value.count > 0 ? ng_buffer_text(&s->value) : ng_text_of("nothing"), &value);
        const ng_excerpt shown = ng_text_excerpt(ng_buffer_text(&value));
        ng_buffer_print(out, " to %s%s", shown.text, strlen(shown.text) < value.count ? "\xE2\x80\xA6" : "");
        free(value.items);
    }
    ng_buffer_print(out, removes ? " from " : " on ");
}

static const char *verb_of(const summary *s, size_t count)
{
    if (s->made == count || s->deleted == count)
        return s->made == count ? "Added " : "Deleted ";
    if (s->reclassed > 0 || s->made + s->deleted > 0)
        return "Changed ";
    if (s->attached + s->detached > 0)
        return s->attached > 0 ? "Attached " : "Detached ";
    if (s->scales || s->turns)
        return s->scales ? "Scaled " : "Rotated ";
    if (s->moves || s->travels)
        return s->moves ? "Moved " : "Moved a part of ";
    return s->poses ? "Posed " : "Changed ";
}

static bool has_link(const ng_name_index *index, const ng_mention *link)
{
    NG_EACH (const ng_mention, other, index->mentions)
        if (ng_id_equal(other->output, link->output) && is_same(other->written, link->written) &&
            (ng_id_is_set(link->output) || is_same(other->line.name, link->line.name)))
            return true;
    return false;
}

/// The first name that the change makes a key or an output refer to; or an empty one.
static ng_text new_target(const ng_world *world, const ng_change *change)
{
    ng_name_index before = ng_name_index_as_written(world, &change->before, 1);
    ng_name_index after = ng_name_index_as_written(world, &change->after, 1);
    ng_text name = {0};
    NG_EACH (const ng_mention, mention, after.mentions)
        if (name.length == 0 && mention->role == NG_ROLE_TARGET && !has_link(&before, mention))
            name = mention->written;
    ng_name_index_free(&before);
    ng_name_index_free(&after);
    return name;
}

/// False, with nothing added, if the step makes no link.
static bool add_link(ng_buffer *out, const ng_world *world, const ng_undo_step *step)
{
    NG_ARRAY(ng_change) sources = {0};
    ng_text name = {0};
    for (const ng_change *change = step->changes; change < step->changes + step->count; change++) {
        const ng_text target =
            change->before.data != change->after.data ? new_target(world, change) : (ng_text){0};
        name = name.length == 0 ? target : name;
        if (target.length > 0 && is_same(target, name))
            NG_PUSH(sources, *change);
    }
    if (sources.count == 0)
        return false;
    ng_buffer_print(out, "Linked ");
    add_subjects(out, world, sources.items, sources.count);
    ng_buffer_print(out, " to ");
    ng_key_text_decode(name, out);
    free(sources.items);
    return true;
}

static void add_edit(ng_buffer *out, const ng_world *world, const ng_undo_step *step, const summary *s)
{
    const bool keeps_entities = s->reclassed + s->made + s->deleted == 0;
    if (keeps_entities && add_link(out, world, step))
        return;
    if (s->keys[0].count > 0 && keeps_entities)
        add_key_verb(out, s);
    else
        ng_buffer_print(out, "%s", verb_of(s, step->count));
    add_subjects(out, world, step->changes, step->count);
    if (s->reclassed == step->count) {
        ng_buffer_print(out, " to ");
        ng_key_text_decode(ng_prop_class(world->level, &world->blobs, &step->changes[0].after), out);
    }
}

/// A copy without the brushes that only go along with their entities. The caller frees it.
static ng_undo_step *without_members(const ng_undo_step *step)
{
    ng_table entities = NG_TABLE_OF(char);
    for (size_t i = 0; i < step->count; i++)
        if (ng_prop_is_brush_entity(subject_of(&step->changes[i])))
            ng_table_put(&entities, ng_id_key(step->changes[i].after.id));
    ng_undo_step *copy = ng_alloc(1, sizeof(*copy) + step->count * sizeof(ng_change));
    for (size_t i = 0; i < step->count; i++)
        if (ng_table_find(&entities, ng_id_key(ng_member_of(subject_of(&step->changes[i])))) == NULL)
            copy->changes[copy->count++] = step->changes[i];
    ng_table_free(&entities);
    return copy;
}

ng_step_words ng_step_words_of(const ng_world *world, const ng_undo_step *step)
{
    summary s = {0};
    ng_buffer out = {0};
    ng_undo_step *own = without_members(step);
    if (!ng_add_regrouping_words(&out, world, step) && !ng_add_brush_words(&out, world, own)) {
        for (size_t i = 0; i < own->count; i++)
            note_change(&s, world, &own->changes[i]);
        add_edit(&out, world, own, &s);
    }
    free(own);
    ng_step_words words;
    ng_text_printable(ng_buffer_text(&out), words.text, sizeof(words.text));
    free(out.items);
    free(s.keys[0].items);
    free(s.keys[1].items);
    free(s.value.items);
    return words;
}

static uint64_t digest_of(const ng_undo_step *step)
{
    const uint64_t first = ng_hash_bytes(step->count, &step->changes[0], sizeof(ng_change));
    return ng_hash_bytes(first, &step->changes[step->count - 1], sizeof(ng_change));
}

void ng_step_list_update(ng_step_list *list, const ng_world *world, uint32_t player)
{
    const ng_step_numbers numbers = ng_world_history(world, player).steps;
    const uint32_t span = numbers.end - numbers.oldest;
    size_t kept = 0; // of the steps that are listed already, those that the history still has
    NG_EACH (const ng_listed_step, listed, list->steps) {
        const ng_undo_step *step = ng_world_undo_step(world, player, listed->number);
        if (step == NULL) // it has been skipped, or was the oldest
            continue;
        if (digest_of(step) != listed->digest)
            break;
        memmove(&list->steps.items[kept++], listed, sizeof(*listed));
    }
    list->steps.count = 0;
    list->done = 0;
    for (uint32_t i = 0; i < span; i++) {
        const uint32_t number = numbers.oldest + i;
        const ng_undo_step *step = ng_world_undo_step(world, player, number);
        if (step == NULL)
            continue;
        if (list->steps.count < kept && list->steps.items[list->steps.count].number == number) {
            list->steps.count++;
        } else {
            kept = 0;
            NG_PUSH(list->steps, (ng_listed_step){number, digest_of(step), ng_step_words_of(world, step)});
        }
        list->done += i < numbers.done - numbers.oldest;
    }
}

void ng_step_list_free(ng_step_list *list)
{
    free(list->steps.items);
    *list = (ng_step_list){0};
}
