#include "shared/sim/keys/point_entity.h"

#include "shared/sim/keys/brush_keys.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/keys/pose_keys.h"
#include "shared/sim/world/originals.h"

#include <string.h>

ng_point_entity ng_point_entity_of(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    return (ng_point_entity){level->keys.game,
                             ng_key_index_get(&level->keys, prop->entity),
                             ng_prop_kind(level, prop),
                             prop->pose,
                             prop->batch,
                             ng_blobs_get(blobs, prop->data)};
}

bool ng_prop_is_in_map(const ng_level *level, const ng_prop *prop)
{
    if (ng_prop_is_of_brushes(prop))
        return ng_level_original(level, prop->id) != NULL;
    const size_t index = (size_t)prop->id.serial - 1;
    if (prop->id.creator != 0 || index >= level->initial_props.count || prop->entity == 0)
        return false;
    const ng_prop *initial = &level->initial_props.items[index];
    const bool are_entities =
        ng_kind_is_entity(ng_prop_kind(level, prop)) && ng_kind_is_entity(&level->kinds.items[initial->kind]);
    return initial->entity == prop->entity && (initial->kind == prop->kind || are_entities);
}

const ng_kind *ng_level_find_class(const ng_level *level, ng_text name)
{
    NG_EACH (const ng_kind, kind, level->kinds)
        if (ng_kind_is_class(kind) && ng_text_is(name, kind->name.text))
            return kind;
    return NULL;
}

const char *ng_unique_key(ng_game game)
{
    if (game < NG_GAME_DOOM_3)
        return "";
    return game == NG_GAME_SOURCE ? "nodeid" : "name";
}

/// A key keeps the map's spelling. But the games before Quake 2 know only lower-case keys, so there a key
/// that is typed in lower case is written so.
static ng_text spelling(ng_game game, ng_text in_map, ng_text typed)
{
    for (size_t i = 0; i < typed.length; i++)
        if (ng_lower_case(typed.start[i]) != typed.start[i])
            return in_map;
    return game < NG_GAME_QUAKE_2 ? typed : in_map;
}

void ng_key_list_apply(ng_key_list *list, ng_map_key key, ng_key_state state)
{
    // Every one, since programs differ in which of a repeated key they read.
    for (size_t i = 0, last = ng_key_list_put(list, key); i <= last; i++) {
        ng_map_key *old = &list->keys.items[i];
        if (ng_is_same_key_name(old->name, key.name)) {
            *old = (ng_map_key){spelling(list->game, old->name, key.name), key.value};
            list->states.items[i] = state;
        }
    }
}

/// Those that have no value yet keep the places that the games' own editors give them.
static void add_first_keys(ng_key_list *list)
{
    ng_key_list_put(list, (ng_map_key){.name = ng_text_of("classname")});
    if (list->game >= NG_GAME_DOOM_3)
        ng_key_list_put(list, (ng_map_key){.name = ng_text_of(list->game == NG_GAME_SOURCE ? "id" : "name")});
    ng_key_list_put(list, (ng_map_key){.name = ng_text_of("origin")});
}

/// A multi_manager's keys are names. Its copy's "lamp_2#1" takes the line of the "lamp#1" that it replaces.
static void reuse_line(ng_key_list *list, ng_text name)
{
    const char *mark = memchr(name.start, '#', name.length);
    const size_t length = mark != NULL ? (size_t)(mark - name.start) : name.length;
    ng_buffer old = {0};
    ng_buffer_add(&old, ng_name_stem((ng_text){name.start, length}));
    ng_buffer_add(&old, ng_text_skip(name, length));
    const size_t index = ng_key_list_index(list, ng_buffer_text(&old));
    if (index < list->source.count && list->keys.items[index].value.start == NULL)
        list->keys.items[index].name = name;
    ng_free(old.items);
}

ng_key_list ng_point_entity_keys(const ng_point_entity *entity)
{
    ng_key_list list = ng_key_list_make(entity->game, entity->kind, entity->source);
    if (entity->source.count == 0)
        add_first_keys(&list);
    const ng_map_key class = {ng_text_of("classname"), ng_text_of(entity->kind->name.text)};
    if (!ng_is_same_key_name(ng_keys_value(entity->source, "classname"), class.value))
        ng_key_list_apply(&list, class, (ng_key_state){.pose = entity->pose});
    ng_key_part part;
    for (ng_blob rest = entity->data; ng_key_part_next(&rest, &part);) {
        if (part.is_made_up &&
            ng_key_role_of(entity->game, entity->kind, part.key.name) == NG_ROLE_TARGET_AS_KEY)
            reuse_line(&list, part.key.name);
        ng_key_list_apply(
            &list, part.key,
            (ng_key_state){part.has_pose ? part.pose : entity->pose, true, part.batch == entity->batch});
    }
    list.stored_count = list.keys.count;
    (entity->kind->ops->has_brushes ? ng_brush_keys_follow_pose : ng_keys_follow_pose)(&list, entity->pose);
    return list;
}

/// On every line of that name.
static bool has_key(ng_game game, ng_keys keys, ng_map_key key)
{
    for (const ng_map_key *line = keys.items; line != NULL && line < keys.items + keys.count; line++)
        if (ng_is_same_key_name(line->name, key.name) &&
            !(ng_is_same_key_value(line->value, key.value) &&
              ng_is_same_key_value(line->name, spelling(game, line->name, key.name))))
            return false;
    return key.value.start == NULL || ng_keys_find(keys, key.name) != NULL;
}

/// Whether an export would write the key so, though the entity has no part for it.
static bool has_key_already(const ng_point_entity *entity, ng_map_key key, ng_key_role role)
{
    const ng_pose source_pose =
        ng_role_follows_pose(role) ? ng_keys_pose(entity->game, entity->source) : entity->pose;
    // An export renames copies, and lists the sides of a moved overlay anew.
    if (role == NG_ROLE_SIDES ? !ng_pose_equal(entity->pose, source_pose)
                              : entity->batch != 0 && ng_role_is_link(role))
        return false;
    if (!ng_role_follows_pose(role))
        return has_key(entity->game, entity->source, key);
    ng_key_list list = ng_point_entity_keys(entity);
    const ng_keys keys = ng_key_list_view(&list);
    // The pose alone cannot stand for a light's "angle", which another key may make the width of its cone.
    const bool has = ng_text_is(key.name, "angle") && ng_keys_are_quake_light(entity->game, keys)
                         ? has_key(entity->game, entity->source, key) &&
                               !ng_motion_between(source_pose, entity->pose).is_turned
                         : has_key(entity->game, keys, key);
    ng_key_list_free(&list);
    return has;
}

void ng_point_entity_put(ng_point_entity *entity, ng_map_key key, ng_bytes *room)
{
    const ng_key_role role = ng_key_role_of(entity->game, entity->kind, key.name);
    ng_key_part old;
    const bool has_part = ng_key_part_find(entity->data, key.name, &old);
    char letters[NG_LONGEST_PART_NAME];
    if (has_part) { // which keeps its spelling, as a key of the map does
        const ng_text name = spelling(entity->game, old.key.name, key.name);
        key.name.start = memcpy(letters, name.start, name.length);
        entity->data = ng_key_parts_remove(entity->data, key.name, room);
    }
    const ng_key_part part = {key, ng_role_follows_pose(role), entity->pose,
                              .batch = ng_role_is_link(role) ? entity->batch : 0};
    const bool is_kind = !entity->kind->ops->has_brushes && ng_text_is(key.name, "classname");
    if (!is_kind && !has_key_already(entity, key, role))
        entity->data = ng_key_parts_put(entity->data, &part, room);
}
