#include "server/merge/key_merge.h"

#include "shared/map/write/map_writer.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/outputs.h"

#include <string.h>

static ng_text value_of(const ng_key_list *list, ng_text name)
{
    const ng_map_key *key = ng_keys_find(ng_key_list_view(list), name);
    return key != NULL ? key->value : (ng_text){0};
}

static bool agree(const ng_key_list *a, const ng_key_list *b, ng_text name)
{
    return ng_is_same_key_value(value_of(a, name), value_of(b, name));
}

static ng_key_list new_keys(const ng_merge_maps *maps, const ng_prop *mapped)
{
    const ng_point_entity entity = ng_point_entity_of(maps->to, maps->blobs, mapped);
    return ng_point_entity_keys(&entity);
}

/// Those of the old map's entity, where the new map has it.
static ng_key_list unedited_keys(const ng_merge_maps *maps, ng_prop state, const ng_prop *mapped)
{
    state.data = 0;
    state.pose = mapped->pose;
    return ng_old_keys(maps, &state);
}

static ng_blob data_of(const ng_merge_maps *maps, const ng_prop *state)
{
    return ng_blobs_get(maps->blobs,
                        ng_data_is_pose(maps, state) ? 0 : ng_data_for_new_map(maps, state->data));
}

/// Leaves the parts of both in `*parts`.
static void add_parts(ng_bytes *parts, ng_blob more)
{
    ng_bytes both = {0};
    ng_blob_patch(ng_blob_of(parts), more, &both);
    free(parts->items);
    *parts = both;
}

/// How many numbers such as "_2" `made` has after the name that both start with; 0 if they differ otherwise.
/// In Source a comma and an attachment may follow.
static int count_suffixes(ng_text ours, ng_text made)
{
    const char *comma = ours.length > 0 ? memchr(ours.start, ',', ours.length) : NULL;
    const size_t rest = comma != NULL ? ours.length - (size_t)(comma - ours.start) : 0;
    if (made.length <= ours.length)
        return 0;
    ours.length -= rest;
    made.length -= rest;
    int count = 0;
    for (; made.length > ours.length && ng_name_stem(made).length < made.length; count++)
        made = ng_name_stem(made);
    return ng_is_same_key_value(ours, made) ? count : 0;
}

/// Whether a player has given the key its value on this very prop. A copy may have its original's unique name
/// from the start, which an export must replace.
static bool is_typed(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_key_list *ours,
                     ng_text name)
{
    const size_t index = ng_key_list_index(ours, name);
    const ng_key_state state = index < ours->keys.count ? ours->states.items[index] : (ng_key_state){0};
    if (!state.is_set || !(ng_text_is(name, ng_unique_key(ours->game)) || ng_text_is(name, "model")) ||
        !ng_id_is_set(merge->oldest.id))
        return ng_role_is_link(ng_key_role_of(ours->game, ours->kind, name)) ? state.is_final : state.is_set;
    ng_key_list oldest = ng_old_keys(maps, &merge->oldest);
    const bool is_inherited = agree(ours, &oldest, name);
    ng_key_list_free(&oldest);
    return !is_inherited;
}

/// Whether the new map has the key as an export of `state` may write it, though `ours` has it otherwise.
static bool is_exports_work(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                            const ng_key_list *ours, const ng_key_list *in_map, ng_text name)
{
    const ng_key_role role = ng_key_role_of(ours->game, ours->kind, name);
    const ng_text made = value_of(in_map, name);
    const int suffixes =
        state->batch != 0 && ng_role_is_link(role) ? count_suffixes(value_of(ours, name), made) : 0;
    if (is_typed(merge, maps, ours, name))
        return suffixes == 2; // see shared/sim/links/name_clashes.h
    if (role == NG_ROLE_SIDES)
        return !ng_pose_equal(state->pose, ng_keys_pose(ours->game, ours->source));
    if (ng_prop_is_of_brushes(state) ? ng_prop_is_in_map(maps->from, state)
                                     : ng_is_old_initial_prop(maps, state->id))
        return false;
    return suffixes > 0 || role == NG_ROLE_OWN_NODE || (role == NG_ROLE_NODE && state->batch != 0) ||
           NG_TEXT_ANY(ng_text_is, name, "_tb_group", "_tb_layer") ||
           (ours->game == NG_GAME_DOOM_3 && made.length > 0 && ng_text_starts_with(made, NG_MADE_UP_NAME));
}

static void note_known_values(ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                              const ng_key_list *in_map)
{
    ng_key_list ours = ng_old_keys(maps, state);
    ng_key_part part;
    for (ng_blob rest = ng_blob_of(&merge->touched); ng_key_part_next(&rest, &part);)
        if (agree(&ours, in_map, part.key.name) ||
            is_exports_work(merge, maps, state, &ours, in_map, part.key.name))
            ng_table_put(&merge->known, ng_text_hash(part.key.name));
    ng_key_list_free(&ours);
}

