// The one table of what the keys and the mouse do. Input looks keys up in it, and the help, the
// hints and the tooltips are written from it.
#pragma once

#include <SDL_keyboard.h>
#include <stdbool.h>

typedef enum ng_ui_action_type {
    NG_UI_NONE,
    NG_UI_FLY,     // held; the argument is an axis of the view, from 1, and its sign
    NG_UI_ACT,     // an ng_action_type
    NG_UI_SWITCH,  // an ng_switch
    NG_UI_HANDLES, // an ng_handle_set
    NG_UI_NEXT_HANDLES,
    NG_UI_KIND,
    NG_UI_NTH_KIND, // of the palette's category, from 0
    NG_UI_CATEGORY,
    NG_UI_NEXT_KIND, // for this and the next four, 1 or -1
    NG_UI_SCROLL,
    NG_UI_GRID,
    NG_UI_ANGLE,
    NG_UI_SCALE_STEP,
    NG_UI_SNAP,
    NG_UI_PICK_UP,
    NG_UI_APPLY,
    NG_UI_BACK_OUT,
    NG_UI_FOCUS,
    NG_UI_VISIT, // a player's number, or 0 for the next
    NG_UI_FIRST_PERSON,
    NG_UI_WALK,
    NG_UI_JUMP,
    NG_UI_TOOL_BRUSHES,
    NG_UI_SMOOTH_TEXTURES,
    NG_UI_PROJECTION, // an ng_projection; the present one again goes back to perspective
    NG_UI_OUTLINER,
    NG_UI_OUTLINE_GROUPING, // an ng_outline_grouping
    NG_UI_OUTLINE_TOGGLE,   // a group's key
    NG_UI_OUTLINE_SEARCH,   // with a text
    NG_UI_SELECT,           // an ng_choice, with ids
    NG_UI_HIDE,             // for this and the next, 1 or 0, with or without ids
    NG_UI_LOCK,
    NG_UI_ISOLATE,
    NG_UI_LINK,   // with or without a key's name as its text
    NG_UI_ATTACH, // waits for a click; or with ids, attaches the selection to the last, having selected any
                  // first
    NG_UI_LINK_VIEW, // an ng_link_view
    NG_UI_PROBLEMS,
    NG_UI_REVEAL,      // selects and frames its ids
    NG_UI_GO_TO_PING,  // its line of the chat, from 1; or 0 for the last
    NG_UI_FOLLOW_LEAK, // 1 or -1
    NG_UI_DISMISS_LEAK,
    NG_UI_CHAT,       // 1 opens it, and 0 closes it
    NG_UI_CHAT_DRAFT, // for this and the next, with a text
    NG_UI_SAY,
    NG_UI_HISTORY,
    NG_UI_TAKE_STEPS,         // how many to redo, or below 0 to undo
    NG_UI_CHECKPOINT,         // an ng_action_type, with a name
    NG_UI_CONFIRM_CHECKPOINT, // 1 or 0
    NG_UI_BRUSHES,
    NG_UI_BRUSH_TOOL, // an ng_brush_tool; the present one again goes back to selecting
    NG_UI_SHAPE,      // an ng_primitive_shape, or NG_NEXT_CHOICE
    NG_UI_SIDES,      // 1 or -1
    NG_UI_KEPT_SIDE,  // an ng_kept_side, or NG_NEXT_CHOICE
    NG_UI_SUBTRACT,
    NG_UI_HOLLOW,
    NG_UI_WALL,        // a thickness in steps, or 0 for the grid's
    NG_UI_MIRROR,      // an ng_mirror_way
    NG_UI_MAKE_ENTITY, // 1 asks for its class, and 0 stops asking
    NG_UI_TO_WORLD,
    NG_UI_RESET_ALIGNMENT,
    NG_UI_TEXTURES,
    NG_UI_TEXTURE_SEARCH,  // for this and the next two, with a text
    NG_UI_TEXTURE,         // 1 also applies it
    NG_UI_SUGGEST_TEXTURE, // until the user chooses one
    NG_UI_HELP,
    NG_UI_SEARCH,
    NG_UI_SEARCH_FOR,    // with a text
    NG_UI_SEARCH_CHOICE, // 1 or -1
    NG_UI_ZOOM,          // of the panels: 1, -1, or 0 to follow the display
    NG_UI_TELL,          // shows its text as a message
    NG_UI_LAUNCH,        // an ng_launch_action, with or without a text
    NG_UI_SAVE,
    NG_UI_EXPORT_SCENE,
    NG_UI_COPY,
    NG_UI_COPY_AND_DELETE,
    NG_UI_PASTE, // with Alt held, the next
    NG_UI_PASTE_IN_PLACE,
    NG_UI_NET_GRAPH,
    NG_UI_NEXT_LINK,
    NG_UI_PREDICTION,
    NG_UI_SERVER_OUTLINES,
} ng_ui_action_type;

#define NG_NEXT_CHOICE (-1)

/// As seen on the screen.
typedef enum ng_mirror_way {
    NG_MIRROR_ACROSS,
    NG_MIRROR_UPRIGHT,
} ng_mirror_way;

/// What a key or a button asks for.
typedef struct ng_ui_action {
    ng_ui_action_type type;
    int32_t argument;
} ng_ui_action;

/// What the user is in the middle of.
typedef enum ng_activity {
    NG_WHEN_IDLE = 1 << 0,
    NG_WHEN_SELECTED = 1 << 1,
    NG_WHEN_DRAGGING = 1 << 2,
    NG_WHEN_PLACING = 1 << 3,
    NG_WHEN_FIRST_PERSON = 1 << 4, // for hints, on top of the others
    NG_WHEN_ORTHO = 1 << 5,        // likewise
    NG_WHEN_LINKING = 1 << 6,
    NG_WHEN_BUILDING = 1 << 7, // for hints, in place of the first two: a brush tool has the left button
    NG_WHEN_WALKING = 1 << 8,  // for hints, on top of the others
} ng_activity;

/// What the letters that move the camera do.
typedef enum ng_steering {
    NG_STEERING_NONE, // they are shortcuts
    NG_STEERING_FLY,
    NG_STEERING_WALK, // Space jumps, and the keys that rise and sink are shortcuts
} ng_steering;

typedef enum ng_modifier {
    NG_CTRL = 1 << 0,
    NG_SHIFT = 1 << 1,
} ng_modifier;

/// A row with no meaning is another way to do the one above, and one with only a topic is a heading.
typedef struct ng_binding {
    const char *meaning;
    ng_ui_action ui_action;
    SDL_Keycode key; // matched by what is printed on the key...
    uint32_t modifiers;
    SDL_Scancode place;  // ...or by where it is
    uint32_t hinted;     // the activities during which it is among the hints
    const char *gesture; // shown in place of a key's name
    const char *topic;
} ng_binding;

typedef struct ng_binding_list {
    const ng_binding *items;
    size_t count;
} ng_binding_list;

/// The editor's own rows, and those of the table of commands.
ng_binding_list ng_bindings(void);

typedef struct ng_key_names {
    char text[96];
} ng_key_names;

/// A Cyrillic or Greek layout has no Z to undo with, so its letters go by where the Latin ones are.
SDL_Keycode ng_shortcut_key(SDL_Keysym key);

/// NULL if the key does nothing.
const ng_binding *ng_binding_for_key(SDL_Keysym key, uint32_t modifiers, ng_steering steering);

/// The row that explains an action, or NULL.
const ng_binding *ng_binding_for_action(ng_ui_action ui_action);

/// The keys of a row that has a meaning, and of the alternatives below it.
ng_key_names ng_binding_keys(const ng_binding *binding);
