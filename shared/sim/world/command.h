// What goes into the simulation: a player's inputs, never their outcomes.
//
// Recordings store the numbers that are written out in these enums, so a new one takes the next number.
#pragma once

#include "shared/sim/world/level.h"
#include "shared/widget/typed.h"

#define NG_DEFAULT_REACH 256
#define NG_LONGEST_REACH 4096 // that a player can set
/// The window lengthens the reach to take in whatever is under the cursor, up to this.
#define NG_FARTHEST_REACH NG_WORLD_LIMIT
#define NG_LARGEST_SNAP 4096

/// The farthest that one command moves the eye on each axis, in steps.
#define NG_LONGEST_MOVE (256 * NG_STEPS_PER_UNIT)

typedef enum ng_handle {
    NG_HANDLE_NONE = 0,
    NG_HANDLE_MOVE_X = 1,
    NG_HANDLE_MOVE_Y = 2,
    NG_HANDLE_MOVE_Z = 3,
    NG_HANDLE_ROTATE_X = 4,
    NG_HANDLE_ROTATE_Y = 5,
    NG_HANDLE_ROTATE_Z = 6,
    NG_HANDLE_MOVE_YZ = 7,
    NG_HANDLE_MOVE_XZ = 8,
    NG_HANDLE_MOVE_XY = 9,
    NG_HANDLE_MOVE_VIEW = 10,
    NG_HANDLE_ROTATE_VIEW = 11,
    NG_HANDLE_SCALE_X = 12,
    NG_HANDLE_SCALE_Y = 13,
    NG_HANDLE_SCALE_Z = 14,
    NG_HANDLE_SCALE = 15,
    NG_HANDLE_LAST_OF_SELECTION = NG_HANDLE_SCALE,
    // A prop's own control.
    NG_HANDLE_SLIDE = 16,
    NG_HANDLE_HINGE = 17,
    NG_HANDLE_CARRY = 18, // the prop itself, picked up as the ghost
    NG_HANDLE_COUNT,
} ng_handle;

/// What a cursor is on: a prop, one of the handles on it, or nothing.
typedef struct ng_pick {
    ng_id prop;
    ng_handle handle;
    uint32_t part; // a key's handle, or a face, a corner, an edge or a bone; 0 is the whole prop
} ng_pick;

/// The parts of keys have this bit. Any other part is an ng_grab_type, and a number in the bits above this.
#define NG_KEY_PART_BIT (1U << 8)

/// What of the selected brushes, or of the selected model, a hold is on.
typedef enum ng_grab_type {
    NG_GRAB_WHOLE = 0,
    NG_GRAB_FACE = 1, // the number is that of a side of the brush's hull
    NG_GRAB_EXTRUDE = 2,
    NG_GRAB_TEXTURE = 3,
    NG_GRAB_CORNER = 4, // the number is that of a vertex
    NG_GRAB_EDGE = 5,   // one end's, plus the other's times NG_CORNER_NUMBERS
    NG_GRAB_BONE = 6,   // the number is that of a joint
    NG_GRAB_FIELD = 7,  // the number is that of a widget of a game's kind
} ng_grab_type;

#define NG_GRAB_TYPE_BITS 7U
#define NG_CORNER_NUMBERS 2048U

/// In the part of a hold, and of no pick: texture lock was off at the press.
#define NG_GRAB_UNLOCKED (1U << 3)

static inline bool ng_part_is_key(uint32_t part)
{
    return (part & NG_KEY_PART_BIT) != 0;
}

static inline uint32_t ng_brush_part(ng_grab_type type, uint32_t index)
{
    return index * 2 * NG_KEY_PART_BIT | type;
}

static inline ng_grab_type ng_part_grab_type(uint32_t part)
{
    return ng_part_is_key(part) ? NG_GRAB_WHOLE : (ng_grab_type)(part & NG_GRAB_TYPE_BITS);
}

static inline uint32_t ng_part_index(uint32_t part)
{
    return part / (2 * NG_KEY_PART_BIT);
}

static inline uint32_t ng_bone_part(uint32_t joint)
{
    return ng_brush_part(NG_GRAB_BONE, joint);
}

static inline bool ng_part_is_bone(uint32_t part)
{
    return ng_part_grab_type(part) == NG_GRAB_BONE;
}

static inline uint32_t ng_field_part_of(size_t widget)
{
    return ng_brush_part(NG_GRAB_FIELD, (uint32_t)widget);
}

static inline bool ng_part_is_field(uint32_t part)
{
    return ng_part_grab_type(part) == NG_GRAB_FIELD;
}

static inline bool ng_grab_is_of_face(ng_grab_type type)
{
    return type == NG_GRAB_FACE || type == NG_GRAB_EXTRUDE;
}

typedef enum ng_tool_mode {
    NG_TOOL_SELECT = 0,
    NG_TOOL_PLACE = 1,
    NG_TOOL_BRUSH = 2, // selects single brushes
} ng_tool_mode;

