// How much one client may ask of the server. A command that is over budget waits, and the client sends it
// again.
#pragma once

#include "shared/net/channel/bucket.h"
#include "shared/sim/world/command.h"

/// All zero is a full one.
typedef struct ng_command_budget {
    ng_bucket motions, actions; // commands without an action, and with one
    ng_bucket walking;          // the ticks that either kind walks for
    ng_bucket output;           // what they change, and add to the event log
    ng_bucket input;            // the bytes of their large arguments
    ng_bucket posts;            // chat, pings and requests about checkpoints
    ng_bucket work;             // CPU time
} ng_command_budget;

/// Whether the command may run now; if so it is counted. `slowdown` is 1 unless the server is overloaded.
bool ng_command_budget_take(ng_command_budget *budget, const ng_command *command, uint32_t slowdown,
                            ng_time now);

/// For a command that has run.
void ng_command_budget_charge_output(ng_command_budget *budget, uint64_t logged_bytes, size_t changed_props,
                                     ng_time now);
void ng_command_budget_charge_work(ng_command_budget *budget, ng_time work, ng_time now);
