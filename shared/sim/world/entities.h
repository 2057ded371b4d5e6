// Players, their selections and their undo steps. Players' numbers start at 1, and 0 means nobody.
#pragma once

#include "shared/sim/world/command.h"
#include "shared/widget/handle.h"

#define NG_MAX_SELECTION 1000

/// Of one edit, with the descendants that follow it; and so of one tree of parents and children.
#define NG_MAX_EDIT 4096

/// A player's selection and its handles. Everyone sees them, and only their owner picks them.
typedef struct ng_widget {
    ng_id lead;                 // the target that was chosen last, whose axes are the local ones
    ng_gizmo_frame gizmo_frame; // on a lone target's origin, or the centre of `bounds`
    ng_bounds bounds;           // of the targets as committed...
    ng_bounds origins, scales;  // ...and of their positions and scales, and those of their descendants
    ng_freedom freedom;         // of the least restricted of them
    bool has_brushes;           // or brush entities
    bool has_only_brushes;      // which can be stretched together, as they have no axes of their own
    ng_dvec thinnest;           // the least size of any of its brushes, along each axis
    size_t count;
    size_t count_with_members; // 0 unless a target has brushes or children
    size_t descendants;        // of those, how many are there as children
    ng_id targets[];           // in order of id; and then again, with their members among them
} ng_widget;

typedef struct ng_ghost {
    ng_verdict verdict;
    ng_point position;
    ng_rotation rotation;
} ng_ghost;

