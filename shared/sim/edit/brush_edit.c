#include "shared/sim/edit/brush_edit.h"

#include "shared/sim/keys/point_entity.h"

#include <stdlib.h>

ng_brush_edit ng_brush_edit_begin(const ng_step_context *context)
{
    return (ng_brush_edit){context, context->world, .blobs.outer = &context->world->blobs};
}

ng_brush_edit ng_brush_edit_begin_making(const ng_step_context *context)
{
    ng_brush_edit edit = ng_brush_edit_begin(context);
    edit.next_id = ng_step_take_ids(context, NG_MAX_SELECTION);
    edit.refusal = ng_id_is_set(edit.next_id) ? NG_REFUSED_NOTHING : NG_REFUSED_WORLD_FULL;
    return edit;
}

void ng_brush_edit_skip_ids(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_take_ids(context, NG_MAX_SELECTION);
}

void ng_brush_edit_skip_id(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_take_ids(context, 1);
}

bool ng_brush_edit_check(ng_brush_edit *edit, ng_refusal refusal)
{
    edit->refusal = edit->refusal != NG_REFUSED_NOTHING ? edit->refusal : refusal;
    return edit->refusal == NG_REFUSED_NOTHING;
}

bool ng_brush_edit_read(ng_brush_edit *edit, const ng_prop *prop, ng_brush_faces *faces)
{
    if (!ng_prop_is_brush(prop) || edit->refusal != NG_REFUSED_NOTHING)
        return false;
    return ng_brush_read(edit->world->level, &edit->blobs, prop, faces) ||
           ng_brush_edit_check(edit, NG_REFUSED_BRUSH_CURVED);
}

void ng_brush_edit_put(ng_brush_edit *edit, ng_prop prop)
{
    const ng_prop now = ng_world_prop_or_none(edit->world, prop.id);
    if (ng_prop_equal(&now, &prop))
        return;
    const bool is_child = ng_id_is_set(ng_attached_to(&now));
    edit->children += is_child;
    if (ng_brush_edit_check(edit, is_child || edit->props.count < NG_MAX_SELECTION + edit->children
                                      ? NG_REFUSED_NOTHING
                                      : NG_REFUSED_TOO_MANY_BRUSHES))
        NG_PUSH(edit->props, prop);
}

ng_id ng_brush_edit_take_id(ng_brush_edit *edit)
{
    return (ng_id){edit->next_id.creator, edit->next_id.serial++};
}

void ng_brush_edit_put_with_matter(ng_brush_edit *edit, ng_prop brush, const ng_prop *entity)
{
    const ng_level *level = edit->world->level;
    ng_key_list keys = {0};
    if (entity != NULL) {
        const ng_point_entity of_keys = ng_point_entity_of(level, &edit->blobs, entity);
        keys = ng_point_entity_keys(&of_keys);
    }
    if (ng_brush_edit_check(edit,
                            ng_brush_update_matter(level, &edit->blobs, &brush, ng_key_list_view(&keys))))
        ng_brush_edit_put(edit, brush);
    ng_key_list_free(&keys);
}

static ng_id put_faces(ng_brush_edit *edit, ng_prop brush, const ng_brush_faces *faces)
{
    if (ng_brush_edit_check(edit, NG_REFUSED_NOTHING) &&
        ng_brush_edit_check(edit, ng_brush_reshape(&edit->blobs, &brush, faces)))
        ng_brush_edit_put_with_matter(edit, brush, ng_world_entity_of(edit->world, &brush));
    return brush.id;
}

ng_id ng_brush_edit_add(ng_brush_edit *edit, const ng_prop *model, const ng_brush_faces *faces)
{
    return put_faces(edit,
                     (ng_prop){ng_brush_edit_take_id(edit),
                               NG_SINGLE_BRUSH_KIND,
                               {.rotation = NG_NO_ROTATION},
                               .entity = model->entity,
                               .parent = model->parent},
                     faces);
}

