// The commands that a client has made and the server has not yet confirmed, oldest first.
#pragma once

#include "shared/base/time.h"
#include "shared/sim/world/player_state.h"
#include "shared/sim/world/world.h"

typedef struct ng_pending {
    ng_command command;
    ng_time made_at;

    // Kept by the outbox.
    ng_time sent_at;
    uint32_t copies;       // sent since it was last overdue
    uint64_t argument_end; // of its large argument in their stream; 0 until it is written there

    // Kept by the predictor: the player, the journal and the world's hash after the command.
    ng_player_state predicted;
    ng_mark mark;
    uint64_t hash;
} ng_pending;

/// All zero is empty.
typedef struct ng_command_queue {
    uint32_t confirmed; // the number of the last command that the server has run; `pending` follows it
    NG_ARRAY(ng_pending) pending;
    NG_ARRAY(ng_command) upload; // the outbox's scratch
} ng_command_queue;

void ng_command_queue_free(ng_command_queue *queue);

/// The queue keeps its own copy of any text. The result is valid until the queue next changes.
ng_pending *ng_command_queue_push(ng_command_queue *queue, const ng_command *command, ng_time now);

/// Drops the first `count`, which the server has run.
void ng_command_queue_confirm(ng_command_queue *queue, size_t count);

/// How many have an action, and do more than move the cursor or the camera.
size_t ng_command_queue_actions(const ng_command_queue *queue);

/// The number of the newest command.
static inline uint32_t ng_command_queue_last(const ng_command_queue *queue)
{
    return queue->confirmed + (uint32_t)queue->pending.count;
}
