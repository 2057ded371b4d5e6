#include "shared/sim/links/link_edit.h"

#include "shared/sim/edit/id_list.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/keys/set_key.h"
#include "shared/sim/links/fresh_name.h"
#include "shared/sim/links/link_output.h"
#include "shared/sim/links/name_writer.h"

#include <stdio.h>
#include <string.h>

/// These go to, or aim at, one entity, so a new target replaces the old.
static const char single_sources[] = "path_* light* *teleport *teleporter *train *camera trigger_push "
                                     "target_push info_intermission info_player_intermission";

/// These are such places, and nothing that is fired.
static const char single_targets[] = "path_* info_null info_notnull *destination *_dest target_position";

typedef struct linker {
    const ng_world *world;
    ng_game game;
    ng_text key;
    ng_id output;     // that the key stands for, if it does
    ng_id new_output; // for sources that fire by outputs
    const ng_prop *target;
    ng_name_index index;
    const ng_mention *renamed; // the old link, if its targets are to take the new target's name
    ng_table sources;          // by id: the mention in its key, or NULL
    ng_table held;             // by the hash of a name: a mention that has it as its own
    ng_table pinned;           // by the hash of a copy's name: the ng_buffer that is written for it
    ng_name_writer writer;
    ng_link_edit *edit;
} linker;

static bool is_same(const linker *l, ng_text a, ng_text b)
{
    return ng_compare_names(l->game, a, b) == 0;
}

/// NULL if no entity has the name.
static const ng_mention *holder_of(const linker *l, ng_text name)
{
    const ng_mention *const *found = ng_table_find(&l->held, ng_text_hash(name));
    return found != NULL && is_same(l, (*found)->name, name) ? *found : NULL;
}

/// The name, for an entity outside the batch to refer to. What an export makes up for copies depends on which
/// other copies there are, so such a name is set on all that mention it, by write_pinned_names().
static ng_text lasting_name(linker *l, const ng_mention *mention)
{
    const ng_mention *holder = holder_of(l, mention->name);
    if (holder == NULL || !ng_mention_is_renamed(holder))
        return mention->name;
    ng_buffer *name = ng_table_put(&l->pinned, ng_text_hash(holder->name));
    if (name->count == 0 && l->game == NG_GAME_DOOM_3)
        ng_buffer_add(
            name, ng_text_of(ng_fresh_name(l->world, &l->index, ng_world_prop(l->world, holder->prop)).text));
    else if (name->count == 0)
        ng_buffer_add(name, holder->name);
    return ng_buffer_text(name);
}

/// NULL unless the mention is of a pinned name.
static const ng_buffer *pinned_name(const linker *l, const ng_mention *mention)
{
    return ng_mention_is_renamed(mention) ? ng_table_find(&l->pinned, ng_text_hash(mention->name)) : NULL;
}

/// An output is renamed whole or not at all, so its target and its parameter are pinned together.
static void pin_whole_outputs(linker *l)
{
    const ng_mention *mentions = l->index.mentions.items;
    for (size_t before = 0; before < l->pinned.count;) {
        before = l->pinned.count;
        for (size_t i = 1; i < l->index.mentions.count; i++) {
            const ng_mention *pair = &mentions[i - 1];
            if (ng_id_is_set(pair[0].output) && ng_id_equal(pair[0].output, pair[1].output) &&
                ng_id_equal(pair[0].prop, pair[1].prop) &&
                (pinned_name(l, &pair[0]) || pinned_name(l, &pair[1]))) {
                lasting_name(l, &pair[0]);
                lasting_name(l, &pair[1]);
            }
        }
    }
}

/// From the last, so that an output's parameter is replaced before its target moves it.
static void write_pinned_names(linker *l)
{
    pin_whole_outputs(l);
    for (size_t i = l->index.mentions.count; i-- > 0;) {
        const ng_mention *mention = &l->index.mentions.items[i];
        const ng_buffer *name = pinned_name(l, mention);
        if (name != NULL &&
            ng_kind_has_keys(ng_prop_kind(l->world->level, ng_world_prop(l->world, mention->prop))))
            ng_name_writer_replace(&l->writer, mention, ng_buffer_text(name));
    }
}

static bool is_of_class(const linker *l, const ng_prop *prop, const char *patterns)
{
    return ng_matches_any(ng_prop_class(l->world->level, &l->world->blobs, prop), patterns);
}

static const ng_prop *source_at(const linker *l, size_t index)
{
    return ng_world_prop(l->world, ng_id_from_key(l->sources.keys[index]));
}

/// What the source's key names now, or NULL.
static const ng_mention *old_link(const linker *l, size_t index)
{
    return *(const ng_mention **)ng_table_at(&l->sources, index);
}

