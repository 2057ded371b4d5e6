// Gives faces a texture, or aligns theirs to the world again.
#include "shared/sim/commands/brushes/arguments.h"
#include "shared/sim/edit/id_list.h"

#include <stdlib.h>

#define EVERY_FACE 0

/// `face` counts from 1. With no `texture` it aligns them.
static void restyle(ng_brush_edit *edit, ng_prop brush, int32_t face, ng_text texture)
{
    ng_brush_faces faces = {0};
    if (!ng_brush_edit_read(edit, &brush, &faces))
        return;
    ng_brush_edit_check(edit, (size_t)face <= faces.count ? NG_REFUSED_NOTHING : NG_REFUSED_CHANGED);
    bool is_changed = false;
    for (size_t i = 0; i < faces.count; i++) {
        ng_face_style *style = &faces.items[i].style;
        if ((face != EVERY_FACE && (size_t)face != i + 1) || ng_blob_values_equal(style->texture, texture))
            continue;
        is_changed = true;
        if (texture.start == NULL) {
            ng_style_align_to_world(edit->world->level->texturing, style,
                                    ng_plane_through(faces.items[i].points).normal, ng_dv(0, 0, 0));
        } else {
            style->texture = texture;
            style->is_quoted = ng_texture_needs_quotes(texture);
        }
    }
    if (is_changed && ng_brush_edit_check(edit, ng_brush_restyle(&edit->blobs, &brush, &faces)))
        ng_brush_edit_put_with_matter(edit, brush, ng_world_entity_of(edit->world, &brush));
    ng_free(faces.items);
}

static void texture_selection(const ng_step_context *context, const ng_action *action, ng_prop *props,
                              size_t count)
{
    ng_brush_edit edit = ng_brush_edit_begin(context);
    ng_buffer room = {0};
    const ng_text texture = ng_action_texture(&edit, action, 0, &room);
    bool has_brush = false;
    for (size_t i = 0; i < count; i++) {
        has_brush = has_brush || ng_prop_is_brush(&props[i]);
        restyle(&edit, props[i], EVERY_FACE, texture);
    }
    ng_brush_edit_check(&edit, has_brush ? NG_REFUSED_NOTHING : NG_REFUSED_NO_BRUSH);
    ng_brush_edit_finish(&edit);
    ng_free(room.items);
}

/// The client names the brush, which need not be selected.
static void restyle_named(const ng_step_context *context, const ng_action *action)
{
    ng_brush_edit edit = ng_brush_edit_begin(context);
    ng_buffer room = {0};
    const ng_text texture =
        action->type == NG_ACTION_PAINT ? ng_action_texture(&edit, action, 2, &room) : (ng_text){0};
    ng_found_props named;
    const bool is_id = ng_id_list_read(ng_action_text(action, 0), &named) && named.count == 1;
    const ng_prop brush = ng_world_prop_or_none(edit.world, is_id ? named.ids[0] : (ng_id){0});
    ng_brush_edit_check(&edit, is_id ? NG_REFUSED_NOTHING : NG_REFUSED_NOT_IDS);
    ng_brush_edit_check(&edit, ng_prop_is_brush(&brush) ? NG_REFUSED_NOTHING : NG_REFUSED_CHANGED);
    restyle(&edit, brush, action->arguments.values[1], texture);
    ng_brush_edit_finish(&edit);
    ng_free(room.items);
}

const ng_action_ops ng_texture_action = {
    .name = "texture",
    .target = NG_TARGET_SELECTION,
    .parameters = {NG_TEXTURE_PARAMETER},
    .takes_members = true,
    .edit = texture_selection,
};

#define FACE_PARAMETERS                                                               \
    {"ID", 0, sizeof("4294967295:4294967295"), true, .referent = NG_REFERS_TO_PROPS}, \
    {                                                                                 \
        "FACE", .most = NG_HULL_MAX_SIDES, .referent = NG_REFERS_TO_FACE              \
    }

const ng_action_ops ng_paint_action = {
    .name = "paint",
    .parameters = {FACE_PARAMETERS, NG_TEXTURE_PARAMETER},
    .run = restyle_named,
};

const ng_action_ops ng_align_texture_action = {
    .name = "align-texture",
    .parameters = {FACE_PARAMETERS},
    .run = restyle_named,
};
