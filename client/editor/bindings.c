#include "client/editor/bindings.h"

#include "client/brushes/brush_tools.h"
#include "client/launcher/launcher.h"
#include "client/view/ortho.h"
#include "shared/sim/edit/action.h"

#include <assert.h>
#include <stdlib.h>

#define IDLE NG_WHEN_IDLE
#define SELECTED NG_WHEN_SELECTED
#define DRAGGING NG_WHEN_DRAGGING
#define PLACING NG_WHEN_PLACING
#define BUILDING NG_WHEN_BUILDING

/// The keys of the table of commands go under this heading.
static const char commands_topic[] = "Editing";

// clang-format off
#define KEY(type, argument, code, held) .ui_action = {NG_UI_##type, argument}, .key = code, .modifiers = held
#define PLACE(type, argument, code) .ui_action = {NG_UI_##type, argument}, .place = SDL_SCANCODE_##code

static const ng_binding editor_rows[] = {
    {.topic = "Looking"},
    {"look around", .gesture = "Right button", .hinted = IDLE | BUILDING},
    {"fly, while looking", PLACE(FLY, 1, W), .hinted = IDLE | BUILDING},
    {PLACE(FLY, 2, A)}, {PLACE(FLY, -1, S)}, {PLACE(FLY, -2, D)},
    {"sink and rise, while looking", PLACE(FLY, -3, Q)}, {PLACE(FLY, 3, E)},
    {"fly at any time", PLACE(FLY, 1, UP), .gesture = "Arrows"},
    {PLACE(FLY, 2, LEFT)}, {PLACE(FLY, -1, DOWN)}, {PLACE(FLY, -2, RIGHT)},
    {"fly faster", .gesture = "Shift"},
    {"in and out; speed, while looking", .gesture = "Wheel"},
    {"pan", .gesture = "Middle button"},
    {"orbit", .gesture = "Alt+Left button"},
    {"focus on the selection", KEY(FOCUS, 0, SDLK_f, 0)},
    {"go to the next player", KEY(VISIT, 0, SDLK_n, 0)},
    {"show or hide triggers and clips", KEY(TOOL_BRUSHES, 0, SDLK_b, 0)},
    {"into first person, and out", KEY(FIRST_PERSON, 0, SDLK_TAB, 0), .hinted = NG_WHEN_FIRST_PERSON},

    {.topic = "Walking"},
    {"walk, or fly again", KEY(WALK, 0, SDLK_v, NG_SHIFT), .hinted = NG_WHEN_WALKING},
    {"run", .gesture = "W A S D, Arrows", .hinted = NG_WHEN_WALKING},
    {"jump", PLACE(JUMP, 0, SPACE), .hinted = NG_WHEN_WALKING},

    {.topic = "Top, front and side"},
    {"top view, and back", KEY(PROJECTION, NG_TOP, SDLK_F6, 0)},
    {"front view, and back", KEY(PROJECTION, NG_FRONT, SDLK_F7, 0)},
    {"side view, and back", KEY(PROJECTION, NG_SIDE, SDLK_F8, 0)},
    {"pan the view", .gesture = "Right button", .hinted = NG_WHEN_ORTHO},
    {"move the cut", .gesture = "Shift+Wheel", .hinted = NG_WHEN_ORTHO},

    {.topic = "Selecting"},
    {"select; drag for a box", .gesture = "Left button", .hinted = IDLE},
    {"add to the selection", .gesture = "Shift+Left button", .hinted = SELECTED},
    {"select all", KEY(ACT, NG_ACTION_SELECT_ALL, SDLK_a, NG_CTRL)},
    {"the outliner", KEY(OUTLINER, 0, SDLK_o, 0)},
    {"hide the selection", KEY(HIDE, 1, SDLK_h, NG_CTRL)},
    {"show everything", KEY(HIDE, 0, SDLK_h, NG_CTRL | NG_SHIFT)},
    {"isolate the selection, or stop", KEY(ISOLATE, 0, SDLK_i, 0)},
    {"lock the selection", KEY(LOCK, 1, SDLK_l, NG_CTRL)},
    {"unlock everything", KEY(LOCK, 0, SDLK_l, NG_CTRL | NG_SHIFT)},
    {"cancel, or back out", KEY(BACK_OUT, 0, SDLK_ESCAPE, 0), .hinted = SELECTED | DRAGGING | PLACING | NG_WHEN_LINKING | BUILDING},

    {.topic = "Handles"},
    {"select, move and rotate", KEY(HANDLES, NG_HANDLES_BOTH, SDLK_q, 0)},
    {"move", KEY(HANDLES, NG_HANDLES_MOVE, SDLK_w, 0)},
    {"rotate", KEY(HANDLES, NG_HANDLES_ROTATE, SDLK_e, 0)},
    {"scale", KEY(HANDLES, NG_HANDLES_SCALE, SDLK_r, 0)},
    {"next set of handles", KEY(NEXT_HANDLES, 0, SDLK_SPACE, 0), .hinted = SELECTED},
    {"world or local axes", KEY(SWITCH, NG_SWITCH_LOCAL, SDLK_t, 0)},
    {"fine control", .gesture = "Shift", .hinted = DRAGGING},
    {"an exact value; Space between two", .gesture = "Type", .hinted = DRAGGING},
    {"cancel the drag", .gesture = "Right button"},
    {"apply the drag or the cut", KEY(APPLY, 0, SDLK_RETURN, 0), .gesture = "Enter", .hinted = DRAGGING},
    {KEY(APPLY, 0, SDLK_KP_ENTER, 0)},

    {.topic = "Snapping"},
    {"snap", KEY(SNAP, 0, SDLK_y, 0)},
    {"snap, or not, for this drag", .gesture = "Ctrl", .hinted = DRAGGING},
    {"snap the change, or the result", KEY(SWITCH, NG_SWITCH_ABSOLUTE, SDLK_y, NG_SHIFT)},
    {"grid size", PLACE(GRID, -1, LEFTBRACKET)}, {PLACE(GRID, 1, RIGHTBRACKET)},
    {KEY(GRID, -1, SDLK_MINUS, 0)}, {KEY(GRID, 1, SDLK_EQUALS, 0)}, {KEY(GRID, 1, SDLK_PLUS, 0)},
    {"angle step", PLACE(ANGLE, -1, LEFTBRACKET), .modifiers = NG_SHIFT},
    {PLACE(ANGLE, 1, RIGHTBRACKET), .modifiers = NG_SHIFT},
    {"scale step", PLACE(SCALE_STEP, -1, LEFTBRACKET), .modifiers = NG_CTRL},
    {PLACE(SCALE_STEP, 1, RIGHTBRACKET), .modifiers = NG_CTRL},

    {.topic = commands_topic},
    {"start a new map", KEY(LAUNCH, NG_LAUNCH_SHOW_NEW, SDLK_n, NG_CTRL)},
    {"open a map", KEY(LAUNCH, NG_LAUNCH_SHOW_OPEN, SDLK_o, NG_CTRL)},
    {"export as a map", KEY(SAVE, 0, SDLK_s, NG_CTRL)},
    {"export the scene as glTF", KEY(EXPORT_SCENE, 0, SDLK_e, NG_CTRL)},
    {"copy, for a map editor", KEY(COPY, 0, SDLK_c, NG_CTRL)},
    {"copy and delete", KEY(COPY_AND_DELETE, 0, SDLK_x, NG_CTRL)},
    {"paste map text under the cursor", KEY(PASTE, 0, SDLK_v, NG_CTRL)},
    {"paste it at its own place", .gesture = "Ctrl+Alt+V"},
    {"attach to the prop that is clicked next", KEY(ATTACH, 0, SDLK_p, NG_CTRL)},
    {"pick up as the ghost", KEY(PICK_UP, 0, SDLK_g, 0)},

    {.topic = "Brushes"},
    {"edit brushes, or stop", KEY(BRUSHES, 0, SDLK_b, NG_SHIFT)},
    {"draw a brush", KEY(BRUSH_TOOL, NG_BRUSH_DRAW, SDLK_d, 0)},
    {"box, wedge or cylinder", KEY(SHAPE, NG_NEXT_CHOICE, SDLK_d, NG_SHIFT)},
    {"fewer or more sides", KEY(SIDES, -1, SDLK_COMMA, 0), .gesture = "Comma, Full stop"}, {KEY(SIDES, 1, SDLK_PERIOD, 0)},
    {"move faces", KEY(BRUSH_TOOL, NG_BRUSH_FACES, SDLK_f, NG_SHIFT)},
    {"extrude new brushes from faces", KEY(BRUSH_TOOL, NG_BRUSH_EXTRUDE, SDLK_e, NG_SHIFT)},
    {"move a face of the selection", .gesture = "Shift+drag"},
    {"extrude from it", .gesture = "Ctrl+Shift+drag"},
    {"move corners and edges", KEY(BRUSH_TOOL, NG_BRUSH_CORNERS, SDLK_v, 0)},
    {"cut by a plane", KEY(BRUSH_TOOL, NG_BRUSH_CUT, SDLK_c, NG_SHIFT)},
    {"the side that a cut keeps", KEY(KEPT_SIDE, NG_NEXT_CHOICE, SDLK_RETURN, NG_CTRL), .gesture = "Ctrl+Enter"},
    {"carve the selection out of others", KEY(SUBTRACT, 0, SDLK_k, NG_SHIFT)},
    {"hollow the selection into walls", KEY(HOLLOW, 0, SDLK_k, NG_CTRL | NG_SHIFT)},
    {"mirror from left to right", KEY(MIRROR, NG_MIRROR_ACROSS, SDLK_m, NG_CTRL)},
    {"mirror from top to bottom", KEY(MIRROR, NG_MIRROR_UPRIGHT, SDLK_m, NG_CTRL | NG_SHIFT)},
    {"make an entity of the brushes", KEY(MAKE_ENTITY, 1, SDLK_t, NG_CTRL)},
    {"give them back to the world", KEY(TO_WORLD, 0, SDLK_t, NG_CTRL | NG_SHIFT)},
    {"select a brush's entity", .gesture = "Double click"},

    {.topic = "Textures"},
    {"the texture browser", KEY(TEXTURES, 0, SDLK_t, NG_SHIFT)},
    {"paint faces", KEY(BRUSH_TOOL, NG_BRUSH_PAINT, SDLK_p, NG_SHIFT)},
    {"pick a face's texture", KEY(BRUSH_TOOL, NG_BRUSH_PICK, SDLK_i, NG_SHIFT)},
    {"shift, turn and scale a texture", KEY(BRUSH_TOOL, NG_BRUSH_ALIGN, SDLK_a, NG_SHIFT)},
    {"reset that face's alignment", KEY(RESET_ALIGNMENT, 0, SDLK_r, NG_SHIFT)},
    {"textures move with their brushes", KEY(SWITCH, NG_SWITCH_UNLOCK, SDLK_l, NG_SHIFT)},

    {.topic = "Links"},
    {"link to the entity that is clicked next", KEY(LINK, 0, SDLK_c, 0)}, {KEY(LINK, 0, SDLK_k, NG_CTRL)},
    {"choose the target or the parent", .gesture = "Left button", .hinted = NG_WHEN_LINKING},
    {"link to it, and then to another", .gesture = "Shift+Left button", .hinted = NG_WHEN_LINKING},
    {"the list of problems", KEY(PROBLEMS, 0, SDLK_F9, 0)},

    {.topic = "Leaks"},
    {"a step along the way to the leak", KEY(FOLLOW_LEAK, 1, SDLK_F10, 0)},
    {"a step back", KEY(FOLLOW_LEAK, -1, SDLK_F10, NG_SHIFT)},
    {"dismiss the leak", KEY(DISMISS_LEAK, 0, SDLK_F10, NG_CTRL)},

    {.topic = "Placing"},
    {"one of the palette's first ten", PLACE(NTH_KIND, 0, 1), .gesture = "1 to 0"},
    {PLACE(NTH_KIND, 1, 2)}, {PLACE(NTH_KIND, 2, 3)}, {PLACE(NTH_KIND, 3, 4)}, {PLACE(NTH_KIND, 4, 5)},
    {PLACE(NTH_KIND, 5, 6)}, {PLACE(NTH_KIND, 6, 7)}, {PLACE(NTH_KIND, 7, 8)}, {PLACE(NTH_KIND, 8, 9)},
    {PLACE(NTH_KIND, 9, 0)},
    {"find a prop by its name", KEY(SEARCH, 0, SDLK_f, NG_CTRL)}, {KEY(SEARCH, 0, SDLK_SLASH, 0)},
    {"previous and next prop", KEY(NEXT_KIND, -1, SDLK_z, 0)}, {KEY(NEXT_KIND, 1, SDLK_x, 0)},
    {"place", .gesture = "Left button", .hinted = PLACING},
    {"turn the ghost; finely with Shift", .gesture = "Wheel", .hinted = PLACING},
    {"hold it in mid-air", KEY(SWITCH, NG_SWITCH_MID_AIR, SDLK_k, 0), .hinted = PLACING},
    {"its reach", .gesture = "Ctrl+Wheel", .hinted = PLACING},
    {"tilt to slopes", KEY(SWITCH, NG_SWITCH_TILT, SDLK_l, 0)},
    {"mount on walls and ceilings", KEY(SWITCH, NG_SWITCH_MOUNT, SDLK_m, 0)},

    {.topic = "Teamwork"},
    {"chat", .gesture = "Enter"},
    {"ping the spot under the cursor", KEY(ACT, NG_ACTION_PING, SDLK_p, 0)},
    {"go to the last ping", KEY(GO_TO_PING, 0, SDLK_j, 0)},
    {"history and checkpoints", KEY(HISTORY, 0, SDLK_u, 0)},

    {.topic = "Network"},
    {"the net graph", KEY(NET_GRAPH, 0, SDLK_F2, 0)},
    {"next link preset", KEY(NEXT_LINK, 0, SDLK_F3, 0)},
    {"prediction off and on", KEY(PREDICTION, 0, SDLK_F4, 0)},
    {"outline what the server has", KEY(SERVER_OUTLINES, 0, SDLK_F5, 0)},

    {.topic = "Panels"},
    {"larger", KEY(ZOOM, 1, SDLK_EQUALS, NG_CTRL)}, {KEY(ZOOM, 1, SDLK_PLUS, NG_CTRL)},
    {"smaller", KEY(ZOOM, -1, SDLK_MINUS, NG_CTRL)},
    {"the size that suits the display", KEY(ZOOM, 0, SDLK_0, NG_CTRL)},

    {.topic = "Help"},
    {"all the keys", KEY(HELP, 0, SDLK_F1, 0), .hinted = IDLE | SELECTED | PLACING | BUILDING}, {KEY(HELP, 0, SDLK_h, 0)},
};
// clang-format on

