// `make CLASS`: the selected brushes become one entity, or go back to the world.
#include "shared/sim/commands/brushes/arguments.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/set_key.h"

#include <stdlib.h>

static ng_prop new_entity(ng_brush_edit *edit, ng_id id, ng_text typed)
{
    const ng_level *level = edit->world->level;
    const ng_point middle = ng_world_widget(edit->world, edit->context->number)->gizmo_frame.pivot;
    ng_prop prop = {id, NG_BRUSH_ENTITY_KIND, .pose = {middle, .rotation = NG_NO_ROTATION}};
    ng_point_entity entity = ng_point_entity_of(level, &edit->blobs, &prop);
    ng_buffer name = {0};
    ng_bytes room = {0};
    ng_key_text_encode(&level->keys, typed, &name);
    const ng_map_key class = {ng_text_of("classname"), ng_buffer_text(&name)};
    const bool is_class =
        ng_key_text_check(&level->keys, (ng_map_key){class.name, typed}).reason == NG_REFUSED_NOTHING &&
        ng_point_entity_set(&entity, level, class, &room).reason == NG_REFUSED_NOTHING &&
        ng_blobs_add(&edit->blobs, entity.data, &prop.data);
    ng_brush_edit_check(edit, is_class ? NG_REFUSED_NOTHING : NG_REFUSED_BRUSH_CLASS);
    ng_brush_edit_check(edit, ng_id_is_set(id) ? NG_REFUSED_NOTHING : NG_REFUSED_WORLD_FULL);
    ng_free(name.items);
    ng_free(room.items);
    return prop;
}

/// An entity of that class that is selected takes the other brushes, and so keeps its keys.
static ng_prop entity_for(ng_brush_edit *edit, ng_props selected, ng_id id, ng_text class_name)
{
    for (const ng_prop *prop = selected.items; prop < selected.items + selected.count; prop++)
        if (ng_prop_is_brush_entity(prop) &&
            ng_is_same_key_name(ng_prop_class(edit->world->level, &edit->blobs, prop), class_name))
            return *prop;
    return new_entity(edit, id, class_name);
}

static void make(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_text class_name = ng_text_trim(ng_action_text(action, 0));
    const bool is_world = ng_text_is(class_name, "worldspawn");
    const ng_id id = ng_step_take_ids(context, 1);
    ng_brush_edit edit = ng_brush_edit_begin(context);
    const ng_prop entity =
        is_world ? (ng_prop){0} : entity_for(&edit, (ng_props){props, .count = count}, id, class_name);
    for (ng_prop *brush = props; brush < props + count; brush++) {
        if (!ng_prop_is_brush(brush))
            continue;
        NG_PUSH(edit.chosen, brush->id);
        brush->parent = entity.id;
        ng_brush_edit_put_with_matter(&edit, *brush, is_world ? NULL : &entity);
    }
    if (ng_brush_edit_check(&edit, edit.chosen.count > 0 ? NG_REFUSED_NOTHING : NG_REFUSED_NO_BRUSH) &&
        !is_world) {
        ng_brush_edit_put(&edit, entity);
        edit.chosen.count = 0;
        NG_PUSH(edit.chosen, entity.id);
    }
    ng_brush_edit_finish(&edit);
}

const ng_action_ops ng_make_action = {
    .name = "make",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"CLASS", 0, sizeof(ng_name), .is_text = true, .is_checked_by_step = true}},
    .takes_members = true,
    .edit = make,
    .refused = ng_brush_edit_skip_id,
};