/// Recordings store these numbers, so a new one takes the next.
typedef enum ng_refusal {
    NG_REFUSED_NOTHING = 0,
    NG_REFUSED_HELD = 1,     // `detail` is the holder
    NG_REFUSED_CHANGED = 2,  // it would have been done to something other than what the player saw
    NG_REFUSED_NO_PLACE = 3, // `detail` is the placer's verdict
    NG_REFUSED_EVICTED = 4,
    NG_REFUSED_WORLD_FULL = 5,
    NG_REFUSED_BUSY = 6,
    NG_REFUSED_NO_SELECTION = 7,
    NG_REFUSED_SELECTION_FULL = 8,
    NG_REFUSED_NOTHING_TO_CARRY = 9,
    NG_REFUSED_NOTHING_BELOW = 10,
    NG_REFUSED_NOTHING_TO_UNDO = 11,
    NG_REFUSED_NOTHING_TO_REDO = 12,
    NG_REFUSED_UNDO_CONFLICT = 13, // for these three, `detail` is who has changed a prop since
    NG_REFUSED_REDO_CONFLICT = 14,
    NG_REFUSED_STEP_SKIPPED = 15,
    NG_REFUSED_NOT_A_NUMBER = 16,
    NG_REFUSED_PAST_EDGE = 17,
    // With these the drag is kept, up to the limit that stopped it.
    NG_REFUSED_STOPPED_AT_EDGE = 18,
    NG_REFUSED_STOPPED_AT_SCALE = 19,
    NG_REFUSED_STOPPED_AT_LIMIT = 20,
    NG_REFUSED_VIEWER = 21,
    // Of `set` and `unset`.
    NG_REFUSED_NO_ENTITY = 22,
    NG_REFUSED_KEY_EMPTY = 23,
    NG_REFUSED_KEY_TOO_LONG = 24, // for these three, `detail` is the limit
    NG_REFUSED_VALUE_TOO_LONG = 25,
    NG_REFUSED_TOO_MANY_KEYS = 26,
    NG_REFUSED_KEY_QUOTE = 27,
    NG_REFUSED_KEY_UNPRINTABLE = 28,
    NG_REFUSED_KEY_ENCODING = 29,
    NG_REFUSED_KEY_BACKSLASH = 30,
    NG_REFUSED_KEY_BRACE = 31,
    NG_REFUSED_KEY_RESERVED = 32,
    NG_REFUSED_KEY_REQUIRED = 33,
    NG_REFUSED_KEY_NOT_NUMBERS = 34, // `detail` is how many it must have
    NG_REFUSED_KEY_PAST_EDGE = 35,
    NG_REFUSED_UNKNOWN_CLASS = 36,
    NG_REFUSED_NAME_TAKEN = 37,
    // Of brush entities.
    NG_REFUSED_WORLDSPAWN,
    NG_REFUSED_BRUSH_DROP,
    NG_REFUSED_BRUSH_CLASS,
    NG_REFUSED_NOT_IDS = 41,
    NG_REFUSED_DATA_FULL = 42, // `detail` is the limit, in MiB
    NG_REFUSED_INVALID_EDIT = 43,
    // Of outputs.
    NG_REFUSED_NO_OUTPUTS,
    NG_REFUSED_NO_SUCH_OUTPUT,
    NG_REFUSED_OUTPUT_FIELD,
    NG_REFUSED_OUTPUT_UNNAMED,
    NG_REFUSED_OUTPUT_COMMA,
    NG_REFUSED_OUTPUT_TOO_LONG, // `detail` is the limit
    NG_REFUSED_OUTPUT_DELAY,
    NG_REFUSED_OUTPUT_TIMES,
    // Of links.
    NG_REFUSED_NO_TARGET,
    NG_REFUSED_OWN_TARGET,
    NG_REFUSED_KEY_NOT_TARGET,
    // Of brushes.
    NG_REFUSED_NO_BRUSH,
    NG_REFUSED_TOO_MANY_BRUSHES,
    NG_REFUSED_BRUSH_FLAT,
    NG_REFUSED_BRUSH_PAST_EDGE,
    NG_REFUSED_BRUSH_FACES,
    NG_REFUSED_BRUSH_CURVED,
    NG_REFUSED_STOPPED_AT_SHAPE, // the drag is kept
    NG_REFUSED_CURVE_NOT_CARVED, // the rest was
    NG_REFUSED_NO_PLANE,
    NG_REFUSED_NOTHING_CUT,
    NG_REFUSED_NO_ROOM,
    NG_REFUSED_TEXTURE_NAME,
    NG_REFUSED_NOT_PASTE,
    // Of bones.
    NG_REFUSED_NO_SKELETON,
    NG_REFUSED_NO_SUCH_BONE,
    NG_REFUSED_NO_BONE,
    NG_REFUSED_NO_POSE_TO_COPY,
    NG_REFUSED_OTHER_SKELETON,
    NG_REFUSED_NO_SUCH_ANIMATION,
    NG_REFUSED_NO_SUCH_FRAME, // `detail` is how many there are
    // Of parents.
    NG_REFUSED_NO_PARENT,
    NG_REFUSED_BRUSH_CHILD,
    NG_REFUSED_CYCLE,
    NG_REFUSED_TOO_DEEP,
    NG_REFUSED_TOO_MANY_CHILDREN,
    NG_REFUSED_NOT_ATTACHED,
    NG_REFUSED_SERVER_DATA,
    NG_REFUSAL_COUNT,
} ng_refusal;

/// The last refusal. `count` rises with each, so that a repeat is shown too.
typedef struct ng_notice {
    uint32_t count;
    ng_refusal reason;
    uint32_t detail;
} ng_notice;

/// A press that grabs no handle opens a selection box.
typedef struct ng_marquee {
    int32_t is_open;
    ng_aim corner;
} ng_marquee;

/// In units a second, on each axis.
#define NG_FASTEST_WALKER 2000

/// Recordings store these numbers.
typedef enum ng_walker_state {
    NG_HOVERING = 0, // nothing is known to be below, so there is no gravity
    NG_STANDING = 1,
    NG_FALLING = 2, // or rising, or sliding down a steep slope
} ng_walker_state;

typedef struct ng_walker {
    ng_walker_state state;
    ng_point feet;     // the middle of its box's underside
    ng_point velocity; // in steps a second
    ng_point foothold; // where its fall began, and where it returns to from the void
} ng_walker;

