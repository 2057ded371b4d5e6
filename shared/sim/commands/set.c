// `set KEY VALUE`, `unset KEY` and `set-target KEY ID`, on the entities of the selection.
#include "shared/sim/commands/set.h"

#include "shared/sim/edit/action.h"
#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/set_key.h"
#include "shared/sim/links/link_edit.h"

#include <assert.h>

static_assert(NG_LONGEST_KEY_AND_VALUE < NG_LONGEST_ACTION_TEXT, "a text that was cut must be too long");

/// One `set` or `unset` on its way through the selection.
typedef struct key_edit {
    const ng_step_context *context;
    ng_map_key key; // in the map's encoding
    ng_blobs made;
    size_t entities; // so far
} key_edit;

static bool is_same_name(ng_game game, ng_text a, ng_text b)
{
    return ng_unique_name_hash(game, a) == ng_unique_name_hash(game, b);
}

static bool has_set_value(const ng_world *world, const ng_prop *prop, ng_map_key key)
{
    ng_key_part part;
    return ng_key_part_find(ng_blobs_get(&world->blobs, prop->data), key.name, &part) &&
           is_same_name(world->level->keys.game, part.key.value, key.value);
}

/// The names in the map's text stay taken, since an undo can bring any of them back.
static bool is_name_taken(const ng_world *world, const ng_prop *prop, ng_map_key key)
{
    const ng_key_index *map = &world->level->keys;
    const uint32_t own = ng_prop_is_in_map(world->level, prop) ? prop->entity : 0;
    for (uint32_t entity = 1; entity <= map->map_entity_count; entity++)
        if (entity != own &&
            is_same_name(map->game, ng_keys_value(ng_key_index_get(map, entity), ng_unique_key(map->game)),
                         key.value))
            return true;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *other = ng_world_prop_at(world, i);
        if (other->data != 0 && !ng_id_equal(other->id, prop->id) && has_set_value(world, other, key))
            return true;
    }
    return false;
}

static ng_key_refusal edit_keys(key_edit *edit, ng_prop *prop)
{
    const ng_world *world = edit->context->world;
    const ng_level *level = world->level;
    const bool must_be_unique =
        edit->key.value.start != NULL && ng_text_is(edit->key.name, ng_unique_key(level->keys.game));
    edit->entities++;
    if (must_be_unique && (edit->entities > 1 || ng_text_trim(edit->key.value).length == 0 ||
                           is_name_taken(world, prop, edit->key)))
        return (ng_key_refusal){NG_REFUSED_NAME_TAKEN, 0};
    ng_point_entity entity = ng_point_entity_of(level, &world->blobs, prop);
    ng_bytes room = {0};
    ng_key_refusal refusal = ng_point_entity_set(&entity, level, edit->key, &room);
    const bool is_moved = entity.kind != ng_prop_kind(level, prop) || !ng_pose_equal(entity.pose, prop->pose);
    if (!ng_prop_is_brush_entity(prop))
        prop->kind = (int32_t)(entity.kind - level->kinds.items);
    prop->pose = entity.pose;
    prop->data = 0;
    if (is_moved && prop->holder != 0)
        refusal = (ng_key_refusal){NG_REFUSED_HELD, prop->holder};
    else if (entity.data.size > 0 && !ng_blobs_add(&edit->made, entity.data, &prop->data))
        refusal = (ng_key_refusal){NG_REFUSED_TOO_MANY_KEYS, NG_LARGEST_BLOB};
    ng_free(room.items);
    return refusal;
}

/// Its class says whether its brushes are solid.
static void update_members(ng_brush_edit *whole, const ng_prop *entity)
{
    ng_id_array members = {0};
    ng_world_members(whole->world, entity->id, &members);
    NG_EACH (const ng_id, id, members)
        ng_brush_edit_put_with_matter(whole, *ng_world_prop(whole->world, *id), entity);
    ng_free(members.items);
}

/// Changes all the entities or none.
static ng_key_refusal edit_all_keys(key_edit *edit, const ng_prop *props, size_t count)
{
    ng_brush_edit whole = ng_brush_edit_begin(edit->context);
    whole.blobs.outer = &edit->made;
    ng_key_refusal refusal = {0};
    for (size_t i = 0; i < count && refusal.reason == NG_REFUSED_NOTHING; i++) {
        ng_prop prop = props[i];
        if (!ng_kind_has_keys(ng_prop_kind(whole.world->level, &prop)))
            continue;
        refusal = edit_keys(edit, &prop);
        ng_brush_edit_put(&whole, prop);
        if (refusal.reason == NG_REFUSED_NOTHING && ng_text_is(edit->key.name, "classname"))
            update_members(&whole, &prop);
    }
    whole.props.count = refusal.reason == NG_REFUSED_NOTHING ? whole.props.count : 0;
    ng_brush_edit_finish(&whole);
    return edit->entities > 0 ? refusal : (ng_key_refusal){NG_REFUSED_NO_ENTITY, 0};
}

