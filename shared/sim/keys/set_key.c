#include "shared/sim/keys/set_key.h"

#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"

#define MOST_POSE_NUMBERS 9

/// What a key that is part of the pose has to hold.
typedef struct pose_key {
    size_t count; // of numbers; 0 for any other key
    double numbers[MOST_POSE_NUMBERS];
} pose_key;

static size_t pose_number_count(ng_game game, ng_keys keys, ng_text name)
{
    const bool is_light = ng_text_starts_with(ng_keys_value(keys, "classname"), "light");
    if (ng_text_is(name, "origin") || (ng_text_is(name, "angles") && game != NG_GAME_DOOM_3) ||
        (ng_text_is(name, "mangle") && game < NG_GAME_DOOM_3))
        return 3;
    if ((ng_text_is(name, "angle") && !ng_keys_have_cone(game, keys)) ||
        (ng_text_is(name, "pitch") && game == NG_GAME_SOURCE && is_light))
        return 1;
    return ng_text_is(name, "rotation") && game == NG_GAME_DOOM_3 ? MOST_POSE_NUMBERS : 0;
}

static ng_key_refusal read_pose_key(ng_game game, ng_keys keys, ng_map_key key, pose_key *read)
{
    read->count = key.value.start != NULL ? pose_number_count(game, keys, key.name) : 0;
    bool is_valid = read->count == 0 || ng_text_to_numbers(key.value, read->numbers, read->count);
    for (size_t i = 0; i < read->count && is_valid; i++)
        is_valid = fabs(read->numbers[i]) <= NG_FARTHEST_MAP_POINT;
    if (!is_valid)
        return (ng_key_refusal){NG_REFUSED_KEY_NOT_NUMBERS, (uint32_t)read->count};
    const ng_dvec point = ng_dv(read->numbers[0], read->numbers[1], read->numbers[2]);
    const bool is_outside = ng_text_is(key.name, "origin") && !ng_inside_world(point);
    return (ng_key_refusal){is_outside ? NG_REFUSED_KEY_PAST_EDGE : NG_REFUSED_NOTHING, 0};
}

/// For an "angle" or a "mangle" that another key overrides: the entity turns round Z to that yaw.
static ng_rotation turned_to_yaw(ng_rotation rotation, ng_keys keys, const pose_key *key)
{
    if (key->count == 1 && ng_is_vertical_yaw(key->numbers[0]))
        return rotation;
    ng_dvec angles = ng_rotation_angles(rotation);
    angles.z = key->numbers[key->count == 1 ? 0 : ng_mangle_yaw_index(keys)];
    return ng_rotation_from_angles(angles);
}

static bool is_turn(ng_rotation from, ng_rotation to)
{
    return ng_motion_between((ng_pose){.rotation = from}, (ng_pose){.rotation = to}).is_turned;
}

/// Stores a part for each key of `wanted` that would otherwise change, if it is one of `had`.
static void keep_keys(ng_point_entity *entity, const ng_key_list *wanted, ng_keys had, ng_bytes *room)
{
    ng_key_list now = ng_point_entity_keys(entity);
    for (size_t i = 0; i < wanted->keys.count; i++) {
        const ng_map_key key = wanted->keys.items[i];
        const ng_map_key *found = ng_keys_find(ng_key_list_view(&now), key.name);
        if (key.value.start == NULL || ng_key_list_index(wanted, key.name) != i ||
            ng_keys_find(had, key.name) == NULL ||
            (found != NULL && ng_is_same_key_value(found->value, key.value)))
            continue;
        ng_key_list_free(&now);
        ng_point_entity_put(entity, key, room);
        now = ng_point_entity_keys(entity);
    }
    ng_key_list_free(&now);
}

/// Stores the key at the entity's pose, whether or not it would have that value anyway.
static void store_key(ng_point_entity *entity, const ng_key_list *wanted, const char *name, ng_bytes *room)
{
    const ng_map_key *key = ng_keys_find(ng_key_list_view(wanted), ng_text_of(name));
    if (key != NULL)
        entity->data = ng_key_parts_put(entity->data, &(ng_key_part){*key, true, .pose = entity->pose}, room);
}

