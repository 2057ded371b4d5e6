#include "shared/map/keys/links.h"

#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/sim/edit/copy_batch.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/links/name_clashes.h"

#include <string.h>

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
    const ng_map_entity *original; // NULL for a placed entity
} copied;

/// A name within one batch.
typedef struct shared_name {
    copied holder; // the first copy that has it as its own
    bool is_linked;
    uint32_t suffix; // 0 until one is chosen
} shared_name;

/// Who has a name that no two entities may share.
typedef enum unique_holder {
    NOBODY,
    MAP_TEXT,
    LIVE_PROP,
} unique_holder;

typedef struct unique_name {
    unique_holder holder;
    uint32_t serial; // the lowest, of the map's own entities that have been given the name; or 0
} unique_name;

typedef struct visit visit;
typedef void mention_visitor(const visit *v, mention how, ng_text name);

struct visit {
    ng_links *links;
    copied copy;
    mention_visitor *visitor;
    ng_splices *splices;
    ng_text given_up; // the original's unique name, if the copy gets a new one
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

static void visit_output(const visit *v, ng_map_key line)
{
    report(v, TARGET, ng_output_get(line, NG_OUTPUT_TARGET));
    const ng_text input = ng_output_get(line, NG_OUTPUT_INPUT);
    ng_text parameter = ng_output_get(line, NG_OUTPUT_PARAMETER);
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

static void visit_key(const visit *v, const ng_key_list *list, ng_map_key key)
{
    if (key.value.start == NULL)
        return;
    const ng_key_role role = ng_key_role_of(list->game, list->kind, key.name);
    if (role == NG_ROLE_NAME || role == NG_ROLE_OWN_NODE)
        report(v, role == NG_ROLE_NAME ? OWN_NAME : OWN_NODE, key.value);
    else if (role == NG_ROLE_NODE || role == NG_ROLE_TEAM)
        report(v, role == NG_ROLE_NODE ? NODE : TEAM, key.value);
    else if (role == NG_ROLE_MAYBE_TARGET)
        report_guess(v, key.value);
    else if (role == NG_ROLE_TARGET_AS_KEY)
        report(v, TARGET, take_field(&key.name, '#'));
    else if (role == NG_ROLE_TARGET) // in Source, an attachment's name may follow
        report(v, TARGET, list->game == NG_GAME_SOURCE ? take_field(&key.value, ',') : key.value);
}

static ng_keys lines_of(const ng_links *links, const ng_map_entity *original)
{
    return original != NULL ? ng_map_outputs(links->writer->map, original) : (ng_keys){0};
}

ng_output_list ng_links_outputs(const ng_links *links, const ng_prop *prop, const ng_map_entity *original)
{
    if (links->writer->dialect != NG_VMF)
        return (ng_output_list){0};
    return ng_outputs_of(lines_of(links, original), ng_blobs_get(&links->world->blobs, prop->data));
}

/// As they were when it was copied.
static void visit_copied_outputs(const visit *v)
{
    const ng_prop *prop = v->copy.prop;
    const ng_keys lines = lines_of(v->links, v->copy.original);
    ng_blob data = ng_blobs_get(&v->links->world->blobs, prop->data);
    const ng_output_list outputs = ng_outputs_of(lines, data);
    NG_EACH (const ng_output, output, outputs)
        if (output->batch != prop->batch)
            visit_output(v, output->line);
    for (ng_output part; ng_output_part_next(&data, &part);)
        if (part.batch == prop->batch && ng_output_source(lines, part.id) != NULL)
            visit_output(v, *ng_output_source(lines, part.id));
    free(outputs.items);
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

static void note_copy(ng_links *links, copied copy, ng_key_list list)
{
    visit v = {links, copy, .visitor = note};
    for (size_t i = 0; i < list.keys.count; i++) {
        // By what it had when it was copied, so that setting a key of one copy renames no other.
        if (!list.states.items[i].is_final)
            visit_key(&v, &list, list.keys.items[i]);
        else if (i < list.source.count)
            visit_key(&v, &list, list.source.items[i]);
    }
    visit_copied_outputs(&v);
    ng_key_list_free(&list);
}

static void note_batch_member(ng_links *links, const ng_prop *prop)
{
    const ng_world *world = links->world;
    const ng_map *map = links->writer->map;
    const ng_map_entity *original = ng_entity_numbered(map, prop->entity);
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    const ng_map_entity *mover = original != NULL ? ng_level_find_mover(world->level, map, original) : NULL;
    note_copy(links, (copied){prop, original},
              ng_kind_has_keys(entity.kind) ? ng_point_entity_keys(&entity)
                                            : ng_key_list_make(map->game, entity.kind, entity.source));
    if (mover != NULL)
        note_copy(links, (copied){prop, mover},
                  ng_key_list_make(map->game, entity.kind, ng_map_keys(map, mover)));
}

/// A made-up name must avoid the names that players have given, though a player may well target it.
static void note_set_names(ng_links *links, const ng_prop *prop)
{
    const ng_level *level = links->world->level;
    ng_map_writer *writer = links->writer;
    ng_key_part part;
    for (ng_blob rest = ng_blobs_get(&links->world->blobs, prop->data); ng_key_part_next(&rest, &part);) {
        const ng_key_role role = ng_key_role_of(level->keys.game, ng_prop_kind(level, prop), part.key.name);
        if (part.key.value.start == NULL || (role != NG_ROLE_NAME && role != NG_ROLE_OWN_NODE))
            continue;
        const ng_text name = ng_text_trim(part.key.value);
        ng_table_put(&links->values, ng_text_hash(name));
        if (!ng_text_is(part.key.name, ng_unique_key(level->keys.game)))
            continue;
        ng_map_writer_avoid(writer, name);
        if (!ng_prop_is_in_map(level, prop))
            continue;
        unique_name *unique = ng_table_put(&links->unique, ng_unique_name_hash(level->keys.game, name));
        if (unique->serial == 0 || prop->id.serial < unique->serial)
            *unique = (unique_name){LIVE_PROP, prop->id.serial};
    }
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
                      NG_TABLE_OF(unique_name),
                      ng_name_clashes_find(world)};
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (map->dialect >= NG_DOOM_3 && !ng_entity_is_carried(map, entity))
            *(unique_name *)ng_table_put(
                &links.unique,
                ng_unique_name_hash(map->game, ng_map_value(map, entity, ng_unique_key(map->game)))) =
                (unique_name){MAP_TEXT, 0};
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_prop_is_brush(prop))
            continue;
        note_set_names(&links, prop);
        if (prop->batch != 0)
            note_batch_member(&links, prop);
    }
    for (size_t i = 0; i < map->keys.count && links.names.count > 0; i++)
        ng_table_put(&links.values, ng_text_hash(ng_text_trim(map->keys.items[i].value)));
    return links;
}