static void set_or_unset(const ng_step_context *context, const ng_action *action, ng_prop *props,
                         size_t count)
{
    const ng_key_index *map = &context->world->level->keys;
    const bool has_value = action->type == NG_ACTION_SET;
    const ng_map_key typed = {ng_action_text(action, 0),
                              has_value ? ng_action_text(action, 1) : (ng_text){0}};
    ng_buffer name = {0};
    ng_buffer value = {0};
    ng_key_text_encode(map, ng_text_trim(typed.name), &name);
    ng_key_text_encode(map, typed.value, &value);
    key_edit edit = {context,
                     {ng_buffer_text(&name), has_value ? ng_buffer_text(&value) : (ng_text){0}},
                     .made.outer = &context->world->blobs};
    ng_key_refusal refusal = ng_key_text_check(map, typed);
    const uint32_t holder =
        ng_key_holder(context->world, context->number, ng_selection_of(context->world, context->number),
                      ng_part_of_key(ng_text_trim(typed.name)));
    if (refusal.reason == NG_REFUSED_NOTHING)
        refusal =
            holder != 0 ? (ng_key_refusal){NG_REFUSED_HELD, holder} : edit_all_keys(&edit, props, count);
    if (refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal.reason, refusal.detail);
    ng_blobs_free(&edit.made);
    ng_free(name.items);
    ng_free(value.items);
}

/// In Source a link may add an output. Its id is taken in any case, so that later ids are as the client
/// predicted.
static ng_id take_output_id(const ng_step_context *context)
{
    return context->world->level->keys.game == NG_GAME_SOURCE ? ng_step_take_ids(context, 1) : (ng_id){0};
}

static void skip_output_id(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    take_output_id(context);
}

/// The client names the target, so a link holds though another player has just moved that.
static void set_target(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)props, (void)count;
    const ng_world *world = context->world;
    const ng_text typed = ng_action_text(action, 0);
    const ng_id output = take_output_id(context);
    ng_found_props named;
    ng_key_refusal refusal = ng_key_text_check(&world->level->keys, (ng_map_key){.name = typed});
    if (!ng_id_list_read(ng_action_text(action, 1), &named) || named.count > 1)
        refusal = (ng_key_refusal){NG_REFUSED_NOT_IDS, 0};
    if (world->level->keys.game == NG_GAME_SOURCE && !ng_id_is_set(output))
        refusal = (ng_key_refusal){NG_REFUSED_WORLD_FULL, 0};
    if (refusal.reason != NG_REFUSED_NOTHING) {
        ng_step_refuse(context, refusal.reason, refusal.detail);
        return;
    }
    ng_buffer key = {0};
    ng_key_text_encode(&world->level->keys, ng_text_trim(typed), &key);
    ng_link_edit edit =
        ng_link_edit_make(world, ng_selection_of(world, context->number), ng_buffer_text(&key),
                          named.count > 0 ? named.ids[0] : (ng_id){0}, output);
    if (edit.refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, edit.refusal.reason, edit.refusal.detail);
    else if (edit.props.count > 0)
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){edit.props.items, edit.props.count, &edit.blobs});
    ng_link_edit_free(&edit);
    ng_free(key.items);
}

bool ng_step_set_dragged_key(const ng_step_context *context, const ng_player *holder)
{
    const ng_world *world = context->world;
    const ng_ids selection = ng_selection_of(world, context->number);
    key_edit edit = {context, .made.outer = &world->blobs};
    ng_prop_list changed = {0};
    ng_key_refusal refusal = {NG_REFUSED_CHANGED, 0}; // unless some entity still has the widget
    for (size_t i = 0; i < selection.count; i++) {
        ng_prop prop = *ng_world_prop(world, selection.items[i]);
        ng_dragged_key key;
        if (!ng_key_drag_apply(world, holder, &prop, &key))
            continue;
        edit.key = ng_dragged_key_view(&key);
        refusal = key.is_changed ? ng_key_text_check(&world->level->keys, edit.key) : (ng_key_refusal){0};
        if (key.is_changed && refusal.reason == NG_REFUSED_NOTHING)
            refusal = edit_keys(&edit, &prop);
        if (refusal.reason != NG_REFUSED_NOTHING)
            break;
        if (!ng_prop_equal(&prop, ng_world_prop(world, prop.id)))
            NG_PUSH(changed, prop);
    }
    if (refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal.reason, refusal.detail);
    const bool is_done =
        refusal.reason == NG_REFUSED_NOTHING &&
        (changed.count == 0 ||
         ng_step_edit(context, NG_EDIT_NEW, (ng_props){changed.items, changed.count, &edit.made}));
    ng_blobs_free(&edit.made);
    ng_free(changed.items);
    return is_done;
}

const ng_action_ops ng_set_action = {
    .name = "set",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"KEY", 0, NG_LONGEST_KEY_NAME + 1, true, .is_checked_by_step = true},
                   {"VALUE", 0, NG_LONGEST_KEY_AND_VALUE, true, .is_checked_by_step = true}},
    .ignores_holders = true, // unless the key moves the entity
    .edit = set_or_unset,
};

const ng_action_ops ng_set_target_action = {
    .name = "set-target",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"KEY", 0, NG_LONGEST_KEY_NAME + 1, true, .is_checked_by_step = true},
                   {"ID", 0, sizeof("4294967295:4294967295"), true, .referent = NG_REFERS_TO_PROPS}},
    .ignores_holders = true,
    .edit = set_target,
    .refused = skip_output_id,
};

const ng_action_ops ng_unset_action = {
    .name = "unset",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"KEY", 0, NG_LONGEST_KEY_NAME + 1, true, .is_checked_by_step = true}},
    .ignores_holders = true,
    .edit = set_or_unset,
};
