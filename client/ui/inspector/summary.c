#include "client/ui/inspector/summary.h"

#include "client/brushes/live_bounds.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"

#include <string.h>

/// Angles that differ by less than this, in degrees, are the same but for rounding.
#define LEAST_TURN 0.005

typedef struct key_place {
    size_t index; // in the summary's keys, plus one
    size_t last_entity;
} key_place;

typedef struct builder {
    ng_selection_summary *summary;
    ng_table places;                        // by the hash of a key's name in lower case
    NG_ARRAY(const ng_class_def *) classes; // each once; NULL stands for all that have no definition
    ng_buffer text;
} builder;

static const char *decoded(builder *b, ng_text text)
{
    b->text.count = 0;
    ng_key_text_decode(text, &b->text);
    return b->text.count > 0 ? b->text.items : "";
}

static key_place *place_of(builder *b, const char *name)
{
    key_place *place = ng_table_put(&b->places, ng_text_hash(ng_text_of(name)));
    if (place->index == 0) {
        NG_PUSH(b->summary->keys,
                (ng_key_summary){.name = ng_text_copy(ng_text_of(name)), .flags_of_all = UINT32_MAX});
        place->index = b->summary->keys.count;
    }
    return place;
}

static void add_key(builder *b, ng_map_key key)
{
    key_place *place = place_of(b, decoded(b, key.name));
    if (place->last_entity == b->summary->entity_count)
        return;
    place->last_entity = b->summary->entity_count;
    ng_key_summary *row = &b->summary->keys.items[place->index - 1];
    const char *value = decoded(b, key.value);
    if (row->count++ == 0)
        row->value = ng_text_copy(ng_text_of(value));
    else if (strcmp(row->value, value) != 0)
        row->is_mixed = true;
    else
        return;
    const uint32_t flags = ng_key_text_flags(key.value);
    row->flags_of_any |= flags;
    row->flags_of_all &= flags;
}

static void add_class(builder *b, const ng_class_def *def)
{
    NG_EACH (const ng_class_def *const, known, b->classes)
        if (*known == def)
            return;
    NG_PUSH(b->classes, def);
    if (def != NULL && b->summary->entity_count == 1)
        NG_EACH (const ng_member_def *const, key, def->members[NG_MEMBER_KEY])
            place_of(b, (*key)->name);
}

static void add_entity(builder *b, const ng_world *world, const ng_prop *prop)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_keys keys = ng_key_list_view(&list);
    b->summary->entity_count++;
    b->summary->brush_entity_count += ng_prop_is_brush_entity(prop);
    add_class(b, ng_class_defs_find(&world->level->class_defs, ng_keys_value(keys, "classname")));
    for (size_t i = 0; i < keys.count; i++) // of a repeated key, the last counts
        if (keys.items[i].value.start != NULL)
            add_key(b, *ng_keys_find(keys, keys.items[i].name));
    ng_key_list_free(&list);
}

static bool has_flag(const ng_member_def *key, const ng_choice_def *flag)
{
    for (uint32_t i = 0; key != NULL && i < key->choice_count; i++)
        if (key->choices[i].mask == flag->mask && ng_text_is(ng_text_of(key->choices[i].label), flag->label))
            return true;
    return false;
}

static void add_common_flags(const builder *b, ng_key_summary *row)
{
    for (uint32_t i = 0; i < row->def->choice_count; i++) {
        const ng_choice_def *flag = &row->def->choices[i];
        bool is_common = flag->mask != 0;
        NG_EACH (const ng_class_def *const, class, b->classes)
            is_common = is_common && has_flag(ng_class_def_key(*class, ng_text_of(row->name)), flag);
        if (is_common)
            NG_PUSH(row->flags, flag);
    }
}

/// Returns whether the key is worth a row.
static bool finish_key(const builder *b, ng_key_summary *row)
{
    size_t definers = 0;
    bool has_one_type = true;
    NG_EACH (const ng_class_def *const, class, b->classes) {
        const ng_member_def *def = ng_class_def_key(*class, ng_text_of(row->name));
        definers += def != NULL;
        row->def = row->def != NULL ? row->def : def;
        has_one_type = has_one_type && (def == NULL || def->type == row->def->type);
    }
    if (row->count == 0 && definers < b->classes.count)
        return false;
    row->def = has_one_type ? row->def : NULL;
    if (row->def != NULL && row->def->type == NG_VALUE_FLAGS)
        add_common_flags(b, row);
    if (row->count < b->summary->entity_count) {
        row->is_mixed = row->count > 0;
        row->flags_of_all = 0;
    }
    return true;
}