#define MOST_KEYS_OF_COMMAND 4

static bool take_prefix(ng_text *text, const char *prefix)
{
    const bool is_there = ng_text_starts_with(*text, prefix);
    *text = ng_text_skip(*text, is_there ? SDL_strlen(prefix) : 0);
    return is_there;
}

/// Adds a row for each of the command's keys, and returns how many.
static size_t add_command_rows(ng_binding *rows, ng_action_type type)
{
    size_t count = 0;
    ng_text keys = ng_text_of(ng_actions[type]->keys != NULL ? ng_actions[type]->keys : "");
    for (ng_text key; count < MOST_KEYS_OF_COMMAND && (key = ng_text_take_word(&keys)).length > 0; count++) {
        ng_binding *row = &rows[count];
        *row =
            (ng_binding){count == 0 ? ng_actions[type]->help : NULL, .ui_action = {NG_UI_ACT, (int32_t)type}};
        key.length -= keys.length > 0; // the comma
        row->modifiers |= take_prefix(&key, "Ctrl+") ? NG_CTRL : 0;
        row->modifiers |= take_prefix(&key, "Shift+") ? NG_SHIFT : 0;
        row->key = SDL_GetKeyFromName(ng_name_from(key).text);
        assert(row->key != SDLK_UNKNOWN && ng_actions[type]->help != NULL);
    }
    return count;
}

