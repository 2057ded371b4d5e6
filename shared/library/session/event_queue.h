// The events that a host has yet to read.
#pragma once

#include "shared/base/memory.h"

#include <netgizmo/session.h>

#define NG_MOST_UNREAD_EVENTS 65536

typedef struct ng_queued_event {
    ng_session_event_type type;
    uint32_t player, veto;
    ng_object_id object;
    char *text; // owned; may be NULL
} ng_queued_event;

/// All zero is empty.
typedef struct ng_event_queue {
    NG_ARRAY(ng_queued_event) events;
    size_t first;    // that is unread
    char *last_text; // of the last that was read
} ng_event_queue;

void ng_event_queue_free(ng_event_queue *queue);

static inline size_t ng_event_queue_unread(const ng_event_queue *queue)
{
    return queue->events.count - queue->first;
}

/// Copies the text, which may be NULL. A full queue drops its oldest.
void ng_event_queue_push(ng_event_queue *queue, ng_session_event event);
bool ng_event_queue_take(ng_event_queue *queue, ng_session_event *event);