/// Whether the source is to go on firing what it fires now.
static bool keeps_old_link(const linker *l, size_t index)
{
    const ng_mention *old = old_link(l, index);
    const ng_mention *holder = old != NULL ? holder_of(l, old->name) : NULL;
    return holder != NULL && l->game != NG_GAME_SOURCE && ng_text_contains(l->key, "target") &&
           !is_of_class(l, source_at(l, index), single_sources) &&
           !is_of_class(l, l->target, single_targets) &&
           !is_of_class(l, ng_world_prop(l->world, holder->prop), single_targets);
}

/// What all the sources target, if an unnamed target may take that name; or else NULL.
static const ng_mention *name_to_share(const linker *l)
{
    const ng_mention *first = old_link(l, 0);
    if (first == NULL || l->game >= NG_GAME_DOOM_3)
        return NULL;
    const bool is_held = holder_of(l, first->name) != NULL;
    for (size_t i = 0; i < l->sources.count; i++)
        if (old_link(l, i) == NULL || !is_same(l, old_link(l, i)->name, first->name) ||
            (is_held && !keeps_old_link(l, i)))
            return NULL;
    NG_EACH (const ng_mention, other, l->index.mentions) {
        // The target would fire itself; or others, who name nothing now, would come to fire it.
        const bool is_in_way = ng_id_equal(other->prop, l->target->id) ||
                               (!is_held && ng_table_find(&l->sources, ng_id_key(other->prop)) == NULL);
        if (is_in_way && is_same(l, other->name, first->name))
            return NULL;
    }
    return first;
}

/// Whether only the sources refer to the name, and only by the key that is being linked. With `or_others`,
/// any entity may, by a key of that name.
static bool is_only_linked(const linker *l, ng_text name, bool or_others)
{
    NG_EACH (const ng_mention, other, l->index.mentions)
        if (other->role != NG_ROLE_NAME && is_same(l, other->name, name) &&
            !(ng_is_same_key_name(other->line.name, l->key) &&
              (or_others || ng_table_find(&l->sources, ng_id_key(other->prop)) != NULL)))
            return false;
    return true;
}

/// Whether all that have the name `old` can take `name`, and none would then fire itself.
static bool can_rename(const linker *l, ng_text old, ng_text name)
{
    ng_table holders = NG_TABLE_OF(char);
    bool can = is_only_linked(l, old, false) && is_only_linked(l, name, true);
    NG_EACH (const ng_mention, mention, l->index.mentions) {
        if (mention->role != NG_ROLE_NAME || !is_same(l, mention->name, old))
            continue;
        ng_table_put(&holders, ng_id_key(mention->prop));
        can = can && ng_table_find(&l->sources, ng_id_key(mention->prop)) == NULL &&
              ng_kind_has_keys(ng_prop_kind(l->world->level, ng_world_prop(l->world, mention->prop)));
    }
    NG_EACH (const ng_mention, mention, l->index.mentions)
        can = can &&
              !(is_same(l, mention->name, name) && ng_table_find(&holders, ng_id_key(mention->prop)) != NULL);
    ng_table_free(&holders);
    return can;
}

/// For a target with the name `own`. If the sources fire something else already, one of the two gives up its
/// name for the other's, provided that nothing else needs it. Returns whether that is the target.
static bool join_names(linker *l, const ng_mention *own)
{
    const ng_mention *old = name_to_share(l);
    const bool has_two = old != NULL && holder_of(l, old->name) != NULL;
    const bool takes_old = has_two && can_rename(l, own->name, old->name);
    if (has_two && !takes_old && can_rename(l, old->name, own->name))
        l->renamed = old;
    l->edit->is_shared = takes_old || l->renamed != NULL;
    if (l->edit->is_shared)
        ng_buffer_add(&l->edit->given_up, takes_old ? own->name : old->name);
    ng_buffer_add(&l->edit->name, lasting_name(l, takes_old ? old : own));
    return takes_old;
}

static void rename_old_targets(linker *l)
{
    NG_EACH (const ng_mention, mention, l->index.mentions)
        if (mention->role == NG_ROLE_NAME && is_same(l, mention->name, l->renamed->name))
            ng_name_writer_replace(&l->writer, mention, ng_buffer_text(&l->edit->name));
}

/// Returns whether the target has to be given the name.
static bool choose_name(linker *l)
{
    NG_EACH (const ng_mention, mention, l->index.mentions)
        if (ng_id_equal(mention->prop, l->target->id) && ng_text_is(mention->line.name, ng_name_key(l->game)))
            return join_names(l, mention);
    const ng_mention *shared = name_to_share(l);
    l->edit->is_shared = shared != NULL && holder_of(l, shared->name) != NULL;
    if (shared != NULL)
        ng_buffer_add(&l->edit->name, lasting_name(l, shared));
    else
        ng_buffer_add(&l->edit->name, ng_text_of(ng_fresh_name(l->world, &l->index, l->target).text));
    return true;
}

