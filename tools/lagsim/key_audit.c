#include "tools/lagsim/key_audit.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"

ng_key_audit ng_key_audit_make(void)
{
    return (ng_key_audit){NG_TABLE_OF(char), .notices = NG_TABLE_OF(uint32_t)};
}

void ng_key_audit_free(ng_key_audit *audit)
{
    ng_table_free(&audit->written);
    ng_table_free(&audit->notices);
}

static bool is_key_command(const ng_step_result *result)
{
    return result->command->action.type == NG_ACTION_SET || result->command->action.type == NG_ACTION_UNSET;
}

static bool is_output_command(const ng_step_result *result)
{
    const ng_action_type type = result->command->action.type;
    return type == NG_ACTION_ADD_OUTPUT || type == NG_ACTION_SET_OUTPUT || type == NG_ACTION_REMOVE_OUTPUT;
}

/// These write some keys whatever they held, as `set` does, but which keys depends on the entity.
static bool replaces_keys(const ng_step_result *result)
{
    const ng_action_type type = result->command->action.type;
    return type == NG_ACTION_SET_TARGET || type == NG_ACTION_SET_FLAG;
}

static bool has_key_as_typed(const ng_world *world, const ng_prop *prop, const ng_action *action)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_map_key *key = ng_keys_find(ng_key_list_view(&list), ng_action_text(action, 0));
    ng_buffer value = {0};
    if (key != NULL)
        ng_key_text_decode(key->value, &value);
    const bool has =
        action->type == NG_ACTION_UNSET
            ? key == NULL
            : key != NULL && ng_is_same_key_name(ng_buffer_text(&value), ng_action_text(action, 1));
    free(value.items);
    ng_key_list_free(&list);
    return has;
}

static bool check_selection(const ng_step_result *result, ng_error *violation)
{
    const ng_world *world = result->world;
    const ng_ids selection = ng_selection_of(world, result->player);
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world, selection.items[i]);
        if (ng_kind_has_keys(ng_prop_kind(world->level, prop)) &&
            !has_key_as_typed(world, prop, &result->command->action))
            return ng_fail(violation, "the key '%s' of prop %u:%u is not as it was typed",
                           ng_text_excerpt(ng_action_text(&result->command->action, 0)).text,
                           prop->id.creator, prop->id.serial);
    }
    return true;
}

static uint64_t hash_write(uint32_t player, ng_id id, ng_text name, ng_blob data)
{
    const ng_text value = ng_blob_find(data, name);
    return ng_hash_bytes(ng_hash(ng_hash(ng_text_hash(name), player), ng_id_key(id)), value.start,
                         value.length);
}

static bool check_part(ng_key_audit *audit, const ng_step_result *result, const ng_change *change,
                       ng_text name, ng_error *violation)
{
    const ng_level *level = result->world->level;
    const ng_action *action = &result->command->action;
    const ng_id id = change->after.id;
    const ng_blob before = ng_blobs_get(&result->blobs, change->before.data);
    const ng_key_role role = ng_key_role_of(level->keys.game, ng_prop_kind(level, &change->after), name);
    if (is_key_command(result) && !ng_is_same_key_name(name, ng_action_text(action, 0)) &&
        !ng_role_follows_pose(role))
        return ng_fail(violation, "changing another key changed '%s' of prop %u:%u",
                       ng_text_excerpt(name).text, id.creator, id.serial);
    const bool is_drag = action->type == NG_ACTION_RELEASE;
    if (is_drag && !ng_role_follows_pose(role)) {
        if (audit->dragged != 0 && audit->dragged != ng_text_hash(name))
            return ng_fail(violation, "a drag of another key changed '%s' of prop %u:%u",
                           ng_text_excerpt(name).text, id.creator, id.serial);
        audit->dragged = ng_text_hash(name);
    }
    if (is_output_command(result) &&
        (name.start[0] != NG_OUTPUT_PART_MARK ||
         (action->type == NG_ACTION_ADD_OUTPUT && ng_blob_find(before, name).start != NULL)))
        return ng_fail(violation, "'%s' overwrote '%s' of prop %u:%u", ng_action_name(action->type),
                       ng_text_excerpt(name).text, id.creator, id.serial);
    if (!is_key_command(result) && !is_output_command(result) && !replaces_keys(result) && !is_drag &&
        ng_table_find(&audit->written, hash_write(result->player, id, name, before)) == NULL)
        return ng_fail(violation, "'%s' overwrote another player's '%s' of prop %u:%u",
                       ng_action_name(action->type), ng_text_excerpt(name).text, id.creator, id.serial);
    ng_table_put(&audit->written,
                 hash_write(result->player, id, name, ng_blobs_get(&result->blobs, change->after.data)));
    return true;
}

static bool check_change(ng_key_audit *audit, const ng_step_result *result, const ng_change *change,
                         ng_error *violation)
{
    if (change->before.data == change->after.data || !ng_prop_exists(&change->before) ||
        !ng_prop_exists(&change->after) || ng_prop_is_brush(&change->after) ||
        ng_prop_kind(result->world->level, &change->after)->skeleton != NULL)
        return true;
    ng_bytes room = {0};
    ng_blob patch = ng_blob_diff(ng_blobs_get(&result->blobs, change->before.data),
                                 ng_blobs_get(&result->blobs, change->after.data), &room);
    bool is_sound = true;
    for (ng_blob_part part; is_sound && ng_blob_next(&patch, &part);)
        is_sound = ng_blob_values_equal(part.name, NG_ATTACHMENT_PART) ||
                   check_part(audit, result, change, part.name, violation);
    free(room.items);
    return is_sound;
}

/// After a reload, these are what their player has written, under the new ids.
static void note_loaded_step(ng_key_audit *audit, const ng_history_part *step)
{
    ng_bytes room = {0};
    for (const ng_history_change *next = step->changes; next < step->changes + step->count; next++) {
        const ng_blob states[] = {ng_blobs_get(step->blobs, next->change.before.data),
                                  ng_blobs_get(step->blobs, next->change.after.data)};
        ng_blob patch = ng_blob_diff(states[0], states[1], &room);
        for (ng_blob_part part; ng_blob_next(&patch, &part);)
            for (size_t i = 0; i < NG_COUNT(states); i++)
                ng_table_put(&audit->written,
                             hash_write(step->player, next->change.after.id, part.name, states[i]));
    }
    free(room.items);
}

bool ng_key_audit_step(ng_key_audit *audit, const ng_step_result *result, ng_error *violation)
{
    if (result->command->action.type == NG_ACTION_HISTORY && result->command->action.history->count > 0)
        note_loaded_step(audit, result->command->action.history);
    const ng_player *player = ng_world_player(result->world, result->player);
    if (player == NULL)
        return true;
    uint32_t *notices = ng_table_put(&audit->notices, result->player);
    const bool is_refused = *notices != player->status.notice.count;
    *notices = player->status.notice.count;
    audit->edits += (is_key_command(result) || is_output_command(result) || replaces_keys(result)) &&
                    result->changes.count > 0;
    audit->dragged = 0;
    NG_EACH (const ng_change, change, result->changes)
        if (!check_change(audit, result, change, violation))
            return false;
    return !is_key_command(result) || is_refused || check_selection(result, violation);
}
