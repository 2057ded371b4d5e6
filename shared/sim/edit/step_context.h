// Inside the step function: one command being run, which ends in events or in a refusal.
#pragma once

#include "shared/sim/events/event.h"

typedef struct ng_step_context {
    ng_world *world;
    uint32_t number;
    ng_events *events; // may be NULL
} ng_step_context;

/// A copy, since any change to the world may move the original.
ng_player ng_step_player(const ng_step_context *context);
void ng_step_set_status(const ng_step_context *context, const ng_status *status);

/// Applies and logs an event that cannot fail.
void ng_step_record(const ng_step_context *context, const ng_event *event);

/// The same for an event that the player caused, which is also hashed into the player's `outcome`.
void ng_step_emit(const ng_step_context *context, ng_event event);
void ng_step_refuse(const ng_step_context *context, ng_refusal reason, uint32_t detail);

/// Emits nothing if the selection would stay as it is.
void ng_step_select(const ng_step_context *context, ng_choice choice, ng_ids ids);

/// Asks the level's host, if it has a veto, and tells the player if it forbids the edit. If not, the edit
/// must then be made.
bool ng_step_is_vetoed(const ng_step_context *context, ng_edit_cause cause, ng_props props);

/// Refuses, and returns false, if the world has no room for the props, or their parents or a veto do not
/// allow it.
bool ng_step_edit(const ng_step_context *context, ng_edit_cause cause, ng_props props);

/// The first of `count` ids. A refusal uses them up too, so one misprediction changes no later prop's id.
ng_id ng_step_take_ids(const ng_step_context *context, size_t count);

/// Refuses, and returns true, if worldspawn is one of the props.
bool ng_step_refuses_worldspawn(const ng_step_context *context, ng_props props);

void ng_step_cancel(const ng_step_context *context);