ng_key_merge ng_key_merge_make(const ng_merge_maps *maps, ng_props states, const ng_prop *mapped)
{
    ng_key_merge merge = {.known = NG_TABLE_OF(char)};
    for (size_t i = 0; i < states.count; i++)
        if (states.items[i].data != 0 && (i == 0 || states.items[i].data != states.items[i - 1].data))
            add_parts(&merge.touched, data_of(maps, &states.items[i]));
    if (merge.touched.count == 0)
        return merge;
    merge.oldest = states.items[states.count - 1];
    merge.outputs = ng_output_merge_make(maps, states, mapped);
    merge.is_from_export = merge.outputs.is_from_export;
    ng_key_list in_map = new_keys(maps, mapped);
    for (size_t i = 0; i < states.count; i++) {
        ng_prop moved = states.items[i]; // a map editor may have moved it, and its points along with it
        moved.pose = mapped->pose;
        note_known_values(&merge, maps, &states.items[i], &in_map);
        note_known_values(&merge, maps, &moved, &in_map);
    }
    ng_key_list unedited = unedited_keys(maps, states.items[0], mapped);
    ng_key_part part;
    for (ng_blob rest = ng_blob_of(&merge.touched); ng_key_part_next(&rest, &part);)
        if (ng_table_find(&merge.known, ng_text_hash(part.key.name)) != NULL)
            merge.is_from_export = merge.is_from_export || !agree(&unedited, &in_map, part.key.name);
    ng_key_list_free(&unedited);
    ng_key_list_free(&in_map);
    return merge;
}

void ng_key_merge_free(ng_key_merge *merge)
{
    free(merge->touched.items);
    ng_table_free(&merge->known);
    ng_output_merge_free(&merge->outputs);
}

static bool is_changed_in_map(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                              const ng_prop *mapped, ng_text name)
{
    ng_key_part part;
    if (ng_key_part_find(ng_blob_of(&merge->touched), name, &part))
        return ng_table_find(&merge->known, ng_text_hash(name)) == NULL;
    // Only a checkpoint or an old undo step has set it.
    ng_key_list unedited = unedited_keys(maps, *state, mapped);
    ng_key_list in_map = new_keys(maps, mapped);
    const bool is_changed = !agree(&unedited, &in_map, name);
    ng_key_list_free(&unedited);
    ng_key_list_free(&in_map);
    return is_changed;
}

static void add_conflict(const ng_conflict_site *site, const ng_merge_maps *maps, ng_map_key ours,
                         const ng_prop *mapped)
{
    ng_key_list in_map = new_keys(maps, mapped);
    ng_conflict_add(site, "key", ours.name, ours.value, value_of(&in_map, ours.name));
    ng_key_list_free(&in_map);
}

bool ng_key_merge_conflicts(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                            const ng_prop *mapped, const ng_conflict_site *site)
{
    bool has_any = false;
    ng_key_part part;
    for (ng_blob rest = data_of(maps, state); ng_key_part_next(&rest, &part);) {
        const bool conflicts = is_changed_in_map(merge, maps, state, mapped, part.key.name);
        if (conflicts && site != NULL)
            add_conflict(site, maps, part.key, mapped);
        has_any = has_any || conflicts;
    }
    return ng_output_merge_conflicts(&merge->outputs, maps, state, mapped, site) || has_any;
}

/// If the result is too large for a blob, the prop keeps `otherwise`.
static ng_blob_id add_blob(const ng_merge_maps *maps, ng_blob blob, ng_blob_id otherwise)
{
    ng_blob_id id = 0;
    return blob.size == 0 || ng_blobs_add(maps->blobs, blob, &id) ? id : otherwise;
}

ng_blob_id ng_key_merge_data(const ng_key_merge *merge, const ng_merge_maps *maps, const ng_prop *state,
                             const ng_prop *translated, ng_key_winner winner)
{
    if (ng_data_is_pose(maps, translated))
        return ng_data_is_pose(maps, state) ? state->data : 0;
    if (state->data == 0 && merge->touched.count == 0)
        return 0;
    ng_bytes names = {0};
    add_parts(&names, ng_blob_of(&merge->touched));
    add_parts(&names, data_of(maps, state));
    ng_key_list ours = ng_old_keys(maps, state);
    ng_point_entity entity = ng_point_entity_of(maps->to, maps->blobs, translated);
    ng_key_list in_map = new_keys(maps, translated);
    ng_bytes room = {0};
    ng_key_part part;
    for (ng_blob rest = ng_blob_of(&names); ng_key_part_next(&rest, &part);) {
        const ng_text name = part.key.name;
        if (is_exports_work(merge, maps, state, &ours, &in_map, name))
            continue;
        const bool is_set = ng_key_part_find(data_of(maps, state), name, &part);
        if ((is_set && winner == NG_KEEP_OURS) || !is_changed_in_map(merge, maps, state, translated, name))
            ng_point_entity_put(&entity, (ng_map_key){name, value_of(&ours, name)}, &room);
    }
    ng_output_merge_data(&merge->outputs, maps, state, translated, winner, &room);
    const ng_blob_id id = add_blob(maps, ng_blob_of(&room), state->data);
    ng_key_list_free(&ours);
    ng_key_list_free(&in_map);
    free(names.items);
    free(room.items);
    return id;
}

ng_blob_id ng_data_for_new_map(const ng_merge_maps *maps, ng_blob_id data)
{
    if (data == 0 || maps->from->keys.is_latin_1 == maps->to->keys.is_latin_1 ||
        ng_blob_has_turns(ng_blobs_get(maps->blobs, data)))
        return data;
    ng_key_list texts = {0};
    ng_bytes room = {0};
    ng_key_part part;
    for (ng_blob rest = ng_blobs_get(maps->blobs, data); ng_key_part_next(&rest, &part);) {
        part.key = ng_key_for_new_map(maps, &texts, part.key);
        ng_key_parts_put(ng_blob_of(&room), &part, &room);
    }
    ng_output output;
    for (ng_blob rest = ng_blobs_get(maps->blobs, data); ng_output_part_next(&rest, &output);) {
        output.line = ng_key_for_new_map(maps, &texts, output.line);
        ng_output_part_put(ng_blob_of(&room), &output, &room);
    }
    const ng_blob_id id = add_blob(maps, ng_blob_of(&room), data);
    ng_key_list_free(&texts);
    free(room.items);
    return id;
}
