// From a click on a prop to the command that makes the selection target it, or attaches the selection to it.
#pragma once

#include "shared/sim/edit/action.h"

/// The key that a link sets unless another is chosen.
#define NG_USUAL_TARGET_KEY "target"

/// What a click would select, whatever handles are in front; but it passes through the selection's own
/// triggers, which often stand before their targets. `shown` are the matters that the player sees.
ng_id ng_link_cursor(const ng_world *world, uint32_t player, const ng_status *status, ng_matters shown);

/// `key` is UTF-8, and `target` may be unset. Free it with ng_action_free().
ng_action ng_link_action(ng_text key, ng_id target);

/// The same for attaching. `ray` says which hull of the parent is meant; with NULL, each child takes the
/// nearest.
ng_action ng_attach_action_to(const ng_world *world, ng_id parent, const ng_ray *ray);
