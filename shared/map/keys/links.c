#include "shared/map/keys/links.h"

#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/map/parse/vmf_blocks.h"
#include "shared/sim/edit/copy_batch.h"

#include <string.h>

#define OUTPUT_SEPARATOR '\x1B' // or a comma, in older files

/// How an entity's text mentions a name.
typedef enum mention {
    OWN_NAME,
    TARGET,
    TEAM,
    OWN_NODE,
    NODE,
} mention;

/// One entity of a copy. A door has two.
typedef struct copied {
    const ng_prop *prop;
    const ng_map_entity *original;
} copied;

/// A name within one batch.
typedef struct shared_name {
    copied holder; // the first copy that has it as its own
    bool is_linked;
    uint32_t suffix; // 0 until one is chosen
} shared_name;

typedef struct visit visit;
typedef void mention_visitor(const visit *v, mention how, ng_text name);

struct visit {
    ng_links *links;
    copied copy;
    mention_visitor *visitor;
    ng_splices *splices;
    bool keeps_identity;
};

static void report(const visit *v, mention how, ng_text name)
{
    name = ng_text_trim(name);
    if (name.length > 0)
        v->visitor(v, how, name);
}

/// For text that may well be something else, which a number surely is.
static void report_guess(const visit *v, ng_text name)
{
    double number = 0;
    if (!ng_text_to_numbers(name, &number, 1))
        report(v, TARGET, name);
}

/// Removes the text up to the next `separator`, and that too.
static ng_text take_field(ng_text *rest, char separator)
{
    const char *end = memchr(rest->start, separator, rest->length);
    const ng_text field = {rest->start, end != NULL ? (size_t)(end - rest->start) : rest->length};
    *rest = ng_text_skip(*rest, field.length + (end != NULL));
    return field;
}

/// Its value is the target, the input, a parameter, a delay and a count.
static void visit_output(void *context, ng_map_key output)
{
    const visit *v = context;
    ng_text rest = output.value;
    const char separator = memchr(rest.start, OUTPUT_SEPARATOR, rest.length) != NULL ? OUTPUT_SEPARATOR : ',';
    report(v, TARGET, take_field(&rest, separator));
    const ng_text input = take_field(&rest, separator);
    ng_text parameter = take_field(&rest, separator);
    if (ng_text_is(input, "AddOutput")) { // whose parameter is a key and its value, or an output with colons
        const ng_text key = ng_text_take_word(&parameter);
        if (ng_matches_any(key, "On* Out* *target parentname"))
            report(v, TARGET, take_field(&parameter, ':'));
    } else if (!ng_matches_any(
                   input,
                   "*Animation *Text *Message *Sound *Model SetParentAttachment* Command RunScript*")) {
        report_guess(v, parameter);
    }
}

static void visit_key(const visit *v, ng_typed_entity typed, ng_map_key key)
{
    const bool is_source = typed.map->dialect == NG_VMF;
    const ng_key_role role = ng_key_role_of(typed, key.name);
    if (role == NG_ROLE_NAME)
        report(v, OWN_NAME, key.value);
    else if (is_source && ng_text_is(key.name, "nodeid"))
        report(v, OWN_NODE, key.value);
    else if (role == NG_ROLE_NODE || role == NG_ROLE_TEAM)
        report(v, role == NG_ROLE_NODE ? NODE : TEAM, key.value);
    else if (role == NG_ROLE_MAYBE_TARGET)
        report_guess(v, key.value);
    else if (ng_class_matches(typed, "multi_manager") && // whose keys are its targets, as "name" or "name#2"
             !ng_matches_any(key.name, "classname origin angle angles spawnflags wait master target _tb_*"))
        report(v, TARGET, take_field(&key.name, '#'));
    else if (role == NG_ROLE_TARGET) // in Source, an attachment's name may follow
        report(v, TARGET, is_source ? take_field(&key.value, ',') : key.value);
}

static void visit_mentions(visit v)
{
    const ng_map *map = v.links->writer->map;
    const ng_typed_entity typed = {map, v.copy.original, ng_prop_kind(v.links->world->level, v.copy.prop)};
    if (typed.entity == NULL)
        return;
    for (uint32_t i = 0; i < typed.entity->keys.count; i++)
        visit_key(&v, typed, map->keys.items[typed.entity->keys.first + i]);
    if (map->dialect == NG_VMF)
        ng_vmf_visit_keys(typed.entity->text, "connections", visit_output, &v);
}

/// Names, teams and node ids do not mix.
static uint64_t key_of(const ng_prop *copy, mention how, ng_text name)
{
    const mention sort = how == TARGET ? OWN_NAME : how;
    return ng_hash(ng_hash(ng_text_hash(name), copy->batch), sort == NODE ? OWN_NODE : sort);
}

static void note(const visit *v, mention how, ng_text name)
{
    shared_name *shared = ng_table_put(&v->links->names, key_of(v->copy.prop, how, name));
    if (how == TARGET || how == NODE) {
        shared->is_linked = true;
        return;
    }
    const bool has_holder = shared->holder.prop != NULL;
    shared->is_linked = shared->is_linked || (how == TEAM && has_holder);
    if (!has_holder || ng_copy_batch_rank(v->copy.prop) < ng_copy_batch_rank(shared->holder.prop))
        shared->holder = v->copy;
}

static void note_batches(ng_links *links)
{
    const ng_map *map = links->writer->map;
    for (size_t i = 0; i < links->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(links->world, i);
        const ng_map_entity *original = ng_entity_numbered(map, prop->entity);
        if (prop->batch == 0 || original == NULL)
            continue;
        visit_mentions((visit){links, {prop, original}, .visitor = note});
        visit_mentions(
            (visit){links, {prop, ng_level_find_mover(links->world->level, map, original)}, .visitor = note});
    }
}