void ng_brush_edit_replace(ng_brush_edit *edit, const ng_prop *brush, const ng_brush_pieces *pieces,
                           bool chooses)
{
    if (pieces->count == 0)
        ng_brush_edit_put(edit, ng_deleted_prop(edit->world->level, brush->id));
    for (size_t i = 0; i < pieces->count; i++) {
        const ng_id id = i == 0 ? put_faces(edit, *brush, &pieces->items[i])
                                : ng_brush_edit_add(edit, brush, &pieces->items[i]);
        if (chooses)
            NG_PUSH(edit->chosen, id);
    }
}

/// How many brushes each entity gains, by its id. The caller frees the table.
static ng_table count_gains(const ng_world *world, ng_props props)
{
    ng_table gains = NG_TABLE_OF(int64_t);
    for (const ng_prop *prop = props.items; prop != NULL && prop < props.items + props.count; prop++) {
        const ng_prop old = ng_world_prop_or_none(world, prop->id);
        if (ng_id_is_set(ng_member_of(&old)))
            --*(int64_t *)ng_table_put(&gains, ng_id_key(old.parent));
        if (ng_id_is_set(ng_member_of(prop)))
            ++*(int64_t *)ng_table_put(&gains, ng_id_key(prop->parent));
    }
    return gains;
}

static int64_t members_after(const ng_world *world, const ng_table *gains, ng_id entity)
{
    ng_id_array members = {0};
    ng_world_members(world, entity, &members);
    ng_free(members.items);
    const int64_t *gain = ng_table_find(gains, ng_id_key(entity));
    return (int64_t)members.count + (gain != NULL ? *gain : 0);
}

bool ng_edit_orphans_brushes(const ng_world *world, ng_props props)
{
    ng_table gains = count_gains(world, props);
    bool orphans = false;
    for (size_t i = 0; i < props.count && !orphans; i++) {
        const ng_prop *prop = &props.items[i];
        const ng_prop *parent = ng_props_find(props, prop->parent);
        if (ng_id_is_set(ng_member_of(prop)))
            orphans = parent != NULL ? !ng_prop_exists(parent) : !ng_world_has(world, prop->parent);
        else if (!ng_prop_exists(prop))
            orphans = members_after(world, &gains, prop->id) > 0;
    }
    ng_table_free(&gains);
    return orphans;
}

static void delete_emptied_entities(ng_brush_edit *edit)
{
    NG_SORT(edit->props, ng_id_compare);
    const size_t sorted = edit->props.count;
    ng_table gains = count_gains(edit->world, (ng_props){edit->props.items, .count = sorted});
    for (size_t i = 0; i < gains.count; i++) {
        const ng_id entity = ng_id_from_key(gains.keys[i]);
        if (*(const int64_t *)ng_table_at(&gains, i) < 0 && members_after(edit->world, &gains, entity) == 0 &&
            ng_props_find((ng_props){edit->props.items, .count = sorted}, entity) == NULL)
            ng_brush_edit_put(edit, ng_deleted_prop(edit->world->level, entity));
    }
    ng_table_free(&gains);
    NG_SORT(edit->props, ng_id_compare);
}

bool ng_brush_edit_finish(ng_brush_edit *edit)
{
    delete_emptied_entities(edit);
    if (edit->refusal != NG_REFUSED_NOTHING)
        ng_step_refuse(edit->context, edit->refusal, 0);
    const bool is_made = edit->refusal == NG_REFUSED_NOTHING &&
                         (edit->props.count == 0 ||
                          ng_step_edit(edit->context, NG_EDIT_NEW,
                                       (ng_props){edit->props.items, edit->props.count, &edit->blobs}));
    if (is_made && edit->chosen.count > 0)
        ng_step_select(
            edit->context, NG_CHOICE_REPLACE,
            (ng_ids){edit->chosen.items, (size_t)ng_min((double)edit->chosen.count, NG_MAX_SELECTION)});
    ng_free(edit->props.items);
    ng_free(edit->chosen.items);
    ng_blobs_free(&edit->blobs);
    return is_made;
}

bool ng_step_locks_textures(const ng_step_context *context)
{
    return !ng_tool_has(ng_step_player(context).status.input.tool, NG_SWITCH_UNLOCK);
}
