// Linking and attaching by a click: the editor waits for one on the entity that the selection is to target,
// or on the prop that is to be its parent.
#pragma once

#include "client/editor/editor_state.h"

/// `key` is NULL for the usual one. Asking again for the key that is waiting ends the wait.
void ng_linking_toggle(ng_editor_state *state, const char *key);

void ng_attaching_toggle(ng_editor_state *state);

/// `ray` is as for ng_attach_action_to(). It ends the wait.
void ng_attach_selection(ng_editor_state *state, ng_id parent, const ng_ray *ray);

/// Ends the wait once it has no sense, as when nothing is selected any more.
void ng_linking_update(ng_editor_state *state);

/// What waits for the click, in words.
const char *ng_linking_subject(const ng_editor_state *state);

/// What could be clicked under the cursor, or an unset id.
ng_id ng_linking_hover(const ng_editor_state *state);

/// Links, and says what that did. It goes on waiting after a miss, or while Shift is held.
void ng_linking_click(ng_editor_state *state);