/// The name that no other entity may have, in the dialects that have one.
static ng_text identity_of(const ng_map *map, const ng_map_entity *entity)
{
    return ng_map_value(map, entity, map->dialect == NG_VMF ? "nodeid" : "name");
}

ng_links ng_links_make(const ng_world *world, ng_map_writer *writer)
{
    const ng_map *map = writer->map;
    ng_links links = {world,
                      writer,
                      NG_TABLE_OF(shared_name),
                      NG_TABLE_OF(uint32_t),
                      NG_TABLE_OF(char),
                      NG_TABLE_OF(uint32_t),
                      NG_TABLE_OF(char)};
    note_batches(&links);
    for (size_t i = 0; i < map->keys.count && links.names.count > 0; i++)
        ng_table_put(&links.values, ng_text_hash(ng_text_trim(map->keys.items[i].value)));
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (map->dialect >= NG_DOOM_3 && !ng_entity_is_spare(map, entity))
            ng_table_put(&links.identities, ng_text_hash(identity_of(map, entity)));
    return links;
}

void ng_links_free(ng_links *links)
{
    ng_table_free(&links->names);
    ng_table_free(&links->numbers);
    ng_table_free(&links->values);
    ng_table_free(&links->suffixes);
    ng_table_free(&links->identities);
}

/// It is chosen at the first mention of a copy, which may come before the copy is written.
static uint32_t number_of(ng_links *links, copied copy)
{
    const size_t entity = (size_t)(copy.original - links->writer->map->entities.items);
    uint32_t *number = ng_table_put(&links->numbers, ng_hash(ng_hash(0, ng_id_key(copy.prop->id)), entity));
    *number = *number != 0 ? *number : ++links->writer->last_id;
    return *number;
}

/// The lowest from 2 up that makes a name that nothing has.
static uint32_t take_suffix(ng_links *links, ng_text name)
{
    uint32_t *last = ng_table_put(&links->suffixes, ng_text_hash(name));
    ng_buffer made = {0};
    *last += *last == 0;
    do {
        made.count = 0;
        ng_buffer_print(&made, "%.*s_%u", (int)name.length, name.start, ++*last);
    } while (ng_table_find(&links->values, ng_text_hash(ng_buffer_text(&made))) != NULL);
    ng_table_put(&links->values, ng_text_hash(ng_buffer_text(&made)));
    free(made.items);
    return *last;
}

/// For the names that no two entities may share.
static void rewrite_unique(const visit *v, mention how, ng_text name, const shared_name *shared)
{
    const ng_map *map = v->links->writer->map;
    const ng_text own = identity_of(map, v->copy.original);
    copied meant = shared != NULL ? shared->holder : (copied){0};
    if (!v->keeps_identity && ng_text_hash(own) == ng_text_hash(name))
        meant = v->copy;
    if (meant.prop != NULL)
        ng_buffer_print(ng_splices_add(v->splices, name), how == NODE ? "%u" : NG_MADE_UP_NAME "%u",
                        number_of(v->links, meant));
}

static void rewrite(const visit *v, mention how, ng_text name)
{
    shared_name *shared = ng_table_find(&v->links->names, key_of(v->copy.prop, how, name));
    if (how == NODE || how == OWN_NODE || v->links->writer->map->dialect == NG_DOOM_3) {
        if (how == NODE || how == TARGET)
            rewrite_unique(v, how, name, shared);
    } else if (shared != NULL && shared->is_linked && shared->holder.prop != NULL) {
        shared->suffix = shared->suffix != 0 ? shared->suffix : take_suffix(v->links, name);
        ng_buffer_print(ng_splices_add(v->splices, (ng_text){name.start + name.length, 0}), "_%u",
                        shared->suffix);
    }
}

/// An entity that is brought back from an earlier map keeps its identity, if that is still free.
static bool claim_identity(ng_links *links, const ng_prop *copy, ng_text identity)
{
    if (copy->batch != 0 || identity.length == 0 ||
        ng_table_find(&links->identities, ng_text_hash(identity)) != NULL)
        return false;
    ng_table_put(&links->identities, ng_text_hash(identity));
    return true;
}

void ng_links_rewrite(ng_links *links, const ng_prop *prop, const ng_map_entity *original,
                      ng_splices *splices, ng_key_edits *edits)
{
    const copied copy = {prop, original};
    const ng_map *map = links->writer->map;
    const ng_text identity = identity_of(map, original);
    const bool keeps_identity = claim_identity(links, prop, identity);
    if (map->dialect == NG_VMF)
        ng_buffer_print(ng_key_edits_add(edits, "id"), "%u", number_of(links, copy));
    if (map->dialect == NG_VMF && identity.length > 0 && !keeps_identity)
        ng_buffer_print(ng_key_edits_add(edits, "nodeid"), "%u", number_of(links, copy));
    if (map->dialect == NG_DOOM_3 && !keeps_identity)
        ng_buffer_print(ng_key_edits_add(edits, "name"), NG_MADE_UP_NAME "%u", number_of(links, copy));
    if (map->dialect == NG_DOOM_3 && !keeps_identity && original->brushes.count > 0) // which are its model
        ng_buffer_print(ng_key_edits_add(edits, "model"), NG_MADE_UP_NAME "%u", number_of(links, copy));
    visit_mentions((visit){links, copy, rewrite, splices, keeps_identity});
}