static void read_keys(ng_selection_summary *summary, const ng_world *world, ng_ids selection)
{
    builder b = {summary, .places = NG_TABLE_OF(key_place)};
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world, selection.items[i]);
        if (ng_kind_has_keys(ng_prop_kind(world->level, prop)))
            add_entity(&b, world, prop);
    }
    size_t kept = 0;
    for (size_t i = 0; i < summary->keys.count; i++) {
        ng_key_summary row = summary->keys.items[i];
        summary->keys.items[i].name = NULL;
        if (finish_key(&b, &row))
            summary->keys.items[kept++] = row;
        else
            free(row.name);
    }
    summary->keys.count = kept;
    summary->def = b.classes.count == 1 ? b.classes.items[0] : NULL;
    ng_table_free(&b.places);
    free(b.classes.items);
    free(b.text.items);
}

static void add_triple(ng_triple_summary *triple, bool is_first, ng_dvec values, double least_difference)
{
    if (is_first)
        *triple = (ng_triple_summary){.values = values};
    for (int axis = 0; axis < 3; axis++)
        triple->is_mixed[axis] |= fabs(values.axis[axis] - triple->values.axis[axis]) > least_difference;
}

/// A lone prop's is along its own axes.
static ng_dvec size_of(const ng_selection_summary *summary, const ng_world *world, uint32_t player)
{
    const ng_widget *widget = ng_world_widget(world, player);
    if (widget->count > 1 || widget->has_brushes)
        return ng_scale(ng_bounds_half(ng_selection_live_bounds(world, player)), 2);
    const ng_bounds own = ng_prop_kind(world->level, ng_world_prop(world, widget->lead))->bounds;
    return ng_stretch(ng_sub(own.high, own.low), summary->scale.values);
}

static void read_poses(ng_selection_summary *summary, const ng_world *world, uint32_t player)
{
    const ng_ids selection = ng_selection_of(world, player);
    ng_rotation last = {0};
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop prop = ng_world_live(world, ng_world_prop(world, selection.items[i]));
        add_triple(&summary->position, i == 0, ng_point_vector(prop.pose.position), 0);
        add_triple(&summary->scale, i == 0, ng_growth_scale(prop.pose.growth), 0);
        if (memcmp(&last, &prop.pose.rotation, sizeof(last)) != 0) // the angles are the dear part
            add_triple(&summary->rotation, i == 0, ng_rotation_angles(prop.pose.rotation), LEAST_TURN);
        last = prop.pose.rotation;
    }
    if (selection.count > 0)
        summary->size = size_of(summary, world, player);
}

void ng_selection_summary_update(ng_selection_summary *summary, const ng_world *world, uint32_t player)
{
    const ng_ids selection = ng_selection_of(world, player);
    const uint32_t digest = ng_step_subject(world, player, NG_ACTION_SET).digest;
    const bool is_stale = summary->digest != digest || summary->world_hash != world->hash;
    const bool was_held = summary->is_held;
    if (is_stale) {
        ng_selection_summary fresh = {.digest = digest, .world_hash = world->hash};
        read_keys(&fresh, world, selection);
        fresh.outputs = ng_output_summary_make(world, selection);
        fresh.brushes = ng_brush_summary_make(world, player);
        ng_selection_summary_free(summary);
        *summary = fresh;
    }
    summary->is_held = false;
    for (size_t i = 0; i < selection.count && !summary->is_held; i++)
        summary->is_held = ng_world_prop(world, selection.items[i])->holder != 0;
    if (is_stale || was_held || summary->is_held)
        read_poses(summary, world, player);
}

void ng_selection_summary_free(ng_selection_summary *summary)
{
    NG_EACH (ng_key_summary, row, summary->keys) {
        free(row->name);
        free(row->value);
        free(row->flags.items);
    }
    free(summary->keys.items);
    ng_output_summary_free(&summary->outputs);
    *summary = (ng_selection_summary){0};
}

const ng_key_summary *ng_selection_summary_key(const ng_selection_summary *summary, const char *name)
{
    NG_EACH (const ng_key_summary, row, summary->keys)
        if (ng_text_is(ng_text_of(row->name), name))
            return row;
    return NULL;
}
