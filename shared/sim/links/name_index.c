#include "shared/sim/links/name_index.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/links/name_clashes.h"

#include <inttypes.h>

/// A name within one batch of copies, by what they had when they were made.
typedef struct name_in_batch {
    const ng_prop *holder; // the first that has it as its own
    bool is_linked;
    uint32_t suffix; // 0 until one is chosen
} name_in_batch;

typedef enum name_owner {
    NOBODY,
    MAP_TEXT,
    LIVE_PROP,
} name_owner;

typedef struct index_builder {
    const ng_world *world;
    ng_game game;
    ng_name_index *index;
    ng_table roles;    // plus one, by class and key
    ng_table batches;  // of batch_name
    ng_table taken;    // the texts that a new name must avoid; for Doom 3, a name_owner
    ng_table suffixes; // the last that each name was given
    bool has_teams;
} index_builder;

static ng_key_role role_of(index_builder *b, const ng_kind *kind, ng_text key)
{
    uint32_t *known = ng_table_put(&b->roles, ng_hash_text(ng_text_hash(key), kind->name.text));
    if (*known == 0)
        *known = 1 + ng_key_role_of(b->game, kind, key);
    return (ng_key_role)(*known - 1);
}

static uint64_t batch_key(const ng_prop *prop, ng_text name)
{
    return ng_hash(ng_text_hash(name), prop->batch);
}

/// `is_replaced`: the prop had it when it was copied, but a player has set that line since.
static void add_mention(index_builder *b, const ng_prop *prop, ng_mention mention, bool is_replaced)
{
    if (mention.written.length == 0)
        return;
    mention.prop = prop->id;
    mention.name = mention.written;
    if (!is_replaced)
        NG_PUSH(b->index->mentions, mention);
    if (prop->batch == 0 || mention.is_final)
        return;
    name_in_batch *shared = ng_table_put(&b->batches, batch_key(prop, mention.name));
    shared->is_linked = shared->is_linked || mention.role != NG_ROLE_NAME;
    if (mention.role == NG_ROLE_NAME && shared->holder == NULL)
        shared->holder = prop;
}

static ng_mention mention_in_key(index_builder *b, const ng_prop *prop, ng_map_key key)
{
    const ng_key_role role = role_of(b, ng_prop_kind(b->world->level, prop), key.name);
    if (role < NG_ROLE_NAME || role > (b->has_teams ? NG_ROLE_TEAM : NG_ROLE_TARGET_AS_KEY))
        return (ng_mention){0};
    return (ng_mention){.role = role, .line = key, .written = ng_key_mention(b->game, role, key)};
}

static void add_key_mentions(index_builder *b, const ng_prop *prop, ng_keys source, ng_blob data)
{
    ng_key_part part;
    for (size_t i = 0; i < source.count; i++) {
        const ng_map_key *key = &source.items[i];
        const ng_mention mention = mention_in_key(b, prop, *key);
        if (mention.written.length == 0 || ng_keys_find(source, key->name) != key)
            continue;
        const bool is_set = ng_key_part_find(data, key->name, &part);
        if (!is_set || part.batch == prop->batch)
            add_mention(b, prop, mention, is_set);
    }
    while (ng_key_part_next(&data, &part)) {
        ng_mention mention = mention_in_key(b, prop, part.key);
        mention.is_final = part.batch == prop->batch;
        add_mention(b, prop, mention, false);
    }
}

static void add_output(index_builder *b, const ng_prop *prop, ng_mention mention, bool is_replaced)
{
    mention.role = NG_ROLE_TARGET;
    mention.written = ng_text_trim(ng_output_get(mention.line, NG_OUTPUT_TARGET));
    add_mention(b, prop, mention, is_replaced);
    mention.role = NG_ROLE_MAYBE_TARGET;
    mention.written = ng_output_parameter_mention(mention.line);
    add_mention(b, prop, mention, is_replaced);
}

static void add_outputs(index_builder *b, const ng_prop *prop)
{
    const ng_level *level = b->world->level;
    const ng_output_list outputs = ng_prop_outputs(level, &b->world->blobs, prop);
    NG_EACH (const ng_output, output, outputs) {
        const bool is_final = output->batch == prop->batch;
        const ng_map_key *old =
            ng_output_source(ng_key_index_outputs(&level->keys, prop->entity), output->id);
        add_output(b, prop, (ng_mention){.line = output->line, .output = output->id, .is_final = is_final},
                   false);
        if (is_final && old != NULL && prop->batch != 0)
            add_output(b, prop, (ng_mention){.line = *old}, true);
    }
    ng_free(outputs.items);
}