/// The part of a player that every command may change.
typedef struct ng_status {
    uint32_t last_command, tick;
    ng_point eye;
    ng_input_state input;
    ng_walker walker; // all zero unless the player walks
    ng_ghost ghost;   // all zero unless the player places or carries
    ng_marquee marquee;
    uint32_t bone; // the joint of the selected model that has the handles; or NG_ROOT_BONE
    uint32_t next_serial;
    uint32_t blocked_step; // the undo step that was just refused, plus one
    uint32_t outcome;      // a digest of what the player's actions did, to detect a misprediction
    uint32_t evictions;
    uint32_t vetoes, veto; // how many edits a game has forbidden, and its reason for the last
    ng_id vetoed;          // the first prop of that edit
    int32_t is_viewer;     // may look and select, but change nothing
    ng_notice notice;
} ng_status;

typedef struct ng_hold {
    ng_handle handle;
    uint32_t grab; // the number of the command that grabbed it
    ng_drag drag;
    int32_t fine_offset[2]; // added to the drag's amounts, so that fine control comes and goes with no jump
    ng_drag_delta delta;
    ng_refusal stop; // the limit that the drag has met, if any
} ng_hold;

/// Steps are numbered. Those from `oldest` up to `done` can be undone, and the rest redone.
typedef struct ng_step_numbers {
    uint32_t oldest, done, end;
} ng_step_numbers;

/// A player's undo history, which is kept when they leave.
typedef struct ng_history {
    ng_step_numbers steps;
    uint32_t changes; // in all of them
} ng_history;

typedef struct ng_player {
    uint32_t number;
    ng_name name;
    ng_status status;
    ng_hold hold;
    ng_gizmo_frame gizmo_frame; // of the held handle, as it was at the press
    ng_id control; // the prop whose own control, key or part was grabbed; unset for the selection's handles
    uint32_t part; // as in the pick that was grabbed
} ng_player;

typedef struct ng_change {
    ng_prop before, after;
} ng_change;

typedef struct ng_undo_step {
    size_t count;
    ng_change changes[]; // in order of id
} ng_undo_step;

/// Who changed a prop last. It is kept while some undo step mentions the prop, deleted or not.
typedef struct ng_last_editors {
    uint32_t mentions;
    uint32_t editors[2];     // who moved, made or deleted it: the last, and the last other than that one
    ng_blob_id part_editors; // the same pair for each part of its data, as two little-endian numbers
} ng_last_editors;

static inline bool ng_step_numbers_are_set(ng_step_numbers steps)
{
    return steps.oldest != 0 || steps.end != 0;
}

static inline ng_ray ng_status_ray(const ng_status *status)
{
    return (ng_ray){ng_point_vector(status->eye), ng_aim_direction(status->input.aim)};
}

static inline bool ng_is_walking(const ng_status *status)
{
    return status->input.walk.is_on != 0;
}

static inline bool ng_is_holding(const ng_player *player)
{
    return player->hold.handle != NG_HANDLE_NONE;
}

static inline bool ng_is_carrying(const ng_player *player)
{
    return player->hold.handle == NG_HANDLE_CARRY;
}

static inline bool ng_is_dragging(const ng_player *player)
{
    return ng_is_holding(player) && !ng_is_carrying(player);
}

static inline bool ng_is_dragging_key(const ng_player *player)
{
    return ng_part_is_key(player->part);
}

static inline bool ng_is_dragging_bone(const ng_player *player)
{
    return ng_part_is_bone(player->part);
}

static inline bool ng_is_dragging_field(const ng_player *player)
{
    return ng_part_is_field(player->part);
}

/// Such a drag holds parts of a prop's data, and not the prop.
static inline bool ng_is_dragging_data(const ng_player *player)
{
    return ng_is_dragging_key(player) || ng_is_dragging_bone(player) || ng_is_dragging_field(player);
}
