#pragma once

#include "shared/sim/edit/action.h"

/// Runs one command for one player, on the server and on the predicting client alike. It reads no
/// clock, so when a command arrives cannot change what it does. Its lasting changes are appended to `events`,
/// unless that is NULL.
void ng_step(ng_world *world, uint32_t player, const ng_command *command, ng_events *events);

/// The two halves of ng_step(). No command reads the ghost that the last one left, and the placer is slow, so
/// for a run of one player's commands it is enough to find the ghost after the last.
void ng_step_but_ghost(ng_world *world, uint32_t player, const ng_command *command, ng_events *events);
void ng_step_ghost(ng_world *world, uint32_t player);

/// Another player who holds a prop that the action needs; 0 if there is none.
uint32_t ng_step_blocker(const ng_world *world, uint32_t player, const ng_action *action);

/// A digest of the selection or the undo step that the action would now apply to.
ng_subject ng_step_subject(const ng_world *world, uint32_t player, ng_action_type action);
