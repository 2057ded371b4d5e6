// Another player's drag of a joint, played back a little late. What is tracked is the turn of each joint that
// it holds, so the bones keep their lengths between two updates.
#pragma once

#include "shared/session/playback/track.h"
#include "shared/sim/events/bone_drag.h"

/// All zero plays nothing.
typedef struct ng_bone_playback {
    ng_player holder; // as of its grab
    int32_t kind;     // of the model
    bool is_released;
    size_t count;
    uint32_t joints[NG_LIMB_JOINTS];
    ng_track turns[NG_LIMB_JOINTS];     // each is a key's rotation
    ng_rotation latest[NG_LIMB_JOINTS]; // of those keys
} ng_bone_playback;

/// For a player who has grabbed something, or has dragged it further. `time` is when that is to be shown.
void ng_bone_playback_add(ng_bone_playback *playback, const ng_world *world, const ng_player *holder,
                          ng_time time, ng_time now);

/// Before the world has the outcome. A cancel has no delta.
void ng_bone_playback_release(ng_bone_playback *playback, const ng_world *world, ng_drag_delta delta,
                              ng_time time, ng_time now);

/// NULL once it has played to its end.
const ng_prop *ng_bone_playback_model(const ng_bone_playback *playback, const ng_world *world, ng_time now);

/// `turns` are the live ones of its model. A joint that a later change has overtaken is left as it is.
void ng_bone_playback_sample(const ng_bone_playback *playback, ng_time now, ng_bone_turns *turns);
