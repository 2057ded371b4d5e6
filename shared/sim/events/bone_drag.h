// The handles on a joint of the selected model, and a drag of one. The drag holds that joint, and for a pull
// the two above it, and not the model, so others may pose the rest meanwhile. Until the release, the new pose
// exists only as a function of the drag.
#pragma once

#include "shared/sim/events/handles.h"
#include "shared/sim/world/world.h"

/// A joint, and the two above it.
#define NG_LIMB_JOINTS 3

/// The selected model whose joint `status.bone` has the player's handles; or NULL.
const ng_prop *ng_posed_model(const ng_world *world, const ng_player *player);

/// The handles of a player's selection, on the whole of it or on a joint.
typedef struct ng_selection_gizmo {
    ng_gizmo_frame frame;
    uint32_t part; // for their picks
    ng_handle_list list;
} ng_selection_gizmo;

/// Those of `set`. It has none if nothing is selected.
ng_selection_gizmo ng_selection_gizmo_of(const ng_world *world, const ng_player *player, ng_handle_set set);

/// Those that a drag of this handle on that joint holds, from the joint upwards. Returns how many.
size_t ng_held_joints(const ng_skeleton *skeleton, uint32_t joint, ng_handle handle,
                      uint32_t joints[NG_LIMB_JOINTS]);

/// The player with the lowest number, other than `player`, who holds that joint; or 0.
uint32_t ng_joint_holder(const ng_world *world, uint32_t player, const ng_prop *prop, uint32_t joint);

/// The same for any that a press on that handle would hold.
uint32_t ng_limb_holder(const ng_world *world, uint32_t player, ng_pick pick);

/// The model whose joint the player is dragging, unless it has gone; or NULL.
const ng_prop *ng_bone_drag_model(const ng_world *world, const ng_player *holder);

/// Sets the turns of the joints that the player holds, which must be that model's, to what the drag makes
/// them.
void ng_bone_drag_apply(const ng_world *world, const ng_player *holder, const ng_prop *model,
                        ng_bone_turns *turns);

/// The pose of a prop that has a skeleton, with every player's drag applied.
void ng_world_live_turns(const ng_world *world, const ng_prop *prop, ng_bone_turns *turns);