/// A Source light's "pitch" and "angles" are one direction, so they must follow from the same pose.
static void keep_pitch_with_angles(ng_point_entity *entity, const ng_key_list *wanted, ng_bytes *room)
{
    ng_key_part part;
    if (ng_key_role_of(entity->game, entity->kind, ng_text_of("pitch")) == NG_ROLE_PITCH &&
        (ng_key_part_find(entity->data, ng_text_of("pitch"), &part) ||
         ng_key_part_find(entity->data, ng_text_of("angles"), &part))) {
        store_key(entity, wanted, "pitch", room);
        store_key(entity, wanted, "angles", room);
    }
}

/// `edited` has the entity's keys with the new value.
static void set_pose_key(ng_point_entity *entity, ng_keys edited, ng_map_key key, const pose_key *read,
                         ng_bytes *room)
{
    const char *heading = ng_heading_key(entity->game, edited);
    const bool is_overridden =
        NG_TEXT_ANY(ng_text_is, key.name, "angle", "mangle") && !ng_text_is(key.name, heading);
    const ng_rotation rotation = is_overridden ? turned_to_yaw(entity->pose.rotation, edited, read)
                                               : ng_keys_rotation(entity->game, edited);
    if (ng_text_is(key.name, "origin"))
        entity->pose.position = ng_keys_pose(entity->game, edited).position;
    else if (is_turn(entity->pose.rotation, rotation))
        entity->pose.rotation = rotation;
    const ng_point_entity moved = *entity;
    ng_key_list wanted = ng_point_entity_keys(&moved);
    ng_key_list_apply(&wanted, key, (ng_key_state){.pose = moved.pose});
    const ng_map_key *angle = ng_keys_find(edited, ng_text_of("angle"));
    if (angle != NULL && ng_keys_have_cone(entity->game, edited)) // it may have been the heading until now
        ng_key_list_put(&wanted, *angle);
    // The key that overrides it may be one that is added only to an entity with no heading.
    if (is_overridden && ng_key_list_index(&wanted, ng_text_of(heading)) >= wanted.stored_count)
        store_key(entity, &wanted, heading, room);
    ng_point_entity_put(entity, key, room);
    keep_keys(entity, &wanted, edited, room);
    if (!ng_text_is(key.name, "origin"))
        keep_pitch_with_angles(entity, &wanted, room);
    ng_key_list_free(&wanted);
}

/// A Source light's "pitch" overrides the first of its "angles", so it takes that when that is changed.
static void take_pitch_of_angles(ng_key_list *list, ng_map_key key)
{
    const ng_keys keys = ng_key_list_view(list);
    double old[3] = {0};
    double now[3];
    ng_keys_numbers(keys, "angles", old, 3);
    if (ng_text_is(key.name, "angles") && key.value.start != NULL && ng_text_to_numbers(key.value, now, 3) &&
        now[0] != old[0] && ng_keys_find(keys, ng_text_of("pitch")) != NULL &&
        ng_key_role_of(list->game, list->kind, ng_text_of("pitch")) == NG_ROLE_PITCH)
        ng_key_list_put(list, (ng_map_key){ng_text_of("pitch"), ng_text_take_word(&key.value)});
}

static bool lists_targeted_light(const ng_key_list *list)
{
    const ng_keys keys = ng_key_list_view(list);
    return ng_keys_are_quake_light(list->game, keys) && ng_keys_value(keys, "target").length > 0;
}

