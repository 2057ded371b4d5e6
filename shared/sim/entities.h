// Props, players and widgets. Players' numbers start at 1, and 0 means nobody.
#pragma once

#include "shared/sim/command.h"
#include "shared/widget/widget.h"

typedef struct ng_prop {
    ng_id id;
    int32_t kind;
    ng_pose pose; // as committed; while it is held, see ng_world_live_pose()
    uint32_t holder;
} ng_prop;

/// Selecting a prop spawns one for each handle. It sits on its target, and only its owner picks it.
typedef struct ng_widget {
    uint32_t owner;
    ng_handle handle;
    ng_id target;
    bool held;
    uint32_t grab; // the number of the command that took hold
    ng_drag drag;
} ng_widget;

typedef struct ng_ghost {
    ng_verdict verdict;
    ng_point position;
} ng_ghost;

typedef enum ng_refusal {
    NG_REFUSED_NOTHING,
    NG_REFUSED_HELD,     // `detail` is the holder
    NG_REFUSED_CHANGED,  // the click would have hit something other than what the player saw
    NG_REFUSED_NO_PLACE, // `detail` is the placer's verdict
    NG_REFUSED_EVICTED,
    NG_REFUSED_WORLD_FULL,
    NG_REFUSAL_COUNT,
} ng_refusal;

/// The last thing that the player has to be told.
typedef struct ng_notice {
    uint32_t count;
    ng_refusal reason;
    uint32_t detail;
} ng_notice;

/// The part of a player that every command may change.
typedef struct ng_status {
    uint32_t last_command, tick;
    ng_point eye;
    ng_stance stance;
    ng_ghost ghost; // all zero unless the tool places
    uint32_t next_serial;
    uint32_t outcome; // a digest of what the player's actions did, which shows up a wrong guess
    ng_notice notice;
} ng_status;

typedef struct ng_player {
    uint32_t number;
    ng_name name;
    ng_id selection;
    ng_handle held;
    ng_status status;
} ng_player;

typedef struct ng_handle_info {
    const char *name;
    const ng_widget_kind *kind;
    int axis;
    versors orientation;
} ng_handle_info;

const ng_handle_info *ng_handle_describe(ng_handle handle);

/// Loops over every handle but NG_HANDLE_NONE.
#define NG_EACH_HANDLE(handle) for (ng_handle handle = NG_HANDLE_MOVE_X; handle < NG_HANDLE_COUNT; handle++)

/// How the widget `handle` at `position` looks to a player.
ng_gaze ng_handle_gaze(ng_handle handle, ng_dvec position, ng_dvec eye, const ng_stance *stance);

/// Where a drag of `amount` on `handle` takes `pose`.
ng_pose ng_handle_apply(ng_handle handle, int32_t amount, ng_pose pose);

/// The rotation of the ghost, and of what it places.
ng_rotation ng_tool_rotation(ng_tool tool);

static inline ng_ray ng_status_ray(const ng_status *status)
{
    return (ng_ray){ng_point_vector(status->eye), ng_aim_direction(status->stance.aim)};
}
