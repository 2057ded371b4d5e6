#include "shared/library/session/event_queue.h"

#include "shared/base/text.h"

void ng_event_queue_free(ng_event_queue *queue)
{
    for (size_t i = queue->first; i < queue->events.count; i++)
        ng_free(queue->events.items[i].text);
    ng_free(queue->events.items);
    ng_free(queue->last_text);
}

void ng_event_queue_push(ng_event_queue *queue, ng_session_event event)
{
    if (ng_event_queue_unread(queue) == NG_MOST_UNREAD_EVENTS)
        ng_free(queue->events.items[queue->first++].text);
    if (queue->first >= ng_event_queue_unread(queue)) {
        NG_DROP_FRONT(queue->events, queue->first);
        queue->first = 0;
    }
    NG_PUSH(queue->events,
            (ng_queued_event){event.type, event.player, event.veto, event.object,
                              event.text != NULL ? ng_text_copy(ng_text_of(event.text)) : NULL});
}

bool ng_event_queue_take(ng_event_queue *queue, ng_session_event *event)
{
    if (ng_event_queue_unread(queue) == 0)
        return false;
    const ng_queued_event next = queue->events.items[queue->first++];
    ng_free(queue->last_text);
    queue->last_text = next.text;
    *event = (ng_session_event){next.type, next.player, next.veto, next.object,
                                .text = next.text != NULL ? next.text : ""};
    return true;
}