static int compare_frames(const void *frame, const void *link)
{
    const uint32_t wanted = *(const uint32_t *)frame;
    return (wanted > ((const ng_mover_link *)link)->frame) - (wanted < ((const ng_mover_link *)link)->frame);
}

static void add_entity(index_builder *b, const ng_prop *prop)
{
    const ng_level *level = b->world->level;
    add_key_mentions(b, prop, ng_key_index_get(&level->keys, prop->entity),
                     ng_blobs_get(&b->world->blobs, prop->data));
    add_outputs(b, prop);
    const ng_mover_link *link = level->movers.count == 0
                                    ? NULL
                                    : bsearch(&prop->entity, level->movers.items, level->movers.count,
                                              sizeof(ng_mover_link), compare_frames);
    if (link != NULL)
        add_key_mentions(b, prop, ng_key_index_get(&level->keys, link->mover), (ng_blob){0});
}

static ng_text own(const index_builder *b, ng_buffer text)
{
    NG_PUSH(b->index->texts, text.items);
    return ng_buffer_text(&text);
}

/// The lowest from 2 up that makes a name that nothing has.
static uint32_t take_suffix(index_builder *b, ng_text name)
{
    uint32_t *last = ng_table_put(&b->suffixes, ng_text_hash(name));
    ng_buffer made = {0};
    *last += *last == 0;
    do {
        made.count = 0;
        ng_buffer_print(&made, "%.*s_%" PRIu32, (int)name.length, name.start, ++*last);
    } while (ng_table_find(&b->taken, ng_text_hash(ng_buffer_text(&made))) != NULL);
    ng_table_put(&b->taken, ng_text_hash(ng_buffer_text(&made)));
    ng_free(made.items);
    return *last;
}

static void rename_linked_copies(index_builder *b)
{
    NG_EACH (const ng_map_key, key, b->world->level->keys.keys)
        ng_table_put(&b->taken, ng_text_hash(ng_text_trim(key->value)));
    NG_EACH (const ng_mention, mention, b->index->mentions)
        if (mention->role == NG_ROLE_NAME)
            ng_table_put(&b->taken, ng_text_hash(mention->name));
    NG_EACH (ng_mention, mention, b->index->mentions) {
        const ng_prop *prop = ng_world_prop(b->world, mention->prop);
        name_in_batch *shared = ng_table_find(&b->batches, batch_key(prop, mention->name));
        if (mention->is_final || shared == NULL || !shared->is_linked || shared->holder == NULL)
            continue;
        shared->suffix = shared->suffix != 0 ? shared->suffix : take_suffix(b, mention->name);
        ng_buffer name = {0};
        ng_buffer_print(&name, "%.*s_%" PRIu32, (int)mention->name.length, mention->name.start,
                        shared->suffix);
        mention->name = own(b, name);
    }
}

static void rename_clashes(const index_builder *b)
{
    ng_table clashes = ng_name_clashes_find(b->world);
    for (size_t i = 0; i < b->index->mentions.count && clashes.count > 0; i++) {
        ng_mention *mention = &b->index->mentions.items[i];
        const ng_name *suffix =
            ng_name_clash_suffix(&clashes, ng_world_prop(b->world, mention->prop), mention->written);
        if (suffix == NULL || !mention->is_final)
            continue;
        ng_buffer name = {0};
        ng_buffer_add(&name, mention->written);
        ng_buffer_add(&name, ng_text_of(suffix->text));
        mention->name = own(b, name);
    }
    ng_table_free(&clashes);
}

static ng_text made_up_name(const index_builder *b, const ng_prop *prop)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "copy %" PRIu32 ":%" PRIu32, prop->id.creator, prop->id.serial);
    return own(b, name);
}

static bool claim_name(index_builder *b, const ng_prop *copy, const ng_mention *name)
{
    if (copy->batch != 0 && !name->is_final)
        return false;
    uint32_t *owner = ng_table_put(&b->taken, ng_text_hash(name->name));
    const bool is_free = *owner == NOBODY || (*owner == MAP_TEXT && name->is_final);
    *owner = is_free ? LIVE_PROP : *owner;
    return is_free;
}

