// What goes into the simulation: a player's inputs, never their outcomes.
#pragma once

#include "shared/sim/level.h"

#define NG_WIDGET_SCALE_ONE 65536
#define NG_LEAST_WIDGET_SCALE 256
#define NG_DEFAULT_REACH 256
#define NG_LONGEST_REACH 4096

/// The farthest that one command moves the eye on each axis, in steps.
#define NG_LONGEST_MOVE (256 * NG_STEPS_PER_UNIT)

/// A prop's creator is a player's number, or 0 for the host. All zero names nothing.
typedef struct ng_id {
    uint32_t creator, serial;
} ng_id;

typedef enum ng_handle {
    NG_HANDLE_NONE,
    NG_HANDLE_MOVE_X,
    NG_HANDLE_MOVE_Y,
    NG_HANDLE_MOVE_Z,
    NG_HANDLE_ROTATE_X,
    NG_HANDLE_ROTATE_Y,
    NG_HANDLE_ROTATE_Z,
    NG_HANDLE_COUNT,
} ng_handle;

/// What a cursor is on: a prop, one of the handles on it, or nothing.
typedef struct ng_pick {
    ng_id prop;
    ng_handle handle;
} ng_pick;

typedef enum ng_tool_mode {
    NG_TOOL_SELECT,
    NG_TOOL_PLACE,
} ng_tool_mode;

typedef struct ng_tool {
    ng_tool_mode mode;
    int32_t kind;
    int32_t yaw;   // in steps
    int32_t reach; // of the placer's forward and downward traces, in units
} ng_tool;

/// The inputs that last from one command to the next.
typedef struct ng_stance {
    ng_view view;
    ng_aim aim;           // the cursor's ray, which starts at the eye
    int32_t widget_scale; // a widget's size per unit of depth, times NG_WIDGET_SCALE_ONE
    ng_tool tool;
} ng_stance;

typedef enum ng_action_type {
    NG_ACTION_NONE,
    NG_ACTION_PRESS,
    NG_ACTION_RELEASE,
    NG_ACTION_GOTO,
    NG_ACTION_DESELECT,
    NG_ACTION_CANCEL,
    NG_ACTION_LAST_OF_PLAYER = NG_ACTION_CANCEL,
    // Only the server issues these, and their commands carry nothing else.
    NG_ACTION_JOIN,
    NG_ACTION_LEAVE,
    NG_ACTION_EVICT, // ends the player's hold as if it were cancelled
    NG_ACTION_SPAWN,
} ng_action_type;

typedef struct ng_action {
    ng_action_type type;
    union {
        ng_pick expected;     // PRESS: what the player saw under the cursor
        ng_point destination; // GOTO
        struct {
            const ng_name *name;
            uint32_t next_serial;
        } join;
        struct {
            uint32_t serial;
            int32_t kind;
            ng_pose pose;
        } spawn;
    };
} ng_action;

typedef struct ng_command {
    uint32_t tick; // on the player's own clock; it paces how others see the motion, and nothing else
    ng_stance stance;
    ng_point move;
    ng_action action;
} ng_command;

static inline uint64_t ng_id_key(ng_id id)
{
    return (uint64_t)id.creator << 32 | id.serial;
}

static inline ng_id ng_id_from_key(uint64_t key)
{
    return (ng_id){(uint32_t)(key >> 32), (uint32_t)key};
}

static inline bool ng_id_equal(ng_id a, ng_id b)
{
    return ng_id_key(a) == ng_id_key(b);
}

static inline bool ng_id_is_set(ng_id id)
{
    return ng_id_key(id) != 0;
}
