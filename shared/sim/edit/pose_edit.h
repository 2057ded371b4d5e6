// Commits new poses of models, as one undo step.
#pragma once

#include "shared/sim/edit/step_context.h"

/// Changes the turns, which come as they are committed. A notice with a reason refuses the whole edit.
typedef ng_notice ng_poser(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                           ng_bone_turns *turns);

/// For those of the props that have skeletons, which it overwrites. It refuses, and returns false, if there
/// are none, or if another player holds a joint that would turn.
bool ng_step_pose(const ng_step_context *context, ng_prop *props, size_t count, ng_poser *poser,
                  const void *poser_context);

/// At the release. `holder` is the player just before that.
bool ng_step_set_dragged_joints(const ng_step_context *context, const ng_player *holder);
