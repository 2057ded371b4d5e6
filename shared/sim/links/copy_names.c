#include "shared/sim/links/copy_names.h"

#include "shared/base/hash.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/links/name_writer.h"

#include <inttypes.h>

/// A name within one batch.
typedef struct batch_name {
    bool is_held, is_linked;
    bool has_suffix; // from an earlier duplication, which the new one replaces
    uint32_t number; // 0 until one is chosen
} batch_name;

/// Which of the names that the props have are replaced.
typedef enum renaming {
    LINKED_NAMES, // those that one of them refers to
    ALL_NAMES,
    CLASHING_NAMES, // those that an entity of the world has
} renaming;

typedef struct namer {
    const ng_world *world;
    ng_name_writer writer; // has every copy with a new batch
    ng_name_index index;   // of those
    ng_table names;        // of batch_name
    ng_table taken;        // by the hash of a text
    ng_table last_numbers; // by the hash of a stem
    renaming renames;
} namer;

static bool is_doom_3(const namer *n)
{
    return n->world->level->keys.game == NG_GAME_DOOM_3;
}

/// Names and teams do not mix.
static batch_name *name_of(namer *n, const ng_mention *mention)
{
    const uint32_t batch = ng_name_writer_prop(&n->writer, mention->prop)->batch;
    return ng_table_put(
        &n->names, ng_hash(ng_hash(ng_text_hash(mention->written), batch), mention->role == NG_ROLE_TEAM));
}

static void note_mention(namer *n, const ng_mention *mention)
{
    batch_name *name = name_of(n, mention);
    const bool is_own = mention->role == NG_ROLE_NAME || mention->role == NG_ROLE_TEAM;
    name->is_linked = name->is_linked || (!is_own && n->renames != CLASHING_NAMES) ||
                      (mention->role == NG_ROLE_TEAM && name->is_held) ||
                      (mention->role == NG_ROLE_NAME && n->renames == ALL_NAMES);
    name->is_held = name->is_held || is_own;
    const ng_blob data = ng_blobs_get(&n->world->blobs, ng_name_writer_prop(&n->writer, mention->prop)->data);
    ng_key_part part;
    if (is_own && ng_key_part_find(data, mention->line.name, &part) && part.is_made_up)
        name->has_suffix = true;
}

static void note_clashes(namer *n)
{
    ng_name_index all = ng_name_index_make(n->world);
    ng_table held = NG_TABLE_OF(char);
    NG_EACH (const ng_mention, mention, all.mentions)
        if (mention->role == NG_ROLE_NAME)
            ng_table_put(&held, ng_text_hash(mention->name));
    NG_EACH (const ng_mention, mention, n->index.mentions) {
        if (mention->role == NG_ROLE_NAME && ng_table_find(&held, ng_text_hash(mention->written)) != NULL)
            name_of(n, mention)->is_linked = true;
        ng_table_put(&n->taken, ng_text_hash(mention->written)); // since it may stay
    }
    ng_table_free(&held);
    ng_name_index_free(&all);
}

static bool gets_new_name(namer *n, const ng_mention *mention)
{
    const batch_name *name = name_of(n, mention);
    return name->is_held && name->is_linked;
}

/// False too if a prop that takes no keys, such as a door from the palette, would need a new name.
static bool has_names_to_write(namer *n)
{
    bool has_some = false;
    NG_EACH (const ng_mention, mention, n->index.mentions) {
        if (!gets_new_name(n, mention))
            continue;
        if (!ng_kind_has_keys(ng_prop_kind(n->world->level, ng_name_writer_prop(&n->writer, mention->prop))))
            return false;
        has_some = true;
    }
    return has_some;
}

static void take(namer *n, ng_text text)
{
    ng_table_put(&n->taken, ng_text_hash(ng_text_trim(text)));
}

/// A name that is only referred to is taken too, or a broken link would come to reach the new copy.
static void list_taken_names(namer *n)
{
    const ng_world *world = n->world;
    NG_EACH (const ng_map_key, key, world->level->keys.keys)
        take(n, key->value);
    ng_name_index all = ng_name_index_make(world);
    NG_EACH (const ng_mention, mention, all.mentions)
        take(n, mention->name);
    NG_EACH (const ng_prop *, prop, all.entities) {
        ng_key_part part;
        for (ng_blob rest = ng_blobs_get(&world->blobs, (*prop)->data); ng_key_part_next(&rest, &part);)
            if (part.is_made_up) // it may be a team, which the index lacks
                take(n, part.key.value);
    }
    ng_name_index_free(&all);
}