ng_binding_list ng_bindings(void)
{
    static ng_binding rows[NG_COUNT(editor_rows) + (size_t)MOST_KEYS_OF_COMMAND * NG_ACTION_COUNT];
    static size_t count;
    const bool is_filled = count > 0;
    for (size_t i = 0; !is_filled && i < NG_COUNT(editor_rows); i++) {
        rows[count++] = editor_rows[i];
        for (ng_action_type type = 0; editor_rows[i].topic == commands_topic && type < NG_ACTION_COUNT;
             type++)
            count += add_command_rows(&rows[count], type);
    }
    return (ng_binding_list){rows, count};
}

static bool is_letter(SDL_Scancode place)
{
    return place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z;
}

static bool steers(ng_steering steering, int32_t axis)
{
    return steering == NG_STEERING_WALK ? abs(axis) < 3 : steering == NG_STEERING_FLY;
}

static bool matches(const ng_binding *binding, SDL_Keysym key, uint32_t modifiers, ng_steering steering)
{
    const bool is_there = binding->place != SDL_SCANCODE_UNKNOWN && binding->place == key.scancode;
    if (binding->ui_action.type == NG_UI_FLY)
        return is_there && (modifiers & NG_CTRL) == 0 &&
               (steers(steering, binding->ui_action.argument) || !is_letter(key.scancode));
    if (binding->ui_action.type == NG_UI_JUMP)
        return is_there && steering == NG_STEERING_WALK;
    return binding->modifiers == modifiers &&
           (is_there || (binding->key != SDLK_UNKNOWN && binding->key == key.sym));
}

