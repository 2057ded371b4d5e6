// Adds the brushes, entities and props of map text, moved by X Y Z, and selects them.
#include "shared/brush/face_points.h"
#include "shared/brush/faces_codec.h"
#include "shared/sim/brushes/paste_item.h"
#include "shared/sim/commands/brushes/arguments.h"
#include "shared/sim/edit/copy_batch.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/links/copy_names.h"

#include <stdlib.h>

enum {
    SHIFT,
    ITEMS = SHIFT + 3,
};

typedef struct paster {
    ng_brush_edit edit;
    const ng_level *level;
    ng_dvec shift;
    ng_id first; // of the ids that it may use
} paster;

static bool require(paster *p, bool condition, ng_refusal otherwise)
{
    return ng_brush_edit_check(&p->edit, condition ? NG_REFUSED_NOTHING : otherwise);
}

/// It is given no id and no entity yet. `bounds` grows to hold it.
static ng_prop make_brush(paster *p, ng_text bytes, ng_bounds *bounds)
{
    ng_prop brush = {.kind = NG_SINGLE_BRUSH_KIND, .pose.rotation = NG_NO_ROTATION};
    ng_brush_faces faces = {0};
    ng_hull *hull = require(p, ng_faces_decode(bytes, p->shift, &faces), NG_REFUSED_NOT_PASTE)
                        ? ng_faces_trim(&faces)
                        : NULL;
    if (require(p, hull != NULL, NG_REFUSED_BRUSH_FLAT) && hull != NULL) {
        for (uint32_t i = 0; i < hull->side_count; i++) {
            ng_brush_face *face = &faces.items[hull->sides[i].tag];
            require(p, ng_is_writable_texture(face->style.texture), NG_REFUSED_TEXTURE_NAME);
            require(p, p->level->keys.is_latin_1 || ng_is_utf_8(face->style.texture),
                    NG_REFUSED_TEXTURE_NAME);
            ng_face_convert(p->level->texturing, face, ng_face_centre(&(ng_body){.hull = hull}, i));
        }
        *bounds = ng_bounds_union(*bounds, hull->bounds);
        ng_brush_edit_check(&p->edit, ng_brush_reshape(&p->edit.blobs, &brush, &faces));
    }
    ng_free(hull);
    ng_free(faces.items);
    return brush;
}

static bool fits(paster *p, const ng_bytes *data, ng_map_key next)
{
    return require(p, ng_paste_key_fault(&p->level->keys, next) == NULL && data->count <= NG_LARGEST_BLOB,
                   NG_REFUSED_NOT_PASTE);
}

/// Names are final, as if a player had set them. Nodes' ids are left for each export to number anew.
static void put_key(const paster *p, const ng_prop *entity, ng_map_key key, ng_bytes *data)
{
    const ng_kind *kind = ng_prop_kind(p->level, entity);
    const ng_key_role role = ng_key_role_of(p->level->keys.game, kind, key.name);
    const bool is_name = ng_role_is_link(role) && role != NG_ROLE_NODE && role != NG_ROLE_OWN_NODE;
    if (!ng_kind_is_class(kind) || !ng_text_is(key.name, "classname"))
        ng_key_parts_put(ng_blob_of(data),
                         &(ng_key_part){key, ng_role_follows_pose(role), entity->pose,
                                        .batch = is_name ? entity->batch : 0},
                         data);
}

/// `entity` is where the text has it. Its keys then follow it to where it is pasted.
static void give_keys(paster *p, ng_prop *entity, const ng_paste_item *item)
{
    ng_bytes data = {0};
    entity->batch = ng_copy_batch_number(p->first);
    NG_EACH (const ng_map_key, key, item->keys)
        if (fits(p, &data, *key) &&
            !ng_paste_key_is_reserved(p->level->keys.game, item->brushes.count > 0, key->name))
            put_key(p, entity, *key, &data);
    require(p, item->outputs.count == 0 || ng_prop_takes_outputs(p->level, entity), NG_REFUSED_NO_OUTPUTS);
    for (uint32_t i = 0; i < item->outputs.count && fits(p, &data, item->outputs.items[i]); i++) {
        const ng_id id = {p->first.creator, p->first.serial + i}; // of one entity, fewer fit than it has ids
        ng_output_part_put(ng_blob_of(&data), &(ng_output){id, item->outputs.items[i], entity->batch}, &data);
    }
    require(p, data.count == 0 || ng_blobs_add(&p->edit.blobs, ng_blob_of(&data), &entity->data),
            NG_REFUSED_NOT_PASTE);
    ng_free(data.items);
}

/// Moves it, and gives it its id.
static void add_pasted(paster *p, ng_prop *prop)
{
    const ng_dvec position = ng_add(ng_point_vector(prop->pose.position), p->shift);
    require(p, ng_inside_world(position), NG_REFUSED_KEY_PAST_EDGE);
    prop->id = ng_brush_edit_take_id(&p->edit);
    prop->pose.position = ng_point_from(position);
    ng_brush_edit_put(&p->edit, *prop);
    NG_PUSH(p->edit.chosen, prop->id);
}