static ng_text mention_stem(namer *n, const ng_mention *mention)
{
    if (is_doom_3(n))
        return ng_text_of("netgizmo");
    return name_of(n, mention)->has_suffix ? ng_name_stem(mention->written) : mention->written;
}

static ng_text numbered(ng_text stem, uint32_t number, ng_buffer *room)
{
    room->count = 0;
    ng_buffer_print(room, "%.*s_%" PRIu32, (int)stem.length, stem.start, number);
    return ng_buffer_text(room);
}

static void choose_number(namer *n, const ng_mention *mention)
{
    const ng_text stem = mention_stem(n, mention);
    uint32_t *last = ng_table_put(&n->last_numbers, ng_text_hash(stem));
    *last += *last == 0 && !is_doom_3(n); // the original counts as the first
    ng_buffer room = {0};
    do
        ++*last;
    while (ng_table_find(&n->taken, ng_text_hash(numbered(stem, *last, &room))) != NULL);
    take(n, ng_buffer_text(&room));
    name_of(n, mention)->number = *last;
    ng_free(room.items);
}

static void write_names(namer *n)
{
    list_taken_names(n);
    NG_EACH (const ng_mention, mention, n->index.mentions)
        if ((mention->role == NG_ROLE_NAME || mention->role == NG_ROLE_TEAM) && gets_new_name(n, mention) &&
            name_of(n, mention)->number == 0)
            choose_number(n, mention);
    ng_buffer room = {0};
    for (size_t i = n->index.mentions.count; i-- > 0;) {
        const ng_mention *mention = &n->index.mentions.items[i];
        if (gets_new_name(n, mention))
            ng_name_writer_replace(&n->writer, mention,
                                   numbered(mention_stem(n, mention), name_of(n, mention)->number, &room));
    }
    ng_free(room.items);
}

static void name_copies(const ng_world *world, ng_prop *copies, const uint32_t *old_batches, size_t count,
                        ng_blobs *made, renaming renames)
{
    namer n = {world,
               {world, made, NG_TABLE_OF(ng_prop), .makes_up_names = true},
               .names = NG_TABLE_OF(batch_name),
               .taken = NG_TABLE_OF(char),
               .last_numbers = NG_TABLE_OF(uint32_t),
               .renames = renames};
    ng_prop_list batched = {0};
    for (size_t i = 0; i < count; i++) {
        if (copies[i].batch == old_batches[i])
            continue;
        NG_PUSH(batched, copies[i]);
        *(ng_prop *)ng_table_put(&n.writer.changed, ng_id_key(copies[i].id)) = copies[i];
    }
    n.index = ng_name_index_as_written(world, batched.items, batched.count);
    NG_EACH (const ng_mention, mention, n.index.mentions)
        note_mention(&n, mention);
    if (renames == CLASHING_NAMES && n.index.mentions.count > 0)
        note_clashes(&n);
    if (has_names_to_write(&n))
        write_names(&n);
    for (size_t i = 0; i < count && n.writer.refusal.reason == NG_REFUSED_NOTHING; i++)
        if (copies[i].batch != old_batches[i])
            copies[i].data = ng_name_writer_prop(&n.writer, copies[i].id)->data;
    ng_free(batched.items);
    ng_name_index_free(&n.index);
    ng_table_free(&n.writer.changed);
    ng_table_free(&n.names);
    ng_table_free(&n.taken);
    ng_table_free(&n.last_numbers);
}

void ng_name_copies(const ng_world *world, ng_prop *copies, const uint32_t *old_batches, size_t count,
                    ng_blobs *made)
{
    name_copies(world, copies, old_batches, count, made, LINKED_NAMES);
}

void ng_name_prefab_entities(const ng_world *world, ng_prop *props, size_t count, ng_blobs *made)
{
    uint32_t *no_batches = ng_alloc(count, sizeof(*no_batches));
    name_copies(world, props, no_batches, count, made, ALL_NAMES);
    ng_free(no_batches);
}

void ng_name_pasted_entities(const ng_world *world, ng_prop *props, size_t count, ng_blobs *blobs)
{
    ng_world with_data = *world; // which the index reads the props' keys from
    with_data.blobs = *blobs;
    ng_blobs made = {.outer = &with_data.blobs};
    uint32_t *no_batches = ng_alloc(count, sizeof(*no_batches));
    name_copies(&with_data, props, no_batches, count, &made, CLASHING_NAMES);
    made.outer = NULL;
    for (size_t i = 0; i < count; i++)
        if (!ng_blobs_has(blobs, props[i].data))
            ng_blobs_copy(blobs, &made, props[i].data);
    ng_blobs_free(&made);
    ng_free(no_batches);
}