SDL_Keycode ng_shortcut_key(SDL_Keysym key)
{
    const bool is_other_script = key.sym > SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
    return is_other_script && is_letter(key.scancode) ? SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A)
                                                      : key.sym;
}

const ng_binding *ng_binding_for_key(SDL_Keysym key, uint32_t modifiers, ng_steering steering)
{
    key.sym = ng_shortcut_key(key);
    // Shift may be down for another reason, so a key that means nothing with it is tried without.
    const uint32_t tries[] = {modifiers, modifiers & ~(uint32_t)NG_SHIFT,
                              key.sym == SDLK_ESCAPE || key.sym == SDLK_RETURN ? 0 : modifiers};
    for (size_t attempt = 0; attempt < NG_COUNT(tries); attempt++)
        NG_EACH (const ng_binding, row, ng_bindings())
            if (matches(row, key, tries[attempt], steering))
                return row;
    return NULL;
}

const ng_binding *ng_binding_for_action(ng_ui_action ui_action)
{
    const ng_binding *explained = NULL;
    NG_EACH (const ng_binding, row, ng_bindings()) {
        explained = row->meaning != NULL ? row : explained;
        if (ui_action.type != NG_UI_NONE && row->ui_action.type == ui_action.type &&
            row->ui_action.argument == ui_action.argument)
            return explained;
    }
    return NULL;
}

static const char *key_name(const ng_binding *row)
{
    const char *name =
        SDL_GetKeyName(row->key != SDLK_UNKNOWN ? row->key : SDL_GetKeyFromScancode(row->place));
    return name[0] != '\0' ? name : SDL_GetScancodeName(row->place);
}

ng_key_names ng_binding_keys(const ng_binding *binding)
{
    ng_key_names names = {""};
    if (binding->gesture != NULL) {
        SDL_strlcpy(names.text, binding->gesture, sizeof(names.text));
        return names;
    }
    const ng_binding *row = binding;
    do {
        const size_t used = SDL_strlen(names.text);
        const char *gap = binding->key != SDLK_UNKNOWN ? ", " : " ";
        SDL_snprintf(names.text + used, sizeof(names.text) - used, "%s%s%s%s", used > 0 ? gap : "",
                     (row->modifiers & NG_CTRL) != 0 ? "Ctrl+" : "",
                     (row->modifiers & NG_SHIFT) != 0 ? "Shift+" : "", key_name(row));
    } while (++row < ng_bindings().items + ng_bindings().count && row->meaning == NULL && row->topic == NULL);
    return names;
}
