// Events are the lasting changes. The server logs them in order, and a client that applies the log has the
// server's props, players and widgets.
#pragma once

#include "shared/codec/blob_pack.h"
#include "shared/sim/events/commit.h"
#include "shared/sim/events/history_part.h"
#include "shared/sim/events/post.h"
#include "shared/sim/events/selection.h"

/// The numbers that are written out go into a player's `outcome`, which recordings store.
typedef enum ng_event_type {
    NG_EVENT_JOIN,
    NG_EVENT_LEAVE,
    NG_EVENT_SELECT = 2,
    NG_EVENT_GRAB = 3,
    NG_EVENT_RELEASE = 4,
    NG_EVENT_CANCEL = 5,
    NG_EVENT_EDIT = 6, // of anything but a drag: it gives the props as they become
    NG_EVENT_HISTORY,  // never logged: it goes only to its player, as they join
    NG_EVENT_PIVOT,    // only in a baseline: where a selection's pivot is
    NG_EVENT_POST,     // changes nothing
    NG_EVENT_RELOAD,   // no world takes it: `pack` has a new level, on which the events that follow build
    NG_EVENT_TYPE_COUNT,
} ng_event_type;

/// No list is longer than NG_MAX_EDIT.
typedef struct ng_event {
    ng_event_type type;
    uint32_t player; // 0 where the host edits
    uint32_t tick;   // on that player's clock
    ng_ids ids;      // SELECT
    ng_props props;  // EDIT
    union {
        ng_name name;     // JOIN
        ng_choice choice; // SELECT
        struct {          // GRAB; a PIVOT has only `gizmo_frame.pivot`
            ng_handle handle;
            uint32_t grab;
            ng_gizmo_frame gizmo_frame;
            ng_id control;
            uint32_t part;
        };
        ng_drag_delta delta;     // RELEASE
        ng_edit_cause cause;     // EDIT
        ng_history_part history; // HISTORY
        ng_post post;            // POST
    };
    ng_pack pack; // EDIT and HISTORY: the blobs that the world lacks
} ng_event;

/// An array of them, which owns their lists. All zero is empty.
typedef struct ng_events {
    ng_event *items;
    size_t count, capacity;
    ng_pool pool;
} ng_events;

/// Appends a copy, lists and all. Its blobs must have been packed.
void ng_events_add(ng_events *events, const ng_event *event);
void ng_events_clear(ng_events *events);
void ng_events_free(ng_events *events);

/// The event with the blobs packed that a copy of `world` would lack. They last as long as the packer.
ng_event ng_event_packed(const ng_world *world, ng_event event, ng_packer *packer);

/// Fills `blobs`, and makes the world's its outer table. False too if the world has far more than its limit.
bool ng_world_unpack(const ng_world *world, ng_pack pack, ng_blobs *blobs);

/// False, with nothing changed, if the event cannot happen in this world.
bool ng_world_apply(ng_world *world, const ng_event *event);

typedef void ng_event_listener(void *context, const ng_event *event);

/// These give the listener the events that would build `world` from an empty one, but for its undo steps:
/// first its props, which can be done a few at a time, from index `first` up to `end`; and then its players.
void ng_world_describe_props(const ng_world *world, size_t first, size_t end, ng_event_listener *listener,
                             void *context);
void ng_world_describe_players(const ng_world *world, ng_event_listener *listener, void *context);

/// Gives the listener one edit that writes these props into any world. `props.blobs` must be set.
void ng_describe_props(ng_props props, ng_event_listener *listener, void *context);