/// Doom 3 fires every key that starts with "target". Returns the first that is empty or has `name`.
static ng_name spare_target_key(const linker *l, const ng_prop *prop, ng_text name)
{
    const ng_point_entity entity = ng_point_entity_of(l->world->level, &l->edit->blobs, prop);
    ng_key_list list = ng_point_entity_keys(&entity);
    ng_name key;
    for (unsigned number = 0;; number++) {
        snprintf(key.text, sizeof(key.text), "target%u", number);
        const ng_text value = ng_keys_value(ng_key_list_view(&list), key.text);
        if (value.length == 0 || is_same(l, value, name))
            break;
    }
    ng_key_list_free(&list);
    return key;
}

static bool moves_old_link(const linker *l, size_t index)
{
    return l->game == NG_GAME_DOOM_3 && ng_text_is(l->key, "target") && keeps_old_link(l, index);
}

/// It has no value if the prop lacks that output.
static ng_map_key line_of_output(const linker *l, const ng_prop *prop)
{
    const ng_output_list outputs = ng_prop_outputs(l->world->level, &l->edit->blobs, prop);
    const ng_output *output = ng_output_find(&outputs, l->output);
    const ng_map_key line = output != NULL ? output->line : (ng_map_key){0};
    ng_free(outputs.items);
    return line;
}

static void link_source(linker *l, size_t index)
{
    const ng_id id = source_at(l, index)->id;
    const ng_text name = ng_buffer_text(&l->edit->name);
    const ng_mention *old = old_link(l, index);
    const ng_mention *holder = old != NULL ? holder_of(l, old->name) : NULL;
    const bool is_replaced = holder != NULL && l->renamed == NULL &&
                             !ng_id_equal(holder->prop, l->target->id) && !is_same(l, old->name, name);
    if (is_replaced && moves_old_link(l, index)) {
        const ng_name spare = spare_target_key(l, ng_name_writer_prop(&l->writer, id), name);
        ng_name_writer_set(&l->writer, id, (ng_map_key){ng_text_of(spare.text), lasting_name(l, old)});
    } else if (is_replaced && l->edit->dropped.count == 0) {
        ng_buffer_add(&l->edit->dropped, old->name);
    }
    if (ng_id_is_set(l->output)) {
        const ng_map_key line = line_of_output(l, ng_name_writer_prop(&l->writer, id));
        ng_name_writer_replace(&l->writer,
                               &(ng_mention){id, .line = line, .output = l->output,
                                             .written = ng_output_get(line, NG_OUTPUT_TARGET)},
                               name);
    } else {
        ng_name_writer_set(&l->writer, id, (ng_map_key){l->key, name});
    }
}

static bool has_output(const linker *l, ng_id id, const ng_text *fields)
{
    NG_EACH (const ng_mention, mention, l->index.mentions)
        if (ng_id_equal(mention->prop, id) && ng_id_is_set(mention->output) &&
            mention->role == NG_ROLE_TARGET && is_same(l, mention->name, fields[NG_OUTPUT_TARGET]) &&
            is_same(l, mention->line.name, fields[NG_OUTPUT_NAME]) &&
            is_same(l, ng_output_get(mention->line, NG_OUTPUT_INPUT), fields[NG_OUTPUT_INPUT]))
            return true;
    return false;
}

/// False if the source is to be linked by the key.
static bool link_by_output(linker *l, const ng_prop *source)
{
    const char *output = ng_text_is(l->key, "target") ? ng_usual_output(l->world, source) : NULL;
    if (output == NULL)
        return false;
    const char *input = ng_usual_input(l->world, l->target);
    const ng_text fields[] = {ng_text_of(output), ng_buffer_text(&l->edit->name),
                              ng_text_of(input),  ng_text_of(""),
                              ng_text_of("0"),    ng_text_of("-1")};
    l->edit->output = output;
    l->edit->input = input;
    if (!has_output(l, source->id, fields))
        ng_name_writer_add_output(&l->writer, source->id, l->new_output, fields);
    return true;
}

static void read_names(linker *l)
{
    l->index = ng_name_index_make(l->world);
    NG_EACH (const ng_mention, mention, l->index.mentions) {
        const ng_mention **old = ng_table_find(&l->sources, ng_id_key(mention->prop));
        if (old != NULL && ng_id_equal(mention->output, l->output) &&
            (ng_id_is_set(l->output) ? mention->role == NG_ROLE_TARGET
                                     : ng_is_same_key_name(mention->line.name, l->key)))
            *old = mention;
        if (mention->role != NG_ROLE_NAME)
            continue;
        const ng_mention **holder = ng_table_put(&l->held, ng_text_hash(mention->name));
        if (*holder == NULL || ng_mention_is_renamed(mention))
            *holder = mention;
    }
}

