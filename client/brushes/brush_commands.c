#include "client/brushes/brush_commands.h"

#include "shared/sim/edit/action.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/world/world_brushes.h"

#include <string.h>

#define EVERY_FACE 0

ng_texture_name ng_texture_name_from(ng_text name)
{
    ng_buffer utf_8 = {0};
    ng_key_text_decode(ng_text_trim(name), &utf_8);
    ng_texture_name result;
    ng_text_printable(ng_buffer_text(&utf_8), result.text, sizeof(result.text));
    free(utf_8.items);
    return result;
}

bool ng_face_style_of(const ng_world *world, ng_face_id face, ng_face_style *style)
{
    const ng_prop brush = ng_world_prop_or_none(world, face.brush);
    ng_brush_faces faces = {0};
    const bool exists = ng_prop_is_brush(&brush) &&
                        ng_brush_read(world->level, &world->blobs, &brush, &faces) && face.face < faces.count;
    if (exists)
        *style = faces.items[face.face].style;
    free(faces.items);
    return exists;
}

void ng_select_one(ng_client_session *session, ng_id id, bool adds)
{
    const ng_scene *scene = ng_client_session_scene(session);
    const ng_choice choice = !adds                                             ? NG_CHOICE_REPLACE
                             : ng_is_selected(scene->world, scene->player, id) ? NG_CHOICE_REMOVE
                                                                               : NG_CHOICE_ADD;
    ng_client_session_select(session, choice, &(ng_found_props){ng_id_is_set(id), .ids = {id}});
}

/// Lists the brushes in the bounds that the player can select, or else those that the player cannot.
static void find_brushes(const ng_client_session *session, ng_bounds bounds, bool can_select,
                         ng_found_props *found)
{
    const ng_world *filtered = ng_client_session_filtered(session);
    const ng_matters shown = ng_tool_matters(ng_client_session_controls(session).input.tool);
    ng_id_array all = {0};
    ng_world_brushes_in(ng_client_session_scene(session)->world, bounds, &all);
    NG_SORT(all, ng_id_compare);
    NG_EACH (const ng_id, id, all) {
        const ng_matter matter = ng_world_brush_shape(filtered, ng_world_prop(filtered, *id)).matter;
        if (can_select == (ng_world_filter_flags(filtered, *id) == 0 && (shown >> matter & 1) != 0))
            ng_found_props_add(found, *id);
    }
    free(all.items);
}

void ng_select_all_brushes(ng_client_session *session)
{
    ng_found_props found = {0};
    find_brushes(session, ng_bounds_grown((ng_bounds){0}, 2.0 * NG_WORLD_LIMIT), true, &found);
    ng_client_session_select(session, NG_CHOICE_REPLACE, &found);
}

bool ng_subtract_selection(ng_client_session *session)
{
    const ng_scene *scene = ng_client_session_scene(session);
    const ng_widget *widget = ng_world_widget(scene->world, scene->player);
    ng_found_props spared = {0};
    if (widget != NULL)
        find_brushes(session, widget->bounds, false, &spared);
    ng_ids rest = {spared.ids, spared.count};
    ng_buffer text = {0};
    ng_id_list_write(&rest, false, &text);
    const bool fits = rest.count == 0 && !spared.is_cut_short;
    if (spared.count == 0)
        ng_client_session_act(session, NG_ACTION_SUBTRACT);
    else if (fits)
        ng_client_session_submit(session, (ng_action){NG_ACTION_SUBTRACT_SPARING,
                                                      .arguments = {{(int32_t)text.count}, text.items}});
    free(text.items);
    return fits;
}

void ng_texture_selection(ng_client_session *session, const ng_texture_name *texture)
{
    ng_client_session_submit(
        session,
        (ng_action){NG_ACTION_TEXTURE, .arguments = {{(int32_t)strlen(texture->text)}, texture->text}});
}

/// `face` counts from 1. With no texture, it resets the alignment.
static void restyle(ng_client_session *session, ng_id brush, uint32_t face, const char *texture)
{
    ng_buffer text = {0};
    ng_id_list_write(&(ng_ids){&brush, 1}, false, &text);
    ng_action action = {texture != NULL ? NG_ACTION_PAINT : NG_ACTION_ALIGN_TEXTURE,
                        .arguments.values = {(int32_t)text.count, (int32_t)face}};
    if (texture != NULL) {
        action.arguments.values[2] = (int32_t)strlen(texture);
        ng_buffer_add(&text, ng_text_of(texture));
    }
    action.arguments.text = text.items;
    ng_client_session_submit(session, action);
    free(text.items);
}

void ng_paint_face(ng_client_session *session, ng_face_id face, const ng_texture_name *texture)
{
    restyle(session, face.brush, face.face + 1, texture->text);
}

void ng_paint_brush(ng_client_session *session, ng_id brush, const ng_texture_name *texture)
{
    restyle(session, brush, EVERY_FACE, texture->text);
}

void ng_reset_alignment(ng_client_session *session, ng_face_id face)
{
    restyle(session, face.brush, face.face + 1, NULL);
}
