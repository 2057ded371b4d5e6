// Inside the step function: selecting and grabbing, which several commands share.
#pragma once

#include "shared/sim/edit/step_context.h"

/// Replaces the selection, or adds to it while Shift is held. If some were left out, the player is told.
void ng_step_select_many(const ng_step_context *context, ng_ids ids, bool is_cut_short);

/// Selects those of an edit's props that it did not delete, led by `lead` if that is one of them. A parent
/// stands for its children, and an entity for its brushes.
void ng_step_select_props(const ng_step_context *context, ng_props props, ng_id lead);

bool ng_step_is_adding(const ng_step_context *context);
void ng_step_set_marquee(const ng_step_context *context, bool is_open);

/// Puts the handles on a joint of the selected model; or with NG_ROOT_BONE, on the whole selection.
void ng_step_set_bone(const ng_step_context *context, uint32_t joint);
void ng_step_grab(const ng_step_context *context, ng_pick pick, ng_gizmo_frame gizmo_frame, ng_drag drag);