/// Which handles a selection shows.
typedef enum ng_handle_set {
    NG_HANDLES_BOTH = 0, // to move and to rotate
    NG_HANDLES_MOVE = 1,
    NG_HANDLES_ROTATE = 2,
    NG_HANDLES_SCALE = 3,
    // These are on the selected brushes themselves.
    NG_HANDLES_FACES = 4,
    NG_HANDLES_EXTRUDE = 5,
    NG_HANDLES_CORNERS = 6, // and edges
    NG_HANDLES_TEXTURE = 7, // of one face of the lead
} ng_handle_set;

/// Modifier keys that are held, and options that are on.
typedef enum ng_switch {
    NG_SWITCH_ADD = 1 << 0,
    NG_SWITCH_FINE = 1 << 1,
    NG_SWITCH_LOCAL = 1 << 2,
    NG_SWITCH_ABSOLUTE = 1 << 3, // snaps the result, and not the change
    NG_SWITCH_TILT = 1 << 4,
    NG_SWITCH_MOUNT = 1 << 5,
    NG_SWITCH_MID_AIR = 1 << 6, // the ghost stays at the end of its reach, and does not fall
    /// The client has a filter, so the server would find other things under the cursor. A press or a pick-up
    /// is then on whatever it names, and a release leaves the box to `select ids`.
    NG_SWITCH_NAMED = 1 << 7,
    NG_SWITCH_UNLOCK = 1 << 8,      // textures stay where they are in the world when brushes move
    NG_SWITCH_HIDES_TOOLS = 1 << 9, // so a click or a box takes no clips or triggers
    NG_SWITCH_ALL = (1 << 10) - 1,
} ng_switch;

/// In the steps of a position, an angle and a scale; 0 is off.
typedef struct ng_snap {
    int32_t distance, angle, scale;
} ng_snap;

typedef struct ng_tool {
    ng_tool_mode mode;
    int32_t kind;
    int32_t yaw;   // in steps
    int32_t reach; // of the placer's forward trace, in units
    int32_t skip;  // how far along the ray that trace starts, to pass what the player has hidden
    ng_handle_set handles;
    int32_t face; // whose texture has the handles
    uint32_t switches;
    ng_snap snap;
    ng_typed typed;
    int32_t orthographic_size; // as in an ng_input; only games set it
} ng_tool;

/// The most ticks that one command walks for.
#define NG_LONGEST_WALK 15

/// A walker's keys. They choose a direction, and nothing can choose a speed.
typedef struct ng_walk_input {
    int32_t is_on; // or else the player flies
    int32_t ticks; // that pass for the walker in this command, before its action
    int32_t runs, jumps;
    int32_t heading; // of the run, in steps from +X towards +Y
} ng_walk_input;

/// The inputs that last from one command to the next.
typedef struct ng_input_state {
    ng_view view;
    ng_aim aim;           // the cursor's ray, which starts at the eye
    int32_t widget_scale; // a widget's size per unit of depth, times NG_WIDGET_SCALE_ONE
    ng_tool tool;
    ng_walk_input walk;
} ng_input_state;

/// NG_ACTION_NONE, NG_ACTION_PRESS and so on.
typedef enum ng_action_type {
#define NG_ACTION(constant, ops, source) NG_ACTION_##constant,
#include "shared/sim/commands.def"
#undef NG_ACTION
    NG_ACTION_COUNT,
} ng_action_type;

/// Identifies the selection or the undo step that the player saw. All zero matches any.
typedef struct ng_subject {
    uint32_t digest, count;
} ng_subject;

#define NG_MAX_ARGUMENTS 10

/// A value for each of an action's parameters: the number, or the text's length.
typedef struct ng_arguments {
    int32_t values[NG_MAX_ARGUMENTS];
    const char *text; // the texts end to end; borrowed
} ng_arguments;

/// edit/action.h says which of these each type carries.
typedef struct ng_action {
    ng_action_type type;
    union {
        struct {
            union {
                ng_pick expected; // what the player saw under the cursor
                ng_subject subject;
                ng_point destination;
            };
            ng_arguments arguments;
        };
        struct {
            const ng_name *name;
            uint32_t next_serial, last_command;
            bool is_viewer;
        } join;
        struct {
            const ng_prop *prop;
            const ng_blobs *blobs; // has its data; NULL if the world has
        } spawn;
        const struct ng_history_part *history;
        const struct ng_resumed_player *resumed;
    };
} ng_action;

typedef struct ng_command {
    uint32_t tick; // on the player's own clock; used only to time the motion as others draw it
    ng_input_state input;
    ng_point move; // of the eye. For a walker it moves nothing, and is from the body's eye to the camera
    ng_action action;
} ng_command;

static inline bool ng_pick_equal(ng_pick a, ng_pick b)
{
    return ng_id_equal(a.prop, b.prop) && a.part == b.part && a.handle == b.handle;
}

static inline bool ng_tool_has(ng_tool tool, ng_switch which)
{
    return (tool.switches & which) != 0;
}

/// Of the brushes that its player is shown.
static inline ng_matters ng_tool_matters(ng_tool tool)
{
    return ng_tool_has(tool, NG_SWITCH_HIDES_TOOLS) ? NG_SOLIDS_AND_LIQUIDS : NG_EVERY_MATTER;
}

static inline ng_tool ng_tool_with(ng_tool tool, ng_switch which, bool on)
{
    tool.switches = on ? tool.switches | which : tool.switches & ~(uint32_t)which;
    return tool;
}
