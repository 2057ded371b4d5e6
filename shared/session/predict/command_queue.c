#include "shared/session/predict/command_queue.h"

#include "shared/sim/edit/action.h"

void ng_command_queue_free(ng_command_queue *queue)
{
    ng_command_queue_confirm(queue, queue->pending.count);
    ng_free(queue->pending.items);
    ng_free(queue->upload.items);
}

ng_pending *ng_command_queue_push(ng_command_queue *queue, const ng_command *command, ng_time now)
{
    NG_PUSH(queue->pending, (ng_pending){.command = *command, .made_at = now});
    ng_pending *pending = &queue->pending.items[queue->pending.count - 1];
    pending->command.action = ng_action_copy(&command->action);
    return pending;
}

void ng_command_queue_confirm(ng_command_queue *queue, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ng_action_free(&queue->pending.items[i].command.action);
    NG_DROP_FRONT(queue->pending, count);
    queue->confirmed += (uint32_t)count;
}

size_t ng_command_queue_actions(const ng_command_queue *queue)
{
    size_t count = 0;
    NG_EACH (const ng_pending, pending, queue->pending)
        count += pending->command.action.type != NG_ACTION_NONE;
    return count;
}