static void link_sources(linker *l)
{
    read_names(l);
    const bool is_unnamed = choose_name(l);
    for (size_t i = 0; i < l->sources.count; i++)
        if (moves_old_link(l, i))
            lasting_name(l, old_link(l, i));
    write_pinned_names(l);
    if (is_unnamed)
        ng_name_writer_set(&l->writer, l->target->id,
                           (ng_map_key){ng_text_of(ng_name_key(l->game)), ng_buffer_text(&l->edit->name)});
    if (l->renamed != NULL)
        rename_old_targets(l);
    for (size_t i = 0; i < l->sources.count; i++)
        if (!link_by_output(l, source_at(l, i)))
            link_source(l, i);
    for (size_t i = 0; i < l->writer.changed.count; i++) {
        const ng_prop *prop = ng_table_at(&l->writer.changed, i);
        if (!ng_prop_equal(prop, ng_world_prop(l->world, prop->id)))
            NG_PUSH(l->edit->props, *prop);
    }
    l->edit->refusal = l->writer.refusal;
    NG_SORT(l->edit->props, ng_id_compare);
}

static ng_refusal check_key(const linker *l, const ng_prop *source)
{
    if (ng_text_starts_with(l->key, NG_OUTPUT_KEY_PREFIX))
        return line_of_output(l, source).value.start != NULL ? NG_REFUSED_NOTHING : NG_REFUSED_NO_SUCH_OUTPUT;
    const ng_key_role role = ng_key_role_of(l->game, ng_prop_kind(l->world->level, source), l->key);
    return role == NG_ROLE_TARGET || role == NG_ROLE_MAYBE_TARGET ? NG_REFUSED_NOTHING
                                                                  : NG_REFUSED_KEY_NOT_TARGET;
}

/// Unset unless the key stands for an output.
static ng_id output_of_key(ng_text key)
{
    ng_found_props ids;
    const bool is_output = ng_text_starts_with(key, NG_OUTPUT_KEY_PREFIX) &&
                           ng_id_list_read(ng_text_skip(key, strlen(NG_OUTPUT_KEY_PREFIX)), &ids) &&
                           ids.count == 1;
    return is_output ? ids.ids[0] : (ng_id){0};
}

static ng_refusal list_sources(linker *l, ng_ids ids)
{
    const ng_level *level = l->world->level;
    bool has_entity = false;
    for (size_t i = 0; i < ids.count; i++) {
        const ng_prop *prop = ng_world_prop(l->world, ids.items[i]);
        if (!ng_kind_has_keys(ng_prop_kind(level, prop)))
            continue;
        has_entity = true;
        const ng_refusal refusal = check_key(l, prop);
        if (refusal != NG_REFUSED_NOTHING)
            return refusal;
        if (prop != l->target)
            ng_table_put(&l->sources, ng_id_key(prop->id));
    }
    if (!has_entity)
        return NG_REFUSED_NO_ENTITY;
    if (l->target == NULL || !ng_kind_has_keys(ng_prop_kind(level, l->target)) ||
        ng_prop_kind(level, l->target)->freedom == NG_FIXED)
        return NG_REFUSED_NO_TARGET;
    return l->sources.count > 0 ? NG_REFUSED_NOTHING : NG_REFUSED_OWN_TARGET;
}

ng_link_edit ng_link_edit_make(const ng_world *world, ng_ids sources, ng_text key, ng_id target,
                               ng_id new_output)
{
    ng_link_edit edit = {.blobs.outer = &world->blobs};
    linker l = {world,
                world->level->keys.game,
                key,
                output_of_key(key),
                new_output,
                ng_world_has(world, target) ? ng_world_prop(world, target) : NULL,
                .sources = NG_TABLE_OF(const ng_mention *),
                .held = NG_TABLE_OF(const ng_mention *),
                .pinned = NG_TABLE_OF(ng_buffer),
                .writer = {world, &edit.blobs, .changed = NG_TABLE_OF(ng_prop)},
                .edit = &edit};
    edit.refusal.reason = list_sources(&l, sources);
    if (edit.refusal.reason == NG_REFUSED_NOTHING)
        link_sources(&l);
    for (size_t i = 0; i < l.pinned.count; i++)
        ng_free(((ng_buffer *)ng_table_at(&l.pinned, i))->items);
    ng_name_index_free(&l.index);
    ng_table_free(&l.sources);
    ng_table_free(&l.held);
    ng_table_free(&l.pinned);
    ng_table_free(&l.writer.changed);
    return edit;
}

void ng_link_edit_free(ng_link_edit *edit)
{
    ng_blobs_free(&edit->blobs);
    ng_free(edit->props.items);
    ng_free(edit->name.items);
    ng_free(edit->dropped.items);
    ng_free(edit->given_up.items);
}
