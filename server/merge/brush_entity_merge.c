#include "server/merge/brush_entity_merge.h"

#include "shared/math/trig.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"

#include <assert.h>

static bool is_replaced(const ng_brush_history *history, const ng_prop *in_map)
{
    const ng_span solids = ng_prop_kind(history->to.level, in_map)->solids;
    for (uint32_t number = solids.first; number < solids.first + solids.count; number++)
        if (history->solids[number].match != NULL && history->solids[number].match->is_same)
            return false;
    return true;
}

/// Of the keys that follow its pose, how many the new map has as that state has them.
static size_t count_agreements(const ng_merge_maps *maps, const ng_prop *state, const ng_prop *in_map)
{
    const ng_keys theirs = ng_key_index_get(&maps->to->keys, in_map->entity);
    ng_key_list ours = ng_old_keys(maps, state);
    size_t count = 0;
    NG_EACH (const ng_map_key, key, theirs) {
        const ng_map_key *own = ng_keys_find(ng_key_list_view(&ours), key->name);
        count += own != NULL && ng_is_same_key_value(own->value, key->value) &&
                 ng_role_follows_pose(ng_key_role_of(ours.game, ours.kind, key->name));
    }
    ng_key_list_free(&ours);
    return count;
}

static double distance_between(const ng_prop *a, const ng_prop *b)
{
    return ng_distance(ng_point_vector(a->pose.position), ng_point_vector(b->pose.position));
}

static const ng_prop *nearest_state(ng_props states, const ng_prop *in_map)
{
    const ng_prop *nearest = states.items;
    NG_EACH (const ng_prop, state, states)
        nearest = distance_between(state, in_map) < distance_between(nearest, in_map) ? state : nearest;
    return nearest;
}

/// Its keys outweigh the base, which goes by brushes alone. A half turn may leave those as they were.
static ng_pose find_base_pose(const ng_merge_maps *maps, const ng_tracked_brush *entity, ng_props states,
                              const ng_prop *in_map)
{
    const ng_prop *best =
        ng_prop_exists(&entity->base->prop) ? &entity->base->prop : nearest_state(states, in_map);
    size_t most = states.count > 1 ? count_agreements(maps, best, in_map) : 0;
    NG_EACH (const ng_prop, state, states) {
        const size_t count =
            ng_pose_equal(state->pose, best->pose) ? 0 : count_agreements(maps, state, in_map);
        best = count > most ? state : best;
        most = count > most ? count : most;
    }
    return best->pose;
}

static bool has_other_keys(const ng_merge_maps *maps, const ng_tracked_brush *entity)
{
    return ng_level_original(maps->from, entity->id) != NULL &&
           !(ng_have_same_keys(maps, entity->id.serial, entity->match) &&
             ng_have_same_outputs(maps, entity->id.serial, entity->match));
}

ng_entity_merge ng_entity_merge_make(const ng_merge_maps *maps, const ng_brush_history *history,
                                     const ng_tracked_brush *entity)
{
    ng_prop_list list = {0};
    NG_EACH_BRUSH_STATE(state, entity)
    if (ng_prop_exists(&state->prop))
        NG_PUSH(list, state->prop);
    assert(list.count > 0); // or nothing could have paired it
    const ng_props states = {list.items, .count = list.count};
    const ng_prop *in_map = ng_level_shape(maps->to, entity->match)->original;
    ng_entity_merge merge = {in_map, ng_key_merge_make(maps, states, in_map),
                             find_base_pose(maps, entity, states, in_map),
                             .is_replaced = is_replaced(history, in_map)};
    // An export of a turned door has a key that the door was never given.
    const bool is_exported =
        merge.keys.is_from_export || !ng_pose_equal(merge.base, list.items[list.count - 1].pose);
    merge.overrides_deletion = maps->mode == NG_MERGE_RELOAD && !ng_prop_exists(ng_tracked_now(entity)) &&
                               !is_exported && has_other_keys(maps, entity);
    free(list.items);
    return merge;
}

static ng_pose rebased(const ng_entity_merge *merge, ng_pose pose, ng_key_winner winner)
{
    ng_pose result = merge->in_map->pose;
    if (ng_pose_equal(pose, merge->base) || (merge->is_replaced && winner == NG_TAKE_MAPS))
        return result;
    const ng_motion motion = ng_motion_between(merge->base, pose);
    result.position = merge->is_replaced
                          ? pose.position
                          : ng_point_from(ng_motion_point(&motion, ng_point_vector(result.position)));
    if (motion.is_turned)
        result.rotation = ng_motion_between((ng_pose){.rotation = NG_NO_ROTATION}, merge->base).is_turned
                              ? ng_rotation_from_angles(ng_basis_angles(&motion.turn))
                              : pose.rotation;
    return result;
}

ng_prop ng_entity_merge_translate(const ng_entity_merge *merge, const ng_merge_maps *maps,
                                  const ng_prop *state, ng_key_winner winner)
{
    ng_prop translated = *merge->in_map;
    translated.pose = rebased(merge, state->pose, winner);
    translated.data = ng_key_merge_data(&merge->keys, maps, state, &translated, winner);
    return translated;
}

/// These place its brushes or number it, in the old dialect's terms.
static bool survives_dialect(ng_game game, ng_map_key key)
{
    return key.value.start != NULL && ng_fits_between_quotes(key.name) && ng_fits_between_quotes(key.value) &&
           !NG_TEXT_ANY(ng_text_starts_with, key.name, "_netgizmo_", "_tb_") &&
           !(game >= NG_GAME_DOOM_3 &&
             NG_TEXT_ANY(ng_text_is, key.name, "id", "origin", "rotation", "model"));
}

/// As if a player had made it, and typed each key.
static bool remake(const ng_merge_maps *maps, ng_prop *state)
{
    ng_key_list keys = ng_old_keys(maps, state);
    *state = (ng_prop){state->id, NG_BRUSH_ENTITY_KIND,
                       .pose = {state->pose.position, .rotation = NG_NO_ROTATION}};
    ng_point_entity entity = ng_point_entity_of(maps->to, maps->blobs, state);
    ng_bytes room = {0};
    NG_EACH (const ng_map_key, key, keys.keys)
        if (survives_dialect(keys.game, *key))
            ng_point_entity_put(&entity, *key, &room);
    const bool is_made = ng_kind_accepts_data(entity.kind, entity.data) &&
                         ng_blobs_add(maps->blobs, entity.data, &state->data);
    ng_key_list_free(&keys);
    free(room.items);
    return is_made;
}

bool ng_carry_brush_entity(ng_carrier *carrier, ng_prop *state)
{
    const ng_merge_maps *maps = carrier->maps;
    if (ng_prop_kind(maps->from, state)->freedom == NG_FIXED)
        return false;
    if (!ng_keeps_dialect(maps))
        return remake(maps, state);
    state->entity = ng_carry_entity(carrier, state->entity);
    state->data = ng_data_for_new_map(maps, state->data);
    return true;
}