static ng_keys pasted_keys(const ng_paste_item *item)
{
    return (ng_keys){item->keys.items, item->keys.count};
}

static void add_point_entity(paster *p, const ng_paste_item *item)
{
    const ng_kind *kind = ng_level_find_class(p->level, ng_keys_value(pasted_keys(item), "classname"));
    ng_prop entity = {.kind = kind != NULL ? (int32_t)(kind - p->level->kinds.items)
                                           : ng_level_find_kind(p->level, ng_text_of(NG_OTHER_CLASS)),
                      .pose = ng_keys_pose(p->level->keys.game, pasted_keys(item))};
    if (!require(p, entity.kind != NG_NO_KIND && ng_kind_is_entity(ng_prop_kind(p->level, &entity)),
                 NG_REFUSED_UNKNOWN_CLASS))
        return;
    give_keys(p, &entity, item);
    add_pasted(p, &entity);
}

static void add_brushes(paster *p, const ng_paste_item *item)
{
    ng_prop_list brushes = {0};
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < item->brushes.count && p->edit.refusal == NG_REFUSED_NOTHING; i++)
        NG_PUSH(brushes, make_brush(p, item->brushes.items[i], &bounds));
    const bool has_entity = item->keys.count > 0 && p->edit.refusal == NG_REFUSED_NOTHING;
    ng_prop entity = {.kind = NG_BRUSH_ENTITY_KIND, .pose.rotation = NG_NO_ROTATION};
    if (has_entity) {
        const ng_dvec middle = ng_whole_units(ng_tidy_point(ng_bounds_centre(bounds)));
        entity.pose.position = ng_point_from(ng_sub(middle, p->shift));
        give_keys(p, &entity, item);
        add_pasted(p, &entity);
    }
    for (size_t i = 0; i < brushes.count && p->edit.refusal == NG_REFUSED_NOTHING; i++) {
        brushes.items[i].id = ng_brush_edit_take_id(&p->edit);
        brushes.items[i].parent = entity.id;
        ng_brush_edit_put_with_matter(&p->edit, brushes.items[i], has_entity ? &entity : NULL);
        if (!has_entity)
            NG_PUSH(p->edit.chosen, brushes.items[i].id);
    }
    ng_free(brushes.items);
}

static void add_prop(paster *p, const ng_paste_item *item)
{
    ng_prop prop = item->prop;
    const ng_skeleton *skeleton = ng_prop_kind(p->level, &prop)->skeleton;
    if (skeleton != NULL) {
        ng_bone_turns turns;
        ng_bone_turns_read(skeleton, item->turns, &turns);
        require(p, ng_bone_turns_write(skeleton, &turns, &p->edit.blobs, &prop.data), NG_REFUSED_NOT_PASTE);
    }
    add_pasted(p, &prop);
}

static bool is_whole(const paster *p, const ng_paste_item *item)
{
    if (item->is_prop)
        return (size_t)item->prop.kind < p->level->kinds.count &&
               !ng_kind_is_entity(ng_prop_kind(p->level, &item->prop));
    return item->keys.count > 0 ? ng_keys_find(pasted_keys(item), ng_text_of("classname")) != NULL
                                : item->brushes.count > 0 && item->outputs.count == 0;
}

static void paste(const ng_step_context *context, const ng_action *action)
{
    paster p = {ng_brush_edit_begin_making(context), context->world->level,
                .shift = ng_action_point(action, SHIFT)};
    p.first = p.edit.next_id;
    ng_paste_item item = {0};
    ng_text rest = ng_action_text(action, ITEMS);
    do {
        if (!require(&p, ng_paste_item_read(&rest, &item) && is_whole(&p, &item), NG_REFUSED_NOT_PASTE))
            break;
        if (item.is_prop)
            add_prop(&p, &item);
        else
            (item.brushes.count > 0 ? add_brushes : add_point_entity)(&p, &item);
    } while (rest.length > 0);
    if (p.edit.refusal == NG_REFUSED_NOTHING)
        ng_name_pasted_entities(context->world, p.edit.props.items, p.edit.props.count, &p.edit.blobs);
    ng_brush_edit_finish(&p.edit);
    ng_paste_item_free(&item);
}

const ng_action_ops ng_paste_action = {
    .name = "paste",
    .parameters = {{"X", -2 * NG_POINT_LIMIT, 2 * NG_POINT_LIMIT, .is_length = true},
                   {"Y", -2 * NG_POINT_LIMIT, 2 * NG_POINT_LIMIT, .is_length = true},
                   {"Z", -2 * NG_POINT_LIMIT, 2 * NG_POINT_LIMIT, .is_length = true},
                   {"ITEMS", .most = NG_LARGEST_ARGUMENT, .is_large = true}},
    .run = paste,
    .refused = ng_brush_edit_skip_ids,
};
