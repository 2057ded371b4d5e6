// `set-flag KEY BITS ON`: turns some bits of a key on or off, and keeps each entity's others.
#include "shared/sim/edit/action.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/set_key.h"

#include <inttypes.h>
#include <stdio.h>

/// Anything that changes the entity's pose, class or links is for `set`.
static bool can_hold_flags(const ng_point_entity *entity, ng_text name)
{
    const ng_key_role role = ng_key_role_of(entity->game, entity->kind, name);
    return (role == NG_ROLE_NONE || role == NG_ROLE_MAYBE_TARGET) &&
           !NG_TEXT_ANY(ng_text_is, name, "classname", "origin");
}

static ng_key_refusal edit_flag(const ng_world *world, const ng_action *action, ng_text name, ng_prop *prop,
                                ng_blobs *made)
{
    ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    if (!can_hold_flags(&entity, name))
        return (ng_key_refusal){NG_REFUSED_KEY_RESERVED, 0};
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_map_key *key = ng_keys_find(ng_key_list_view(&list), name);
    const uint32_t old = key != NULL ? ng_key_text_flags(key->value) : 0;
    ng_key_list_free(&list);
    const uint32_t bits = (uint32_t)action->arguments.values[1];
    const uint32_t flags = action->arguments.values[2] != 0 ? old | bits : old & ~bits;
    if (flags == old)
        return (ng_key_refusal){0};
    char digits[16];
    snprintf(digits, sizeof(digits), "%" PRIu32, flags);
    // So that a flag that is ticked and unticked leaves no line in the export.
    const bool is_removed = flags == 0 && ng_keys_find(entity.source, name) == NULL;
    ng_bytes room = {0};
    ng_key_refusal refusal = ng_point_entity_set(
        &entity, world->level, (ng_map_key){name, is_removed ? (ng_text){0} : ng_text_of(digits)}, &room);
    prop->data = 0;
    if (entity.data.size > 0 && !ng_blobs_add(made, entity.data, &prop->data))
        refusal = (ng_key_refusal){NG_REFUSED_TOO_MANY_KEYS, NG_LARGEST_BLOB};
    ng_free(room.items);
    return refusal;
}

/// Changes all the entities or none.
static void set_flag(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_world *world = context->world;
    const ng_map_key longest = {ng_action_text(action, 0), ng_text_of("4294967295")};
    ng_key_refusal refusal = ng_key_text_check(&world->level->keys, longest);
    ng_buffer name = {0};
    ng_key_text_encode(&world->level->keys, ng_text_trim(longest.name), &name);
    ng_blobs made = {.outer = &world->blobs};
    size_t changed = 0;
    bool has_entity = false;
    for (size_t i = 0; i < count && refusal.reason == NG_REFUSED_NOTHING; i++) {
        ng_prop prop = props[i];
        if (!ng_kind_has_keys(ng_prop_kind(world->level, &prop)))
            continue;
        has_entity = true;
        refusal = edit_flag(world, action, ng_buffer_text(&name), &prop, &made);
        if (prop.data != props[i].data)
            props[changed++] = prop;
    }
    if (refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal.reason, refusal.detail);
    else if (!has_entity)
        ng_step_refuse(context, NG_REFUSED_NO_ENTITY, 0);
    else if (changed > 0)
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, changed, &made});
    ng_blobs_free(&made);
    ng_free(name.items);
}

const ng_action_ops ng_set_flag_action = {
    .name = "set-flag",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"KEY", 0, NG_LONGEST_KEY_NAME + 1, true, .is_checked_by_step = true},
                   {"BITS", .least = 1, .most = INT32_MAX},
                   {"ON", .most = 1}},
    .ignores_holders = true,
    .edit = set_flag,
};