static void rename_doom_3_copy(index_builder *b, const ng_prop *copy, ng_mention *first,
                               const ng_mention *end)
{
    ng_text given_up = ng_text_of("");
    for (ng_mention *mention = first; mention < end; mention++)
        if (ng_text_is(mention->line.name, "name") && !claim_name(b, copy, mention)) {
            given_up = mention->name;
            mention->name = made_up_name(b, copy);
        }
    for (ng_mention *mention = first; mention < end; mention++) {
        const name_in_batch *shared = ng_table_find(&b->batches, batch_key(copy, mention->name));
        const ng_prop *meant = shared != NULL ? shared->holder : NULL;
        meant = ng_is_same_key_name(given_up, mention->name) ? copy : meant;
        if (mention->role != NG_ROLE_NAME && !mention->is_final && meant != NULL)
            mention->name = made_up_name(b, meant);
    }
}

/// No two of Doom 3's entities may share a name.
static void rename_doom_3_copies(index_builder *b)
{
    const ng_level *level = b->world->level;
    ng_mention *mentions = b->index->mentions.items;
    const size_t count = b->index->mentions.count;
    for (uint32_t entity = 1; entity <= level->keys.map_entity_count; entity++)
        *(uint32_t *)ng_table_put(
            &b->taken, ng_text_hash(ng_keys_value(ng_key_index_get(&level->keys, entity), "name"))) =
            MAP_TEXT;
    NG_EACH (const ng_mention, mention, b->index->mentions)
        if (mention->role == NG_ROLE_NAME && mention->is_final &&
            ng_prop_is_in_map(level, ng_world_prop(b->world, mention->prop)))
            *(uint32_t *)ng_table_put(&b->taken, ng_text_hash(mention->name)) = LIVE_PROP;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && ng_id_equal(mentions[end].prop, mentions[first].prop))
            end++;
        const ng_prop *prop = ng_world_prop(b->world, mentions[first].prop);
        if (!ng_prop_is_in_map(level, prop))
            rename_doom_3_copy(b, prop, mentions + first, mentions + end);
    }
}

static void list_entity(void *index, const ng_prop *prop)
{
    NG_PUSH(((ng_name_index *)index)->entities, prop);
}

static int compare_props(const void *a, const void *b)
{
    return ng_id_compare(&(*(const ng_prop *const *)a)->id, &(*(const ng_prop *const *)b)->id);
}

static index_builder builder_make(const ng_world *world, ng_name_index *index)
{
    return (index_builder){world,
                           world->level->keys.game,
                           index,
                           NG_TABLE_OF(uint32_t),
                           NG_TABLE_OF(name_in_batch),
                           NG_TABLE_OF(uint32_t),
                           .suffixes = NG_TABLE_OF(uint32_t)};
}

static void builder_free(index_builder *b)
{
    ng_table_free(&b->roles);
    ng_table_free(&b->batches);
    ng_table_free(&b->taken);
    ng_table_free(&b->suffixes);
}

ng_name_index ng_name_index_as_written(const ng_world *world, const ng_prop *props, size_t count)
{
    ng_name_index index = {0};
    index_builder b = builder_make(world, &index);
    b.has_teams = true;
    for (size_t i = 0; i < count; i++)
        if (ng_prop_may_have_names(world->level, &props[i]))
            add_entity(&b, &props[i]);
    builder_free(&b);
    return index;
}

ng_name_index ng_name_index_make(const ng_world *world)
{
    ng_name_index index = {0};
    index_builder b = builder_make(world, &index);
    ng_world_visit_brush_entities(world, list_entity, &index);
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (!ng_prop_is_of_brushes(prop) && ng_prop_may_have_names(world->level, prop))
            NG_PUSH(index.entities, prop);
    }
    NG_SORT(index.entities, compare_props);
    NG_EACH (const ng_prop *, prop, index.entities)
        add_entity(&b, *prop);
    if (b.game == NG_GAME_DOOM_3)
        rename_doom_3_copies(&b);
    else if (b.batches.count > 0)
        rename_linked_copies(&b);
    rename_clashes(&b);
    builder_free(&b);
    return index;
}

void ng_name_index_free(ng_name_index *index)
{
    NG_EACH (char *, text, index->texts)
        ng_free(*text);
    ng_free(index->texts.items);
    ng_free(index->entities.items);
    ng_free(index->mentions.items);
    *index = (ng_name_index){0};
}
