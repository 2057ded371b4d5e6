#include "client/editor/brush_actions.h"

static ng_client_session *session_of(const ng_editor_state *state)
{
    return ng_client_session_of(state->client);
}

static bool has_brushes_selected(const ng_editor_state *state)
{
    const ng_scene *scene = ng_client_scene(state->client);
    const ng_widget *widget = ng_world_widget(scene->world, scene->player);
    return widget != NULL && widget->has_brushes && widget->freedom != NG_FIXED;
}

/// The tool that is in use gives way to plain selecting.
static void toggle_tool(ng_editor_state *state, ng_brush_tool tool)
{
    const bool is_in_use = state->brushes.tool == tool;
    ng_editor_state_use_brushes(state, is_in_use ? NG_BRUSH_SELECT : tool);
    state->shows_textures = state->shows_textures || (tool == NG_BRUSH_PAINT && !is_in_use);
}

static void toggle_brushes(ng_editor_state *state)
{
    const bool was_on = state->brushes.is_on;
    ng_editor_state_use_brushes(state, NG_BRUSH_SELECT);
    state->brushes.is_on = !was_on;
}

static void choose_shape(ng_editor_state *state, int32_t shape)
{
    ng_primitive *primitive = &state->brushes.draw.primitive;
    const bool is_drawing = state->brushes.tool == NG_BRUSH_DRAW;
    primitive->shape = shape != NG_NEXT_CHOICE
                           ? (ng_primitive_shape)shape
                           : (primitive->shape + is_drawing) % (NG_PRIMITIVE_CYLINDER + 1);
    if (!is_drawing)
        ng_editor_state_use_brushes(state, NG_BRUSH_DRAW);
}

/// The axis of the world that goes most nearly across the screen, or up it.
static int32_t axis_to_mirror(const ng_editor_state *state, int32_t way)
{
    const ng_camera camera = ng_editor_state_camera(state);
    if (way == NG_MIRROR_UPRIGHT && camera.zoom == 0)
        return 2;
    return ng_major_axis(camera.basis.axis[way == NG_MIRROR_UPRIGHT ? 2 : 1]);
}

static void ask_for_class(ng_editor_state *state, bool asks)
{
    state->asks_for_class = asks && has_brushes_selected(state);
    if (asks && !state->asks_for_class)
        state->status_message = (ng_sentence){"Select the brushes of the entity first"};
    if (state->asks_for_class) {
        state->is_first_person = state->looking = false; // the dialog needs the mouse
        ng_editor_state_use_handles(state);              // the entity's keys may have some
    }
}

/// While painting, the selection is not what is meant.
static void choose_texture(ng_editor_state *state, const char *name, bool applies)
{
    ng_brush_tools *tools = &state->brushes;
    const ng_scene *scene = ng_client_scene(state->client);
    const ng_face_id face = ng_brush_tools_face(tools, scene->world, scene->player);
    tools->texture = ng_texture_name_from(ng_text_of(name));
    tools->has_chosen_texture = true;
    if (applies && ng_id_is_set(face.brush))
        ng_paint_face(session_of(state), face, &tools->texture);
    else if (applies && tools->tool != NG_BRUSH_PAINT && has_brushes_selected(state))
        ng_texture_selection(session_of(state), &tools->texture);
}

static void reset_alignment(ng_editor_state *state)
{
    const ng_scene *scene = ng_client_scene(state->client);
    const ng_face_id face = ng_brush_tools_face(&state->brushes, scene->world, scene->player);
    if (ng_id_is_set(face.brush))
        ng_reset_alignment(session_of(state), face);
    else
        state->status_message = (ng_sentence){"Choose a face with the Align tool first"};
}

/// The actions that change the world.
static void edit(ng_editor_state *state, ng_ui_action ui_action, const char *text)
{
    const int32_t wall = state->brushes.wall > 0 ? state->brushes.wall : state->tool.snap.distance;
    const ng_text world_class = ng_text_of("worldspawn");
    ng_editor_state_steer(state);
    switch (ui_action.type) {
    case NG_UI_SUBTRACT:
        if (!ng_subtract_selection(session_of(state)))
            state->status_message = (ng_sentence){
                "Too many hidden or locked brushes lie within the selection. Subtract less at a time"};
        break;
    case NG_UI_HOLLOW:
        ng_editor_state_submit(state, (ng_action){NG_ACTION_HOLLOW, .arguments.values = {wall}});
        break;
    case NG_UI_MIRROR:
        ng_editor_state_submit(
            state,
            (ng_action){NG_ACTION_MIRROR, .arguments.values = {axis_to_mirror(state, ui_action.argument)}});
        break;
    case NG_UI_TO_WORLD:
        ng_editor_state_submit(state, (ng_action){NG_ACTION_MAKE, .arguments = {{(int32_t)world_class.length},
                                                                                world_class.start}});
        break;
    case NG_UI_RESET_ALIGNMENT:
        reset_alignment(state);
        break;
    default:
        choose_texture(state, text, ui_action.argument != 0);
    }
}

void ng_brush_action_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text)
{
    ng_brush_tools *tools = &state->brushes;
    const int32_t argument = ui_action.argument;
    switch (ui_action.type) {
    case NG_UI_BRUSHES:
        toggle_brushes(state);
        break;
    case NG_UI_BRUSH_TOOL:
        toggle_tool(state, (ng_brush_tool)argument);
        break;
    case NG_UI_SHAPE:
        choose_shape(state, argument);
        break;
    case NG_UI_SIDES:
        tools->draw.primitive.sides = SDL_clamp(tools->draw.primitive.sides + argument,
                                                NG_LEAST_CYLINDER_SIDES, NG_MOST_CYLINDER_SIDES);
        break;
    case NG_UI_KEPT_SIDE:
        tools->cut.keeps =
            argument != NG_NEXT_CHOICE ? (ng_kept_side)argument : (tools->cut.keeps + 1) % NG_KEPT_SIDE_COUNT;
        break;
    case NG_UI_WALL:
        tools->wall = argument;
        break;
    case NG_UI_MAKE_ENTITY:
        ask_for_class(state, argument != 0);
        break;
    case NG_UI_TEXTURES:
        state->shows_textures = !state->shows_textures;
        if (state->shows_textures && !tools->is_on)
            ng_editor_state_use_brushes(state, NG_BRUSH_SELECT);
        break;
    case NG_UI_TEXTURE_SEARCH:
        state->texture_search = ng_name_from(ng_text_of(text));
        break;
    case NG_UI_SUGGEST_TEXTURE:
        tools->texture = ng_texture_name_from(ng_text_of(text));
        break;
    default:
        edit(state, ui_action, text);
    }
}
