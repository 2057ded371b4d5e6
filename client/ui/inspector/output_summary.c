#include "client/ui/inspector/output_summary.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/links/name_index.h"

#include <string.h>

static const struct {
    const char *name, *help;
} words_of_game[] = {
    {"!activator", "The entity that started this chain of outputs"},
    {"!caller", "The entity that fires this output"},
    {"!player", "The first player"},
    {"!self", "This entity"},
};

static char *decoded(ng_text text)
{
    ng_buffer out = {0};
    ng_key_text_decode(text, &out);
    return out.items;
}

static ng_text name_of(const ng_world *world, const ng_prop *prop)
{
    ng_key_part part;
    if (ng_key_part_find(ng_blobs_get(&world->blobs, prop->data), ng_text_of("targetname"), &part))
        return part.key.value.start != NULL ? ng_text_trim(part.key.value) : ng_text_of("");
    return ng_keys_value(ng_key_index_get(&world->level->keys, prop->entity), "targetname");
}

static const ng_class_def *class_of(const ng_world *world, const ng_prop *prop)
{
    const ng_class_def *def =
        ng_class_defs_find(&world->level->class_defs, ng_prop_class(world->level, &world->blobs, prop));
    return def != NULL && !def->is_built_in ? def : NULL;
}

static void add_class(ng_class_set *classes, const ng_class_def *def)
{
    NG_EACH (const ng_class_def *const, known, *classes)
        if (*known == def)
            return;
    NG_PUSH(*classes, def);
}

typedef struct named_entity {
    ng_text name, class_name;
    const ng_class_def *def;
} named_entity;

typedef struct directory {
    const ng_world *world;
    NG_ARRAY(named_entity) entities;
    bool has_copies;
    ng_name_index names; // only if it has, since it is dear
} directory;

static void add_entity(void *context, const ng_prop *prop)
{
    directory *d = context;
    d->has_copies = d->has_copies || prop->batch != 0;
    NG_PUSH(d->entities,
            (named_entity){name_of(d->world, prop), ng_prop_class(d->world->level, &d->world->blobs, prop),
                           class_of(d->world, prop)});
}

/// A copy that an export renames is there under both names.
static directory directory_of(const ng_world *world)
{
    directory d = {.world = world};
    ng_world_visit_entities(world, add_entity, &d);
    if (d.has_copies)
        d.names = ng_name_index_make(world);
    NG_EACH (const ng_mention, mention, d.names.mentions) {
        if (mention->role == NG_ROLE_NAME && ng_mention_is_renamed(mention)) {
            add_entity(&d, ng_world_prop(world, mention->prop));
            d.entities.items[d.entities.count - 1].name = mention->name;
        }
    }
    return d;
}

static void directory_free(directory *d)
{
    free(d->entities.items);
    ng_name_index_free(&d->names);
}

/// As in the game, '*' matches the rest of a name.
static bool matches(ng_text pattern, ng_text name)
{
    const char *star = memchr(pattern.start, '*', pattern.length);
    if (star != NULL && name.length >= (size_t)(star - pattern.start))
        pattern.length = name.length = (size_t)(star - pattern.start);
    return ng_is_same_key_name(pattern, name);
}

/// Empty if nothing is that target. The game tries it as a class if it is nobody's name.
static ng_class_set classes_of_target(const ng_output_summary *summary, const directory *d,
                                      const char *target)
{
    ng_class_set classes = {0};
    ng_buffer pattern = {0};
    ng_key_text_encode(&d->world->level->keys, ng_text_of(target), &pattern);
    if (NG_TEXT_ANY(ng_text_is, ng_text_of(target), "!self", "!caller")) {
        NG_EACH (const ng_class_def *const, def, summary->classes)
            add_class(&classes, *def);
    } else if (target[0] == '!' || ng_text_is(ng_text_of(target), "player")) {
        add_class(&classes, NULL);
    }
    for (int by_class = 0; by_class < 2 && classes.count == 0; by_class++) {
        NG_EACH (const named_entity, entity, d->entities) {
            const ng_text name = by_class ? entity->class_name : entity->name;
            if (name.length > 0 && matches(ng_buffer_text(&pattern), name))
                add_class(&classes, entity->def);
        }
    }
    free(pattern.items);
    return classes;
}

/// Whether a class that is defined does not have it.
static bool some_class_lacks(const ng_class_set *classes, ng_member_type member, const char *name)
{
    NG_EACH (const ng_class_def *const, def, *classes)
        if (*def != NULL && ng_class_def_find(*def, member, ng_text_of(name)) == NULL)
            return true;
    return false;
}