void ng_links_free(ng_links *links)
{
    ng_table_free(&links->names);
    ng_table_free(&links->numbers);
    ng_table_free(&links->values);
    ng_table_free(&links->suffixes);
    ng_table_free(&links->unique);
    ng_table_free(&links->clashes);
}

/// It is chosen at the first mention of a copy, which may come before the copy is written.
static uint32_t number_of(ng_links *links, copied copy)
{
    const size_t entity =
        copy.original != NULL ? (size_t)(copy.original - links->writer->map->entities.items) : 0;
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
    copied meant = shared != NULL ? shared->holder : (copied){0};
    if (ng_is_same_key_name(v->given_up, name))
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

static void rewrite_clash(const visit *v, mention how, ng_text name)
{
    (void)how;
    const ng_name *suffix = ng_name_clash_suffix(&v->links->clashes, v->copy.prop, name);
    if (suffix != NULL)
        ng_buffer_add(ng_splices_add(v->splices, (ng_text){name.start + name.length, 0}),
                      ng_text_of(suffix->text));
}

/// A name that a player has set goes to the first prop that has it. An entity that is brought back from an
/// earlier map keeps its name, if that is still free.
static bool claim_unique_name(ng_links *links, const ng_prop *copy, ng_text name, bool is_final)
{
    if (name.length == 0 || (copy->batch != 0 && !is_final))
        return false;
    unique_holder *holder =
        &((unique_name *)ng_table_put(&links->unique, ng_unique_name_hash(links->writer->map->game, name)))
             ->holder;
    const bool is_free = *holder == NOBODY || (*holder == MAP_TEXT && is_final);
    *holder = is_free ? LIVE_PROP : *holder;
    return is_free;
}

static void put_number(ng_links *links, copied copy, ng_key_list *list, const char *name, const char *prefix)
{
    ng_buffer value = {0};
    ng_buffer_print(&value, "%s%u", prefix, number_of(links, copy));
    ng_key_list_put_owned(list, name, value);
}

void ng_links_keep_unique(ng_links *links, const ng_prop *prop, const ng_map_entity *entity,
                          ng_key_list *list)
{
    const char *key = ng_unique_key(list->game);
    const unique_name *unique = ng_table_find(
        &links->unique, ng_unique_name_hash(list->game, ng_keys_value(ng_key_list_view(list), key)));
    if (unique != NULL && unique->serial != 0 && unique->serial != prop->id.serial &&
        ng_key_list_state(list, key).is_set)
        put_number(links, (copied){prop, entity}, list, key,
                   list->game == NG_GAME_DOOM_3 ? NG_MADE_UP_NAME : "");
}

/// The list gets the new text.
static void apply_splices(ng_splices *splices, ng_key_list *list, ng_text *text)
{
    if (splices->count == 0)
        return;
    ng_buffer rewritten = {0};
    ng_splices_apply(splices, *text, &rewritten);
    *text = ng_key_list_own(list, rewritten);
}

static void rewrite_output(visit v, ng_key_list *list, ng_map_key *line)
{
    ng_splices splices = {0};
    v.splices = &splices;
    visit_output(&v, *line);
    apply_splices(&splices, list, &line->value);
}

static void rewrite_key(visit v, ng_key_list *list, ng_map_key *key)
{
    ng_splices splices = {0};
    v.splices = &splices;
    visit_key(&v, list, *key);
    if (splices.count == 0)
        return;
    const bool is_in_name = ng_key_role_of(list->game, list->kind, key->name) == NG_ROLE_TARGET_AS_KEY;
    apply_splices(&splices, list, is_in_name ? &key->name : &key->value);
}

void ng_links_rewrite(ng_links *links, const ng_prop *prop, const ng_map_entity *original, ng_key_list *list,
                      ng_output_list *outputs)
{
    const copied copy = {prop, original};
    const char *unique_key = ng_unique_key(list->game);
    const ng_text name = ng_keys_value(ng_key_list_view(list), unique_key);
    const bool keeps_name =
        claim_unique_name(links, prop, name, ng_key_list_state(list, unique_key).is_final);
    visit v = {links, copy, rewrite, NULL, keeps_name ? ng_text_of("") : name};
    if (list->game >= NG_GAME_DOOM_3 && (list->game == NG_GAME_SOURCE || !keeps_name))
        number_of(links, copy); // before those of the copies that it mentions
    const visit of_final = {links, copy, .visitor = rewrite_clash};
    for (size_t i = 0; i < list->keys.count; i++)
        rewrite_key(list->states.items[i].is_final ? of_final : v, list, &list->keys.items[i]);
    NG_EACH (ng_output, output, *outputs)
        rewrite_output(output->batch == prop->batch ? of_final : v, list, &output->line);
    if (list->game == NG_GAME_SOURCE)
        put_number(links, copy, list, "id", "");
    if (list->game == NG_GAME_SOURCE && name.length > 0 && !keeps_name)
        put_number(links, copy, list, unique_key, "");
    if (list->game == NG_GAME_DOOM_3 && !keeps_name)
        put_number(links, copy, list, unique_key, NG_MADE_UP_NAME);
    const bool has_solids =
        ng_prop_is_brush_entity(prop) || (original != NULL && original->brushes.count > 0);
    if (list->game == NG_GAME_DOOM_3 && has_solids && (!keeps_name || original == NULL)) // they are its model
        ng_key_list_put(list,
                        (ng_map_key){ng_text_of("model"), ng_keys_value(ng_key_list_view(list), unique_key)});
}
