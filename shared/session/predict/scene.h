// Where things are drawn, which is where the world has them except for two kinds of smoothing: what
// other players do is played back from tracks, and a correction is blended away. Neither ever feeds back into
// the world.
#pragma once

#include "shared/session/playback/brush_playback.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/events/event.h"

#define NG_BLEND_TIME (200 * NG_MILLISECOND)

typedef struct ng_scene {
    const ng_world *world;
    uint32_t player;
    ng_time now;
    ng_table motions; // of the props that are not simply at rest
    ng_table remotes;
    uint64_t host_changes; // props that the host has restored or reverted since the join
} ng_scene;

/// Another player, as drawn.
typedef struct ng_avatar {
    ng_shown_pose head; // its rotation turns +X onto the way it looks
    bool has_ghost;
    ng_shown_pose ghost;
    ng_point pivot; // of its widget, or of what it holds
    uint32_t ping_ms;
} ng_avatar;

ng_scene ng_scene_make(const ng_world *world, uint32_t player);
void ng_scene_free(ng_scene *scene);

/// For the predictor's watcher, whose context is the scene. Set `now` first.
void ng_scene_apply_event(void *context, const ng_event *event);
void ng_scene_apply_player_update(void *context, const ng_player *player, uint32_t ping_ms);

/// Call once the world is as it will be drawn. `corrected`: a misprediction has changed it.
void ng_scene_update(ng_scene *scene, bool corrected);

/// A brush's pose is never smoothed, and a correction to it shows at once: see ng_scene_brush_drag().
ng_shown_pose ng_scene_prop_pose(const ng_scene *scene, const ng_prop *prop);

/// For a prop that has a skeleton, or for a ghost of one.
void ng_scene_bone_turns(const ng_scene *scene, const ng_prop *model, ng_bone_turns *turns);
void ng_scene_bone_frames(const ng_scene *scene, const ng_prop *model, ng_bone_frames *frames);

/// Whether a limb of it may be drawn away from where its data has it. Then it also counts as smoothed.
bool ng_scene_is_posing(const ng_scene *scene, ng_id model);

/// What one of the world's players is shown doing to brushes. Another's drag plays on for a moment after its
/// release. With none, it is still.
ng_shown_drag ng_scene_brush_drag(const ng_scene *scene, uint32_t player);

/// How far a player who drags a field's widget is shown to have taken it.
ng_drag_delta ng_scene_field_drag(const ng_scene *scene, const ng_player *player);

/// Whether it may be drawn away from where the world has it.
bool ng_scene_is_smoothing(const ng_scene *scene, ng_id prop);

/// Visits, once each, the props that may be drawn away from their place in the world's tree: those smoothed,
/// and those held.
void ng_scene_visit_moving(const ng_scene *scene, ng_prop_visitor *visit, void *context);

/// False for this player, and for one of whom no update has come yet.
bool ng_scene_avatar(const ng_scene *scene, uint32_t player, ng_avatar *avatar);

/// The other player whose number comes next after `last`, wrapping at the end; 0 if there is none.
uint32_t ng_scene_next_player(const ng_scene *scene, uint32_t last);
