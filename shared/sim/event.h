// The changes that last. The server logs them in order, and a client that applies the log has the
// server's props, players and widgets.
#pragma once

#include "shared/sim/world.h"

typedef enum ng_event_type {
    NG_EVENT_JOIN,
    NG_EVENT_LEAVE,
    NG_EVENT_SELECT, // of `prop`, or of nothing
    NG_EVENT_GRAB,
    NG_EVENT_RELEASE,
    NG_EVENT_CANCEL,
    NG_EVENT_SPAWN,
    NG_EVENT_TYPE_COUNT,
} ng_event_type;

typedef struct ng_event {
    ng_event_type type;
    uint32_t player; // 0 where the host spawns
    uint32_t tick;   // on that player's clock
    ng_id prop;      // SELECT and SPAWN
    union {
        ng_name name; // JOIN
        struct {      // GRAB
            ng_handle handle;
            uint32_t grab;
        };
        int32_t amount; // RELEASE
        struct {        // SPAWN
            int32_t kind;
            ng_pose pose;
        };
    };
} ng_event;

typedef NG_ARRAY(ng_event) ng_events;

/// False, with nothing changed, if the event cannot happen in this world.
bool ng_world_apply(ng_world *world, const ng_event *event);

/// Appends the events that would build `world` from an empty one.
void ng_world_describe(const ng_world *world, ng_events *events);
