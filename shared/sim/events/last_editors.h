// Who last changed each part of a prop, so that a refused undo can name them. A prop has such a record for as
// long as some undo step mentions it.
#pragma once

#include "shared/sim/world/world.h"

/// Stands for an editor of whom there is no record.
#define NG_UNKNOWN_EDITOR UINT32_MAX

/// Counts the step's mentions of its props, or takes them off.
void ng_last_editors_mention(ng_world *world, const ng_undo_step *step, bool adds);

/// Notes that the player has made these changes.
void ng_last_editors_note(ng_world *world, uint32_t player, const ng_undo_step *step);

/// For a step that is skipped. Its changes stay, so its own player is the cause of later conflicts there.
void ng_last_editors_blame(ng_world *world, uint32_t player, const ng_undo_step *step);

/// Who, other than the player, last changed that part of the prop's data; or, with an empty name, who last
/// moved, made or deleted it. An undo step must mention the prop.
uint32_t ng_last_other_editor(const ng_world *world, uint32_t player, ng_id id, ng_text part);