static void add_row(ng_output_summary *summary, const directory *d, const ng_output *output)
{
    ng_output_row row = {.id = output->id};
    for (ng_output_field field = NG_OUTPUT_NAME; field < NG_OUTPUT_FIELD_COUNT; field++)
        row.fields[field] = decoded(ng_output_get(output->line, field));
    const ng_class_set targets = classes_of_target(summary, d, row.fields[NG_OUTPUT_TARGET]);
    row.is_unknown[NG_OUTPUT_NAME] =
        some_class_lacks(&summary->classes, NG_MEMBER_OUTPUT, row.fields[NG_OUTPUT_NAME]);
    row.is_unknown[NG_OUTPUT_TARGET] = targets.count == 0;
    row.is_unknown[NG_OUTPUT_INPUT] =
        some_class_lacks(&targets, NG_MEMBER_INPUT, row.fields[NG_OUTPUT_INPUT]);
    row.takes_no_parameter = targets.count > 0;
    NG_EACH (const ng_class_def *const, def, targets) {
        const ng_member_def *input =
            ng_class_def_find(*def, NG_MEMBER_INPUT, ng_text_of(row.fields[NG_OUTPUT_INPUT]));
        row.takes_no_parameter = row.takes_no_parameter && input != NULL && input->type == NG_VALUE_VOID;
    }
    free(targets.items);
    NG_PUSH(summary->rows, row);
}

static void keep_shared(ng_output_list *shared, const ng_output_list *own)
{
    size_t kept = 0;
    NG_EACH (const ng_output, output, *shared) {
        const ng_output *other = ng_output_find(own, output->id);
        if (other != NULL && ng_is_same_key_value(other->line.name, output->line.name) &&
            ng_is_same_key_value(other->line.value, output->line.value))
            shared->items[kept++] = *output;
    }
    shared->count = kept;
}

ng_output_summary ng_output_summary_make(const ng_world *world, ng_ids selection)
{
    ng_output_summary summary = {0};
    ng_output_list shared = {0};
    size_t most = 0;
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world, selection.items[i]);
        if (!ng_prop_takes_outputs(world->level, prop))
            continue;
        const ng_output_list own = ng_prop_outputs(world->level, &world->blobs, prop);
        most = own.count > most ? own.count : most;
        if (summary.classes.count == 0) {
            shared = own;
        } else {
            keep_shared(&shared, &own);
            free(own.items);
        }
        add_class(&summary.classes, class_of(world, prop));
    }
    summary.is_mixed = most > shared.count;
    directory d = shared.count > 0 ? directory_of(world) : (directory){0};
    NG_EACH (const ng_output, output, shared)
        add_row(&summary, &d, output);
    directory_free(&d);
    free(shared.items);
    return summary;
}

void ng_output_summary_free(ng_output_summary *summary)
{
    NG_EACH (ng_output_row, row, summary->rows)
        for (size_t i = 0; i < NG_OUTPUT_FIELD_COUNT; i++)
            free(row->fields[i]);
    free(summary->rows.items);
    free(summary->classes.items);
}

typedef struct offerer {
    ng_output_offers offers;
    ng_table names; // by their hashes
} offerer;

static void offer(offerer *o, ng_text name, const char *help)
{
    if (name.length == 0 || ng_table_find(&o->names, ng_text_hash(name)) != NULL)
        return;
    ng_table_put(&o->names, ng_text_hash(name));
    NG_PUSH(o->offers, (ng_output_offer){decoded(name), help});
}

/// Those of `def`, which may be NULL, that all of `classes` have too.
static void offer_members(offerer *o, const ng_class_def *def, ng_member_type type,
                          const ng_class_set *classes)
{
    if (def == NULL)
        return;
    NG_EACH (const ng_member_def *const, member, def->members[type])
        if (!some_class_lacks(classes, type, (*member)->name))
            offer(o, ng_text_of((*member)->name), (*member)->help);
}

static void offer_outputs_or_inputs(offerer *o, const ng_level *level, ng_output_field field,
                                    const ng_class_set *classes)
{
    const ng_member_type type = field == NG_OUTPUT_NAME ? NG_MEMBER_OUTPUT : NG_MEMBER_INPUT;
    NG_EACH (const ng_class_def *const, def, *classes)
        offer_members(o, *def, type, classes);
    if (o->offers.count > 0)
        return;
    if (field == NG_OUTPUT_INPUT) // the target could be anything, as "!activator" can
        NG_EACH (ng_class_def *const, def, level->class_defs.classes)
            offer_members(o, *def, type, classes);
    NG_EACH (const ng_map_key, line, level->keys.outputs)
        offer(o, ng_output_get(*line, field), "");
}

ng_output_offers ng_output_offers_make(const ng_output_summary *summary, const ng_world *world,
                                       ng_output_field field, const char *target)
{
    offerer o = {.names = NG_TABLE_OF(char)};
    directory d = directory_of(world);
    const ng_class_set targets = classes_of_target(summary, &d, target);
    if (field == NG_OUTPUT_TARGET) {
        NG_EACH (const named_entity, entity, d.entities)
            offer(&o, entity->name, entity->def != NULL ? entity->def->name : "");
        for (size_t i = 0; i < NG_COUNT(words_of_game); i++)
            offer(&o, ng_text_of(words_of_game[i].name), words_of_game[i].help);
    } else {
        offer_outputs_or_inputs(&o, world->level, field,
                                field == NG_OUTPUT_NAME ? &summary->classes : &targets);
    }
    free(targets.items);
    directory_free(&d);
    ng_table_free(&o.names);
    return o.offers;
}

void ng_output_offers_free(ng_output_offers *offers)
{
    NG_EACH (ng_output_offer, offered, *offers)
        free(offered->name);
    free(offers->items);
}