/// For a key that is part of the pose, follows it, or changes which key the rotation is read from.
static ng_key_refusal set_with_pose(ng_point_entity *entity, const ng_kind *kind, ng_map_key key,
                                    ng_bytes *room)
{
    ng_key_list list = ng_point_entity_keys(entity);
    const ng_rotation old = ng_keys_rotation(entity->game, ng_key_list_view(&list));
    const bool was_targeted = lists_targeted_light(&list);
    pose_key read = {0};
    const ng_key_refusal refusal = read_pose_key(entity->game, ng_key_list_view(&list), key, &read);
    take_pitch_of_angles(&list, key);
    ng_key_list_apply(&list, key, (ng_key_state){.pose = entity->pose});
    if (refusal.reason == NG_REFUSED_NOTHING && read.count > 0) {
        set_pose_key(entity, ng_key_list_view(&list), key, &read, room);
    } else if (refusal.reason == NG_REFUSED_NOTHING) {
        const ng_rotation rotation = ng_keys_rotation(entity->game, ng_key_list_view(&list));
        // A light keeps its pose when it gets a target, and its keys may have changed by the time it loses
        // it.
        const bool turns = was_targeted && !lists_targeted_light(&list)
                               ? is_turn(entity->pose.rotation, rotation)
                               : !ng_text_is(key.name, "target") && is_turn(old, rotation);
        const bool changes_kind = kind != entity->kind;
        entity->pose.rotation = turns ? rotation : entity->pose.rotation;
        entity->kind = kind;
        if (!ng_text_is(key.name, "classname"))
            ng_point_entity_put(entity, key, room);
        if (turns || changes_kind || ng_keys_are_quake_light(entity->game, ng_key_list_view(&list)) ||
            key.value.start == NULL)
            keep_keys(entity, &list, ng_key_list_view(&list), room);
        if (turns || changes_kind || ng_text_is(key.name, "pitch"))
            keep_pitch_with_angles(entity, &list, room);
    }
    ng_key_list_free(&list);
    return refusal;
}

bool ng_is_class_name(ng_text name)
{
    ng_text rest = name;
    return ng_is_plain_name(name) && ng_text_take_word(&rest).length == name.length &&
           !NG_TEXT_ANY(ng_text_is, name, "worldspawn", "func_group");
}

/// No key moves its brushes.
static ng_key_refusal set_brush_key(ng_point_entity *entity, ng_map_key key, ng_bytes *room)
{
    const bool is_class = ng_text_is(key.name, "classname");
    if (is_class && entity->kind->freedom == NG_FIXED)
        return (ng_key_refusal){NG_REFUSED_WORLDSPAWN, 0};
    if (is_class && key.value.start == NULL)
        return (ng_key_refusal){NG_REFUSED_KEY_REQUIRED, 0};
    if (is_class && !ng_is_class_name(key.value))
        return (ng_key_refusal){NG_REFUSED_BRUSH_CLASS, 0};
    // In Doom 3 the brushes are relative to the first, and the second must be the entity's name.
    if (entity->game == NG_GAME_DOOM_3 && NG_TEXT_ANY(ng_text_is, key.name, "rotation", "model"))
        return (ng_key_refusal){NG_REFUSED_KEY_RESERVED, 0};
    ng_point_entity_put(entity, key, room);
    if (entity->game == NG_GAME_DOOM_3 && ng_text_is(key.name, "name") && key.value.start != NULL &&
        ng_keys_find(entity->source, ng_text_of("model")) != NULL)
        ng_point_entity_put(entity, (ng_map_key){ng_text_of("model"), key.value}, room);
    return (ng_key_refusal){0};
}

ng_key_refusal ng_point_entity_set(ng_point_entity *entity, const ng_level *level, ng_map_key key,
                                   ng_bytes *room)
{
    const bool is_class = ng_text_is(key.name, "classname");
    if (ng_text_starts_with(key.name, "_netgizmo_") ||
        (entity->game == NG_GAME_SOURCE && ng_text_is(key.name, "id")))
        return (ng_key_refusal){NG_REFUSED_KEY_RESERVED, 0};
    if (entity->kind->ops->has_brushes)
        return set_brush_key(entity, key, room);
    if (key.value.start == NULL && (is_class || ng_text_is(key.name, "origin")))
        return (ng_key_refusal){NG_REFUSED_KEY_REQUIRED, 0};
    const ng_kind *kind = is_class ? ng_level_find_class(level, ng_text_trim(key.value)) : entity->kind;
    if (kind == NULL)
        return (ng_key_refusal){NG_REFUSED_UNKNOWN_CLASS, 0};
    if (is_class || (ng_text_is(key.name, "target") && ng_class_matches(kind, "light*")) ||
        ng_role_follows_pose(ng_key_role_of(entity->game, kind, key.name)))
        return set_with_pose(entity, kind, key, room);
    ng_point_entity_put(entity, key, room);
    return (ng_key_refusal){0};
}
